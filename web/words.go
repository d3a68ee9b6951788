package web

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"pitwall/runs"
)

// when gives the text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func name(r runs.Run) string { return fmt.Sprintf("#%d %s", r.ID, runs.Line(r.Agent, 40)) }

func headline(r runs.Run) string { return runs.Line(r.Task, 160) }

func folder(path string) string { return runs.Line(filepath.Base(path), 60) }

func capital(text string) string {
	if text == "" {
		return ""
	}
	first := []rune(text)
	return strings.ToUpper(string(first[0])) + string(first[1:])
}

// span gives a duration in its two largest units.
func span(d time.Duration) string {
	switch s := int(max(0, d).Seconds()); {
	case d > 0 && s == 0:
		return "<1s"
	case s < 60:
		return fmt.Sprintf("%ds", s)
	case s < 3600:
		return fmt.Sprintf("%dm %02ds", s/60, s%60)
	default:
		return fmt.Sprintf("%dh %02dm", s/3600, s/60%60)
	}
}

func ago(then, now time.Time) string {
	switch d := now.Sub(then); {
	case d < time.Minute:
		return "just now"
	case d < time.Hour:
		return fmt.Sprintf("%dm ago", int(d.Minutes()))
	case d < 48*time.Hour:
		return fmt.Sprintf("%dh ago", int(d.Hours()))
	case then.Year() == now.Year():
		return then.Local().Format("Jan 2")
	}
	return then.Local().Format("Jan 2, 2006")
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func waits(v runs.View) bool { return v.WaitReason != "" && v.WaitReason != runs.Starting }

var waitWords = map[runs.WaitReason]string{
	runs.LaneWait: "the repository lane", runs.SlotWait: "a free slot", runs.Cooldown: "its provider's rate limit",
}

// standing gives the one word for how a run is, which also picks its colour and its sign.
func standing(v runs.View) string {
	switch {
	case v.Dialog != nil:
		return "asking"
	case waits(v):
		return "waiting"
	case v.State == runs.Queued:
		return "starting"
	case v.State == runs.Completed && v.Edits.Fate == runs.Kept:
		return "kept"
	}
	return string(v.State)
}

func rested(r runs.Run) runs.View { return runs.View{Run: r} }

var causeWords = map[runs.Cause]string{
	runs.Conflict: "Conflicts with your checkout", runs.BranchChanged: "The branch changed meanwhile", runs.GitBusy: "Git was in the middle of something",
	runs.IgnoredFile: "Would overwrite an ignored file", runs.Submodule: "Changes a submodule", runs.MassDeletion: "Deletes many files",
	runs.CheckFailed: "A check failed", runs.Review: "Waits for your review", runs.RunStopped: "Stopped with edits",
	runs.RunFailed: "Failed with edits", runs.Undone: "Its landing was undone", runs.LandingError: "Could not land",
	runs.OutOfBounds: "Strays outside its task's files", runs.Unfinished: "Its task is not done", runs.Unproven: "Its fix is not proven",
	runs.Secret: "Would commit a secret", runs.PlanChanged: "The plan changed meanwhile", runs.HooksChanged: "Git's hooks changed meanwhile",
}

// need says why a run at rest waits for a person.
func need(r runs.Run) string {
	if r.Edits.Fate == runs.Kept {
		return cmp.Or(causeWords[r.Edits.Cause], "Did not land")
	}
	return capital(string(r.State))
}

// why gives the sentence behind need.
func why(r runs.Run) string {
	if r.Edits.Fate == runs.Kept && r.Edits.Cause == runs.Conflict {
		return "Both changed " + runs.Some(r.Edits.Blocked, 3) + ". Your files are as they were."
	}
	if r.Edits.Fate == runs.Kept {
		return r.Edits.Detail
	}
	return capital(r.Reason)
}

var fateWords = map[runs.Fate]string{
	runs.Direct: "Edited in place", runs.Pending: "In its worktree", runs.Landed: "Landed", runs.Kept: "Not landed", runs.Discarded: "Discarded",
}

// result sums up a run in a list.
func result(r runs.Run) string {
	if r.State == runs.Completed {
		return cmp.Or(when(r.Edits.Commit != "", "Committed"), fateWords[r.Edits.Fate], "Answered")
	}
	return capital(string(r.State))
}

func churn(files []runs.FileChange) (added, deleted int) {
	for _, f := range files {
		added, deleted = added+f.Added, deleted+f.Deleted
	}
	return added, deleted
}

// doing gives the end of what the child is writing, or else its activity.
func doing(v runs.View) string {
	const room = 90
	if v.Draft == "" || v.Activity != "writing" {
		return capital(runs.Line(cmp.Or(v.Activity, standing(v)), 160))
	}
	words := strings.Join(strings.Fields(strings.NewReplacer("`", "", "**", "").Replace(runs.Plain(runs.Tail(v.Draft, 4*room)))), " ")
	if len(words) > room {
		return "…" + runs.Tail(words, room)
	}
	return words
}

// clock is how long a run has been at work or, before that, waiting.
func clock(v runs.View, now time.Time) string {
	if v.State.Live() && v.StartedAt.IsZero() {
		return when(v.Attempt == 0, span(now.Sub(v.CreatedAt)))
	}
	return span(v.Elapsed(now))
}

func fill(c runs.Context) float64 {
	if c.Window == 0 {
		return 0
	}
	return min(1, float64(c.Tokens)/float64(c.Window))
}

// happened words a moment of a run's history, or gives nothing for one that says nothing to a person.
func happened(m runs.Moment) string {
	detail := runs.Line(m.Detail, 160)
	switch m.Event {
	case runs.Admit:
		return ""
	case runs.Remark:
		return detail
	case runs.Start:
		return fmt.Sprintf("Attempt %d on %s", m.Attempt, detail)
	case runs.Wait:
		return "Waited for " + cmp.Or(waitWords[runs.WaitReason(m.Detail)], "its start") + when(m.Blocker != 0, fmt.Sprint(", behind #", m.Blocker))
	}
	word := map[runs.Event]string{
		runs.Dispatch: "Dispatched", runs.Land: "Ready to land", runs.Complete: "Completed", runs.Fail: "Failed",
		runs.Stop: "Stopped", runs.Park: "Parked", runs.Resume: "Resumed", runs.Steer: "Steered",
	}[m.Event]
	return cmp.Or(word, capital(string(m.Event))) + when(detail != "", ": "+detail)
}
