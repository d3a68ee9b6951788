package flow

import (
	"context"
	"slices"

	"pitwall/runs"
)

// Progress gives one workflow with all its steps.
func (f *Flows) Progress(ctx context.Context, id int64) (runs.Progress, error) {
	w, err := f.engine.Store.Workflow(ctx, id)
	if err != nil {
		return runs.Progress{}, err
	}
	p, err := f.progress(ctx, w, f.engine.Live())
	if err != nil || w.State == runs.Running {
		return p, err
	}
	latest, err := f.engine.Store.Latest(ctx, []int64{w.Bearer})
	if len(latest) > 0 {
		p.Result = latest[0].Text
	}
	return p, err
}

// Rested is Progress, once the workflow is at rest.
func (f *Flows) Rested(ctx context.Context, id int64) (runs.Progress, error) {
	if _, err := f.Await(ctx, id); err != nil {
		return runs.Progress{}, err
	}
	return f.Progress(ctx, id)
}

// List gives so many of the latest workflows and every unfinished one, newest first.
func (f *Flows) List(ctx context.Context, latest int) ([]runs.Progress, error) {
	all, err := f.engine.Store.Workflows(ctx, latest)
	list, live := make([]runs.Progress, len(all)), f.engine.Live()
	for i, w := range all {
		if list[i], err = f.progress(ctx, w, live); err != nil {
			break
		}
	}
	return list, err
}

func (f *Flows) progress(ctx context.Context, w runs.Workflow, live []runs.View) (runs.Progress, error) {
	p := runs.Progress{Workflow: w, Steps: []runs.View{}}
	started, err := f.engine.Store.Steps(ctx, w.ID)
	if err != nil {
		return p, err
	}
	for _, run := range started {
		view := runs.View{Run: run}
		if i := slices.IndexFunc(live, func(v runs.View) bool { return v.ID == run.ID }); i >= 0 {
			view = live[i]
		}
		p.Steps = append(p.Steps, view)
	}
	if w.Plan != nil {
		p.Judge()
	} else {
		for _, draft := range w.Later[len(started)-w.Width:] {
			draft.Run.State = ""
			p.Steps = append(p.Steps, runs.View{Run: draft.Run})
		}
	}
	p.Usage, err = f.engine.Store.WorkflowUsage(ctx, w.ID)
	return p, err
}

// Receipt says how a workflow's stage stands, as a dispatch would.
func (f *Flows) Receipt(ctx context.Context, id int64) (runs.Receipt, error) {
	w, _, stage, err := f.stage(ctx, id)
	if err != nil {
		return runs.Receipt{}, err
	}
	if w.Plan != nil {
		stage = slices.DeleteFunc(stage, func(r runs.Run) bool { return !r.State.Live() })
	}
	receipt, err := f.engine.Receipt(ctx, runs.IDs(stage)...)
	receipt.Workflow = &w
	return receipt, err
}
