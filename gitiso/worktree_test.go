package gitiso

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"pitwall/runs"
)

func TestChildCommitsCountAndItsIndexIsItsOwn(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	child := w.prepare(1)
	child.git("checkout", "-qb", "work")
	child.commit(files{"a": "2\n"}).write(files{"b": "staged\n"}).git("add", "b")
	child.write(files{"b": "2\n", "c": "2\n"})
	own := &world{folder: child}
	before := own.gitState()
	w.checkpoint(1)
	equal(t, "the child's git state", own.gitState(), before)

	// A resume that adds nothing keeps all that came before.
	w.release(1)
	w.restart()
	equal(t, "status", w.prepare(1).git("status", "--porcelain"), " M a\n?? b\n?? c")
	w.checkpoint(1)
	w.land(1)
	w.is(files{"a": "2\n", "b": "2\n", "c": "2\n"})
}

func TestChildOnAnotherHistoryIsHeld(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.write(files{"uncommitted": "precious\n"})
	w.prepare(1).git("checkout", "-qb", "fix", "main")
	w.edit(1, files{"a": "2\n"})
	w.refused(1, runs.BranchChanged)

	// A rebuilt worktree has its HEAD back, but still lacks the user's file.
	w.release(1)
	w.edit(1, files{"a": "3\n"})
	w.refused(1, runs.BranchChanged)
}

func TestDamagedWorktreeIsMendedOrRebuilt(t *testing.T) {
	saved, unsaved := files{"a": "2\n", "b": "1\n"}, files{"a": "2\n", "b": "1\n", "late": "1\n"}
	for name, c := range map[string]struct {
		damage func(w *world, child folder)
		want   files
	}{
		"none":          {func(*world, folder) {}, unsaved},
		".git deleted":  {func(_ *world, child folder) { child.write(files{".git": gone}) }, unsaved},
		".git replaced": {func(_ *world, child folder) { child.write(files{".git": gone}).init(files{}) }, unsaved},
		".git misled":   {func(w *world, child folder) { child.write(files{".git": "gitdir: " + w.at(".git")}) }, unsaved},
		"unregistered":  {func(w *world, _ folder) { w.write(files{".git/worktrees": gone}) }, unsaved},
		"HEAD garbled":  {func(w *world, _ folder) { w.write(files{".git/worktrees/my-project/HEAD": "junk"}) }, unsaved},
		"index deleted": {func(_ *world, child folder) { child.write(files{"../.pitwall-index": gone}) }, unsaved},
		"index garbled": {func(_ *world, child folder) { child.write(files{"../.pitwall-index": "junk"}) }, unsaved},
		"stale locks": {func(w *world, child folder) {
			child.write(files{"../.pitwall-index.lock": ""})
			w.write(files{".git/refs/pitwall/test/1/1.lock": ""})
		}, unsaved},
		"emptied":         {func(_ *world, child folder) { child.write(files{".git": gone, "a": gone, "b": gone, "late": gone}) }, saved},
		"deleted":         {func(_ *world, child folder) { ok(child.t, os.RemoveAll(child.dir)) }, saved},
		"link to project": {func(w *world, child folder) { child.sub("..").write(files{"my project": "-> " + w.dir}) }, saved},
		"all deleted, then gc": {func(w *world, _ folder) {
			w.home.write(files{"data folder/worktrees": gone})
			w.git("gc", "-q", "--prune=now")
		}, saved},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a": "1\n", "b": "1\n"})
			w.edit(1, saved)
			c.damage(w, w.prepare(1).write(unsaved))
			equal(t, "files", len(w.checkpoint(1).Files), len(c.want)-1)
			child := w.prepare(1)
			child.is(c.want)
			contains(t, child.git("rev-parse", "--absolute-git-dir"), w.at(".git/worktrees/"))
			w.checkpoint(1)
			w.land(1)
			w.is(c.want)
			w.release(1)
			w.noWorktrees()
		})
	}
}

