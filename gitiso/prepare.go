package gitiso

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// Worktree is where a run works.
type Worktree struct {
	Dir string
	// Base says what it started from, such as "main at 1a2b3c4 with uncommitted changes".
	Base string
	// NeedsSetup is true until SetupDone. Until then, nothing in the worktree counts as an edit.
	NeedsSetup bool
	// Notes tell how the worktree differs from the checkout.
	Notes []string
}

// Provision says what a worktree needs beside the files of the snapshot.
type Provision struct {
	// Copy has doublestar patterns or paths of ignored files and directories to copy in.
	Copy []string
	// Setup is the project's setup command. The caller runs it; here it only decides what can be reused.
	Setup string
	// Asked is when the dispatch was made. A snapshot begun after that may be shared.
	Asked time.Time
	// Onto is a run at rest. A first round starts from its unlanded work, and takes over its worktree.
	Onto int64
}

// Prepare gives the run a worktree: the one that it has, one rebuilt from its unlanded work, or one that starts
// from the checkout as it is now. The error wraps ErrLost when unlanded work cannot be rebuilt.
func (y *Yard) Prepare(ctx context.Context, job Job, p Provision) (Worktree, error) {
	return y.on(ctx, job, func(t *task) (Worktree, error) {
		b, err := t.prepare(ctx, p)
		if err != nil {
			return Worktree{}, err
		}
		return Worktree{b.path(), t.Origin.String(), b.NeedsSetup, slices.Concat(t.Origin.Notes, b.Notes)}, nil
	})
}

func (t *task) prepare(ctx context.Context, p Provision) (*bay, error) {
	if err := errors.Join(checkPatterns(p.Copy), t.restore(ctx)); err != nil {
		return nil, err
	}
	b, err := t.held()
	if err != nil {
		return nil, err
	}
	r, err := openRepo(t.Root, t.Env)
	if err != nil {
		if runs.CodeOf(err) == runs.NotFound && b == nil && t.open() && t.edited() {
			return nil, t.lost(err)
		}
		return nil, err
	}
	if b != nil && t.open() && b.standing(r) && b.linked(r) && (!b.NeedsSetup || b.Setup == p.Setup) {
		return b, nil
	}
	if err := t.vacate(ctx); err != nil {
		return nil, err
	}
	if p.Onto != 0 && t.Rounds == 0 {
		if b, err := t.inherit(ctx, r, p.Onto); b != nil || err != nil {
			return b, err
		}
	}
	if t.open() && (t.edited() || t.Origin.Stacked) {
		if _, err := r.git.Run(ctx, "cat-file", "-e", t.Work.Commit); git.Exited(err, 1) {
			return nil, t.lost(errors.New("the repository no longer has its checkpoint"))
		}
	} else {
		from, err := t.start(ctx, r, p.Asked, "")
		if err != nil {
			return nil, err
		}
		if from.Head == "" {
			return nil, runs.Errorf(runs.Refused, "A worktree needs a commit, and %s has none. Make a first commit, or use isolation \"shared\".", t.Root)
		}
		t.begin(r, from)
	}
	if b, err = t.takeBay(ctx, r, p.Setup); err != nil {
		return nil, err
	}
	if err := t.furnish(ctx, r, b, p); err != nil {
		return nil, errors.Join(fmt.Errorf("make the worktree: %w", err), t.demolish(ctx, b), t.dropEmptyRef(ctx, r))
	}
	return b, nil
}

func (t *task) lost(cause error) error {
	return fmt.Errorf("%w: %w. The last patch is %s", ErrLost, cause, t.patchFile(t.Run, t.Number))
}

// furnish fills the bay with the round's work. Saving the state is what makes the bay the run's.
func (t *task) furnish(ctx context.Context, r repo, b *bay, p Provision) error {
	if err := t.register(ctx, r, b, t.Origin.Start.Commit); err != nil {
		return err
	}
	if _, err := b.git(r).Run(ctx, "read-tree", "--reset", "-u", "--no-recurse-submodules", t.Work.Tree); err != nil {
		return err
	}
	if err := t.indexForChild(ctx, r, b); err != nil {
		return err
	}
	b.Notes = nil
	b.NeedsSetup = p.Setup != "" && (b.Ready != b.Tree || len(p.Copy) > 0)
	if err := t.copyIn(ctx, r, b, p.Copy); err != nil {
		return err
	}
	if err := r.hold(ctx, t.ref(), t.Work.Commit); err != nil {
		return err
	}
	if err := b.save(); err != nil {
		return err
	}
	t.Bay = b.name()
	return t.save()
}

// indexForChild gives the child an index of its own, once the private one holds the round's work.
// The work so far shows as uncommitted, as the child left it.
func (t *task) indexForChild(ctx context.Context, r repo, b *bay) error {
	b.Tree, b.Strayed = t.Work.Tree, t.Strayed
	index := filepath.Join(b.admin(r), "index")
	if err := errors.Join(os.RemoveAll(index), copyFile(b.index(), index)); err != nil {
		return err
	}
	return r.moveIndex(ctx, b.git(r).Index(index), t.Work.Tree, t.Origin.Start.Tree)
}

// standing tells whether the worktree still has its files. A missing .git file alone is mended.
func (b *bay) standing(r repo) bool {
	if info, err := os.Lstat(b.path()); err != nil || !info.IsDir() {
		return false
	}
	if !b.linked(r) {
		if entries, err := os.ReadDir(b.path()); err == nil && len(entries) == 0 {
			return false
		}
		b.relink(r)
	}
	return true
}

// SetupDone records that setup has run, so that what it made or changed is no edit of the child's.
func (y *Yard) SetupDone(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error {
		b, err := t.held()
		if err != nil {
			return err
		}
		r, err := t.objects()
		if err != nil {
			return err
		}
		if b == nil || !b.standing(r) {
			return runs.Errorf(runs.NotFound, "The worktree of run #%d is gone after its setup command. Check that command.", t.Run)
		}
		if !b.NeedsSetup {
			return nil
		}
		seen, err := t.inspect(ctx, r, b)
		if err != nil {
			return err
		}
		if seen.tree != t.Work.Tree {
			if err := t.absorb(ctx, r, seen.tree); err != nil {
				return err
			}
		}
		b.Made = append(b.Made, convert[rawPath](slices.Concat(seen.ignored, seen.nested))...)
		b.NeedsSetup, b.Ready = false, ""
		if seen.tree == b.Tree && len(b.Copied)+len(t.Origin.Gitlinks) == 0 {
			b.Ready = b.Tree
		}
		if err := b.takeStock(); err != nil {
			return err
		}
		return b.save()
	})
}

// absorb moves setup's changes into the base, except in files that the run had edited before a rebuild.
func (t *task) absorb(ctx context.Context, r repo, tree string) error {
	bySetup, err := r.changes(ctx, t.Work.Tree, tree)
	if err != nil {
		return err
	}
	edited := setOf(runs.Paths(t.Changes))
	var entries []string
	for _, c := range bySetup {
		if !edited[c.Path] {
			entries = append(entries, c.to.at(c.Path))
		}
	}
	err = t.withIndex(func(index string) error {
		g := r.git.Index(index)
		if _, err := g.Run(ctx, "read-tree", t.Base.Tree); err != nil {
			return err
		}
		if err := setEntries(ctx, g, entries); err != nil {
			return err
		}
		base, err := writeTree(ctx, g, nil, nil)
		if err == nil {
			t.Base, err = r.advance(ctx, t.Base, base, "Changes made by the setup command")
		}
		return err
	})
	if err != nil {
		return err
	}
	return t.record(ctx, r, tree)
}
