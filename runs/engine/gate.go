package engine

import (
	"sync"
	"sync/atomic"
	"time"

	"pitwall/runs"
	"pitwall/runs/sched"
)

// gate puts the scheduler behind a lock, and wakes each worker whose wait reason changes.
type gate struct {
	// guests counts down, giving an id to each holder of a lane that is no run.
	guests atomic.Int64

	mu        sync.Mutex
	scheduler sched.Scheduler
	waits     map[int64]runs.Waiting
	bells     map[int64]chan<- struct{}
	thaws     map[string]time.Time // when each provider's cool-down ends
}

// claim is a need, and where to ring when it gets nearer to being met.
type claim struct {
	sched.Need
	bell chan<- struct{}
}

func (g *gate) change(apply func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	apply()
	before := g.waits
	g.waits = g.scheduler.Waits()
	for run, was := range before {
		if g.waits[run].WaitReason != was.WaitReason {
			select {
			case g.bells[run] <- struct{}{}:
			default:
			}
		}
	}
}

func (g *gate) resize(slots int) { g.change(func() { g.scheduler.Resize(slots) }) }

func (g *gate) ask(claims ...claim) {
	g.change(func() {
		if g.bells == nil {
			g.bells = map[int64]chan<- struct{}{}
		}
		for _, c := range claims {
			g.bells[c.Run] = c.bell
			g.scheduler.Ask(c.Need)
		}
	})
}

// cool keeps runs that have not started from a provider, for at least the pause.
func (g *gate) cool(provider string, blocker int64, pause time.Duration) {
	g.change(func() {
		if g.thaws == nil {
			g.thaws = map[string]time.Time{}
		}
		until := time.Now().Add(pause)
		if until.Before(g.thaws[provider]) {
			return
		}
		g.thaws[provider] = until
		g.scheduler.Cool(provider, blocker)
		time.AfterFunc(pause, func() {
			g.change(func() {
				if g.thaws[provider].Equal(until) {
					g.scheduler.Thaw(provider)
				}
			})
		})
	})
}

func (g *gate) release(run int64) {
	g.change(func() {
		delete(g.bells, run)
		g.scheduler.Release(run)
	})
}

// waiting is the zero value once the run holds what it asked for.
func (g *gate) waiting(run int64) runs.Waiting {
	g.mu.Lock()
	defer g.mu.Unlock()
	waiting := g.waits[run]
	waiting.Blocker = max(waiting.Blocker, 0)
	return waiting
}

// Slots gives how many slots are in use, and how many there are.
func (e *Engine) Slots() (busy, total int) {
	e.gate.mu.Lock()
	defer e.gate.mu.Unlock()
	return e.gate.scheduler.Slots()
}
