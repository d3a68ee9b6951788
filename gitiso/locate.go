package gitiso

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// ErrNoRepository means that a directory is in no git checkout.
var ErrNoRepository = errors.New("not in a git repository")

// Checkout is the git checkout around a directory.
type Checkout struct {
	// Root is the top level, with symlinks resolved.
	Root string
	// Prefix is the directory's path below Root, or "" for Root itself.
	Prefix    string
	HasCommit bool
}

// Locate finds the checkout around dir. It starts git only when go-git finds no commit at HEAD.
func Locate(ctx context.Context, dir string, env []string) (Checkout, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return Checkout{}, err
	}
	for root := dir; filepath.Base(root) != ".git"; root = filepath.Dir(root) {
		if l, ok := layoutAt(root); ok {
			found := Checkout{Root: root, Prefix: strings.TrimPrefix(dir[len(root):], string(filepath.Separator))}
			if _, found.HasCommit = l.readHead(); found.HasCommit {
				return found, nil
			}
			r, err := openRepo(root, env)
			if err != nil {
				return Checkout{}, err
			}
			head, err := r.head(ctx)
			found.HasCommit = head.Commit != ""
			return found, err
		}
		if root == filepath.Dir(root) {
			break
		}
	}
	return Checkout{}, ErrNoRepository
}

// layout is where a checkout keeps its own git files, and those that all its worktrees share.
type layout struct{ root, gitDir, common string }

func layoutAt(root string) (layout, bool) {
	l := layout{root: root, gitDir: filepath.Join(root, ".git")}
	if linked, ok := readPointer(l.gitDir, "gitdir: "); ok {
		l.gitDir = linked
	}
	l.common = l.gitDir
	if common, ok := readPointer(filepath.Join(l.gitDir, "commondir"), ""); ok {
		l.common = common
	}
	return l, exists(filepath.Join(l.gitDir, "HEAD"))
}

// readPointer reads one of git's files that hold a path.
func readPointer(file, prefix string) (string, bool) {
	data, err := os.ReadFile(file)
	target, ok := strings.CutPrefix(strings.TrimRight(string(data), "\r\n"), prefix)
	if err != nil || !ok || target == "" {
		return "", false
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(file), target)
	}
	return filepath.Clean(target), true
}

// readHead gives the branch, or "" when detached, if go-git can follow HEAD to a commit.
func (l layout) readHead() (branch string, ok bool) {
	head, err := dotgit.New(osfs.New(l.gitDir)).Ref(plumbing.HEAD)
	if err == nil && head.Type() == plumbing.SymbolicReference {
		branch = strings.TrimPrefix(head.Target().String(), "refs/heads/")
		head, err = dotgit.New(osfs.New(l.common)).Ref(head.Target())
	}
	return branch, err == nil && !head.Hash().IsZero()
}

// repo runs git at the top of a checkout.
type repo struct {
	layout
	git git.Git
}

func openRepo(root string, env []string) (repo, error) {
	l, ok := layoutAt(root)
	if !ok {
		return repo{}, runs.Errorf(runs.NotFound, "There is no git checkout at %s any more. If it was moved, move it back and try again.", root)
	}
	g, err := git.New(root, env)
	return repo{l, g}, err
}

// head gives HEAD's commit, which is empty before the first one.
func (r repo) head(ctx context.Context) (point, error) {
	out, err := r.git.Run(ctx, "rev-parse", "--revs-only", "HEAD^{commit}", "HEAD^{tree}")
	commit, tree, _ := strings.Cut(out, "\n")
	return point{commit, tree}, err
}

// branch gives the current branch, or "" when HEAD is detached.
func (r repo) branch(ctx context.Context) (string, error) {
	if branch, ok := r.readHead(); ok {
		return branch, nil
	}
	ref, err := r.git.Run(ctx, "symbolic-ref", "-q", "HEAD")
	if git.Exited(err, 1) {
		return "", nil
	}
	return strings.TrimPrefix(ref, "refs/heads/"), err
}

// operation names what git is in the middle of, if anything.
func (l layout) operation() string {
	for _, sign := range [][2]string{
		{"rebase-merge", "rebase"}, {"rebase-apply", "rebase"}, {"MERGE_HEAD", "merge"}, {"CHERRY_PICK_HEAD", "cherry-pick"},
		{"REVERT_HEAD", "revert"}, {"sequencer", "cherry-pick or revert"}, {"BISECT_LOG", "bisect"},
	} {
		if exists(filepath.Join(l.gitDir, sign[0])) {
			return sign[1]
		}
	}
	return ""
}
