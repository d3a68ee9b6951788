package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pitwall/agents"
	"pitwall/runs"
	"pitwall/storage/config"
	"pitwall/web/markup"
)

// maxLiveRows is how many live runs the Overview lists. Those at work come before those in a queue.
const maxLiveRows = 100

// Overview is the first page.
type Overview struct {
	Flow    Flow
	Today   runs.Spend
	Budgets config.Budgets
	Recent  []runs.Run
	// Problem is why the settings cannot be read, if they cannot.
	Problem  string
	Dispatch Dispatch
}

// Dispatch is the form that starts a run.
type Dispatch struct {
	Open     bool
	Item     runs.Item
	Roles    []agents.Role
	Projects []string
	Pi       Pi
}

func (d Dispatch) offers(role string) bool {
	return slices.ContainsFunc(d.Roles, func(r agents.Role) bool { return r.Name == role })
}

// inFull gives a text that a person is asked to consent to: nothing of it is hidden or left out unsaid.
func inFull(text string) string { return markup.Shorten(text, 256<<10) }

// Page gives the page.
func (o Overview) Page() Page {
	return Page{Title: "Overview", Section: "/", Body: overview(o), Streams: true}
}

// crew is the live runs of one parent in one project.
type crew struct {
	project, parent string
	runs            []runs.View
}

func crews(live []runs.View) []crew {
	if len(live) > maxLiveRows {
		live = slices.Clone(live)
		slices.SortStableFunc(live, func(a, b runs.View) int { return cmp.Compare(min(a.Position, 1), min(b.Position, 1)) })
		live = live[:maxLiveRows]
	}
	var all []crew
	for _, v := range live {
		i := slices.IndexFunc(all, func(c crew) bool { return c.project == v.Project && c.parent == v.Parent })
		if i < 0 {
			i, all = len(all), append(all, crew{project: v.Project, parent: v.Parent})
		}
		all[i].runs = append(all[i].runs, v)
	}
	slices.SortStableFunc(all, func(a, b crew) int { return cmp.Compare(a.project, b.project) })
	return all
}

// parentName uses the end of a session's id, since the start is a time that sessions share.
func parentName(session string) string {
	if session == "" {
		return "Dashboard or CLI"
	}
	return "pi session " + runs.Line(runs.Tail(session, 6), 6)
}

func (t Team) summary() string {
	var parts []string
	if n := t.needing(); n > 0 {
		parts = append(parts, fmt.Sprintf("%s need%s you", runs.Count(n, cmp.Or(when(len(t.Plans) > 0, "thing"), "run")), when(n == 1, "s")))
	} else {
		parts = append(parts, "Nothing needs you")
	}
	if working := len(t.Live) - t.queued(); working > 0 {
		parts = append(parts, fmt.Sprint(working, " at work"))
	}
	if t.queued() > 0 {
		parts = append(parts, fmt.Sprint(t.queued(), " waiting"))
	}
	return strings.Join(parts, " · ")
}

func views(all []runs.Run) []runs.View {
	shown := make([]runs.View, len(all))
	for i, r := range all {
		shown[i] = rested(r)
	}
	return shown
}
