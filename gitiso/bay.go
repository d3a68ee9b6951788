package gitiso

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"pitwall/gitiso/git"
)

// bay is the directory of one worktree, with its record and a private index of the tree that was checked out.
// The worktree keeps its path from run to run, because what setup makes often holds that path.
type bay struct {
	dir string
	// unreadable is why the record could not be read. Such a bay is left alone.
	unreadable error

	// Run has the bay, provided that its state names the bay too.
	Run          int64
	Root, Common string
	// Admin names the worktree's directory in the repository.
	Admin string
	// Tree is what the private index holds.
	Tree string
	// Setup is the command that the bay was made for, and Ready the tree on which it left only ignored files.
	Setup, Ready string
	NeedsSetup   bool
	// Rules is a hash of the settings that decide what a checkout writes.
	Rules string
	// Strayed tells that the bay was built from work that had strayed, which its fresh HEAD does not show.
	Strayed bool
	// Copied and Made are the ignored paths that Provision.Copy and setup put there.
	Copied, Made []rawPath
	Notes        []string
	// Freed is when the bay entered the pool, and Bytes its size then.
	Freed time.Time
	Bytes int64
}

func (b *bay) name() string  { return filepath.Base(b.dir) }
func (b *bay) index() string { return filepath.Join(b.dir, ".pitwall-index") }
func (b *bay) pooled() bool  { return !b.Freed.IsZero() }
func (b *bay) save() error   { return writeRecord(filepath.Join(b.dir, bayRecord), b) }

const bayRecord = ".pitwall.json"

// path is the worktree. It has the checkout's name, which build tools often take for the project's.
func (b *bay) path() string { return filepath.Join(b.dir, filepath.Base(b.Root)) }

// idle is where the files lie while the bay is in the pool.
func (b *bay) idle() string { return filepath.Join(b.dir, ".pitwall-idle") }

func (b *bay) admin(r repo) string { return filepath.Join(r.common, "worktrees", b.Admin) }

func (y *Yard) bay(name string) *bay {
	b := &bay{dir: filepath.Join(y.baysDir(), name)}
	b.unreadable = readRecord(filepath.Join(b.dir, bayRecord), b)
	return b
}

func (y *Yard) bays() ([]*bay, error) {
	entries, err := os.ReadDir(y.baysDir())
	if missing(err) {
		return nil, nil
	}
	var bays []*bay
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != filepath.Base(y.scratchDir()) {
			bays = append(bays, y.bay(entry.Name()))
		}
	}
	return bays, err
}

// claimed tells whether the bay may hold a run's work. In doubt, it does.
func (y *Yard) claimed(b *bay) bool {
	if b.unreadable != nil {
		// The record is the first thing written, and one cut short leaves only a temporary file.
		entries, err := os.ReadDir(b.dir)
		return err != nil || len(entries) > 1 || len(entries) == 1 && entries[0].IsDir()
	}
	s, err := y.load(b.Run)
	return err != nil || s.Bay == b.name()
}

// held gives the run's bay, or nil if it has none or the bay is gone.
func (t *task) held() (*bay, error) {
	if t.Bay == "" {
		return nil, nil
	}
	b := t.bay(t.Bay)
	if b.unreadable != nil && t.claimed(b) && exists(b.dir) {
		return nil, fmt.Errorf("read the record of the worktree in %s: %w", b.dir, b.unreadable)
	}
	if b.Run != t.Run {
		return nil, nil
	}
	return b, nil
}

// git works on the bay's files whatever has become of its .git file, and never on the child's index.
func (b *bay) git(r repo) git.Git {
	dir := b.admin(r)
	if !b.registered(r) {
		dir = r.common
	}
	g := r.git.In(b.path()).Env("GIT_DIR="+dir, "GIT_WORK_TREE="+b.path()).Index(b.index()).
		Config("core.checkStat=default", "core.trustCtime=true", "core.untrackedCache=false", "checkout.workers=0")
	// The user may have turned modes off for the checkout's file system. This one has just shown that it keeps them.
	if info, err := os.Stat(filepath.Join(b.dir, bayRecord)); err == nil && info.Mode().Perm() == 0o600 {
		g = g.Config("core.fileMode=true")
	}
	return g
}

