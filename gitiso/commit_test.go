package gitiso

import (
	"errors"
	"fmt"
	"os"
	"testing"

	"pitwall/runs"
)

var planned = files{"docs/plan.md": "open\n", "a": lines(), "b": lines(), "old": "1\n"}

func (w *world) task(run int64) Job {
	job := w.job(run)
	job.Committed, job.Hidden = true, "docs/plan.md"
	return job
}

// work has a task's run make its edits.
func (w *world) work(run, onto int64, edits files) folder {
	w.t.Helper()
	w.git("config", "user.name", "A Person")
	w.git("config", "user.email", "person@example.com")
	child := folder{w.t, must(w.yard.Prepare(ctx, w.task(run), Provision{Onto: onto})).Dir, w.env}.write(edits)
	w.checkpoint(run)
	return child
}

func (w *world) commitTask(run int64) error {
	moved, err := w.yard.Rebase(ctx, w.task(run), "main")
	if moved != nil {
		must(w.yard.Prepare(ctx, w.task(run), Provision{}))
		equal(w.t, "the worktree after a rebase", w.checkpoint(run).Files, moved.Files)
	}
	if err == nil {
		_, err = w.yard.Commit(ctx, w.task(run), Commit{Branch: "main", Message: fmt.Sprintf("Task %d\n", run), Revise: func(old []byte) ([]byte, error) {
			return fmt.Appendf(old, "ticked %d\n", run), nil
		}})
	}
	return err
}

func TestACommitLeavesTheUsersWorkOutAndWhole(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		t.Run(format, func(t *testing.T) {
			w := newWorld(t, planned, "--object-format="+format)
			base := w.git("rev-parse", "HEAD")
			w.write(files{"a": lines(1, "mine"), "staged": "1\n", ".git/hooks/reference-transaction": "#!/bin/sh\nexit 1\n"})
			w.git("add", "staged")
			child := w.work(1, 0, files{"a": lines(9, "x"), "old": gone, "dir/new": "1\n"})
			child.has(files{"docs/plan.md": gone, "staged": gone})
			ok(t, w.commitTask(1))

			equal(t, "the commit", w.git("show", "--name-status", "--no-renames", "--format=%an %s"), "A Person Task 1\n\nM\ta\nA\tdir/new\nM\tdocs/plan.md\nD\told")
			equal(t, "a in it", w.git("show", "HEAD:a")+"\n", lines(9, "x"))
			equal(t, "status", w.git("diff-files", "--name-only")+" "+w.git("diff", "--cached", "--name-only"), "a staged")
			w.has(files{"a": lines(1, "mine", 9, "x"), "docs/plan.md": "open\nticked 1\n", "old": gone})
			messages, descends, err := must(ReadTip(ctx, w.dir, w.env)).Since(ctx, base)
			ok(t, err)
			equal(t, "history", fmt.Sprint(descends, messages), fmt.Sprint(true, []Message{{must(w.yard.CommitOf(ctx, w.task(1))), "Task 1\n"}}))
			contains(t, fmt.Sprint(w.yard.Undo(ctx, w.task(1))), "git revert")
		})
	}
}

func TestWhatStandsInACommitsWayChangesNothing(t *testing.T) {
	w := newWorld(t, planned)
	w.work(1, 0, files{"a": lines(9, "x")})
	try := func() error { return w.commitTask(1) }

	w.write(files{"a": lines(9, "mine")})
	contains(t, w.refusedBy(try, runs.Conflict, "a"), "uncommitted changes")
	w.write(files{"a": lines(1, "mine")}).git("add", "a")
	contains(t, w.refusedBy(try, runs.GitBusy, "a"), "staged changes")
	w.git("reset", "-q", "--hard")
	w.git("switch", "-qc", "other")
	w.refusedBy(try, runs.BranchChanged)
	w.git("switch", "-q", "main")
	w.commit(files{"a": lines(9, "theirs")})
	contains(t, w.refusedBy(try, runs.Conflict, "a"), "commits made since")
	w.git("reset", "-q", "--hard", "HEAD^")
	w.write(files{".git/refs/heads/main.lock": ""})
	contains(t, w.refusedBy(try, runs.LandingError), "main.lock")
	ok(t, os.Remove(w.at(".git/refs/heads/main.lock")))

	ok(t, try())
	equal(t, "status", w.git("status", "--porcelain"), "")
}

