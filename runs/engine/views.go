package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/storage"
)

// Live gives every live run, oldest first. It reads the store only for a run whose state is changing.
func (e *Engine) Live() []runs.View {
	var views []runs.View
	for _, w := range e.crew.all() {
		if view := e.withWait(w.view()); view.State.Live() && !w.atRest() {
			views = append(views, view)
		}
	}
	slices.SortFunc(views, func(a, b runs.View) int { return cmp.Compare(a.ID, b.ID) })
	flagOverlaps(views)
	return views
}

func (e *Engine) withWait(view runs.View) runs.View {
	if view.State.Live() {
		if view.Waiting = e.gate.waiting(view.ID); view.WaitReason == "" && view.State == runs.Queued {
			view.WaitReason = runs.Starting
		}
	}
	return view
}

// flagOverlaps tells each run which others have edited the same files of the same project.
func flagOverlaps(views []runs.View) {
	type file struct{ project, path string }
	editors := map[file][]int64{}
	for _, v := range views {
		for _, f := range v.Edits.Files {
			editors[file{v.Project, f.Path}] = append(editors[file{v.Project, f.Path}], v.ID)
		}
	}
	for i, v := range views {
		shared := map[int64][]string{}
		for _, f := range v.Edits.Files {
			for _, other := range editors[file{v.Project, f.Path}] {
				if other != v.ID {
					shared[other] = append(shared[other], f.Path)
				}
			}
		}
		for _, other := range slices.Sorted(maps.Keys(shared)) {
			views[i].Overlaps = append(views[i].Overlaps, runs.Overlap{Run: other, Paths: shared[other]})
		}
	}
}

// View gives one run, live or not.
func (e *Engine) View(ctx context.Context, id int64) (runs.View, error) {
	if w := e.crew.get(id); w != nil && !w.atRest() {
		view := e.withWait(w.view())
		if len(view.Edits.Files) == 0 {
			return view, nil
		}
		for _, withOverlaps := range e.Live() {
			if withOverlaps.ID == id {
				return withOverlaps, nil
			}
		}
	}
	run, err := e.Store.Run(ctx, id)
	return e.withWait(runs.View{Run: run}), err
}

// List gives the latest runs and every older one that is unfinished, newest first.
func (e *Engine) List(ctx context.Context, latest int) ([]runs.View, error) {
	// Live runs are read first, so that one which comes to rest meanwhile is still listed.
	byID := map[int64]runs.View{}
	for _, view := range e.Live() {
		byID[view.ID] = view
	}
	for _, filter := range []storage.Filter{{Limit: latest}, {States: []runs.State{runs.Parked}}} {
		stored, err := e.Store.Runs(ctx, filter)
		if err != nil {
			return nil, err
		}
		for _, run := range stored {
			if _, live := byID[run.ID]; !live || !run.State.Live() {
				byID[run.ID] = e.withWait(runs.View{Run: run})
			}
		}
	}
	views := slices.AppendSeq([]runs.View{}, maps.Values(byID))
	slices.SortFunc(views, func(a, b runs.View) int { return cmp.Compare(b.ID, a.ID) })
	return views, nil
}

// Await returns once each of the runs has come to rest.
func (e *Engine) Await(ctx context.Context, ids []int64) error {
	for _, id := range ids {
		for w := e.crew.get(id); w != nil && !w.atRest(); w = e.crew.get(id) {
			select {
			case <-w.rested:
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
	}
	return nil
}

// AtRest reports whether Await would return at once.
func (e *Engine) AtRest(ids []int64) bool {
	return !slices.ContainsFunc(ids, func(id int64) bool {
		w := e.crew.get(id)
		return w != nil && !w.atRest()
	})
}

// Transcript gives a run's entries from an offset on, and the offset from which to ask for more.
func (e *Engine) Transcript(id, offset int64) ([]runs.Entry, int64, error) {
	return e.session(id).Transcript(offset)
}

// Diff gives the text of a run's edits at its last checkpoint, cut to limit bytes.
func (e *Engine) Diff(ctx context.Context, run runs.Run, limit int) (patch string, cut bool, err error) {
	if len(run.Edits.Files) == 0 {
		return "", false, nil
	}
	return e.Yard.Diff(ctx, gitiso.Job{Run: run.ID, Root: run.Project, Env: e.childEnv(Caller{})}, limit)
}
