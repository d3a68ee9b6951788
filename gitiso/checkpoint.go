package gitiso

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// maxListed bounds Work.Ignored.
const maxListed = 200

// Work is a run's edits at a checkpoint.
type Work struct {
	Files []runs.FileChange
	// Patch is a file that `git apply` takes, and Bytes its size. Patch and Ref are "" without Files.
	Patch string
	Bytes int64
	Ref   string
	// Worktree is "" if the run has none.
	Worktree string
	// Ignored are the first 200 ignored paths that the child made or edited, which cannot land.
	Ignored []string
	// Stranded are submodules and nested repositories with content that no patch holds.
	Stranded []string
}

// Checkpoint saves the worktree's files under a ref and writes the patch, without touching the child's index or HEAD.
// Once the edits are landed or abandoned, or the worktree is gone, it gives the last checkpoint.
// With an error it gives the last checkpoint too.
func (y *Yard) Checkpoint(ctx context.Context, job Job) (Work, error) {
	return y.on(ctx, job, func(t *task) (Work, error) {
		err := t.checkpoint(ctx)
		return t.work(), err
	})
}

func (t *task) work() Work {
	work := Work{Files: t.Changes, Ignored: t.Ignored, Stranded: t.Stranded}
	if len(t.Changes) > 0 {
		work.Patch, work.Bytes, work.Ref = t.patchFile(t.Run, t.Number), t.Bytes, t.ref()
	}
	if b, _ := t.held(); b != nil && exists(b.path()) {
		work.Worktree = b.path()
	}
	return work
}

// checkpoint leaves the task's state as it was if it fails.
func (t *task) checkpoint(ctx context.Context) (err error) {
	defer func(before state) {
		if err != nil {
			t.state = before
		}
	}(t.state)
	if t.Watching {
		return t.checkpointShared(ctx)
	}
	if err := t.restore(ctx); err != nil {
		return err
	}
	r, b, err := t.workable()
	if b == nil {
		return err
	}
	seen, err := t.inspect(ctx, r, b)
	if err != nil {
		return err
	}
	return t.note(ctx, r, b, seen)
}

// workable gives the bay of an open round that is fit to be read, or nil.
func (t *task) workable() (repo, *bay, error) {
	b, err := t.held()
	if err != nil || b == nil || !t.open() || b.NeedsSetup || !exists(b.path()) {
		return repo{}, nil, err
	}
	r, err := t.objects()
	if err != nil || !b.standing(r) {
		return r, nil, err
	}
	return r, b, nil
}

// sight is what a worktree holds.
type sight struct {
	tree string
	// None of these lists has what the bay was provided with.
	ignored, nested, submodules []string
}

func (s sight) stranded() []string { return slices.Concat(s.nested, s.submodules) }

// inspect reads the worktree into a tree.
func (t *task) inspect(ctx context.Context, r repo, b *bay) (sight, error) {
	g := b.git(r)
	found, err := b.scan(ctx, g, t.Origin)
	if err != nil {
		return sight{}, err
	}
	provided, gitlinks := setOf(b.provided()), setOf(t.Origin.Gitlinks)
	found.reclassify(b.path(), gitlinks)
	seen := sight{
		tree:    b.Tree,
		ignored: slices.DeleteFunc(found.ignored, provided.covers),
		nested:  slices.DeleteFunc(found.nested, provided.covers),
	}
	changed := setOf(slices.Concat(found.changed, found.gone))
	for _, p := range convert[string](t.Origin.Gitlinks) {
		dir := filepath.Join(b.path(), p)
		if entries, _ := os.ReadDir(dir); changed[p] || len(entries) > 0 && !exists(filepath.Join(dir, ".git")) {
			seen.submodules = append(seen.submodules, p)
		}
	}
	paths := slices.DeleteFunc(found.untracked, provided.covers)
	if err := t.limits.untracked.admit(b.path(), paths); err != nil {
		return sight{}, err
	}
	gone := slices.DeleteFunc(found.gone, gitlinks.covers)
	paths = append(paths, slices.DeleteFunc(found.changed, gitlinks.covers)...)
	if len(paths)+len(gone) == 0 {
		return seen, nil
	}
	// The private index stays as it was checked out, so that a file which the child ignores later drops out again.
	err = t.withIndex(func(index string) (err error) {
		if err = copyFile(b.index(), index); err == nil {
			seen.tree, err = writeTree(ctx, g.Index(index), gone, paths)
		}
		return err
	})
	return seen, err
}

