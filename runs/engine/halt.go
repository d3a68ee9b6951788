package engine

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"pitwall/runs"
	"pitwall/storage"
)

// Who names the caller in a reason.
func (c Caller) Who() string {
	if c.Session == "" {
		return "a person"
	}
	return "a main agent"
}

func (c Caller) order(event runs.Event) *halt {
	if event == runs.Park {
		return &halt{runs.Park, "parked by " + c.Who() + ".", runs.Quiet}
	}
	return &halt{runs.Stop, "stopped by " + c.Who() + ".", runs.Urgent}
}

// Stop ends a live or parked run, and returns once its processes are gone and its result is stored.
func (e *Engine) Stop(ctx context.Context, c Caller, id int64) error {
	return e.halt(ctx, c, id, c.order(runs.Stop))
}

// Park interrupts a live run so that it can be resumed, and returns once it is at rest.
func (e *Engine) Park(ctx context.Context, c Caller, id int64) error {
	return e.halt(ctx, c, id, c.order(runs.Park))
}

// StopAll stops a parent's live and parked runs, or for a person everyone's, and gives their ids.
// Consults end with their callers, and steps are left to their workflows.
func (e *Engine) StopAll(ctx context.Context, c Caller) ([]int64, error) {
	unfinished, err := e.Store.Runs(ctx, storage.Filter{Parent: c.Session, States: []runs.State{runs.Queued, runs.Running, runs.Landing, runs.Parked}})
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, run := range slices.Backward(unfinished) {
		if run.Caller == 0 && !run.Conducted {
			ids = append(ids, run.ID)
		}
	}
	return ids, e.HaltEach(ctx, c, runs.Stop, ids)
}

// HaltEach stops or parks those of the runs, given oldest first, that have not come to rest in that way already.
func (e *Engine) HaltEach(ctx context.Context, c Caller, event runs.Event, ids []int64) error {
	order := c.order(event)
	// Newest first, so that no queued run starts in the place of one that has just been halted.
	for _, id := range slices.Backward(ids) {
		if w := e.crew.get(id); w != nil && !w.atRest() {
			w.interrupt(order)
		}
	}
	var halts errgroup.Group
	halts.SetLimit(8)
	for _, id := range ids {
		halts.Go(func() error {
			if err := e.halt(ctx, c, id, order); runs.CodeOf(err) != runs.Refused { // refused: it has ended meanwhile
				return err
			}
			return nil
		})
	}
	return halts.Wait()
}

// ParkAll parks the live runs that a pi asked for, in any of its sessions, because it has gone. It does not wait.
func (e *Engine) ParkAll(pi string) {
	for _, w := range e.crew.all() {
		if !w.atRest() && w.shown.Load().Thread.Pi == pi {
			w.cancel(&halt{runs.Park, "its parent exited (onParentExit).", runs.Quiet})
		}
	}
}

func (e *Engine) halt(ctx context.Context, c Caller, id int64, order *halt) error {
	for wasLive := false; ; wasLive = true {
		err := e.handle(ctx, c, id, func(w *worker) error {
			if _, legal := runs.Next(w.run.State, order.event); legal {
				w.settleEdits(order.event)
				defer w.tidy()
				return w.commit(w.conclude(order))
			}
			if wasLive {
				return nil
			}
			return runs.Errorf(runs.Refused, "Run #%d is already %s.", id, w.run.State)
		})
		live, ok := errors.AsType[liveError](err)
		if !ok {
			return err
		}
		live.worker.interrupt(order)
		select {
		case <-live.worker.rested:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		// Only a run that parked for another reason has more to do.
		if order.event == runs.Park || live.worker.shown.Load().State != runs.Parked {
			return nil
		}
	}
}
