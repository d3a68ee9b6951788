package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"pitwall/runs"
)

// verdict is how a check went. Only failed means that Pitwall cannot do its job.
type verdict string

const (
	passed  verdict = "ok"
	warned  verdict = "warn"
	failed  verdict = "fail"
	skipped verdict = "skip"
)

// finding is the outcome of one check. Unless it passed, its Text ends with what to do.
type finding struct {
	Name   string  `json:"name"`
	Status verdict `json:"status"`
	Text   string  `json:"text"`
}

func (v verdict) because(format string, args ...any) finding {
	return finding{Status: v, Text: runs.Plain(fmt.Sprintf(format, args...))}
}

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "doctor", Short: "Check all that Pitwall needs, and say how to fix what is wrong",
		Long:    "Check all that Pitwall needs, and say how to fix what is wrong. It starts no server and changes nothing. It exits 1 if a check fails.",
		Example: "  pitwall doctor\n  pitwall doctor --json", Args: takes(0, 0),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		h, err := findHome()
		if err != nil {
			return err
		}
		done := showProgress(cmd.Context(), func(context.Context) string { return "Checking" })
		findings := examine(cmd.Context(), h)
		done()
		switch {
		case cmd.Context().Err() != nil:
			return cmd.Context().Err()
		case *asJSON:
			err = printJSON(findings)
		default:
			fmt.Print(describeFindings(findings, terminalWidth(), colourful()))
		}
		if err == nil && slices.ContainsFunc(findings, func(f finding) bool { return f.Status == failed }) {
			return errReported
		}
		return err
	}
	return cmd
}

// describeFindings wraps where a table would cut, since the fix is at the end.
func describeFindings(findings []finding, width int, colour bool) string {
	const indent = 19
	colours := map[verdict]ansi.BasicColor{passed: ansi.Green, warned: ansi.Yellow, failed: ansi.Red}
	var text strings.Builder
	for _, f := range findings {
		status := fmt.Sprintf("%-6s", f.Status)
		if colour {
			status = ansi.Style{}.ForegroundColor(cmp.Or(colours[f.Status], ansi.BrightBlack)).Styled(status)
		}
		fmt.Fprintf(&text, "%s%-13s%s\n", status, f.Name, strings.ReplaceAll(wrap(f.Text, width-indent), "\n", "\n"+strings.Repeat(" ", indent)))
	}
	return text.String()
}
