package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pitwall/handlers"
)

func agentsCommand() *cobra.Command {
	var query handlers.AgentsQuery
	cmd := &cobra.Command{
		Use: "agents", Short: "List the roles in reach of this directory, and any file that gives none",
		Example: "  pitwall agents\n  pitwall agents --scope both --json", Args: takes(0, 0),
	}
	asJSON := jsonFlag(cmd)
	cmd.Flags().StringVar(&query.Scope, "scope", "", "whose roles count: user, project or both")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		query.Caller = caller()
		all, err := ask[[]handlers.Agent](cmd.Context(), "agents", query)
		if err != nil {
			return err
		} else if *asJSON {
			return printJSON(all)
		}
		rows := [][]string{{"ROLE", "SOURCE", "MODEL", "THINKING", "TOOLS"}}
		var remarks []string
		for _, a := range all {
			if a.Problem != "" {
				remarks = append(remarks, fmt.Sprintf("%s cannot run. %s: %s", cmp.Or(a.Name, "A file"), cmp.Or(a.Path, a.Source), a.Problem))
				continue
			}
			if len(a.Ignored) > 0 {
				remarks = append(remarks, fmt.Sprintf("%s: these keys have no effect: %s", a.Path, strings.Join(a.Ignored, ", ")))
			}
			name := a.Name + map[bool]string{false: " (off)"}[a.Enabled]
			rows = append(rows, []string{name, a.Source, cmp.Or(a.Model, "parent's"), cmp.Or(a.Thinking, "parent's"), describeTools(a)})
		}
		fmt.Print(table(rows, terminalWidth(), 3))
		if len(remarks) > 0 {
			say("\n" + strings.Join(remarks, "\n"))
		}
		return nil
	}
	return cmd
}

func describeTools(a handlers.Agent) string {
	text := cmp.Or(strings.Join(a.Tools, ", "), "none")
	if a.Tools == nil {
		text = "parent's"
	}
	if len(a.Deny) > 0 {
		text += "; not " + strings.Join(a.Deny, ", ")
	}
	if len(a.Consults) > 0 {
		text += "; consults " + strings.Join(a.Consults, ", ")
	}
	return text
}
