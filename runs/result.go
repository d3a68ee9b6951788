package runs

import (
	"fmt"
	"strings"
	"time"
)

// MaxResultBytes bounds the part of an answer that a parent gets.
const MaxResultBytes = 16 << 10

// Result is what a parent is told each time a run comes to rest.
type Result struct {
	// ID is unique across data folders, because parents keep it in their sessions.
	ID     string `json:"id"`
	Run    int64  `json:"run"`
	Parent string `json:"-"`
	// Pi is the pi process that asked for the run, and OfferedTo the last that was handed the result.
	Pi        string `json:"-"`
	OfferedTo string `json:"-"`
	State     State  `json:"state"`
	Text      string `json:"text"`
	Model     string `json:"model"`
	// Inner marks a result for a workflow or a consult's caller, whose own result reports the usage.
	Inner bool `json:"-"`
	// Usage is what no earlier result has reported of the run, its consults and its workflow.
	Usage   Usage     `json:"usage"`
	Urgency Urgency   `json:"urgency"`
	At      time.Time `json:"at"`
}

// Urgency says how a result that nobody waits for reaches its parent.
type Urgency string

// The urgencies.
const (
	Routine Urgency = "routine" // a success, which may wait a moment for others
	Urgent  Urgency = "urgent"
	Quiet   Urgency = "quiet" // a person's own doing, not worth a model request
)

// Succeeded reports whether the run completed and nothing of it is left for a person.
func (r Run) Succeeded() bool { return r.State == Completed && r.Edits.Fate != Kept }

// Report words the result of a run at rest. The whole answer is in the file at answerPath.
func (r Run) Report(answer, answerPath string, maxLines int) string {
	lines := []string{fmt.Sprintf("#%d %s %s (%s, %s, %s, %s): %s", r.ID, r.Agent, r.State, r.Model,
		r.Usage.Flow(), Dollars(r.Usage.Cost), r.Elapsed(r.EndedAt).Round(100*time.Millisecond), Line(r.Task, 80))}
	if r.Reason != "" {
		lines = append(lines, "Reason: "+r.Reason)
	}
	if edits := r.DescribeEdits(); edits != "" {
		lines = append(lines, "Edits: "+edits)
	}
	for _, note := range r.Notes {
		lines = append(lines, "Note: "+note)
	}
	if r.Resumable() && (r.State == Parked || r.State == Failed) {
		lines = append(lines, fmt.Sprintf("Its session is kept: resume #%d to go on, rather than dispatching it again.", r.ID))
	}
	if answer = strings.TrimSpace(answer); answer != "" {
		lines = append(lines, "", excerpt(answer, answerPath, maxLines))
	} else if r.State == Completed {
		lines = append(lines, "", "(The child ended without an answer.)")
	}
	return Plain(strings.Join(lines, "\n"))
}

func excerpt(answer, path string, maxLines int) string {
	lines := strings.SplitN(Clip(answer, MaxResultBytes), "\n", maxLines+1)
	shown := strings.Join(lines[:min(len(lines), maxLines)], "\n")
	if len(shown) == len(answer) {
		return answer
	}
	return fmt.Sprintf("%s\n[Cut short. The whole answer (%s) is in %s]", shown, Count(strings.Count(answer, "\n")+1, "line"), path)
}

// DescribeEdits says in a sentence or two what became of the run's edits; nothing for a reader.
func (r Run) DescribeEdits() string {
	e := r.Edits
	files := fmt.Sprintf("%s (%s)", Count(len(e.Files), "file"), Some(Paths(e.Files), 12))
	switch e.Fate {
	case Direct:
		if len(e.Files) == 0 {
			return "any were made in place, in " + r.Cwd + "."
		}
		return "made in place; " + files + " changed while it ran."
	case Landed:
		if e.Commit != "" {
			return fmt.Sprintf("%s committed as %.7s.", files, e.Commit)
		}
		return strings.TrimSpace(files + " landed in the checkout, unstaged. " + e.Detail)
	case Pending:
		return "not landed; they wait in its worktree."
	case Kept:
		return fmt.Sprintf("NOT landed (%s), so the checkout does not have them. %s Kept: %s; see `pitwall recovery show %d`. Patch: %s",
			e.Cause, e.Detail, files, r.ID, e.Patch)
	case Discarded:
		return files + " discarded."
	default:
		if r.Writer() && r.Caller != 0 {
			return fmt.Sprintf("any were made in place, as part of run #%d.", r.Caller)
		} else if r.Writer() {
			return "none."
		}
		return ""
	}
}
