package gitiso

import (
	"context"
	"sync"
)

// locks are named locks whose wait can be cancelled.
type locks struct {
	mu   sync.Mutex
	held map[string]chan struct{} // closed on unlock
}

func (l *locks) lock(ctx context.Context, name string) (unlock func(), err error) {
	for ctx.Err() == nil {
		l.mu.Lock()
		freed, taken := l.held[name]
		if !taken {
			if l.held == nil {
				l.held = map[string]chan struct{}{}
			}
			freed = make(chan struct{})
			l.held[name] = freed
		}
		l.mu.Unlock()
		if !taken {
			return func() {
				l.mu.Lock()
				delete(l.held, name)
				l.mu.Unlock()
				close(freed)
			}, nil
		}
		select {
		case <-freed:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

func (l *locks) with(ctx context.Context, name string, do func() error) error {
	unlock, err := l.lock(ctx, name)
	if err != nil {
		return err
	}
	defer unlock()
	return do()
}