func TestACommitOfTheUsersIsBuiltOnAndCannotTakeHalfOfOurs(t *testing.T) {
	w := newWorld(t, planned)
	child := w.work(1, 0, files{"a": lines(9, "x")})
	w.commit(files{"a": lines(1, "theirs")})
	_, err := w.yard.Commit(ctx, w.task(1), Commit{Branch: "main"})
	equal(t, "a commit that was not checked on the branch", errors.Is(err, ErrMoved), true)
	w.once("files written", func() {
		out, _ := w.try("commit", "-am", "everything")
		contains(t, out, "index.lock")
	})
	ok(t, w.commitTask(1))
	child.has(files{"a": lines(1, "theirs", 9, "x")})
	equal(t, "what the child's git shows", child.git("status", "--porcelain"), " M a")
	equal(t, "history", w.git("log", "--format=%s"), "Task 1\ncommit\ncommit")
	equal(t, "status", w.git("status", "--porcelain"), "")
}

func TestACrashAtAnyStepGivesOneCommit(t *testing.T) {
	t.Parallel()
	for step, crashed := 0, true; crashed; step++ {
		w := worldIn(t, t.TempDir(), planned)
		w.work(1, 0, files{"a": lines(9, "x")})
		w.write(files{"b": lines(1, "mine")})
		crashed = w.crashes(nth(step), func() { ok(t, w.commitTask(1)) })
		w.restart()
		equal(t, fmt.Sprint("status after step ", step), w.git("status", "--porcelain"), " M b")
		if must(w.yard.CommitOf(ctx, w.task(1))) == "" {
			ok(t, w.commitTask(1))
		}
		equal(t, "history", w.git("log", "--format=%s"), "Task 1\ncommit")
		w.is(with(planned, files{"a": lines(9, "x"), "b": lines(1, "mine"), "docs/plan.md": "open\nticked 1\n"}))
		w.git("commit", "-qam", "no lock is left")
	}
}

func TestAUserWhoGoesOnAfterACrashLosesNothing(t *testing.T) {
	w := newWorld(t, planned)
	w.work(1, 0, files{"a": lines(9, "x")})
	w.crashes(at("files written"), func() { _ = w.commitTask(1) })
	ok(t, os.Remove(w.at(".git/index.lock")))
	w.write(files{"b": lines(1, "mine")}).git("commit", "-qm", "mine", "b")
	w.yard = must(Open(w.yard.dir, "test"))
	_ = w.yard.Recover(ctx, w.env)
	ok(t, w.commitTask(1))
	equal(t, "history", w.git("log", "--format=%s"), "Task 1\nmine\ncommit")
	equal(t, "status", w.git("status", "--porcelain"), "")
}

func TestATrialNeverPassesForTheRunsWork(t *testing.T) {
	w := newWorld(t, planned)
	child := w.work(1, 0, files{"a": lines(9, "fix"), "test": "1\n", "old": gone})
	ok(t, w.yard.Trial(ctx, w.task(1), func(p string) bool { return p == "test" }))
	child.is(with(planned, files{"test": "1\n"}))
	child.write(files{"coverage": "1\n"})
	w.restart()
	equal(t, "edits", runs.Paths(w.checkpoint(1).Files), []string{"a", "old", "test"})
	child.is(files{"a": lines(9, "fix"), "b": lines(), "test": "1\n"})
}

