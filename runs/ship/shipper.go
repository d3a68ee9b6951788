package ship

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"

	"github.com/kballard/go-shellquote"

	"pitwall/agents/proc"
	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/runs/secrets"
)

// ErrDeclined is a person's no.
var ErrDeclined = runs.Errorf(runs.Refused, "Nothing was changed.")

// ErrShutDown is the cause with which a server that is exiting cancels its commands.
var ErrShutDown = errors.New("the Pitwall server was shut down")

// Request is a command, and the person who gave it.
type Request struct {
	Command Command
	// Name is the command as the person knows it, such as "/sc:config" or "pitwall env".
	Name   string
	Args   []string
	Caller engine.Caller
	// Show is given whole lines of plain text, without the last newline.
	Show func(string)
	// Agrees puts a question that takes yes or no. It is nil when there is nobody to ask.
	Agrees func(ctx context.Context, question string) bool
}

// Shipper runs the commands of one server.
type Shipper struct {
	engine *engine.Engine
	// working is held for reading by each command.
	working sync.RWMutex
	// drafts has, by checkout, the model's message for a commit that was agreed to and then failed.
	drafts sync.Map
}

// New makes a shipper. Call Restart before anything else.
func New(e *engine.Engine) *Shipper { return &Shipper{engine: e} }

// Restart ends the commands that a dead server left, and their processes.
func (s *Shipper) Restart(ctx context.Context) error {
	left, err := s.engine.Store.RunningCommands(ctx)
	for _, record := range left {
		proc.End(record.Tag)
		record.End(runs.CutOff)
		record.Error = "The Pitwall server died. Run the command again to finish it."
		err = errors.Join(err, s.engine.Store.SaveCommand(&record))
	}
	return err
}

// Busy reports whether a command is running.
func (s *Shipper) Busy() bool {
	if !s.working.TryLock() {
		return true
	}
	s.working.Unlock()
	return false
}

// Wait returns once every command has ended and is recorded.
func (s *Shipper) Wait() {
	s.working.Lock()
	defer s.working.Unlock()
}

// Run takes a command from its arguments to its record. No error of it holds a secret.
func (s *Shipper) Run(ctx context.Context, r Request) error {
	s.working.RLock()
	defer s.working.RUnlock()
	c := &Call{Name: r.Name, Engine: s.engine, caller: r.Caller, shipper: s, tag: s.engine.Store.ID + "-command-" + rand.Text()}
	c.out = &output{show: r.Show, secrets: secrets.NewMask(secrets.Own(r.Caller.Env))}
	err := c.run(ctx, r)
	if err == nil || errors.Is(err, ErrDeclined) {
		return err
	}
	code := runs.CodeOf(err)
	if code == "" {
		code = runs.Refused // a program's failure is no fault of the server, and does not belong in its log
	}
	return runs.Errorf(code, "%s", c.out.secrets.Hide(runs.Plain(err.Error())))
}

func (c *Call) run(ctx context.Context, r Request) error {
	placeErr := c.place(ctx, r.Command)
	o, err := r.Command.parse(r.Name, r.Args)
	switch {
	case err != nil:
		return err
	case o.help:
		c.Say("%s.\n%s", r.Command.Summary, r.Command.help(r.Name))
		return nil
	case placeErr != nil:
		return placeErr
	}
	unanswerable := !o.force && r.Agrees == nil
	c.Args, c.DryRun = o.args, o.dryRun || o.json || unanswerable
	plan, err := o.plan(ctx, c)
	switch {
	case err != nil:
		return err
	case o.json:
		return c.showJSON(plan, o.dryRun)
	}
	if text := plan.describe(); text != "" {
		c.Say("%s", text)
	}
	switch {
	case len(plan.Steps) == 0:
		return nil
	case o.dryRun:
		c.Say("This was a dry run. Nothing was changed.")
		return nil
	case unanswerable:
		return runs.Errorf(runs.Refused, "There is no terminal to ask on, so nothing was changed. Add --force to go ahead.")
	case !o.force && !r.Agrees(ctx, "Go ahead with "+r.Name+"?"):
		return ErrDeclined
	}
	return c.carryOut(ctx, r.Command.Words+" "+shellquote.Join(c.masked(r.Args)...), plan.Steps)
}

// place finds where the person is, and the secrets there. It runs no program in a checkout that has a commit.
func (c *Call) place(ctx context.Context, command Command) (err error) {
	if c.Dir, c.Env, err = c.Engine.Vouch(c.caller, "use "+c.Name); err != nil {
		return err
	}
	checkout, err := gitiso.Locate(ctx, c.Dir, c.Env)
	if c.Root = checkout.Root; errors.Is(err, gitiso.ErrNoRepository) {
		if c.Root, err = c.Dir, nil; !command.Anywhere {
			return runs.Errorf(runs.Refused, "%s is not in a git repository. Run %s in one.", c.Dir, c.Name)
		}
	}
	c.out.secrets = secrets.NewMask(secrets.InEnvFiles(c.Root, c.Dir), secrets.Own(c.Env))
	return err
}

func (c *Call) masked(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		args[i] = runs.Line(c.out.secrets.Hide(arg), 120)
	}
	return args
}

func (c *Call) showJSON(plan Plan, dryRun bool) error {
	if len(plan.Steps) > 0 && !dryRun {
		return runs.Errorf(runs.Invalid, "--json only lists, and this would change something. Leave it out, or add --dry-run.")
	}
	text, err := c.out.secrets.HideJSON(plan.Data)
	if err == nil {
		c.out.show(text)
	}
	return err
}
