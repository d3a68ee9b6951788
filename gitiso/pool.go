package gitiso

import (
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"pitwall/gitiso/git"
)

// poolAge is how long an unused worktree is kept.
const poolAge = 24 * time.Hour

// takeBay gives the run a sound bay from the pool, or a new and empty one.
func (t *task) takeBay(ctx context.Context, r repo, setup string) (*bay, error) {
	settings, err := r.git.Run(ctx, "config", "--get-regexp", `^(core\.(autocrlf|eol|symlinks|sparse.*|attributesfile)$|filter\.)`)
	if err != nil && !git.Exited(err, 1) {
		return nil, err
	}
	attributes, _ := os.ReadFile(filepath.Join(r.common, "info", "attributes"))
	rules := blobID(append(attributes, settings...), 2*sha256.Size)
	for {
		b, err := t.claimPooled(ctx, r, setup)
		if err != nil {
			return nil, err
		}
		if b == nil {
			break
		}
		if b.Rules == rules && b.sealed() && r.sameAttributes(ctx, b.Tree, t.Work.Tree) {
			return b, nil
		}
		if err := t.demolish(ctx, b); err != nil {
			return nil, err
		}
	}
	if err := os.MkdirAll(t.baysDir(), 0o700); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(t.baysDir(), "")
	if err != nil {
		return nil, err
	}
	b := &bay{dir: dir, Run: t.Run, Root: r.root, Common: r.common, Setup: setup, Rules: rules}
	if err := b.save(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return b, nil
}

// sameAttributes tells whether a file that two trees share is checked out alike from both.
func (r repo) sameAttributes(ctx context.Context, from, to string) bool {
	if from == to {
		return true
	}
	changes, err := r.changes(ctx, from, to)
	return err == nil && !slices.ContainsFunc(changes, change.setsAttributes)
}

func (t *task) claimPooled(ctx context.Context, r repo, setup string) (found *bay, err error) {
	err = t.withPool(ctx, func(pool []*bay) error {
		for _, b := range pool {
			if b.Root == r.root && b.Common == r.common && b.Setup == setup {
				found, b.Run, b.Freed = b, t.Run, time.Time{}
				return b.save()
			}
		}
		return nil
	})
	return found, err
}

// withPool gives the pooled bays, last used first, under the pool's lock.
func (y *Yard) withPool(ctx context.Context, do func([]*bay) error) error {
	return y.locks.with(ctx, "pool", func() error {
		bays, err := y.bays()
		if err != nil {
			return err
		}
		bays = slices.DeleteFunc(bays, func(b *bay) bool { return !b.pooled() })
		slices.SortFunc(bays, func(a, b *bay) int { return b.Freed.Compare(a.Freed) })
		return do(bays)
	})
}

// sealed tells whether no file has come or gone since the bay entered the pool, and the index and what setup made are the same.
// A tracked file that changed in place is put right by the checkout that follows.
func (b *bay) sealed() bool {
	seal, err := b.readStamps(sealFile)
	for p, was := range seal {
		if info, err := os.Lstat(filepath.Join(b.dir, p)); err != nil || stampOf(info) != was {
			return false
		}
	}
	return err == nil
}

// shelve strips a bay to its tracked files and what setup made, and puts it in the pool.
// The repository forgets the worktree, and with it the child's HEAD, index and settings.
func (y *Yard) shelve(ctx context.Context, r repo, b *bay) error {
	out, err := b.git(r).Run(ctx, "ls-files", "-z")
	if err != nil {
		return err
	}
	if err := errors.Join(y.unregister(ctx, b), os.Rename(b.path(), b.idle())); err != nil {
		return err
	}
	// git made this file, so it shows the permissions that a checkout gives.
	pointer, err := os.Lstat(filepath.Join(b.idle(), ".git"))
	if err != nil {
		return err
	}
	seal, err := b.sweep(git.Records(out), pointer.Mode().Perm())
	if err != nil {
		return err
	}
	if err := b.writeStamps(sealFile, seal); err != nil {
		return err
	}
	b.Run, b.Copied, b.Freed = 0, nil, time.Now()
	return b.save()
}

// sweep removes all but the tracked files and what setup made, sizes what is left, and gives the seal.
func (b *bay) sweep(tracked []string, usual fs.FileMode) (stamps, error) {
	files, made, dirs := setOf(tracked), setOf(b.Made), pathSet{".": true}
	for _, p := range append(tracked, convert[string](b.Made)...) {
		for p = path.Dir(p); !dirs[p]; p = path.Dir(p) {
			dirs[p] = true
		}
	}
	b.Bytes = 0
	sealed := []string{filepath.Base(b.index())}
	err := walk(b.idle(), ".", func(p string, info fs.FileInfo) error {
		asCheckedOut := info.Mode()&fs.ModeSymlink != 0 || info.Mode()&^(fs.ModeDir|fs.ModeSetgid|0o111) == usual&^0o111
		switch kept := made.covers(p); {
		case info.IsDir() && (kept || dirs[p] && asCheckedOut):
			sealed = append(sealed, filepath.Join(filepath.Base(b.idle()), p))
		case !info.IsDir() && (kept || files[p] && asCheckedOut):
			if b.Bytes += info.Size(); kept {
				sealed = append(sealed, filepath.Join(filepath.Base(b.idle()), p))
			}
		case dirs[p] && info.IsDir():
			return errors.New("a directory's permissions were changed")
		default:
			if err := removeAll(filepath.Join(b.idle(), p)); err != nil || !info.IsDir() {
				return err
			}
			return fs.SkipDir
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	seal := stamps{}
	for _, p := range sealed {
		info, err := os.Lstat(filepath.Join(b.dir, p))
		if err != nil {
			return nil, err
		}
		seal[p] = stampOf(info)
	}
	return seal, nil
}

// Trim keeps the pool within 16 worktrees, 4 GiB and a day, and drops those whose checkout is gone.
func (y *Yard) Trim(ctx context.Context) error {
	var excess []*bay
	err := y.withPool(ctx, func(pool []*bay) error {
		count, bytes := 0, int64(0)
		for _, b := range pool {
			if count < y.limits.poolCount && bytes+b.Bytes <= y.limits.poolBytes && time.Since(b.Freed) < poolAge && exists(b.Root) {
				count, bytes = count+1, bytes+b.Bytes
				continue
			}
			b.Freed = time.Time{}
			if err := b.save(); err != nil {
				// On a full disk, the way out of the pool that needs no space.
				if err := y.demolish(ctx, b); err != nil {
					return err
				}
			}
			excess = append(excess, b)
		}
		return nil
	})
	for _, b := range excess {
		err = errors.Join(err, y.demolish(ctx, b))
	}
	return err
}
