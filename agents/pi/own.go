package pi

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
)

// OwnProcess is the placement that gives each child a `pi --mode rpc` to itself. It is always right, and slow to start.
type OwnProcess struct {
	// Sources is the folder of the extension's files.
	Sources string
}

// Open starts the process and does not wait for it to boot.
func (p OwnProcess) Open(_ context.Context, spec Spec) (Child, error) { return p.open(spec) }

func (p OwnProcess) open(spec Spec) (c *ownChild, err error) {
	c = &ownChild{inbox: newInbox()}
	// Ours goes before any other extension, so that it is the first to see each event.
	argv := slices.Insert(spec.commandLine(), len(spec.Parent.program()), "--extension", filepath.Join(p.Sources, "child.ts"))
	if c.process, err = spawn(argv, spec.Dir, spec.Env, spec.Tag, c.deliver); err != nil {
		return nil, err
	}
	go func() {
		<-c.gone
		close(c.records)
	}()
	return c, nil
}

// Warm does nothing.
func (OwnProcess) Warm(Spec) func() { return func() {} }

// Reclaim waits for the child's pi, and sweeps.
func (OwnProcess) Reclaim(ctx context.Context, tag string) { reclaim(ctx, tag) }

type ownChild struct {
	*process
	*inbox
}

func (c *ownChild) Send(command any) error { return c.send(command) }

func (c *ownChild) Close() error {
	c.ignore()
	return c.end()
}

// move gives a child that booted with no session its run's session, directory and tag.
func (c *ownChild) move(ctx context.Context, spec Spec) error {
	d := Driver{c}
	if _, err := d.brief(ctx, &Brief{Tools: []string{}, Fenced: []string{}}); err != nil { // which shows that our extension is there
		return err
	}
	c.retag(spec.Tag)
	// The extensions load again at the switch, so the process must be in its place before that.
	if err := d.call(ctx, command{"type": "prompt", "message": "/pitwall-move " + spec.Tag + " " + spec.Dir}, nil, nil); err != nil {
		return err
	}
	var switched struct{ Cancelled bool }
	if err := d.call(ctx, command{"type": "switch_session", "sessionPath": spec.Session}, &switched, nil); err != nil || !switched.Cancelled {
		return err
	}
	return errors.New("an extension cancelled the switch")
}
