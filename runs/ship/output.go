package ship

import (
	"bytes"
	"strings"
	"sync"

	"pitwall/runs"
	"pitwall/runs/secrets"
)

const (
	// maxRecorded is how much of the end of a command's output its record keeps.
	maxRecorded = 32 << 10
	// maxPending is the longest line that is held back until it ends.
	maxPending = 64 << 10
	// stepMark leads the line with which a step begins.
	stepMark = "→ "
)

// output is the one way from a command to the person and the record. It passes whole lines, since only in those can
// it find the secrets.
type output struct {
	show    func(string)
	secrets *secrets.Mask

	mu      sync.Mutex // held while a line is shown, to keep lines in order
	pending []byte
	inKey   bool
	tail    string
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.pending = append(o.pending, p...)
	// A carriage return at the very end may be half of a CRLF.
	end := bytes.LastIndexAny(bytes.TrimSuffix(o.pending, []byte("\r")), "\r\n") + 1
	if end == 0 && len(o.pending) > maxPending {
		if end = bytes.LastIndexByte(o.pending, ' ') + 1; end == 0 {
			end = len(o.pending)
		}
	}
	o.pass(end)
	return len(p), nil
}

func (o *output) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.pass(len(o.pending))
	o.inKey = false
}

func (o *output) say(text string) {
	_, _ = o.Write([]byte(text + "\n"))
	o.flush()
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// pass shows the first so many of the pending bytes.
func (o *output) pass(n int) {
	if n == 0 {
		return
	}
	text := runs.Plain(lineEnds.Replace(string(o.pending[:n])))
	o.pending = append(o.pending[:0], o.pending[n:]...)
	if text, o.inKey = secrets.WithoutKeys(text, o.inKey); text == "" {
		return
	}
	text = strings.TrimSuffix(o.secrets.Hide(text), "\n")
	o.tail = runs.Tail(o.tail+text+"\n", maxRecorded)
	o.show(text)
}

func (o *output) recorded() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.tail
}

// sinceStep gives what the current step has printed.
func (o *output) sinceStep() string {
	text := o.recorded()
	return text[strings.LastIndex(text, "\n"+stepMark)+1:]
}
