package openproject

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"

	"pitwall/runs"
)

const (
	pageSize = 100
	maxPages = 200
	// MaxTree is the most work packages that Descendants gives.
	MaxTree  = 1000
	maxDepth = 50
)

// WorkPackage is a ticket as it was read. Its text is as the site gave it: pass it through runs.Plain to show it.
type WorkPackage struct {
	ID          int    `json:"id"`
	DisplayID   string `json:"displayId,omitempty"` // on a site that numbers by project, as in PROJ-12
	Parent      int    `json:"parent,omitempty"`
	Subject     string `json:"subject"`
	Description string `json:"description"`
	Type        string `json:"type"`
	Status      string `json:"status"`
	Closed      bool   `json:"closed"`
	Project     string `json:"project"`
	Assignee    string `json:"assignee,omitempty"`
	Priority    string `json:"priority"`

	statusID, lockVersion int
}

type link struct{ Href, Title string }

func (l link) id() int {
	id, _ := strconv.Atoi(path.Base(l.Href)) // 0 for no link, and for one that the key may not see
	return id
}

type resource struct {
	ID, LockVersion    int
	DisplayID, Subject string
	Description        struct{ Raw string }
	Links              struct{ Status, Type, Project, Assignee, Priority, Parent link } `json:"_links"`
}

func (r resource) workPackage(statuses []Status) WorkPackage {
	l := r.Links
	return WorkPackage{
		ID: r.ID, DisplayID: projectID.FindString(r.DisplayID), Parent: l.Parent.id(), Subject: r.Subject, Description: r.Description.Raw,
		Type: l.Type.Title, Status: l.Status.Title, Project: l.Project.Title, Assignee: l.Assignee.Title, Priority: l.Priority.Title,
		Closed:   slices.ContainsFunc(statuses, func(s Status) bool { return s.ID == l.Status.id() && s.IsClosed }),
		statusID: l.Status.id(), lockVersion: r.LockVersion,
	}
}

// Name gives the id as the site shows it: #12, or PROJ-12.
func (wp WorkPackage) Name() string { return named(cmp.Or(wp.DisplayID, strconv.Itoa(wp.ID))) }

// Get reads the work package with this number.
func (c *Client) Get(ctx context.Context, id int) (WorkPackage, error) {
	return c.Find(ctx, strconv.Itoa(id))
}

// Find reads the work package with an id that ParseID gave.
func (c *Client) Find(ctx context.Context, id string) (WorkPackage, error) {
	statuses, err := c.statuses(ctx)
	if err != nil {
		return WorkPackage{}, err
	}
	var r resource
	if err := c.call(ctx, http.MethodGet, at(id), nil, &r); err != nil {
		return WorkPackage{}, about(id, err)
	}
	// One that has moved to another project answers to its old id, and shows its new one.
	wp := r.workPackage(statuses)
	if strconv.Itoa(wp.ID) != id && (wp.DisplayID == "" || !projectID.MatchString(id)) {
		return WorkPackage{}, errForeign
	}
	return wp, nil
}

// Filter chooses work packages. Its zero value takes all that are open.
type Filter struct {
	All     bool   // the closed ones too
	Parents []int  // only the children of these
	Type    string // a type's name, in any letter case
}

// List gives the newest work packages that pass the filter, at most limit, and how many pass.
func (c *Client) List(ctx context.Context, filter Filter, limit int) (found []WorkPackage, total int, err error) {
	statuses, err := c.statuses(ctx)
	if err != nil {
		return nil, 0, err
	}
	conditions := []any{} // without even an empty list, the site leaves out what is closed
	where := func(name, operator string, ids ...int) {
		values := []string{}
		for _, id := range ids {
			values = append(values, strconv.Itoa(id))
		}
		conditions = append(conditions, map[string]any{name: map[string]any{"operator": operator, "values": values}})
	}
	if !filter.All {
		where("status", "o")
	}
	if len(filter.Parents) > 0 {
		where("parent", "=", filter.Parents...)
	}
	if filter.Type != "" {
		id, err := c.typeNamed(ctx, filter.Type)
		if err != nil {
			return nil, 0, err
		}
		where("type", "=", id)
	}
	filters, _ := json.Marshal(conditions) // strings always encode
	query := url.Values{"filters": {string(filters)}, "sortBy": {`[["id","desc"]]`}, "pageSize": {strconv.Itoa(min(limit, pageSize))}}
	resources, total, err := c.collect[resource](ctx, "work_packages", query.Encode(), limit)
	seen := map[int]bool{} // one that is made between two pages pushes another onto both
	for _, r := range resources {
		if !seen[r.ID] {
			seen[r.ID], found = true, append(found, r.workPackage(statuses))
		}
	}
	return found, total, err
}

func (c *Client) typeNamed(ctx context.Context, name string) (int, error) {
	types, _, err := c.collect[struct {
		ID   int
		Name string
	}](ctx, "types", "", MaxTree)
	if err != nil {
		return 0, err
	}
	var names []string
	for _, t := range types {
		if runs.Key(t.Name) == runs.Key(name) {
			return t.ID, nil
		}
		names = append(names, runs.Line(t.Name, 40))
	}
	return 0, runs.Errorf(runs.Invalid, "The site has no type %q. Choose from: %s.", runs.Line(name, 40), runs.Some(names, 30))
}

// Descendants gives everything below a work package, closed or not, each before its parent.
func (c *Client) Descendants(ctx context.Context, id int) ([]WorkPackage, error) {
	var found []WorkPackage
	seen := map[int]bool{id: true}
	for depth, level := 0, []int{id}; len(level) > 0; depth++ {
		var next []int
		for parents := range slices.Chunk(level, pageSize) {
			children, total, err := c.List(ctx, Filter{All: true, Parents: parents}, MaxTree)
			if err != nil {
				return nil, about(id, err)
			}
			if len(found)+total > MaxTree || depth == maxDepth && total > 0 {
				return nil, runs.Errorf(runs.TooLarge, "#%d has more than %d work packages or %d levels below it. Take its children one by one.", id, MaxTree, maxDepth)
			}
			for _, child := range children {
				if !seen[child.ID] && slices.Contains(parents, child.Parent) {
					seen[child.ID] = true
					found, next = append(found, child), append(next, child.ID)
				}
			}
		}
		level = next
	}
	slices.Reverse(found)
	return found, nil
}

// collect reads a collection up to the limit. Of the link to the next page it takes only the query,
// so no link leads the key elsewhere.
func (c *Client) collect[T any](ctx context.Context, collection, query string, limit int) (all []T, total int, err error) {
	for range maxPages {
		var page struct {
			Total    *int
			Embedded struct{ Elements []T }      `json:"_embedded"`
			Links    struct{ NextByOffset link } `json:"_links"`
		}
		if err := c.call(ctx, http.MethodGet, fmt.Sprintf("%s?%s", collection, query), nil, &page); err != nil {
			return nil, 0, err
		}
		next, err := url.Parse(page.Links.NextByOffset.Href)
		if err != nil || page.Total == nil {
			return nil, 0, errForeign
		}
		all = append(all, page.Embedded.Elements...)
		if query = next.RawQuery; query == "" || len(all) >= limit {
			return all[:min(len(all), limit)], *page.Total, nil
		}
	}
	return nil, 0, runs.Errorf(runs.TooLarge, "OpenProject's list goes on for more than %d pages. Ask for less.", maxPages)
}
