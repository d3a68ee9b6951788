package pi

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"uuid"

	"github.com/natefinch/atomic"

	"pitwall/runs"
)

// Session is the path of a child's session file, which is the run's transcript and the truth about its usage.
// Offsets into it count from the end of the header, whose length changes when the run moves.
type Session string

// cutOffEntry is the type of the entry with which the child extension marks a request that was cut off.
const cutOffEntry = "pitwall-cut-off"

type header struct {
	Type      string    `json:"type"`
	Version   int       `json:"version"`
	ID        string    `json:"id"`
	Timestamp time.Time `json:"timestamp"`
	Cwd       string    `json:"cwd"`
}

// Place makes the session, or moves it, so that pi will work in dir. With a header in place, pi saves each entry at once.
func (s Session) Place(dir string) error {
	head, body, err := s.split()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		head = newHeader()
	case err != nil:
		return err
	case head.Cwd == dir:
		return nil
	}
	head.Cwd = dir
	return s.write(head, body)
}

// CopyTo starts another session with this one's whole entries, and gives their length.
func (s Session) CopyTo(other Session) (offset int64, err error) {
	head, body, err := s.split()
	if err != nil {
		return 0, err
	}
	body = body[:bytes.LastIndexByte(body, '\n')+1]
	head.ID = uuid.New().String()
	return int64(len(body)), other.write(head, body)
}

func newHeader() header {
	return header{Type: "session", Version: 3, ID: uuid.New().String(), Timestamp: time.Now().UTC().Truncate(time.Millisecond)}
}

func (s Session) split() (head header, body []byte, err error) {
	all, err := os.ReadFile(string(s))
	if err != nil {
		return head, nil, err
	}
	first, body, _ := bytes.Cut(all, []byte("\n"))
	if json.Unmarshal(first, &head) != nil || head.Type != "session" {
		head = newHeader()
	}
	return head, body, nil
}

func (s Session) write(head header, body []byte) error {
	if err := os.MkdirAll(filepath.Dir(string(s)), 0o700); err != nil {
		return err
	}
	first, _ := json.Marshal(head)
	if len(body) == 0 { // nothing to lose, so not worth the wait for the disk
		return os.WriteFile(string(s), append(first, '\n'), 0o600)
	}
	return atomic.WriteFile(string(s), io.MultiReader(bytes.NewReader(first), strings.NewReader("\n"), bytes.NewReader(body)))
}

// scan shows each entry from the offset on to see, and gives the offset after the last. It skips a line that a crash tore.
func (s Session) scan(offset int64, see func(entry)) (int64, error) {
	file, err := os.Open(string(s))
	if errors.Is(err, fs.ErrNotExist) {
		return offset, nil
	} else if err != nil {
		return offset, err
	}
	defer file.Close()
	r := bufio.NewReader(file)
	first, _ := r.ReadBytes('\n')
	if _, err := file.Seek(int64(len(first))+offset, io.SeekStart); err != nil {
		return offset, err
	}
	r.Reset(file)
	for line := range lines(r) {
		offset += int64(len(line))
		if e := (entry{}); decode(line, &e) {
			see(e)
		}
	}
	return offset, nil
}

// Reply is where a conversation stands since its last user message.
type Reply struct {
	// Text is the last thing that the child said.
	Text string
	// Stop is why its last message ended: stop, length, toolUse, aborted or error; empty before the first.
	Stop  string
	Error string
}

// Final reports whether the child has finished its answer.
func (r Reply) Final() bool { return r.Stop == "stop" || r.Stop == "length" }

// Progress is what a stretch of a session adds to a run.
type Progress struct {
	Offset  int64
	Charges []runs.Charge
	// Heard counts the user messages.
	Heard int
	// Context is the tokens of the last request; 0 when there was none.
	Context int64
	Reply   Reply
	// CutOff tells that a request ended before its provider had reported all its usage.
	CutOff bool
}

// Read follows the session from an offset, at which the conversation stood at reply.
func (s Session) Read(offset int64, reply Reply) (p Progress, err error) {
	p.Reply = reply
	p.Offset, err = s.scan(offset, func(e entry) {
		m := e.Message
		if charge, ok := e.charge(); ok {
			p.Charges = append(p.Charges, charge)
		}
		p.CutOff = p.CutOff || e.Custom == cutOffEntry
		switch m.Role {
		case "user":
			p.Heard++
			p.Reply = Reply{}
		case "assistant":
			p.Reply.Stop, p.Reply.Error = m.StopReason, m.ErrorMessage
			if text := m.Content.text(); strings.TrimSpace(text) != "" {
				p.Reply.Text = text
			}
			if tokens := m.Usage.plain().Tokens(); tokens > 0 {
				p.Context = tokens
			}
		}
	})
	return p, err
}
