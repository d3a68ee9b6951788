package engine

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"pitwall/runs"
	"pitwall/storage/config"
)

// tidyDelay keeps a finished run's clean-up out of the way of its batch and of its result.
const tidyDelay = 400 * time.Millisecond

// crew holds, for each run that is being worked on, the one worker that may write it.
type crew struct {
	running sync.WaitGroup

	mu      sync.Mutex
	workers map[int64]*worker
}

func (c *crew) get(id int64) *worker {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.workers[id]
}

func (c *crew) all() []*worker {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Values(c.workers))
}

// seat gives the run to w, unless it has a worker and w is not to replace that. It returns the run's worker.
func (c *crew) seat(id int64, w *worker, replace bool) *worker {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.workers == nil {
		c.workers = map[int64]*worker{}
	}
	if replace || c.workers[id] == nil {
		c.workers[id] = w
	}
	return c.workers[id]
}

func (c *crew) dismiss(id int64, w *worker) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.workers[id] == w {
		delete(c.workers, id)
	}
	w.cancel(nil)
	close(w.done)
}

// launch queues the runs, in one step so that a receipt has their true wait reasons, and sets their workers going.
func (e *Engine) launch(settings config.Settings, workers ...*worker) {
	claims := make([]claim, len(workers))
	for i, w := range workers {
		claims[i] = w.claimToStart()
	}
	e.gate.resize(settings.Slots)
	e.gate.ask(claims...)
	for _, w := range workers {
		e.employ(w, w.work)
	}
}

// employ gives a live run its goroutine.
func (e *Engine) employ(w *worker, work func() error) {
	id := w.run.ID
	e.crew.seat(id, w, true)
	w.announce()
	e.crew.running.Go(func() {
		defer e.crew.dismiss(id, w)
		w.rest(work())
		select {
		case <-time.After(tidyDelay):
		case <-w.ctx.Done():
		}
		w.tidy()
	})
}

// liveError is what handle gives for a run that is not at rest.
type liveError struct{ worker *worker }

func (liveError) Error() string { return "the run is live" }

// handle does something to a run at rest, as its only writer, on the caller's goroutine.
func (e *Engine) handle(ctx context.Context, c Caller, id int64, do func(*worker) error) error {
	settings, _ := e.Settings() // broken settings must not keep a person from their edits
	w := e.newWorker(runs.Run{ID: id}, Caller{Env: e.childEnv(c)}, settings)
	close(w.rested)
	for {
		seated, err := e.offer(w)
		if err != nil {
			return err
		}
		if seated == w {
			break
		} else if !seated.atRest() {
			return liveError{seated}
		}
		seated.cancel(nil) // which only hurries it, now that it is at rest
		select {
		case <-seated.done:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	defer e.crew.running.Done()
	defer e.crew.dismiss(id, w)
	run, err := e.Store.Run(ctx, id)
	if err != nil {
		return err
	}
	w.run, w.saved = run, run
	return do(w)
}

// offer seats the worker if its run has none, and gives the run's worker.
func (e *Engine) offer(w *worker) (*worker, error) {
	e.admitting.Lock()
	defer e.admitting.Unlock()
	if e.closed {
		return nil, errClosed
	}
	seated := e.crew.seat(w.run.ID, w, false)
	if seated == w {
		e.crew.running.Add(1)
	}
	return seated, nil
}
