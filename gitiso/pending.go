package gitiso

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"time"

	"pitwall/runs"
)

// pendingCommit is a commit on its way into the checkout: first the files, then the branch, then the index.
// All that time it holds the index's lock, as git would, so that no commit of the user's can take up half of it.
// Once the run's state has the commit, the files are written and the rest follows, if need be after a crash.
type pendingCommit struct {
	Root, Index string
	// Token is the content of the lock while that is ours.
	Token           string
	Branch, Subject string
	From, To        point

	indexReady bool
}

// indexPatience is how long to wait for the lock. An editor's `git status` holds it for a moment.
const indexPatience = 3 * time.Second

func (y *Yard) commitsDir() string { return filepath.Join(y.dir, "edits", "commits") }
func (t *task) pendingFile() string {
	return filepath.Join(t.commitsDir(), strconv.FormatInt(t.Run, 10))
}

func (p *pendingCommit) lock() string      { return p.Index + ".lock" }
func (p *pendingCommit) nextIndex() string { return p.Index + ".pitwall-" + p.Token }

// beginCommit records the intent and takes the lock. Whatever it gives, finishCommit must follow.
func (t *task) beginCommit(ctx context.Context, r repo, p pendingCommit) (_ *pendingCommit, err error) {
	p.Root, p.Token = r.root, rand.Text()
	if p.Index, err = filepath.EvalSymlinks(filepath.Join(r.gitDir, "index")); err != nil {
		return nil, err
	}
	if err := errors.Join(os.MkdirAll(t.commitsDir(), 0o700), writeRecord(t.pendingFile(), &p)); err != nil {
		return nil, err
	}
	t.pending = &p
	// Linking makes the lock appear with its content, so that it is never of unknown origin.
	if err := os.WriteFile(p.nextIndex(), []byte(p.Token), 0o600); err != nil {
		return nil, err
	}
	dir, err := os.OpenRoot(filepath.Dir(p.Index))
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	for limit := time.Now().Add(indexPatience); ; time.Sleep(10 * time.Millisecond) {
		if err = place(dir, filepath.Base(p.nextIndex()), filepath.Base(p.lock())); !errors.Is(err, fs.ErrExist) {
			break
		} else if time.Now().After(limit) {
			return nil, refuse(runs.GitBusy, []string{p.lock()}, "Another git holds %s. Let it finish, or remove that file if no git is running. Then continue the plan.")
		}
	}
	t.pause("locked")
	if err == nil {
		err = p.stillAt(ctx, r, p.From)
	}
	return &p, err
}

// stillAt gives ErrMoved unless the checkout is on the branch, at that commit.
func (p *pendingCommit) stillAt(ctx context.Context, r repo, commit point) error {
	branch, err := r.branch(ctx)
	if err != nil {
		return err
	}
	head, err := r.head(ctx)
	if err == nil && (branch != p.Branch || head != commit) {
		return ErrMoved
	}
	return err
}

// prepareIndex makes the next index: the user's, with the commit's changes. It leaves out, and gives, those that
// would replace something else that the user has staged.
func (p *pendingCommit) prepareIndex(ctx context.Context, r repo, changes []change) (clashes []string, err error) {
	_, _ = os.Remove(p.nextIndex()), os.Remove(p.nextIndex()+".lock")
	if err := copyFile(p.Index, p.nextIndex()); err != nil {
		return nil, err
	}
	g := r.git.Index(p.nextIndex())
	out, err := g.Run(ctx, "diff-index", "--cached", "--no-renames", "-z", p.From.Tree, "--")
	if err != nil {
		return nil, err
	}
	staged, above, ours := pathSet{}, pathSet{}, map[change]bool{}
	for _, c := range changes {
		ours[c] = true
	}
	for _, c := range parseChanges(out) {
		if !ours[c] {
			staged[c.Path] = true
			for dir := path.Dir(c.Path); dir != "." && c.to.present(); dir = path.Dir(dir) {
				above[dir] = true
			}
		}
	}
	var entries []string
	for _, c := range changes {
		if staged.covers(c.Path) || above[c.Path] {
			clashes = append(clashes, c.Path)
		} else {
			entries = append(entries, c.to.at(c.Path))
		}
	}
	err = setEntries(ctx, g, entries)
	p.indexReady = err == nil
	return clashes, err
}

// finishCommit takes the run's pending commit, if it has one, to its end or drops it, and gives up the lock. It can be repeated.
func (t *task) finishCommit(ctx context.Context) (err error) {
	p := t.pending
	if t.pending = nil; p == nil {
		p = new(pendingCommit)
		if err := readRecord(t.pendingFile(), p); missing(err) {
			return nil
		} else if err != nil {
			return err
		}
	}
	if t.commit() == p.To.Commit {
		r, unreachable := openRepo(p.Root, t.Env)
		if unreachable != nil {
			return unreachable
		}
		if err = t.moveBranch(ctx, r, p); t.commit() != "" && err != nil {
			return errors.Join(errUnsettled, err)
		}
	}
	if token, _ := os.ReadFile(p.lock()); string(token) == p.Token {
		err = errors.Join(err, os.Remove(p.lock()))
	}
	t.pause("unlocked")
	return errors.Join(err, os.RemoveAll(p.nextIndex()), os.Remove(t.pendingFile()))
}

// moveBranch does what follows the files. Where the branch cannot have the commit, the work is unlanded again.
func (t *task) moveBranch(ctx context.Context, r repo, p *pendingCommit) error {
	if p.stillAt(ctx, r, p.From) == nil {
		if _, err := r.git.Run(ctx, "update-ref", "-m", "commit: "+p.Subject, "HEAD", p.To.Commit, p.From.Commit); err != nil {
			return errors.Join(err, t.takeBack(ctx, r))
		}
		t.pause("branch moved")
	}
	if err := p.stillAt(ctx, r, p.To); errors.Is(err, ErrMoved) {
		// After a crash, a person has removed the lock and gone on. The files are theirs now.
		if has, _ := r.descends(ctx, "HEAD", p.To.Commit); has {
			return nil
		}
		t.Landed = nil
		return errors.Join(err, t.save())
	} else if err != nil {
		return err
	}
	if !p.indexReady {
		changes, err := r.changes(ctx, p.From.Tree, p.To.Tree)
		if err == nil {
			_, err = p.prepareIndex(ctx, r, changes)
		}
		if err != nil {
			return err
		}
	}
	_, _ = r.git.Index(p.nextIndex()).Run(ctx, "update-index", "-q", "--refresh") // it only spares later commands the reading
	defer t.pause("index written")
	return os.Rename(p.nextIndex(), p.Index)
}

// finishCommits is finishCommit for every run.
func (y *Yard) finishCommits(ctx context.Context, env []string) (errs error) {
	entries, _ := os.ReadDir(y.commitsDir())
	for _, entry := range entries {
		if run, err := strconv.ParseInt(entry.Name(), 10, 64); err == nil {
			_, err = y.CommitOf(ctx, Job{Run: run, Env: env})
			errs = errors.Join(errs, err)
		}
	}
	return errs
}
