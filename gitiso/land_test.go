package gitiso

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pitwall/runs"
)

func TestEditsLandInADirtyCheckout(t *testing.T) {
	w := newWorld(t, files{"a": lines(), "staged": "1\n", "removed": "1\n", ".gitignore": "*.log\n"})
	w.write(files{"a": "stashed\n"}).git("stash", "-q")
	w.write(files{"staged": "2\n", "intent": "1\n"}).git("add", "staged")
	w.git("add", "-N", "intent")
	w.write(files{"staged": "3\n", "a": lines(1, "mine"), "new": "1\n", "removed": gone, "x.log": "1\n", ".git/index.lock": ""})
	start, state := w.read(), w.gitState()

	child, tree := w.provide(1, Provision{})
	contains(t, tree.Base, "main at "+w.git("rev-parse", "--short=7", "HEAD")+" with uncommitted changes")
	child.is(with(start, files{"x.log": gone}))
	equal(t, "the child's status", child.git("status", "--porcelain"), "")
	contains(t, w.git("worktree", "list", "--porcelain"), "detached\nlocked")

	edits := files{"a": lines(1, "mine", 9, "theirs"), "new": "2\n", "dir/b": "b\n", "intent": gone}
	child.write(edits)
	work := w.checkpoint(1)
	want := []runs.FileChange{
		{Path: "a", Status: "modified", Added: 1, Deleted: 1}, {Path: "dir/b", Status: "added", Added: 1},
		{Path: "intent", Status: "deleted", Deleted: 1}, {Path: "new", Status: "modified", Added: 1, Deleted: 1},
	}
	equal(t, "files", work.Files, want)
	equal(t, "bytes", work.Bytes, must(os.Stat(work.Patch)).Size())
	w.is(start)

	w.write(files{"a": lines(1, "mine", 5, "later")})
	equal(t, "landed", w.land(1).Files, want)
	w.is(with(start, edits, files{"a": lines(1, "mine", 5, "later", 9, "theirs")}))
	w.release(1)
	w.noWorktrees()
	equal(t, "git's state", w.gitState(), state)
}

func TestEveryKindOfChangeLandsAndComesBackOut(t *testing.T) {
	start := files{
		"bin": "\x00\x01", "script": "plain\n", "link": "-> bin", "toLink": "x\n", "toFile": "-> bin", "toDir": "x\n",
		"fromDir/a/b": "x\n", "emptied": "x\n", "old/name": lines(), "other": "x\n", "Case": "x\n",
	}
	edits := files{
		"bin": "\x00\x02", "script": "#!/bin/sh\n", "link": "-> script", "toLink": "-> bin", "toFile": "x\n",
		"toDir": gone, "toDir/x": "x\n", "fromDir/a/b": gone, "fromDir": "x\n", "emptied": "", "empty": "",
		"old/name": gone, "new/name": lines(), "Case": gone, "case": "x\n",
		"sp ace/tab\tnew\nline": "x\n", "-dash": "x\n", ":(top)*[a]": "x\n", `"quo\te"`: "x\n", "ü\xff": "x\n", "100%s": "x\n",
	}
	for _, format := range []string{"sha1", "sha256"} {
		for _, meanwhile := range []files{nil, {"old/name": lines(1, "mine")}} {
			t.Run(fmt.Sprint(format, len(meanwhile)), func(t *testing.T) {
				w := newWorld(t, start, "--object-format="+format)
				work := w.edit(1, edits)
				w.git("apply", "--check", work.Patch)
				w.write(meanwhile).write(files{"other": "mine\n"})
				before := w.read()
				w.land(1)
				w.is(with(before, edits, files{"new/name": before["old/name"]}))
				equal(t, "mode", w.mode("script"), 0o755)
				w.release(1)
				w.restart()
				ok(t, w.yard.Undo(ctx, w.job(1)))
				w.is(before)
				equal(t, "mode", w.mode("script"), 0o644)
			})
		}
	}
}

