package main

import (
	"fmt"
	"iter"

	"github.com/spf13/cobra"
)

// everyCommand gives a command and all that are below it.
func everyCommand(top *cobra.Command) iter.Seq[*cobra.Command] {
	return func(yield func(*cobra.Command) bool) {
		for queue := []*cobra.Command{top}; len(queue) > 0 && yield(queue[0]); {
			queue = append(queue[1:], queue[0].Commands()...)
		}
	}
}

// completeHelp gives cobra's own commands their examples, and makes a mistyped subcommand fail, where cobra would show help and succeed.
func completeHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	examples := map[string]string{
		"pitwall help":                  "  pitwall help recovery apply",
		"pitwall completion":            "  pitwall completion fish | source",
		"pitwall completion bash":       "  pitwall completion bash > ~/.local/share/bash-completion/completions/pitwall",
		"pitwall completion zsh":        "  pitwall completion zsh > ~/.zfunc/_pitwall",
		"pitwall completion fish":       "  pitwall completion fish > ~/.config/fish/completions/pitwall.fish",
		"pitwall completion powershell": "  pitwall completion powershell | Out-String | Invoke-Expression",
	}
	for cmd := range everyCommand(root) {
		if example, ok := examples[cmd.CommandPath()]; ok {
			cmd.Example = example
		}
		if cmd != root && !cmd.Runnable() {
			cmd.Args, cmd.RunE = cobra.ArbitraryArgs, func(cmd *cobra.Command, args []string) error {
				if len(args) > 0 {
					return fmt.Errorf("unknown command %q. See `%s --help`", args[0], cmd.CommandPath())
				}
				return cmd.Help()
			}
		}
	}
}
