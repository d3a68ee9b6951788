package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/sched"
	"pitwall/storage/config"
)

// checkpointLimit bounds git work that must go on although the run was told to stop.
const checkpointLimit = 5 * time.Minute

// adopt takes a checkpoint as the run's edits.
func (w *worker) adopt(work gitiso.Work) {
	e := &w.run.Edits
	e.Files, e.Patch, e.Bytes, e.Ref, e.Worktree = work.Files, work.Patch, work.Bytes, work.Ref, work.Worktree
	if e.Fate != runs.Direct {
		e.Blocked = work.Stranded
	}
}

// checkpoint saves the edits of a child that has gone. When it cannot, the worktree becomes a recovery record as it is.
func (w *worker) checkpoint() error {
	ctx, cancel := context.WithTimeout(context.Background(), checkpointLimit)
	defer cancel()
	work, err := w.Yard.Checkpoint(ctx, w.job())
	worktree := w.run.Edits.Worktree
	w.adopt(work)
	if err != nil && w.run.Edits.Fate != runs.Direct {
		w.run.Edits.Worktree = worktree
		w.keep(runs.LandingError, fmt.Sprintf("The edits could not be read from the worktree %s, which is kept: %v", worktree, err), nil)
		return err
	}
	if len(work.Ignored) > 0 {
		w.note("Files that git ignores never land; the child wrote " + runs.Some(work.Ignored, 5) + ".")
	}
	return nil
}

func (w *worker) hasEdits() bool { return len(w.run.Edits.Files)+len(w.run.Edits.Blocked) > 0 }

func (w *worker) meet(fate runs.Fate, cause runs.Cause, detail string) {
	e := &w.run.Edits
	e.Fate, e.Cause, e.Detail, e.Since = fate, cause, detail, time.Now()
}

// keep makes the edits a recovery record.
func (w *worker) keep(cause runs.Cause, detail string, blocked []string) {
	w.meet(runs.Kept, cause, runs.Plain(detail))
	if blocked != nil {
		w.run.Edits.Blocked = blocked
	}
}

// land takes a run in the landing state from its checkpoint to the checkout, or to a recovery record.
// It gives an error only when the run was halted or cannot be stored.
func (w *worker) land() error {
	w.gate.release(w.run.ID)
	if !w.hasEdits() {
		return nil
	}
	if contract := w.run.Orders.Contract; contract != nil {
		return w.fulfil(*contract)
	}
	if check := w.run.Orders.Check; check != "" && !w.run.Thread.Checked {
		if err := w.check("project's", nil, check); w.ctx.Err() != nil {
			return context.Cause(w.ctx)
		} else if err != nil {
			w.keep(runs.CheckFailed, sentence(err)+"\nResume the run to have it fixed.", nil)
			return nil
		}
		w.run.Thread.Checked = true
		if err := w.commit(nil); err != nil {
			return err
		}
	}
	if w.heldForReview() {
		w.keep(runs.Review, reviewDetail, nil)
		return nil
	}
	w.doing("landing its edits")
	if err := w.takeLane(w.ctx); err != nil {
		return err
	}
	// Halting now could leave it unknown whether the edits had landed.
	if err := w.write(context.WithoutCancel(w.ctx), gitiso.LandOptions{}); err != nil {
		w.keepRefused(err)
	}
	return nil
}

// check runs the commands until one fails, on those of the edits that keep picks, or on all.
// What they write never passes for the child's work.
func (w *worker) check(whose string, keep func(path string) bool, commands ...string) error {
	if len(commands) == 0 || commands[0] == "" {
		return nil
	}
	err := w.Yard.Trial(w.ctx, w.job(), keep)
	for _, command := range commands {
		if err == nil {
			err = w.shell(whose, "check", command, w.run.Edits.Worktree)
		}
	}
	return cmp.Or(w.Yard.Revert(context.WithoutCancel(w.ctx), w.job()), err)
}

const reviewDetail = "Landing is set to review, so a person must approve them."

func (w *worker) heldForReview() bool {
	return w.run.Orders.Review || w.settings.Landing == config.LandReview
}

func (w *worker) takeLane(ctx context.Context) error {
	w.gate.ask(claim{sched.Need{Run: w.run.ID, Parent: w.run.Parent, Lane: w.run.Project}, w.bell})
	return w.await(ctx)
}

// write lands the last checkpoint. The worker holds the lane.
func (w *worker) write(ctx context.Context, options gitiso.LandOptions) error {
	landing, err := w.Yard.Land(ctx, w.job(), options)
	if err != nil {
		return err
	}
	detail := ""
	if len(landing.Marked) > 0 {
		detail = "Conflict markers are in " + runs.Some(landing.Marked, 12) + "."
	}
	w.meet(runs.Landed, "", detail)
	w.run.Edits.Blocked, w.run.Edits.Worktree = slices.Clone(landing.Marked), ""
	return nil
}

func (w *worker) keepRefused(err error) {
	if refusal, ok := errors.AsType[*gitiso.Refusal](err); ok {
		w.keep(refusal.Cause, refusal.Detail, refusal.Paths)
	} else {
		w.keep(runs.LandingError, sentence(err), nil)
	}
}
