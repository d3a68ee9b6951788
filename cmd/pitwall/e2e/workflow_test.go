package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

// failsWhile is a step at which the provider refuses for as long as the flag is set.
func failsWhile(broken *atomic.Bool) scripted.Script {
	return func(context.Context, scripted.Request) scripted.Reply {
		if broken.Load() {
			return scripted.Reply{Status: 400, Text: "no such thing"}
		}
		return scripted.Reply{}
	}
}

// paidInput gives the input tokens that the parent's totals hold beyond its own requests.
func paidInput(w *world.World, p *world.Parent) int {
	w.T.Helper()
	delivered(w)
	p.Finish(p.Begin(scripted.Call{Tool: "subagent_stop", Args: args{"all": true}})) // an older pi counts follow-ups with its next tool result
	var stats struct{ Tokens struct{ Input int } }
	w.Must(json.Unmarshal(p.Send("get_session_stats", nil).Data, &stats))
	return stats.Tokens.Input - 1000*len(w.Model.Requests(p.Script))
}

func workflow(w *world.World, id string) runs.Progress {
	w.T.Helper()
	return w.JSON[runs.Progress]("workflow", "show", id)
}

func flowReaches(w *world.World, id string, state runs.State) (p runs.Progress) {
	w.T.Helper()
	w.Until(fmt.Sprint(id, " to be ", state), func() bool { p = workflow(w, id); return p.State == state })
	return p
}

func TestAChainHandsOverWholeAnswersAndDeliversOnlyTheLast(t *testing.T) {
	w := start(t)
	p := w.Parent()
	long := "FOUND $& {previous} {results}\n" + strings.Repeat("a line of the long answer\n", 2000) + "THE-END"
	has(t, p.Call("subagent", args{"chain": []args{
		item("scout", w.Child("a", world.Says(long))),
		{"agent": "artisan", "task": w.Child("b", world.Writes("new.txt", "x")) + " <{previous}>", "isolation": "worktree"},
		item("planner", w.Child("c")+" <{previous}>"),
	}, "reduce": args{"agent": "", "task": nil}}), "Workflow w1 (chain of 3 steps)", "#1 scout")
	p.Woken("DONE-c")
	has(t, w.Model.Requests("b")[0].Last(), "<"+long+">")
	has(t, w.Model.Requests("c")[0].Last(), "<DONE-b\n\nFiles changed: new.txt>")
	equal(t, "tokens counted", paidInput(w, p), 4000)
	told := p.Turn()
	equal(t, "answers told", []int{told.Count("FOUND"), told.Count("DONE-b"), told.Count("DONE-c"), told.Count("(new.txt) landed")}, []int{0, 0, 1, 1})
}

func TestABadWorkflowIsRefusedBeforeAnythingIsPaidFor(t *testing.T) {
	w := childless(t)
	p := w.Parent()
	good := item("scout", w.Child("a"))
	for want, call := range map[string]args{
		`Step 4 (chain[3]): There is no role "nobody"`: {"chain": []args{good, good, good, item("nobody", "x")}},
		"{previous} stands for nothing":                {"chain": []args{item("scout", "use {previous}"), good}},
		"A chain has no {results}":                     {"chain": []args{good, item("scout", "use {results}")}},
		"implementer cannot run in parallel":           {"tasks": []args{good, item("implementer", "x")}, "reduce": item("planner", "x")},
		"Step 2 (reduce): The task is blank":           {"tasks": []args{good}, "reduce": item("planner", " ")},
		"reduce runs after tasks":                      {"chain": []args{good}, "reduce": good},
		"Step 2 repeats an earlier task":               {"tasks": []args{good, good}, "reduce": item("planner", "x")},
		"at most 100 steps":                            {"chain": slices.Repeat([]args{good}, 101)},
	} {
		has(t, p.Refused("subagent", call), want)
	}
	has(t, p.Refused("subagent", args{"tasks": []args{good, item("implementer", "x")}}), "cannot run in parallel")
	has(t, p.Refused("subagent_control", args{"action": "resume", "id": "w9"}), "no workflow w9")
	has(t, w.Refused("workflow", "chain", "scout", "x", "planner"), "left over")
	equal(t, "runs, workflows and requests", len(w.Runs())+count(w, "SELECT count(*) FROM workflows")+len(w.Model.Requests("a")), 0)
}

