package main

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

func TestEveryCommandHasHelpWithAnExampleThatItAccepts(t *testing.T) {
	for cmd := range everyCommand(rootCommand()) {
		if cmd.Hidden {
			continue
		}
		path := cmd.CommandPath()
		if cmd.Short == "" || !strings.Contains(cmd.Example, path) {
			t.Errorf("`%s` needs a Short, and an Example of itself", path)
		}
		for line := range strings.Lines(cmd.Example) {
			words, err := shellquote.Split(line)
			if end := slices.IndexFunc(words, regexp.MustCompile(`^[#<>|]$`).MatchString); end > 0 {
				words = words[:end]
			}
			start := slices.Index(words, "pitwall")
			if err != nil || start < 0 {
				t.Errorf("an example of `%s` is no pitwall command: %s", path, line)
				continue
			}
			found, args, err := rootCommand().Find(words[start+1:])
			if err == nil {
				found.InitDefaultHelpFlag()
				err = found.ParseFlags(args)
			}
			if err == nil && !found.DisableFlagParsing {
				err = found.ValidateArgs(found.Flags().Args())
			}
			if err != nil {
				t.Errorf("the example `%s` is refused: %v", strings.TrimSpace(line), err)
			}
		}
	}
}

func TestAMistypedSubcommandFails(t *testing.T) {
	for _, group := range []string{"workflow", "recovery", "completion"} {
		root := rootCommand()
		root.SetOut(io.Discard)
		root.SetArgs([]string{group, "shwo"})
		if root.Execute() == nil {
			t.Errorf("`pitwall %s shwo` succeeds", group)
		}
	}
}
