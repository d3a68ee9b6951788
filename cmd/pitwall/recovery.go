package main

import (
	"fmt"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"pitwall/handlers"
	"pitwall/runs"
)

func recoveryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "recovery", Short: "List the edits that did not land", Example: "  pitwall recovery\n  pitwall recovery show 12", Args: takes(0, 0),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		records, err := ask[[]runs.Recovery](cmd.Context(), "recovery", nil)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(records)
		case len(records) == 0:
			say("No recovery records: every edit has landed or been discarded.")
			return nil
		}
		rows := [][]string{{"RUN", "CAUSE", "FILES", "SIZE", "KEPT", "PROJECT", "TASK"}}
		for _, r := range records {
			rows = append(rows, []string{
				fmt.Sprintf("#%d", r.Run), string(r.Reason), fmt.Sprint(len(r.Files)), humanize.Bytes(uint64(r.Bytes)),
				humanize.Time(r.Since), filepath.Base(r.Project), r.Task,
			})
		}
		fmt.Print(table(rows, terminalWidth(), 3, 4, 5))
		return nil
	}

	var order handlers.Order
	apply := acting(&cobra.Command{
		Use: "apply <id>", Short: "Land a record's edits in the checkout", Example: "  pitwall recovery apply 12\n  pitwall recovery apply 12 --markers", Args: takes(1, 1),
	}, &order, tellRest)
	apply.Flags().BoolVar(&order.Markers, "markers", false, "write conflict markers instead of refusing")
	cmd.AddCommand(
		showRecordCommand(),
		apply,
		starting(&cobra.Command{
			Use: "resolve <id>", Short: "Have the run's agent settle the conflicts and land", Example: "  pitwall recovery resolve 12 --wait", Args: takes(1, 1),
		}),
		acting(&cobra.Command{
			Use: "discard <id>", Short: "Close a record without landing it", Example: "  pitwall recovery discard 12", Args: takes(1, 1),
		}, &handlers.Order{}, func(v runs.View) string {
			return fmt.Sprintf("%s `pitwall undo %d` brings them back.", tellRest(v), v.ID)
		}),
	)
	return cmd
}

func showRecordCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show <id>", Short: "Show a record's cause, files and diff", Example: "  pitwall recovery show 12", Args: takes(1, 1)}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		v, err := askRun[runs.View](cmd.Context(), args[0], "", nil)
		switch {
		case err != nil:
			return err
		case v.Edits.Fate != runs.Kept && v.Edits.Fate != runs.Discarded:
			return fmt.Errorf("run #%d has no recovery record. `pitwall show %[1]d` says what became of its edits", v.ID)
		case *asJSON:
			return printJSON(v.Recovery())
		}
		diff, err := askRun[handlers.Diff](cmd.Context(), args[0], "/diff", nil)
		if err != nil {
			return err
		}
		e := v.Edits
		printFacts([][2]string{
			{"Run", fmt.Sprintf("#%d %s: %s", v.ID, v.Agent, runs.Line(v.Task, 100))},
			{"Project", v.Project},
			{"Edits", fmt.Sprintf("%s %s (%s). %s", e.Fate, humanize.Time(e.Since), e.Cause, e.Detail)},
			{"Files", runs.Some(runs.Paths(e.Files), 50)},
			{"Patch", e.Patch},
			{"Ref", e.Ref},
			{"Worktree", e.Worktree},
			{"Next", fmt.Sprintf("pitwall recovery apply %[1]d [--markers] | resolve %[1]d | discard %[1]d", v.ID)},
		})
		if say("\n" + diff.Patch); diff.Cut {
			say("The rest is in the patch.")
		}
		return nil
	}
	return cmd
}

func undoCommand() *cobra.Command {
	return acting(&cobra.Command{
		Use: "undo <id>", Short: "Take back a run's landing, or the discarding of its edits", Example: "  pitwall undo 12", Args: takes(1, 1),
	}, &handlers.Order{}, tellRest)
}
