package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"pitwall/runs"
	"pitwall/web/markup"
)

const (
	// transcriptRows is how many rows a page opens with.
	transcriptRows = 100
	// A row shows this much of a message, and of a tool's arguments or result. The whole is a link away.
	maxMessage, maxToolText = 32 << 10, 6 << 10
	// paintTime is how long a page may spend on colouring code.
	paintTime = 25 * time.Millisecond
)

// Transcript turns a run's entries, as they come, into rows: a message each, or a call with its result.
// It keeps only the calls that await a result.
type Transcript struct {
	// Before leaves out the entries from this one on, counted from 0. Zero follows the run.
	Before int

	count    int
	awaiting map[string]row
	// lastAnswer is the end of the latest message.
	lastAnswer string
}

// row is one entry, with the result if it is a call.
type row struct {
	runs.Entry
	number       int
	result       *runs.Entry
	resultNumber int
}

// Rows are those that are new or have changed, oldest first.
type Rows struct {
	rows []row
	// skipped is true when there were more than a page holds.
	skipped bool
}

// Add takes the next entries.
func (t *Transcript) Add(entries []runs.Entry) Rows {
	if t.awaiting == nil {
		t.awaiting = map[string]row{}
	}
	var rows []row
	places := map[string]int{}
	for _, entry := range entries {
		number := t.count
		t.count++
		if call, ok := t.awaiting[entry.Call]; ok && entry.Kind == runs.Returned {
			delete(t.awaiting, entry.Call)
			call.result, call.resultNumber = &entry, number
			if i, listed := places[entry.Call]; listed {
				rows[i] = call
			} else {
				rows = append(rows, call)
			}
			continue
		}
		if t.Before > 0 && number >= t.Before {
			continue
		}
		rows = append(rows, row{Entry: entry, number: number})
		switch entry.Kind {
		case runs.Called:
			t.awaiting[entry.Call], places[entry.Call] = rows[len(rows)-1], len(rows)-1
		case runs.Answered:
			t.lastAnswer = strings.Clone(runs.Tail(entry.Text, 200))
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a.number, b.number) })
	return Rows{rows[max(0, len(rows)-transcriptRows):], len(rows) > transcriptRows}
}

// Unsaid gives the draft, unless the transcript has just got the message that it became.
func (t *Transcript) Unsaid(draft string) string {
	if t.Before > 0 || t.lastAnswer != "" && strings.HasSuffix(draft, t.lastAnswer) {
		return ""
	}
	return draft
}

func (r row) id() string { return fmt.Sprint("entry-", r.number) }

func (r Rows) first() int {
	if len(r.rows) == 0 {
		return 0
	}
	return r.rows[0].number
}

// argument is one of a call's, as a person reads it.
type argument struct{ name, text string }

// arguments unquotes strings, so that a command or a file's text has its own lines.
func arguments(text string) (all []argument) {
	var fields map[string]json.RawMessage
	if len(text) > 64*maxToolText || json.Unmarshal([]byte(text), &fields) != nil {
		return []argument{{"arguments", text}}
	}
	if len(fields) > 12 {
		return []argument{{"arguments", text}}
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var value string
		var edits []struct{ OldText, NewText string }
		if json.Unmarshal(fields[name], &edits) == nil && len(edits) > 0 && edits[0].OldText != "" {
			for _, edit := range edits {
				value += marked("- ", edit.OldText) + marked("+ ", edit.NewText)
			}
		} else if json.Unmarshal(fields[name], &value) != nil {
			var indented bytes.Buffer
			_ = json.Indent(&indented, fields[name], "", "  ") // it has just been parsed
			value = indented.String()
		}
		all = append(all, argument{runs.Line(name, 40), value})
	}
	return all
}

func marked(mark, text string) string {
	return mark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+mark) + "\n"
}

func newMarkdown() markup.Markdown { return markup.NewMarkdown(markup.NewPainter(paintTime)) }
