package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pitwall/handlers"
	"pitwall/runs"
)

func workflowCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "workflow", Short: "Start, list, continue and stop chains and reductions", Example: "  pitwall workflow ls"}
	cmd.AddCommand(
		beginning(&cobra.Command{
			Use: "chain <agent> <task> [<agent> <task>]...", Short: "Run steps in order; {previous} is the answer of the step before",
			Example: `  pitwall workflow chain scout "Find the retry code" planner "Plan a backoff from: {previous}" --wait`, Args: takes(2, -1),
		}, func(r *runs.Request, items []runs.Item) { r.Chain = items }),
		beginning(&cobra.Command{
			Use: "reduce <agent> <task> <agent> <task>...", Short: "Run all steps but the last at once, then the last; {results} is their answers",
			Example: `  pitwall workflow reduce scout "Map api/" scout "Map web/" planner "Compare: {results}" --wait`, Args: takes(4, -1),
		}, func(r *runs.Request, items []runs.Item) {
			r.Tasks, r.Reduce = items[:len(items)-1], items[len(items)-1]
		}),
		workflowListCommand(), workflowShowCommand(), workflowContinueCommand(),
		halting("stop", "End a workflow and its live steps", "abort"), halting("park", "Interrupt a workflow, to continue it later"),
	)
	return cmd
}

// askWorkflow makes a call below the path of the workflow with this id, as a person wrote it.
func askWorkflow(ctx context.Context, id, below string, body any) (runs.Progress, error) {
	n, err := handlers.ParseWorkflowID(id)
	if err != nil {
		return runs.Progress{}, err
	}
	return ask[runs.Progress](ctx, fmt.Sprintf("workflows/%d%s", n, below), body)
}

// beginning completes a command whose arguments are the steps of a workflow.
func beginning(cmd *cobra.Command, shape func(*runs.Request, []runs.Item)) *cobra.Command {
	var d handlers.Dispatch
	r := newReporter(cmd)
	dispatchFlags(cmd, &d.Request)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args)%2 != 0 {
			return errors.New("each step is a role and a task, and one is left over. Put each task in quotes")
		}
		var items []runs.Item
		for pair := range slices.Chunk(args, 2) {
			items = append(items, runs.Item{Agent: pair[0], Task: pair[1]})
		}
		shape(&d.Request, items)
		receipt, err := dispatch(cmd.Context(), d)
		if err != nil {
			return err
		}
		return r.reportWorkflow(cmd.Context(), fmt.Sprint(receipt.Runs[0].Workflow))
	}
	return cmd
}

// reportWorkflow is report for a workflow.
func (r reporter) reportWorkflow(ctx context.Context, id string) error {
	p, err := askWorkflow(ctx, id, "", nil)
	if err != nil {
		return err
	} else if !*r.wait {
		return printWorkflow(p, *r.asJSON)
	}
	fmt.Fprintln(os.Stderr, p.Title(), "is", p.State+".")
	name := p.Name()
	switch p, err = awaitWorkflow(ctx, p); {
	case ctx.Err() != nil:
		return fmt.Errorf("workflow %[1]s goes on. `pitwall workflow stop %[1]s` ends it", name)
	case err != nil:
		return err
	case *r.asJSON || p.Plan != nil:
		err = printWorkflow(p, *r.asJSON)
	default:
		say(p.Result)
	}
	if err == nil && p.State != runs.Completed {
		return errReported
	}
	return err
}

func awaitWorkflow(ctx context.Context, p runs.Progress) (runs.Progress, error) {
	return awaitResult(ctx, "workflows/"+p.Name(), func(now runs.Progress) string {
		text := fmt.Sprintf("%s %s, %d of %d done, %s", now.Name(), now.State, now.Passed(), now.Length, runs.Dollars(now.Usage.Cost))
		if i := slices.IndexFunc(now.Steps, func(v runs.View) bool { return v.State.Live() }); i >= 0 {
			text += fmt.Sprintf(" · #%d %s", now.Steps[i].ID, now.Steps[i].Doing())
		}
		return text
	})
}

func printWorkflow(p runs.Progress, asJSON bool) error {
	if asJSON {
		return printJSON(p)
	} else if p.Plan != nil {
		say(p.Status())
		return nil
	}
	say(strings.TrimSpace(fmt.Sprintf("%s is %s %s", p.Title(), p.State, p.Reason)))
	rows := [][]string{{"STEP", "RUN", "ROLE", "STATE", "COST", "TASK"}}
	for _, v := range p.Steps {
		row := []string{fmt.Sprint(v.Step), "", v.Agent, "not started", "", v.Task}
		if v.ID != 0 {
			row[1], row[3], row[4] = fmt.Sprintf("#%d", v.ID), standing(v), runs.Dollars(v.Usage.Cost)
		}
		rows = append(rows, row)
	}
	fmt.Print(table(rows, terminalWidth(), 4))
	return nil
}

func workflowListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "ls", Short: "List unfinished and recent workflows", Example: "  pitwall workflow ls --json", Args: takes(0, 0)}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		all, err := ask[[]runs.Progress](cmd.Context(), "workflows", nil)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(all)
		case len(all) == 0:
			say("No workflows yet. Try /implement in pi, or see: pitwall workflow chain --help")
			return nil
		}
		rows := [][]string{{"ID", "KIND", "STATE", "STEPS", "COST", "FIRST TASK"}}
		for _, p := range all {
			var first string
			if p.Plan != nil {
				first = p.Plan.Tasks[0].Text
			} else {
				first = p.Steps[0].Task
			}
			rows = append(rows, []string{p.Name(), string(p.Kind), string(p.State), fmt.Sprintf("%d of %d", p.Passed(), p.Length), runs.Dollars(p.Usage.Cost), first})
		}
		fmt.Print(table(rows, terminalWidth(), 1))
		return nil
	}
	return cmd
}

func workflowShowCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show <id>", Short: "Show a workflow's steps and result", Example: "  pitwall workflow show w3", Args: takes(1, 1)}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := askWorkflow(cmd.Context(), args[0], "", nil)
		if err != nil {
			return err
		}
		if err = printWorkflow(p, *asJSON); !*asJSON && p.Result != "" && p.Plan == nil {
			say("\nResult:\n" + p.Result)
		}
		return err
	}
	return cmd
}

func workflowContinueCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "continue <id> [objective]", Aliases: []string{"resume"}, Short: "Go on from the step at which a workflow came to rest",
		Example: "  pitwall workflow continue w3 --wait", Args: takes(1, -1),
	}
	r := newReporter(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		objective, err := words(args[1:])
		if err == nil {
			_, err = askWorkflow(cmd.Context(), args[0], "/resume", handlers.Order{Objective: objective, Caller: caller()})
		}
		if err != nil {
			return err
		}
		return r.reportWorkflow(cmd.Context(), args[0])
	}
	return cmd
}

func halting(action, short string, aliases ...string) *cobra.Command {
	cmd := &cobra.Command{Use: action + " <id>", Aliases: aliases, Short: short, Example: "  pitwall workflow " + action + " w3", Args: takes(1, 1)}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := askWorkflow(cmd.Context(), args[0], "/"+action, handlers.Order{Caller: caller()})
		if err != nil {
			return err
		}
		return printWorkflow(p, *asJSON)
	}
	return cmd
}
