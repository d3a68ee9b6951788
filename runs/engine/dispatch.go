package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	"pitwall/agents"
	"pitwall/runs"
	"pitwall/storage"
	"pitwall/storage/config"
)

// Dispatch starts the runs that a request asks for, and says which of its items it rejected.
// It is an error when none starts. A second call with the same key gives the same runs.
// Of a workflow it starts only the first stage; package flow does the rest.
func (e *Engine) Dispatch(ctx context.Context, c Caller, request runs.Request) (runs.Receipt, error) {
	if earlier, found, err := e.Store.Dispatched(ctx, c.Key); err != nil {
		return runs.Receipt{}, err
	} else if found {
		return e.receipt(ctx, earlier, nil)
	}
	request = request.Tidy()
	items, err := request.Items()
	if err != nil {
		return runs.Receipt{}, err
	}
	p, err := e.newPlanner(ctx, c, request)
	if err != nil {
		return runs.Receipt{}, err
	}
	if request.Kind() != "" {
		return p.beginWorkflow(ctx, c.Key, request.Kind(), items)
	}
	var candidates []storage.Candidate
	var rejected []runs.Rejection
	for index, item := range items {
		run, err := p.plan(ctx, item)
		if err != nil && !p.batch {
			return runs.Receipt{}, err
		} else if err != nil {
			rejected = append(rejected, runs.Rejection{Index: index, Error: err.Error()})
			continue
		}
		candidates = append(candidates, storage.Candidate{Index: index, Run: run, Variant: run.Model})
	}
	if p.veto != nil {
		return runs.Receipt{}, p.veto
	}
	stored, err := e.admit(ctx, p.caller, p.roster.Settings, c.Key, candidates, rejected, nil)
	switch {
	case err != nil:
		return runs.Receipt{}, err
	case len(stored.Runs) > 0:
		return e.receipt(ctx, stored, p.warnings)
	case p.batch:
		return runs.Receipt{}, runs.Errorf(runs.Invalid, "Nothing started.\n%s", runs.Receipt{Rejected: stored.Rejected}.Problems())
	}
	return runs.Receipt{}, runs.Errorf(runs.Refused, "%s", stored.Rejected[0].Error)
}

// Rehearse gives the role of a request for one run, or says what is wrong with the request. It starts nothing.
func (e *Engine) Rehearse(ctx context.Context, c Caller, request runs.Request) (agents.Role, error) {
	p, err := e.newPlanner(ctx, c, request.Tidy())
	if err != nil {
		return agents.Role{}, err
	}
	if _, err := p.call.Check(p.call); err != nil {
		return agents.Role{}, err
	}
	return p.role(p.call.Agent)
}

// admit stores the candidates, with the workflow that they begin if there is one, and gives each that was stored its worker.
func (e *Engine) admit(ctx context.Context, c Caller, settings config.Settings, key string, candidates []storage.Candidate, rejected []runs.Rejection, flow *runs.Workflow) (stored storage.Dispatch, err error) {
	e.admitting.Lock()
	defer e.admitting.Unlock()
	if e.closed {
		return storage.Dispatch{}, errClosed
	}
	key = cmp.Or(key, rand.Text())
	// A retry can overtake the request that it repeats.
	if earlier, found, err := e.Store.Dispatched(ctx, key); err != nil || found {
		return earlier, err
	}
	if live := len(e.crew.all()); live+len(candidates) > runs.MaxLive {
		return storage.Dispatch{}, runs.Errorf(runs.TooLarge, "%d runs are live, and the limit is %d. Wait for some, or stop some.", live, runs.MaxLive)
	}
	if flow == nil {
		stored, err = e.Store.Dispatch(key, candidates, rejected)
	} else {
		stored, err = e.Store.DispatchWorkflow(key, flow, candidates)
	}
	if err != nil {
		return stored, err
	}
	var workers []*worker
	for _, candidate := range candidates {
		if candidate.Run.ID != 0 {
			workers = append(workers, e.newWorker(candidate.Run, c, settings))
		}
	}
	e.launch(settings, workers...)
	return stored, nil
}

// admitOne is admit for one run that was planned outside a request.
func (e *Engine) admitOne(ctx context.Context, c Caller, settings config.Settings, key string, run runs.Run) (int64, error) {
	stored, err := e.admit(ctx, c, settings, key, []storage.Candidate{{Run: run, Variant: rand.Text()}}, nil, nil)
	if err != nil {
		return 0, err
	} else if len(stored.Runs) == 0 {
		return 0, runs.Errorf(runs.Refused, "%s", stored.Rejected[0].Error)
	}
	return stored.Runs[0], nil
}

// Enlist starts a run that was planned earlier and now has its task, for the pi that is to get the result.
func (e *Engine) Enlist(ctx context.Context, c Caller, run runs.Run, pi string) (int64, error) {
	caller, settings, err := e.sponsor(ctx, c, run)
	if err != nil {
		return 0, err
	}
	run.State, run.CreatedAt, run.Edits = runs.Queued, time.Now(), runs.Edits{Fate: runs.NoEdits}
	run.Thread = runs.Thread{Owed: []string{taskPrefix + run.Task}, Fallback: fallbackFor(run.Model, caller.Facts.Model), Pi: pi}
	return e.admitOne(ctx, caller, settings, "", run)
}

// Receipt says how runs stand, as a dispatch would.
func (e *Engine) Receipt(ctx context.Context, ids ...int64) (runs.Receipt, error) {
	return e.receipt(ctx, storage.Dispatch{Runs: ids}, nil)
}

func (e *Engine) receipt(ctx context.Context, d storage.Dispatch, warnings []string) (runs.Receipt, error) {
	receipt := runs.Receipt{Rejected: d.Rejected, Warnings: slices.Compact(slices.Sorted(slices.Values(warnings)))}
	receipt.Busy, receipt.Slots = e.Slots()
	for _, id := range d.Runs {
		view, err := e.View(ctx, id)
		if err != nil {
			return receipt, err
		}
		receipt.Runs = append(receipt.Runs, view)
	}
	return receipt, nil
}
