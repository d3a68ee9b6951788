package gitiso

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"pitwall/runs"
)

// start gives what the run's next round starts from. For asked and since, see snapshot.
func (t *task) start(ctx context.Context, r repo, asked time.Time, since string) (origin, error) {
	if t.Committed {
		return t.lastCommit(ctx, r)
	}
	shot, err := t.snapshot(ctx, r, asked, since)
	if err != nil {
		return origin{}, err
	}
	return shot.origin, nil
}

// lastCommit gives the checkout's HEAD, without the hidden file.
func (t *task) lastCommit(ctx context.Context, r repo) (origin, error) {
	shot := snapshot{Committed: true, absent: pathSet{}}
	var group errgroup.Group
	group.Go(func() error { _, err := shot.readIndex(ctx, r.git, r.root); return err })
	group.Go(func() (err error) {
		if shot.Branch, err = r.branch(ctx); err == nil {
			shot.Start, err = r.head(ctx)
		}
		if shot.Head = shot.Start.Commit; err != nil || t.Hidden == "" || shot.Head == "" {
			return err
		}
		tree, err := r.graft(ctx, shot.Start.Tree, t.Hidden, entry{mode: modeNone})
		if err == nil {
			shot.Start, err = r.advance(ctx, shot.Start, tree, "The start of a task")
		}
		return err
	})
	err := group.Wait()
	shot.describe(r, nil)
	return shot.origin, err
}

// Rebase moves the last checkpoint onto the last commit, and gives it as it is then; nil if it was there already.
// After a move the run needs Prepare again. A conflict is a *Refusal, and leaves the work as it was.
func (y *Yard) Rebase(ctx context.Context, job Job, branch string) (*Work, error) {
	return y.on(ctx, job, func(t *task) (*Work, error) {
		r, err := openRepo(t.Root, t.Env)
		if err != nil {
			return nil, err
		}
		head, err := t.committable(ctx, r, branch)
		if err != nil || head.Commit == t.Origin.Head && !t.Origin.Stacked {
			return nil, err
		}
		from, err := t.lastCommit(ctx, r)
		if err != nil {
			return nil, err
		}
		m, err := r.merge(ctx, t.Base, from.Start.Tree, t.Work.Tree)
		if err != nil {
			return nil, err
		} else if len(m.conflicts) > 0 {
			return nil, refuse(runs.Conflict, m.conflicts, "The edits conflict with commits made since the task began: %s. Continue the plan to have its agent resolve that.")
		}
		if err := t.moveOnto(ctx, r, from, m.tree); err != nil {
			return nil, err
		}
		return new(t.work()), nil
	})
}

// moveOnto begins a round with its work done. Where it can, it keeps the worktree, and so all that was built there.
func (t *task) moveOnto(ctx context.Context, r repo, from origin, tree string) error {
	b, err := t.held()
	if err != nil {
		return err
	}
	changes, err := r.changes(ctx, t.Work.Tree, tree)
	if err != nil {
		return err
	}
	stays := b != nil && b.Setup == "" && !t.Origin.Sparse && b.standing(r) && b.linked(r) &&
		!slices.ContainsFunc(changes, func(c change) bool {
			return c.setsAttributes() || c.from.mode == modeGitlink || c.to.mode == modeGitlink
		})
	if !stays {
		if err := t.vacate(ctx); err != nil {
			return err
		}
	}
	t.begin(r, from)
	t.Altered = stays
	if err := t.record(ctx, r, tree); err != nil || !stays {
		return err
	}
	if err := t.alter(ctx, r, b, changes); err != nil {
		return err
	}
	if err := t.repoint(ctx, r, b); err != nil {
		return err
	}
	t.Altered = false
	return t.save()
}

// repoint makes a worktree that holds the round's work look as if it had been made for the round.
func (t *task) repoint(ctx context.Context, r repo, b *bay) error {
	if err := r.moveIndex(ctx, b.git(r), b.Tree, t.Work.Tree); err != nil {
		return err
	}
	if err := t.indexForChild(ctx, r, b); err != nil {
		return err
	}
	if err := b.save(); err != nil {
		return err
	}
	_, err := b.git(r).Env(identity...).Run(ctx, "update-ref", "--no-deref", "HEAD", t.Origin.Start.Commit)
	return err
}

// inherit starts the run from the work of an earlier one, and in its worktree if it still has one.
func (t *task) inherit(ctx context.Context, r repo, earlier int64) (b *bay, err error) {
	err = t.with(ctx, Job{Run: earlier, Root: t.Root, Env: t.Env}, func(e *task) error {
		if !e.open() {
			return nil
		}
		if err := e.checkpoint(ctx); err != nil {
			return err
		}
		from := e.Origin
		from.Start, from.Stacked = e.Work, true
		t.begin(r, from)
		if b, err = e.held(); err != nil || b == nil || !b.standing(r) || !b.linked(r) || b.NeedsSetup {
			b = nil
			return err
		}
		e.Bay = ""
		return e.save()
	})
	if err != nil || b == nil {
		return nil, err
	}
	b.Run = t.Run
	if err := r.hold(ctx, t.ref(), t.Work.Commit); err != nil {
		return nil, err
	}
	if err := t.repoint(ctx, r, b); err != nil {
		return nil, err
	}
	t.Bay = b.name()
	return b, t.save()
}
