package browser

import (
	"testing"

	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func TestAWorkflowIsStartedAbortedAndContinued(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, w *world.World, scripted bool) {
		gate := world.NewGate()
		consult := func(agent, task string) world.Args { return world.Args{"agent": agent, "task": task} }
		worker := w.Child("worker", world.Calls("subagent", consult("advisor", w.Child("advisor"))))
		b := browse(w, scripted)
		step := func(n int, agent, task string) {
			b.run(`document.getElementsByName("agent")[%[1]s].value = %[2]s; document.getElementsByName("task")[%[1]s].value = %[3]s`, n, agent, task)
		}
		b.open("/workflows")
		b.shows("No workflows")
		b.click("New workflow")
		b.fill("cwd", w.Repo)
		step(0, "scout", "{previous}")
		step(1, "planner", w.Child("b", gate.Hold(), gate.Hold())+" <b>{previous}</b>")
		b.press("Add a step")
		step(3, "scout", w.Child("c"))
		b.refuses("Start", "", "{previous} stands for nothing")
		b.audit()
		step(0, "manager", w.Child("a", world.Calls("subagent", consult("worker", worker))))
		b.press("Start")
		b.shows("1 of 3 steps")
		b.shows("<b>DONE-a")
		b.shows("Not started")
		b.audit()

		b.press("Abort w1")
		b.shows("Stopped at step 2")
		b.press("Continue w1")
		w.Reaches("b", runs.Running)
		gate.Open()
		b.shows("3 of 3 steps")
		if asked := len(w.Model.Requests("a")); asked != 2 {
			t.Errorf("the first step made %d requests", asked)
		}

		b.open("/runs/1")
		b.shows("$0.0135 more")
		b.expect(`/#3 advisor\s+\$0.0045/.test(document.querySelector(".consults .consults").innerText)`)
		b.audit()
	})
}
