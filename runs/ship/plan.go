package ship

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"pitwall/runs"
)

// Planner checks a call and works out its steps. It changes nothing that a person would miss.
type Planner func(context.Context, *Call) (Plan, error)

// Plan is what a command will do. One without steps is only shown.
type Plan struct {
	// Text is shown above the steps.
	Text string
	// Data is shown in place of Text under --json.
	Data  any
	Steps []Step
}

// Step is one effect. The first that fails ends the command, so its error says how things stand and what to do next.
type Step struct {
	// Title is an order, such as "Push main to origin".
	Title string
	// Writes marks a step that needs the checkout to itself. The lane is held from the first such step to the last.
	Writes bool
	Do     func(context.Context) error
}

func (p Plan) describe() string {
	text := strings.TrimRight(p.Text, "\n")
	if len(p.Steps) > 0 {
		text = strings.TrimLeft(text+"\n\nSteps:", "\n")
	}
	for i, step := range p.Steps {
		text += fmt.Sprintf("\n  %d. %s", i+1, step.Title)
	}
	return text
}

func flagless(plan Planner) func(*pflag.FlagSet) Planner {
	return func(*pflag.FlagSet) Planner { return plan }
}

// then gives the plan that does this one and then the next.
func (p Plan) then(next Plan) Plan {
	return Plan{Text: strings.TrimSpace(p.Text + "\n\n" + next.Text), Steps: append(p.Steps, next.Steps...)}
}

// maxListed is how many files or commits a plan names.
const maxListed = 20

func indented(lines []string) string {
	var text strings.Builder
	for _, line := range lines[:min(len(lines), maxListed)] {
		text.WriteString("\n  " + runs.Line(line, 200))
	}
	if more := len(lines) - maxListed; more > 0 {
		fmt.Fprintf(&text, "\n  and %d more", more)
	}
	return text.String()
}

func refuse(format string, args ...any) error { return runs.Errorf(runs.Refused, format, args...) }
