package pi

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"pitwall/runs"
)

// entry is one line of a session file.
type entry struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Message   message   `json:"message"`
	Summary   string    `json:"summary"`
	Custom    string    `json:"customType"`
	billed              // a compaction, a branch summary or a cache warming
}

type billed struct {
	Provider string `json:"provider"`
	Model    string `json:"model"`
	Usage    usage  `json:"usage"`
}

type usage struct {
	runs.Usage
	Cost struct {
		Total float64 `json:"total"`
	} `json:"cost"`
}

// plain counts nothing below zero.
// A wrong count from a provider, or a price of -1 in a table, must not lower what a budget has counted.
func (u usage) plain() runs.Usage {
	return runs.Usage{
		Input: max(u.Input, 0), Output: max(u.Output, 0), CacheRead: max(u.CacheRead, 0), CacheWrite: max(u.CacheWrite, 0), Cost: max(u.Cost.Total, 0),
	}
}

type message struct {
	Role         string  `json:"role"`
	Content      content `json:"content"`
	StopReason   string  `json:"stopReason"`
	ErrorMessage string  `json:"errorMessage"`
	Call         string  `json:"toolCallId"`
	Tool         string  `json:"toolName"`
	IsError      bool    `json:"isError"`
	billed
}

type block struct {
	Type      string          `json:"type"`
	Text      string          `json:"text"`
	Thinking  string          `json:"thinking"`
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

// content is a list of blocks, or a string that stands for one.
type content []block

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	decode(data, (*[]block)(c))
	return nil
}

func (c content) text() string {
	var parts []string
	for _, b := range c {
		switch b.Type {
		case "text":
			parts = append(parts, b.Text)
		case "image":
			parts = append(parts, "[image]")
		}
	}
	return strings.Join(parts, "\n")
}

// charge gives what the entry cost. Its model is empty where pi does not say.
func (e entry) charge() (runs.Charge, bool) {
	bill := cmp.Or(e.Message.billed, e.billed)
	charge := runs.Charge{At: e.Timestamp, Usage: bill.Usage.plain()}
	if bill.Model != "" {
		charge.Model = bill.Provider + "/" + bill.Model
	}
	return charge, charge.Usage != runs.Usage{}
}

// Transcript gives the entries from an offset on, and the offset from which to ask for more.
func (s Session) Transcript(offset int64) (entries []runs.Entry, next int64, err error) {
	next, err = s.scan(offset, func(e entry) {
		for _, shown := range e.show() {
			if shown.At = e.Timestamp; shown.Text != "" || shown.Call != "" {
				entries = append(entries, shown)
			}
		}
	})
	return entries, next, err
}

func (e entry) show() []runs.Entry {
	switch m := e.Message; {
	case e.Type == "compaction":
		return []runs.Entry{{Kind: runs.Noted, Text: "The conversation was compacted to this summary:\n\n" + e.Summary}}
	case m.Role == "user":
		return []runs.Entry{{Kind: runs.Said, Text: m.Content.text()}}
	case m.Role == "toolResult":
		return []runs.Entry{{Kind: runs.Returned, Text: m.Content.text(), Tool: m.Tool, Call: m.Call, IsError: m.IsError}}
	case m.Role == "assistant":
		shown := make([]runs.Entry, 0, len(m.Content)+1)
		for _, b := range m.Content {
			shown = append(shown, b.show())
		}
		return append(shown, runs.Entry{Kind: runs.Noted, Text: m.ErrorMessage, IsError: m.StopReason == "error"})
	}
	return nil
}

func (b block) show() runs.Entry {
	switch b.Type {
	case "thinking":
		return runs.Entry{Kind: runs.Thought, Text: b.Thinking}
	case "toolCall":
		var args toolArg
		decode(b.Arguments, &args)
		return runs.Entry{Kind: runs.Called, Text: string(b.Arguments), Tool: b.Name, Summary: args.Summary(), Call: b.ID}
	}
	return runs.Entry{Kind: runs.Answered, Text: b.Text}
}
