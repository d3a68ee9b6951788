package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"pitwall/handlers"
	"pitwall/runs"
)

func planCommands() []*cobra.Command {
	plan := &cobra.Command{
		Use: "plan", Short: "Turn a checklist into one checked commit for each task", Example: "  pitwall plan run docs/plan.md --wait",
		Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	withPath := func(o *handlers.PlanOrder, args []string) error { o.Path = strings.Join(args, ""); return nil }
	plan.AddCommand(
		opening(&cobra.Command{
			Use: "run <path>", Short: "Show a plan's contracts, ask for approval, and walk it",
			Example: "  pitwall plan run docs/plan.md --parallel --wait", Args: takes(1, 1),
		}, withPath),
		opening(&cobra.Command{
			Use: "continue [path]", Aliases: []string{"resume"}, Short: "Go on with this checkout's plan or squash",
			Example: "  pitwall plan continue --wait", Args: takes(0, 1),
		}, withPath),
		aboutPlan("status", "Show which tasks are done, by git"),
		aboutPlan("abort", "End this checkout's plan or squash; its commits stay"),
	)
	return []*cobra.Command{plan, opening(&cobra.Command{
		Use: "squash <bug or OpenProject id>...", Short: "Fix bugs, each with a test that is seen to fail and then to pass",
		Example: "  pitwall squash 412 415 --wait\n  pitwall squash \"slug() drops digits\" \"An empty cart crashes the total\"\n  pitwall squash - < bugs.md",
		Args:    takes(1, -1),
	}, func(o *handlers.PlanOrder, args []string) (err error) {
		if o.Bugs = "- " + strings.Join(args, "\n- "); len(args) == 1 {
			o.Bugs, err = words(args)
		}
		if err == nil && strings.TrimSpace(o.Bugs) == "" {
			err = errors.New("no bug is named. See `pitwall squash --help`")
		}
		return err
	})}
}

// opening completes a command that starts a plan or has one go on.
func opening(cmd *cobra.Command, fill func(*handlers.PlanOrder, []string) error) *cobra.Command {
	var order handlers.PlanOrder
	force, r := handlers.PlanFlags(cmd.Flags(), &order.PlanRequest), newReporter(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := fill(&order, args); err != nil {
			return err
		}
		order.Caller = caller()
		p, err := ask[runs.Progress](cmd.Context(), "plans", order)
		if err == nil && !p.Plan.Approved {
			err = approve(cmd.Context(), p, *force, *r.asJSON)
		}
		if err != nil {
			return err
		}
		return r.reportWorkflow(cmd.Context(), p.Name())
	}
	return cmd
}

// approve shows the contracts once they are complete, and asks.
func approve(ctx context.Context, p runs.Progress, force, asJSON bool) (err error) {
	if p.Plan.Lacking() {
		fmt.Fprintln(os.Stderr, runs.Plain(p.Title())+": a scout is completing the contracts.")
	}
	if p, err = awaitWorkflow(ctx, p); err != nil || p.Plan.Approved {
		return err
	} else if !p.AwaitsApproval() {
		return errors.New(p.Outlook())
	}
	out := os.Stdout
	if asJSON {
		out = os.Stderr
	}
	fmt.Fprintln(out, p.Contracts()+"\n")
	action := "/approve"
	if !force && !term.IsTerminal(int(os.Stdin.Fd())) {
		return fmt.Errorf("%s waits for approval, and there is no terminal to ask at. Approve it on the dashboard, or add --force", p.Title())
	} else if !force {
		if fmt.Fprint(os.Stderr, "Approve? "); !agreed() {
			action = "/decline"
		}
	}
	if p, err = askWorkflow(ctx, p.Name(), action, handlers.Order{Digest: p.Plan.Digest, Caller: caller()}); err == nil && !p.Plan.Approved {
		err = errors.New("not approved; no task was started")
	}
	return err
}

func aboutPlan(word, short string) *cobra.Command {
	cmd := &cobra.Command{Use: word, Short: short, Example: "  pitwall plan " + word, Args: takes(0, 0)}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, err := ask[runs.Progress](cmd.Context(), "plans/"+word, handlers.PlanOrder{Caller: caller()})
		if err != nil {
			return err
		}
		return printWorkflow(p, *asJSON)
	}
	return cmd
}
