package gitiso

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
)

// errUnsettled means that the checkout holds part of a landing.
var errUnsettled = errors.New("a landing was cut short and is not yet rolled back")

// journal is a change to the checkout under way. Each old file is moved into the Stage directory and each new one
// is linked from there, so nothing is ever overwritten and a rollback needs neither git nor disk space.
// The change has happened once the run's state holds the Token.
type journal struct {
	Run      int64
	Token    string
	Root     string
	Stage    string // in Root, to be on the same file system
	IDLength int
	Steps    []step
	NewDirs  []rawPath // parents first
}

func (y *Yard) journalFile(run int64) string {
	return filepath.Join(y.journalDir(), fmt.Sprintf("%d.json", run))
}

func (j *journal) staged(i int) string { return path.Join(j.Stage, "new", string(j.Steps[i].Path)) }
func (j *journal) saved(i int) string  { return path.Join(j.Stage, "old", strconv.Itoa(i)) }
func (j *journal) abs(p string) string { return filepath.Join(j.Root, p) }

// holds tells whether what is at p has that fingerprint.
func (j *journal) holds(p, want string) bool {
	found, err := fingerprint(j.abs(p), j.IDLength)
	return err == nil && found == want
}

// write carries out a plan and saves the task's state, or does neither.
func (t *task) write(ctx context.Context, r repo, j *journal, tree string) error {
	if len(j.Steps) == 0 {
		return t.save()
	}
	j.Run, j.Token = t.Run, rand.Text()
	j.Stage = ".pitwall-landing-" + j.Token[:8]
	intent := journal{Run: j.Run, Token: j.Token, Root: j.Root, Stage: j.Stage}
	if err := errors.Join(os.MkdirAll(t.journalDir(), 0o700), writeRecord(t.journalFile(t.Run), &intent)); err != nil {
		return err
	}
	t.pause("intent")
	err := t.stage(ctx, r, j, tree)
	if err == nil {
		t.pause("staged")
		err = writeRecord(t.journalFile(t.Run), j)
	}
	if err != nil {
		return errors.Join(err, t.settle(&intent, false))
	}
	t.pause("journalled")
	if err = t.swap(j); err == nil {
		t.Journal = j.Token
		err = t.save()
	}
	if err != nil {
		if stuck := t.settle(j, false); stuck != nil {
			return fmt.Errorf("%w (it had failed with: %s)", stuck, err.Error())
		}
		return err
	}
	t.pause("committed")
	// The landing stands. What cannot be tidied now is tried again before the next snapshot.
	_ = t.settle(j, true)
	return nil
}

