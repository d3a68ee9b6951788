package engine

import (
	"context"
	"errors"
	"fmt"

	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/storage"
)

const waitForRest = "Wait for it to finish, or stop it."

// Recoveries lists the open recovery records, newest first; those of one project unless project is empty.
func (e *Engine) Recoveries(ctx context.Context, project string) ([]runs.Recovery, error) {
	kept, err := e.Store.Runs(ctx, storage.Filter{Fates: []runs.Fate{runs.Kept}, Project: project})
	records := make([]runs.Recovery, len(kept))
	for i, run := range kept {
		records[i] = run.Recovery()
	}
	return records, err
}

func (w *worker) needRecord() error {
	if w.run.Edits.Fate == runs.Kept {
		return nil
	}
	return runs.Errorf(runs.Refused, "Run #%d has no open recovery record (its edits: %s). `pitwall recovery` lists the records.", w.run.ID, w.run.Edits.Fate)
}

// amend changes the fate of the edits of a run at rest, and stores that with a line of history.
func (e *Engine) amend(ctx context.Context, c Caller, id int64, change func(*worker) (remark string, err error)) error {
	if err := e.refuseChild(c, "land, undo or discard edits"); err != nil {
		return err
	}
	return e.handleAtRest(ctx, c, id, waitForRest, func(w *worker) error {
		remark, refusal := change(w)
		if remark == "" {
			return refusal
		}
		w.happen(runs.Remark, remark)
		if err := w.commit(nil); err != nil {
			return err
		}
		w.tidy()
		return refusal
	})
}

// Apply lands a recovery record, with conflict markers where asked. A refusal leaves the checkout as it was.
func (e *Engine) Apply(ctx context.Context, c Caller, id int64, markers bool) error {
	return e.amend(ctx, c, id, func(w *worker) (string, error) {
		if err := w.needRecord(); err != nil {
			return "", err
		}
		release, err := e.HoldLane(ctx, w.run.Project)
		if err != nil {
			return "", err
		}
		defer release()
		if w.checkpoint() == nil { // a person may have mended the worktree
			if err = w.write(context.WithoutCancel(ctx), gitiso.LandOptions{Insist: true, Markers: markers}); err == nil {
				return "A person applied the edits.", nil
			}
			w.keepRefused(err)
		}
		return "A person could not apply the edits: " + w.run.Edits.Detail,
			runs.Errorf(runs.Refused, "The edits of run #%d were not applied, and the checkout is as it was. %s", id, w.run.Edits.Detail)
	})
}

// Discard closes a recovery record. Its ref and patch stay, so Undo can open it again.
func (e *Engine) Discard(ctx context.Context, c Caller, id int64) error {
	return e.discard(ctx, c, id, "A person discarded the edits.")
}

// Supersede is Discard for a record from which another run has gone on to a commit. It leaves one that has changed since.
func (e *Engine) Supersede(ctx context.Context, id int64, by runs.Run) error {
	if run, err := e.Store.Run(ctx, id); err != nil || run.Edits.Since.After(by.CreatedAt) {
		return err
	}
	return e.discard(ctx, Caller{}, id, fmt.Sprintf("Run #%d went on from these edits, and committed its own as %.7s.", by.ID, by.Edits.Commit))
}

func (e *Engine) discard(ctx context.Context, c Caller, id int64, remark string) error {
	return e.amend(ctx, c, id, func(w *worker) (string, error) {
		if err := w.needRecord(); err != nil {
			return "", err
		}
		if err := e.Yard.Abandon(ctx, w.job()); err != nil {
			return "", err
		}
		w.meet(runs.Discarded, w.run.Edits.Cause, w.run.Edits.Detail)
		w.run.Edits.Worktree = ""
		return remark, nil
	})
}

// Undo takes back a landing or a discard. Either way the edits are then an open recovery record.
func (e *Engine) Undo(ctx context.Context, c Caller, id int64) error {
	return e.amend(ctx, c, id, func(w *worker) (string, error) {
		switch edits := w.run.Edits; {
		case w.run.Unresumable == transcriptSwept:
			return "", runs.Errorf(runs.Refused, "The edits of run #%d are too old to undo: clean-up has removed them.", id)
		case edits.Fate == runs.Discarded:
			if err := e.Yard.Restore(ctx, w.job()); err != nil {
				return "", err
			}
			w.keep(edits.Cause, edits.Detail, nil)
			return "A person restored the discarded edits.", nil
		case edits.Fate == runs.Landed:
			return w.unland(ctx)
		case edits.Fate == runs.Direct:
			return "", runs.Errorf(runs.Refused, "Run #%d edited the checkout in place, so it has no landing to undo. Use git to take its changes back.", id)
		}
		return "", runs.Errorf(runs.Refused, "Run #%d has neither a landing nor a discard to undo.", id)
	})
}

func (w *worker) unland(ctx context.Context) (string, error) {
	release, err := w.HoldLane(ctx, w.run.Project)
	if err != nil {
		return "", err
	}
	defer release()
	err = w.Yard.Undo(context.WithoutCancel(ctx), w.job())
	if refusal, ok := errors.AsType[*gitiso.Refusal](err); ok {
		return "", runs.Errorf(runs.Refused, "The landing of run #%d was not undone, and the checkout is as it was. %s", w.run.ID, refusal.Detail)
	} else if err != nil {
		return "", err
	}
	w.keep(runs.Undone, "A person took the landing back. Apply the record to land it again.", []string{})
	return "A person undid the landing.", nil
}

// Resolve moves a recovery record onto the checkout as it is now, and resumes its run to settle the conflicts and land.
func (e *Engine) Resolve(ctx context.Context, c Caller, id int64) error {
	return e.revive(ctx, c, id, "Resolve the recovery record.", func(w *worker) error {
		if err := w.needRecord(); err != nil {
			return err
		}
		conflicted, err := e.Yard.Restage(ctx, w.job())
		switch {
		case err != nil:
			return err
		case len(conflicted) > 0:
			w.owe(fmt.Sprintf(resolveMarkers, runs.Some(conflicted, 200)))
		case w.run.Edits.Cause.ChildsFault():
			w.owe(fmt.Sprintf(removeObstacle, w.run.Edits.Detail))
		}
		return nil
	})
}
