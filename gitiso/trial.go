package gitiso

import (
	"context"
	"os"
	"slices"

	"pitwall/runs"
)

// Trial readies the worktree for a check: it has those of the last checkpoint's changes that keep picks, or all if keep
// is nil, and the hidden file. Revert ends the trial. After a crash, whatever next reads the worktree does that first.
func (y *Yard) Trial(ctx context.Context, job Job, keep func(path string) bool) error {
	return y.with(ctx, job, func(t *task) error {
		if err := t.restore(ctx); err != nil {
			return err
		}
		r, b, err := t.workable()
		if err != nil {
			return err
		} else if b == nil {
			return runs.Errorf(runs.NotFound, "The worktree of run #%d is gone, so its edits cannot be checked. Resume the run to have it rebuilt.", t.Run)
		}
		t.Altered = true
		if err := t.save(); err != nil {
			return err
		}
		var wanted []change
		if keep != nil {
			if wanted, err = r.changes(ctx, t.Work.Tree, t.Base.Tree); err != nil {
				return err
			}
			wanted = slices.DeleteFunc(wanted, func(c change) bool { return keep(c.Path) })
		}
		if t.Hidden != "" {
			hidden, err := r.entryAt(ctx, t.Origin.Head, t.Hidden)
			if err != nil {
				return err
			}
			wanted = append(wanted, change{Path: t.Hidden, to: hidden})
		}
		return t.alter(ctx, r, b, wanted)
	})
}

// Revert ends a trial: it puts the worktree's files back to the last checkpoint, ignored ones apart.
func (y *Yard) Revert(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error { return t.restore(ctx) })
}

func (t *task) restore(ctx context.Context) error {
	if !t.Altered {
		return nil
	}
	r, b, err := t.workable()
	if b != nil {
		err = t.showWork(ctx, r, b)
	}
	if err != nil {
		return err
	}
	t.Altered = false
	return t.save()
}

func (t *task) showWork(ctx context.Context, r repo, b *bay) error {
	seen, err := t.inspect(ctx, r, b)
	if err != nil {
		return err
	}
	changes, err := r.changes(ctx, seen.tree, t.Work.Tree)
	if err == nil {
		err = t.alter(ctx, r, b, changes)
	}
	if err == nil && t.Origin.Committed && b.registered(r) && b.head(r) != t.Origin.Start.Commit {
		return t.repoint(ctx, r, b)
	}
	return err
}

// alter makes changes in a worktree's files, and leaves its indexes alone.
func (t *task) alter(ctx context.Context, r repo, b *bay, changes []change) error {
	root, err := os.OpenRoot(b.path())
	if err != nil {
		return err
	}
	defer root.Close()
	var entries []string
	for _, c := range changes {
		if c.to.present() {
			entries = append(entries, c.to.at(c.Path))
		} else if fileWithin(b.path(), c.Path) {
			if err := root.Remove(c.Path); err != nil {
				return err
			}
			pruneAbove(root, c.Path)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	return t.withIndex(func(index string) error {
		g := b.git(r).Index(index)
		if err := setEntries(ctx, g, entries); err != nil {
			return err
		}
		_, err := g.Run(ctx, "checkout-index", "--force", "--all")
		return err
	})
}