func TestWorkThatCannotBeRebuiltIsLost(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	work := w.edit(1, files{"a": "2\n"})
	w.release(1)
	w.write(files{".git": gone}).init(files{"a": "1\n"})
	_, err := w.yard.Prepare(ctx, w.job(1), Provision{})
	equal(t, "lost", errors.Is(err, ErrLost), true)
	contains(t, err.Error(), work.Patch)
	w.refused(1, runs.LandingError)
	w.git("apply", work.Patch)
	w.is(files{"a": "2\n"})
}

func TestCheckoutMovedAway(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.edit(1, files{"a": "2\n"})
	child := w.prepare(1).write(files{"late": "1\n"})
	w.prepare(2).write(files{"late": "2\n"})
	ok(t, os.Rename(w.dir, w.dir+" moved"))
	_, err := w.yard.Land(ctx, w.job(1), LandOptions{})
	contains(t, fmt.Sprint(err), "no git checkout at")
	contains(t, fmt.Sprint(w.yard.Release(ctx, w.job(1))), "no git checkout at")
	child.has(files{"late": "1\n"})
	patch, _, err := w.yard.Diff(ctx, w.job(1), 1000)
	ok(t, err)
	contains(t, patch, "+2\n")
	ok(t, w.yard.Abandon(ctx, w.job(2)))
	w.release(2)
	w.home.sub("data folder/edits/2/worktree").has(files{"late": "2\n"})
	ok(t, w.yard.Forget(ctx, w.job(2)))

	ok(t, os.Rename(w.dir+" moved", w.dir))
	w.checkpoint(1)
	w.land(1)
	w.is(files{"a": "2\n", "late": "1\n"})
}

func TestWorkOutlivesALinkedCheckout(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	main := w.folder
	main.git("worktree", "add", "-q", "../linked")
	w.folder = w.home.sub("linked")
	w.prepare(1).write(files{"a": "2\n"})
	main.git("worktree", "remove", "../linked")
	w.release(1)
	equal(t, "held", main.git("show", w.checkpoint(1).Ref+":a"), "2")
}

func TestEarlierCheckpointsStayInTheReflog(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.edit(1, files{"a": "good\n"})
	equal(t, "earlier", w.git("show", w.edit(1, files{"a": gone}).Ref+"@{1}:a"), "good")
}

func TestSubmodules(t *testing.T) {
	populate := func(child folder) folder {
		child.git("-c", "protocol.file.allow=always", "submodule", "update", "-q", "--init")
		return child.sub("sub")
	}
	for name, c := range map[string]struct {
		do       func(child folder)
		stranded string
	}{
		"untouched":                 {func(folder) {}, ""},
		"populated":                 {func(child folder) { populate(child) }, ""},
		"written while empty":       {func(child folder) { child.write(files{"sub/x": "work\n"}) }, "sub"},
		"edited":                    {func(child folder) { populate(child).write(files{"x": "work\n"}) }, "sub"},
		"bumped":                    {func(child folder) { populate(child).commit(files{"x": "work\n"}) }, "sub"},
		"new repository":            {func(child folder) { child.sub("new").init(files{"x": "work\n"}) }, "new"},
		"new and unborn":            {func(child folder) { child.sub("new").init(nil).write(files{"x": "work\n"}) }, "new"},
		"unborn in place of a file": {func(child folder) { child.write(files{"b": gone}).sub("b").init(nil).write(files{"x": "work\n"}) }, "b"},
		"in place of a file":        {func(child folder) { child.write(files{"b": gone}).sub("b").init(files{"x": "work\n"}) }, "b"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a": "1\n", "b": "1\n"})
			w.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", w.home.sub("lib").init(files{"l": "1\n"}).dir, "sub")
			w.commit(nil).git("config", "submodule.recurse", "true")
			w.sub("nested").init(nil).write(files{"n": "1\n"})
			child, tree := w.provide(1, Provision{})
			contains(t, fmt.Sprint(tree.Notes), "Submodules are empty", ": sub.", ": nested.")
			c.do(child.write(files{"a": "2\n"}))
			work := w.checkpoint(1)
			equal(t, "stranded", strings.Join(work.Stranded, ","), c.stranded)
			if c.stranded == "" {
				w.land(1)
				w.has(files{"a": "2\n", "sub/l": "1\n"})
				w.release(1)
				w.prepare(2).has(files{"sub/": ""})
				return
			}
			w.refusedWith(1, LandOptions{Insist: true}, runs.Submodule, c.stranded)
			w.release(1)
			equal(t, "holders", must(w.yard.Holders()), []int64{1})
			ok(t, w.yard.Abandon(ctx, w.job(1)))
			w.release(1)
			w.noWorktrees()
			w.home.sub("data folder/edits/1/stranded").has(files{c.stranded + "/x": "work\n"})
		})
	}
}