func TestAClusterKeepsItsWorktreeAndEachFixItsOwnCommit(t *testing.T) {
	w := newWorld(t, with(planned, files{".gitignore": "built\n"}))
	first := w.work(1, 0, files{"a": lines(1, "one"), "built": "1\n"})
	second := w.work(2, 1, files{"a": lines(1, "one", 9, "two")})
	equal(t, "the worktree", second.dir, first.dir)
	second.has(files{"built": "1\n"})
	// The first fix is dropped, and must not come in with the second.
	ok(t, w.commitTask(2))
	w.has(files{"a": lines(9, "two")})
	ok(t, w.commitTask(1))
	w.has(files{"a": lines(1, "one", 9, "two")})
}

func TestHistoryAcrossAMergeAndAfterARewrite(t *testing.T) {
	w := newWorld(t, planned)
	base := w.git("rev-parse", "HEAD")
	w.git("switch", "-qc", "side")
	w.git("commit", "-q", "--allow-empty", "-m", "One\n\nKey: T1\nkey:T2")
	w.git("switch", "-q", "main")
	w.git("merge", "-q", "--no-ff", "-m", "Merge", "side")
	messages, _, err := must(ReadTip(ctx, w.dir, w.env)).Since(ctx, base)
	ok(t, err)
	equal(t, "trailers", messages[1].Trailers("Key"), []string{"T1", "T2"})
	equal(t, "its commit", messages[1].Commit, w.git("rev-parse", "side"))
	merge := w.git("rev-parse", "HEAD")
	w.git("commit", "-q", "--amend", "-m", "Other")
	_, descends, _ := must(ReadTip(ctx, w.dir, w.env)).Since(ctx, merge)
	equal(t, "descends", descends, false)
}

func TestAnyChangeOfHooksIsSeen(t *testing.T) {
	w := newWorld(t, planned)
	w.write(files{".git/hooks/pre-commit": "1\n", "own/pre-push": "1\n"})
	tip := must(ReadTip(ctx, w.dir, w.env))
	for _, c := range []struct {
		named  string
		change func()
	}{
		{"pre-commit", func() { w.write(files{".git/hooks/pre-commit": "2\n"}) }},
		{"pre-commit", func() { ok(t, os.Chmod(w.at(".git/hooks/pre-commit"), 0o755)) }},
		{"post-merge", func() { w.write(files{".git/hooks/post-merge": "1\n"}) }},
		{"core.hooksPath", func() { w.git("config", "core.hooksPath", "own") }},
		{"pre-push", func() { w.write(files{"own/pre-push": gone}) }},
	} {
		were := must(tip.Hooks(ctx))
		ok(t, tip.RefuseChangedHooks(ctx, were))
		c.change()
		contains(t, fmt.Sprint(tip.RefuseChangedHooks(ctx, were)), c.named)
	}
}

func TestACommitIsSignedAndLeavesOutWhatSetupChanged(t *testing.T) {
	w := newWorld(t, planned)
	w.home.write(files{"signer": "#!/bin/sh\ncat > /dev/null\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\necho SIGNED\n"})
	for key, value := range map[string]string{"user.name": "A", "user.email": "a@example.com", "gpg.program": w.home.at("signer")} {
		w.git("config", key, value)
	}
	setUp := func() folder {
		tree := must(w.yard.Prepare(ctx, w.task(1), Provision{Setup: "install"}))
		child := folder{t, tree.Dir, w.env}.write(files{"lock": "by setup\n"})
		ok(t, w.yard.SetupDone(ctx, w.task(1)))
		return child
	}
	setUp().write(files{"a": lines(9, "x")})
	w.checkpoint(1)
	w.commit(files{"b": "theirs\n"})
	w.git("config", "commit.gpgSign", "true")
	must(w.yard.Rebase(ctx, w.task(1), "main"))
	setUp().has(files{"a": lines(9, "x"), "b": "theirs\n"})
	must(w.yard.Commit(ctx, w.task(1), Commit{Branch: "main", Message: "Task", Revise: func(old []byte) ([]byte, error) { return old, nil }}))
	equal(t, "the commit", w.git("show", "--name-only", "--format="), "a")
	contains(t, w.git("cat-file", "commit", "HEAD"), "gpgsig SIGNED")
}
