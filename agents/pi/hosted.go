package pi

import (
	"errors"
	"fmt"
	"time"

	"pitwall/agents/proc"
)

// closeLimit is how long a host may take to end one child.
const closeLimit = 3 * time.Second

// hostedChild is one session in a host.
type hostedChild struct {
	*inbox
	host             *host
	id               int
	tag              string
	left             func(lost bool)
	opened, finished chan struct{}
	// reason is why the child went unasked; empty when it was closed.
	reason string
}

func (c *hostedChild) Send(command any) error { return c.host.send(hostLine{c.id, command}) }

// finish is called once, by whoever took the child off its host's list.
func (c *hostedChild) finish(reason string) {
	c.reason = reason
	select {
	case <-c.opened:
		c.left(reason != "")
	default:
		c.left(false)
	}
	close(c.records)
	close(c.finished)
}

func (c *hostedChild) Close() error {
	c.ignore()
	kill := time.AfterFunc(closeLimit, c.host.kill)
	_ = c.Send(command{"type": "close"})
	<-c.finished
	kill.Stop()
	proc.Sweep(c.tag)
	if c.reason != "" {
		return fmt.Errorf("%w: %s", ErrDisplaced, c.reason)
	}
	return errors.New("the child was closed")
}
