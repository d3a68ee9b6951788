package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/maphash"
	"io"
	"time"

	"github.com/a-h/templ"

	"pitwall/runs"
)

// pulse is the longest silence on a socket, by which a tab knows a dead connection.
const pulse = 10 * time.Second

// Mirror knows what one tab shows. The zero value stands for a tab that may show anything.
type Mirror struct {
	shown map[string]uint64
	seed  maphash.Seed
	head  string
	sent  time.Time
}

// frame is one message to a tab.
type frame struct {
	Title  string     `json:"title"`
	Icon   string     `json:"icon"`
	Alerts []alert    `json:"alerts"`
	Parts  []fragment `json:"parts"`
	// Entries are new or changed ones of a transcript.
	Entries []fragment `json:"entries"`
}

type fragment struct {
	ID   string `json:"id"`
	HTML string `json:"html"`
}

// alert is a desktop notification. The tab shows it when its key is new.
type alert struct {
	Key  string `json:"key"`
	Text string `json:"text"`
	Body string `json:"body"`
	URL  string `json:"url"`
}

// drawing collects the parts of a page, outer ones first.
type drawing struct {
	parts   []*drawnPart
	current *drawnPart
	entries []fragment
}

type drawnPart struct {
	id      string
	html    bytes.Buffer
	outer   *drawnPart
	changed bool
}

type drawingKey struct{}

// part marks its children as live. For a socket they are drawn apart and leave an empty element
// behind, so a change deep in a page sends only the innermost part around it.
func part(id string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		children, into := templ.GetChildren(ctx), w
		if d, ok := ctx.Value(drawingKey{}).(*drawing); ok {
			p := &drawnPart{id: id, outer: d.current}
			d.parts, d.current, into = append(d.parts, p), p, &p.html
			defer func() { d.current = p.outer }()
		}
		fmt.Fprintf(w, `<div class="part" id="%s">`, templ.EscapeString(id))
		if err := children.Render(templ.ClearChildren(ctx), into); err != nil {
			return err
		}
		_, err := io.WriteString(w, "</div>")
		return err
	})
}

// appended marks its child, an element with this id, as an entry of a transcript, which a tab adds and never has to be sent again.
func appended(id string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		children := templ.GetChildren(ctx)
		d, ok := ctx.Value(drawingKey{}).(*drawing)
		if !ok {
			return children.Render(templ.ClearChildren(ctx), w)
		}
		var html bytes.Buffer
		err := children.Render(templ.ClearChildren(ctx), &html)
		d.entries = append(d.entries, fragment{id, html.String()})
		return err
	})
}

// Frame gives the message that brings the tab up to date, or nil if it is.
func (m *Mirror) Frame(ctx context.Context, p Page, v Visit) ([]byte, error) {
	var d drawing
	if err := p.Write(context.WithValue(ctx, drawingKey{}, &d), io.Discard, v); err != nil {
		return nil, err
	}
	if m.shown == nil {
		m.seed = maphash.MakeSeed()
	}
	f := frame{Alerts: v.Team.alerts(), Parts: []fragment{}, Entries: append([]fragment{}, d.entries...)}
	f.Title, f.Icon = v.tab(p)
	shown := make(map[string]uint64, len(d.parts))
	for _, drawn := range d.parts {
		shown[drawn.id] = maphash.Bytes(m.seed, drawn.html.Bytes())
		// The tab may build an outer part anew, which empties those within it.
		if drawn.changed = shown[drawn.id] != m.shown[drawn.id] || drawn.outer != nil && drawn.outer.changed; drawn.changed {
			f.Parts = append(f.Parts, fragment{drawn.id, drawn.html.String()})
		}
	}
	head := fmt.Sprint(f.Title, f.Alerts)
	if m.shown = shown; len(f.Parts)+len(f.Entries) == 0 && head == m.head && v.Now.Sub(m.sent) < pulse {
		return nil, nil
	}
	m.head, m.sent = head, v.Now
	var message bytes.Buffer
	encoder := json.NewEncoder(&message)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(f)
	return message.Bytes(), err
}

func (t Team) alerts() []alert {
	alerts := []alert{}
	for _, v := range t.asking() {
		alerts = append(alerts, alert{v.Dialog.ID, name(v.Run) + " has a question", runs.Line(v.Dialog.Title, 120), RunURL(v.ID)})
	}
	for _, w := range t.Plans {
		alerts = append(alerts, alert{w.Name(), runs.Line(w.Title(), 120), "It waits for your approval.", WorkflowURL(w.ID)})
	}
	for _, r := range t.Needs {
		alerts = append(alerts, alert{fmt.Sprint(r.ID, "@", r.EndedAt.UnixMilli()), name(r) + ": " + need(r), runs.Line(r.Task, 120), RunURL(r.ID)})
	}
	return alerts
}
