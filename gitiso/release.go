package gitiso

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// Release gives up the run's worktree once its content is held by a ref, or ends a Watch. A worktree with stranded
// content stays, unless it was abandoned. Ignored files that the child wrote move to edits/<run>/ignored/.
func (y *Yard) Release(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error {
		if t.Watching {
			t.Watching = false
			if err := t.save(); err != nil {
				return err
			}
			if r, err := t.objects(); err == nil {
				return t.dropEmptyRef(ctx, r)
			}
			return nil
		}
		return t.leave(ctx, true)
	})
}

// vacate gives up the worktree whatever it holds. Stranded content moves to edits/<run>/stranded/.
func (t *task) vacate(ctx context.Context) error { return t.leave(ctx, false) }

func (t *task) leave(ctx context.Context, stayIfStranded bool) error {
	if t.Bay == "" {
		return nil
	}
	b, err := t.held()
	if err != nil {
		return err
	}
	r, err := t.objects()
	reachable, reusable := err == nil, false
	switch {
	case b == nil || b.NeedsSetup || !exists(b.path()):
	case !reachable && t.open():
		return err
	case !reachable:
		// Without the repository there is no telling what is saved, so all of it is kept with the run.
		if err := t.keep(b.path(), "worktree"); err != nil {
			return err
		}
	case b.standing(r):
		seen, err := t.secure(ctx, r, b)
		if err != nil && (t.open() || ctx.Err() != nil) {
			return err
		}
		if err == nil && stayIfStranded && len(seen.stranded()) > 0 && !t.Abandoned {
			return nil
		}
		if err == nil {
			reusable = b.linked(r) && !t.Origin.Sparse && len(seen.stranded()) == 0
			err = t.rescue(r, b, seen)
		} else {
			err = t.keep(b.path(), "worktree")
		}
		if err != nil {
			return err
		}
	}
	if b == nil {
		// The bay is gone, but the repository may still list it.
		b = &bay{dir: filepath.Join(t.baysDir(), t.Bay), Common: t.Common}
		if exists(filepath.Join(b.dir, bayRecord)) {
			b = nil
		}
	}
	t.Bay, t.Stranded = "", nil
	if err := t.save(); err != nil || b == nil {
		return err
	}
	if reachable {
		b.Common = r.common
		err = t.dropEmptyRef(ctx, r)
	} else {
		err = nil
	}
	if reusable && t.shelve(ctx, r, b) == nil {
		return errors.Join(err, t.Trim(ctx))
	}
	return errors.Join(err, t.demolish(ctx, b))
}

// secure puts the worktree's files under a ref. What changed after a landing or a discard gets a ref of its own.
func (t *task) secure(ctx context.Context, r repo, b *bay) (sight, error) {
	seen, err := t.inspect(ctx, r, b)
	if err != nil {
		return seen, err
	}
	if t.open() {
		return seen, t.note(ctx, r, b, seen)
	}
	if seen.tree == t.Work.Tree {
		return seen, nil
	}
	late, err := r.commit(ctx, seen.tree, t.Work.Commit, "Changes after the last checkpoint")
	if err != nil {
		return seen, err
	}
	return seen, r.hold(ctx, t.ref()+"-late", late.Commit)
}

// dropEmptyRef removes the ref of a round without edits.
func (t *task) dropEmptyRef(ctx context.Context, r repo) error {
	if t.edited() {
		return nil
	}
	_, err := r.git.Run(context.WithoutCancel(ctx), "update-ref", "-d", t.ref())
	return err
}

// keep moves a file or directory into the run's folder, overwriting nothing.
func (t *task) keep(from string, to ...string) error {
	target := filepath.Join(t.runDir(t.Run), filepath.Join(to...))
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	err := os.Rename(from, freeName(target))
	if errors.Is(err, fs.ErrPermission) {
		// Moving writes to the directory above, and to a directory that moves.
		for _, dir := range []string{filepath.Dir(from), from} {
			if info, err := os.Lstat(dir); err == nil && info.IsDir() {
				_ = os.Chmod(dir, info.Mode()|0o700)
			}
		}
		err = os.Rename(from, freeName(target))
	}
	if missing(err) {
		return nil
	}
	return err
}

