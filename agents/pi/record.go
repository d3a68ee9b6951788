package pi

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"iter"
	"strings"
	"time"

	"pitwall/runs"
)

// Record is one line of a child's output, with only the fields that Pitwall reads.
type Record struct {
	Type string `json:"type"`
	ID   string `json:"id"`

	// A response to a command.
	Command string          `json:"command"`
	Success bool            `json:"success"`
	Error   string          `json:"error"`
	Data    json.RawMessage `json:"data"`

	Update struct {
		Type  string `json:"type"`
		Delta string `json:"delta"`
	} `json:"assistantMessageEvent"`

	Tool string  `json:"toolName"`
	Call string  `json:"toolCallId"`
	Args toolArg `json:"args"`

	// A retry.
	Attempt      int    `json:"attempt"`
	DelayMs      int64  `json:"delayMs"`
	ErrorMessage string `json:"errorMessage"`

	// A request to the user interface. In other records, message is an object and Text stays empty.
	Method    string   `json:"method"`
	Title     string   `json:"title"`
	Text      string   `json:"message"`
	Options   []string `json:"options"`
	Prefill   string   `json:"prefill"`
	TimeoutMs int64    `json:"timeout"`
}

// The types of record that Pitwall acts on.
const (
	Response        = "response"
	MessageStart    = "message_start"
	MessageUpdate   = "message_update"
	TurnStart       = "turn_start"
	TurnEnd         = "turn_end"
	ToolStart       = "tool_execution_start"
	ToolEnd         = "tool_execution_end"
	RetryStart      = "auto_retry_start"
	CompactionStart = "compaction_start"
	CompactionEnd   = "compaction_end"
	UIRequest       = "extension_ui_request"
	Settled         = "agent_settled"
)

// toolArg holds the arguments by which a person knows a call.
type toolArg struct {
	Command string `json:"command"`
	Pattern string `json:"pattern"`
	Path    string `json:"path"`
	Query   string `json:"query"`
}

// Summary is the call's main argument, on one line.
func (a toolArg) Summary() string {
	return runs.Line(a.Command+" "+a.Pattern+" "+a.Query+" "+a.Path, 160)
}

// Dialog gives the record's question, if it is one that blocks the child until it is answered.
func (r Record) Dialog(patience time.Duration) (runs.Dialog, bool) {
	if r.TimeoutMs > 0 {
		patience = time.Duration(min(patience.Milliseconds(), r.TimeoutMs)) * time.Millisecond
	}
	asks := r.Type == UIRequest && (r.Method == "confirm" || r.Method == "select" || r.Method == "input" || r.Method == "editor")
	return runs.Dialog{
		ID: r.ID, Method: r.Method, Title: r.Title, Message: r.Text, Options: r.Options, Prefill: r.Prefill, Expires: time.Now().Add(patience),
	}, asks
}

// Plea is a question from the child extension to the server. A child has no token, so it asks in a dialog with a reserved title.
type Plea struct {
	For string `json:"for"`
	// Agent and Task are those of a consult.
	Agent string `json:"agent"`
	Task  string `json:"task"`
}

// What a Plea can be for.
const (
	ForRequest    = "request"
	ForCompaction = "compaction"
	ForConsult    = "consult"
)

// Plea gives the record's plea, if it is one.
func (r Record) Plea() (plea Plea, ok bool) {
	text, ours := strings.CutPrefix(r.Title, "pitwall-plea ")
	ok = ours && r.Method == "input" && decode([]byte(text), &plea)
	return plea, ok
}

// Refusal gives the reason when the record says that a prompt will not reach the model.
func (r Record) Refusal() (string, bool) {
	switch {
	case r.Type != Response || r.Command != "prompt":
		return "", false
	case !r.Success:
		return r.Error, true
	}
	return "one of pi's extensions took the prompt, so the model never saw it", bytes.Contains(r.Data, []byte(`"handled"`))
}

func parseRecord(line []byte) (Record, bool) {
	var record Record
	// agent_end repeats the whole conversation, and is not worth scanning.
	if bytes.HasPrefix(line, []byte(`{"type":"agent_end"`)) {
		return Record{Type: "agent_end"}, true
	}
	ok := decode(line, &record)
	return record, ok && record.Type != ""
}

// decode passes over fields of another type than ours, since pi and its extensions reuse names.
func decode(line []byte, into any) bool {
	err := json.Unmarshal(line, into)
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || mistyped
}

// lines yields whole lines of any length. An unfinished last line is not one.
func lines(r *bufio.Reader) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for {
			line, err := r.ReadBytes('\n')
			if err != nil || !yield(line) {
				return
			}
		}
	}
}
