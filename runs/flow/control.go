package flow

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"pitwall/runs"
	"pitwall/runs/engine"
)

// Continue has a workflow go on from where it came to rest. The objective, if any, is for the steps that it resumes.
func (f *Flows) Continue(ctx context.Context, c engine.Caller, id int64, objective string) error {
	w, err := f.engine.Store.Workflow(ctx, id)
	switch objective = strings.TrimSpace(objective); {
	case err == nil && w.Plan != nil && objective != "":
		err = runs.FieldErrorf("objective", "A plan takes no objective. Resume it without, or resume one of its runs with that.")
	case err == nil && w.Plan != nil:
		return f.continuePlan(ctx, c, id, 0)
	case err == nil && objective != "":
		err = runs.CheckText("objective", objective)
	}
	if err != nil {
		return err
	}
	return f.reopen(ctx, c, id, func(c engine.Caller, w runs.Workflow, stage []runs.Run) error {
		if w.State == runs.Completed {
			return runs.Errorf(runs.Refused, "Workflow %s is completed. To ask for more, resume #%d with an objective.", w.Name(), w.Bearer)
		}
		return f.resumeStage(ctx, c, w, stage, objective)
	})
}

// resumeStage sets going whatever the workflow waits for. It is an error only when nothing could be.
func (f *Flows) resumeStage(ctx context.Context, c engine.Caller, w runs.Workflow, stage []runs.Run, objective string) (err error) {
	verdict, _ := w.Judge(stage)
	going := !f.engine.AtRest(runs.IDs(stage))
	for _, run := range stage {
		switch {
		case run.Passed() || run.State.Live():
		// A reduction goes on without a task that failed, unless all did, and without one that was stopped alone.
		case run.State.Ended() && (verdict == runs.Running || verdict == runs.Parked) && (w.State != runs.Stopped || run.State != runs.Stopped):
		case objective == "" && obstacle(run) != "":
			err = cmp.Or(err, runs.Errorf(runs.Refused, "The edits of step %d have not landed. %s", run.Step, obstacle(run)))
		default:
			refusal := f.engine.Resume(ctx, c, run.ID, objective)
			going, err = going || refusal == nil, cmp.Or(err, refusal)
		}
	}
	switch {
	case going && w.State == runs.Running && !slices.ContainsFunc(stage, func(r runs.Run) bool { return r.State == runs.Parked }):
		return runs.Errorf(runs.Refused, "Workflow %s is running. Wait for its result.", w.Name())
	case going:
		return nil
	case err == nil && verdict == runs.Running && w.State != runs.Running:
		_, err = f.startNext(ctx, c, w, stage, objective)
	}
	return err
}

// reopen makes a workflow run again, once start has set a step going. When a parent asks, the result goes to that parent.
func (f *Flows) reopen(ctx context.Context, c engine.Caller, id int64, start func(engine.Caller, runs.Workflow, []runs.Run) error) error {
	if _, err := f.engine.Store.Workflow(ctx, id); err != nil {
		return err
	}
	b := f.take(id)
	for b.conducted() && b.order != nil { // it is about to come to rest
		rested := b.rested
		b.release()
		<-rested
		b = f.take(id)
	}
	defer b.release()
	w, _, stage, err := f.stage(ctx, id)
	if err != nil || c.Key != "" && c.Key == w.Key {
		return err
	}
	if c.Conducts = true; c.Session != "" {
		w.Parent, w.Pi = c.Session, c.Pi
	}
	if w.Plan != nil {
		if err := f.vet(ctx, c, w); err != nil {
			return err
		}
	}
	if err := start(c, w, stage); err != nil {
		return err
	}
	w.State, w.Reason, w.Key, w.EndedAt = runs.Running, "", c.Key, time.Time{}
	err = f.engine.Store.CommitWorkflow(w, nil)
	if b.wake(); !b.conducted() {
		f.conduct(b, id, c)
	}
	return err
}

