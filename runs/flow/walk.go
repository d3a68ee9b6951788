package flow

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/runs/feed"
	"pitwall/runs/plan"
)

// walk is one look at a plan, under its baton.
type walk struct {
	*baton
	engine *engine.Engine
	own    checkout
	w      runs.Workflow
	steps  []runs.Run
	// live are the runs to wait for.
	live []int64
}

// advancePlan is advance for a plan.
func (f *Flows) advancePlan(ctx context.Context, b *baton, w runs.Workflow, steps []runs.Run) (_ []int64, err error) {
	k := walk{baton: b, engine: f.engine, w: w, steps: steps}
	for i, run := range steps {
		if !run.State.Live() {
			continue
		} else if !f.engine.AtRest([]int64{run.ID}) {
			k.live = append(k.live, run.ID)
		} else if steps[i], err = f.engine.Store.Run(ctx, run.ID); err != nil {
			return nil, err
		} else if steps[i].State.Live() { // its result could not be stored
			steps[i].State = runs.Parked
		}
	}
	// git is read after the runs, so that it has the commit of each that is at rest.
	before := slices.Clone(w.Plan.Tasks)
	var obstacle error
	if k.own, obstacle = f.checkout(ctx, b.caller, w.Plan.Root, w.Parent); obstacle == nil {
		obstacle = k.own.survey(ctx, w.Plan)
	}
	if obstacle == nil && b.order == nil {
		if err := k.proceed(ctx); runs.CodeOf(err) == runs.Closing {
			b.order = &ending{runs.Parked, "the server was shut down.", runs.Quiet}
		} else if err != nil {
			b.order = &ending{runs.Failed, err.Error(), runs.Urgent}
		}
	}
	if len(k.live) == 0 {
		return nil, k.conclude(ctx, obstacle)
	}
	if !slices.EqualFunc(before, w.Plan.Tasks, func(a, b runs.Task) bool { return a.Done == b.Done }) {
		defer f.engine.Feed.Publish(feed.Stored)
		return k.live, f.engine.Store.CommitWorkflow(w, nil)
	}
	return k.live, nil
}

// proceed starts whatever is due.
func (k *walk) proceed(ctx context.Context) error {
	p := k.w.Plan
	if p.Digest == "" {
		return k.propose(ctx)
	} else if !p.Approved {
		return nil
	}
	standings := p.Standings(k.steps)
	for _, move := range plan.Due(*p, standings, k.again) {
		id, err := k.make(ctx, move)
		if standing := standings[move.Task]; runs.CodeOf(err) == runs.Refused && standing.State == runs.TaskParked {
			k.order = &ending{runs.Parked, "at " + standing.ID + ": " + err.Error(), runs.Quiet} // as when its budget is still spent
			return nil
		} else if err != nil {
			return fmt.Errorf("%s could not start: %w", p.Tasks[move.Task].ID, err)
		}
		k.live = append(k.live, id)
	}
	if len(k.live) > 0 {
		return nil
	}
	return k.closeTickets(ctx)
}

// step gives the run of a step, or the zero value if it has not started.
func (k *walk) step(number int) runs.Run {
	if i := slices.IndexFunc(k.steps, func(r runs.Run) bool { return r.Step == number }); i >= 0 {
		return k.steps[i]
	}
	return runs.Run{}
}

func (k *walk) make(ctx context.Context, move plan.Move) (int64, error) {
	p, c, run := k.w.Plan, k.own.caller, k.step(move.Task+1)
	task := p.Tasks[move.Task]
	switch {
	case run.ID == 0:
		item := runs.Item{Agent: executor, Task: task.ID + ": " + task.Text, Cwd: p.Root, Isolation: runs.Worktree}
		return k.engine.Assign(ctx, c, k.w, move.Task+1, item, func(o *runs.Orders) {
			o.Contract = &runs.Contract{Task: task, Basis: p.Basis, Onto: move.Onto}
		})
	case move.Merge:
		return run.ID, k.engine.Clear(ctx, c, run.ID)
	}
	return run.ID, k.retry(ctx, c, run)
}

// retry takes up a run again. Its child is asked only if the work itself is at fault or unfinished.
func (k *walk) retry(ctx context.Context, c engine.Caller, run runs.Run) error {
	delete(k.again, run.ID)
	switch {
	case run.Edits.Fate == runs.Kept && len(run.Edits.Files) > 0:
		return k.engine.Resolve(ctx, c, run.ID)
	case run.State == runs.Completed:
		return k.engine.Resume(ctx, c, run.ID, "Your task is not done: the files do not hold what it asks for. Do it now.")
	}
	return k.engine.Resume(ctx, c, run.ID, "")
}

