package runs

import (
	"cmp"
	"fmt"
	"time"
)

// WaitReason is what a live run waits for.
type WaitReason string

// The wait reasons, in the order in which they apply.
const (
	LaneWait WaitReason = "repository-lane"
	SlotWait WaitReason = "process-slot"
	Cooldown WaitReason = "provider-cooldown"
	Starting WaitReason = "starting"
)

// Waiting says what a run waits for, behind whom, and where in the queue, counted from 1.
type Waiting struct {
	WaitReason WaitReason `json:"waitReason"`
	Blocker    int64      `json:"blocker,omitempty"`
	Position   int        `json:"position,omitempty"`
}

// Describe gives the wait as a phrase, such as "repository-lane, behind #3, place 2 in the queue".
func (w Waiting) Describe() string {
	text := string(w.WaitReason)
	if w.Blocker != 0 {
		text += fmt.Sprintf(", behind #%d", w.Blocker)
	}
	if w.Position != 0 {
		text += fmt.Sprintf(", place %d in the queue", w.Position)
	}
	return text
}

// View is a run with what is known about it only while it is live.
type View struct {
	Run
	Waiting
	// Activity is one line on what the child is doing.
	Activity string `json:"activity,omitempty"`
	// Draft is the end of the text that the child is streaming, not yet in its transcript.
	Draft    string    `json:"-"`
	Dialog   *Dialog   `json:"dialog,omitempty"`
	Overlaps []Overlap `json:"overlaps,omitempty"`
	// Warning says that a budget is nearly spent.
	Warning string `json:"warning,omitempty"`
}

// Standing gives a run's line in a receipt.
func (v View) Standing() string {
	text := fmt.Sprintf("#%d %s: %s", v.ID, v.Agent, v.State)
	if v.WaitReason != "" {
		text += " (" + v.Describe() + ")"
	}
	if v.Isolation == Worktree {
		text += ", in a worktree"
	}
	return text
}

// Doing gives the one line that matters most about a live run.
func (v View) Doing() string {
	switch {
	case v.Dialog != nil:
		return "asks on the dashboard: " + Line(v.Dialog.Title, 120)
	case v.Position > 0:
		return "waits for " + v.Describe()
	case len(v.Overlaps) > 0:
		return fmt.Sprintf("overlaps #%d in %s · %s", v.Overlaps[0].Run, Line(Some(v.Overlaps[0].Paths, 2), 60), v.Activity)
	}
	return cmp.Or(v.Activity, string(v.WaitReason))
}

// Dialog is a question from one of the user's extensions in a child.
type Dialog struct {
	ID string `json:"id"`
	// Method is "confirm", "select", "input" or "editor".
	Method  string    `json:"method"`
	Title   string    `json:"title"`
	Message string    `json:"message,omitempty"`
	Options []string  `json:"options,omitempty"`
	Prefill string    `json:"prefill,omitempty"`
	Expires time.Time `json:"expires"`
}

// Answer is a person's reply to a Dialog.
type Answer struct {
	Dialog    string `json:"dialog"`
	Cancelled bool   `json:"cancelled"`
	Confirmed bool   `json:"confirmed"`
	Value     string `json:"value"`
}

// Overlap names the files that another live run has edited too.
type Overlap struct {
	Run   int64    `json:"run"`
	Paths []string `json:"paths"`
}

// EntryKind sorts the entries of a transcript.
type EntryKind string

// The kinds of entry.
const (
	Said     EntryKind = "user"
	Answered EntryKind = "assistant"
	Thought  EntryKind = "thinking"
	Called   EntryKind = "tool-call"
	Returned EntryKind = "tool-result"
	Noted    EntryKind = "notice" // a compaction, or a provider's error
)

// Entry is one piece of a transcript. All its text is untrusted.
type Entry struct {
	Kind EntryKind `json:"kind"`
	At   time.Time `json:"at"`
	// Text is, for a call, its arguments as JSON.
	Text string `json:"text"`
	Tool string `json:"tool,omitempty"`
	// Summary is a call's main argument, such as its path or command.
	Summary string `json:"summary,omitempty"`
	// Call pairs a call with its result.
	Call    string `json:"call,omitempty"`
	IsError bool   `json:"isError,omitempty"`
}
