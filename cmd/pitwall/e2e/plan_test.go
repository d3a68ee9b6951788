package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

// box is a task of a checklist, with its terms.
func box(id, text string, terms ...string) string {
	return strings.Join(append([]string{"- [ ] " + id + ": " + text}, terms...), "\n  - ") + "\n"
}

func putPlan(w *world.World, boxes ...string) {
	w.Put("plan.md", "# Plan\n\nPRIVATE prose.\n\n"+strings.Join(boxes, ""))
	w.Commit()
}

// committed gives the tasks in the order of their commits.
func committed(w *world.World) string {
	return strings.Join(strings.Fields(w.Git("log", "--reverse", "--format=%(trailers:key=Keystone-Task,valueonly)")), " ")
}

func dropDatabase(w *world.World) {
	files, _ := filepath.Glob(w.Data("pitwall.db*"))
	for _, file := range files {
		w.Must(os.Remove(file))
	}
}

func TestAPlanCommitsWhatKeepsItsContractAndGoesOnFromTheRest(t *testing.T) {
	w := start(t)
	w.Put("old.txt", "moves\n")
	putPlan(w,
		box("T1", w.Child("one", world.Shell("ls; grep -r PRIVATE . ; echo 1 > one.txt")), "files: one.txt", "check: test -f one.txt && test -f plan.md && touch litter"),
		box("T2", w.Child("strays", world.Shell("mkdir src; mv old.txt src/new.txt"), world.Says(""), world.Shell("cp src/new.txt old.txt")), "files: src/**", "needs: T1"),
		box("T3", w.Child("waits", world.Writes("three.txt", "3")), "files: three.txt", "needs: T2"),
		box("T4", w.Child("fails", world.Writes("four.txt", "wrong"), world.Says(""), world.Writes("four.txt", "right")), "files: four.txt", "check: grep right four.txt"),
		box("T5", w.Child("idle", world.Says(""), world.Writes("five.txt", "5")), "files: five.txt"),
		box("T6", w.Child("gives-up", world.Writes("six.txt", "half"), world.Says("**Outcome:** not done, since it is hard")), "files: six.txt"),
	)
	has(t, w.Refused("plan", "run", "plan.md"), "T2: [[strays]]", "files: src/**", "6 commits on main", "no terminal")
	equal(t, "runs before the approval", len(w.Runs()), 0)

	has(t, w.Refused("plan", "run", "plan.md", "--force", "--wait"), "failed (1 of 6 done, 4 refused, 1 blocked",
		"It changed old.txt, outside the files of T2", "T3 blocked: needs T2", "`grep right four.txt` failed", "It changed nothing", "not done, since it is hard")
	equal(t, "commits", committed(w), "T1")
	equal(t, "the commit's files", w.Git("show", "--name-only", "--format="), "one.txt\nplan.md\n")
	equal(t, "status", w.Git("status", "--porcelain"), "")
	lacks(t, fmt.Sprint(w.Model.Requests("one")[1].Messages[0], w.Model.Requests("one")[1].Last(), w.Model.Requests("one")[0].System), "PRIVATE prose", "[[strays]]")
	has(t, w.Model.Requests("one")[0].Last(), "T1: [[one]]", "may change, from the top of the repository: one.txt", "must pass: test -f one.txt")
	stray := w.RunOf("strays").Edits
	equal(t, "the record", fmt.Sprint(stray.Fate, " ", stray.Cause, stray.Blocked), "kept outside-contract[old.txt]")
	has(t, w.Refused("undo", w.RunOf("one").ID), "git revert")

	w.Pitwall("plan", "continue", "--wait")
	has(t, w.Model.Requests("strays")[2].Last(), "old.txt, outside the files")
	equal(t, "commits", committed(w), "T1 T2 T3 T4 T5 T6")
	equal(t, "runs", len(w.Runs()), 6)
	equal(t, "requests of the finished task", len(w.Model.Requests("one")), 2)
	equal(t, "records", len(w.Records()), 0)
	has(t, w.Pitwall("plan", "status"), "completed (6 of 6 done", "T6 done (#5): "+w.Git("rev-parse", "--short=7", "HEAD")[:7])
	has(t, w.Pitwall("workflow", "ls"), "plan", "6 of 6")
}

