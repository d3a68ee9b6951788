package gitiso

import (
	"fmt"
	"os"
	"testing"
	"time"

	"pitwall/runs"
)

func TestCopiedFilesAreNoPartOfTheResult(t *testing.T) {
	start := files{".gitignore": ".env\n*.local\ndeps/\n", "config/app": "1\n"}
	w := newWorld(t, start)
	wanted := files{".env": "1\n", "config/[x].local": "1\n", "a/b/.env": "1\n", "deps/m/x": "#!1\n", "deps/bin": "-> m/x"}
	w.home.write(files{"outside/.env": "1\n"})
	w.write(wanted).write(files{"other.local": "1\n", "deps/up": "-> ../../outside", "deps/abs": "-> " + w.dir, "out.local": "-> ../outside"})
	child, tree := w.provide(1, Provision{Copy: []string{"**/.env", " ./deps/ ", "config", "out.local/.env", "typo"}})
	child.is(with(start, wanted))
	equal(t, "mode", child.mode("deps/m/x"), 0o755)
	contains(t, fmt.Sprint(tree.Notes), "matches typo", "deps/abs, deps/up, out.local/.env")

	work := w.edit(1, files{".gitignore": "", ".env": "the child's\n", "config/new": "1\n"})
	equal(t, "files", runs.Paths(work.Files), []string{".gitignore", "config/new"})
	equal(t, "what cannot land", work.Ignored, []string{".env"})
	w.land(1)
	w.has(wanted)
	w.release(1)
	w.home.sub("data folder/edits/1/ignored").is(files{".env": "the child's\n"})
	w.write(start)
	w.prepare(2).is(with(start, files{"config/new": "1\n"}))
}

func TestBadCopyListsStartNothing(t *testing.T) {
	w := newWorld(t, files{".gitignore": "deps/\n"})
	w.write(many(3, "deps/%d"))
	w.yard.limits.copied.files = 2
	for pattern, code := range map[string]runs.Code{
		"../x": runs.Invalid, "a/../../x": runs.Invalid, "/etc": runs.Invalid, "": runs.Invalid, "[": runs.Invalid, "deps": runs.TooLarge,
	} {
		_, err := w.yard.Prepare(ctx, w.job(1), Provision{Copy: []string{pattern}})
		equal(t, pattern, runs.CodeOf(err), code)
		w.noWorktrees()
	}
	equal(t, "refs", w.git("for-each-ref", "refs/pitwall"), "")
}

// setUp plays the engine, and tells whether setup had to run.
func (w *world) setUp(run int64, command string, makes files) (folder, bool) {
	w.t.Helper()
	child, tree := w.provide(run, Provision{Setup: command})
	if tree.NeedsSetup {
		child.write(makes)
		ok(w.t, w.yard.SetupDone(ctx, w.job(run)))
	}
	return child, tree.NeedsSetup
}

func TestSetupIsNotTheChildsEdit(t *testing.T) {
	start := files{".gitignore": "deps/\n", "lock": lines(), "a": "1\n"}
	w := newWorld(t, start)
	makes := files{"deps/m": "1\n", "lock": lines(1, "setup"), "generated": "1\n"}
	child, _ := w.provide(1, Provision{Setup: "install"})
	child.write(makes)
	equal(t, "files of a setup that was cut off", len(w.checkpoint(1).Files), 0)
	w.restart()
	_, ran := w.setUp(1, "install", makes)
	equal(t, "setup ran again", ran, true)
	_, ran = w.setUp(1, "install", makes)
	equal(t, "setup ran on resume", ran, false)

	child.write(files{"a": "2\n"})
	w.release(1)
	child, ran = w.setUp(1, "install", with(makes, files{"generated": "2\n"}))
	equal(t, "setup ran in the rebuilt worktree", ran, true)
	child.write(files{"lock": lines(1, "setup", 9, "x")})
	work := w.checkpoint(1)
	equal(t, "files", runs.Paths(work.Files), []string{"a", "lock"})
	equal(t, "ignored", len(work.Ignored), 0)
	w.land(1)
	w.is(with(start, files{"a": "2\n", "lock": lines(9, "x")}))
}

