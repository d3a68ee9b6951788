package handlers

import (
	"strings"
	"testing"

	"pitwall/runs"
)

func TestRunAgentsArguments(t *testing.T) {
	for line, want := range map[string]runs.Item{
		` --Model=p/m "my role" --thinking high  say "a  b" --model x`: {Agent: "my role", Model: "p/m", Thinking: "high", Task: `say "a  b" --model x`},
		"scout --model-dir is ignored: why?":                           {Agent: "scout", Task: "--model-dir is ignored: why?"},
		"scout\u00a0find\u3000it":                                      {Agent: "scout", Task: "find\u3000it"},
		"scout\nline one\nline two":                                    {Agent: "scout", Task: "line one\nline two"},
	} {
		if got, err := parseRunAgent(line); err != nil || got.Item != want {
			t.Errorf("%q: got %+v, %v", line, got.Item, err)
		}
	}
	for line, cause := range map[string]string{
		"scout --model": "needs a value", "--model --thinking low scout": "needs a value", "--colour x scout": "no option", "--scope both": "No role",
	} {
		if _, err := parseRunAgent(line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", line, err, cause)
		}
	}
}

func FuzzRunAgent(f *testing.F) {
	for _, line := range []string{`--model=p/m 'a b' --scope both do "this"`, "scout --thinking", "\"\" x\u00a0y"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		got, err := parseRunAgent(line)
		if err != nil {
			if runs.CodeOf(err) != runs.Invalid {
				t.Error(err)
			}
			return
		}
		if got.Agent == "" || !strings.HasSuffix(strings.TrimSpace(line), got.Task) {
			t.Errorf("the role is %q, and the task %q", got.Agent, got.Task)
		}
		if again, err := parseRunAgent("--scope both scout " + got.Task); err != nil || again.Task != got.Task {
			t.Errorf("after other options the task %q became %q: %v", got.Task, again.Task, err)
		}
	})
}
