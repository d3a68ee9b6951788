package pi

import "sync"

// inboxSize bounds the records that wait for a child's worker. Past half of it, streamed text is dropped,
// since the session file has it; when it is full, the child waits.
const inboxSize = 512

// inbox holds a child's records.
type inbox struct {
	records chan Record
	ignored chan struct{}
	// ignore drops all further records.
	ignore func()
}

func newInbox() *inbox {
	ignored := make(chan struct{})
	return &inbox{make(chan Record, inboxSize), ignored, sync.OnceFunc(func() { close(ignored) })}
}

func (b *inbox) Records() <-chan Record { return b.records }

func (b *inbox) deliver(line []byte) {
	if record, ok := parseRecord(line); ok && (record.Type != MessageUpdate || len(b.records) < inboxSize/2) {
		select {
		case b.records <- record:
		case <-b.ignored:
		}
	}
}