// registered tells whether the repository knows the worktree.
func (b *bay) registered(r repo) bool {
	back, _ := readPointer(filepath.Join(b.admin(r), "gitdir"), "")
	return back == filepath.Join(b.path(), ".git") && soundHead.MatchString(b.head(r))
}

// head gives the content of the worktree's HEAD file.
func (b *bay) head(r repo) string {
	head, _ := os.ReadFile(filepath.Join(b.admin(r), "HEAD"))
	return strings.TrimSpace(string(head))
}

var soundHead = regexp.MustCompile(`^(ref: refs/|[0-9a-f]{40})`)

// linked tells whether git, run in the worktree, finds the right repository.
func (b *bay) linked(r repo) bool {
	l, ok := layoutAt(b.path())
	return ok && b.registered(r) && sameFile(l.gitDir, b.admin(r))
}

func sameFile(a, b string) bool {
	infoA, errA := os.Lstat(a)
	infoB, errB := os.Lstat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// relink writes the .git file again, unless a repository has taken its place.
func (b *bay) relink(r repo) {
	file := filepath.Join(b.path(), ".git")
	if b.registered(r) && (os.Remove(file) == nil || !exists(file)) {
		// If this fails the bay stays unlinked, and is rebuilt before it is used again.
		_ = os.WriteFile(file, []byte("gitdir: "+filepath.ToSlash(b.admin(r))+"\n"), 0o666)
	}
}

// register makes the bay a detached, locked worktree, around the files that it has from the pool.
func (y *Yard) register(ctx context.Context, r repo, b *bay, commit string) error {
	// git reads every worktree's directory as it adds one, and fails on one that is half made.
	err := y.locks.with(ctx, "registry "+r.common, func() error {
		_, err := r.git.Run(ctx, "worktree", "add", "--quiet", "--detach", "--no-checkout",
			"--lock", "--reason", fmt.Sprintf("Pitwall run %d", b.Run), b.path(), commit)
		return err
	})
	if err != nil {
		return err
	}
	l, _ := layoutAt(b.path())
	b.Admin = filepath.Base(l.gitDir)
	if !exists(b.idle()) {
		return nil
	}
	if err := os.Rename(filepath.Join(b.path(), ".git"), filepath.Join(b.idle(), ".git")); err != nil {
		return err
	}
	return errors.Join(os.Remove(b.path()), os.Rename(b.idle(), b.path()))
}

// unregister removes the worktree's directory from the repository, also one that a crash left unrecorded.
func (y *Yard) unregister(ctx context.Context, b *bay) error {
	if b.Common == "" {
		return nil
	}
	return y.locks.with(context.WithoutCancel(ctx), "registry "+b.Common, func() error {
		registry := filepath.Join(b.Common, "worktrees")
		entries, err := os.ReadDir(registry)
		if missing(err) {
			return nil
		}
		for _, entry := range entries {
			admin := filepath.Join(registry, entry.Name())
			if back, _ := readPointer(filepath.Join(admin, "gitdir"), ""); strings.HasPrefix(back, b.dir+string(filepath.Separator)) {
				// Without this file, git passes over what remains.
				err = errors.Join(err, os.Remove(filepath.Join(admin, "gitdir")), removeAll(admin))
			}
		}
		return err
	})
}

// demolish removes a bay that holds nothing of worth.
func (y *Yard) demolish(ctx context.Context, b *bay) error {
	if err := errors.Join(y.unregister(ctx, b), os.MkdirAll(y.scratchDir(), 0o700)); err != nil {
		return err
	}
	doomed := filepath.Join(y.scratchDir(), b.name())
	if err := os.Rename(b.dir, doomed); err != nil && !missing(err) {
		return err
	}
	return removeAll(doomed)
}
