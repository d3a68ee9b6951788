package gitiso

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// state is a run's durable record. Objects, refs and patches are written before the state that names them.
type state struct {
	// Common is the repository's git directory, which can outlive a linked checkout.
	Common string
	// Bay names the directory of the run's worktree, if it has one.
	Bay    string
	Rounds int
	round
	// Past is the last earlier round that had edits, for Undo and Restore.
	Past *round
	// Journal is the token of the last journal that was carried through.
	Journal string
	// Altered is true while the worktree may hold other files than the last checkpoint's, through no edit of the run's.
	Altered bool
}

// round is one stretch of work, from a snapshot to a landing or a discard.
type round struct {
	Number int
	Origin origin
	// Base is the start with what setup changed. Work is the last checkpoint: Base, or a child of it.
	Base, Work point
	Changes    []runs.FileChange
	Bytes      int64
	Ignored    []string
	Stranded   []string
	// Marked are the files that Restage left in conflict.
	Marked []rawPath
	// Strayed tells that the worktree's HEAD has left the history that it started on.
	Strayed bool
	// Shared is a round in the checkout itself, and Watching that it is not over.
	Shared, Watching  bool
	Abandoned, Undone bool
	Landed            *landed
}

// landed records a landing: the checkout changed as From differs from To.
type landed struct {
	Landing
	From, To     point
	Branch, Head string
	// Commit is set when the work became a commit on the branch.
	Commit string
}

func (r round) edited() bool { return r.Work.Tree != r.Base.Tree || len(r.Stranded) > 0 }

// open tells whether the round's worktree may still change what lands.
func (r round) open() bool { return r.Number > 0 && !r.Shared && !r.Abandoned && r.Landed == nil }

// task is one call on a run, made under the run's lock.
type task struct {
	*Yard
	Job
	state
	pending *pendingCommit
}

// on runs do with the run's lock and state.
func (y *Yard) on[T any](ctx context.Context, job Job, do func(*task) (T, error)) (result T, err error) {
	err = y.with(ctx, job, func(t *task) error {
		result, err = do(t)
		return err
	})
	return result, err
}

func (y *Yard) with(ctx context.Context, job Job, do func(*task) error) error {
	return y.locks.with(ctx, fmt.Sprint("run ", job.Run), func() error {
		s, err := y.load(job.Run)
		if err != nil {
			return err
		}
		return do(&task{Yard: y, Job: job, state: s})
	})
}

// load gives the zero state for a run that has none.
func (y *Yard) load(run int64) (state, error) {
	var s state
	if err := readRecord(filepath.Join(y.runDir(run), "state.json"), &s); err != nil && !missing(err) {
		return state{}, err
	}
	return s, nil
}

func (t *task) makeDir() error { return os.MkdirAll(t.runDir(t.Run), 0o700) }

func (t *task) save() error {
	if err := t.makeDir(); err != nil {
		return err
	}
	return writeRecord(filepath.Join(t.runDir(t.Run), "state.json"), &t.state)
}

// begin starts a new round from a snapshot. Earlier rounds keep their refs and patches.
func (t *task) begin(r repo, from origin) {
	if past := t.round; past.edited() {
		t.Past = &past
	}
	t.Rounds++
	t.Common = r.common
	t.round = round{Number: t.Rounds, Origin: from, Base: from.Start, Work: from.Start}
}

func (t *task) refs() string { return fmt.Sprintf("refs/pitwall/%s/%d/", t.id, t.Run) }
func (t *task) ref() string  { return fmt.Sprint(t.refs(), t.Number) }
func (y *Yard) patchFile(run int64, round int) string {
	return filepath.Join(y.runDir(run), fmt.Sprintf("%d.patch", round))
}

// objects opens the run's repository for objects and refs, which need no checkout.
func (t *task) objects() (repo, error) {
	r, err := openRepo(t.Root, t.Env)
	if err == nil || t.Common == "" || !exists(filepath.Join(t.Common, "HEAD")) {
		return r, err
	}
	g, err := git.New(t.Common, t.Env)
	return repo{layout{gitDir: t.Common, common: t.Common}, g}, err
}
