package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"pitwall/runs"
)

func costCommand() *cobra.Command {
	var days int
	cmd := &cobra.Command{
		Use: "cost", Short: "Show the spend by day, project, role, model and outcome", Example: "  pitwall cost\n  pitwall cost --days 7 --json", Args: takes(0, 0),
	}
	cmd.Flags().IntVar(&days, "days", 30, "how many days to count, today included")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		costs, err := ask[runs.Costs](cmd.Context(), fmt.Sprint("cost?days=", days), nil)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(costs)
		}
		total := costs.Total
		fmt.Printf("%s in the last %s, for %s.\n", runs.Dollars(total.Cost), runs.Count(days, "day"), runs.Count(int(total.Requests), "request"))
		if total.Requests > 0 {
			printSpend("DAY", slices.DeleteFunc(costs.Days, func(day runs.Spend) bool { return day.Requests == 0 }))
			printSpend("PROJECT", costs.Projects)
			printSpend("ROLE", costs.Roles)
			printSpend("MODEL", costs.Models)
			printSpend("OUTCOME", costs.Outcomes)
		}
		return nil
	}
	return cmd
}

func printSpend(by string, all []runs.Spend) {
	rows := [][]string{{"COST", "REQUESTS", "TOKENS", "CACHED", by}}
	for _, s := range all {
		rows = append(rows, []string{runs.Dollars(s.Cost), fmt.Sprint(s.Requests), runs.ShortTokens(s.Tokens()), fmt.Sprintf("%.0f%%", 100*s.CacheHits()), s.Name})
	}
	fmt.Print("\n" + table(rows, terminalWidth(), 1, 3))
}