func TestNothingLandsInTheUsersNestedRepository(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.sub("nested").init(files{"n": "1\n"})
	w.edit(1, files{"nested/x": "1\n"})
	w.refused(1, runs.Submodule, "nested/x")
}

func TestIgnoredFilesOfTheChildAreRescued(t *testing.T) {
	w := newWorld(t, files{".gitignore": "*.log\ndeps/\n"})
	w.yard.limits.rescued = quota{5, 1000}
	w.edit(1, files{"out/report": "1\n"})
	work := w.edit(1, with(many(6, "deps/%d"), files{"a/run.log": "1\n", ".gitignore": "*.log\ndeps/\nout/\n"}))
	equal(t, "files", runs.Paths(work.Files), []string{".gitignore"})
	equal(t, "ignored", work.Ignored, []string{"a/run.log", "deps", "out"})
	w.land(1)
	w.release(1)
	kept := w.home.sub("data folder/edits/1")
	kept.sub("ignored").is(files{"a/run.log": "1\n", "out/report": "1\n"})
	contains(t, kept.read()["ignored-dropped.txt"], "\ndeps\n")
}

func TestChangesAfterLandingAreStillHeld(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	work := w.edit(1, files{"a": "2\n"})
	w.prepare(1).write(files{"late": "1\n"})
	w.land(1)
	w.release(1)
	equal(t, "held", w.git("show", work.Ref+"-late:late"), "1")
	w.prepare(1).is(files{"a": "2\n"})
}

func TestTooMuchUntrackedIsRefused(t *testing.T) {
	for largest, junk := range map[string]files{
		"The largest: cache/ (11 files": many(11, "cache/%d"),
		"The largest: video (1 file":    {"video": strings.Repeat("x", 2000), "a/1": "", "a/2": ""},
	} {
		t.Run(largest, func(t *testing.T) {
			w := newWorld(t, files{"x": "1\n"})
			w.yard.limits.untracked = quota{10, 1000}
			w.prepare(1).write(junk)
			w.write(junk)
			objects := w.git("count-objects")
			_, atStart := w.yard.Prepare(ctx, w.job(2), Provision{})
			_, atCheckpoint := w.yard.Checkpoint(ctx, w.job(1))
			for _, err := range []error{atStart, atCheckpoint} {
				equal(t, "code", runs.CodeOf(err), runs.TooLarge)
				contains(t, err.Error(), largest, ".gitignore")
			}
			equal(t, "objects", w.git("count-objects"), objects)
		})
	}
}

func TestManyLaunchesAtOnce(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	state := w.gitState()
	var group sync.WaitGroup
	for run := range int64(12) {
		group.Go(func() {
			for range 2 {
				must(w.yard.Prepare(ctx, w.job(run+1), Provision{}))
				must(0, w.yard.Release(ctx, w.job(run+1)))
			}
		})
	}
	group.Wait()
	w.noWorktrees()
	equal(t, "refs", w.git("for-each-ref", "--format=%(refname)"), "refs/heads/main")
	equal(t, "git's state", w.gitState(), state)
}

