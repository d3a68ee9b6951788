package handlers

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"pitwall/handlers/hub"
	"pitwall/runs"
	"pitwall/storage"
	"pitwall/web"
)

const (
	maxNeeds    = 8
	maxRecent   = 8
	maxTimeline = 150
	historyPage = 50
	recordsPage = 25
	// failureNews is how long a failed run counts as needing a person.
	failureNews = 30 * time.Minute
)

// backlog finds the runs at rest that wait for a person.
func (d *dashboard) backlog(ctx context.Context) (team web.Team, err error) {
	store := d.Engine.Store
	kept, parked, err := store.Backlog(ctx)
	if err != nil {
		return team, err
	}
	if kept > 0 {
		if team.Needs, err = store.Fated(ctx, runs.Kept, maxNeeds); err != nil {
			return team, err
		}
	}
	failed, err := store.FailedSince(ctx, time.Now().Add(-failureNews), maxNeeds)
	if err != nil {
		return team, err
	}
	if team.Plans, err = store.Unapproved(ctx); err != nil {
		return team, err
	}
	others := failed
	if parked > 0 {
		resting, err := store.Runs(ctx, storage.Filter{States: []runs.State{runs.Parked}, Limit: maxNeeds})
		if err != nil {
			return team, err
		}
		held := slices.DeleteFunc(slices.Clone(resting), runs.Run.AwaitsTurn)
		parked -= len(resting) - len(held)
		others = slices.Concat(slices.DeleteFunc(held, func(r runs.Run) bool { return r.Edits.Fate == runs.Kept || r.Caller != 0 }), failed)
	}
	team.Needs, team.Kept, team.Waiting = append(team.Needs, others...), kept, kept+parked+len(failed)
	slices.SortStableFunc(team.Needs, func(a, b runs.Run) int { return b.EndedAt.Compare(a.EndedAt) })
	team.Needs = team.Needs[:min(len(team.Needs), maxNeeds)]
	return team, nil
}

func (d *dashboard) overview(t *tab) (draw, error) {
	ctx, store, now := t.Context(), d.Engine.Store, time.Now()
	var o web.Overview
	settings, broken := d.Engine.Settings()
	if o.Budgets = settings.Budgets; broken != nil {
		o.Problem = broken.Error()
	}
	days, err1 := store.DailySpend(ctx, 1)
	pulses, err2 := store.Pulses(ctx, now.Add(-web.FlowSpan), web.FlowStep)
	rested, err3 := store.Rested(ctx, time.Time{}, maxRecent+maxNeeds)
	if err := errors.Join(err1, err2, err3); err != nil {
		return nil, err
	}
	o.Today, o.Flow = days[0], web.NewFlow(pulses, days[0].Cost, now)
	for _, run := range rested {
		if len(o.Recent) < maxRecent && run.State.Ended() {
			o.Recent = append(o.Recent, run)
		}
	}
	// A socket updates only the form's models, and an open tab should not keep starting pi to learn them.
	var err error
	if o.Dispatch.Pi = d.machine.last(); !hub.Wanted(t.Request) {
		o.Dispatch, err = d.dispatchOffer(t)
	}
	return still(o.Page()), err
}

// dispatchOffer fills the form with the latest run's directory, or with all of the run that is to be run again.
func (d *dashboard) dispatchOffer(t *tab) (offer web.Dispatch, err error) {
	ctx, query := t.Context(), t.URL.Query()
	offer = web.Dispatch{Pi: d.pi(), Open: query.Has("new") || query.Has("again") || t.visit.Form.Values.Has("task")}
	if offer.Projects, err = d.Engine.Store.Projects(ctx); err != nil {
		return offer, err
	}
	if query.Has("again") {
		id, err := ParseID(query.Get("again"))
		if err != nil {
			return offer, err
		}
		run, err := d.Engine.Store.Run(ctx, id)
		if err != nil {
			return offer, err
		}
		offer.Item = runs.Item{Agent: run.Agent, Task: run.Task, Cwd: run.Cwd, Model: run.Model}
		if run.Writer() {
			offer.Item.Isolation = run.Isolation
		}
	} else if latest, _ := d.Engine.Store.Runs(ctx, storage.Filter{Limit: 1}); len(latest) > 0 {
		offer.Item.Cwd = latest[0].Project
	}
	roster, _ := d.Engine.Roster(ctx, offer.Item.Cwd, "") // the page reports broken settings
	offer.Roles = roster.Enabled()
	return offer, nil
}

