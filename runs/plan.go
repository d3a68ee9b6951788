package runs

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// MaxWorkers bounds how many of a plan's tasks are worked on at once.
const MaxWorkers = 8

// Task is one box of a checklist, or one bug of a squash. Each becomes one commit.
type Task struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// Line is where the task stands in its file.
	Line int `json:"line,omitempty"`
	// Files are the paths and patterns that its patch may touch. Proposed tells that a model chose them.
	Files    []string `json:"files"`
	Proposed bool     `json:"proposed,omitempty"`
	Needs    []string `json:"needs,omitempty"`
	Checks   []string `json:"checks,omitempty"`

	// Earlier is the task's run in a plan that this one has replaced. It goes on from there, so that nothing is paid for twice.
	Earlier int64 `json:"earlier,omitempty"`

	// A bug's Checks must fail with only the changes to its Tests, and pass with all.
	Tests   []string `json:"tests,omitempty"`
	Cluster string   `json:"cluster,omitempty"`
	// Ticket is the id or the address of the bug's work package, if it has one.
	Ticket string `json:"ticket,omitempty"`
	// Omitted says why a bug is not worked on.
	Omitted string `json:"omitted,omitempty"`

	// Done and Commit are as git last had them. A box that a person ticked has no commit.
	Done   bool   `json:"done"`
	Commit string `json:"commit,omitempty"`
	// Given is true for a box that was ticked before the approval, which therefore does not cover it.
	Given bool `json:"given,omitempty"`
	// Closed is true once Pitwall has closed the ticket.
	Closed bool `json:"closed,omitempty"`
}

// Basis is the state of a repository to which an approval is bound.
type Basis struct {
	// Branch is "" for a detached HEAD.
	Branch string `json:"branch"`
	Base   string `json:"base"`
	// Path is the checklist's, from the top of the checkout. Content is a digest of it that no tick changes.
	// A squash has neither.
	Path    string `json:"path,omitempty"`
	Content string `json:"content,omitempty"`
	// Hooks has, for a squash, the SHA-256 of each git hook.
	Hooks map[string]string `json:"hooks,omitempty"`
}

// Plan is the part of a workflow that turns tasks into commits. Task i is step i+1.
type Plan struct {
	Root string `json:"root"`
	Basis
	Workers int `json:"workers"`
	// Model is that of the tasks, and Check the project's own, which each must pass too.
	Model    string   `json:"model"`
	Check    string   `json:"check,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Tasks    []Task   `json:"tasks"`
	// Digest stands for the contracts, once they are complete. An approval names it.
	Digest   string `json:"digest,omitempty"`
	Approved bool   `json:"approved"`
}

// Seal marks the contracts as complete.
func (p *Plan) Seal() {
	text, _ := json.Marshal(p)
	p.Digest = fmt.Sprintf("%x", sha256.Sum256(text))[:16]
}

// Contract is all that a run knows of its plan, and all that its landing goes by.
type Contract struct {
	Task Task `json:"task"`
	Basis
	// Onto is the run of the same cluster whose worktree and fix this one starts from.
	Onto int64 `json:"onto,omitempty"`
}

// TaskState is how far a task has come.
type TaskState string

// The states of a task.
const (
	TaskWaiting TaskState = "waiting"
	TaskRunning TaskState = "running"
	TaskParked  TaskState = "parked"
	TaskProven  TaskState = "proven" // a fix that waits for its cluster's turn
	TaskReview  TaskState = "review"
	TaskDone    TaskState = "done"
	TaskRefused TaskState = "refused"
	TaskBlocked TaskState = "blocked"
	TaskOmitted TaskState = "omitted"
)

// Standing is a task's state, with the reason and the run.
type Standing struct {
	ID     string    `json:"id"`
	State  TaskState `json:"state"`
	Detail string    `json:"detail,omitempty"`
	Run    int64     `json:"run,omitempty"`
}

// Standings gives the standing of each task, from the steps that have started.
func (p Plan) Standings(steps []Run) []Standing {
	all, index := make([]Standing, len(p.Tasks)), map[string]int{}
	for i, task := range p.Tasks {
		all[i], index[task.ID] = Standing{ID: task.ID, State: TaskWaiting}, i
		if task.Omitted != "" {
			all[i].State, all[i].Detail = TaskOmitted, task.Omitted
		}
	}
	for _, run := range steps {
		if run.Step <= len(all) {
			s := &all[run.Step-1]
			s.Run = run.ID
			s.State, s.Detail = run.taskState()
		}
	}
	for i, task := range p.Tasks {
		if task.Done && all[i].State != TaskRunning {
			all[i].State, all[i].Detail = TaskDone, cmp.Or(Clip(task.Commit, 7), "its box is ticked")
		}
	}
	seen := make([]bool, len(all))
	var stuck func(i int) bool
	stuck = func(i int) bool {
		if s := &all[i]; !seen[i] && s.State == TaskWaiting {
			seen[i] = true
			if n := slices.IndexFunc(p.Tasks[i].Needs, func(id string) bool { return stuck(index[id]) }); n >= 0 {
				s.State, s.Detail = TaskBlocked, "needs "+p.Tasks[i].Needs[n]
			}
		}
		return all[i].State == TaskRefused || all[i].State == TaskBlocked
	}
	for i := range all {
		stuck(i)
	}
	return all
}

// Judge sets the standings of a plan's tasks.
func (p *Progress) Judge() {
	steps := make([]Run, len(p.Steps))
	for i, view := range p.Steps {
		steps[i] = view.Run
	}
	p.Tasks = p.Plan.Standings(steps)
}

// taskState is the state of the run's task, unless git says that it is done.
func (r Run) taskState() (TaskState, string) {
	switch {
	case r.State.Live():
		return TaskRunning, ""
	case r.AwaitsTurn():
		return TaskProven, "It waits for its cluster's turn to merge."
	case r.State == Parked:
		return TaskParked, r.Reason
	case r.AppliedByHand():
		return TaskRefused, fmt.Sprintf("A person applied its edits without a commit. Commit them with the task's box ticked, or take them back with `pitwall undo %d`.", r.ID)
	case r.State != Completed:
		return TaskRefused, strings.Replace(fmt.Sprintf("%s: %s", r.State, r.Reason), "stopped: stopped", "stopped", 1)
	case r.Edits.Fate == Kept && r.Edits.Cause == Review:
		return TaskReview, fmt.Sprintf("A person must approve it: `pitwall recovery apply %d`.", r.ID)
	case r.Edits.Fate == Kept:
		return TaskRefused, r.Edits.Detail
	case r.Edits.Commit != "":
		return TaskRefused, fmt.Sprintf("Its commit %.7s is no longer on the branch.", r.Edits.Commit)
	case r.Edits.Fate == Discarded:
		return TaskRefused, "A person discarded its edits."
	}
	return TaskRefused, "It changed nothing. If nothing is needed, tick its box and commit that."
}

// AppliedByHand reports whether a person has taken a task's edits into the checkout, so that the rest is theirs to do.
func (r Run) AppliedByHand() bool { return r.Edits.Fate == Landed && r.Edits.Commit == "" }

// AwaitsTurn reports whether the run is a proven fix that its squash will take up by itself.
func (r Run) AwaitsTurn() bool {
	t := r.Thread
	return r.State == Parked && t.Proven != 0 && t.Proven == r.Attempt && t.Cleared != r.Attempt && len(t.Owed) == 0
}