func TestConflictsLeaveTheCheckoutAlone(t *testing.T) {
	for name, c := range map[string]struct {
		child, user files
		markable    bool
	}{
		"same line":      {files{"a": lines(5, "x")}, files{"a": lines(5, "y")}, true},
		"adjacent lines": {files{"a": lines(5, "x")}, files{"a": lines(6, "y")}, true},
		"both add":       {files{"n": "x\n"}, files{"n": "y\n"}, true},
		"line endings":   {files{"a": strings.ReplaceAll(lines(), "\n", "\r\n")}, files{"a": lines(6, "y")}, true},
		"binary":         {files{"a": "\x00x"}, files{"a": "\x00y"}, false},
		"symlink":        {files{"a": "-> x"}, files{"a": "-> y"}, false},
		"user deletes":   {files{"a": lines(5, "x")}, files{"a": gone}, false},
		"child deletes":  {files{"a": gone}, files{"a": lines(5, "y")}, false},
		"file and dir":   {files{"n": "x\n"}, files{"n/m": "y\n"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a": lines(), "b": "1\n"})
			w.prepare(1).write(c.child).write(files{"b": "2\n"})
			w.checkpoint(1)
			w.write(c.user)
			path := slices.Collect(maps.Keys(c.child))[0]
			w.refused(1, runs.Conflict, path)
			if !c.markable {
				w.refusedWith(1, LandOptions{Markers: true}, runs.Conflict, path)
				return
			}
			equal(t, "marked", w.landWith(1, LandOptions{Markers: true}).Marked, []string{path})
			contains(t, w.read()[path], "<<<<<<< ", "{/checkout}", "y\n", "{/agent}")
			w.has(files{"b": "2\n"})
			ok(t, w.yard.Undo(ctx, w.job(1)))
			w.has(c.user)
		})
	}
}

func TestMergeStartsFromTheSnapshotNotFromHead(t *testing.T) {
	w := newWorld(t, files{"a": lines()})
	w.write(files{"a": lines(1, "regretted")})
	w.edit(1, files{"a": lines(1, "regretted", 9, "x")})
	w.write(files{"a": lines()})
	w.land(1)
	w.is(files{"a": lines(9, "x")})
}

func TestUserCommitsAndRenamesMeanwhile(t *testing.T) {
	w := newWorld(t, files{"dir/a": lines(), "dir/b": "b\n"})
	w.edit(1, files{"dir/a": lines(9, "x"), "dir/new": "n\n"})
	w.git("mv", "dir", "moved")
	w.commit(nil)
	w.land(1)
	w.is(files{"moved/a": lines(9, "x"), "moved/b": "b\n", "dir/new": "n\n"})
}

func TestLandingAgainWritesNothing(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.edit(1, files{"a": "2\n"})
	first := w.land(1)
	w.write(files{"a": "1\n"})
	w.restart()
	w.checkpoint(1)
	equal(t, "landing", w.land(1), first)
	w.is(files{"a": "1\n"})
}

func TestResumeAfterLandingStartsAfresh(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.edit(1, files{"a": "2\n"})
	w.land(1)
	w.write(files{"b": "mine\n"})
	w.prepare(1).is(files{"a": "2\n", "b": "mine\n"})
	equal(t, "files", len(w.checkpoint(1).Files), 0)
	w.edit(1, files{"a": "3\n"})
	w.land(1)
	w.is(files{"a": "3\n", "b": "mine\n"})
}

