package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"pitwall/runs"
	"pitwall/storage/config"
)

// Resume continues a run at rest in the same session, with an objective or without.
// When a parent asks, the result goes to that parent.
func (e *Engine) Resume(ctx context.Context, c Caller, id int64, objective string) error {
	objective = strings.TrimSpace(objective)
	return e.revive(ctx, c, id, objective, func(w *worker) error {
		if w.run.Edits.Fate == runs.Discarded {
			w.owe(wereDiscarded)
		}
		if objective != "" {
			w.owe(objectivePrefix + objective)
			return runs.CheckText("objective", objective)
		}
		if w.run.State == runs.Completed {
			w.owe(goOn)
		}
		return nil
	})
}

// revive queues a run at rest again, after brief has added what the child is to be told.
func (e *Engine) revive(ctx context.Context, c Caller, id int64, detail string, brief func(*worker) error) error {
	if done, err := e.repeated(ctx, c, id); done || err != nil {
		return err
	}
	return e.handleAtRest(ctx, c, id, "Steer it instead, or wait for its result.", func(w *worker) error {
		if w.run.Caller != 0 && c.loan == nil {
			return runs.Errorf(runs.Refused, "Run #%d is a consult, which goes on only with its caller. Resume #%d.", id, w.run.Caller)
		}
		caller, settings, err := e.sponsor(ctx, c, w.run)
		if err != nil {
			return err
		}
		if err := brief(w); err != nil {
			return err
		}
		// A consult that is over budget parks again, and its caller with it.
		if c.loan == nil && w.owesWork() {
			if err := w.afford(); err != nil {
				return runs.Errorf(runs.Refused, "Run #%d was not resumed, and nothing was spent: %v", id, err)
			}
		}
		run := &w.run
		run.Conducted = c.Conducts
		if c.Session != "" {
			run.Parent, run.Thread.Pi = c.Session, c.Pi
		}
		if run.Edits.Fate == runs.Kept {
			w.meet(runs.Pending, "", "")
		} else if run.Edits.Fate != runs.Pending {
			run.Edits = runs.Edits{Fate: runs.NoEdits}
		}
		if run.State != runs.Parked {
			run.Notes = nil
		}
		run.Thread.Checked, run.Thread.Fallback = false, fallbackFor(run.Model, caller.Facts.Model)
		run.Reason, run.StartedAt, run.EndedAt = "", time.Time{}, time.Time{}
		run.Thread.Remember(c.Key)
		w.happen(runs.Resume, detail)

		e.admitting.Lock()
		defer e.admitting.Unlock()
		if e.closed {
			return errClosed
		}
		if err := w.commit(nil); err != nil {
			return err
		}
		e.launch(settings, e.newWorker(w.run, caller, settings))
		return nil
	})
}

// repeated reports whether the caller's request has been carried out already.
func (e *Engine) repeated(ctx context.Context, c Caller, id int64) (bool, error) {
	run, err := e.Store.Run(ctx, id)
	return slices.Contains(run.Thread.Keys, c.Key), err
}

// handleAtRest is handle for a request that a live run refuses.
func (e *Engine) handleAtRest(ctx context.Context, c Caller, id int64, ifLive string, do func(*worker) error) error {
	err := e.handle(ctx, c, id, do)
	live, ok := errors.AsType[liveError](err)
	if !ok {
		return err
	}
	if state := live.worker.view().State; state.Live() && !live.worker.orphan {
		return runs.Errorf(runs.Refused, "Run #%d is %s. %s", id, state, ifLive)
	}
	select {
	case <-live.worker.rested:
		return e.handleAtRest(ctx, c, id, ifLive, do)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// sponsor settles whose environment and model continue a run's session, if anything can.
func (e *Engine) sponsor(ctx context.Context, c Caller, run runs.Run) (Caller, config.Settings, error) {
	settings, err := e.Settings()
	if err != nil {
		return c, settings, err
	}
	if run.Unresumable != "" {
		return c, settings, runs.Errorf(runs.Refused, "Run #%d cannot go on: %s. Dispatch the task again.", run.ID, run.Unresumable)
	}
	if err := errors.Join(e.checkEnabled(settings, run.Agent), e.refuseChild(c, "start runs")); err != nil {
		return c, settings, err
	}
	if parent, connected := e.parents.Load(run.Parent); connected && c.Session == "" && c.loan == nil {
		c = *parent.(*Caller)
	} else if c.Facts == nil {
		if c.Cwd, err = c.Resolve(run.Cwd); err != nil {
			return c, settings, runs.Errorf(runs.Refused, "The directory of run #%d, %s, is gone. Put it back first.", run.ID, run.Cwd)
		}
	}
	c, err = e.know(ctx, c)
	return c, settings, err
}

// Fork starts a new run from a copy of this one's session and unlanded edits, and leaves this one as it is.
func (e *Engine) Fork(ctx context.Context, c Caller, id int64, objective string) (int64, error) {
	objective = strings.TrimSpace(objective)
	if err := runs.CheckText("objective", objective); err != nil {
		return 0, err
	}
	source, err := e.Store.Run(ctx, id)
	if err != nil {
		return 0, err
	}
	if source.Caller != 0 {
		return 0, runs.Errorf(runs.Refused, "Run #%d is a consult, which has no place of its own to work in. Fork its caller, #%d.", id, source.Caller)
	}
	if source.Attempt == 0 {
		return 0, runs.Errorf(runs.Refused, "Run #%d has not started, so it has no session to fork. Dispatch a new task.", id)
	}
	caller, settings, err := e.sponsor(ctx, c, source)
	if err != nil {
		return 0, err
	}
	fork := runs.Run{
		Agent: source.Agent, Task: objective, Cwd: source.Cwd, Project: source.Project, Isolation: source.Isolation, Tools: source.Tools,
		Parent: c.Session, ForkOf: id, State: runs.Queued, Choice: source.Choice, Edits: runs.Edits{Fate: runs.NoEdits}, CreatedAt: time.Now(),
		Orders: source.Orders,
		Thread: runs.Thread{Owed: []string{objectivePrefix + objective}, Fallback: fallbackFor(source.Model, caller.Facts.Model), Pi: c.Pi},
	}
	fork.Orders.Contract = nil // a task has one commit, so a fork lands as any other run does
	return e.admitOne(ctx, caller, settings, c.Key, fork)
}
