package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

// price is what the scripted model takes for one request.
const price = 0.0045

func reads(n int) []scripted.Script {
	return slices.Repeat([]scripted.Script{world.Reads("README.md")}, n)
}

func budget(w *world.World, key string, requests float64) {
	w.Configure(fmt.Sprintf(`{"budgets": {%q: %f}}`, key, requests*price))
}

func TestARunParksAtItsBudgetAndResumesOnceThatIsRaised(t *testing.T) {
	w := start(t)
	budget(w, "runUsd", 5)
	p := w.Parent()
	gate := world.NewGate()
	p.Call("subagent", item("scout", w.Child("a", append(reads(4), gate.Then(world.Reads("README.md")))...)))
	p.Shows("Warning: run #1 has used 80%")
	gate.Open()
	p.Woken("budgets.runUsd")
	equal(t, "state", w.RunOf("a").State, runs.Parked)
	has(t, p.Refused("subagent_control", args{"action": "resume", "id": 1}), "nothing was spent", "must raise")
	equal(t, "requests", len(w.Model.Requests("a")), 5)

	budget(w, "runUsd", 6)
	has(t, w.Pitwall("resume", 1, "--wait"), "completed", "DONE-a")
	equal(t, "requests", len(w.Model.Requests("a")), 6)
}

func TestAConsultPaysFromItsCallersBudget(t *testing.T) {
	w := start(t)
	// With an extension's tool, the caller has a process of its own.
	addExtension(w, "poke", `pi.registerTool({name: "poke", label: "", description: "", parameters: {type: "object"}, execute: async () => ({content: []})});`)
	budget(w, "runUsd", 3)
	has(t, w.Refused("run", "worker", w.Child("a", consults("advisor", w.Child("b", reads(3)...)), world.Reads("README.md")), "--wait"), "its consult #2 is parked", "run #1 has cost")
	equal(t, "the consult's requests", len(w.Model.Requests("b")), 2)
	budget(w, "runUsd", 6)
	has(t, w.Refused("resume", 1, "--wait"), "Reason: run #1 has cost")
	equal(t, "requests", []int{len(w.Model.Requests("a")), len(w.Model.Requests("b"))}, []int{2, 4})
	w.Configure(`{}`)
	has(t, w.Pitwall("resume", 1, "--wait"), "DONE-a")
}

func TestTheDaysBudgetHoldsAcrossRunsAndWorkflows(t *testing.T) {
	w := start(t)
	budget(w, "dayUsd", 8)
	p := w.Parent()
	var tasks []args
	for range 3 {
		tasks = append(tasks, item("scout", w.Child("a", reads(10)...)+fmt.Sprint(len(tasks))))
	}
	has(t, p.Call("subagent", args{"tasks": tasks, "reduce": item("planner", w.Child("sum")), "wait": true}), "parked", "budgets.dayUsd")
	spent := len(w.Model.Requests("a"))
	if spent < 8 || spent > 8+2 {
		t.Errorf("%d requests: the cap is 8, and two more can be under way", spent)
	}
	has(t, p.Call("subagent", waited("scout", w.Child("late"))), "parked", "today's work")
	has(t, p.Refused("subagent_control", args{"action": "resume", "id": "w1"}), "nothing was spent")
	equal(t, "requests", len(w.Model.Requests("a"))+len(w.Model.Requests("late")), spent)
	budget(w, "dayUsd", 100)
	p.Call("subagent_control", args{"action": "resume", "id": 2})
	p.Woken("DONE-sum")
	lacks(t, w.Model.Requests("sum")[0].Last(), "FAILED")
}

func TestABudgetSetLaterReachesARunAtWork(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	w.Pitwall("run", "scout", w.Child("a", append([]scripted.Script{gate.Then(world.Reads("README.md"))}, reads(500)...)...))
	w.Asked("a", 1)
	budget(w, "dayUsd", 1)
	w.Pitwall("agents")
	gate.Open()
	has(t, w.Reaches("a", runs.Parked).Reason, "budgets.dayUsd")
}

func TestARateLimitCoolsItsProviderForEveryParent(t *testing.T) {
	w := start(t)
	w.Pitwall("run", "scout", w.Child("a", func(context.Context, scripted.Request) scripted.Reply {
		if len(w.Model.Requests("a")) == 1 {
			return scripted.Reply{Status: 429, Text: "slow down"}
		}
		return scripted.Reply{}
	}))
	w.Until("the retry", func() bool { v := w.RunOf("a"); return v.State.Ended() || strings.HasPrefix(v.Activity, "retrying") })
	has(t, w.Pitwall("run", "scout", w.Child("b")), "provider-cooldown, behind #1")
	w.Reaches("b", runs.Completed)
}