func TestIgnoredFilesAreNeverReplaced(t *testing.T) {
	for name, c := range map[string]struct {
		child files
		path  string
	}{
		"un-ignored":             {files{".gitignore": "", ".env": "theirs\n"}, ".env"},
		"directory becomes file": {files{"src/a": gone, "src": "x\n"}, "src"},
		"link over dependencies": {files{"node_modules": "-> ../elsewhere"}, "node_modules"},
		"below an ignored file":  {files{".gitignore": "", ".env/x": "x\n"}, ".env/x"},
		"below an ignored link":  {files{".gitignore": "", "out/x": "x\n"}, "out/x"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{".gitignore": ".env\nnode_modules/\n*.o\nout\n", "src/a": "a\n"})
			w.home.write(files{"outside/keep": "1\n"})
			w.write(files{".env": "secret\n", "node_modules/m": "m\n", "src/a.o": "o\n", "out": "-> ../outside"})
			w.edit(1, c.child)
			w.refusedWith(1, LandOptions{Insist: true, Markers: true}, runs.IgnoredFile, c.path)
			w.home.sub("outside").is(files{"keep": "1\n"})
		})
	}
}

func TestNothingIsWrittenThroughALinkToOutside(t *testing.T) {
	start, edits := files{"dir/a": "1\n"}, files{"dir/a": "2\n", "dir/b": "2\n"}
	t.Run("made before the landing", func(t *testing.T) {
		w := newWorld(t, start)
		w.edit(1, edits)
		outside := w.home.sub("outside").write(files{"a": "1\n"})
		w.write(files{"dir": "-> " + outside.dir})
		w.refused(1, runs.Conflict)
		outside.is(files{"a": "1\n"})
	})
	t.Run("made during the landing", func(t *testing.T) {
		w := newWorld(t, start)
		w.edit(1, edits)
		outside := w.home.sub("outside").write(files{"a": "1\n"})
		w.once("journalled", func() { w.write(files{"dir": "-> " + outside.dir}) })
		_, err := w.yard.Land(ctx, w.job(1), LandOptions{})
		equal(t, "refused", errors.As(err, new(*Refusal)), true)
		outside.is(files{"a": "1\n"})
		w.is(files{"dir": "-> " + outside.dir})
	})
	t.Run("made by the child", func(t *testing.T) {
		w := newWorld(t, start)
		outside := w.home.sub("outside").write(files{"a": "outside\n"})
		w.edit(1, files{"dir": "-> " + outside.dir})
		w.land(1)
		w.is(files{"dir": "-> " + outside.dir})
		w.release(1)
		w.prepare(2).is(w.read())
		ok(t, w.yard.Undo(ctx, w.job(1)))
		w.is(start)
		outside.is(files{"a": "outside\n"})
	})
}

func TestPermissionsSurvive(t *testing.T) {
	w := newWorld(t, files{"private": "1\n", "readonly": "1\n", "tool": "1\n", "mine": "1\n"})
	w.edit(1, files{"private": "2\n", "readonly": "2\n", "tool": "#!2\n", "mine": "2\n"})
	for p, mode := range map[string]fs.FileMode{"private": 0o600, "readonly": 0o444, "tool": 0o640, "mine": 0o700} {
		ok(t, os.Chmod(w.at(p), mode))
	}
	w.land(1)
	equal(t, "modes", []fs.FileMode{w.mode("private"), w.mode("readonly"), w.mode("tool"), w.mode("mine")}, []fs.FileMode{0o600, 0o444, 0o750, 0o700})
}

func TestTouchedAndHardLinkedFilesLand(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.edit(1, files{"a": "2\n"})
	ok(t, os.Chtimes(w.at("a"), time.Now().Add(time.Hour), time.Now().Add(time.Hour)))
	ok(t, os.Link(w.at("a"), w.home.at("store")))
	w.land(1)
	w.is(files{"a": "2\n"})
	equal(t, "the other name", string(must(os.ReadFile(w.home.at("store")))), "1\n")
}