// rescue moves out of the worktree what no ref holds. Ignored paths go smallest first while the quota lasts;
// the rest, by their size dependencies or build output, are named in edits/<run>/ignored-dropped.txt.
func (t *task) rescue(r repo, b *bay, seen sight) error {
	if stranded := seen.stranded(); len(stranded) > 0 {
		for _, p := range stranded {
			if err := t.keep(filepath.Join(b.path(), p), "stranded", p); err != nil {
				return err
			}
		}
		if err := t.keep(filepath.Join(b.admin(r), "modules"), "stranded-modules"); err != nil {
			return err
		}
	}
	written, intact, err := b.checkStock()
	if err != nil {
		return err
	}
	paths := slices.Concat(seen.ignored, written)
	sizes := map[string]quota{}
	for _, p := range paths {
		sizes[p] = measure(b.path(), p, t.limits.rescued)
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(sizes[a].bytes, sizes[b].bytes) })
	var dropped []string
	left := t.limits.rescued
	for _, p := range paths {
		if size := sizes[p]; size.files > left.files || size.bytes > left.bytes {
			dropped = append(dropped, p)
			err = removeAll(filepath.Join(b.path(), p))
		} else if size.files > 0 {
			left = quota{left.files - size.files, left.bytes - size.bytes}
			err = t.keep(filepath.Join(b.path(), p), "ignored", p)
		} else {
			err = removeAll(filepath.Join(b.path(), p))
		}
		if err != nil {
			return err
		}
	}
	if !intact {
		b.Made, b.Ready = nil, ""
	}
	if len(dropped) == 0 {
		return nil
	}
	list := fmt.Sprintf("These ignored paths were past the limit of %s, and were not kept:\n%s\n", t.limits.rescued, strings.Join(dropped, "\n"))
	return os.WriteFile(freeName(filepath.Join(t.runDir(t.Run), "ignored-dropped.txt")), []byte(list), 0o600)
}

// measure sizes a file or directory, and stops once past the limit.
func measure(root, start string, limit quota) (size quota) {
	err := walk(root, start, func(_ string, info fs.FileInfo) error {
		if !info.IsDir() {
			size = quota{size.files + 1, size.bytes + info.Size()}
		}
		if size.files > limit.files || size.bytes > limit.bytes {
			return fs.SkipAll
		}
		return nil
	})
	if err != nil {
		size.files++ // what cannot be read is not known to be empty
	}
	return size
}

// Abandon discards the run's edits: the next Prepare starts afresh. The ref and the patch stay until Forget.
func (y *Yard) Abandon(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error {
		if !t.open() {
			return nil
		}
		// A discard must work when a checkpoint cannot. Release then keeps the whole worktree.
		if before := t.state; t.checkpoint(ctx) != nil {
			t.state = before
		}
		t.Abandoned = true
		return t.save()
	})
}

// Restore takes back Abandon.
func (y *Yard) Restore(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error {
		if err := t.recall(ctx, func(r round) bool { return r.Abandoned }); err != nil {
			return err
		}
		if t.Number == 0 {
			return runs.Errorf(runs.NotFound, "Run #%d has no edits to restore.", t.Run)
		}
		t.Abandoned = false
		return t.save()
	})
}

// recall goes back to the past round if that is the one wanted, provided that the run has made no edits since.
func (t *task) recall(ctx context.Context, wanted func(round) bool) error {
	if wanted(t.round) || t.Past == nil || !wanted(*t.Past) {
		return nil
	}
	if err := t.checkpoint(ctx); err != nil {
		return err
	}
	if t.edited() {
		return runs.Errorf(runs.Refused, "Run #%d has made newer edits since. The earlier ones are in %s.", t.Run, t.patchFile(t.Run, t.Past.Number))
	}
	if err := t.vacate(ctx); err != nil {
		return err
	}
	t.round, t.Past = *t.Past, nil
	return nil
}

// Forget removes all that the Yard has of a run: worktree, refs, patches and rescued files.
func (y *Yard) Forget(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error {
		if journal := t.journalFile(t.Run); exists(journal) {
			if err := t.withCheckout(ctx, t.Root, func() error { return nil }); err != nil && exists(t.Root) {
				return err
			}
			if err := os.RemoveAll(journal); err != nil {
				return err
			}
		}
		b, err := t.held()
		if err == nil && b != nil {
			err = t.demolish(ctx, b)
		}
		if err == nil && t.Rounds > 0 {
			err = t.dropRefs(ctx)
		}
		if err != nil {
			return err
		}
		return removeAll(t.runDir(t.Run))
	})
}

func (t *task) dropRefs(ctx context.Context) error {
	r, err := t.objects()
	if runs.CodeOf(err) == runs.NotFound {
		return nil
	} else if err != nil {
		return err
	}
	out, err := r.git.Run(ctx, "for-each-ref", "--format=delete %(refname)%00%00", t.refs())
	if err != nil || out == "" {
		return err
	}
	_, err = r.git.Feed(ctx, git.Records(strings.ReplaceAll(out, "\n", "")), "update-ref", "-z", "--stdin")
	return err
}

// Fork makes the next Prepare of run `to` start from a copy of from's unlanded work, if it has any.
func (y *Yard) Fork(ctx context.Context, from Job, to int64) error {
	source, err := on(ctx, y, from, func(t *task) (state, error) {
		if !t.open() {
			return state{}, nil
		}
		err := t.checkpoint(ctx)
		return t.state, err
	})
	if err != nil || len(source.Changes) == 0 {
		return err
	}
	return y.with(ctx, Job{to, from.Root, from.Env}, func(t *task) error {
		if t.Rounds > 0 {
			return nil
		}
		t.Common = source.Common
		r, err := t.objects()
		if err != nil {
			return err
		}
		t.begin(r, source.Origin)
		t.Base, t.Marked, t.Strayed = source.Base, source.Marked, source.Strayed
		if err := t.record(ctx, r, source.Work.Tree); err != nil {
			return err
		}
		return t.save()
	})
}
