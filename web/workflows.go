package web

import (
	"context"
	"fmt"
	"path"
	"slices"

	"pitwall/runs"
)

const (
	// maxFanned is how many of a reduction's tasks its graph shows.
	maxFanned = 12
	// blankSteps is how many steps a new form has room for.
	blankSteps = 3
)

// Workflows is the page of chains, reductions and plans.
type Workflows struct {
	All []runs.Progress
	// Offer is what the form for a new one can choose from.
	Offer Dispatch
}

// Page gives the page.
func (w Workflows) Page() Page {
	return Page{Title: "Workflows", Section: "/workflows", Body: workflowsPage(w)}
}

// WorkflowURL gives the address of a workflow's place on its page.
func WorkflowURL(id int64) string { return fmt.Sprint("/workflows#w", id) }

// outline says how far a workflow is, and where.
func outline(p runs.Progress) string {
	if p.Plan == nil {
		return fmt.Sprintf("%d of %s · %s", p.Passed(), runs.Count(p.Length, "step"), folder(p.Steps[0].Project))
	}
	return runs.Tally(p.Tasks) + " · " + path.Join(folder(p.Plan.Root), p.Plan.Path)
}

// stages gives the columns of a workflow's graph, with its live steps as they are now, and how many tasks it leaves out.
func stages(p runs.Progress, live []runs.View) (columns [][]runs.View, hidden int) {
	steps := slices.Clone(p.Steps)
	for _, v := range live {
		if v.Workflow == p.ID {
			steps[v.Step-1] = v
		}
	}
	first := steps[:p.Width]
	if len(first) > maxFanned { // those that have passed are the least worth showing
		first = slices.Concat(
			slices.DeleteFunc(slices.Clone(first), runs.View.Passed),
			slices.DeleteFunc(slices.Clone(first), func(v runs.View) bool { return !v.Passed() }),
		)[:maxFanned]
	}
	return append([][]runs.View{first}, slices.Collect(slices.Chunk(steps[p.Width:], 1))...), p.Width - len(first)
}

// typedSteps gives the form's steps as they were typed, with one more if that was asked for.
func typedSteps(ctx context.Context) []runs.Item {
	values := visit(ctx).Form.Values
	count := max(len(values["task"]), blankSteps)
	if values.Has("more") {
		count++
	}
	steps := make([]runs.Item, count)
	for i := range min(len(values["task"]), len(values["agent"])) {
		steps[i] = runs.Item{Agent: values["agent"][i], Task: values["task"][i]}
	}
	return steps
}

// calledBy picks the consults of one caller.
func calledBy(consults []runs.Run, caller int64) []runs.Run {
	return slices.DeleteFunc(slices.Clone(consults), func(r runs.Run) bool { return r.Caller != caller })
}

func costOf(all []runs.Run) (usd float64) {
	for _, r := range all {
		usd += r.Usage.Cost
	}
	return usd
}