// verdict gives how a plan with no live run has come to rest.
func (k *walk) verdict(ctx context.Context, standings []runs.Standing, obstacle error) ending {
	p := k.w.Plan
	unclosed := slices.ContainsFunc(p.Tasks, func(t runs.Task) bool { return t.Done && t.Ticket != "" && !t.Closed })
	first := func(states ...runs.TaskState) (runs.Standing, bool) {
		i := slices.IndexFunc(standings, func(s runs.Standing) bool { return slices.Contains(states, s.State) })
		return standings[max(i, 0)], i >= 0
	}
	switch {
	case p.Approved && len(p.Open()) == 0 && !unclosed && obstacle == nil:
		return ending{runs.Completed, "", runs.Routine}
	case k.order != nil:
		return *k.order
	case obstacle != nil:
		return ending{runs.Failed, obstacle.Error(), runs.Urgent}
	case !p.Approved:
		return ending{runs.Parked, "until a person approves it.", runs.Quiet}
	}
	if held, ok := first(runs.TaskParked, runs.TaskReview); ok {
		end := ending{runs.Parked, "at " + held.ID + ": " + held.Detail, runs.Urgent}
		if latest, _ := k.engine.Store.Latest(ctx, []int64{held.Run}); len(latest) > 0 {
			end.urgency = latest[0].Urgency
		}
		return end
	}
	refused, _ := first(runs.TaskRefused)
	end := ending{runs.Failed, "at " + refused.ID + ".", runs.Urgent}
	if _, waiting := first(runs.TaskWaiting); waiting {
		end.reason += fmt.Sprintf(" After %d refusals in a row, no more tasks were started.", plan.MaxRefusals)
	}
	return end
}

// tidy leaves nothing waiting for a task that is done: no parked run, and no record whose edits its commit has taken up.
func (k *walk) tidy(ctx context.Context) {
	for _, run := range k.steps {
		if run.Step > len(k.w.Plan.Tasks) || !k.w.Plan.Tasks[run.Step-1].Done {
			continue
		}
		// A refusal means that a person has seen to it.
		if run.State == runs.Parked {
			_ = k.engine.Stop(ctx, engine.Caller{}, run.ID)
		}
		for later := run; later.ForkOf != 0 && run.Edits.Commit != ""; later, _ = k.engine.Store.Run(ctx, later.ForkOf) {
			_ = k.engine.Supersede(ctx, later.ForkOf, run)
		}
	}
}

// conclude stores the plan's end and its one result together. A plan in which no run has started has no result.
func (k *walk) conclude(ctx context.Context, obstacle error) (err error) {
	p := runs.Progress{Workflow: k.w, Tasks: k.w.Plan.Standings(k.steps)}
	end := k.verdict(ctx, p.Tasks, obstacle)
	k.tidy(ctx)
	p.State, p.Reason, p.EndedAt = end.state, runs.Plain(end.reason), time.Now()
	defer k.engine.Feed.Publish(feed.Stored)
	if len(k.steps) == 0 || p.AwaitsApproval() {
		return k.engine.Store.CommitWorkflow(p.Workflow, nil)
	}
	if p.Usage, err = k.engine.Store.WorkflowUsage(ctx, p.ID); err != nil {
		return err
	}
	if !p.Plan.Approved {
		end.urgency = runs.Quiet
	}
	bearer := slices.MaxFunc(k.steps, func(a, b runs.Run) int { return cmp.Compare(a.ID, b.ID) })
	p.Bearer = bearer.ID
	return k.engine.Store.CommitWorkflow(p.Workflow, &runs.Result{
		ID: rand.Text(), Run: bearer.ID, Parent: p.Parent, Pi: p.Pi, State: p.State, Model: bearer.Model,
		Text: report(p), Urgency: end.urgency, At: p.EndedAt,
	})
}

// report is a plan's status for its parent, with what went wrong first and the rest cut short.
func report(p runs.Progress) string {
	const shown = 20
	lines := []string{p.Headline()}
	weight := map[runs.TaskState]int{runs.TaskRefused: -3, runs.TaskParked: -2, runs.TaskReview: -2, runs.TaskOmitted: -2, runs.TaskDone: -1}
	tasks := slices.SortedStableFunc(slices.Values(p.Tasks), func(a, b runs.Standing) int { return weight[a.State] - weight[b.State] })
	for _, s := range tasks[:min(len(tasks), shown)] {
		lines = append(lines, s.Describe())
	}
	if len(tasks) > shown {
		lines = append(lines, fmt.Sprintf("`pitwall plan status` has %d more.", len(tasks)-shown))
	}
	if next := p.NextStep(); next != "" {
		lines = append(lines, next+" That is for the user to decide: do not do the plan's tasks yourself.")
	}
	return runs.Plain(strings.Join(lines, "\n"))
}
