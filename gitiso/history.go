package gitiso

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/filesystem"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// Position is where a checkout stands.
type Position struct {
	GitDir string
	// Branch is "" for a detached HEAD, and Commit before the first commit.
	Branch, Commit string
	// Operation is what git is in the middle of, such as "rebase".
	Operation string
}

// Tip is a checkout's last commit, from which its history is read.
type Tip struct {
	Position
	repo repo
}

// ReadTip gives the last commit of the checkout at root.
func ReadTip(ctx context.Context, root string, env []string) (Tip, error) {
	r, err := openRepo(root, env)
	if err != nil {
		return Tip{}, err
	}
	head, err := r.head(ctx)
	if err != nil {
		return Tip{}, err
	}
	branch, err := r.branch(ctx)
	return Tip{Position{r.gitDir, branch, head.Commit, r.operation()}, r}, err
}

// PositionOf gives where the checkout at root stands.
func PositionOf(ctx context.Context, root string, env []string) (Position, error) {
	tip, err := ReadTip(ctx, root, env)
	return tip.Position, err
}

// File gives the content of a plain file in the commit, or nil if there is none at that path.
func (t Tip) File(ctx context.Context, path string) ([]byte, error) {
	_, content, err := t.repo.readFile(ctx, t.Commit, path)
	return content, err
}

// RefuseUnready says what keeps a series of commits from starting here, if anything does.
func (t Tip) RefuseUnready(ctx context.Context) error {
	if t.Operation != "" {
		return runs.Errorf(runs.Refused, "A %s is under way in %s. Finish or abort it first.", t.Operation, t.repo.root)
	}
	if _, err := t.repo.git.Run(ctx, "var", "GIT_AUTHOR_IDENT"); git.Exited(err, 128) {
		return runs.Errorf(runs.Refused, "git does not know whose commits these would be. Set user.name and user.email with `git config` first.")
	}
	out, err := t.repo.git.Run(ctx, "status", "--porcelain=v1", "-z", "--untracked-files=normal", "--no-renames")
	var dirty []string
	for _, record := range git.Records(out) {
		dirty = append(dirty, record[3:])
	}
	if len(dirty) > 0 {
		return runs.Errorf(runs.Refused, "The checkout has uncommitted changes in %s. Tasks start from the last commit, so commit or stash those first.", runs.Some(dirty, 8))
	}
	return err
}

// Message is a commit's.
type Message struct{ Commit, Text string }

// Trailers gives the values of a trailer. Any line that starts with the key counts, because squashing commits moves trailers up.
func (m Message) Trailers(key string) (values []string) {
	for line := range strings.Lines(m.Text) {
		if name, value, ok := strings.Cut(line, ":"); ok && strings.EqualFold(name, key) {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}

// Since gives the messages of the commits after base, newest first, and whether the tip descends from base at all.
func (t Tip) Since(ctx context.Context, base string) (messages []Message, descends bool, err error) {
	if messages, ok := t.walk(base); ok {
		return messages, true, nil
	}
	if descends, _ = t.repo.descends(ctx, t.Commit, base); !descends {
		return nil, false, ctx.Err()
	}
	messages, err = t.log(ctx, base+".."+t.Commit)
	return messages, true, err
}

// longestWalk is the length of history from which git is quicker.
const longestWalk = 1200

// walk reads a short and straight history without starting git, where go-git can read the repository.
func (t Tip) walk(base string) (messages []Message, ok bool) {
	objects := filesystem.NewStorageWithOptions(osfs.New(t.repo.common), cache.NewObjectLRU(cache.MiByte), filesystem.Options{KeepDescriptors: true})
	defer objects.Close()
	for id := t.Commit; id != base; {
		commit, err := object.GetCommit(objects, plumbing.NewHash(id))
		if err != nil || len(commit.ParentHashes) != 1 || len(messages) == longestWalk {
			return nil, false
		}
		messages, id = append(messages, Message{id, commit.Message}), commit.ParentHashes[0].String()
	}
	return messages, true
}

// Latest gives the messages of so many of the latest commits.
func (t Tip) Latest(ctx context.Context, count int) ([]Message, error) {
	return t.log(ctx, fmt.Sprint("--max-count=", count), t.Commit)
}

func (t Tip) log(ctx context.Context, args ...string) (messages []Message, err error) {
	out, err := t.repo.git.Run(ctx, slices.Concat([]string{"rev-list", "--no-commit-header", "--format=%H %B%x00"}, args, []string{"--"})...)
	for _, record := range git.Records(out) {
		id, text, _ := strings.Cut(strings.TrimLeft(record, "\n"), " ")
		messages = append(messages, Message{id, text})
	}
	return messages, err
}

// Hooks gives the SHA-256 of each file in the repository's hook folders, and of the setting that names another.
func (t Tip) Hooks(ctx context.Context) (map[string]string, error) {
	out, err := t.repo.git.Run(ctx, "config", "-z", "--type=path", "--show-scope", "--get-all", "core.hooksPath")
	if err != nil && !git.Exited(err, 1) {
		return nil, err
	}
	hashes, dirs := map[string]string{}, []string{filepath.Join(t.repo.common, "hooks")}
	for scoped := range slices.Chunk(git.Records(out), 2) {
		if dir := scoped[len(scoped)-1]; scoped[0] != "command" { // which is our own
			hashes["core.hooksPath"] = fmt.Sprintf("%x", sha256.Sum256([]byte(dir)))
			if !filepath.IsAbs(dir) {
				dir = filepath.Join(t.repo.root, dir)
			}
			dirs = append(dirs[:1], dir)
		}
	}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir) // git runs nothing from a folder that it cannot read
		for _, entry := range entries {
			file := filepath.Join(dir, entry.Name())
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
				content, _ := os.ReadFile(file)
				hashes[file] = fmt.Sprintf("%x %s", sha256.Sum256(content), info.Mode()&fs.ModePerm)
			}
		}
	}
	return hashes, nil
}

// RefuseChangedHooks gives a *Refusal unless the hooks are as they were.
func (t Tip) RefuseChangedHooks(ctx context.Context, were map[string]string) error {
	now, err := t.Hooks(ctx)
	var changed []string
	for _, hooks := range []map[string]string{were, now} {
		for name := range hooks {
			if were[name] != now[name] {
				changed = append(changed, name)
			}
		}
	}
	if err != nil || len(changed) == 0 {
		return err
	}
	return refuse(runs.HooksChanged, sortedSet(changed), "Git hooks have changed since the approval: %s. Read them before you run git, and put them back to continue.")
}
