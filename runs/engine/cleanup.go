package engine

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"time"

	"pitwall/runs"
	"pitwall/storage"
)

const (
	day             = 24 * time.Hour
	resultLife      = 7 * day
	resultsKept     = 50 // for each project
	transcriptLife  = 30 * day
	cleanUpInterval = 10 * time.Minute

	transcriptSwept = "clean-up removed its transcript after 30 days"
)

func (e *Engine) cleanUpUntil(ctx context.Context) {
	for {
		if err := e.CleanUp(ctx, time.Now()); err != nil && ctx.Err() == nil {
			slog.Warn("clean-up is incomplete", "err", err)
		}
		select {
		case <-time.After(cleanUpInterval):
		case <-ctx.Done():
			return
		}
	}
}

// CleanUp removes the files that no run, recovery record or undelivered result claims, and that are old by now.
// It leaves alone whatever the database does not know.
func (e *Engine) CleanUp(ctx context.Context, now time.Time) error {
	holders, holdersErr := e.Yard.Holders()
	return errors.Join(
		holdersErr,
		e.forEach(ctx, holders, func(w *worker) error { w.tidy(); return nil }),
		e.sweep(ctx, storage.ResultFiles, now.Add(-resultLife), resultsKept, (*worker).removeResults),
		e.sweep(ctx, storage.AllFiles, now.Add(-transcriptLife), math.MaxInt32, (*worker).removeAll),
		e.Yard.Trim(ctx),
		e.Store.ForgetDispatches(now.Add(-resultLife)),
	)
}

func (e *Engine) sweep(ctx context.Context, depth storage.Depth, before time.Time, keep int, remove func(*worker) error) error {
	listed := time.Now()
	ids, err := e.Store.Sweepable(ctx, depth, before, keep)
	return errors.Join(err, e.forEach(ctx, ids, func(w *worker) error {
		// The run may have been resumed since it was listed, and a late landing or discard stays open to undo.
		run := w.run
		if !run.State.Ended() || run.EndedAt.After(listed) || run.Edits.Fate == runs.Kept || depth == storage.AllFiles && run.Edits.Since.After(before) {
			return nil
		}
		if err := remove(w); err != nil {
			return err
		}
		return e.Store.Swept(run.ID, depth)
	}))
}

// forEach passes over runs that are live or unknown.
func (e *Engine) forEach(ctx context.Context, ids []int64, do func(*worker) error) (errs error) {
	for _, id := range ids {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		err := e.handle(ctx, Caller{}, id, do)
		if _, live := errors.AsType[liveError](err); !live && runs.CodeOf(err) != runs.NotFound {
			errs = errors.Join(errs, err)
		}
	}
	return errs
}

func (w *worker) removeResults() (errs error) {
	dir := w.runDir(w.run.ID)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".md" {
			errs = errors.Join(errs, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return errs
}

func (w *worker) removeAll() error {
	w.run.Unresumable = transcriptSwept
	w.run.Edits.Patch, w.run.Edits.Ref, w.run.Edits.Worktree = "", "", ""
	if err := w.commit(nil); err != nil {
		return err
	}
	if err := w.Yard.Forget(context.WithoutCancel(w.ctx), w.job()); err != nil {
		return err
	}
	return os.RemoveAll(w.runDir(w.run.ID))
}
