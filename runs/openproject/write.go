package openproject

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"

	"pitwall/runs"
)

// Close closes a work package. One that is closed already is left as it is.
func (c *Client) Close(ctx context.Context, id int) error {
	wp, err := c.Get(ctx, id)
	if err != nil || wp.Closed {
		return err
	}
	status, err := c.Target(ctx, wp, Done)
	if err != nil {
		return err
	}
	return c.Move(ctx, wp, status)
}

// Move sets the status, unless someone has set another since the work package was seen.
func (c *Client) Move(ctx context.Context, seen WorkPackage, to Status) error {
	href := fmt.Sprintf("%s/api/v3/statuses/%d", c.site.Path, to.ID)
	return c.change(ctx, seen, change{
		field:     "status",
		body:      map[string]any{"_links": map[string]any{"status": map[string]any{"href": href}}},
		done:      func(now WorkPackage) bool { return now.Has(to) || now.Closed && to.IsClosed },
		untouched: func(now WorkPackage) bool { return now.statusID == seen.statusID },
	})
}

// Describe replaces the description, unless someone has changed it since the work package was seen.
func (c *Client) Describe(ctx context.Context, seen WorkPackage, text string) error {
	return c.change(ctx, seen, change{
		field:     "description",
		body:      map[string]any{"description": map[string]any{"raw": text}},
		done:      func(now WorkPackage) bool { return SameText(now.Description, text) },
		untouched: func(now WorkPackage) bool { return now.Description == seen.Description },
	})
}

// SameText reports whether two texts differ only in their line ends and the space around them.
func SameText(a, b string) bool {
	plain := func(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) }
	return plain(a) == plain(b)
}

type change struct {
	field           string
	body            map[string]any
	done, untouched func(now WorkPackage) bool
}

func (c *Client) change(ctx context.Context, wp WorkPackage, ch change) error {
	for range maxTries {
		if ch.done(wp) {
			return nil
		}
		if !ch.untouched(wp) {
			return runs.Errorf(runs.Refused, "Someone changed the %s of #%d meanwhile, so it was left as it is. Look at it, then try again.", ch.field, wp.ID)
		}
		ch.body["lockVersion"] = wp.lockVersion
		var saved resource
		err := c.call(ctx, http.MethodPatch, at(wp.ID), ch.body, &saved)
		if err == nil && saved.ID != wp.ID {
			return errForeign
		}
		if !errors.Is(err, errConflict) {
			return about(wp.ID, err)
		}
		if wp, err = c.Get(ctx, wp.ID); err != nil {
			return err
		}
	}
	return about(wp.ID, errConflict)
}

// Comment adds a comment in Markdown, unless the work package has that very comment: a command that
// was cut off cannot know whether its own arrived.
func (c *Client) Comment(ctx context.Context, id int, text string) error {
	type activity struct{ Comment struct{ Raw string } }
	activities, _, err := c.collect[activity](ctx, at(id)+"/activities", "", math.MaxInt)
	if err == nil && !slices.ContainsFunc(activities, func(a activity) bool { return SameText(a.Comment.Raw, text) }) {
		err = c.call(ctx, http.MethodPost, at(id)+"/activities", map[string]any{"comment": map[string]any{"raw": text}}, nil)
	}
	return about(id, err)
}