// scan compares the worktree with the private index, which it makes again if that is missing or damaged.
func (b *bay) scan(ctx context.Context, g git.Git, from origin) (scan, error) {
	_ = os.Remove(b.index() + ".lock") // a killed git's, since the run's lock is ours
	if len(from.Gitlinks) == 0 {
		// Refreshing the private index spares the next scan from reading files as new as the index.
		g = g.Env("GIT_OPTIONAL_LOCKS=1")
	}
	options := []string{"--ignored=matching", "--ignore-submodules=none"}
	if exists(b.index()) {
		found, err := scanFiles(ctx, g, options...)
		if err == nil || !git.Exited(g.Stream(ctx, nil, nil, "ls-files"), 128) {
			return found, err
		}
	}
	if from.Sparse {
		// Without the index, all that lies outside the cone would look deleted.
		return scan{}, runs.Errorf(runs.Refused, "%s is missing or damaged. Copy the edits from %s by hand.", b.index(), b.path())
	}
	if err := os.RemoveAll(b.index()); err != nil {
		return scan{}, err
	}
	if _, err := g.Run(ctx, "read-tree", b.Tree); err != nil {
		return scan{}, err
	}
	return scanFiles(ctx, g, options...)
}

// note makes what was seen the round's checkpoint.
func (t *task) note(ctx context.Context, r repo, b *bay, seen sight) error {
	strayed, err := b.strayed(ctx, r, t.Origin.Start.Commit)
	if err != nil {
		return err
	}
	ignored := slices.Concat(b.editedCopies(), seen.ignored)
	ignored = ignored[:min(len(ignored), maxListed)]
	same := strayed == t.Strayed && slices.Equal(ignored, t.Ignored) && slices.Equal(seen.stranded(), t.Stranded)
	t.Ignored, t.Stranded, t.Strayed = ignored, seen.stranded(), strayed
	switch {
	case !t.recorded(seen.tree):
		return t.record(ctx, r, seen.tree)
	case !same:
		return t.save()
	}
	return nil
}

// strayed tells whether the child has checked out another history. Landing that would revert the user's work.
func (b *bay) strayed(ctx context.Context, r repo, start string) (bool, error) {
	if b.Strayed || !b.registered(r) || b.head(r) == start {
		return b.Strayed, nil
	}
	r.git = b.git(r)
	at, err := r.head(ctx)
	if err != nil || at.Commit == "" {
		return true, err
	}
	onTrack, err := r.descends(ctx, at.Commit, start)
	return !onTrack, err
}

// recording is a file that exists while the ref and the patch may be ahead of the state.
func (t *task) recording() string { return filepath.Join(t.runDir(t.Run), "recording") }

func (t *task) recorded(tree string) bool { return tree == t.Work.Tree && !exists(t.recording()) }

// record makes the tree the round's work, with its ref and patch, and saves the state.
func (t *task) record(ctx context.Context, r repo, tree string) error {
	if err := errors.Join(t.makeDir(), os.WriteFile(t.recording(), nil, 0o600)); err != nil {
		return err
	}
	var group errgroup.Group
	group.Go(func() (err error) {
		if t.Work, err = r.advance(ctx, t.Base, tree, fmt.Sprintf("Edits of Pitwall run %d", t.Run)); err != nil {
			return err
		}
		return r.hold(ctx, t.ref(), t.Work.Commit)
	})
	group.Go(func() error {
		changes, err := r.changes(ctx, t.Base.Tree, tree, "--numstat")
		t.Changes = fileChanges(changes)
		return err
	})
	group.Go(func() (err error) {
		t.Bytes, err = r.writePatch(ctx, t.Base.Tree, tree, t.patchFile(t.Run, t.Number))
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	if err := t.save(); err != nil {
		return err
	}
	return os.Remove(t.recording())
}

// Watch remembers the checkout as it is now, for a run that writes in it directly. Until Release,
// Checkpoint tells what has changed there since, whoever changed it.
func (y *Yard) Watch(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error {
		if t.Bay != "" || t.open() && t.edited() {
			return runs.Errorf(runs.Refused, "Run #%d has work in a worktree. Land or discard it first.", t.Run)
		}
		r, err := openRepo(t.Root, t.Env)
		if err != nil {
			return err
		}
		shot, err := t.snapshot(ctx, r, time.Time{}, "")
		if err != nil {
			return err
		}
		t.begin(r, shot.origin)
		t.Shared, t.Watching = true, true
		if err := r.hold(ctx, t.ref(), t.Work.Commit); err != nil {
			return err
		}
		return t.save()
	})
}

func (t *task) checkpointShared(ctx context.Context) error {
	r, err := openRepo(t.Root, t.Env)
	if err != nil {
		return err
	}
	shot, err := t.snapshot(ctx, r, time.Time{}, t.Base.Tree)
	if err != nil || t.recorded(shot.Start.Tree) {
		return err
	}
	return t.record(ctx, r, shot.Start.Tree)
}
