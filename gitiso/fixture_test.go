package gitiso

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pitwall/runs"
)

var ctx = context.Background()

// tester is what testing.T, testing.B and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// files maps a path to its content. "-> x" is a symlink, a leading "#!" makes an executable, and gone deletes.
type files map[string]string

const gone = "\x00gone"

// folder is a directory in which a test plays the user or the child.
type folder struct {
	t   tester
	dir string
	env []string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t tester, what string, got, want T) {
	t.Helper()
	if g, w := fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want); g != w && fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("%s:\n got %s\nwant %s", what, g, w)
	}
}

func contains(t tester, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q lacks %q", text, part)
		}
	}
}

func (f folder) at(p string) string  { return filepath.Join(f.dir, p) }
func (f folder) sub(p string) folder { return folder{f.t, f.at(p), f.env} }

func (f folder) try(args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = f.dir
	cmd.Env = append(slices.Clone(f.env), "GIT_AUTHOR_NAME=User", "GIT_AUTHOR_EMAIL=user@example.com",
		"GIT_COMMITTER_NAME=User", "GIT_COMMITTER_EMAIL=user@example.com", "GIT_OPTIONAL_LOCKS=0")
	out, err := cmd.CombinedOutput()
	return strings.TrimSuffix(string(out), "\n"), err
}

func (f folder) git(args ...string) string {
	f.t.Helper()
	out, err := f.try(args...)
	if err != nil {
		f.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return out
}

func (f folder) write(set files) folder {
	f.t.Helper()
	for p, content := range set {
		if content == gone {
			ok(f.t, os.RemoveAll(f.at(p)))
		}
	}
	for p, content := range set {
		if content == gone {
			continue
		}
		ok(f.t, os.MkdirAll(filepath.Dir(f.at(p)), 0o777))
		target, isLink := strings.CutPrefix(content, "-> ")
		if info, err := os.Lstat(f.at(p)); err == nil && (isLink || !info.Mode().IsRegular()) {
			ok(f.t, os.RemoveAll(f.at(p)))
		}
		if isLink {
			ok(f.t, os.Symlink(target, f.at(p)))
			continue
		}
		ok(f.t, os.WriteFile(f.at(p), []byte(content), 0o666))
		if strings.HasPrefix(content, "#!") {
			ok(f.t, os.Chmod(f.at(p), 0o755))
		}
	}
	return f
}

func (f folder) commit(set files) folder {
	f.t.Helper()
	f.write(set).git("add", "-A")
	f.git("commit", "-q", "--allow-empty", "-m", "commit")
	return f
}

func (f folder) init(set files, options ...string) folder {
	f.t.Helper()
	ok(f.t, os.MkdirAll(f.dir, 0o777))
	f.git(append([]string{"init", "-q", "--template=", "-b", "main"}, options...)...)
	if set != nil {
		f.commit(set)
	}
	return f
}

// read gives all but .git, with each empty directory as "path/".
func (f folder) read() files {
	f.t.Helper()
	found := files{}
	ok(f.t, walk(f.dir, ".", func(p string, info fs.FileInfo) error {
		switch {
		case info.Name() == ".git" && info.IsDir():
			return fs.SkipDir
		case info.Name() == ".git" || p == ".":
		case info.IsDir():
			if len(must(os.ReadDir(f.at(p)))) == 0 {
				found[p+"/"] = ""
			}
		case info.Mode()&fs.ModeSymlink != 0:
			found[p] = "-> " + must(os.Readlink(f.at(p)))
		default:
			found[p] = string(must(os.ReadFile(f.at(p))))
		}
		return nil
	}))
	return found
}

func (f folder) is(want files) {
	f.t.Helper()
	equal(f.t, "files in "+f.dir, f.read(), want)
}

func (f folder) has(want files) {
	f.t.Helper()
	all := f.read()
	for p, content := range want {
		got, there := all[p]
		if !there {
			got = gone
		}
		equal(f.t, p, got, content)
	}
}

func (f folder) mode(p string) fs.FileMode { return must(os.Lstat(f.at(p))).Mode().Perm() }

// world is a checkout with a Yard beside it.
type world struct {
	folder
	home folder
	yard *Yard
}

func newWorld(t *testing.T, committed files, options ...string) *world {
	t.Helper()
	t.Parallel()
	return worldIn(t, t.TempDir(), committed, options...)
}

func worldIn(t tester, dir string, committed files, options ...string) *world {
	t.Helper()
	dir = must(filepath.EvalSymlinks(dir))
	home := folder{t, dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}}
	w := &world{folder: home.sub("my project").init(committed, options...), home: home}
	w.yard = must(Open(home.at("data folder"), "test"))
	return w
}