// Resume is the engine's. A step that its workflow waits for takes the workflow with it. Of any other step, with
// no objective, it is the workflow that goes on. It gives the run to look at next.
func (f *Flows) Resume(ctx context.Context, c engine.Caller, id int64, objective string) (next int64, err error) {
	w, stage, err := f.around(ctx, id)
	err = cmp.Or(err, f.refuseLapsed(ctx, c, id))
	blank := strings.TrimSpace(objective) == ""
	switch i := slices.Index(runs.IDs(stage), id); {
	case err != nil:
		return 0, err
	case w.ID == 0 || w.State == runs.Completed || i < 0 && !blank:
		return id, f.engine.Resume(ctx, c, id, objective)
	case i >= 0 && (!blank || stage[i].State != runs.Completed && w.Fans(stage[i].Step)):
		return id, f.reopenWith(ctx, c, w.ID, id, func(c engine.Caller, stage []runs.Run) error {
			err := f.engine.Resume(ctx, c, id, objective)
			if err == nil && w.State == runs.Parked && w.Plan == nil { // or else the others would park it again
				f.resumeParked(ctx, c, stage, id)
			}
			return err
		})
	}
	if err := f.Continue(ctx, c, w.ID, ""); err != nil {
		return 0, err
	}
	if _, _, stage, err = f.stage(ctx, w.ID); err != nil || w.Plan != nil {
		return id, err
	}
	return stage[0].ID, nil
}

func (f *Flows) resumeParked(ctx context.Context, c engine.Caller, stage []runs.Run, except int64) {
	for _, run := range stage {
		if run.State == runs.Parked && run.ID != except {
			_ = f.engine.Resume(ctx, c, run.ID, "") // one that cannot be resumed parks the workflow, which then names it
		}
	}
}

// Resolve is the engine's, and takes with it a workflow that waits for those edits.
func (f *Flows) Resolve(ctx context.Context, c engine.Caller, id int64) error {
	w, stage, err := f.around(ctx, id)
	if err = cmp.Or(err, f.refuseLapsed(ctx, c, id)); err != nil {
		return err
	} else if w.State == runs.Completed || !slices.Contains(runs.IDs(stage), id) {
		return f.engine.Resolve(ctx, c, id)
	}
	return f.reopenWith(ctx, c, w.ID, id, func(c engine.Caller, _ []runs.Run) error { return f.engine.Resolve(ctx, c, id) })
}

// reopenWith is reopen for a start that needs the workflow to be still waiting for one run.
func (f *Flows) reopenWith(ctx context.Context, c engine.Caller, id, run int64, start func(engine.Caller, []runs.Run) error) error {
	return f.reopen(ctx, c, id, func(c engine.Caller, w runs.Workflow, stage []runs.Run) error {
		if w.State == runs.Completed || !slices.Contains(runs.IDs(stage), run) {
			return runs.Errorf(runs.Refused, "Workflow %s has just gone on past run #%d. Ask again to have that run go on alone.", w.Name(), run)
		}
		return start(c, stage)
	})
}

// around gives the workflow of which a run is a step, with its stage, or else the zero value.
func (f *Flows) around(ctx context.Context, id int64) (w runs.Workflow, stage []runs.Run, err error) {
	run, err := f.engine.Store.Run(ctx, id)
	if err == nil && run.Workflow != 0 && (run.Conducted || run.State.Ended()) {
		w, _, stage, err = f.stage(ctx, run.Workflow)
	}
	if w.Plan != nil && w.State == runs.Stopped { // nothing takes up an aborted plan
		return runs.Workflow{}, nil, err
	}
	return w, stage, err
}

// HaltRun stops or parks a run, and with it the unfinished workflow that it is a step of. Only a reduction's
// task is halted alone. It gives the run that has the result.
func (f *Flows) HaltRun(ctx context.Context, c engine.Caller, event runs.Event, id int64) (bearer int64, err error) {
	w, _, err := f.around(ctx, id)
	if err != nil {
		return 0, err
	}
	run, err := f.engine.Store.Run(ctx, id)
	switch {
	case err != nil:
		return 0, err
	case w.ID != 0 && !w.State.Ended() && !w.Fans(run.Step):
		return f.Halt(ctx, c, event, w.ID)
	case event == runs.Park:
		return id, f.engine.Park(ctx, c, id)
	}
	return id, f.engine.Stop(ctx, c, id)
}

