package pi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"pitwall/agents/proc"
	"pitwall/runs"
)

const (
	// A host with children that misses this many pings in a row is killed.
	missedPings  = 5
	pingInterval = time.Second
	// hostLife is how many children one host opens, which bounds what the user's extensions can leak.
	hostLife = 500
)

// errDeclined is a host's word that a child belongs in a process of its own.
var errDeclined = errors.New("declined")

// host is one pi process in which many children run, each a session opened through pi's SDK.
// Every line to it and from it names a child by a number; 0 is the host itself.
type host struct {
	*process
	ready chan struct{}
	heard atomic.Bool
	// tainted is set once the host has failed, or an extension has thrown where it should not.
	tainted atomic.Bool

	mu       sync.Mutex
	children map[int]*hostedChild
	opened   int
	watching bool
}

type hostLine struct {
	Child   int `json:"child"`
	Command any `json:"command"`
}

// hostNews is a host's own record about a child, or about itself.
type hostNews struct {
	Host   string `json:"host"` // ready, tainted, pong; opened, closed
	Reason string `json:"reason"`
}

func startHost(sources, tag string, spec Spec) (h *host, err error) {
	h = &host{ready: make(chan struct{}), children: map[int]*hostedChild{}}
	argv := append(spec.Parent.program(), "--mode", "rpc", "--no-session", "--no-approve", "--no-extensions", "--no-skills",
		"--no-prompt-templates", "--no-themes", "--no-context-files", "--extension", filepath.Join(sources, "host.ts"))
	// With less for young objects a batch is slower, and with more it only takes memory. The host gives its children the user's own options back.
	options := proc.Getenv(spec.Env, "NODE_OPTIONS")
	env := append(slices.Clip(spec.Env), "NODE_OPTIONS=--max-semi-space-size=16 "+options, "PITWALL_NODE_OPTIONS="+options)
	if h.process, err = spawn(argv, spec.home(), env, tag, h.route); err != nil {
		return nil, err
	}
	go func() {
		<-h.gone
		h.tainted.Store(true)
		h.mu.Lock()
		left := h.children
		h.children = nil
		h.mu.Unlock()
		for _, c := range left {
			c.finish(h.end().Error())
		}
	}()
	return h, nil
}

func (h *host) route(line []byte) {
	h.heard.Store(true)
	number, record, _ := bytes.Cut(line, []byte(" "))
	id, _ := strconv.Atoi(string(number))
	var news hostNews
	if bytes.HasPrefix(record, []byte(`{"host":`)) {
		_ = json.Unmarshal(record, &news)
	}
	h.mu.Lock()
	c := h.children[id]
	if news.Host == "closed" {
		delete(h.children, id)
	}
	h.mu.Unlock()
	switch {
	case news.Host == "ready":
		close(h.ready)
	case news.Host == "tainted":
		if !h.tainted.Swap(true) {
			slog.Warn("a shared host is given up, and children run in processes of their own for a while", "why", runs.Line(news.Reason, 300))
		}
	case c == nil:
	case news.Host == "":
		c.deliver(record)
	case news.Host == "opened":
		close(c.opened)
	default:
		c.finish(news.Reason)
	}
}

// usable reports whether the host can take another child.
func (h *host) usable() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return !h.tainted.Load() && h.opened < hostLife
}

// opening is what a host needs to know to open a child, or to get ready for one.
func opening(kind string, spec Spec) command {
	extensions, discover := spec.Parent.extensions()
	return command{
		"type": kind, "dir": spec.Dir, "session": spec.Session, "tag": spec.Tag, "shellPrefix": proc.MarkingCommand(spec.Tag),
		"trusted": spec.trust(), "extensions": extensions, "discover": discover, "model": spec.Parent.Model,
	}
}

func (h *host) await(ctx context.Context) error {
	select {
	case <-h.ready:
		return nil
	case <-h.gone:
	case <-time.After(bootLimit / 2):
		h.kill()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return fmt.Errorf("%w: %w", errDeclined, h.end())
}

// open gives a child that is ready for commands. left is called once the child is no longer in the host.
func (h *host) open(ctx context.Context, spec Spec, left func(lost bool)) (Child, error) {
	c := &hostedChild{host: h, inbox: newInbox(), tag: spec.Tag, left: left, opened: make(chan struct{}), finished: make(chan struct{})}
	if err := h.await(ctx); err != nil || !h.add(c) {
		left(false)
		return nil, errors.Join(errDeclined, err)
	}
	_ = c.Send(opening("open", spec)) // a host that cannot be written to is found out by its pings
	select {
	case <-c.opened:
		return c, nil
	case <-c.finished:
	case <-ctx.Done():
	case <-time.After(bootLimit / 2):
	}
	return nil, fmt.Errorf("%w: %w", errDeclined, c.Close())
}

func (h *host) add(c *hostedChild) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.children == nil {
		return false
	}
	h.opened++
	c.id, h.children[h.opened] = h.opened, c
	if !h.watching {
		h.watching = true
		go h.watch()
	}
	return true
}

// watch kills a host that hangs. It ends with the last child, so that an idle host costs no CPU.
func (h *host) watch() {
	for missed := 0; ; {
		select {
		case <-time.After(pingInterval):
		case <-h.gone:
			return
		}
		h.mu.Lock()
		h.watching = len(h.children) > 0
		watching := h.watching
		h.mu.Unlock()
		if missed++; h.heard.Swap(false) {
			missed = 0
		}
		if !watching {
			return
		} else if missed >= missedPings || h.send(hostLine{0, command{"type": "ping"}}) != nil {
			h.kill()
		}
	}
}