func (d *dashboard) lanes(t *tab) (draw, error) {
	ctx, asked := t.Context(), t.URL.Query().Get("range")
	span, known := map[string]time.Duration{"": 0, "15m": 15 * time.Minute, "1h": time.Hour, "24h": 24 * time.Hour}[asked]
	if !known {
		return nil, runs.FieldErrorf("range", "range must be 15m, 1h or 24h, or left out.")
	}
	var since time.Time
	if span > 0 {
		since = time.Now().Add(-span)
	}
	var all []runs.Run
	for _, v := range d.Engine.Live() {
		all = append(all, v.Run)
	}
	rested, err := d.Engine.Store.Rested(ctx, since, maxTimeline+1)
	if err != nil {
		return nil, err
	}
	for _, run := range rested {
		// A run that came to rest between the two reads is in both.
		all = append(slices.DeleteFunc(all, func(live runs.Run) bool { return live.ID == run.ID }), run)
	}
	shown := all[:min(len(all), maxTimeline)]
	moments, err := d.Engine.Store.Timeline(ctx, runs.IDs(shown))
	lanes := web.NewLanes(shown, moments, span, time.Now())
	lanes.Range, lanes.Partial = asked, len(all) > len(shown) && lanes.Shows(len(shown))
	return still(lanes.Page()), err
}

func (d *dashboard) recovery(t *tab) (draw, error) {
	before, err := queryNumber(t.Request, "before", 0, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	page := web.Recovery{Disk: d.diskUse()}
	if t.visit.Team.Kept > 0 {
		if page.Open, page.Older, err = d.search(t.Context(), storage.Search{Fate: runs.Kept, Before: before, Limit: recordsPage}); err != nil {
			return nil, err
		}
	}
	page.Discarded, err = d.Engine.Store.Fated(t.Context(), runs.Discarded, maxRecent)
	return still(page.Page()), err
}

// search gives a page of runs, and the id below which the next page is, or 0.
func (d *dashboard) search(ctx context.Context, q storage.Search) (found []runs.Run, older int64, err error) {
	limit := q.Limit
	q.Limit++
	if found, err = d.Engine.Store.Search(ctx, q); len(found) > limit {
		return found[:limit], found[limit-1].ID, err
	}
	return found, 0, err
}

func (d *dashboard) history(t *tab) (draw, error) {
	ctx, query := t.Context(), t.URL.Query()
	if query.Get("show") == "commands" {
		return d.commandHistory(t)
	}
	q := storage.Search{
		Words: strings.TrimSpace(query.Get("q")), State: runs.State(query.Get("state")), Fate: runs.Fate(query.Get("edits")),
		Agent: query.Get("role"), Project: query.Get("project"), Limit: historyPage,
	}
	var err error
	if q.Before, err = queryNumber(t.Request, "before", 0, math.MaxInt64); err != nil {
		return nil, err
	}
	var h web.History
	if h.Commands, err = d.latestCommands(t); err != nil {
		return nil, err
	}
	var found []runs.Run
	if id, notID := ParseID(q.Words); notID == nil && strings.HasPrefix(q.Words, "#") {
		if run, missing := d.Engine.Store.Run(ctx, id); missing == nil {
			found = append(found, run)
		}
	} else if found, h.Older, err = d.search(ctx, q); err != nil {
		return nil, err
	}
	for _, run := range found {
		view := runs.View{Run: run}
		if run.State.Live() {
			if view, err = d.Engine.View(ctx, run.ID); err != nil {
				return nil, err
			}
		}
		h.Runs = append(h.Runs, view)
	}
	var err1, err2 error
	h.Projects, err1 = d.Engine.Store.Projects(ctx)
	h.Agents, err2 = d.Engine.Store.Agents(ctx)
	return still(h.Page()), cmp.Or(err1, err2)
}