func TestAbandonRestoreAndForget(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.prepare(1).write(files{"a": "2\n"})
	w.edit(10, files{"a": "3\n"})
	ok(t, w.yard.Abandon(ctx, w.job(1)))
	_, err := w.yard.Land(ctx, w.job(1), LandOptions{})
	contains(t, fmt.Sprint(err), "discarded")
	w.prepare(1).is(files{"a": "1\n"})
	ok(t, w.yard.Restore(ctx, w.job(1)))
	w.land(1)
	w.is(files{"a": "2\n"})

	w.prepare(1).write(files{"a": "4\n"})
	ok(t, w.yard.Abandon(ctx, w.job(1)))
	w.edit(1, files{"a": "5\n"})
	contains(t, fmt.Sprint(w.yard.Restore(ctx, w.job(1))), "newer edits")

	used := must(w.yard.DiskUse())
	for range 2 {
		ok(t, w.yard.Forget(ctx, w.job(1)))
	}
	equal(t, "refs", w.git("for-each-ref", "--format=%(refname)", "refs/pitwall"), "refs/pitwall/test/10/1")
	equal(t, "holders", must(w.yard.Holders()), []int64{10})
	equal(t, "disk use fell", must(w.yard.DiskUse()) < used, true)
	equal(t, "checkpoint", w.checkpoint(1), Work{})
}

func TestTwoDataFoldersShareARepository(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	other := *w
	other.yard = must(Open(w.home.at("data folder 2"), "other"))
	work := w.edit(1, files{"a": "2\n"})
	other.edit(1, files{"a": "3\n"})
	ok(t, other.yard.Forget(ctx, w.job(1)))
	equal(t, "held", w.git("show", work.Ref+":a"), "2")
	equal(t, "worktree", w.prepare(1).dir, work.Worktree)
}

func TestForkCopiesUnlandedWork(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	first := w.prepare(1).write(files{"a": "2\n"})
	ok(t, w.yard.Fork(ctx, w.job(1), 2))
	w.prepare(2).is(files{"a": "2\n"})
	w.edit(2, files{"b": "2\n"})
	first.is(files{"a": "2\n"})
	ok(t, w.yard.Forget(ctx, w.job(1)))
	w.land(2)
	w.is(files{"a": "2\n", "b": "2\n"})

	w.write(files{"a": "mine\n"})
	ok(t, w.yard.Fork(ctx, w.job(2), 3))
	w.prepare(3).is(w.read())
}

func TestWatchTellsWhatChangedInTheCheckout(t *testing.T) {
	for name, committed := range map[string]files{"with a commit": {"a": "1\n"}, "unborn": nil} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, committed)
			w.write(files{"dirty": "1\n", "log": "1\n"})
			ok(t, w.yard.Watch(ctx, w.job(1)))
			w.write(files{"dirty": "2\n", ".gitignore": "log\n"})
			work := w.checkpoint(1)
			equal(t, "files", runs.Paths(work.Files), []string{".gitignore", "dirty"})
			w.git("apply", "--check", "-R", work.Patch)
			w.release(1)
			w.write(files{"later": "1\n"})
			equal(t, "after the run", w.checkpoint(1), work)
			_, err := w.yard.Land(ctx, w.job(1), LandOptions{})
			equal(t, "landing", runs.CodeOf(err), runs.Refused)
		})
	}
}

func TestDiffIsTextInWholeLines(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	long := strings.Repeat("x", 10_000)
	w.edit(1, files{"a": "GIT binary patch\n", "b": "\x00\x01", "c": long + "\n"})
	w.land(1)
	w.release(1)
	patch, cut, err := w.yard.Diff(ctx, w.job(1), 1<<20)
	ok(t, err)
	contains(t, patch, "+GIT binary patch\n", "Binary files differ\ndiff --git a/c b/c\n", "+"+long+"\n")
	equal(t, "cut", cut, false)
	short, cut, err := w.yard.Diff(ctx, w.job(1), 5000)
	ok(t, err)
	equal(t, "cut", cut, true)
	equal(t, "the cut patch", short, strings.TrimSuffix(patch, "+"+long+"\n"))
}
