package openproject

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"pitwall/runs"
)

// Status is one of a site's own statuses.
type Status struct {
	ID, Position        int
	Name                string
	IsClosed, IsDefault bool
	ExcludedFromTotals  bool // as Rejected is
}

// Goal is what a move is for. Its value is the variable in which users name their own statuses for it.
type Goal string

// The goals.
const (
	Started Goal = "OPENPROJECT_STATUS_STARTED"
	Done    Goal = "OPENPROJECT_STATUS_CLOSED"
)

// The API does not say which status means what: Rejected is as closed as Closed.
var usualNames = map[Goal]string{
	Started: "in progress, doing, started, in development, in bearbeitung, in arbeit, en cours, en curso, en progreso, in corso, em andamento, in uitvoering, w toku, в работе, 进行中, 進行中",
	Done:    "closed, done, completed, fixed, resolved, geschlossen, abgeschlossen, erledigt, fermé, clôturé, terminé, cerrado, chiuso, fechado, gesloten, zamknięte, закрыто, 已关闭, 完了",
}

// statuses reads the site's statuses once, in the site's order.
func (c *Client) statuses(ctx context.Context) ([]Status, error) {
	c.mu.Lock()
	known := c.known
	c.mu.Unlock()
	if known != nil {
		return known, nil
	}
	known, _, err := c.collect[Status](ctx, "statuses", "", MaxTree)
	if runs.CodeOf(err) == runs.NotFound {
		return nil, errForeign
	}
	slices.SortStableFunc(known, func(a, b Status) int { return cmp.Compare(a.Position, b.Position) })
	c.mu.Lock()
	defer c.mu.Unlock()
	c.known = known
	return known, err
}

// meaning gives the site's statuses that mean the goal, the best first. It does not guess between unknown names.
func (c *Client) meaning(ctx context.Context, goal Goal) ([]Status, error) {
	all, err := c.statuses(ctx)
	if err != nil {
		return nil, err
	}
	fitting := slices.DeleteFunc(slices.Clone(all), func(s Status) bool { return s.IsClosed != (goal == Done) })
	var meant []Status
	for name := range strings.SplitSeq(cmp.Or(c.named[goal], usualNames[goal]), ",") {
		if i := slices.IndexFunc(fitting, func(s Status) bool { return runs.Key(s.Name) == runs.Key(name) }); i >= 0 {
			meant = append(meant, fitting[i])
		}
	}
	if len(meant) > 0 {
		return meant, nil
	}
	if likely := slices.DeleteFunc(slices.Clone(fitting), func(s Status) bool { return s.IsDefault || s.ExcludedFromTotals }); len(likely) == 1 && c.named[goal] == "" {
		return likely, nil
	}
	return nil, runs.Errorf(runs.Refused, "It is not clear which of the site's statuses to set. Set %s to one of: %s.", goal, namesOf(fitting))
}

// Target gives the status that brings the work package to the goal, within its workflow. For one that
// is there already, that is its own status.
func (c *Client) Target(ctx context.Context, wp WorkPackage, goal Goal) (Status, error) {
	meant, err := c.meaning(ctx, goal)
	if err != nil {
		return Status{}, err
	}
	if i := slices.IndexFunc(meant, wp.Has); i >= 0 {
		return meant[i], nil
	}
	var form struct {
		Embedded struct {
			Schema struct {
				Status struct {
					Links struct{ AllowedValues []link } `json:"_links"`
				}
			}
		} `json:"_embedded"`
	}
	// A form changes nothing.
	err = c.call(ctx, http.MethodPost, at(wp.ID)+"/form", map[string]any{"lockVersion": wp.lockVersion}, &form)
	if err != nil && !errors.Is(err, errConflict) {
		return Status{}, about(wp.ID, err)
	}
	var allowed []Status
	for _, l := range form.Embedded.Schema.Status.Links.AllowedValues {
		allowed = append(allowed, Status{ID: l.id(), Name: l.Title})
	}
	for _, status := range meant {
		// Where the site does not say what is allowed, the change itself will tell.
		if allowed == nil || slices.ContainsFunc(allowed, func(s Status) bool { return s.ID == status.ID }) {
			return status, nil
		}
	}
	return Status{}, runs.Errorf(runs.Refused, "#%d cannot go from %s to %s: its workflow, or an open work package that blocks it, allows only: %s. Move it on in OpenProject, or name another status in %s.",
		wp.ID, runs.Line(wp.Status, 40), runs.Line(meant[0].Name, 40), cmp.Or(namesOf(slices.DeleteFunc(allowed, wp.Has)), "no move"), goal)
}

// Has reports whether the work package is in the status.
func (wp WorkPackage) Has(status Status) bool { return wp.statusID == status.ID }

func namesOf(statuses []Status) string {
	var names []string
	for _, s := range statuses {
		names = append(names, runs.Line(s.Name, 40))
	}
	return runs.Some(names, 30)
}
