package flow

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"pitwall/runs"
	"pitwall/runs/engine"
)

const (
	executor       = "task-executor"
	defaultWorkers = 4
	// searched is how many commits are read to find a plan that the database does not know.
	searched = 1000
)

// PlanRequest asks for a checklist or a squash in the caller's checkout. With neither it asks to go on with the latest.
type PlanRequest struct {
	Path string `json:"path"`
	Bugs string `json:"bugs"`
	// Parallel is implied by Workers.
	Parallel bool `json:"parallel"`
	Workers  *int `json:"workers"`
}

// workers gives 0 where the request does not say.
func (r PlanRequest) workers() (int, error) {
	switch {
	case r.Workers != nil && (*r.Workers < 1 || *r.Workers > runs.MaxWorkers):
		return 0, runs.FieldErrorf("workers", "A plan has 1 to %d workers, not %d.", runs.MaxWorkers, *r.Workers)
	case r.Workers != nil:
		return *r.Workers, nil
	case r.Parallel:
		return defaultWorkers, nil
	}
	return 0, nil
}

func leaseOf(root string) string { return "plan " + root }

// Open draws up a plan for a person's approval, and gives its id. If that plan is unfinished and its approval
// still holds, it goes on instead. A checkout has one unfinished plan at most.
func (f *Flows) Open(ctx context.Context, c engine.Caller, r PlanRequest) (int64, error) {
	workers, err := r.workers()
	if err != nil {
		return 0, err
	}
	own, last, err := f.latest(ctx, c)
	if err != nil {
		return 0, err
	}
	draft := &runs.Plan{Root: own.root}
	if r.Path = strings.TrimSpace(r.Path); r.Path != "" {
		if draft.Path, err = own.inside(r.Path); err != nil {
			return 0, err
		}
	}
	unfinished := last.ID != 0 && last.State != runs.Completed && last.State != runs.Stopped
	same := last.ID != 0 && r.Bugs == "" && (r.Path == "" || draft.Path == last.Plan.Path)
	switch {
	case unfinished && same && !last.AwaitsApproval() && (last.Plan.Approved || last.State != runs.Failed || r.Path == ""):
		if err := f.continuePlan(ctx, c, last.ID, workers); !errors.As(err, new(staleError)) || last.Kind == runs.Squash || last.State == runs.Running {
			return last.ID, err
		}
	case same && last.AwaitsApproval() && last.Kind == runs.Squash: // it has no file to be drawn up from again
		return last.ID, cmp.Or(own.refuseApproval(ctx, last.Plan), f.handOver(ctx, c, last.ID))
	case same && last.AwaitsApproval() && (workers == 0 || workers == last.Plan.Workers) && own.refuseApproval(ctx, last.Plan) == nil:
		return last.ID, f.handOver(ctx, c, last.ID)
	case last.State == runs.Running || !same && last.State == runs.Parked && last.Plan.Approved:
		return 0, runs.Errorf(runs.Refused, "%s is %s in this checkout. Let it finish, or abort it first: `pitwall plan abort` or /run-plan --abort.", last.Title(), last.State)
	}
	if same {
		draft.Path, workers = last.Plan.Path, cmp.Or(workers, last.Plan.Workers)
	}
	draft.Workers = max(workers, 1)
	if err := f.drawUp(ctx, own, draft, r.Bugs, last); err != nil {
		return 0, err
	}
	ctx = context.WithoutCancel(ctx) // a workflow that is stored must get its conductor
	if unfinished {
		if last.Plan.Approved {
			draft.Warnings = append(draft.Warnings, "This has ended "+last.Title()+". Its commits stay, and `pitwall recovery` lists its unfinished edits.")
		}
		if _, err := f.halt(ctx, c, runs.Stop, last.ID, &ending{runs.Stopped, "replaced by a newer plan.", runs.Quiet}); err != nil {
			return 0, err
		}
	}
	return f.begin(c, draft)
}

// handOver gives a plan that waits for approval to the pi that asks about it, which then gets its result wherever it is approved.
func (f *Flows) handOver(ctx context.Context, c engine.Caller, id int64) error {
	b := f.take(id)
	defer b.release()
	w, err := f.engine.Store.Workflow(ctx, id)
	if err != nil || c.Session == "" || !w.AwaitsApproval() {
		return err
	}
	w.Parent, w.Pi = c.Session, c.Pi
	return f.engine.Store.CommitWorkflow(w, nil)
}

func (f *Flows) begin(c engine.Caller, p *runs.Plan) (int64, error) {
	w := runs.Workflow{
		Kind: runs.Checklist, State: runs.Running, Parent: c.Session, Pi: c.Pi, Width: len(p.Tasks), Later: []runs.Draft{},
		Plan: p, Lease: leaseOf(p.Root), CreatedAt: time.Now(),
	}
	if p.Path == "" {
		w.Kind = runs.Squash
	}
	if _, err := f.engine.Store.DispatchWorkflow("", &w, nil); err != nil {
		return 0, err
	}
	b := f.take(w.ID)
	defer b.release()
	if !b.conducted() {
		f.conduct(b, w.ID, c)
	}
	return w.ID, nil
}

// latest gives the caller's checkout and its latest plan, or the zero Workflow.
func (f *Flows) latest(ctx context.Context, c engine.Caller) (checkout, runs.Workflow, error) {
	var err error
	if c.Cwd, err = (engine.Caller{}).Resolve(c.Cwd); err != nil {
		return checkout{}, runs.Workflow{}, err
	}
	own, err := f.checkout(ctx, c, f.engine.Root(ctx, c.Cwd), "")
	if runs.CodeOf(err) == runs.NotFound || err == nil && own.Commit == "" {
		err = runs.FieldErrorf("cwd", "A plan makes commits, and %s is not in a git repository that has one. Run `git init` and commit first.", c.Cwd)
	}
	if err != nil {
		return own, runs.Workflow{}, err
	}
	last, err := f.engine.Store.LatestWorkflow(ctx, leaseOf(own.root))
	return own, last, err
}
