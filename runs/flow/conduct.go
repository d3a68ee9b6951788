package flow

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/runs/feed"
)

// storeTries is how often, a second apart, a conductor tries to store a workflow's end.
const storeTries = 10

// ending is how a workflow comes to rest.
type ending struct {
	state   runs.State
	reason  string
	urgency runs.Urgency
}

// conduct gives a running workflow its goroutine. The caller holds the baton.
func (f *Flows) conduct(b *baton, id int64, c engine.Caller) {
	b.rested, b.order, b.abandoned, b.caller = make(chan struct{}), nil, nil, c
	f.engine.Feed.Publish(feed.Stored)
	go func() {
		ctx := context.Background()
		for failures, over := 0, false; !over; {
			f.take(id)
			stage, isPlan, err := f.advance(ctx, b, id)
			if err != nil {
				if failures++; failures == storeTries {
					slog.Error("a workflow's result is not stored; the next start parks it", "workflow", id, "err", err)
					b.abandoned = err
				}
			}
			if over = err == nil && stage == nil || b.abandoned != nil; over {
				b.caller, b.again = engine.Caller{}, nil
				close(b.rested)
			}
			for _, looked := range b.onlookers {
				close(looked)
			}
			b.onlookers = nil
			asleep, wake := context.WithCancel(ctx)
			b.wake = wake
			switch b.release(); {
			case over:
			case err != nil:
				time.Sleep(time.Second)
			case isPlan:
				f.engine.AwaitAny(asleep, stage)
			default:
				_ = f.engine.Await(asleep, stage)
			}
			wake()
		}
	}()
}

// advance does what is due, and gives the runs to wait for; none once the workflow is at rest.
func (f *Flows) advance(ctx context.Context, b *baton, id int64) (awaited []int64, isPlan bool, err error) {
	// A step that comes to rest after this look is seen at the next.
	w, _, stage, err := f.stage(ctx, id)
	switch awaited = runs.IDs(stage); {
	case err == nil && w.Plan != nil:
		awaited, err = f.advancePlan(ctx, b, w, stage)
	case err == nil && f.engine.AtRest(awaited):
		awaited, err = f.passStage(ctx, b, id)
	}
	return awaited, w.Plan != nil, err
}

// passStage is advance for a chain or a reduction whose stage is at rest.
func (f *Flows) passStage(ctx context.Context, b *baton, id int64) ([]int64, error) {
	w, started, stage, err := f.stage(ctx, id)
	if err != nil {
		return nil, err
	}
	state, decider := w.Judge(stage)
	end := ending{state, fmt.Sprintf("at step %d (#%d %s): %s", decider.Step, decider.ID, decider.Agent, decider.Shortfall()), runs.Urgent}
	switch {
	case state == runs.Completed:
		end.reason, end.urgency = "", runs.Routine
	case state == runs.Running && b.order != nil:
		end = *b.order
		end.reason = fmt.Sprintf("before step %d: %s", len(started)+1, end.reason)
	case state == runs.Running:
		next, err := f.startNext(ctx, b.caller, w, stage, "")
		if err == nil {
			return []int64{next}, nil
		}
		end.state, end.reason = runs.Failed, fmt.Sprintf("at step %d, which could not start: %v", len(started)+1, err)
		if runs.CodeOf(err) == runs.Closing {
			end = ending{runs.Parked, fmt.Sprintf("before step %d: the server was shut down.", len(started)+1), runs.Quiet}
		}
	case b.order != nil && b.order.state == runs.Stopped:
		end.state = runs.Stopped
	case state == runs.Parked:
		if latest, _ := f.engine.Store.Latest(ctx, []int64{decider.ID}); len(latest) > 0 {
			end.urgency = latest[0].Urgency
		}
	}
	return nil, f.conclude(ctx, w, end, started, decider)
}

