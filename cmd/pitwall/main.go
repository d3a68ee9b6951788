// Pitwall gives the pi coding agent a team of sub-agents. This package is its command line and its wiring.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"pitwall/runs"
)

// errReported ends a command that has already said what went wrong.
var errReported = errors.New("failed")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	if err := rootCommand().ExecuteContext(ctx); err != nil {
		if !errors.Is(err, errReported) && !errors.Is(err, context.Canceled) {
			fmt.Fprintln(os.Stderr, "pitwall:", runs.Plain(err.Error()))
		}
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "pitwall",
		Short:         "A team of sub-agents for the pi coding agent",
		Example:       "  pitwall install   # then open pi and ask it to delegate\n  pitwall demo      # see it work, with no key",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w. See `%s --help`", err, cmd.CommandPath())
	})
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Set-up", []*cobra.Command{installCommand(), uninstallCommand(), doctorCommand(), agentsCommand(), trustCommand(), versionCommand()}},
		{"Server", []*cobra.Command{openCommand(), demoCommand(), browseCommand(), serveCommand(), shutdownCommand(), connectCommand()}},
		{"Runs", []*cobra.Command{
			runCommand(), lsCommand(), showCommand(), logsCommand(), steerCommand(), parkCommand(), resumeCommand(), forkCommand(), stopCommand(),
			workflowCommand(), costCommand(),
		}},
		{"Edits", []*cobra.Command{recoveryCommand(), undoCommand()}},
		{"Plans", planCommands()},
		{"Delivery", deliveryCommands()},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	completeHelp(root)
	return root
}

// takes checks the number of arguments, and shows the usage when it is wrong. A negative most is no limit.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s\nFor example:\n%s", cmd.UseLine(), cmd.Example)
		}
		return nil
	}
}
