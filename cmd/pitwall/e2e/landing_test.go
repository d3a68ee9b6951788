package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func withLine(text, line, replacement string) string {
	return strings.Replace(text, line, replacement, 1)
}

func TestParallelWritersLandInADirtyCheckout(t *testing.T) {
	w := start(t)
	w.Put("f.txt", numbered)
	w.Put("gone.txt", "x")
	w.Commit()
	mine := withLine(numbered, "line 15.", "mine")
	w.Put("f.txt", mine)
	w.Put("staged.txt", "staged")
	w.Git("add", "staged.txt")
	w.Put("untracked.txt", "untracked")
	index, head := w.Get(".git/index"), w.Git("rev-parse", "HEAD")

	result := w.Parent().Call("subagent", args{"wait": true, "tasks": []args{
		item("artisan", w.Child("a", world.Shell("cat f.txt untracked.txt"), world.Edits("f.txt", "line 1.", "from a"))),
		item("artisan", w.Child("b", world.Edits("f.txt", "line 28.", "from b"), world.Shell("git rm -q gone.txt && git commit -qm theirs"))),
		item("steward", w.Child("c")),
	}})

	has(t, result, "1 file (f.txt) landed", "2 files (f.txt, gone.txt) landed", "Edits: none.")
	has(t, w.Model.Requests("a")[1].Last(), "mine", "untracked")
	equal(t, "f.txt", w.Get("f.txt"), withLine(withLine(mine, "line 1.", "from a"), "line 28.", "from b"))
	equal(t, "the index", w.Get(".git/index") == index, true)
	equal(t, "HEAD, branches and stash", w.Git("rev-parse", "HEAD")+w.Git("branch")+w.Git("stash", "list"), head+"* main\n")
	equal(t, "records", len(w.Records()), 0)
}

func TestALandingWaitsForTheLaneWithoutASlot(t *testing.T) {
	w := start(t)
	w.Configure(`{"slots": 2}`)
	gate := world.NewGate()
	w.Pitwall("run", "artisan", w.Child("shared", world.Writes("direct.txt", "d"), gate.Hold()))
	w.Pitwall("run", "artisan", w.Child("a", world.Writes("a.txt", "a")), "--isolation", "worktree")
	w.Until("the wait", func() bool { return w.RunOf("a").WaitReason == runs.LaneWait })
	equal(t, "who waits for whom", []any{w.RunOf("a").State, w.RunOf("a").Blocker}, []any{runs.Landing, int64(1)})
	has(t, w.Pitwall("run", "scout", w.Child("reader"), "--wait"), "DONE-reader")

	has(t, w.Pitwall("park", 2), "is parked")
	gate.Open()
	has(t, w.Reaches("shared", runs.Completed).DescribeEdits(), "in place", "direct.txt")
	has(t, w.Pitwall("resume", 2, "--wait"), "DONE-a", "a.txt) landed")
	equal(t, "requests, with none for the resume", len(w.Model.Requests("a")), 2)
}

func TestALandingThatWaitedWhenTheServerDiedIsFinished(t *testing.T) {
	w := start(t)
	w.Pitwall("run", "artisan", w.Child("shared", world.NewGate().Hold()))
	w.Pitwall("run", "artisan", w.Child("a", world.Writes("a.txt", "a")), "--isolation", "worktree")
	w.Reaches("a", runs.Landing)
	w.KillServer()
	w.Reaches("a", runs.Completed)
	equal(t, "the file", w.Get("a.txt"), "a")
	has(t, w.Pitwall("show", 2), "DONE-a")
}

// conflict leaves run 1 as a recovery record, and gives the user's version of f.txt.
func conflict(t *testing.T, w *world.World) (mine string) {
	t.Helper()
	w.Put("f.txt", numbered)
	w.Commit()
	mine = withLine(numbered, "line 5.", "mine")
	task := upon(w, "a", map[string]scripted.Script{
		"Task:":            world.Shell("sed -i 's/line 5\\./theirs/' f.txt; echo x > also.txt; echo edited"),
		"edited":           world.Does(func() { w.Put("f.txt", mine) }),
		"conflict markers": world.Shell(`grep -q '^<<<<<<<' f.txt && sed -i '/^[<=>|]\{7\}/d' f.txt`),
	})
	has(t, w.Refused("run", "artisan", task, "--isolation", "worktree", "--wait"), "NOT landed (conflict)", "pitwall recovery show 1")
	equal(t, "the checkout", w.Get("f.txt")+w.Get("also.txt"), mine)
	return mine
}