func TestReusedWorktreeHoldsNothingOfTheEarlierRun(t *testing.T) {
	start := files{".gitignore": "*.log\n", "a": "1\n", "b": "1\n", "dir/c": "1\n", "d": "1\n", "e/f": "1\n"}
	w := newWorld(t, start)
	first := w.prepare(1)
	first.commit(files{"a": "2\n", "b": gone, "committed": "1\n"}).write(files{"new/x": "1\n", "x.log": "1\n", "e": "file\n"})
	first.sub("dir").init(nil)
	first.git("update-index", "--assume-unchanged", "d")
	first.git("bisect", "start")
	ok(t, os.Mkdir(first.at("empty"), 0o777))
	ok(t, os.Chmod(first.at("d"), 0o400))
	w.release(1)
	w.noWorktrees()

	w.commit(files{"g": "1\n"}).write(files{"dir/c": "dirty\n"})
	second := w.prepare(2)
	equal(t, "directory", second.dir, first.dir)
	second.is(w.read())
	equal(t, "mode", second.mode("d"), w.mode("d"))
	equal(t, "nested repository", exists(second.at("dir/.git")), false)
	equal(t, "status", second.git("status", "--porcelain", "--ignored"), "")
	equal(t, "flags", second.git("ls-files", "-v", "d"), "H d")
	l, _ := layoutAt(second.dir)
	equal(t, "operation", l.operation(), "")
	equal(t, "files", len(w.checkpoint(2).Files), 0)
	w.prepare(1).has(files{"a": "2\n", "b": gone, "new/x": "1\n"})
}

func TestReuseKeepsWhatSetupMade(t *testing.T) {
	start, makes := files{".gitignore": "deps/\n"}, files{"deps/m": "1\n"}
	w := newWorld(t, start)
	child, _ := w.setUp(1, "install", makes)
	child.write(files{"deps/.cache/x": "the child's\n"})
	w.release(1)

	child, ran := w.setUp(2, "install", nil)
	equal(t, "setup ran for the same files", ran, false)
	child.is(with(start, makes))
	w.release(2)

	other, _ := w.setUp(3, "another command", nil)
	other.is(start)

	w.write(files{"manifest": "1\n"})
	child, ran = w.setUp(4, "install", nil)
	equal(t, "setup ran for other files", ran, true)
	child.has(makes)
	child.write(files{"deps/m": "patched by the child\n"})
	w.release(4)

	child, ran = w.setUp(5, "install", nil)
	equal(t, "setup ran after its files were changed", ran, true)
	child.is(w.read())
}

func TestDamageInThePoolIsNeverHandedOut(t *testing.T) {
	for name, damage := range map[string]files{
		"added": {"dir/junk": "1\n"}, "changed": {"dir/a": "2\n"}, "deleted": {"dir": gone},
		"index": {"../.pitwall-index": "junk"}, "setup's file": {"deps/m": "tampered\n"},
	} {
		t.Run(name, func(t *testing.T) {
			start, makes := files{".gitignore": "deps/\n", "dir/a": "1\n"}, files{"deps/m": "1\n"}
			w := newWorld(t, start)
			child, _ := w.setUp(1, "install", makes)
			ok(t, os.Chtimes(child.at("dir"), time.Unix(1, 0), time.Unix(1, 0))) // so that a change shows within one clock tick
			w.release(1)
			child.sub("../.pitwall-idle").write(damage)
			child, _ = w.setUp(2, "install", makes)
			child.is(with(start, makes))
			equal(t, "bays", len(must(w.yard.bays())), 1)
		})
	}
}

func TestReuseHonoursNewCheckoutRules(t *testing.T) {
	for name, change := range map[string]func(*world){
		"attributes":       func(w *world) { w.write(files{".gitattributes": "a eol=crlf\n"}) },
		"local attributes": func(w *world) { w.write(files{".git/info/attributes": "a eol=crlf\n"}) },
		"settings":         func(w *world) { w.git("config", "core.autocrlf", "true") },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a": "1\n"})
			ok(t, os.Chtimes(w.prepare(1).at("a"), time.Unix(1, 0), time.Unix(1, 0))) // too old for git to look into
			w.release(1)
			change(w)
			w.prepare(2).has(files{"a": "1\r\n"})
		})
	}
}

func TestPoolIsBounded(t *testing.T) {
	w := newWorld(t, files{"a": "0123456789"})
	pooled := func() []*bay { ok(t, w.yard.Trim(ctx)); return must(w.yard.bays()) }
	w.yard.limits.poolCount = 4
	for run := range int64(5) {
		w.prepare(run + 1)
	}
	for run := range int64(5) {
		w.release(run + 1)
	}
	w.restart()
	equal(t, "by count", len(pooled()), 4)
	w.yard.limits.poolBytes = 35
	equal(t, "by disk", len(pooled()), 3)
	old := pooled()[0]
	old.Freed = time.Now().Add(-poolAge)
	ok(t, old.save())
	equal(t, "by age", len(pooled()), 2)
	ok(t, os.RemoveAll(w.dir))
	equal(t, "without the checkout", len(pooled()), 0)
}
