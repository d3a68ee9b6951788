package gitiso

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// origin is what a run remembers of the checkout that it started from.
type origin struct {
	// Start holds the checkout's files. It is Head itself when they were all committed.
	Start point
	Head  string
	// Branch is "" for a detached HEAD.
	Branch   string
	Files    int
	Gitlinks []rawPath
	Sparse   bool
	Notes    []string
	// Committed leaves out the user's uncommitted changes. Stacked has another run's work on top of Head.
	Committed, Stacked bool
}

func (o origin) String() string {
	text := fmt.Sprintf("%s at %.7s", branchName(o.Branch), o.Head)
	if o.Stacked {
		text += " with earlier fixes"
	} else if o.Start.Commit != o.Head && !o.Committed {
		text += " with uncommitted changes"
	}
	return text
}

func branchName(branch string) string {
	if branch == "" {
		return "a detached HEAD"
	}
	return branch
}

// snapshot is a checkout's files at one moment, tracked or not, less the ignored ones.
type snapshot struct {
	origin
	began, ended time.Time
	// absent are tracked paths that git is told to leave off the disk.
	absent pathSet
}

// withCheckout keeps snapshots and landings of one checkout apart, and lets neither see half a landing.
func (y *Yard) withCheckout(ctx context.Context, root string, do func() error) error {
	return y.locks.with(ctx, "checkout "+root, func() error {
		if err := y.settleJournals(root); err != nil {
			return err
		}
		return do()
	})
}

// shareAge is how long a snapshot is shared, so that a run which waited in the queue starts from recent files.
const shareAge = 30 * time.Second

// snapshot gives a snapshot begun after asked, or a new one if asked is zero. For since, see capture.
func (y *Yard) snapshot(ctx context.Context, r repo, asked time.Time, since string) (shot *snapshot, err error) {
	err = y.withCheckout(ctx, r.root, func() error {
		if last, ok := y.snapshots.Load(r.root); ok && !asked.IsZero() {
			if shot = last.(*snapshot); shot.began.After(asked) && time.Since(shot.ended) < shareAge {
				return nil
			}
		}
		y.snapshots.Delete(r.root)
		if shot, err = y.capture(ctx, r, since); err == nil && since == "" {
			y.snapshots.Store(r.root, &snapshot{origin: shot.origin, began: shot.began, ended: time.Now()})
		}
		return err
	})
	return shot, err
}

// capture takes a snapshot through a copy of the index. Files of the tree since, if given, count even when
// they are ignored by now: otherwise they would look deleted.
func (y *Yard) capture(ctx context.Context, r repo, since string) (*snapshot, error) {
	shot := &snapshot{began: time.Now(), absent: pathSet{}}
	var head point
	var tree string
	ours := y.within(r.root)
	if ours != nil {
		if err := y.hide(); err != nil {
			return nil, err
		}
	}
	err := y.withIndex(func(index string) (err error) {
		users, err := filepath.EvalSymlinks(filepath.Join(r.gitDir, "index"))
		if err == nil {
			err = copyFile(users, index)
		}
		if err != nil && !missing(err) {
			return err
		}
		g := r.git.Index(index)
		var found scan
		var hidden []change
		var group errgroup.Group
		group.Go(func() (err error) { found, err = scanFiles(ctx, g, "--ignore-submodules=all"); return err })
		group.Go(func() (err error) { hidden, err = shot.readIndex(ctx, g, r.root); return err })
		group.Go(func() (err error) {
			if head, err = r.head(ctx); err == nil {
				shot.Branch, err = r.branch(ctx)
			}
			return err
		})
		if err := group.Wait(); err != nil {
			return err
		}
		found.reclassify(r.root, setOf(shot.Gitlinks))
		found.untracked = slices.DeleteFunc(found.untracked, ours.covers)
		if err := y.limits.untracked.admit(r.root, found.untracked); err != nil {
			return err
		}
		shot.Files += len(found.untracked) - len(found.gone)
		shot.describe(r, slices.DeleteFunc(found.nested, ours.covers))
		paths := slices.Concat(found.changed, found.untracked)
		var unflagged []string
		for _, c := range hidden {
			unflagged, paths = append(unflagged, c.from.at(c.Path)), append(paths, c.Path)
		}
		if err := setEntries(ctx, g, unflagged); err != nil {
			return err
		}
		if tree, err = writeTree(ctx, g, found.gone, paths); err != nil || since == "" {
			return err
		}
		if paths, err = r.stillOnDisk(ctx, since, tree); err == nil && len(paths) > 0 {
			tree, err = writeTree(ctx, g, nil, paths)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	shot.Head = head.Commit
	shot.Start, err = r.advance(ctx, head, tree, "Uncommitted changes in the checkout")
	return shot, err
}

// within gives the data folder's path in a checkout that holds it, as one of dotfiles can.
func (y *Yard) within(root string) pathSet {
	p, err := filepath.Rel(root, y.dir)
	if err != nil || !filepath.IsLocal(p) {
		return nil
	}
	return pathSet{filepath.ToSlash(p): true}
}

// hide keeps the Yard's files out of the user's `git status` and `git add`.
func (y *Yard) hide() error {
	for _, dir := range yardDirs {
		if file := filepath.Join(y.dir, dir, ".gitignore"); !exists(file) {
			if err := ignoreAll(filepath.Dir(file)); err != nil {
				return err
			}
		}
	}
	return nil
}

func ignoreAll(dir string) error {
	return os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600)
}

// readIndex notes what the index holds, and gives the files on disk whose edits a flag hides from git.
func (s *snapshot) readIndex(ctx context.Context, g git.Git, root string) (hidden []change, err error) {
	out, err := g.Run(ctx, "ls-files", "-z", "-v", "--stage")
	if err != nil {
		return nil, err
	}
	for _, record := range git.Records(out) {
		s.Files++
		head, path, _ := strings.Cut(record, "\t")
		tag, mode := head[0], head[2:8]
		switch {
		case mode == modeGitlink:
			s.Gitlinks = append(s.Gitlinks, rawPath(path))
		case tag != 'h' && tag != 's' && tag != 'S':
		case fileWithin(root, path):
			hidden = append(hidden, change{Path: path, from: entry{mode, strings.Fields(head)[2]}})
		default:
			s.absent[path] = true
			s.Sparse = s.Sparse || tag != 'h'
		}
	}
	return hidden, nil
}

func (s *snapshot) describe(r repo, nested []string) {
	if len(s.Gitlinks) > 0 {
		s.Notes = append(s.Notes, "Submodules are empty in the worktree, and edits in them cannot land: "+runs.Some(convert[string](s.Gitlinks), 10)+".")
	}
	if len(nested) > 0 {
		s.Notes = append(s.Notes, "Nested repositories are not in the worktree: "+runs.Some(nested, 10)+".")
	}
	if operation := r.operation(); operation != "" {
		s.Notes = append(s.Notes, "A "+operation+" was under way in the checkout, so files may hold conflict markers.")
	}
}

// stillOnDisk lists the files that the tree has lost since an earlier one, though they are in the checkout.
func (r repo) stillOnDisk(ctx context.Context, since, tree string) ([]string, error) {
	lost, err := r.changes(ctx, since, tree, "--diff-filter=D")
	var paths []string
	for _, c := range lost {
		if fileWithin(r.root, c.Path) {
			paths = append(paths, c.Path)
		}
	}
	return paths, err
}
