package e2e

import (
	"path/filepath"
	"slices"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func consults(agent, task string) scripted.Script { return world.Calls("subagent", item(agent, task)) }

func TestConsultsGoTwoDeepOnOneSlotAndAreCountedOnce(t *testing.T) {
	w := start(t)
	w.Configure(`{"slots": 1}`)
	p := w.Parent()
	worker := w.Child("worker", consults("scout", "x"), consults("advisor", w.Child("advisor")), world.Writes("new.txt", "x"))
	told := p.Call("subagent", waited("manager", w.Child("manager", consults("artisan", "x"), consults("worker", " "), consults("worker", worker))))
	has(t, told, "DONE-manager", "(new.txt) changed", "It consulted #2 worker, #3 advisor, for $")
	manager := w.Model.Requests("manager")
	has(t, manager[1].Last(), `may not consult "artisan", only: scout, worker, reviewer`)
	has(t, manager[2].Last(), "task is blank")
	has(t, manager[3].Last(), "DONE-worker")
	has(t, w.Model.Requests("worker")[1].Last(), `may not consult "scout"`)
	has(t, w.Model.Requests("advisor")[0].System, "role worker is consulting you")
	equal(t, "the manager's tools", w.RunOf("manager").Tools, runs.ReadTools)
	equal(t, "tokens counted", paidInput(w, p), 9000)
	equal(t, "tokens in the cost history", count(w, "SELECT sum(input) FROM charges"), 9000)
	equal(t, "consults' answers told", p.Turn().Count("DONE-worker")+p.Turn().Count("DONE-advisor"), 0)
	has(t, w.Refused("resume", 2), "is a consult", "#1")
}

func TestConsultsHaveLimits(t *testing.T) {
	w := start(t)
	addRole(w, "loop", "tools: read\nconsults: loop")
	addRole(w, "scout", "consults: advisor")
	addRole(w, "advisor", "") // a writer, where planner expects a reader
	addRole(w, "asker", "tools: read\nconsults: middle, gone")
	addRole(w, "middle", "tools: read\nconsults: artisan")
	p := w.Parent()
	told := p.Call("subagent", args{"wait": true, "tasks": []args{
		item("loop", w.Child("0", consults("loop", w.Child("1", consults("loop", w.Child("2")))))),
		item("scout", w.Child("scout")),
		item("planner", w.Child("planner", consults("advisor", w.Child("advisor")))),
		item("asker", w.Child("asker", consults("middle", w.Child("middle")))),
	}})
	has(t, told, "asker cannot consult gone")
	for name, may := range map[string]bool{"0": true, "1": true, "2": false, "scout": false, "middle": false} {
		equal(t, name+" may consult", slices.Contains(w.Model.Requests(name)[0].Tools, "subagent"), may)
	}
	equal(t, "the tools of a reader's advisor", w.RunOf("advisor").Tools, runs.ReadTools)
	equal(t, "the planner's isolation", w.RunOf("planner").Isolation, runs.Shared)
}

func TestAManagerHoldsTheLaneOrAWorktreeForItsWorkers(t *testing.T) {
	w := start(t)
	w.Configure(`{"slots": 2}`)
	p := w.Parent()
	gate := world.NewGate()
	p.Call("subagent", item("manager", w.Child("m", gate.Then(consults("worker", w.Child("w", world.Writes("a.txt", "a")))))))
	has(t, p.Call("subagent", item("artisan", w.Child("other"))), "repository-lane, behind #1")
	gate.Open()
	w.Reaches("other", runs.Completed)

	worker := w.Child("fenced", world.Writes(filepath.Join(w.Repo, "leak.txt"), "x"), world.Writes("b.txt", "b"), world.Does(func() {
		equal(t, "the checkout before the landing", w.Get("b.txt"), "")
	}))
	has(t, p.Call("subagent", args{"wait": true, "tasks": []args{item("manager", w.Child("isolated", consults("worker", worker)))}}), "(b.txt) landed")
	equal(t, "files", []string{w.Get("a.txt"), w.Get("b.txt"), w.Get("leak.txt")}, []string{"a", "b", ""})
}

func TestAConsultRestsAndGoesOnWithItsCaller(t *testing.T) {
	w := start(t)
	p := w.Parent()
	advisor := w.Child("advisor", world.Reads("README.md"), world.NewGate().Hold())
	p.Call("subagent", item("worker", w.Child("worker", consults("advisor", advisor))))
	w.Asked("advisor", 2)
	p.Call("subagent_control", args{"action": "park", "id": 1})
	equal(t, "the consult", w.RunOf("advisor").State, runs.Parked)

	p.Call("subagent_control", args{"action": "resume", "id": 1})
	w.Asked("advisor", 3)
	w.KillServer()
	p.Woken("the server died")
	w.Child("advisor")
	p.Call("subagent_control", args{"action": "resume", "id": 1})
	p.Woken("DONE-worker")
	equal(t, "times that the caller heard", w.Model.Requests("worker")[1].Count("DONE-advisor"), 1)
	equal(t, "runs", len(w.Runs()), 2)
	equal(t, "tokens counted", paidInput(w, p), 4000)

	p.Call("subagent", item("worker", w.Child("second", consults("advisor", w.Child("held", world.NewGate().Hold())))))
	w.Asked("held", 1)
	lacks(t, p.Call("subagent_stop", args{"all": true}), "#4 advisor stopped")
	equal(t, "the consult", w.RunOf("held").State, runs.Stopped)
}
