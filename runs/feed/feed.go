// Package feed tells listeners that runs have changed. A notice carries no state: the listener
// reads what it needs afterwards, so a slow one skips steps and never holds up the engine.
package feed

import "sync"

// Change says what kind of thing changed.
type Change uint8

// The kinds of change.
const (
	// Stored is a commit: a state, usage, edits, a result, trust or settings.
	Stored Change = 1 << iota
	// Streamed is what lives in memory only: a draft, an activity, a wait reason, a dialog.
	Streamed
)

// Feed is ready for use as its zero value.
type Feed struct {
	mu        sync.Mutex
	listeners map[chan struct{}]Change
}

// Listen gives a channel that is ready after any change of the given kinds. Changes that come
// before the listener has looked are folded into one.
func (f *Feed) Listen(kinds Change) (changed <-chan struct{}, stop func()) {
	ch := make(chan struct{}, 1)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.listeners == nil {
		f.listeners = map[chan struct{}]Change{}
	}
	f.listeners[ch] = kinds
	return ch, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.listeners, ch)
	}
}

// Publish never blocks.
func (f *Feed) Publish(change Change) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for ch, kinds := range f.listeners {
		if kinds&change != 0 {
			select {
			case ch <- struct{}{}:
			default:
			}
		}
	}
}
