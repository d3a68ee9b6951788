package handlers

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"strconv"

	"github.com/go-chi/chi/v5"

	"pitwall/handlers/hub"
	"pitwall/runs"
	"pitwall/web"
)

// chartedRequests is how many of a run's model requests its page charts.
const chartedRequests = 40

// followed is how far a tab has read its run.
type followed struct {
	transcript web.Transcript
	offset     int64
	// patch and other are the texts that changes was laid out from.
	patch, other string
	changes      web.Changes
}

func (d *dashboard) loadRun(t *tab) (run web.Run, err error) {
	ctx, store := t.Context(), d.Engine.Store
	run.View, err = d.viewWith(t.Request, func(view runs.View) error {
		var errs [4]error
		run.Attempts, errs[0] = store.Attempts(ctx, view.ID)
		run.Moments, errs[1] = store.Moments(ctx, view.ID)
		run.Charges, errs[2] = store.LatestCharges(ctx, view.ID, chartedRequests)
		run.Consults, errs[3] = store.Consults(ctx, view.ID)
		return errors.Join(errs[:]...)
	})
	return run, err
}

// current brings a loaded run up to this frame.
func (t *tab) current(run web.Run) web.Run {
	for _, live := range t.visit.Team.Live {
		if live.ID == run.ID {
			run.View = live
		}
	}
	return run
}

func (d *dashboard) transcriptView(t *tab) (draw, error) {
	before, err := queryNumber(t.Request, "before", 0, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	run, err := d.loadRun(t)
	f := &t.followed
	f.transcript.Before = int(before)
	return func() (web.Page, error) {
		run = t.current(run)
		entries, next, err := d.Engine.Transcript(run.ID, f.offset)
		rows := f.transcript.Add(entries)
		f.offset = next
		return run.TranscriptPage(rows, f.transcript.Unsaid(run.Draft), int(before)), err
	}, err
}

func (d *dashboard) changesView(t *tab) (draw, error) {
	page, err := queryNumber(t.Request, "page", 1, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	run, err := d.loadRun(t)
	if err != nil {
		return nil, err
	}
	patch, cut, err := d.Engine.Diff(t.Context(), run.Run, maxDiff)
	if err != nil && !errors.Is(err, os.ErrNotExist) { // clean-up removes the patches of old runs
		return nil, err
	}
	f := &t.followed
	if other := d.Engine.OtherSide(t.Context(), run.Run, patch); patch != f.patch || other != f.other || cut != f.changes.Cut {
		f.patch, f.other, f.changes = patch, other, web.ReadChanges(patch, other, cut, max(1, int(page)), hub.Wanted(t.Request))
	}
	return func() (web.Page, error) { return t.current(run).ChangesPage(f.changes), nil }, nil
}

func (d *dashboard) sendPatch(w http.ResponseWriter, r *http.Request) error {
	view, err := d.viewOf(r)
	if err != nil {
		return err
	}
	file, err := os.Open(view.Edits.Patch)
	if err != nil {
		return runs.Errorf(runs.NotFound, "Run #%d has no patch: it made no edits, or clean-up has removed them.", view.ID)
	}
	defer file.Close()
	attach(w, "text/x-diff", fmt.Sprintf("run-%d.patch", view.ID))
	_, _ = io.Copy(w, file) // the browser has gone
	return nil
}

// sendEntry gives the whole text of an entry that the transcript cut short.
func (d *dashboard) sendEntry(w http.ResponseWriter, r *http.Request) error {
	view, err := d.viewOf(r)
	if err != nil {
		return err
	}
	entries, _, err := d.Engine.Transcript(view.ID, 0)
	if err != nil {
		return err
	}
	number, err := strconv.Atoi(chi.URLParam(r, "number"))
	if err != nil || number < 0 || number >= len(entries) {
		return runs.Errorf(runs.NotFound, "The transcript of run #%d has no such entry.", view.ID)
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprint(w, runs.Plain(entries[number].Text))
	return nil
}
