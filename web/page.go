// Package web owns the dashboard's pages: their templates, and the words and geometry of what they show.
// A page is drawn whole for a request, and as its changed parts for a socket.
package web

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"strings"
	"time"

	"github.com/a-h/templ"

	"pitwall/runs"
	"pitwall/static"
)

// Page is one view of the dashboard.
type Page struct {
	Title string
	// Section is the path of the navigation's entry that it belongs to.
	Section string
	Body    templ.Component
	// Streams is true when it shows what children are writing, and so is worth drawing often.
	Streams bool
}

// Visit is what every page knows of the request and of the moment.
type Visit struct {
	// URL is the page's own path and query.
	URL *url.URL
	// Key makes each of the page's forms safe to send twice.
	Key  string
	Demo bool
	Now  time.Time
	Team Team
	// Form is the one that was just refused, if any.
	Form   Form
	Notice Notice
}

// Team is how all runs stand.
type Team struct {
	Live []runs.View
	// Needs are the latest runs at rest that wait for a person.
	Needs []runs.Run
	// Plans wait for approval.
	Plans []runs.Workflow
	// Kept counts all open recovery records, and Waiting all runs at rest that wait for a person.
	Kept, Waiting int
	Busy, Slots   int
}

// Form is a form that was refused, with what had been typed.
type Form struct {
	Values url.Values
	// Field is the one at fault, if any is.
	Field, Error string
}

// Notice says what an action did.
type Notice struct {
	Text string
	// Undo is where to post to take it back, if that can be done.
	Undo string
}

type visitKey struct{}

func visit(ctx context.Context) *Visit { return ctx.Value(visitKey{}).(*Visit) }

// Write draws the whole document.
func (p Page) Write(ctx context.Context, w io.Writer, v Visit) error {
	return document(p).Render(context.WithValue(ctx, visitKey{}, &v), w)
}

// typed gives what a refused form held in a field, or else the usual value.
func typed(ctx context.Context, field, usual string) string {
	if values := visit(ctx).Form.Values; values.Has(field) {
		return values.Get(field)
	}
	return usual
}

// named gives a control its name, and ties it to its error if it is at fault.
func named(ctx context.Context, field string) templ.OrderedAttributes {
	attributes := templ.OrderedAttributes{{Key: "id", Value: "field-" + field}, {Key: "name", Value: field}}
	if visit(ctx).Form.Field == field {
		attributes = append(attributes, templ.OrderedAttributes{
			{Key: "aria-invalid", Value: "true"}, {Key: "aria-describedby", Value: "fault-" + field}, {Key: "autofocus", Value: true},
		}...)
	}
	return attributes
}

// here gives this page's address with some of its query changed. An empty value removes the name.
func here(ctx context.Context, pairs ...string) string {
	at := *visit(ctx).URL
	query := at.Query()
	for i := 0; i < len(pairs); i += 2 {
		if query.Set(pairs[i], pairs[i+1]); pairs[i+1] == "" {
			query.Del(pairs[i])
		}
	}
	at.RawQuery = query.Encode()
	return at.RequestURI()
}

// RunURL gives the address of a run's page, or of something beneath it.
func RunURL(id int64, below ...string) string {
	return strings.Join(append([]string{fmt.Sprint("/runs/", id)}, below...), "/")
}

// RoleURL gives the address of a role's page, or of an action on it.
func RoleURL(name string, below ...string) string {
	return strings.Join(append([]string{"/setup/role"}, below...), "/") + "?name=" + url.QueryEscape(name)
}

func (t Team) asking() (asking []runs.View) {
	for _, v := range t.Live {
		if v.Dialog != nil {
			asking = append(asking, v)
		}
	}
	return asking
}

func (t Team) needing() int { return t.Waiting + len(t.Plans) + len(t.asking()) }

func (t Team) queued() (n int) {
	for _, v := range t.Live {
		if waits(v) {
			n++
		}
	}
	return n
}

// tab gives the title and the icon, which show from another tab whether anything needs a person.
func (v *Visit) tab(p Page) (title, icon string) {
	title, icon = p.Title+" · Pitwall", "idle"
	if v.Demo {
		title += " demo"
	}
	if live := len(v.Team.Live); live > 0 {
		title, icon = fmt.Sprintf("%d live · %s", live, title), "busy"
	}
	if n := v.Team.needing(); n > 0 {
		title, icon = fmt.Sprintf("(%d) %s", n, title), "attention"
	}
	return title, static.URL("icons/" + icon + ".svg")
}
