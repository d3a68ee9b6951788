package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"pitwall/handlers"
	"pitwall/runs"
)

// runPath gives the API's path for the run with this id, as a person wrote it.
func runPath(id string) (string, error) {
	if handlers.NamesWorkflow(id) {
		return "", fmt.Errorf("%q is not a run's id. For a workflow, see `pitwall workflow --help`", runs.Line(id, 40))
	}
	n, err := handlers.ParseID(id)
	return fmt.Sprintf("runs/%d", n), err
}

// askRun makes a call below a run's path.
func askRun[T any](ctx context.Context, id, below string, body any) (out T, err error) {
	path, err := runPath(id)
	if err != nil {
		return out, err
	}
	return ask[T](ctx, path+below, body)
}

func lsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "ls", Short: "List live and recent runs", Example: "  pitwall ls\n  pitwall ls --limit 500 --json", Args: takes(0, 0)}
	asJSON := jsonFlag(cmd)
	limit := cmd.Flags().IntP("limit", "n", 50, "how many of the latest runs; older ones are listed too while unfinished")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		list, err := ask[json.RawMessage](cmd.Context(), fmt.Sprintf("runs?limit=%d", *limit), nil)
		if err != nil {
			return err
		} else if *asJSON {
			return printJSON(list)
		}
		var views []runs.View
		if err := json.Unmarshal(list, &views); err != nil || len(views) == 0 {
			say(`No runs yet. Ask pi to delegate, or try: pitwall run scout "Map this repository"`)
			return err
		}
		rows := [][]string{{"ID", "ROLE", "STATE", "TIME", "TOKENS", "COST", "PROJECT", "TASK"}}
		for _, v := range views {
			rows = append(rows, []string{
				fmt.Sprintf("#%d", v.ID), v.Agent, standing(v), v.Elapsed(time.Now()).Round(time.Second).String(),
				v.Usage.Flow(), runs.Dollars(v.Usage.Cost), filepath.Base(v.Project), v.Task,
			})
		}
		fmt.Print(table(rows, terminalWidth(), 4, 6, 3))
		return nil
	}
	return cmd
}

// standing is a run's state, with its wait reason or the news that its edits need a person.
func standing(v runs.View) string {
	switch {
	case v.Blocker != 0:
		return fmt.Sprintf("%s: %s #%d", v.State, v.WaitReason, v.Blocker)
	case v.Edits.Fate == runs.Kept:
		return string(v.State) + ", not landed"
	case len(v.Overlaps) > 0:
		return fmt.Sprintf("%s, overlaps #%d", v.State, v.Overlaps[0].Run)
	}
	return string(v.State)
}

func showCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show <id>", Short: "Show one run and its result", Example: "  pitwall show 12", Args: takes(1, 1)}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		d, err := askRun[handlers.Detail](cmd.Context(), args[0], "", nil)
		if err != nil {
			return err
		} else if *asJSON {
			return printJSON(d)
		}
		facts := [][2]string{
			{"Run", fmt.Sprintf("#%d %s, %s", d.ID, d.Agent, d.State)},
			{"Part of", d.Belonging()},
			{"Doing", d.Doing()},
			{"Directory", fmt.Sprintf("%s (%s)", d.Cwd, d.Isolation)},
			{"Base", d.Edits.Base},
			{"Model", fmt.Sprintf("%s, from %s", d.Model, d.ModelFrom)},
			{"Thinking", fmt.Sprintf("%s, from %s", d.Thinking, d.ThinkingFrom)},
			{"Tools", cmp.Or(strings.Join(d.Tools, ", "), "none")},
			{"Edits", d.DescribeEdits()},
		}
		for _, a := range d.Attempts {
			facts = append(facts, [2]string{fmt.Sprintf("Attempt %d", a.Number), fmt.Sprintf("%s, %s, %s", a.Model, a.Usage.Flow(), runs.Dollars(a.Usage.Cost))})
		}
		printFacts(facts)
		say("\nTask:\n" + d.Task)
		if d.Result != "" {
			say("\nResult:\n" + d.Result)
		}
		return nil
	}
	return cmd
}

func printFacts(facts [][2]string) {
	for _, fact := range facts {
		if fact[1] != "" {
			say(fmt.Sprintf("%-10s %s", fact[0], fact[1]))
		}
	}
}

func logsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "logs <id>", Short: "Print a run's transcript", Example: "  pitwall logs 12 -f", Args: takes(1, 1)}
	asJSON := cmd.Flags().Bool("json", false, "print JSON: an array, or with --follow one entry a line")
	follow := cmd.Flags().BoolP("follow", "f", false, "go on until the run is at rest")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for query := ""; ; {
			t, err := askRun[handlers.Transcript](cmd.Context(), args[0], "/transcript"+query, nil)
			if err != nil {
				return err
			} else if *asJSON && !*follow {
				return printJSON(t.Entries)
			}
			for _, entry := range t.Entries {
				if !*asJSON {
					say(describeEntry(entry))
				} else if err := json.NewEncoder(os.Stdout).Encode(entry); err != nil {
					return err
				}
			}
			if !*follow || !t.Live {
				return nil
			}
			query = fmt.Sprintf("?wait&offset=%d", t.Next)
		}
	}
	return cmd
}

// describeEntry shows the start of what a tool returned; --json has all of it.
func describeEntry(e runs.Entry) string {
	const shownLines = 8
	label, text := string(e.Kind), strings.TrimSpace(e.Text)
	switch e.Kind {
	case runs.Called:
		return fmt.Sprintf("%s → %s %s", e.At.Local().Format(time.TimeOnly), e.Tool, cmp.Or(e.Summary, runs.Line(e.Text, 160)))
	case runs.Returned:
		lines := strings.Split(text, "\n")
		if len(lines) > shownLines {
			lines = append(lines[:shownLines], fmt.Sprintf("… %d more lines", len(lines)-shownLines))
		}
		for i := range lines {
			lines[i] = runs.Clip(lines[i], 400)
		}
		label, text = "← "+e.Tool, strings.Join(lines, "\n")
	default:
	}
	if e.IsError {
		label += " (error)"
	}
	return fmt.Sprintf("%s %s\n    %s", e.At.Local().Format(time.TimeOnly), label, strings.ReplaceAll(text, "\n", "\n    "))
}
