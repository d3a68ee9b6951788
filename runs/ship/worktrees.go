package ship

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"pitwall/runs"
	"pitwall/runs/engine"
)

func planWorktrees(ctx context.Context, c *Call) (Plan, error) {
	all, err := c.Engine.Worktrees(ctx, c.caller, c.Root)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Data: all}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "USE\tBRANCH\tPATH")
	for _, w := range all {
		if w.Bytes > 0 {
			w.Use += ", " + humanize.Bytes(uint64(w.Bytes))
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", w.Use, cmp.Or(runs.Line(w.Branch, 40), "-"), runs.Line(w.Path, 400))
		if w.Spare && c.Args[0] == "sweep" {
			plan.Steps = append(plan.Steps, c.removal(w))
		}
	}
	_ = table.Flush() // into memory
	if plan.Text = text.String(); c.Args[0] == "sweep" && len(plan.Steps) == 0 {
		plan.Text += "\nThere is nothing to sweep. Only a worktree that is Pitwall's, unclaimed and saved is removed."
	}
	return plan, nil
}

func (c *Call) removal(w engine.Worktree) Step {
	return Step{Title: fmt.Sprintf("Remove %s (%s)", w.Path, w.Use), Do: func(ctx context.Context) error {
		gone, err := c.Engine.RemoveWorktree(ctx, w)
		if err == nil && !gone {
			c.Say("It stays: a run has taken it since, or it holds something that is not saved.")
		}
		return err
	}}
}
