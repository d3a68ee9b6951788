package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"pitwall/handlers"
	"pitwall/runs"
)

// words joins the rest of a command line. A lone dash stands for standard input.
func words(args []string) (string, error) {
	if len(args) != 1 || args[0] != "-" {
		return strings.Join(args, " "), nil
	}
	text, err := io.ReadAll(io.LimitReader(os.Stdin, runs.MaxTaskBytes+1))
	return string(text), err
}

// reporter tells a person about a run that a command has set going.
type reporter struct{ wait, asJSON *bool }

func newReporter(cmd *cobra.Command) reporter {
	return reporter{cmd.Flags().BoolP("wait", "w", false, "wait and print the result; exit 1 unless the run succeeds"), jsonFlag(cmd)}
}

func (r reporter) report(ctx context.Context, v runs.View) error {
	switch {
	case *r.wait && v.Conducted:
		return r.reportWorkflow(ctx, fmt.Sprint(v.Workflow))
	case *r.wait:
	case *r.asJSON:
		return printJSON(v)
	default:
		say(v.Standing())
		return nil
	}
	fmt.Fprintln(os.Stderr, runs.Plain(v.Standing()))
	d, err := awaitResult(ctx, fmt.Sprint("runs/", v.ID), func(d handlers.Detail) string { return describeRun(d.View) })
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("run #%[1]d goes on. `pitwall stop %[1]d` ends it", v.ID)
	case err != nil:
		return err
	case *r.asJSON:
		err = printJSON(d)
	default:
		say(d.Result)
	}
	if err == nil && !d.Succeeded() {
		return errReported
	}
	return err
}

func dispatchFlags(cmd *cobra.Command, r *runs.Request) {
	flags := cmd.Flags()
	flags.StringVar(&r.Cwd, "cwd", "", "the directory to work in")
	flags.StringVar((*string)(&r.Isolation), "isolation", "", "shared or worktree")
	flags.StringVar(&r.Model, "model", "", "provider/model")
	flags.StringVar(&r.Thinking, "thinking", "", strings.Join(runs.ThinkingLevels, ", "))
	flags.StringVar(&r.AgentScope, "scope", "", "whose roles count: user, project or both")
}

func dispatch(ctx context.Context, d handlers.Dispatch) (runs.Receipt, error) {
	d.Caller = caller()
	receipt, err := ask[runs.Receipt](ctx, "runs", d)
	if problems := receipt.Problems(); problems != "" {
		fmt.Fprintln(os.Stderr, problems)
	}
	return receipt, err
}

func runCommand() *cobra.Command {
	var d handlers.Dispatch
	cmd := &cobra.Command{
		Use:     "run <agent> <task>",
		Short:   "Give a task to a role, in this directory",
		Example: "  pitwall run scout \"Where are retries handled?\" --wait\n  pitwall run artisan --isolation worktree - < brief.md",
		Args:    takes(2, -1),
	}
	r := newReporter(cmd)
	dispatchFlags(cmd, &d.Request)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		d.Agent = args[0]
		if d.Task, err = words(args[1:]); err != nil {
			return err
		}
		receipt, err := dispatch(cmd.Context(), d)
		if err != nil {
			return err
		}
		return r.report(cmd.Context(), receipt.Runs[0])
	}
	return cmd
}

// act posts an action on the run named by the first argument. The others are its objective.
func act(ctx context.Context, action string, args []string, order handlers.Order) (v runs.View, err error) {
	if order.Objective, err = words(args[1:]); err != nil {
		return v, err
	}
	order.Caller = caller()
	return askRun[runs.View](ctx, args[0], "/"+action, order)
}

// starting completes a command whose action, its name, sets a run going.
func starting(cmd *cobra.Command) *cobra.Command {
	r := newReporter(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		v, err := act(cmd.Context(), cmd.Name(), args, handlers.Order{})
		if err != nil {
			return err
		}
		return r.report(cmd.Context(), v)
	}
	return cmd
}

// acting completes a command whose action, its name, is over when it returns.
func acting(cmd *cobra.Command, order *handlers.Order, tell func(runs.View) string) *cobra.Command {
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		v, err := act(cmd.Context(), cmd.Name(), args, *order)
		if err != nil {
			return err
		} else if *asJSON {
			return printJSON(v)
		}
		say(tell(v))
		return nil
	}
	return cmd
}

func tellRest(v runs.View) string {
	if edits := v.DescribeEdits(); edits != "" {
		return fmt.Sprintf("Run #%d is %s. Edits: %s", v.ID, v.State, edits)
	}
	return fmt.Sprintf("Run #%d is %s.", v.ID, v.State)
}

func resumeCommand() *cobra.Command {
	return starting(&cobra.Command{
		Use: "resume <id> [objective]", Short: "Continue a parked or ended run in its session",
		Example: "  pitwall resume 12\n  pitwall resume 12 \"Now cover the empty case\" --wait", Args: takes(1, -1),
	})
}

func forkCommand() *cobra.Command {
	return starting(&cobra.Command{
		Use: "fork <id> <objective>", Short: "Start a new run from a copy of another's session and unlanded edits",
		Example: "  pitwall fork 12 \"Try it with a queue instead\"", Args: takes(2, -1),
	})
}

func steerCommand() *cobra.Command {
	return acting(&cobra.Command{
		Use: "steer <id> <message>", Short: "Send a live run a message", Example: "  pitwall steer 12 \"Leave the tests alone\"", Args: takes(2, -1),
	}, &handlers.Order{}, func(v runs.View) string {
		return handlers.Steered(fmt.Sprint("Run #", v.ID))
	})
}

func parkCommand() *cobra.Command {
	return acting(&cobra.Command{
		Use: "park <id>", Short: "Interrupt a run, to resume it later", Example: "  pitwall park 12", Args: takes(1, 1),
	}, &handlers.Order{}, tellRest)
}

func stopCommand() *cobra.Command {
	cmd := acting(&cobra.Command{
		Use: "stop <id>", Short: "End a run and every process that it started", Example: "  pitwall stop 12\n  pitwall stop --all", Args: takes(0, 1),
	}, &handlers.Order{}, tellRest)
	all, stopOne := cmd.Flags().Bool("all", false, "stop every live and parked run"), cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *all == (len(args) == 1) {
			return errors.New("give either a run's id or --all")
		} else if !*all {
			return stopOne(cmd, args)
		}
		ids, err := ask[[]int64](cmd.Context(), "runs/stop", handlers.Order{Caller: caller()})
		if asJSON, _ := cmd.Flags().GetBool("json"); err == nil && asJSON {
			return printJSON(ids)
		} else if err == nil {
			say("Stopped " + runs.Count(len(ids), "run") + ".")
		}
		return err
	}
	return cmd
}
