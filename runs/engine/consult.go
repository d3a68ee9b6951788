package engine

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"pitwall/agents"
	"pitwall/agents/pi"
	"pitwall/runs"
)

// loan is what a consult has of its caller, which holds the slot and the lane for both.
type loan struct {
	payer         int64
	dir, worktree string
}

// lender is the worker as the caller of a consult.
func (w *worker) lender() Caller {
	c := w.caller
	c.Key, c.Conducts, c.loan = "", false, &loan{w.payer(), w.dir, w.worktree}
	return c
}

// describeConsults lists the roles for the child's subagent tool.
func (w *worker) describeConsults() string {
	var lines []string
	for _, name := range w.run.Orders.Consults {
		lines = append(lines, "- "+name+": "+w.run.Orders.Team[name].About)
	}
	return strings.Join(lines, "\n")
}

// startConsult makes a run of the child's plea, if its orders allow that.
func (w *worker) startConsult(plea pi.Plea) (int64, error) {
	orders, name, task := w.run.Orders, agents.OwnName(plea.Agent), strings.TrimSpace(plea.Task)
	switch {
	case !slices.Contains(orders.Consults, name):
		return 0, fmt.Errorf("you may not consult %q, only: %s", runs.Line(name, 64), cmp.Or(strings.Join(orders.Consults, ", "), "nobody"))
	case w.run.Thread.Consulting != 0:
		return 0, fmt.Errorf("consult #%d is still at work; ask again when you have its answer", w.run.Thread.Consulting)
	}
	if err := runs.CheckText("task", task); err != nil {
		return 0, err
	}
	member := orders.Team[name]
	run := member.Run
	run.Task, run.Cwd, run.Isolation, run.Caller, run.Parent = task, w.run.Cwd, runs.Shared, w.run.ID, w.run.Parent
	run.Orders = runs.Orders{RolePrompt: member.Orders.RolePrompt + "\n\n" + fmt.Sprintf(consultRules, w.run.Agent), Diff: member.Orders.Diff}
	run.Orders.MaxTurns = member.Orders.MaxTurns
	if further := inTeam(member.Orders.Consults, orders.Team); w.run.Caller == 0 && len(further) > 0 {
		run.Orders.Consults, run.Orders.Team = further, orders.Team
	}
	return w.Enlist(w.ctx, w.lender(), run, w.run.Thread.Pi)
}

// consult sets a consult going, or tells the child why not.
func (l *listener) consult(id string, plea pi.Plea) error {
	consult, err := l.startConsult(plea)
	if runs.CodeOf(err) == runs.Closing {
		return errShutDown
	} else if err != nil {
		l.child.Deny(id, sentence(err))
		return nil
	}
	l.plea, l.run.Thread.Consulting = id, consult
	l.heard(0)
	l.doing(fmt.Sprintf("consulting #%d %s", consult, agents.OwnName(plea.Agent)))
	return l.commit(nil)
}

// consulted is ready once the run's consult is at rest, and never while it has none.
func (w *worker) consulted() <-chan struct{} {
	if w.run.Thread.Consulting == 0 {
		return nil
	}
	if consult := w.crew.get(w.run.Thread.Consulting); consult != nil {
		return consult.rested
	}
	rested := make(chan struct{})
	close(rested)
	return rested
}

// hear takes the result of the consult, which is at rest. If that is parked, so is its caller.
func (w *worker) hear() (runs.Result, error) {
	id := w.run.Thread.Consulting
	consult, err := w.Store.Run(w.ctx, id)
	if err != nil {
		return runs.Result{}, err
	}
	latest, err := w.Store.Latest(w.ctx, []int64{id})
	if err != nil || len(latest) == 0 {
		return runs.Result{}, cmp.Or[error](err, errShutDown) // only then does a run rest with no result
	}
	if !consult.State.Ended() {
		return latest[0], &halt{runs.Park, fmt.Sprintf("its consult #%d is parked: %s", id, consult.Reason), latest[0].Urgency}
	}
	w.run.Thread.Consulting = 0
	return latest[0], nil
}

// relay gives the child its consult's result.
func (l *listener) relay() error {
	result, err := l.hear()
	switch {
	case err != nil:
		return err
	case result.State == runs.Completed:
		l.child.Grant(l.plea, result.Text)
	default:
		l.child.Deny(l.plea, result.Text)
	}
	l.heard(0)
	return nil
}

// parkConsult interrupts the consult of a child whose attempt is over.
func (w *worker) parkConsult() {
	if consult := w.crew.get(w.run.Thread.Consulting); consult != nil && !consult.atRest() {
		consult.cancel(&halt{runs.Park, fmt.Sprintf("its caller #%d was interrupted.", w.run.ID), runs.Quiet})
		defer context.AfterFunc(w.patience, consult.hurry)()
		<-consult.rested
	}
}

// finishConsult has an interrupted consult go on, and owes its result to the child, which would otherwise pay for it again.
func (w *worker) finishConsult() error {
	id := w.run.Thread.Consulting
	if id == 0 {
		return nil
	}
	defer w.parkConsult()
	w.doing(fmt.Sprintf("consulting #%d", id))
	consult, err := w.Store.Run(w.ctx, id)
	if err == nil && consult.State == runs.Parked {
		err = w.Resume(w.ctx, w.lender(), id, "")
	}
	if runs.CodeOf(err) == runs.Closing {
		return errShutDown
	} else if err != nil {
		return err
	}
	for {
		select {
		case <-w.consulted():
			result, err := w.hear()
			if err == nil {
				w.owe(consultPrefix + result.Text)
			}
			return err
		case l := <-w.mail:
			l.reply <- w.open(l, nil)
		case <-w.ctx.Done():
			return context.Cause(w.ctx)
		}
	}
}

// consults lists the run's consults, at any depth.
func (w *worker) consults() []runs.Run {
	if len(w.run.Orders.Consults) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	consults, err := w.Store.Consults(ctx, w.run.ID)
	if err != nil {
		slog.Warn("a run's consults were not read", "run", w.run.ID, "err", err)
	}
	return consults
}

// endConsults stops the parked consults of a run that is ending.
func (w *worker) endConsults() {
	w.run.Thread.Consulting = 0
	order := &halt{runs.Stop, fmt.Sprintf("its caller #%d has ended.", w.run.ID), runs.Quiet}
	for _, consult := range w.consults() {
		if consult.Caller != w.run.ID || consult.State.Ended() {
			continue
		}
		if err := w.halt(context.Background(), w.caller, consult.ID, order); err != nil {
			slog.Warn("a consult stays parked", "run", consult.ID, "err", err)
		}
	}
}

// withConsults gives the run with a note on what its consults cost.
func (w *worker) withConsults() runs.Run {
	run, cost := w.run, 0.0
	var names []string
	for _, consult := range w.consults() {
		names, cost = append(names, fmt.Sprintf("#%d %s", consult.ID, consult.Agent)), cost+consult.Usage.Cost
	}
	if len(names) > 0 {
		run.Notes = append(slices.Clip(run.Notes), fmt.Sprintf("It consulted %s, for %s more.", runs.Some(names, 8), runs.Dollars(cost)))
	}
	return run
}