func TestAFailedChainContinuesWithoutItsFinishedSteps(t *testing.T) {
	w := start(t)
	p := w.Parent()
	var broken atomic.Bool
	broken.Store(true)
	chain := []args{item("scout", w.Child("a")), item("scout", w.Child("b", failsWhile(&broken))), item("scout", w.Child("c"))}
	told := p.Call("subagent", args{"chain": chain, "wait": true})
	has(t, told, "failed", "at step 2 (#2 scout)", "no such thing", "Resume w1")
	lacks(t, told, "DONE-a")
	broken.Store(false)
	has(t, p.Call("subagent_control", args{"action": "resume", "id": 1}), "Workflow w1", "#2 scout")
	p.Woken("DONE-c")
	equal(t, "requests of step 1", len(w.Model.Requests("a")), 1)
	has(t, p.Refused("subagent_control", args{"action": "resume", "id": "w1"}), "is completed")

	// A step of a finished workflow is a run like any other.
	p.Call("subagent_control", args{"action": "resume", "id": 1, "objective": "once more"})
	p.Woken("DONE-a")
	equal(t, "tokens counted", paidInput(w, p), 4000)
}

func TestAReductionMarksFailuresAndGoesOnWithoutAStoppedTask(t *testing.T) {
	w := start(t)
	p := w.Parent()
	gate := world.NewGate()
	p.Call("subagent", args{"reduce": item("planner", w.Child("sum")), "tasks": []args{
		item("scout", w.Child("a", gate.Hold())), item("scout", w.Child("b", world.Replies(scripted.Reply{Status: 400, Text: "boom"}))),
		item("scout", w.Child("c", world.NewGate().Hold())), item("scout", w.Child("d")),
	}})
	w.Asked("c", 1)
	has(t, p.Call("subagent_stop", args{"id": 3}), "#3 scout stopped")
	gate.Open()
	p.Woken("DONE-sum")
	parts := strings.Split(w.Model.Requests("sum")[0].Last(), "## Task ")[1:]
	for i, want := range []string{"DONE-a", "FAILED: " + w.RunOf("b").Model + " failed", "FAILED: stopped", "DONE-d"} {
		has(t, parts[i], want)
	}
	equal(t, "tokens counted", paidInput(w, p), 3000)
	equal(t, "tasks' answers told", p.Turn().Count("DONE-a"), 0)

	has(t, w.Refused("workflow", "reduce", "scout", w.Child("b", world.Replies(scripted.Reply{Status: 400})), "planner", w.Child("never"), "--wait"), "failed", "at step 1")
	equal(t, "requests of a reduction over nothing", len(w.Model.Requests("never")), 0)
}

func TestAWorkflowIsStoppedWholeAndOwnsItsTasksUntilThen(t *testing.T) {
	w := start(t)
	p := w.Parent()
	held := world.NewGate().Hold()
	chain := args{"chain": []args{item("scout", w.Child("a")), item("scout", w.Child("b", held)), item("scout", w.Child("c"))}}
	p.Call("subagent", chain)
	w.Asked("b", 1)
	has(t, p.Refused("subagent", chain), "Workflow w1 (running) already has")
	has(t, p.Refused("subagent_control", args{"action": "resume", "id": "w1"}), "is running")
	has(t, p.Call("subagent_control", args{"action": "park", "id": "W1"}), "parked", "at step 2")
	has(t, p.Call("subagent_stop", args{"id": 1}), "Workflow w1", "stopped", "at step 2")

	fan := func(name string) args {
		return args{"tasks": []args{item("scout", w.Child(name+"-quick")), item("scout", w.Child(name, held))}, "reduce": item("planner", w.Child("c"))}
	}
	p.Call("subagent", fan("x"))
	w.Reaches("x-quick", runs.Completed)
	has(t, p.Call("subagent_stop", args{"id": "w2"}), "Workflow w2", "stopped")
	p.Call("subagent", fan("y"))
	w.Reaches("y-quick", runs.Completed)
	has(t, p.Call("subagent_stop", args{"all": true}), "Workflow w3", "stopped")
	delivered(w)
	equal(t, "requests of later steps", len(w.Model.Requests("c")), 0)

	w.Child("y")
	has(t, w.Pitwall("workflow", "continue", "w3", "--wait"), "DONE-c")
	has(t, w.Model.Requests("c")[0].Last(), "DONE-y-quick")
	lacks(t, w.Model.Requests("c")[0].Last(), "FAILED")
	equal(t, "requests of the finished task", len(w.Model.Requests("y-quick")), 1)
	has(t, w.Pitwall("workflow", "ls"), "w3", "3 of 3", "stopped")
}