func (y *Yard) swap(j *journal) error {
	// Through the root, a directory that has just become a symlink cannot lead outside the checkout.
	root, err := os.OpenRoot(j.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	for i, s := range j.Steps {
		p := string(s.Path)
		if s.Before != nothing {
			if err := root.Rename(p, j.saved(i)); missing(err) {
				return overtaken{p}
			} else if err != nil {
				return err
			}
			y.pause("moved " + p)
			if !j.holds(j.saved(i), s.Before) {
				return overtaken{p}
			}
		}
		if s.After != nothing {
			if err := place(root, j.staged(i), p); errors.Is(err, fs.ErrExist) {
				return overtaken{p}
			} else if err != nil {
				return err
			}
			y.pause("placed " + p)
		}
	}
	// A program that had a file open may have written to it since it was moved.
	for i, s := range j.Steps {
		if s.Before != nothing && !j.holds(j.saved(i), s.Before) {
			return overtaken{string(s.Path)}
		}
	}
	return nil
}

// place makes from appear at to, unless something is there.
func place(root *os.Root, from, to string) error {
	if err := root.MkdirAll(path.Dir(to), 0o777); err != nil {
		return err
	}
	if err := root.Link(from, to); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// A directory, or a file system without hard links.
	if _, err := root.Lstat(to); err == nil {
		return fs.ErrExist
	}
	return root.Rename(from, to)
}

// settleJournals ends what a crash left of landings in one checkout, or in all if root is "".
func (y *Yard) settleJournals(root string) error {
	entries, err := os.ReadDir(y.journalDir())
	if missing(err) {
		return nil
	}
	errs := []error{err}
	for _, entry := range entries {
		file := filepath.Join(y.journalDir(), entry.Name())
		if filepath.Ext(file) != ".json" {
			if root == "" {
				errs = append(errs, os.Remove(file)) // a write that was cut short
			}
			continue
		}
		var j journal
		if err := readRecord(file, &j); err != nil {
			if root == "" {
				errs = append(errs, err)
			}
			continue
		}
		if root != "" && root != j.Root {
			continue
		}
		s, err := y.load(j.Run)
		if err == nil {
			err = y.settle(&j, s.Journal == j.Token)
			if root != "" && !errors.Is(err, errUnsettled) {
				continue // the checkout is whole, so litter that will not go holds nothing up
			}
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// settle tidies up after a journal, having rolled it back unless it is done. It can be repeated.
func (y *Yard) settle(j *journal, done bool) error {
	root, err := os.OpenRoot(j.Root)
	if err == nil {
		defer root.Close()
		if done {
			j.prune(root)
		} else {
			err = y.rollBack(root, j)
		}
	} else if missing(err) && (done || len(j.Steps) == 0) {
		err = nil
	}
	if err != nil {
		return fmt.Errorf("%w in %s, and its old files are in %s there: %w", errUnsettled, j.Root, j.Stage, err)
	}
	y.pause("settled")
	if err := removeAll(j.abs(j.Stage)); err != nil {
		return err
	}
	return os.Remove(y.journalFile(j.Run))
}

// prune removes the directories that deletions have emptied, as git does.
func (j *journal) prune(root *os.Root) {
	for _, s := range j.Steps {
		if s.After == nothing {
			pruneAbove(root, string(s.Path))
		}
	}
}

func pruneAbove(root *os.Root, deleted string) {
	for dir := path.Dir(deleted); dir != "." && removeDir(root, dir); {
		dir = path.Dir(dir)
	}
}

func removeDir(root *os.Root, dir string) bool {
	info, err := root.Lstat(dir)
	return err == nil && info.IsDir() && root.Remove(dir) == nil
}

// rollBack takes the new files out and puts the old ones back. A file that the user has edited since stays.
func (y *Yard) rollBack(root *os.Root, j *journal) error {
	if !exists(j.abs(j.Stage)) {
		return nil
	}
	for i, s := range slices.Backward(j.Steps) {
		p := string(s.Path)
		if s.After == nothing || s.Before != nothing && !exists(j.abs(j.saved(i))) {
			continue
		}
		ours := sameFile(j.abs(j.staged(i)), j.abs(p)) || !exists(j.abs(j.staged(i)))
		if ours && j.holds(p, s.After) && !sameFile(j.abs(j.saved(i)), j.abs(p)) {
			if err := root.Remove(p); err != nil {
				return err
			}
			y.pause("removed " + p)
		}
	}
	for _, dir := range slices.Backward(j.NewDirs) {
		removeDir(root, string(dir))
	}
	for i := range slices.Backward(j.Steps) {
		if exists(j.abs(j.saved(i))) {
			if err := y.putBack(root, j, i); err != nil {
				return err
			}
			y.pause("restored " + string(j.Steps[i].Path))
		}
	}
	return nil
}

// putBack returns an old file to its place. If the user has put something else there, the old one is kept
// in edits/<run>/displaced/, or in plain sight in the checkout when it holds an edit that is nowhere else.
func (y *Yard) putBack(root *os.Root, j *journal, i int) error {
	p, saved := string(j.Steps[i].Path), j.saved(i)
	err := place(root, saved, p)
	if errors.Is(err, fs.ErrExist) || missing(err) {
		var old string
		switch old, err = fingerprint(j.abs(saved), j.IDLength); {
		case err != nil || old == emptyDir || old != other && j.holds(p, old):
		case old == j.Steps[i].Before:
			err = copyFile(j.abs(saved), freeName(filepath.Join(y.runDir(j.Run), "displaced", p)))
		default:
			err = os.Rename(j.abs(saved), freeName(j.abs(path.Base(p)+".pitwall-saved")))
		}
	}
	if err != nil {
		return err
	}
	return root.RemoveAll(saved)
}
