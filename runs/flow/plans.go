package flow

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/runs/plan"
)

// Current gives the latest plan of the caller's checkout, with what git says is done. If the database has none,
// it gives the one that the latest commits name, with no id.
func (f *Flows) Current(ctx context.Context, c engine.Caller) (runs.Progress, error) {
	own, w, err := f.latest(ctx, c)
	if err != nil {
		return runs.Progress{}, err
	} else if w.ID == 0 {
		return own.unrecorded(ctx)
	}
	p, err := f.Progress(ctx, w.ID)
	if err != nil || !p.Plan.Approved {
		return p, err
	}
	if drift := own.survey(ctx, p.Plan); drift != nil && p.State != runs.Completed && p.State != runs.Stopped && !strings.Contains(p.Reason, drift.Error()) {
		p.Reason = strings.TrimSpace(p.Reason + " " + drift.Error())
	}
	p.Judge()
	return p, nil
}

func (own checkout) unrecorded(ctx context.Context) (p runs.Progress, err error) {
	p.Workflow = runs.Workflow{Kind: runs.Checklist, State: runs.Parked, Plan: &runs.Plan{Root: own.root}}
	if p.Plan.Path, err = own.lastPlanPath(ctx); err != nil {
		return p, err
	}
	source, err := own.File(ctx, p.Plan.Path)
	if err != nil {
		return p, err
	}
	list, err := plan.Parse(p.Plan.Path, source)
	p.Plan.Tasks, p.Steps, p.Length, p.Reason = list.Tasks, []runs.View{}, len(list.Tasks), "known only from git. Continue it to approve what is left."
	if len(p.Plan.Open()) == 0 {
		p.State, p.Reason = runs.Completed, ""
	}
	p.Judge()
	return p, err
}

// Abort ends the latest plan of the caller's checkout. Its commits stay, and unfinished edits become recovery records.
func (f *Flows) Abort(ctx context.Context, c engine.Caller) (runs.Progress, error) {
	own, w, err := f.latest(ctx, c)
	if err == nil && w.ID == 0 {
		err = errNoPlan(own.root)
	}
	if err == nil {
		// Only a person aborts. One who does so in pi reads the status there, so its model need not be woken.
		end := &ending{runs.Stopped, "by a person.", runs.Urgent}
		if c.Session != "" {
			c.Session, end.urgency = "", runs.Quiet
		}
		_, err = f.halt(ctx, c, runs.Stop, w.ID, end)
	}
	if err != nil {
		return runs.Progress{}, err
	}
	return f.Progress(ctx, w.ID)
}

// Approve is a person's approval of the contracts that had this digest when they looked.
func (f *Flows) Approve(ctx context.Context, c engine.Caller, id int64, digest string) error {
	switch w, err := f.engine.Store.Workflow(ctx, id); {
	case err != nil:
		return err
	case w.Plan == nil || w.Plan.Digest == "":
		return runs.Errorf(runs.Refused, "%s has no contracts to approve.", w.Title())
	case digest != w.Plan.Digest:
		return runs.FieldErrorf("digest", "These are not the contracts of %s. Read them again, and approve with their digest.", w.Name())
	case w.Plan.Approved && w.State != runs.Stopped:
		return nil
	}
	return f.reopen(ctx, c, id, func(c engine.Caller, w runs.Workflow, _ []runs.Run) error {
		if w.Plan.Approved {
			return nil
		}
		own, err := f.checkout(ctx, c, w.Plan.Root, w.Parent)
		if err == nil {
			err = own.refuseApproval(ctx, w.Plan)
		}
		w.Plan.Approved = err == nil
		return err
	})
}

// Decline ends a plan that waits for approval. It leaves alone one that has been approved elsewhere meanwhile.
func (f *Flows) Decline(ctx context.Context, c engine.Caller, id int64) error {
	w, err := f.engine.Store.Workflow(ctx, id)
	if err == nil && w.AwaitsApproval() {
		_, err = f.halt(ctx, c, runs.Stop, id, &ending{runs.Stopped, "by a person, who did not approve it.", runs.Quiet})
	}
	return err
}

// continuePlan has a plan go on, and take up again each task that came to rest undone.
func (f *Flows) continuePlan(ctx context.Context, c engine.Caller, id int64, workers int) error {
	looked, started := make(chan struct{}), false
	err := f.reopen(ctx, c, id, func(_ engine.Caller, w runs.Workflow, steps []runs.Run) error {
		if w.AwaitsApproval() {
			return runs.Errorf(runs.Refused, "%s waits for a person's approval: on the dashboard, with `pitwall plan continue` or with /run-plan --continue.", w.Title())
		} else if w.State == runs.Completed {
			return runs.Errorf(runs.Refused, "%s is completed.", w.Title())
		}
		b := f.baton(id)
		w.Plan.Workers, b.again = cmp.Or(workers, w.Plan.Workers), map[int64]bool{}
		for _, run := range steps {
			b.again[run.ID] = !run.State.Live() && !run.AppliedByHand()
		}
		b.onlookers, started = append(b.onlookers, looked), true
		return nil
	})
	if err == nil && started { // so that whoever asks next sees the tasks running, and not still refused
		<-looked
	}
	return err
}

// refuseLapsed keeps a model from taking up a task whose plan has ended: it would commit with no approval.
func (f *Flows) refuseLapsed(ctx context.Context, c engine.Caller, id int64) error {
	run, err := f.engine.Store.Run(ctx, id)
	if err != nil || c.Session == "" || run.Workflow == 0 || run.Orders.Contract == nil {
		return err
	}
	w, err := f.engine.Store.Workflow(ctx, run.Workflow)
	if err == nil && (w.State == runs.Stopped || w.State == runs.Completed) {
		err = runs.Errorf(runs.Refused, "Run #%d is a task of %s, which is %s, so no approval covers it. Dispatch a new run, or have the user run the plan again.", id, w.Title(), w.State)
	}
	return err
}

// Apply is the engine's, except that a task which is held for review goes on to its commit, and its plan with it.
func (f *Flows) Apply(ctx context.Context, c engine.Caller, id int64, markers bool) error {
	w, stage, err := f.around(ctx, id)
	if err != nil {
		return err
	}
	if i := slices.Index(runs.IDs(stage), id); w.Plan == nil || w.State == runs.Completed || i < 0 || stage[i].Edits.Cause != runs.Review {
		return f.engine.Apply(ctx, c, id, markers)
	}
	if err := f.reopenWith(ctx, c, w.ID, id, func(c engine.Caller, _ []runs.Run) error { return f.engine.Accept(ctx, c, id) }); err != nil {
		return err
	}
	if err := f.engine.Await(ctx, []int64{id}); err != nil {
		return err
	}
	run, err := f.engine.Store.Run(ctx, id)
	if err == nil && run.Edits.Commit == "" {
		err = runs.Errorf(runs.Refused, "The edits of run #%d were not committed. %s", id, cmp.Or(run.Edits.Detail, run.Reason))
	}
	return err
}