func (w *world) job(run int64) Job { return Job{Run: run, Root: w.dir, Env: w.env} }

// restart is a new server on the same data folder.
func (w *world) restart() {
	w.t.Helper()
	w.yard = must(Open(w.yard.dir, "test"))
	ok(w.t, w.yard.Recover(ctx, w.env))
}

func (w *world) provide(run int64, p Provision) (folder, Worktree) {
	w.t.Helper()
	tree, err := w.yard.Prepare(ctx, w.job(run), p)
	ok(w.t, err)
	return folder{w.t, tree.Dir, w.env}, tree
}

func (w *world) prepare(run int64) folder {
	w.t.Helper()
	child, _ := w.provide(run, Provision{})
	return child
}

func (w *world) checkpoint(run int64) Work {
	w.t.Helper()
	work, err := w.yard.Checkpoint(ctx, w.job(run))
	ok(w.t, err)
	return work
}

// edit is a whole run up to its last checkpoint.
func (w *world) edit(run int64, edits files) Work {
	w.t.Helper()
	w.prepare(run).write(edits)
	return w.checkpoint(run)
}

func (w *world) release(run int64) {
	w.t.Helper()
	ok(w.t, w.yard.Release(ctx, w.job(run)))
}

// gitState is what no landing may touch.
func (w *world) gitState() string {
	l, _ := layoutAt(w.dir)
	var state []string
	for _, file := range []string{l.gitDir + "/index", l.gitDir + "/HEAD", l.common + "/config", l.common + "/refs/heads/main", l.common + "/refs/stash"} {
		data, _ := os.ReadFile(file)
		state = append(state, blobID(data, 64))
	}
	return fmt.Sprint(state)
}

func (w *world) landWith(run int64, options LandOptions) Landing {
	w.t.Helper()
	before := w.gitState()
	landing, err := w.yard.Land(ctx, w.job(run), options)
	ok(w.t, err)
	equal(w.t, "index, HEAD, config, branch and stash", w.gitState(), before)
	return landing
}

func (w *world) land(run int64) Landing {
	w.t.Helper()
	return w.landWith(run, LandOptions{})
}

// refusedBy checks that do is refused for that cause and changes nothing, and gives the detail.
func (w *world) refusedBy(do func() error, cause runs.Cause, paths ...string) string {
	w.t.Helper()
	before, state := w.read(), w.gitState()
	err := do()
	refusal, is := errors.AsType[*Refusal](err)
	if !is {
		w.t.Fatalf("got %v, want a refusal for %s", err, cause)
	}
	equal(w.t, "cause of "+refusal.Detail, refusal.Cause, cause)
	if len(paths) > 0 {
		equal(w.t, "paths", refusal.Paths, paths)
	}
	w.is(before)
	equal(w.t, "git's state", w.gitState(), state)
	return refusal.Detail
}

func (w *world) refusedWith(run int64, options LandOptions, cause runs.Cause, paths ...string) string {
	w.t.Helper()
	return w.refusedBy(func() error { _, err := w.yard.Land(ctx, w.job(run), options); return err }, cause, paths...)
}

func (w *world) refused(run int64, cause runs.Cause, paths ...string) string {
	w.t.Helper()
	return w.refusedWith(run, LandOptions{}, cause, paths...)
}

// noWorktrees checks that neither git nor the Yard knows of one.
func (w *world) noWorktrees() {
	w.t.Helper()
	equal(w.t, "worktrees that git lists", strings.Count(w.git("worktree", "list", "--porcelain"), "worktree /"), 1)
	for _, b := range must(w.yard.bays()) {
		equal(w.t, b.dir+" is pooled", b.pooled(), true)
	}
}

func (w *world) filter(name, clean, smudge string) {
	w.git("config", "filter."+name+".clean", clean)
	w.git("config", "filter."+name+".smudge", smudge)
	w.git("config", "filter."+name+".required", "true")
}

// lines gives ten numbered lines, with some replaced.
func lines(replace ...any) string {
	all := strings.Fields("one two three four five six seven eight nine ten")
	for pair := range slices.Chunk(replace, 2) {
		all[pair[0].(int)-1] = pair[1].(string)
	}
	return strings.Join(all, "\n") + "\n"
}

func with(sets ...files) files {
	all := files{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	maps.DeleteFunc(all, func(_, content string) bool { return content == gone })
	return all
}

func many(n int, format string) files {
	set := files{}
	for i := range n {
		set[fmt.Sprintf(format, i)] = fmt.Sprintln("file", i)
	}
	return set
}
