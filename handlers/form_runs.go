package handlers

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"pitwall/runs"
	"pitwall/web"
)

func (d *dashboard) dispatchForm(r *http.Request) (sequel, error) {
	form := r.PostForm
	item := runs.Item{
		Agent: form.Get("agent"), Task: typedText(r, "task"), Cwd: strings.TrimSpace(form.Get("cwd")),
		Isolation: runs.Isolation(form.Get("isolation")), Model: form.Get("model"), Thinking: form.Get("thinking"),
	}
	if err := d.checkLevel(item.Model, item.Thinking); err != nil {
		return sequel{}, err
	}
	if err := d.checkDemoDir(r, item.Cwd); err != nil {
		return sequel{}, err
	}
	receipt, err := d.Engine.Dispatch(r.Context(), person(r), runs.Request{Item: item})
	if err != nil {
		return sequel{}, err
	}
	return sequel{done: "dispatch", subject: fmt.Sprint(receipt.Runs[0].ID)}, nil
}

func (d *dashboard) checkDemoDir(r *http.Request, dir string) error {
	if !d.Demo {
		return nil
	}
	if samples, _ := d.Engine.Store.Projects(r.Context()); !slices.Contains(samples, dir) {
		return runs.FieldErrorf("cwd", "The demo works only in its sample repository, %s.", strings.Join(samples, " or "))
	}
	return nil
}

// checkLevel refuses a thinking level that the model is known not to support.
func (d *dashboard) checkLevel(model, level string) error {
	if levels := d.machine.last().Levels(model); level != "" && len(levels) > 0 && !slices.Contains(levels, level) {
		return runs.FieldErrorf("thinking", "%s has no thinking level %q. Choose among: %s.", model, runs.Line(level, 40), strings.Join(levels, ", "))
	}
	return nil
}

func (d *dashboard) runForm(r *http.Request) (sequel, error) {
	form := r.PostForm
	return d.order(r, chi.URLParam(r, "action"), Order{
		Objective: typedText(r, "objective"), Markers: form.Has("markers"),
		Answer: runs.Answer{Dialog: form.Get("dialog"), Cancelled: form.Has("cancelled"), Confirmed: form.Has("confirmed"), Value: typedText(r, "value")},
	})
}

// sayForm sends a message by the button that was pressed: as steering, as a new objective, or to a fork.
func (d *dashboard) sayForm(r *http.Request) (sequel, error) {
	return d.say(r, typedText(r, "objective"))
}

func (d *dashboard) say(r *http.Request, text string) (sequel, error) {
	action := r.PostForm.Get("do")
	if !slices.Contains([]string{"steer", "resume", "fork"}, action) {
		return sequel{}, runs.Errorf(runs.Invalid, "Send the message with one of the form's buttons.")
	}
	if err := runs.CheckText("objective", text); err != nil {
		return sequel{}, err
	}
	out, err := d.order(r, action, Order{Objective: text})
	out.page = "/runs/" + out.subject
	return out, err
}

// reviewForm sends the comments on a diff as one message. Without script, a line's button asks for the page again with a box for it.
func (d *dashboard) reviewForm(r *http.Request) (sequel, error) {
	form := r.PostForm
	if form.Has("add") {
		return sequel{redraw: true}, nil
	}
	var points []string
	for i, comment := range form["comment"] {
		if comment = strings.TrimSpace(strings.ReplaceAll(comment, "\r\n", "\n")); comment != "" && i < len(form["at"]) {
			points = append(points, "- "+form["at"][i]+"\n  "+strings.ReplaceAll(comment, "\n", "\n  "))
		}
	}
	text := strings.TrimSpace(typedText(r, "objective"))
	if len(points) > 0 {
		text = "Address these comments on your changes.\n\n" + strings.Join(points, "\n") + "\n\n" + text
	} else if text == "" {
		return sequel{}, runs.FieldErrorf("objective", "There is nothing to send. Click a line's number to comment on it, or write here.")
	}
	return d.say(r, text)
}

func (d *dashboard) order(r *http.Request, action string, o Order) (out sequel, err error) {
	id, err := runID(r)
	if err != nil {
		return out, err
	}
	o.Caller = person(r)
	next, err := d.act(r.Context(), action, id, o)
	if out = (sequel{done: action, subject: fmt.Sprint(next)}); action == "resolve" {
		out.page = web.RunURL(next)
	}
	return out, err
}