func TestGitInTheMiddleOfSomethingDefersLanding(t *testing.T) {
	for name, c := range map[string][2]string{
		"rebase":      {"rebase side", "rebase --abort"},
		"merge":       {"merge side", "merge --abort"},
		"cherry-pick": {"cherry-pick side", "cherry-pick --abort"},
		"revert":      {"revert -n HEAD", "revert --abort"},
		"bisect":      {"bisect start", "bisect reset"},
		"unmerged":    {"cherry-pick -n side", "reset --hard"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a": "1\n", "b": "1\n"})
			w.git("checkout", "-qb", "side")
			w.commit(files{"a": "side\n"}).git("checkout", "-q", "main")
			w.commit(files{"a": "main\n"})
			w.edit(1, files{"b": "2\n"})
			_, _ = w.try(strings.Fields(c[0])...)
			w.refusedWith(1, LandOptions{Insist: true}, runs.GitBusy)
			w.prepare(2).is(w.read())
			w.git(strings.Fields(c[1])...)
			w.land(1)
			w.is(files{"a": "main\n", "b": "2\n"})
		})
	}
}

func TestChangedBranchIsHeld(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.edit(1, files{"a": "2\n"})
	w.git("checkout", "-qb", "100%side")
	contains(t, w.refused(1, runs.BranchChanged), "was on main and is now on 100%side.")
	w.landWith(1, LandOptions{Insist: true})
	w.is(files{"a": "2\n"})
	w.git("checkout", "-q", "main")
	w.refusedBy(func() error { return w.yard.Undo(ctx, w.job(1)) }, runs.BranchChanged)
}

func TestDetachedHead(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.commit(files{"b": "1\n"}).git("checkout", "-q", "--detach")
	_, tree := w.provide(1, Provision{})
	contains(t, tree.Base, "a detached HEAD at ")
	w.edit(1, files{"a": "2\n"})
	w.git("checkout", "-q", "HEAD~")
	w.refused(1, runs.BranchChanged)
	w.git("checkout", "-q", "--detach", "main")
	w.commit(files{"b": "2\n"})
	w.land(1)
	w.is(files{"a": "2\n", "b": "2\n"})
}

func TestMassDeletionIsHeldButAMoveIsNot(t *testing.T) {
	w := newWorld(t, with(many(20, "src/%d"), files{"keep": "1\n"}))
	w.edit(1, files{"src": gone})
	w.prepare(2).git("mv", "src", "lib")
	w.checkpoint(2)
	w.refused(1, runs.MassDeletion)
	w.land(2)
	ok(t, w.yard.Undo(ctx, w.job(2)))
	w.landWith(1, LandOptions{Insist: true})
	w.is(files{"keep": "1\n"})
}

func TestMergeDriverCannotDropAnEdit(t *testing.T) {
	w := newWorld(t, files{".gitattributes": "a merge=ours\n", "a": lines()})
	w.git("config", "merge.ours.driver", "true")
	w.edit(1, files{"a": lines(9, "x")})
	w.write(files{"a": lines(1, "mine")})
	w.refused(1, runs.Conflict, "a")
	w.refusedWith(1, LandOptions{Markers: true}, runs.Conflict, "a")
}

func TestEditsThatTheUserAlreadyHasLand(t *testing.T) {
	w := newWorld(t, files{"a": lines()})
	w.edit(1, files{"a": lines(9, "x")})
	w.write(files{"a": lines(1, "mine", 9, "x")})
	equal(t, "files", len(w.land(1).Files), 0)
	ok(t, w.yard.Undo(ctx, w.job(1)))
	w.is(files{"a": lines(1, "mine", 9, "x")})
}

func TestUndoKeepsLaterEditsAndCanBeLandedAgain(t *testing.T) {
	w := newWorld(t, files{"a": lines()})
	undo := func() error { return w.yard.Undo(ctx, w.job(1)) }
	w.edit(1, files{"a": lines(9, "x"), "dir/new": "n\n"})
	equal(t, "before landing", runs.CodeOf(undo()), runs.Refused)
	w.land(1)
	w.prepare(1) // a resume that edits nothing
	w.release(1)
	w.write(files{"a": lines(9, "mine")})
	w.refusedBy(undo, runs.Conflict, "a")
	w.write(files{"a": lines(1, "mine", 9, "x")})
	w.git("gc", "-q", "--prune=now")
	ok(t, undo())
	ok(t, undo())
	w.is(files{"a": lines(1, "mine")})
	equal(t, "unlanded files", runs.Paths(w.checkpoint(1).Files), []string{"a", "dir/new"})
	w.land(1)
	w.is(files{"a": lines(1, "mine", 9, "x"), "dir/new": "n\n"})
}

