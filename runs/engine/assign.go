package engine

import (
	"context"

	"pitwall/runs"
	"pitwall/runs/plan"
)

// OnBehalf gives the caller in whose name a plan of this parent goes on, with the environment for its git commands.
func (e *Engine) OnBehalf(c Caller, parent string) (Caller, error) {
	if err := e.refuseChild(c, "run a plan"); err != nil {
		return c, err
	}
	if connected, ok := e.parents.Load(parent); ok && c.Session == "" {
		c = *connected.(*Caller)
	}
	c.Env, c.Key, c.Conducts = e.childEnv(c), "", true
	return c, nil
}

// Preview gives the run that an item would become, and the warnings. It starts nothing.
func (e *Engine) Preview(ctx context.Context, c Caller, item runs.Item) (runs.Run, []string, error) {
	p, run, err := e.draft(ctx, c, item)
	if err != nil {
		return run, nil, err
	}
	return run, append(p.warnings, run.Notes...), nil
}

func (e *Engine) draft(ctx context.Context, c Caller, item runs.Item) (*planner, runs.Run, error) {
	c.Cwd = item.Cwd
	p, err := e.newPlanner(ctx, c, runs.Request{})
	if err != nil {
		return nil, runs.Run{}, err
	}
	run, err := p.plan(ctx, item)
	return p, run, err
}

// Assign starts an item as a step of a plan, with orders that adjust may change.
func (e *Engine) Assign(ctx context.Context, c Caller, w runs.Workflow, step int, item runs.Item, adjust func(*runs.Orders)) (int64, error) {
	p, run, err := e.draft(ctx, c, item)
	if err != nil {
		return 0, err
	}
	run.Workflow, run.Step, run.Conducted, run.Parent, run.Thread.Pi = w.ID, step, true, w.Parent, w.Pi
	if adjust(&run.Orders); run.Orders.Contract != nil {
		task := run.Orders.Contract.Task
		run.Thread.Owed[0] += "\n\n" + plan.Terms(task)
		// An aborted plan's unfinished edits are recovery records, unless a person has dealt with them.
		if earlier, _ := e.Store.Run(ctx, task.Earlier); earlier.Edits.Fate == runs.Kept && earlier.Resumable() {
			run.ForkOf, run.Thread.Owed[0] = earlier.ID, newContract+plan.Terms(task)
		}
	}
	return e.admitOne(ctx, p.caller, p.roster.Settings, "", run)
}

// Clear gives a proven fix its turn to merge.
func (e *Engine) Clear(ctx context.Context, c Caller, id int64) error {
	return e.revive(ctx, c, id, "It is its cluster's turn to merge.", func(w *worker) error {
		w.run.Thread.Cleared = w.run.Attempt
		return nil
	})
}

// Accept is a person's approval of a task's edits that are held for review. They are checked again, and committed.
func (e *Engine) Accept(ctx context.Context, c Caller, id int64) error {
	return e.revive(ctx, c, id, "A person approved the edits.", func(w *worker) error {
		w.run.Thread.Reviewed = w.run.Attempt
		return w.needRecord()
	})
}

// AwaitAny returns once one of the runs is at rest, or the context ends.
func (e *Engine) AwaitAny(ctx context.Context, ids []int64) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for _, id := range ids {
		go func() {
			_ = e.Await(ctx, []int64{id})
			cancel()
		}()
	}
	<-ctx.Done()
}