func TestATaskCommitsNoSecret(t *testing.T) {
	w := start(t)
	token := "ghp_" + strings.Repeat("a1B2", 9)
	w.Put(".gitignore", "/api/.env\n")
	w.Put(".gitattributes", "*.lock -diff\n")
	w.Put("api/.env", "API_KEY=hunter2-hunter2\n")
	w.Put("old/sample.txt", token+"\n")
	putPlan(w,
		box("T1", w.Child("pastes", world.Writes("api/key.js", "\nkey = 'hunter2-hunter2'\n"), world.Says(""), world.Writes("api/key.js", "key = env.API_KEY\n")), "files: api/**"),
		box("T2", w.Child("litters", world.Shell("mkdir web; echo A=1 >web/.env; echo "+token+" >web/deps.lock"), world.Says(""), world.Shell("rm web/.env; echo >web/deps.lock")), "files: web/**"),
		box("T3", w.Child("allowed", world.Shell("mv old new; echo PORT=80 >.env.development")), "files: old, new, .env.development"),
	)
	told := w.Refused("plan", "run", "plan.md", "--force", "--wait")
	has(t, told, "api/key.js:2 has the value of API_KEY", "web/.env is a .env file", "web/deps.lock:1 has a GitHub token")
	lacks(t, told, "hunter2", token)
	equal(t, "commits", committed(w), "T3")
	equal(t, "the record", w.RunOf("pastes").Edits.Cause, runs.Secret)

	w.Pitwall("plan", "continue", "--wait")
	equal(t, "commits", committed(w), "T3 T1 T2")
	lacks(t, w.Git("log", "--patch"), "hunter2")
}

func TestABadPlanOrCheckoutStartsNoChild(t *testing.T) {
	w := childless(t)
	w.Must(os.Symlink(w.Home, filepath.Join(w.Repo, "link")))
	refusal := func(args ...any) string { return w.Refused(append([]any{"plan", "run", "--force"}, args...)...) }
	putPlan(w, box("T1", "a", "needs: T2"), box("T2", "b", "needs: T1", "files: ../x"), box("T2", "c"))
	has(t, refusal("plan.md"), "plan.md:5: These need each other", `plan.md:7: The path "../x"`, "plan.md:10: The id T2")
	putPlan(w, box("T1", "a", "files: link/x"))
	has(t, refusal("plan.md"), "plan.md:5:", "symbolic link link")
	w.Put("plan.md", box("T1", "a", "files: a"))
	has(t, refusal("plan.md"), "Commit it first")
	w.Commit()
	w.Put("notes.txt", "mine")
	has(t, refusal("plan.md"), "uncommitted changes in notes.txt")
	has(t, refusal("plan.md", "--workers", "9"), "1 to 8 workers")
	has(t, refusal("none.md"), "There is no file")
	has(t, refusal("link/.gitconfig"), "is not in the repository")
	has(t, w.Refused("plan", "continue"), "no plan under way")
	equal(t, "runs", len(w.Runs()), 0)

	// An approval is for one base commit and one text.
	w.Commit()
	w.Refused("plan", "run", "plan.md")
	draft := w.JSON[runs.Progress]("plan", "status")
	approve := func(digest string) string {
		_, body := w.Request("POST", "/api/v1/workflows/w1/approve", args{"digest": digest})
		return body
	}
	has(t, approve("other"), "not the contracts")
	has(t, w.Refused("workflow", "continue", "w1"), "waits for a person's approval")
	w.Put("plan.md", box("T1", "b", "files: a"))
	has(t, approve(draft.Plan.Digest), "has been edited")
	w.Git("restore", "plan.md")
	w.Git("commit", "-q", "--allow-empty", "-m", "later")
	has(t, approve(draft.Plan.Digest), "has left")
	equal(t, "runs", len(w.Runs()), 0)
}