// Halt stops or parks a whole workflow, and returns once it is at rest. It gives the run that has the result.
func (f *Flows) Halt(ctx context.Context, c engine.Caller, event runs.Event, id int64) (bearer int64, err error) {
	end := &ending{runs.Stopped, "stopped by " + c.Who() + ".", runs.Urgent}
	if event == runs.Park {
		end = &ending{runs.Parked, "parked by " + c.Who() + ".", runs.Quiet}
	}
	return f.halt(ctx, c, event, id, end)
}

func (f *Flows) halt(ctx context.Context, c engine.Caller, event runs.Event, id int64, end *ending) (bearer int64, err error) {
	if err := f.order(ctx, c, event, id, end); err != nil {
		return 0, err
	}
	select {
	case <-f.rested(id):
		return f.Await(ctx, id)
	case <-ctx.Done():
		return 0, context.Cause(ctx)
	}
}

func (f *Flows) order(ctx context.Context, c engine.Caller, event runs.Event, id int64, end *ending) error {
	if _, err := f.engine.Store.Workflow(ctx, id); err != nil {
		return err
	}
	b := f.take(id)
	defer b.release()
	w, _, stage, err := f.stage(ctx, id)
	if err != nil {
		return err
	}
	if !w.Haltable(event) {
		return runs.Errorf(runs.Refused, "Workflow %s is already %s.", w.Name(), w.State)
	}
	if !b.conducted() {
		f.conduct(b, id, c)
	}
	b.order = end
	return f.engine.HaltEach(context.WithoutCancel(ctx), c, event, runs.IDs(stage))
}

// Steer gives the message to each live step of a workflow.
func (f *Flows) Steer(ctx context.Context, c engine.Caller, id int64, text string) error {
	w, _, stage, err := f.stage(ctx, id)
	if stage = slices.DeleteFunc(stage, func(r runs.Run) bool { return !r.State.Live() }); err == nil && len(stage) == 0 {
		return runs.Errorf(runs.Refused, "Workflow %s has no live step. Resume it with the message as its objective.", w.Name())
	}
	for _, run := range stage {
		err = cmp.Or(err, f.engine.Steer(ctx, c, run.ID, text))
	}
	return err
}

// StopAll is the engine's, with the workflows too. Of each of those it gives the run that has the result.
func (f *Flows) StopAll(ctx context.Context, c engine.Caller) ([]int64, error) {
	own, errs := f.unfinished(ctx, func(w runs.Workflow) bool { return c.Session == "" || w.Parent == c.Session })
	bearers := make([]int64, len(own))
	failures := make([]error, len(own))
	var stops sync.WaitGroup
	for i, w := range own {
		stops.Go(func() {
			if bearers[i], failures[i] = f.Halt(ctx, c, runs.Stop, w.ID); runs.CodeOf(failures[i]) == runs.Refused { // it has ended meanwhile
				failures[i] = nil
			}
		})
	}
	ids, err := f.engine.StopAll(ctx, c)
	stops.Wait()
	return slices.DeleteFunc(append(ids, bearers...), func(id int64) bool { return id == 0 }), errors.Join(errs, err, errors.Join(failures...))
}

// ParkAll is the engine's, and also parks the pi's workflows that are between two steps.
func (f *Flows) ParkAll(ctx context.Context, pi string) {
	own, _ := f.unfinished(ctx, func(w runs.Workflow) bool { return w.Pi == pi }) // without it, they park with their steps
	for _, w := range own {
		b := f.take(w.ID)
		b.order = cmp.Or(b.order, &ending{runs.Parked, "its parent exited (onParentExit).", runs.Quiet})
		b.release()
	}
	f.engine.ParkAll(pi)
}
