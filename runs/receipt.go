package runs

import (
	"fmt"
	"strings"
)

// Receipt answers a dispatch or a resume at once.
type Receipt struct {
	Runs     []View      `json:"runs"`
	Rejected []Rejection `json:"rejected,omitempty"`
	Warnings []string    `json:"warnings,omitempty"`
	// Workflow is the one that the runs belong to, if any.
	Workflow *Workflow `json:"workflow,omitempty"`
	// Busy of the Slots are in use.
	Busy  int `json:"busy"`
	Slots int `json:"slots"`
}

// Started lists the runs with their wait reasons, and the slot count.
func (r Receipt) Started() string {
	var text strings.Builder
	if r.Workflow != nil {
		fmt.Fprintf(&text, "%s is %s.\n", r.Workflow.Title(), r.Workflow.State)
	}
	for _, v := range r.Runs {
		text.WriteString(v.Standing() + "\n")
	}
	fmt.Fprintf(&text, "%d of %s in use.", r.Busy, Count(r.Slots, "slot"))
	return Plain(text.String())
}

// Problems lists the rejected items and the warnings; it is empty when there are none.
func (r Receipt) Problems() string {
	var lines []string
	for _, rejected := range r.Rejected {
		lines = append(lines, fmt.Sprintf("tasks[%d] did not start: %s", rejected.Index, rejected.Error))
	}
	return Plain(strings.Join(append(lines, r.Warnings...), "\n"))
}

// IDs lists the runs' ids.
func (r Receipt) IDs() []int64 {
	ids := make([]int64, len(r.Runs))
	for i, v := range r.Runs {
		ids[i] = v.ID
	}
	return ids
}
