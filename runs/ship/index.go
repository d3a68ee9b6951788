package ship

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pitwall/gitiso/git"
)

// savedIndex is a copy of the index. Its time is part of it: by that git tells which entries it cannot trust.
type savedIndex struct {
	path string
	data []byte // nil if there was no index
	mode fs.FileMode
	time time.Time
}

func (r *checkout) saveIndex() (savedIndex, error) {
	saved := savedIndex{path: filepath.Join(r.GitDir, "index")}
	info, err := os.Stat(saved.path)
	if errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	} else if err != nil {
		return saved, err
	}
	saved.mode, saved.time = info.Mode(), info.ModTime()
	saved.data, err = os.ReadFile(saved.path)
	return saved, err
}

// copyTo makes a new file.
func (s savedIndex) copyTo(path string) error {
	if s.data == nil {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, s.mode)
	if err != nil {
		return err
	}
	_, err = file.Write(s.data)
	if err = errors.Join(err, file.Close(), os.Chtimes(path, s.time, s.time)); err != nil {
		_ = os.Remove(path)
	}
	return err
}

// restore goes through git's own lock file.
func (s savedIndex) restore() error {
	if now, _ := os.ReadFile(s.path); bytes.Equal(now, s.data) {
		return nil
	} else if s.data == nil {
		return os.Remove(s.path)
	}
	if err := s.copyTo(s.path + ".lock"); err != nil {
		return err
	}
	return os.Rename(s.path+".lock", s.path)
}

// stagedFile is a file in which an index differs from a commit.
type stagedFile struct {
	// status is one of git's letters, such as A, M, D, R and U.
	status     string
	from, path string
	mode, blob string
}

func (f stagedFile) String() string {
	if f.from != "" {
		return f.status + " " + f.from + " → " + f.path
	}
	return f.status + " " + f.path
}

var diffIndex = []string{"diff-index", "--cached", "--ita-invisible-in-index", "--ignore-submodules=none", "-M"}

func stagedFiles(ctx context.Context, g git.Git, base string) (files []stagedFile, err error) {
	out, err := g.Run(ctx, append(diffIndex, "-z", base, "--")...)
	if err != nil {
		return nil, err
	}
	for records := git.Records(out); len(records) > 1; records = records[2:] {
		fields := strings.Fields(records[0])
		file := stagedFile{status: fields[4][:1], mode: fields[1], blob: fields[3]}
		if file.status == "R" {
			file.from, records = records[1], records[1:]
		}
		file.path = records[1]
		files = append(files, file)
	}
	return files, nil
}

// takeBack undoes a merge or revert that was to give the tree, and was not committed. `git reset --merge` discards
// all that is staged, so what a hook or the person has staged besides is unstaged first, and stays in its file.
func (r *checkout) takeBack(ctx context.Context, tree string) error {
	differences := map[string]int{}
	var foreign []string
	for _, side := range []string{r.Commit, tree} {
		out, err := r.git.Run(ctx, "diff-index", "--cached", "-z", "--name-only", "--diff-filter=u", side, "--")
		if err != nil {
			return err
		}
		for _, path := range git.Records(out) {
			if differences[path]++; differences[path] == 2 {
				foreign = append(foreign, ":(literal)"+path)
			}
		}
	}
	if len(foreign) > 0 {
		if _, err := r.git.Feed(ctx, foreign, "reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul", tree); err != nil {
			return err
		}
	}
	// Unlike --abort, this also works if git was stopped in a hook, before it had noted the merge.
	return r.do(ctx, "", "reset", "--quiet", "--merge")
}
