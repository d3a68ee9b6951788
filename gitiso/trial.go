package gitiso

import (
	"context"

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
		var entries []string
		if keep != nil {
			changes, err := r.changes(ctx, t.Base.Tree, t.Work.Tree)
			if err != nil {
				return err
			}
			for _, c := range changes {
				if !keep(c.Path) {
					entries = append(entries, c.from.at(c.Path))
				}
			}
		}
		if t.Hidden != "" {
			hidden, err := r.entryAt(ctx, t.Origin.Head, t.Hidden)
			if err != nil {
				return err
			} else if hidden.present() {
				entries = append(entries, hidden.at(t.Hidden))
			}
		}
		if len(entries) == 0 {
			return nil
		}
		tree, err := t.amend(ctx, r, t.Work.Tree, entries...)
		if err != nil {
			return err
		}
		return t.switchFiles(ctx, r, b, t.Work.Tree, tree)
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
		var seen sight
		if seen, err = t.inspect(ctx, r, b); err == nil && seen.tree != t.Work.Tree {
			err = t.switchFiles(ctx, r, b, seen.tree, t.Work.Tree)
		}
		if err == nil && t.Origin.Committed && b.registered(r) && b.head(r) != t.Origin.Start.Commit {
			err = t.repoint(ctx, r, b)
		}
	}
	if err != nil {
		return err
	}
	t.Altered = false
	return t.save()
}

// switchFiles changes a worktree that holds one tree into another, and leaves its indexes alone.
func (t *task) switchFiles(ctx context.Context, r repo, b *bay, from, to string) error {
	return t.withIndex(func(index string) error {
		g := b.git(r).Index(index)
		err := copyFile(b.index(), index)
		if err == nil {
			_, err = g.Run(ctx, "read-tree", "--reset", from)
		}
		if err == nil {
			_, err = g.Run(ctx, "read-tree", "--reset", "-u", "--no-recurse-submodules", to)
		}
		return err
	})
}
