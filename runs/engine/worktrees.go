package engine

import (
	"context"
	"fmt"

	"pitwall/gitiso"
	"pitwall/runs"
)

// Worktree is a worktree and what it is for.
type Worktree struct {
	gitiso.Listed
	Use string `json:"use"`
	// Spare tells that it is ours, that no run claims it, and that what it held is saved.
	Spare bool `json:"spare"`
}

// Worktrees lists those of the repository at root.
func (e *Engine) Worktrees(ctx context.Context, c Caller, root string) ([]Worktree, error) {
	found, err := e.Yard.Inventory(ctx, root, e.childEnv(c))
	all := make([]Worktree, len(found))
	for i, w := range found {
		all[i].Listed = w
		all[i].Use, all[i].Spare = e.useOf(ctx, w, root)
	}
	return all, err
}

func (e *Engine) useOf(ctx context.Context, w gitiso.Listed, root string) (use string, spare bool) {
	switch {
	case w.Path == root:
		return "this checkout", false
	case w.Name == "":
		return "not a run's", false
	case w.Pooled:
		return "idle", true
	}
	run, err := e.Store.Run(ctx, w.Run)
	switch {
	case err != nil:
		return "of a run that is not on record", false
	case !run.State.Ended():
		return fmt.Sprintf("run #%d is %s", run.ID, run.State), false
	case w.Stranded || run.Edits.Fate == runs.Kept || run.Edits.Fate == runs.Pending:
		return fmt.Sprintf("run #%d has edits that did not land", run.ID), false
	}
	return fmt.Sprintf("run #%d has ended", run.ID), true
}

// RemoveWorktree removes one that is still spare, and reports whether it is gone.
func (e *Engine) RemoveWorktree(ctx context.Context, w Worktree) (gone bool, err error) {
	if w.Run != 0 {
		if err := e.forEach(ctx, []int64{w.Run}, func(w *worker) error { w.tidy(); return nil }); err != nil {
			return false, err
		}
	}
	return e.Yard.Evict(ctx, w.Name)
}
