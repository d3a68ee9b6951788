package plan

import (
	"fmt"
	"strings"

	"pitwall/runs"
)

// The trailers of a task's commit. The second lets a plan be found again without the database.
const (
	TaskTrailer = "Keystone-Task"
	PlanTrailer = "Keystone-Plan"
)

// Terms is all that the child of a task is told beside the task's text.
func Terms(task runs.Task) string {
	lines := []string{"Files that you may change, from the top of the repository: " + strings.Join(reach(task), ", ")}
	for _, check := range task.Checks {
		lines = append(lines, "This check must pass: "+check)
	}
	if len(task.Tests) > 0 {
		lines = append(lines, "", "This is a bug. First write the smallest test that fails because of it, within "+strings.Join(task.Tests, ", ")+
			". Then fix it, outside those files. The fix counts only if the check fails with your test alone, and passes with both.")
	}
	return strings.Join(lines, "\n")
}

// Subject is that of a task's commit.
func Subject(task runs.Task) string {
	const width = 72
	return runs.Line(task.Subject(), width)
}

// Message is that of a task's commit.
func Message(c runs.Contract) string {
	task := c.Task
	parts := []string{Subject(task)}
	if parts[0] != task.Text {
		// Indented, so that no line of the text can pass for a trailer.
		parts = append(parts, "    "+strings.ReplaceAll(runs.Plain(strings.TrimPrefix(task.Text, parts[0]+"\n")), "\n", "\n    "))
	}
	if key, _, _ := strings.Cut(parts[0], ":"); strings.EqualFold(key, TaskTrailer) || strings.EqualFold(key, PlanTrailer) {
		parts[0] = task.ID + " " + parts[0]
	}
	trailers := TaskTrailer + ": " + task.ID
	if c.Path != "" {
		trailers += "\n" + PlanTrailer + ": " + c.Path
	} else {
		parts = append(parts, fmt.Sprintf("Seen to fail without this fix and to pass with it: %s", runs.Line(strings.Join(task.Checks, "; "), 400)))
	}
	return strings.Join(append(parts, trailers), "\n\n") + "\n"
}

// Reread reads the plan's file again, and gives an error unless it is still the one that was approved.
func Reread(basis runs.Basis, source []byte) (Checklist, error) {
	list, err := Parse(basis.Path, source)
	if err != nil || list.Digest() != basis.Content {
		return list, fmt.Errorf("%s has been edited since its contracts were drawn up", basis.Path)
	}
	return list, nil
}

// TickApproved ticks the box of a contract's task, provided that the plan is as approved and the task still open.
func TickApproved(c runs.Contract, source []byte) ([]byte, error) {
	list, err := Reread(c.Basis, source)
	if err != nil {
		return nil, runs.Errorf(runs.Refused, "%v. Run it again to approve it anew, or apply these edits by hand.", err)
	}
	ticked := list.Tick(c.Task.ID)
	if string(ticked) == string(source) {
		return nil, runs.Errorf(runs.Refused, "The box of %s is ticked already, so it gets no further commit. Apply these edits by hand if you want them.", c.Task.ID)
	}
	return ticked, nil
}
