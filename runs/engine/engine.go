// Package engine is the only writer of run state. It admits dispatches, gives each live run one
// goroutine that takes it from the queue to its result, and carries out what people ask of runs at rest.
package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"

	"pitwall/agents"
	"pitwall/agents/pi"
	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/feed"
	"pitwall/storage"
	"pitwall/storage/config"
)

// Config is what an engine is made of.
type Config struct {
	AgentDir, DataDir string
	Store             *storage.Store
	Yard              *gitiso.Yard
	Feed              *feed.Feed
	Place             pi.Placement
	// Token is kept out of every child's environment.
	Token string
}

// Engine runs every run of one data folder.
type Engine struct {
	Config
	gate     gate
	crew     crew
	library  agents.Library
	prober   pi.Prober
	parents  sync.Map // session to *Caller, while its pi is connected
	reported sync.Map // warnings that a parent has had
	watchers atomic.Int32
	budgets  atomic.Pointer[config.Budgets] // as the settings last had them

	// admitting is held from the commit that makes a run live until the run has its worker.
	admitting sync.Mutex
	closed    bool
}

// New makes an engine. Call Restart before anything else.
func New(c Config) *Engine {
	e := &Engine{Config: c, prober: pi.Prober{Place: c.Place, AgentDir: c.AgentDir}}
	e.budgets.Store(&config.Budgets{})
	settings, _ := e.Settings() // a dispatch reports the error
	e.gate.resize(settings.Slots)
	return e
}

// Run cleans up now and then until the context ends. Then it parks every live run and waits for that.
func (e *Engine) Run(ctx context.Context) {
	e.cleanUpUntil(ctx)
	e.admitting.Lock()
	e.closed = true
	e.admitting.Unlock()
	for _, w := range e.crew.all() {
		w.cancel(errShutDown)
	}
	e.crew.running.Wait()
}

var (
	errClosed   = runs.Errorf(runs.Closing, "The Pitwall server is shutting down. Try again in a moment.")
	errShutDown = &halt{runs.Park, "the server was shut down.", runs.Quiet}
)

// Settings reads the settings as they are now.
func (e *Engine) Settings() (config.Settings, error) {
	settings, err := config.Load(e.AgentDir)
	if err == nil { // a broken file lifts no cap
		e.budgets.Store(new(settings.Budgets))
	}
	return withOwnNames(settings), err
}

// Configure saves changes to the settings, as config.Update takes them, and applies them to the queue.
func (e *Engine) Configure(changes map[string]any) error {
	if err := config.Update(e.AgentDir, changes); err != nil {
		return err
	}
	settings, err := e.Settings()
	if err == nil {
		e.gate.resize(settings.Slots)
		e.Feed.Publish(feed.Stored)
	}
	return err
}

// Watch tells the engine that a browser is open, so that children's dialogs are worth showing.
func (e *Engine) Watch() (stop func()) {
	e.watchers.Add(1)
	return func() { e.watchers.Add(-1) }
}

// Busy reports whether any run is live or being worked on.
func (e *Engine) Busy() bool { return len(e.crew.all()) > 0 }

// Retire refuses all further work, unless the engine is busy, and reports whether it now does.
func (e *Engine) Retire() bool {
	e.admitting.Lock()
	defer e.admitting.Unlock()
	e.closed = e.closed || !e.Busy()
	return e.closed
}

func (e *Engine) runDir(id int64) string {
	return filepath.Join(e.DataDir, "runs", strconv.FormatInt(id, 10))
}

func (e *Engine) session(id int64) pi.Session {
	return pi.Session(filepath.Join(e.runDir(id), "session.jsonl"))
}

func (e *Engine) tag(id int64) string { return fmt.Sprintf("%s-%d", e.Store.ID, id) }

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
