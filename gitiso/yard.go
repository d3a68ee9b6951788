// Package gitiso keeps a run's edits apart from the user's checkout until they land. It owns snapshots of a dirty
// checkout, worktrees and their pool, checkpoints held by refs, and the journalled three-way landing.
//
// Under the data folder:
//
//	edits/<run>/state.json     the run's record, beside its patches and rescued files
//	edits/journal/<run>.json   a landing under way
//	edits/commits/<run>        a commit under way
//	worktrees/<name>/          a worktree, with its record and a private index
//	worktrees/scratch/         private indexes in use, and worktrees being deleted
package gitiso

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"

	"pitwall/runs"
)

// ErrLost means that a run's worktree is gone and cannot be rebuilt.
var ErrLost = errors.New("the worktree is gone and cannot be rebuilt")

// Job names a run and its checkout. Env is never stored or logged.
type Job struct {
	Run  int64
	Root string
	Env  []string
	// Committed has the run start from the last commit, less the file Hidden, in place of what the user has now.
	Committed bool
	Hidden    string
}

// Yard holds the worktrees and edits of one data folder. It is safe for concurrent use.
type Yard struct {
	dir, id string
	limits  limits
	// locks are taken in this order: run, checkout, then one of pool and registry.
	locks locks
	// snapshots maps a root to its latest *snapshot, until a landing outdates it.
	snapshots sync.Map
	// pause is called between the steps of a landing, for tests to cut in.
	pause func(step string)
}

type quota struct {
	files int
	bytes int64
}

type limits struct {
	untracked, copied, rescued quota
	poolCount                  int
	poolBytes                  int64
}

var defaultLimits = limits{
	untracked: quota{50_000, 1 << 30},
	copied:    quota{500_000, 4 << 30},
	rescued:   quota{10_000, 100 << 20},
	poolCount: 16,
	poolBytes: 4 << 30,
}

// Open gives the Yard in the data folder dir. The id sets its refs apart from those of other data folders.
func Open(dir, id string) (*Yard, error) {
	if !regexp.MustCompile(`^[\w-]+$`).MatchString(id) {
		return nil, runs.Errorf(runs.Invalid, "%q cannot be part of a ref's name: use letters, digits, - and _", id)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	y := &Yard{dir: dir, id: id, limits: defaultLimits, pause: func(string) {}}
	if err := errors.Join(os.MkdirAll(y.journalDir(), 0o700), os.MkdirAll(y.scratchDir(), 0o700)); err != nil {
		return nil, fmt.Errorf("open the data folder: %w", err)
	}
	if y.dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	return y, nil
}

var yardDirs = []string{"worktrees", "edits"}

func (y *Yard) baysDir() string    { return filepath.Join(y.dir, "worktrees") }
func (y *Yard) scratchDir() string { return filepath.Join(y.baysDir(), "scratch") }
func (y *Yard) journalDir() string { return filepath.Join(y.dir, "edits", "journal") }
func (y *Yard) runDir(run int64) string {
	return filepath.Join(y.dir, "edits", strconv.FormatInt(run, 10))
}

// withIndex lends the path of a private index that does not exist yet.
func (y *Yard) withIndex(use func(index string) error) error {
	if err := os.MkdirAll(y.scratchDir(), 0o700); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(y.scratchDir(), "index-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	return use(filepath.Join(dir, "index"))
}

// Recover rolls back half-done landings, finishes half-done commits and removes half-made worktrees. Call it at start,
// before anything else. What it cannot settle it reports, and leaves for later.
func (y *Yard) Recover(ctx context.Context, env []string) error {
	errs := []error{y.settleJournals(""), removeAll(y.scratchDir()), y.finishCommits(ctx, env)}
	bays, err := y.bays()
	for _, b := range bays {
		if !b.pooled() && !y.claimed(b) {
			errs = append(errs, y.demolish(ctx, b))
		}
	}
	return errors.Join(append(errs, err)...)
}

// Holders lists the runs that have a worktree on disk.
func (y *Yard) Holders() ([]int64, error) {
	bays, err := y.bays()
	var holders []int64
	for _, b := range bays {
		if b.Run != 0 && y.claimed(b) {
			holders = append(holders, b.Run)
		}
	}
	return holders, err
}

// DiskUse gives the bytes of all worktrees, patches and rescued files. It visits every file.
func (y *Yard) DiskUse() (int64, error) {
	var total int64
	for _, dir := range yardDirs {
		err := walk(y.dir, dir, func(_ string, info fs.FileInfo) error {
			if !info.IsDir() {
				total += info.Size()
			}
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	return total, nil
}