func TestAConflictIsKeptShownDiscardedRestoredAndApplied(t *testing.T) {
	w := start(t)
	mine := conflict(t, w)
	record := w.Records()[0]
	equal(t, "the record", []any{record.Run, record.Reason, record.Blocked}, []any{int64(1), runs.Conflict, []string{"f.txt"}})
	w.Git("gc", "-q", "--prune=now")
	has(t, w.Git("show", record.Ref+":f.txt")+w.Read(filepath.Join(record.Worktree, "also.txt")), "theirs", "x\n")
	has(t, w.Pitwall("recovery")+w.Pitwall("recovery", "show", 1), "conflict", "+theirs", record.Patch)

	p := w.Parent()
	p.Shows("1 recovery record")
	p.Turn()
	equal(t, "mentions to the model", p.Turn().Count("#1 (conflict)"), 1)

	has(t, w.Refused("recovery", "apply", 1), "checkout is as it was")
	has(t, w.Pitwall("recovery", "discard", 1), "pitwall undo 1")
	equal(t, "records", len(w.Records()), 0)
	has(t, w.Refused("recovery", "apply", 1), "no open recovery record")
	w.Pitwall("undo", 1)

	has(t, w.Pitwall("recovery", "apply", 1, "--markers"), "Conflict markers are in f.txt")
	has(t, w.Get("f.txt"), "<<<<<<<", "mine", "theirs")
	w.Pitwall("undo", 1)
	equal(t, "the checkout after undo", w.Get("f.txt")+w.Get("also.txt"), mine)

	w.Put("f.txt", numbered)
	w.Git("apply", "--check", w.Records()[0].Patch)
	w.Pitwall("recovery", "apply", 1)
	equal(t, "the checkout at last", w.Get("f.txt")+w.Get("also.txt"), withLine(numbered, "line 5.", "theirs")+"x\n")
}

func TestAnAgentResolvesAConflict(t *testing.T) {
	w := start(t)
	conflict(t, w)
	has(t, w.Pitwall("recovery", "resolve", 1, "--wait"), "landed")
	has(t, w.Get("f.txt"), "mine", "theirs")
	lacks(t, w.Get("f.txt"), "<<<<<<<")
	equal(t, "records", len(w.Records()), 0)
}

func TestUndoKeepsTheUsersLaterEditsOrRefuses(t *testing.T) {
	w := start(t)
	w.Put("f.txt", numbered)
	w.Pitwall("run", "artisan", w.Child("a", world.Edits("f.txt", "line 1.", "theirs")), "--isolation", "worktree", "--wait")
	w.Put("f.txt", withLine(numbered, "line 1.", "theirs, improved"))
	has(t, w.Refused("undo", 1), "not undone")
	later := withLine(numbered, "line 20.", "later")
	w.Put("f.txt", withLine(later, "line 1.", "theirs"))
	w.Pitwall("undo", 1)
	equal(t, "the file", w.Get("f.txt"), later)
}

func TestEditsOfAStoppedOrFailedRunAreKeptAndAResumeLandsThem(t *testing.T) {
	w := start(t)
	w.Pitwall("run", "artisan", w.Child("stopped", world.Shell("echo half > s.txt; git add s.txt; git commit -qm half"), world.NewGate().Hold()), "--isolation", "worktree")
	failing := upon(w, "failed", map[string]scripted.Script{"Task:": world.Writes("f.txt", "half"), "f.txt": world.Replies(scripted.Reply{Status: 401})})
	w.Refused("run", "artisan", failing, "--isolation", "worktree", "--wait")
	w.Asked("stopped", 2)
	w.Pitwall("stop", 1)

	records := w.Records()
	equal(t, "causes", []runs.Cause{records[0].Reason, records[1].Reason}, []runs.Cause{runs.RunFailed, runs.RunStopped})
	has(t, w.Read(records[1].Patch), "+half")
	equal(t, "changes", w.Git("status", "--porcelain"), "")

	w.Must(os.RemoveAll(records[0].Worktree))
	has(t, w.Pitwall("resume", 2, "--wait"), "f.txt) landed") // rebuilt from its checkpoint, by an attempt that adds nothing
	equal(t, "the file", w.Get("f.txt"), "half")
}

