// Package ship owns the delivery commands. They have one shape: check the arguments, work out the steps, show them,
// ask, carry them out, record them. A slash command and its `pitwall` form are the same Command.
package ship

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"

	"pitwall/runs"
)

// maxLine bounds the arguments of a command.
const maxLine = 64 << 10

// Command is a delivery command.
type Command struct {
	// Slash is its name in pi, such as "openproject:info", or empty if it has none there.
	Slash string
	// Words follow `pitwall`, such as "openproject info".
	Words string
	// Usage names the arguments, such as "[<id>]".
	Usage   string
	Summary string
	// Example is the arguments of a typical use, such as "12 --recursive".
	Example string
	// Least and Most bound the number of arguments. A negative Most is no limit.
	Least, Most int
	// Choices, if there are any, are what the first argument may be, in any letter case. The first is the default.
	Choices []string
	// Anywhere lets it run outside a git checkout.
	Anywhere bool
	// Lists gives it --json, which shows the plan's Data.
	Lists bool
	// Define adds its own flags, and gives the planner that reads them. It is called anew for each use.
	Define func(*pflag.FlagSet) Planner
}

// Commands lists them all.
func Commands() []Command {
	return slices.Concat(gitCommands(), envCommands(), openprojectCommands(), bootstrapCommands())
}

// Find gives the command with this slash name or these words.
func Find(name string) (Command, bool) {
	all := Commands()
	if i := slices.IndexFunc(all, func(c Command) bool { return name != "" && (c.Slash == name || c.Words == name) }); i >= 0 {
		return all[i], true
	}
	return Command{}, false
}

// Split gives the words of a slash command's arguments. Quotes and backslashes work as in a shell, and nothing else
// does: $, `, #, ;, |, > and & are ordinary characters.
func Split(line string) ([]string, error) {
	if len(line) > maxLine {
		return nil, errLongLine
	}
	words, err := shellquote.Split(strings.ReplaceAll(line, "\r\n", "\n"))
	if err != nil {
		return nil, runs.Errorf(runs.Invalid, `The arguments have a quote that is not closed, or end in a backslash. Put text that has an apostrophe in double quotes, as in "it's fixed".`)
	}
	return words, nil
}

var errLongLine = runs.Errorf(runs.TooLarge, "The arguments are longer than the limit of %d KiB. Shorten them.", maxLine>>10)

// options are the flags that commands share, and what is left of the arguments.
type options struct {
	dryRun, force, json, help bool
	args                      []string
	plan                      Planner
	flags                     *pflag.FlagSet
}

func (c Command) options() *options {
	o := &options{flags: pflag.NewFlagSet(c.Words, pflag.ContinueOnError)}
	o.flags.SetOutput(io.Discard)
	o.plan = c.Define(o.flags)
	o.flags.BoolVar(&o.dryRun, "dry-run", false, "only show the steps")
	o.flags.BoolVarP(&o.force, "force", "f", false, "do not ask")
	if c.Lists {
		o.flags.BoolVar(&o.json, "json", false, "print JSON")
	}
	return o
}

// Flags gives a new set of the command's flags, for help and completion.
func (c Command) Flags() *pflag.FlagSet { return c.options().flags }

// parse checks the arguments of the command, which the person knows by this name.
func (c Command) parse(name string, args []string) (*options, error) {
	o := c.options()
	if all := strings.Join(args, " "); len(all) > maxLine {
		return nil, errLongLine
	} else if strings.ContainsRune(all, 0) {
		return nil, runs.Errorf(runs.Invalid, "The arguments hold a NUL character. Take it out.")
	}
	err := o.flags.Parse(args)
	o.args, o.help = o.flags.Args(), errors.Is(err, pflag.ErrHelp)
	problem := ""
	switch {
	case o.help:
		return o, nil
	case err != nil:
		problem = runs.Line(err.Error(), 200)
	case len(o.args) < c.Least:
		problem = "an argument is missing"
	case c.Most >= 0 && len(o.args) > c.Most:
		problem = "`" + runs.Line(o.args[c.Most], 60) + "` is an argument too many. Put text that has spaces in quotes"
	case len(c.Choices) > 0 && len(o.args) == 0:
		o.args = c.Choices[:1]
	case len(c.Choices) > 0:
		if o.args[0] = runs.Word(o.args[0]); !slices.Contains(c.Choices, o.args[0]) {
			problem = "`" + runs.Line(o.args[0], 60) + "` is not " + strings.Join(c.Choices, " or ")
		}
	}
	if problem != "" {
		return nil, runs.Errorf(runs.Invalid, "%s: %s.\n%s", name, problem, c.help(name))
	}
	return o, nil
}

func (c Command) help(name string) string {
	return "Usage: " + strings.TrimSpace(name+" "+c.Usage) + " [flags]\n" + c.Flags().FlagUsages() + "Example: " + strings.TrimSpace(name+" "+c.Example)
}
