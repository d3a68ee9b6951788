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
	if err := t.restore(ctx); err != nil {
		return err
	}
	b, err := t.held()
	if err != nil {
		return err
	}
	r, unreachable := t.objects()
	reusable := false
	if b != nil && !b.NeedsSetup && exists(b.path()) && (unreachable != nil || b.standing(r)) {
		seen, err := sight{}, unreachable
		if err == nil {
			seen, err = t.secure(ctx, r, b)
		}
		stranded := len(seen.stranded()) > 0
		switch {
		case err != nil && (t.open() || ctx.Err() != nil):
		case err != nil: // there is no telling what is saved, so all of it stays with the run
			err = t.keep(b.path(), "worktree")
		case stranded && stayIfStranded && !t.Abandoned:
			return nil
		default:
			reusable = b.linked(r) && !t.Origin.Sparse && !stranded
			err = t.rescue(r, b, seen)
		}
		if err != nil {
			return err
		}
	}
	if dir := filepath.Join(t.baysDir(), t.Bay); b == nil && !exists(filepath.Join(dir, bayRecord)) {
		b = &bay{dir: dir, Common: t.Common} // gone, but the repository may still list it
	}
	t.Bay, t.Stranded = "", nil
	if err := t.save(); err != nil || b == nil {
		return err
	}
	if unreachable == nil {
		b.Common = r.common
		err = t.dropEmptyRef(ctx, r)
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