func TestAWorkflowParksWithAKilledServerAndContinuesWhenAsked(t *testing.T) {
	w := start(t)
	p := w.Parent()
	chain := []args{item("scout", w.Child("a")), item("scout", w.Child("b", world.NewGate().Hold())+" {previous}"), item("scout", w.Child("c")+" {previous}")}
	from := p.Begin(scripted.Call{Tool: "subagent", Args: args{"chain": chain, "wait": true}})
	w.Asked("b", 1)
	w.KillServer()
	told, _ := p.Finish(from)
	has(t, told, "Workflow w1", "parked", "at step 2", "the server died")

	w.Child("b")
	p.Call("subagent_control", args{"action": "resume", "id": "w1"})
	p.Woken("DONE-c")
	equal(t, "requests of step 1", len(w.Model.Requests("a")), 1)
	equal(t, "tokens counted", paidInput(w, p), 3000)
	equal(t, "results", []int{p.Turn().Count("DONE-c"), p.Turn().Count("the server died")}, []int{1, 1})
}

func TestAStepWhoseEditsDidNotLandHasNotPassed(t *testing.T) {
	w := start(t)
	w.Configure(`{"landing": "review"}`)
	has(t, w.Refused("workflow", "chain", "artisan", w.Child("a", world.Writes("new.txt", "x")), "reviewer", w.Child("b")+" {previous}", "--wait"),
		"failed", "at step 1", "its edits did not land")
	has(t, w.Refused("workflow", "continue", "w1"), "apply the edits of #1")
	w.Pitwall("recovery", "apply", 1)
	w.Put("README.md", "# changed\n")
	has(t, w.Pitwall("resume", 1, "--wait"), "DONE-b")
	has(t, w.Model.Requests("b")[0].Last(), "Files changed: new.txt", "not in the diff: new.txt", "-# sample\n+# changed")
	equal(t, "requests of step 1", len(w.Model.Requests("a")), 2)
}

func TestAReviewerIsHandedTheLastCommitOrTheStartOfALongDiff(t *testing.T) {
	w := start(t)
	w.Pitwall("run", "reviewer", w.Child("clean"), "--wait")
	has(t, w.Model.Requests("clean")[0].Last(), "The last commit", "+# sample")
	w.Put("README.md", strings.Repeat("a long change\n", 50_000))
	index := w.Get(".git/index")
	w.Pitwall("run", "code-reviewer", w.Child("long"), "--wait")
	has(t, runs.Tail(w.Model.Requests("long")[0].Last(), 200), "+a long change", "Read the rest in the files: README.md")
	equal(t, "the index is as it was", w.Get(".git/index") == index, true)
}

func TestARetriedRequestStartsAndContinuesAWorkflowOnce(t *testing.T) {
	w := start(t)
	var broken atomic.Bool
	broken.Store(true)
	body := args{"chain": []args{item("scout", w.Child("a")), item("scout", w.Child("b", failsWhile(&broken)))}, "cwd": w.Repo, "wait": true}
	for range 2 {
		_, answer := w.Request("POST", "/api/v1/runs", body, "Idempotency-Key", "one")
		has(t, answer, "at step 2")
	}
	for range 2 {
		w.Request("POST", "/api/v1/workflows/w1/resume", args{}, "Idempotency-Key", "two")
		flowReaches(w, "w1", runs.Failed)
	}
	equal(t, "requests", []int{len(w.Model.Requests("a")), len(w.Model.Requests("b"))}, []int{1, 2})
}

func TestPrintModeWaitsForAWholeWorkflow(t *testing.T) {
	w := start(t)
	w.Install()
	chain := []args{item("scout", w.Child("a")), item("scout", w.Child("b"))}
	parent := w.Child("parent", world.Calls("subagent", args{"chain": chain}), func(_ context.Context, r scripted.Request) scripted.Reply {
		return scripted.Reply{Text: r.Last()}
	})
	has(t, w.Run("pi", "-p", parent), "DONE-b")
}

// BenchmarkStepToStep gives the median time from one step's model request, which is answered at once, to the next step's.
func BenchmarkStepToStep(b *testing.B) {
	const steps = 10
	w := world.New(b)
	p := w.Parent()
	p.Call("subagent", waited("scout", w.Child("warm")))
	var gaps []float64
	for b.Loop() {
		from := len(w.Model.Requests("step"))
		p.Call("subagent", args{"chain": slices.Repeat([]args{item("scout", w.Child("step"))}, steps), "wait": true})
		requests := w.Model.Requests("step")[from:]
		for i := 1; i < steps; i++ {
			gaps = append(gaps, requests[i].At.Sub(requests[i-1].At).Seconds()*1000)
		}
	}
	slices.Sort(gaps)
	b.ReportMetric(gaps[len(gaps)/2], "ms/step")
}
