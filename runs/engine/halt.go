package engine

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"pitwall/runs"
	"pitwall/storage"
)

func (c Caller) who() string {
	if c.Session == "" {
		return "a person"
	}
	return "a main agent"
}

// Stop ends a live or parked run, and returns once its processes are gone and its result is stored.
func (e *Engine) Stop(ctx context.Context, c Caller, id int64) error {
	return e.halt(ctx, c, id, &halt{runs.Stop, "stopped by " + c.who() + ".", runs.Urgent})
}

// Park interrupts a live run so that it can be resumed, and returns once it is at rest.
func (e *Engine) Park(ctx context.Context, c Caller, id int64) error {
	return e.halt(ctx, c, id, &halt{runs.Park, "parked by " + c.who() + ".", runs.Quiet})
}

// StopAll stops a parent's live and parked runs, or for a person everyone's, and gives their ids.
func (e *Engine) StopAll(ctx context.Context, c Caller) ([]int64, error) {
	unfinished, err := e.Store.Runs(ctx, storage.Filter{Parent: c.Session, States: []runs.State{runs.Queued, runs.Running, runs.Landing, runs.Parked}})
	if err != nil {
		return nil, err
	}
	order := &halt{runs.Stop, "stopped by " + c.who() + ".", runs.Urgent}
	var ids []int64
	// Newest first, so that no queued run starts in the place of one that has just been stopped.
	for _, run := range unfinished {
		if w := e.crew.get(run.ID); w != nil && !w.atRest() {
			w.cancel(order)
		}
		ids = append(ids, run.ID)
	}
	var stops errgroup.Group
	stops.SetLimit(8)
	for _, id := range ids {
		stops.Go(func() error {
			if err := e.halt(ctx, c, id, order); runs.CodeOf(err) != runs.Refused { // refused: it has ended meanwhile
				return err
			}
			return nil
		})
	}
	err = stops.Wait()
	slices.Reverse(ids)
	return ids, err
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
		live.worker.cancel(order)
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
