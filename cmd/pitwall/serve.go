package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"pitwall/agents/extension"
	"pitwall/agents/pi"
	"pitwall/gitiso"
	"pitwall/handlers"
	"pitwall/runs/engine"
	"pitwall/runs/feed"
	"pitwall/runs/flow"
	"pitwall/runs/outbox"
	"pitwall/runs/ship"
	"pitwall/storage"
)

const defaultAddr = "127.0.0.1:7433"

var errServed = errors.New("a server is already running")

func serveCommand() *cobra.Command {
	var detached bool
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Run the server in the foreground",
		Long:    "Run the server in the foreground, and print the dashboard's link. pi and the other commands start one by themselves.",
		Example: "  PITWALL_ADDR=127.0.0.1:9000 pitwall serve",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			h, err := findHome()
			if err != nil {
				return err
			}
			s := service{home: h, addr: os.Getenv("PITWALL_ADDR"), ready: func(_ context.Context, site *handlers.Server) {
				fmt.Printf("Pitwall is serving %s. Ctrl-C parks its runs and stops it.\nDashboard: %s\n", h, site.Link(handlers.LinkOrder{}))
			}}
			if detached {
				s.idleLife, s.ready = idleLife, func(context.Context, *handlers.Server) {}
			}
			if err = s.run(cmd.Context()); !errors.Is(err, errServed) {
				return err
			} else if detached {
				return nil
			}
			link, err := newLink(cmd.Context(), handlers.LinkOrder{})
			if err != nil {
				return err
			}
			return fmt.Errorf("%w for %s; `pitwall shutdown` stops it.\nDashboard: %s", errServed, h, link)
		},
	}
	cmd.Flags().BoolVar(&detached, "detached", false, "exit after 30 minutes with no pi, run or browser")
	_ = cmd.Flags().MarkHidden("detached")
	return cmd
}

// service is one server's life.
type service struct {
	home home
	addr string
	demo bool
	// idleLife is how long it stays with nobody there; zero for ever.
	idleLife time.Duration
	// ready runs once the server answers, and must return when its context ends.
	ready func(context.Context, *handlers.Server)
}

func (s service) run(ctx context.Context) error {
	release, err := s.takeLock(ctx)
	if err != nil {
		return err
	}
	defer release()
	self, err := ownBinary()
	if err != nil {
		return err
	}
	listener, err := listen(s.addr, defaultAddr)
	if err != nil {
		return err
	}
	defer listener.Close()
	store, err := storage.Open(ctx, s.home.data("pitwall.db"))
	if err != nil {
		return err
	}
	defer store.Close()
	place := pi.NewPool(s.home.sources(), store.ID)
	defer place.Close()
	e, err := s.newEngine(store, place)
	if err != nil {
		return err
	}
	s.refreshExtension(self)

	ctx, shutdown := context.WithCancel(ctx)
	defer shutdown()
	parked := make(chan struct{})
	site := &handlers.Server{
		Engine: e, Flows: flow.New(e), Outbox: outbox.New(store, e.Feed), URL: "http://" + listener.Addr().String(), Binary: self.path, Demo: s.demo,
		Shipper: ship.New(e), Shutdown: shutdown, Closing: parked, StartDemo: s.demoStarter(self),
	}
	life := &lifetime{site: site, built: self.built, idleLife: s.idleLife, outdated: make(chan struct{}, 1)}
	site.MakeWay, site.Replaced = life.makeWay, life.replaced.Load
	web := &http.Server{Handler: site.Handler(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}

	var background sync.WaitGroup
	defer background.Wait()
	if err = errors.Join(e.Restart(ctx), site.Flows.Restart(ctx), site.Shipper.Restart(ctx)); err == nil {
		err = s.home.publish(address{site.URL, e.Token, os.Getpid()})
	}
	if err != nil {
		shutdown()
	} else {
		background.Go(func() { _ = web.Serve(listener); shutdown() })
		background.Go(func() { life.watch(ctx) })
		background.Go(func() { s.ready(ctx, site) })
	}
	// The API outlasts the engine, so that those who wait are told that their runs are parked.
	e.Run(ctx)
	site.Flows.Wait()
	_ = os.Remove(s.home.addressFile())
	close(parked)
	grace, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if web.Shutdown(grace) != nil {
		_ = web.Close()
	}
	site.Shipper.Wait()
	return err
}

func (s service) takeLock(ctx context.Context) (release func(), err error) {
	if err := s.home.prepare(); err != nil {
		return nil, err
	}
	// A client that looks for a server holds the lock for an instant.
	ctx, cancel := context.WithTimeout(ctx, 250*time.Millisecond)
	defer cancel()
	lock := s.home.lock()
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, errServed
	} else if err != nil {
		return nil, s.home.explain(err)
	}
	_ = os.Remove(s.home.addressFile())
	return func() { _ = lock.Close() }, nil
}

func (s service) newEngine(store *storage.Store, place pi.Placement) (*engine.Engine, error) {
	if err := extension.Unpack(s.home.sources()); err != nil {
		return nil, s.home.explain(err)
	}
	yard, err := gitiso.Open(s.home.data(), store.ID)
	if err != nil {
		return nil, s.home.explain(err)
	}
	return engine.New(engine.Config{
		AgentDir: string(s.home), DataDir: s.home.data(), Store: store, Yard: yard, Feed: &feed.Feed{},
		Place: place, Token: rand.Text(),
	}), nil
}

// refreshExtension keeps an installed extension in step with the newest binary.
func (s service) refreshExtension(self binary) {
	if path, installed := extension.Installed(string(s.home)); installed && (path == self.path || binaryAt(path).built.Before(self.built)) {
		if err := extension.Install(string(s.home), self.path); err != nil {
			slog.Warn("the extension was not updated", "err", err)
		}
	}
}

func listen(addr, usual string) (net.Listener, error) {
	host, _, err := net.SplitHostPort(cmp.Or(addr, usual))
	if err != nil || host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return nil, fmt.Errorf("PITWALL_ADDR is %q, but must be a loopback address with a port, such as %s. From another machine, use an SSH tunnel", addr, defaultAddr)
	}
	listener, err := net.Listen("tcp", cmp.Or(addr, usual))
	if err != nil && addr == "" {
		listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return nil, fmt.Errorf("%w. Set PITWALL_ADDR to a free port, or unset it", err)
	}
	return listener, nil
}

func shutdownCommand() *cobra.Command {
	return &cobra.Command{
		Use: "shutdown", Short: "Park every live run and stop the server", Example: "  pitwall shutdown", Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			h, err := findHome()
			if err != nil {
				return err
			}
			stopped, err := shutDown(cmd.Context(), h)
			if err == nil {
				fmt.Println(map[bool]string{true: "The server has stopped. Runs that were live are parked.", false: "No server is running."}[stopped])
			}
			return err
		},
	}
}

// shutDown returns once the server has gone, and reports whether there was one.
func shutDown(ctx context.Context, h home) (was bool, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Minute, fmt.Errorf("the server has not stopped within a minute. See %s", h.data(logName)))
	defer cancel()
	var asked address
	for h.served() {
		was = true
		if a, ok := h.address(); ok && asked.PID != 0 && a != asked {
			break // something has started another since
		} else if ok && asked.PID == 0 && (client{h, a}).send(ctx, http.MethodPost, "shutdown", "", nil, nil) == nil {
			asked = a
		}
		if err := pause(ctx); err != nil {
			return was, err
		}
	}
	return was, nil
}
