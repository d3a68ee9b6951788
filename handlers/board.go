package handlers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pitwall/runs"
)

// maxRows is more than a terminal has room for.
const maxRows = 24

// board is the words of a parent's terminal widget and footer.
type board struct {
	Rows   []row  `json:"rows"`
	Live   int    `json:"live"`
	Footer string `json:"footer"`
}

type row struct {
	Title    string `json:"title"`
	Task     string `json:"task"`
	Worktree bool   `json:"worktree"`
	Tokens   string `json:"tokens"`
	Cost     string `json:"cost"`
	Model    string `json:"model"`
	Wait     string `json:"wait"`
	Since    int64  `json:"since"`
	Activity string `json:"activity"`
	Alert    bool   `json:"alert"`
}

func newBoard(live []runs.View) board {
	b := board{Rows: []row{}, Live: len(live)}
	var spent float64
	counts := map[runs.State]int{}
	for _, v := range live {
		spent += v.Usage.Cost
		counts[v.State]++
	}
	var parts []string
	for _, state := range []runs.State{runs.Running, runs.Landing, runs.Queued} {
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[state], state))
		}
	}
	if len(live) > 0 {
		b.Footer = "sub-agents: " + strings.Join(parts, ", ") + " · " + runs.Dollars(spent)
	}
	// Where not all fit, those at work matter more than those in the queue.
	rank := func(v runs.View) int { return min(v.Position, 1) }
	slices.SortStableFunc(live, func(a, b runs.View) int { return cmp.Compare(rank(a), rank(b)) })
	for _, v := range live[:min(len(live), maxRows)] {
		b.Rows = append(b.Rows, newRow(v))
	}
	return b
}

func newRow(v runs.View) row {
	r := row{
		Title: fmt.Sprintf("#%d %s", v.ID, runs.Line(v.Agent, 24)), Task: runs.Line(v.Task, 200), Worktree: v.Isolation == runs.Worktree,
		Model: runs.Line(v.Model, 40), Wait: string(v.WaitReason), Since: v.StartedAt.UnixMilli(), Activity: v.Doing(),
		Alert: v.Dialog != nil || len(v.Overlaps) > 0,
	}
	if v.Caller != 0 {
		r.Title += fmt.Sprintf(" for #%d", v.Caller)
	} else if v.Conducted {
		r.Title += fmt.Sprintf(" w%d.%d", v.Workflow, v.Step)
	}
	if v.Attempt > 0 {
		r.Tokens, r.Cost = v.Usage.Flow(), runs.Dollars(v.Usage.Cost)
	}
	if v.StartedAt.IsZero() {
		r.Since = v.CreatedAt.UnixMilli()
	}
	return r
}