func TestRestageLetsAnAgentResolve(t *testing.T) {
	w := newWorld(t, files{"a": lines(), "b": "1\n"})
	first := w.edit(1, files{"a": lines(5, "x"), "b": "2\n"})
	w.git("checkout", "-qb", "side")
	w.write(files{"a": lines(5, "y"), "c": "mine\n"})
	equal(t, "conflicted", must(w.yard.Restage(ctx, w.job(1))), []string{"a"})
	equal(t, "conflicted again", must(w.yard.Restage(ctx, w.job(1))), []string{"a"})
	child := w.prepare(1)
	contains(t, child.read()["a"], "<<<<<<< ", "y\n=======\nx\n")
	child.has(files{"b": "2\n", "c": "mine\n"})
	w.checkpoint(1)
	w.refused(1, runs.Conflict, "a")
	w.edit(1, files{"a": lines(5, "xy")})
	w.land(1)
	w.is(files{"a": lines(5, "xy"), "b": "2\n", "c": "mine\n"})
	contains(t, w.git("show", first.Ref+":a"), "\nx\n")
}

func TestFileSetAsideByRestageDoesNotLand(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.edit(1, files{"n": "file\n"})
	w.write(files{"n/m": "mine\n"})
	conflicted := must(w.yard.Restage(ctx, w.job(1)))
	aside := w.edit(1, nil).Files[0].Path
	equal(t, "conflicted", conflicted, []string{"n", aside})
	w.refused(1, runs.Conflict, aside)
	w.edit(1, files{aside: gone, "n/file": "file\n"})
	w.land(1)
	w.is(files{"a": "1\n", "n/m": "mine\n", "n/file": "file\n"})
}

func TestCancelledLandingIsNoRefusal(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.edit(1, files{"a": "2\n"})
	for _, c := range []struct{ step, content string }{{"intent", "1\n"}, {"moved a", "2\n"}} {
		cancellable, cancel := context.WithCancel(ctx)
		w.once(c.step, cancel)
		_, err := w.yard.Land(cancellable, w.job(1), LandOptions{})
		equal(t, "cancelled at "+c.step, errors.Is(err, context.Canceled), c.content == "1\n")
		w.is(files{"a": c.content})
	}
}

func TestParallelRunsShareASnapshotAndAllLand(t *testing.T) {
	w := newWorld(t, files{"a": lines()})
	w.write(files{"dirty": "1\n"})
	asked := time.Now()
	w.provide(9, Provision{Asked: asked})
	w.write(files{"late": "1\n"})
	var group sync.WaitGroup
	for run := range int64(4) {
		group.Go(func() { must(w.yard.Prepare(ctx, w.job(run+1), Provision{Asked: asked})) })
	}
	group.Wait()
	for run := range int64(4) {
		w.prepare(run + 1).is(files{"a": lines(), "dirty": "1\n"})
		w.edit(run+1, files{"a": lines(3*int(run)+1, "x")})
	}
	for run := range int64(4) {
		group.Go(func() { must(w.yard.Land(ctx, w.job(run+1), LandOptions{})) })
	}
	group.Wait()
	want := files{"a": lines(1, "x", 4, "x", 7, "x", 10, "x"), "dirty": "1\n", "late": "1\n"}
	w.is(want)
	child, _ := w.provide(5, Provision{Asked: asked})
	child.is(want)
}

func TestFiveThousandFiles(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	edits := many(5000, strings.Repeat("long", 50)+"/"+strings.Repeat("name", 60)+"%d")
	for p := range edits {
		edits[p] = "same\n"
	}
	equal(t, "files", len(w.edit(1, edits).Files), 5000)
	w.land(1)
	equal(t, "files in the checkout", len(w.read()), 5001)
}
