package runs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Subject is the task's first line.
func (t Task) Subject() string {
	first, _, _ := strings.Cut(t.Text, "\n")
	return first
}

// Terms lists what the task may touch and must pass, as a label and a value each.
func (t Task) Terms() [][2]string {
	terms := [][2]string{{"cluster", t.Cluster}, {"files", strings.Join(t.Files, ", ")}, {"tests", strings.Join(t.Tests, ", ")}, {"needs", strings.Join(t.Needs, ", ")}}
	if t.Proposed {
		terms[1][0] = "files (proposed)"
	}
	if t.Earlier != 0 {
		terms = append(terms, [2]string{"starts from", fmt.Sprintf("the unfinished edits of run #%d, if they are still kept", t.Earlier)})
	}
	for _, check := range t.Checks {
		terms = append(terms, [2]string{"check", Visible(check)})
	}
	return slices.DeleteFunc(terms, func(term [2]string) bool { return term[1] == "" })
}

// Visible gives a command so that no part of it can hide from the person who approves it.
func Visible(command string) string {
	if strings.ContainsFunc(command, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(command)
	}
	return command
}

// Open lists the tasks that are still to be worked on.
func (p Plan) Open() []Task {
	return slices.DeleteFunc(slices.Clone(p.Tasks), func(t Task) bool { return t.Done || t.Omitted != "" })
}

// Lacking reports whether some task's files have yet to be proposed.
func (p Plan) Lacking() bool {
	return slices.ContainsFunc(p.Open(), func(t Task) bool { return t.Files == nil })
}

// Promise says what an approval allows.
func (p Plan) Promise() string {
	text := fmt.Sprintf("%s on %s, from %.7s, %d at a time, by %s. Each is committed only if it keeps to its files and passes its checks.",
		Count(len(p.Open()), "commit"), cmp.Or(p.Branch, "a detached HEAD"), p.Base, p.Workers, p.Model)
	if p.Path == "" {
		text += " Pitwall must also see each check fail without the fix."
	}
	if slices.ContainsFunc(p.Open(), func(t Task) bool { return t.Ticket != "" }) {
		text += " The work packages of accepted fixes are closed."
	}
	if p.Check != "" {
		text += " The project's check runs for each too: " + Visible(p.Check)
	}
	return strings.Join(append([]string{text}, p.Warnings...), "\n")
}

// Contracts shows all that a person is asked to approve.
func (w Workflow) Contracts() string {
	lines := []string{w.Title() + " in " + w.Plan.Root}
	for _, task := range w.Plan.Tasks {
		switch {
		case task.Given: // a later tick can be taken back, and the approval would then cover its task
		case task.Omitted != "":
			lines = append(lines, "", task.ID+" is left out: "+task.Omitted)
		default:
			lines = append(lines, "", task.ID+": "+strings.ReplaceAll(task.Text, "\n", "\n  | "))
			for _, term := range task.Terms() {
				lines = append(lines, "  "+term[0]+": "+term[1])
			}
		}
	}
	return Plain(strings.Join(append(lines, "", w.Plan.Promise()), "\n"))
}

// AwaitsApproval reports whether the workflow is a plan whose contracts are ready for a person.
func (w Workflow) AwaitsApproval() bool {
	return w.State == Parked && w.Plan != nil && w.Plan.Digest != "" && !w.Plan.Approved
}

// Tally gives "3 of 5 done, 1 refused, 1 blocked".
func Tally(standings []Standing) string {
	counts := map[TaskState]int{}
	for _, s := range standings {
		counts[s.State]++
	}
	text := fmt.Sprintf("%d of %d done", counts[TaskDone], len(standings))
	for _, state := range []TaskState{TaskRunning, TaskProven, TaskReview, TaskParked, TaskRefused, TaskBlocked, TaskOmitted} {
		if counts[state] > 0 {
			text += fmt.Sprintf(", %d %s", counts[state], state)
		}
	}
	return text
}

// Describe gives a task's line in a report.
func (s Standing) Describe() string {
	text := s.ID + " " + string(s.State)
	if s.Run != 0 {
		text += fmt.Sprintf(" (#%d)", s.Run)
	}
	if s.Detail != "" {
		text += ": " + Line(s.Detail, 400)
	}
	return text
}

// Headline says in one line how a plan stands.
func (p Progress) Headline() string {
	return fmt.Sprintf("%s %s (%s, %s)%s", p.Title(), p.State, Tally(p.Tasks), Dollars(p.Usage.Cost), p.Why())
}

// Why gives the reason as it reads after the state: " at T2." or ": the server was shut down."
func (w Workflow) Why() string {
	reason := strings.TrimPrefix(w.Reason, string(w.State)+" ")
	switch first, _, _ := strings.Cut(reason, " "); first {
	case "":
		return ""
	case "at", "before", "by", "until":
		return " " + reason
	}
	return ": " + reason
}

// NextStep says what a person can do about a plan that has come to rest unfinished.
func (p Progress) NextStep() string {
	if p.AwaitsApproval() {
		return "/run-plan --continue or `pitwall plan continue` asks again, or with --force approves. You can also approve on the dashboard."
	} else if !p.Plan.Approved || p.State != Parked && p.State != Failed {
		return ""
	}
	return "Continuing (`pitwall plan continue`, /run-plan --continue) takes up each undone task where it stopped. `pitwall recovery` lists the kept patches."
}

// Outlook is the headline, with the next step.
func (p Progress) Outlook() string { return strings.TrimSpace(p.Headline() + "\n" + p.NextStep()) }

// Status says how a plan stands, with a line for each task.
func (p Progress) Status() string {
	lines := []string{p.Headline()}
	for _, s := range p.Tasks {
		lines = append(lines, "  "+s.Describe())
	}
	return Plain(strings.TrimSpace(strings.Join(append(lines, p.NextStep()), "\n")))
}
