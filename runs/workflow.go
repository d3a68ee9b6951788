package runs

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Kind is the shape of a workflow.
type Kind string

// The kinds.
const (
	Chain     Kind = "chain"
	Reduction Kind = "reduction"
	Checklist Kind = "plan"
	Squash    Kind = "squash"
)

// The marks in a step's task that stand for earlier answers.
const (
	PreviousMark = "{previous}"
	ResultsMark  = "{results}"
)

// MaxFilledBytes bounds a step's task once it holds the earlier answers.
const MaxFilledBytes = 8 << 20

// Workflow is runs that follow each other. The first Width steps start together, and each later one alone.
// The steps that started last are its stage. A plan's steps start as they fall due, and all are its stage.
type Workflow struct {
	ID   int64 `json:"id"`
	Kind Kind  `json:"kind"`
	// State is never Queued or Landing. Reason says at which step it is parked, failed or stopped.
	State  State  `json:"state"`
	Reason string `json:"reason,omitempty"`
	Parent string `json:"parent"`
	Pi     string `json:"-"`
	Width  int    `json:"width"`
	// Length counts all steps.
	Length int `json:"length"`
	// Later are the steps after the first Width, with their marks still in their tasks.
	Later []Draft `json:"-"`
	// Plan is set for a checklist and for a squash.
	Plan *Plan `json:"plan,omitempty"`
	// Bearer is the run under which the workflow's latest result is filed.
	Bearer int64 `json:"bearer,omitempty"`
	// Lease stands for all its tasks. Key is that of the last request to continue, so that a retry does nothing.
	Lease     string    `json:"-"`
	Key       string    `json:"-"`
	CreatedAt time.Time `json:"createdAt"`
	EndedAt   time.Time `json:"endedAt,omitzero"`
}

// Name is the workflow's id as people and models write it.
func (w Workflow) Name() string { return fmt.Sprintf("w%d", w.ID) }

// Title gives "Workflow w3 (chain of 2 steps)".
func (w Workflow) Title() string {
	switch w.Kind {
	case Reduction:
		return fmt.Sprintf("Workflow %s (reduction of %s)", w.Name(), Count(w.Width, "task"))
	case Checklist:
		if w.ID == 0 {
			return "Plan " + w.Plan.Path
		}
		return fmt.Sprintf("Plan %s (%s)", w.Name(), w.Plan.Path)
	case Squash:
		return fmt.Sprintf("Squash %s (%s)", w.Name(), Count(w.Width, "bug"))
	}
	return fmt.Sprintf("Workflow %s (chain of %s)", w.Name(), Count(w.Length, "step"))
}

// Haltable reports whether the workflow can be stopped or parked. A failed plan still has its approval, which a stop takes back.
func (w Workflow) Haltable(event Event) bool {
	_, legal := Next(w.State, event)
	return legal || w.Plan != nil && w.State == Failed && event == Stop
}

// Continuable reports whether a workflow at rest can go on as it is.
func (w Workflow) Continuable() bool {
	return w.State != Completed && !w.AwaitsApproval() && (w.Plan == nil || w.State != Stopped)
}

// Fans reports whether the step is one of a reduction's or a plan's tasks, which may fail alone.
func (w Workflow) Fans(step int) bool { return w.Kind != Chain && step <= w.Width }

// Stage picks the stage from the steps that have started, which are in order.
func (w Workflow) Stage(started []Run) []Run {
	if len(started) > w.Width && w.Plan == nil {
		return started[len(started)-1:]
	}
	return started
}

// Passed reports whether later steps can build on the run: it completed, and its edits are in the checkout.
func (r Run) Passed() bool { return r.Succeeded() && r.Edits.Fate != Discarded }

// Judge gives the workflow's state once its stage is at rest, and the run that decides it.
// Running means that the next step is to start.
func (w Workflow) Judge(stage []Run) (State, Run) {
	last := stage[len(stage)-1]
	if i := slices.IndexFunc(stage, func(r Run) bool { return !r.State.Ended() }); i >= 0 {
		return Parked, stage[i]
	}
	if slices.ContainsFunc(stage, Run.Passed) {
		if last.Step == w.Length {
			return Completed, last
		}
		return Running, last
	}
	if i := slices.IndexFunc(stage, func(r Run) bool { return r.State != Stopped }); i >= 0 {
		return Failed, stage[i]
	}
	return Stopped, last
}

// Fill puts the stage's answers into the next step's task. What it puts in is not searched for marks.
func (w Workflow) Fill(task string, stage []Run, answers []string) (string, error) {
	mark, parts := PreviousMark, make([]string, len(stage))
	for i, run := range stage {
		parts[i] = handOver(run, answers[i])
		if w.Kind == Reduction {
			parts[i] = fmt.Sprintf("## Task %d (#%d %s): %s\n%s", run.Step, run.ID, run.Agent, Line(run.Task, 200), parts[i])
		}
	}
	if w.Kind == Reduction {
		// Without the mark, the tasks would be paid for and never read.
		if mark = ResultsMark; !strings.Contains(task, mark) {
			task += "\n\n" + mark
		}
	}
	text := strings.Join(parts, "\n\n")
	if len(task)+strings.Count(task, mark)*len(text) > MaxFilledBytes {
		return "", Errorf(TooLarge, "With %s filled in, its task is over the limit of %d MiB. Ask for shorter answers.", mark, MaxFilledBytes>>20)
	}
	return strings.ReplaceAll(task, mark, text), nil
}

func handOver(run Run, answer string) string {
	switch {
	case !run.Passed():
		return strings.TrimSpace("FAILED: " + run.Shortfall() + "\n" + answer)
	case len(run.Edits.Files) > 0:
		return answer + "\n\nFiles changed: " + Some(Paths(run.Edits.Files), 500)
	}
	return answer
}

// Shortfall says why a run at rest has not passed.
func (r Run) Shortfall() string {
	if r.State == Completed {
		return "its edits did not land."
	}
	return r.Reason
}

// Progress is a workflow with every step. One that has not started has no id and no state, or in a plan is left out.
type Progress struct {
	Workflow
	Steps []View `json:"steps"`
	// Tasks has the standing of each of a plan's tasks.
	Tasks []Standing `json:"tasks,omitempty"`
	// Usage is that of the steps and their consults.
	Usage Usage `json:"usage"`
	// Result is the latest, as the parent is told it.
	Result string `json:"result,omitempty"`
}

// Passed counts the steps that have passed, or a plan's tasks that are done.
func (p Progress) Passed() int {
	if p.Plan != nil {
		return len(slices.DeleteFunc(slices.Clone(p.Tasks), func(s Standing) bool { return s.State != TaskDone }))
	}
	return len(slices.DeleteFunc(slices.Clone(p.Steps), func(v View) bool { return !v.Passed() }))
}
