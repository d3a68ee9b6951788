package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"pitwall/handlers"
	"pitwall/runs/ship"
)

// deliveryCommands gives the `pitwall` forms. Commands of two words are gathered under their first.
func deliveryCommands() (top []*cobra.Command) {
	families := map[string]*cobra.Command{}
	for _, command := range ship.Commands() {
		first, second, nested := strings.Cut(command.Words, " ")
		if !nested {
			top = append(top, deliveryCommand(command, first))
			continue
		}
		child := deliveryCommand(command, second)
		if families[first] == nil {
			families[first] = &cobra.Command{
				Use: first, Short: "Work with " + first + ":", Example: child.Example, Args: cobra.NoArgs,
				RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
			}
			top = append(top, families[first])
		} else {
			families[first].Short += ","
		}
		families[first].Short += " " + second
		families[first].AddCommand(child)
	}
	return top
}

func deliveryCommand(command ship.Command, word string) *cobra.Command {
	cmd := &cobra.Command{
		Use: strings.TrimSpace(word + " " + command.Usage), Short: command.Summary, ValidArgs: command.Choices,
		Example: "  " + strings.TrimSpace("pitwall "+command.Words+" "+command.Example),
		RunE: func(cmd *cobra.Command, args []string) error {
			return deliver(cmd.Context(), handlers.Errand{
				Command: command.Words, Args: asGiven(cmd.Flags(), args), Caller: caller(), Asks: term.IsTerminal(int(os.Stdin.Fd())),
			})
		},
	}
	cmd.Flags().AddFlagSet(command.Flags())
	return cmd
}

// asGiven turns parsed flags back into arguments, since the server reads them itself.
func asGiven(flags *pflag.FlagSet, rest []string) (args []string) {
	flags.Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if flag.NoOptDefVal != "" && value == flag.NoOptDefVal {
				args = append(args, "--"+flag.Name)
			} else {
				args = append(args, "--"+flag.Name+"="+value)
			}
		}
	})
	if flags.ArgsLenAtDash() >= 0 {
		args = append(args, "--")
	}
	return append(args, rest...)
}

// deliver has the server run a command, and is never sent twice. Hanging up, as Ctrl-C does, cancels it.
func deliver(ctx context.Context, errand handlers.Errand) error {
	c, err := connect(ctx)
	if err != nil {
		return err
	}
	body, err := c.open(ctx, http.MethodPost, "commands", "", errand)
	if err != nil {
		return err
	}
	defer body.Close()
	for lines := json.NewDecoder(body); err == nil; {
		var step handlers.Step
		err = lines.Decode(&step)
		fmt.Print(step.Say)
		switch {
		case step.Done:
			return nil
		case step.Error != "":
			return errors.New(step.Error)
		case step.Ask != nil:
			answer := handlers.Answer{ID: step.Ask.ID}
			if fmt.Fprint(os.Stderr, step.Ask.Title, " "); agreed() {
				answer.Choice = handlers.Yes
			}
			err = c.send(ctx, http.MethodPost, "commands/answer", "", answer, nil)
		}
	}
	if ctx.Err() != nil {
		return fmt.Errorf("cancelled. Run `pitwall %s` again to finish", errand.Command)
	}
	return fmt.Errorf("the server went away. Run `pitwall %s` again to finish", errand.Command)
}