func TestARunWhoseWorkIsWhollyGoneFailsForGoodAndKeepsItsSession(t *testing.T) {
	w := start(t)
	w.Pitwall("run", "artisan", w.Child("a", world.Writes("a.txt", "a"), world.NewGate().Hold()), "--isolation", "worktree")
	w.Asked("a", 2)
	w.Pitwall("park", 1)
	edits := w.RunOf("a").Edits
	w.Must(os.RemoveAll(edits.Worktree))
	w.Must(os.Remove(edits.Patch))
	w.Must(os.RemoveAll(filepath.Join(w.Repo, ".git")))
	w.Git("init", "-q")
	w.Commit()

	has(t, w.Refused("resume", 1, "--wait"), "failed")
	has(t, w.Refused("resume", 1), "cannot go on")
	has(t, w.Pitwall("logs", 1), "→ write a.txt")
	equal(t, "changes", w.Git("status", "--porcelain"), "")
}

func TestAChangedBranchOrAReviewHoldsTheLanding(t *testing.T) {
	w := start(t)
	task := w.Child("a", world.Writes("a.txt", "a"), world.Does(func() { w.Git("switch", "-qc", "other") }))
	has(t, w.Refused("run", "artisan", task, "--isolation", "worktree", "--wait"), "branch-changed", "other")
	w.Configure(`{"landing": "review"}`)
	has(t, w.Refused("run", "artisan", w.Child("b", world.Writes("b.txt", "b")), "--wait"), "NOT landed (review)")
	equal(t, "the files", w.Get("a.txt")+w.Get("b.txt"), "")
	w.Pitwall("recovery", "apply", 1)
	w.Pitwall("recovery", "apply", 2)
	equal(t, "the files", w.Get("a.txt")+w.Get("b.txt"), "ab")
}

func TestCopySetupAndCheckNeedTrustAndHoldWhatFails(t *testing.T) {
	w := start(t)
	w.Put(".gitignore", ".env\nbuilt\n")
	w.Put(".env", "KEY=1")
	w.Put(".pi/pitwall.json", `{"copy": [".env"], "setup": "cat .env > built", "check": "touch leavings; grep good a.txt || { echo BAD CONTENT; exit 1; }"}`)
	w.Commit()
	look := world.Shell("cat built")
	p := w.Parent()
	has(t, p.Call("subagent", isolated(w.Child("untrusted", look))), "not trusted")
	lacks(t, w.Asked("untrusted", 2)[1].Last(), "KEY=1")

	w.Pitwall("trust")
	task := upon(w, "a", map[string]scripted.Script{
		"Task:": look, "KEY=1": world.Shell(`echo bad > a.txt; echo '{}' > .pi/pitwall.json`),
		"BAD CONTENT": world.Shell("echo good > a.txt; git checkout -q .pi"),
	})
	has(t, w.Refused("run", "artisan", task, "--isolation", "worktree", "--wait"), "check-failed", "BAD CONTENT")
	equal(t, "changes", w.Git("status", "--porcelain"), "")
	has(t, w.Pitwall("recovery", "resolve", 2, "--wait"), "landed")
	equal(t, "changes", w.Git("status", "--porcelain", "--ignored"), "?? a.txt\n!! .env\n")

	w.Put(".pi/pitwall.json", `{"setup": "echo NO NETWORK; exit 3"}`)
	w.Pitwall("trust")
	has(t, w.Refused("run", "artisan", w.Child("b"), "--isolation", "worktree", "--wait"), "failed", "setup", "NO NETWORK")
	equal(t, "requests after a failed setup", len(w.Model.Requests("b")), 0)
}

func TestLiveRunsThatEditOneFileAreFlagged(t *testing.T) {
	w := start(t)
	hold := world.NewGate().Hold()
	p := w.Parent()
	p.Call("subagent", args{"tasks": []args{
		item("artisan", w.Child("a", world.Writes("README.md", "a"), hold)),
		item("artisan", w.Child("b", world.Shell("echo b > README.md"), hold)),
		item("artisan", w.Child("c", world.Writes("other.md", "c"), hold)),
	}})
	p.Shows("overlaps #2 in README.md")
	equal(t, "b's overlaps", w.RunOf("b").Overlaps, []runs.Overlap{{Run: 1, Paths: []string{"README.md"}}})
	equal(t, "c's overlaps", len(w.RunOf("c").Overlaps), 0)
}
