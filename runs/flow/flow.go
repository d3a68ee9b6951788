// Package flow conducts workflows: it starts each step when those before it have passed, and gives the parent one result.
// Chains and reductions are in conduct.go; a plan is drawn up in open.go and walked in walk.go. Steps are ordinary runs of the engine.
// Its methods stand in front of the engine's for any run that may be a step.
package flow

import (
	"context"
	"maps"
	"slices"
	"sync"

	"pitwall/runs"
	"pitwall/runs/engine"
)

// Flows conducts every workflow of one engine.
type Flows struct {
	engine *engine.Engine

	mu     sync.Mutex
	batons map[int64]*baton
}

// baton is the right to change one workflow, or to start or resume one of its steps.
type baton struct {
	// turn is held with the baton, and guards the other fields.
	turn chan struct{}
	// rested is closed while the workflow has no conductor.
	rested chan struct{}
	// caller lends the steps its environment while the workflow has a conductor.
	caller engine.Caller
	// order is why the conductor is to start nothing more.
	order *ending
	// abandoned is why the last conductor could not store how the workflow ended.
	abandoned error
	// wake has the conductor look again.
	wake func()
	// again holds the runs of a plan that a person has asked to go on.
	again map[int64]bool
	// onlookers are closed once the conductor has looked again.
	onlookers []chan struct{}
}

// New makes the conductor of an engine's workflows. Call Restart after the engine's.
func New(e *engine.Engine) *Flows { return &Flows{engine: e, batons: map[int64]*baton{}} }

// take gives the workflow's baton, once nobody else holds it.
func (f *Flows) take(id int64) *baton {
	b := f.baton(id)
	b.turn <- struct{}{}
	return b
}

func (f *Flows) baton(id int64) *baton {
	f.mu.Lock()
	defer f.mu.Unlock()
	b := f.batons[id]
	if b == nil {
		b = &baton{turn: make(chan struct{}, 1), rested: make(chan struct{}), wake: func() {}}
		close(b.rested)
		f.batons[id] = b
	}
	return b
}

func (b *baton) release() { <-b.turn }

func (b *baton) conducted() bool {
	select {
	case <-b.rested:
		return false
	default:
		return true
	}
}

// Restart takes over the workflows that the last server left running. Environments are never stored, so it starts no step.
func (f *Flows) Restart(ctx context.Context) error {
	left, err := f.unfinished(ctx, func(w runs.Workflow) bool { return w.State == runs.Running })
	for _, w := range left {
		b := f.take(w.ID)
		f.conduct(b, w.ID, engine.Caller{})
		b.order = &ending{runs.Parked, "interrupted: the server died.", runs.Urgent}
		b.release()
	}
	return err
}

// unfinished lists the running and parked workflows that pass the test, oldest first.
func (f *Flows) unfinished(ctx context.Context, wanted func(runs.Workflow) bool) ([]runs.Workflow, error) {
	all, err := f.engine.Store.Workflows(ctx, 0)
	slices.Reverse(all)
	return slices.DeleteFunc(all, func(w runs.Workflow) bool { return !wanted(w) }), err
}

// Wait returns once every workflow is at rest. It is for after the engine has parked their steps.
func (f *Flows) Wait() {
	f.mu.Lock()
	ids := slices.Collect(maps.Keys(f.batons))
	f.mu.Unlock()
	for _, id := range ids {
		<-f.rested(id)
	}
}

func (f *Flows) rested(id int64) <-chan struct{} {
	b := f.take(id)
	defer b.release()
	return b.rested
}

// Dispatch is the engine's, and also sees a chain or a reduction through.
func (f *Flows) Dispatch(ctx context.Context, c engine.Caller, request runs.Request) (runs.Receipt, error) {
	if request.Tidy().Kind() != "" {
		ctx = context.WithoutCancel(ctx) // a workflow that is stored must get its conductor
	}
	receipt, err := f.engine.Dispatch(ctx, c, request)
	if err != nil || receipt.Runs[0].Workflow == 0 {
		return receipt, err
	}
	first := receipt.Runs[0]
	b := f.take(first.Workflow)
	defer b.release()
	w, err := f.engine.Store.Workflow(ctx, first.Workflow)
	if receipt.Workflow = &w; err == nil && w.State == runs.Running && !b.conducted() {
		f.conduct(b, w.ID, c)
	}
	return receipt, err
}

// Await returns once the workflow is at rest. It gives the run under which its result is filed.
func (f *Flows) Await(ctx context.Context, id int64) (bearer int64, err error) {
	for {
		w, err := f.engine.Store.Workflow(ctx, id)
		if err != nil || w.State != runs.Running {
			return w.Bearer, err
		}
		b := f.take(id)
		rested, abandoned := b.rested, b.abandoned
		b.release()
		if abandoned != nil {
			return 0, abandoned
		}
		select {
		case <-rested:
		case <-ctx.Done():
			return 0, context.Cause(ctx)
		}
	}
}

// stage gives a workflow with the steps that have started, and those of them that started last.
func (f *Flows) stage(ctx context.Context, id int64) (w runs.Workflow, started, stage []runs.Run, err error) {
	if w, err = f.engine.Store.Workflow(ctx, id); err == nil {
		started, err = f.engine.Store.Steps(ctx, id)
	}
	return w, started, w.Stage(started), err
}