// startNext starts the step after a stage that has passed, with the objective, if any, after its task.
func (f *Flows) startNext(ctx context.Context, c engine.Caller, w runs.Workflow, stage []runs.Run, objective string) (id int64, err error) {
	answers := make([]string, len(stage))
	for i, run := range stage {
		if answers[i], _, err = f.engine.WholeAnswer(run); err != nil {
			return 0, err
		}
	}
	draft := w.Later[stage[len(stage)-1].Step-w.Width]
	run := draft.Run
	run.Orders, run.Workflow, run.Parent = draft.Orders, w.ID, w.Parent
	if run.Task, err = w.Fill(run.Task, stage, answers); err != nil {
		return 0, err
	}
	if objective != "" {
		run.Task += "\n\n" + objective
	}
	return f.engine.Enlist(ctx, c, run, w.Pi)
}

// conclude stores the workflow's end and its one result together.
func (f *Flows) conclude(ctx context.Context, w runs.Workflow, end ending, started []runs.Run, decider runs.Run) error {
	w.State, w.Reason, w.Bearer, w.EndedAt = end.state, runs.Plain(end.reason), decider.ID, time.Now()
	usage, err := f.engine.Store.WorkflowUsage(ctx, w.ID)
	if err != nil {
		return err
	}
	text := summarize(w, usage, started, decider)
	// An earlier step's answer is not for the parent.
	if w.State == runs.Completed || !decider.Passed() {
		settings, _ := f.engine.Settings()
		answer, path, _ := f.engine.WholeAnswer(decider) // a result without it is better than none
		if decider.Step > w.Width {
			decider.Task = w.Later[decider.Step-w.Width-1].Run.Task
		}
		text += "\n\n" + decider.Report(answer, path, settings.MaxResultLines)
	}
	defer f.engine.Feed.Publish(feed.Stored)
	return f.engine.Store.CommitWorkflow(w, &runs.Result{
		ID: rand.Text(), Run: decider.ID, Parent: w.Parent, Pi: w.Pi, State: w.State, Model: decider.Model,
		Text: text, Urgency: end.urgency, At: w.EndedAt,
	})
}

// summarize words the workflow's outcome, with what the parent must know of its other steps: edits, failures and notes.
func summarize(w runs.Workflow, usage runs.Usage, started []runs.Run, decider runs.Run) string {
	const maxSteps = 20
	lines := []string{strings.TrimSpace(fmt.Sprintf("%s %s (%s, %s in all) %s", w.Title(), w.State, usage.Flow(), runs.Dollars(usage.Cost), w.Reason))}
	var others []string
	for _, run := range started {
		facts := run.Notes
		if run.Edits.Fate != runs.NoEdits {
			facts = append([]string{"Edits: " + run.DescribeEdits()}, facts...)
		}
		if run.State != runs.Completed {
			facts = append([]string{runs.Line(run.Reason, 200)}, facts...)
		}
		if reported := run.ID == decider.ID && (w.State == runs.Completed || !run.Passed()); len(facts) > 0 && !reported {
			others = append(others, fmt.Sprintf("Step %d (#%d %s) %s. %s", run.Step, run.ID, run.Agent, run.State, strings.Join(facts, " ")))
		}
	}
	if lines = append(lines, others[:min(len(others), maxSteps)]...); len(others) > maxSteps {
		lines = append(lines, fmt.Sprintf("`pitwall workflow show %s` has %d more.", w.Name(), len(others)-maxSteps))
	}
	if w.State == runs.Parked || w.State == runs.Failed {
		lines = append(lines, cmp.Or(obstacle(decider), "Resume "+w.Name()+" to go on from there.")+" Finished steps do not run again.")
	}
	return runs.Plain(strings.Join(lines, "\n"))
}

// obstacle says what must be done first about a step that finished, but whose edits wait for a person.
func obstacle(step runs.Run) string {
	if step.State != runs.Completed || step.Edits.Fate != runs.Kept {
		return ""
	}
	return fmt.Sprintf("Have a person apply the edits of #%d and then resume w%d, or resume #%[1]d with an objective.", step.ID, step.Workflow)
}
