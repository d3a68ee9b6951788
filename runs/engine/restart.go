package engine

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"pitwall/runs"
	"pitwall/storage"
)

// Restart takes over what the last server left: it mends half-done landings, lands what was
// ready to, and parks the rest. It starts no child.
func (e *Engine) Restart(ctx context.Context) error {
	if err := e.skipUsedIDs(); err != nil {
		return err
	}
	caller := Caller{Env: e.childEnv(Caller{})}
	if err := e.Yard.Recover(ctx, caller.Env); err != nil {
		slog.Warn("git work left by the last server is not all mended; it is tried again before each landing", "err", err)
	}
	left, err := e.Store.Runs(ctx, storage.Filter{States: []runs.State{runs.Queued, runs.Running, runs.Landing}})
	if err != nil {
		return err
	}
	settings, _ := e.Settings() // with broken settings, landings are held for review
	workers := make([]*worker, len(left))
	for i, run := range left {
		workers[i] = e.newWorker(run, caller, settings)
		workers[i].orphan = true
		e.crew.seat(run.ID, workers[i], true) // a caller looks for its consults as soon as it is employed
	}
	for _, w := range slices.Backward(workers) {
		e.employ(w, w.salvage)
	}
	return nil
}

// salvage is the work of a run that was live when the last server died.
func (w *worker) salvage() error {
	if consult := w.crew.get(w.run.Thread.Consulting); consult != nil {
		defer context.AfterFunc(w.patience, consult.hurry)()
	}
	if w.run.State != runs.Queued || isDir(w.runDir(w.run.ID)) || w.run.Orders.Setup != "" {
		w.doing("recovering after the server died")
		w.Place.Reclaim(w.patience, w.tag(w.run.ID))
	}
	// A consult's edits and usage are its caller's.
	_ = w.Await(context.WithoutCancel(w.ctx), runs.IDs(w.consults()))
	if w.run.State == runs.Landing && w.run.Orders.Contract == nil {
		return w.land()
	} else if w.run.State == runs.Landing { // a new commit would need the environment that names its author
		if id, err := w.Yard.CommitOf(context.WithoutCancel(w.ctx), w.job()); err == nil && id != "" {
			w.committed(id)
			return nil
		}
	}
	if w.run.State == runs.Running {
		if err := w.sync(); err != nil {
			return err
		}
	}
	return &halt{runs.Park, "interrupted: the server died.", runs.Urgent}
}

// skipUsedIDs keeps a new or restored database from giving out an id whose files are on disk.
func (e *Engine) skipUsedIDs() error {
	var highest int64
	for _, folder := range []string{"runs", "edits"} {
		entries, _ := os.ReadDir(filepath.Join(e.DataDir, folder))
		for _, entry := range entries {
			id, _ := strconv.ParseInt(entry.Name(), 10, 64)
			highest = max(highest, id)
		}
	}
	return e.Store.SkipPast(highest)
}
