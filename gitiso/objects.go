package gitiso

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// The modes of tree entries.
const (
	modeNone    = "000000"
	modeTree    = "040000"
	modeExec    = "100755"
	modeLink    = "120000"
	modeGitlink = "160000"
)

// identity signs our commits and reflogs, so that the user need not have one.
var identity = []string{
	"GIT_AUTHOR_NAME=Pitwall", "GIT_AUTHOR_EMAIL=pitwall@localhost",
	"GIT_COMMITTER_NAME=Pitwall", "GIT_COMMITTER_EMAIL=pitwall@localhost",
}

// point is a commit with its tree.
type point struct{ Commit, Tree string }

// entry is what a tree holds at a path.
type entry struct{ mode, id string }

func (e entry) present() bool { return e.mode != modeNone }

// at gives the entry as a record for `update-index --index-info`, where an absent one removes the path.
func (e entry) at(p string) string { return e.mode + " " + e.id + "\t" + p }

// change is a path that differs between two trees.
type change struct {
	runs.FileChange
	from, to entry
}

func (c change) setsAttributes() bool { return path.Base(c.Path) == ".gitattributes" }

func fileChanges(changes []change) []runs.FileChange {
	var files []runs.FileChange
	for _, c := range changes {
		files = append(files, c.FileChange)
	}
	return files
}

func (r repo) commit(ctx context.Context, tree, parent, message string) (point, error) {
	args := []string{"commit-tree", "--no-gpg-sign", "-m", message, tree}
	if parent != "" {
		args = append(args, "-p", parent)
	}
	id, err := r.git.Env(identity...).Run(ctx, args...)
	return point{id, tree}, err
}

// advance gives a commit of the tree on top of parent, or parent itself if that has the same tree.
func (r repo) advance(ctx context.Context, parent point, tree, message string) (point, error) {
	if tree == parent.Tree {
		return parent, nil
	}
	return r.commit(ctx, tree, parent.Commit, message)
}

// hold keeps a commit from git's garbage collection. The reflog keeps earlier checkpoints, for a child that wrecks its own work.
func (r repo) hold(ctx context.Context, ref, commit string) error {
	// Only the holder of the run's lock writes its refs, so a lock file there is a killed git's.
	_ = os.Remove(filepath.Join(r.common, ref+".lock"))
	_, err := r.git.Env(identity...).Run(ctx, "update-ref", "--create-reflog", ref, commit)
	return err
}

func (r repo) descends(ctx context.Context, commit, ancestor string) (bool, error) {
	_, err := r.git.Run(ctx, "merge-base", "--is-ancestor", ancestor, commit)
	if git.Exited(err, 1) {
		return false, nil
	}
	return err == nil, err
}

func diffTree(from, to string, options ...string) []string {
	return append(append([]string{"diff-tree", "-r", "--no-renames", "--ignore-submodules=none"}, options...), from, to, "--")
}

// changes compares two trees. Lines are counted when asked for with --numstat.
func (r repo) changes(ctx context.Context, from, to string, options ...string) ([]change, error) {
	out, err := r.git.Run(ctx, diffTree(from, to, append(options, "-z", "--raw")...)...)
	if err != nil {
		return nil, err
	}
	return parseChanges(out), nil
}

// parseChanges reads a raw diff, and the counts of lines that may follow it.
func parseChanges(out string) (changes []change) {
	records := git.Records(out)
	for ; len(records) > 1 && records[0][0] == ':'; records = records[2:] {
		f := strings.Fields(records[0][1:])
		c := change{runs.FileChange{Path: records[1], Status: "modified"}, entry{f[0], f[2]}, entry{f[1], f[3]}}
		if !c.from.present() {
			c.Status = "added"
		} else if !c.to.present() {
			c.Status = "deleted"
		}
		changes = append(changes, c)
	}
	counts := map[string][]string{}
	for _, record := range records {
		f := strings.SplitN(record, "\t", 3)
		counts[f[2]] = f
	}
	for i, c := range changes {
		if f, ok := counts[c.Path]; ok {
			changes[i].Binary = f[0] == "-"
			changes[i].Added, _ = strconv.Atoi(f[0])
			changes[i].Deleted, _ = strconv.Atoi(f[1])
		}
	}
	return changes
}

// writePatch replaces the file with a patch that `git apply` takes, and gives its size.
func (r repo) writePatch(ctx context.Context, from, to, file string) (int64, error) {
	part, err := os.OpenFile(file+".part", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.Remove(part.Name()) }()
	defer part.Close()
	if err := r.git.Stream(ctx, nil, part, diffTree(from, to, "-p", "--binary", "--full-index")...); err != nil {
		return 0, err
	}
	info, err := part.Stat()
	if err != nil {
		return 0, err
	}
	if err := part.Close(); err != nil {
		return 0, err
	}
	return info.Size(), os.Rename(part.Name(), file)
}

// attribute gives the value of a git attribute for those paths that have one.
func (r repo) attribute(ctx context.Context, name string, paths []string) (map[string]string, error) {
	values := map[string]string{}
	if len(paths) == 0 {
		return values, nil
	}
	out, err := r.git.Feed(ctx, paths, "check-attr", "-z", "--stdin", name)
	for f := git.Records(out); len(f) >= 3; f = f[3:] {
		if f[2] != "unspecified" && f[2] != "unset" && f[2] != "set" {
			values[f[0]] = f[2]
		}
	}
	return values, err
}

// setEntries puts entries into g's index, without flags or cached file times.
func setEntries(ctx context.Context, g git.Git, entries []string) error {
	if len(entries) == 0 {
		return nil
	}
	_, err := g.Feed(ctx, entries, "update-index", "-z", "--index-info")
	return err
}

// writeTree takes the gone paths out of g's index, reads the others from disk, and gives the tree.
func writeTree(ctx context.Context, g git.Git, gone, paths []string) (string, error) {
	if len(gone) > 0 {
		if _, err := g.Feed(ctx, gone, "update-index", "-z", "--force-remove", "--stdin"); err != nil {
			return "", err
		}
	}
	if len(paths) > 0 {
		var err error
		for range attempts { // git gives up on a file that is written while it reads
			if _, err = g.Feed(ctx, paths, "update-index", "-z", "--add", "--remove", "--replace", "--stdin"); err == nil {
				break
			}
		}
		if err != nil {
			return "", fmt.Errorf("save changed files: %w", err)
		}
	}
	// A partial clone lacks the blobs outside its cone, and must not fetch them for this.
	return g.Run(ctx, "write-tree", "--missing-ok")
}