func TestParallelTasksAreCheckedOnTheMergedResultBesideAUserAtWork(t *testing.T) {
	w := start(t)
	gate, last := world.NewGate(), world.NewGate()
	const alone = "check: test $(ls *.flag | wc -l) = 1"
	putPlan(w,
		box("A", w.Child("a", gate.Then(world.Writes("a.flag", ""))), "id: A", "files: a.flag", alone),
		box("B", w.Child("b", last.Then(world.Writes("b.flag", ""))), "id: B", "files: b.flag", alone),
		box("C", w.Child("c", gate.Then(world.Shell("echo task >> README.md"))), "id: C", "files: README.md", "check: test -f theirs.txt && test ! -f draft.txt"),
	)
	w.Pitwall("plan", "run", "plan.md", "--workers", "3", "--force")
	for _, name := range []string{"a", "b", "c"} {
		w.Asked(name, 1)
	}
	w.Put("theirs.txt", "committed meanwhile")
	w.Commit()
	w.Put("draft.txt", "staged")
	w.Git("add", "draft.txt")
	w.Put("README.md", "mine\n# sample\n")
	gate.Open()
	w.Reaches("a", runs.Completed)
	w.Reaches("c", runs.Completed)
	last.Open()
	has(t, w.Refused("plan", "continue", "--wait"), "2 of 3 done", "B refused", "On the merged result")
	equal(t, "README.md", w.Get("README.md"), "mine\n# sample\ntask\n")
	equal(t, "README.md as committed", w.Git("show", "HEAD:README.md"), "# sample\ntask\n")
	equal(t, "the user's work", w.Git("status", "--porcelain"), " M README.md\nA  draft.txt\n")

	has(t, w.Pitwall("plan", "abort"), "stopped (2 of 3 done")
	has(t, w.Refused("workflow", "continue", "w1"), "was aborted")
	equal(t, "commits and records", len(committed(w))+len(w.Records()), len("A C")+1)
}

func TestGitDecidesWhatIsDoneAndAnEditedPlanAsksAgain(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	putPlan(w,
		box("T1", w.Child("one", world.Writes("1.txt", "1")), "files: 1.txt"),
		box("T2", w.Child("two", gate.Then(world.Writes("2.txt", "2"))), "files: 2.txt"),
		box("T3", w.Child("by-hand"), "files: 3.txt"),
	)
	w.Pitwall("plan", "run", "plan.md", "--force")
	w.Asked("two", 1)
	w.Pitwall("shutdown")
	w.Put("plan.md", strings.Replace(w.Get("plan.md"), "[ ] T3", "[x] T3", 1))
	w.Commit()
	has(t, w.Pitwall("plan", "status"), "parked (2 of 3 done, 1 parked", "T3 done: its box is ticked")
	w.Git("switch", "-qc", "other")
	has(t, w.Refused("plan", "continue"), "Switch back")
	w.Git("switch", "-q", "main")
	w.Put("plan.md", w.Get("plan.md")+box("T4", w.Child("four", world.Writes("4.txt", "4")), "files: 4.txt"))
	w.Commit()
	has(t, w.Refused("plan", "continue"), "Plan w2", "2 commits on main", "waits for approval")

	w.Pitwall("shutdown")
	dropDatabase(w)
	has(t, w.Pitwall("plan", "status"), "2 of 4 done", "known only from git")
	gate.Open()
	w.Install()
	out, err := w.Command("pi", "-p", "/run-plan --continue --force").CombinedOutput()
	w.Must(err)
	has(t, string(out), "completed (4 of 4 done")
	lacks(t, string(out), "will go on")
	equal(t, "commits", committed(w), "T1 T2 T4")
	equal(t, "requests for tasks that were done", len(w.Model.Requests("one"))+len(w.Model.Requests("by-hand")), 2)
}

func TestAPlanAnswersThePiThatAskedAndPaysForNothingUnapproved(t *testing.T) {
	w := start(t)
	w.Configure(`{"budgets": {"runUsd": 0.012}}`)
	putPlan(w,
		box("T1", w.Child("strays", world.Writes("other.txt", "1")), "files: 1.txt"),
		box("T2", w.Child("dear", world.Shell("true"), world.Shell("true"), world.Shell("true"), world.Shell("true")), "files: 2.txt"),
	)
	has(t, w.Refused("plan", "run", "plan.md"), "waits for approval")
	p := w.Parent()
	p.Turn()
	p.Post("prompt", args{"message": "/run-plan --continue"})
	p.Await("the question", 0, func(e world.Event) bool { return strings.Contains(e.Line, `"method":"select"`) })
	w.Request("POST", "/api/v1/workflows/w1/approve", args{"digest": w.JSON[runs.Progress]("plan", "status").Plan.Digest})
	p.Shows("Its result will arrive here") // with the question unanswered
	p.Woken("parked (0 of 2 done, 1 parked, 1 refused")

	w.Pitwall("recovery", "apply", 1)
	has(t, w.Refused("plan", "continue", "--wait"), "parked (0 of 2 done", "nothing was spent", "pitwall undo 1")
	p.Post("prompt", args{"message": "/run-plan --abort"})
	p.Shows("by a person")
	has(t, p.Refused("subagent_control", args{"action": "resume", "id": "1"}), "no approval covers it")
	equal(t, "requests of the task that was applied by hand", len(w.Model.Requests("strays")), 2)
}

