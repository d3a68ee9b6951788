package gitiso

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"
)

// stage writes every new file into the journal's directory, so that a failing filter or a full disk
// strikes before anything in the checkout has changed.
func (y *Yard) stage(ctx context.Context, r repo, j *journal, tree string) error {
	dir := filepath.Join(j.Root, j.Stage)
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	if err := ignoreAll(dir); err != nil {
		return err
	}
	for _, name := range []string{"new", "old"} {
		if err := os.Mkdir(filepath.Join(dir, name), 0o700); err != nil {
			return err
		}
	}
	var paths, entries []string
	for _, s := range j.Steps {
		if c := s.change; c.to.present() {
			paths, entries = append(paths, c.Path), append(entries, c.to.at(c.Path))
		}
	}
	if len(paths) == 0 {
		return nil
	}
	newRules := slices.ContainsFunc(j.Steps, func(s step) bool { return s.change.setsAttributes() })
	err := y.withIndex(func(index string) (err error) {
		g := r.git.Index(index).Env("GIT_LFS_SKIP_SMUDGE=0")
		args := []string{"checkout-index", "-z", "--stdin"}
		if newRules {
			// In an empty work tree, git takes the attributes from the index.
			g = g.Env("GIT_DIR="+r.gitDir, "GIT_WORK_TREE="+filepath.Join(dir, "new")).In(filepath.Join(dir, "new"))
			_, err = g.Run(ctx, "read-tree", tree)
		} else {
			args = slices.Insert(args, 1, "--prefix="+j.Stage+"/new/")
			err = setEntries(ctx, g, entries)
		}
		if err == nil {
			_, err = g.Feed(ctx, paths, args...)
		}
		return err
	})
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(32) // a file system answers many flushes with one write
	for i, s := range j.Steps {
		if !s.change.to.present() {
			continue
		}
		group.Go(func() (err error) {
			staged := filepath.Join(j.Root, j.staged(i))
			if err = inherit(filepath.Join(j.Root, s.change.Path), staged, s, !newRules); err == nil {
				j.Steps[i].After, err = fingerprint(staged, j.IDLength)
			}
			return err
		})
	}
	return group.Wait()
}

// inherit gives a staged file the permissions, and perhaps the line endings, of the file that it replaces.
func inherit(old, staged string, s step, endings bool) error {
	c := s.change
	if s.Before == nothing || !c.from.present() || c.from.mode == modeLink || c.to.mode == modeLink {
		return nil
	}
	info, err := os.Lstat(old)
	if err != nil || !info.Mode().IsRegular() {
		return overtaken{c.Path}
	}
	if endings && info.Size() <= maxText {
		if err := inheritEndings(old, staged, c); err != nil {
			return err
		}
	}
	// The old file is about to go, so a power cut must not find its successor empty.
	if err := flush(staged); err != nil {
		return err
	}
	mode := info.Mode() & (fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky)
	if c.from.mode != c.to.mode {
		if mode &^= 0o111; c.to.mode == modeExec {
			mode |= mode & 0o444 >> 2
		}
	}
	return os.Chmod(staged, mode)
}

func flush(name string) error {
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// maxText is the largest file whose line endings are looked at.
const maxText = 16 << 20

// inheritEndings keeps a file's LF or CRLF where git stores LF but would check out the other.
func inheritEndings(old, staged string, c change) error {
	lf, crlf := []byte("\n"), []byte("\r\n")
	was, err := os.ReadFile(old)
	if err != nil || !bytes.Contains(was, lf) || blobID(bytes.ReplaceAll(was, crlf, lf), len(c.from.id)) != c.from.id {
		return err
	}
	if info, err := os.Stat(staged); err != nil || info.Size() > maxText {
		return err
	}
	now, err := os.ReadFile(staged)
	if err != nil {
		return err
	}
	want := bytes.ReplaceAll(now, crlf, lf)
	if bytes.IndexByte(want, 0) >= 0 || blobID(want, len(c.to.id)) != c.to.id {
		return nil // binary, filtered, or stored with CRLF
	}
	if count := bytes.Count(was, crlf); count == bytes.Count(was, lf) {
		want = bytes.ReplaceAll(want, lf, crlf)
	} else if count > 0 {
		return nil
	}
	if bytes.Equal(want, now) {
		return nil
	}
	return os.WriteFile(staged, want, 0o600)
}
