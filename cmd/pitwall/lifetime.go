package main

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"pitwall/handlers"
)

// idleLife is how long a server that started by itself stays with no pi, run or browser.
const idleLife = 30 * time.Minute

// lifetime ends a server that nobody needs, or that a newer binary is waiting to replace.
type lifetime struct {
	site     *handlers.Server
	built    time.Time
	idleLife time.Duration
	outdated chan struct{}
	replaced atomic.Bool
}

func (l *lifetime) makeWay(built time.Time) bool {
	if !built.After(l.built) {
		return false
	}
	select {
	case l.outdated <- struct{}{}:
	default:
	}
	return l.retire()
}

func (l *lifetime) retire() bool {
	if l.site.Shipper.Busy() || !l.site.Engine.Retire() {
		return false
	}
	if !l.replaced.Swap(true) {
		slog.Info("making way for a newer pitwall")
	}
	l.site.Shutdown()
	return true
}

func (l *lifetime) watch(ctx context.Context) {
	tick := time.NewTicker(time.Minute)
	defer tick.Stop()
	outdated, lastBusy := false, time.Now()
	for {
		select {
		case <-l.outdated:
			outdated = true
			tick.Reset(time.Second)
		case <-tick.C:
		case <-ctx.Done():
			return
		}
		switch {
		case outdated && l.retire():
		case l.site.Engine.Busy():
			lastBusy = time.Now()
		case l.idleLife > 0 && min(time.Since(lastBusy), time.Since(l.site.LastSeen())) >= l.idleLife && l.site.Engine.Retire():
			l.site.Shutdown()
		}
	}
}
