package ship

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"pitwall/agents/proc"
	"pitwall/runs"
	"pitwall/runs/engine"
)

// Call is one use of a command, as its planner and its steps see it.
type Call struct {
	// Name is the command as the person knows it, such as "/sc:config" or "pitwall env".
	Name string
	// Args are the arguments that are no flags.
	Args []string
	// Dir is where the person is. Root is the top of the checkout around that, or Dir outside git.
	Dir, Root string
	// Env is the person's environment. It is never stored.
	Env []string
	// DryRun is true when no step will be carried out, so that a planner should spend nothing.
	DryRun bool
	Engine *engine.Engine

	caller  engine.Caller
	shipper *Shipper
	out     *output
	tag     string
}

// Say shows a line and, once the steps have begun, records it.
func (c *Call) Say(format string, args ...any) { c.out.say(fmt.Sprintf(format, args...)) }

// Program finds a program on the person's PATH. A planner calls it, so that a missing one is named before any change.
func (c *Call) Program(name string) (string, error) {
	path, ok := proc.Find(name, c.Env)
	if !ok {
		return "", runs.Errorf(runs.Refused, "%s is not on the PATH. Install it, then run %s again. Nothing was changed.", name, c.Name)
	}
	return path, nil
}

// Ask runs a command as Attend does, but gives its standard output and shows nothing. Its error ends with the program's.
func (c *Call) Ask(ctx context.Context, cmd *exec.Cmd) (string, error) {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := c.Attend(ctx, cmd)
	if err != nil && stderr.Len() > 0 {
		err = fmt.Errorf("%w: %s", err, strings.TrimSpace(runs.Tail(c.out.secrets.Hide(runs.Plain(stderr.String())), 2<<10)))
	}
	return strings.TrimSpace(stdout.String()), err
}

// Attend runs any command to its end. Unless the command says otherwise, it runs in Root with the person's
// environment, and what it prints is shown. It has no terminal, and ends with all its processes if the context does.
func (c *Call) Attend(ctx context.Context, cmd *exec.Cmd) error {
	defer c.out.flush()
	if cmd.Dir == "" {
		cmd.Dir = c.Root
	}
	if cmd.Env == nil {
		cmd.Env = c.Env
	}
	for _, stream := range []*io.Writer{&cmd.Stdout, &cmd.Stderr} {
		if *stream == nil {
			*stream = c.out
		}
	}
	return proc.Attend(ctx, cmd, c.tag)
}