func TestRunPlanInPiProposesFilesAsksAndDeliversOneResult(t *testing.T) {
	w := start(t)
	w.Configure(`{"landing": "review"}`)
	w.Model.Script("loose", func(ctx context.Context, r scripted.Request) scripted.Reply {
		switch {
		case len(r.Tools) == len(runs.ReadTools):
			return scripted.Reply{Text: "Here:\n```markdown\n- [ ] **T1**: it\n  - files: `lib/**`\n```"}
		case r.Turn == 0:
			return world.Writes("lib/a.txt", "a")(ctx, r)
		}
		return scripted.Reply{Text: "Outcome: done"}
	})
	w.Put("my plans/plan.md", "---\ntodo:\n  - task: \"[[loose]] add it\"\n    status: pending\n---\n")
	w.Commit()
	p := w.Parent()
	p.Turn()
	slash := func(line, choice string) {
		from := len(p.Events())
		p.Post("prompt", args{"message": line})
		if choice != "" {
			question, _ := p.Await("the question", from, func(e world.Event) bool { return strings.Contains(e.Line, `"method":"select"`) })
			p.Post("extension_ui_response", args{"id": question.ID, "value": choice})
		}
	}
	slash("/run-plan --plan x --status", "")
	p.Shows("Use /run-plan --plan")
	slash(`/run-plan --plan "my plans/plan.md"`, "Cancel the plan")
	p.Shows("files (proposed): lib/**")
	p.Shows("who did not approve it")
	slash(`/run-plan "my plans/plan.md"`, "Approve")
	p.Woken("pitwall recovery apply 2")
	equal(t, "commits before the review", committed(w), "")
	has(t, w.Pitwall("recovery", "apply", 2), "committed as")
	p.Woken("completed (1 of 1 done")
	has(t, w.Git("show", "HEAD:my plans/plan.md"), "status: done")
	equal(t, "requests: one proposal and one task", len(w.Model.Requests("loose")), 3)
	slash("/run-plan --status", "")
	p.Shows("  T1 done (#2)")
	p.Call("subagent_stop", args{"all": true}) // an older pi takes usage only with a tool's result
	sameUsage(t, "what the parent added to its totals", totals(w, p).Minus(w.Model.Served(p.Script)), w.Model.Served("loose"))
}

func TestAWidenedContractGoesOnFromTheRefusedWork(t *testing.T) {
	w := start(t)
	task, gate := w.Child("wide", world.Shell("echo a > a.txt; echo b > b.txt")), world.NewGate()
	putPlan(w, box("T1", task, "files: a.txt"))
	has(t, w.Refused("plan", "run", "plan.md", "--force", "--wait"), "It changed b.txt")
	putPlan(w, box("T1", task, "files: a.txt, b.txt"), box("T2", w.Child("held", gate.Hold()), "files: c.txt"))
	has(t, w.Pitwall("plan", "continue", "--force"), "the unfinished edits of run #1")
	w.Asked("held", 1)
	w.Pitwall("workflow", "park", "w2")
	equal(t, "the commit", w.Git("show", "--name-only", "--format="), "a.txt\nb.txt\nplan.md\n")
	equal(t, "requests: two for the work, one for the new terms", len(w.Model.Requests("wide")), 3)
	equal(t, "records", len(w.Records()), 0)

	w.Put("plan.md", strings.Replace(w.Get("plan.md"), "[ ] T2", "[x] T2", 1))
	w.Pitwall("plan", "continue", "--wait")
	equal(t, "the run of a task that was ticked by hand", w.RunOf("held").State, runs.Stopped)
}
