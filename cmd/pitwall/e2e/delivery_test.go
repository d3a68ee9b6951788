package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

// once checks that the parent's session holds each child's answer exactly once, with nothing left to deliver.
func once(t *testing.T, w *world.World, p *world.Parent, names ...string) {
	t.Helper()
	delivered(w)
	p.Turn()
	session := w.Read(p.SessionFile())
	for _, name := range names {
		equal(t, "deliveries of "+name, strings.Count(session, "DONE-"+name), 1)
	}
}

func TestSuccessesGoTogetherAndUsageIsAddedOnce(t *testing.T) {
	w := start(t)
	gate, busy := world.NewGate(), filepath.Join(w.Root, "busy")
	p := w.Parent()
	p.Call("subagent", args{"tasks": []args{item("scout", w.Child("a", gate.Hold())), item("scout", w.Child("b", gate.Hold()))}})
	turn := p.Begin(untilExists(busy))
	gate.Open()
	w.Reaches("a", runs.Completed)
	w.Reaches("b", runs.Completed)
	w.Write(busy, "")
	p.Finish(turn)

	p.Woken("DONE-a")
	once(t, w, p, "a", "b")
	equal(t, "messages with results", p.Turn().Count("DONE-"), 1)
	p.Call("subagent_stop", args{"all": true}) // an early pi takes usage only with a tool result
	p = reopen(p)
	p.Call("subagent_stop", args{"all": true})
	sameUsage(t, "the parent's totals", totals(w, p), w.Model.Served("a").Plus(w.Model.Served("b")).Plus(w.Model.Served(p.Script)))
}

func untilExists(path string) scripted.Call {
	return scripted.Call{Tool: "bash", Args: args{"command": fmt.Sprintf("until [ -e %q ]; do sleep 0.02; done", path)}}
}

func reopen(p *world.Parent) *world.Parent {
	file := p.SessionFile()
	p.Kill()
	return p.Reopen(file)
}

func TestEscLosesNeitherAWaitedResultNorOneThatWasHeld(t *testing.T) {
	w := start(t)
	held, late := world.NewGate(), world.NewGate()
	p := w.Parent()
	p.Call("subagent", item("scout", w.Child("held", held.Hold())))
	turn := p.Begin(scripted.Call{Tool: "subagent", Args: waited("scout", w.Child("late", late.Hold()))})
	w.Asked("late", 1)
	held.Open()
	w.Reaches("held", runs.Completed)

	p.Send("clear_queue", nil)
	p.Send("abort", nil)
	text, _ := p.Finish(turn)
	has(t, text, "#2", "results will follow")
	p.Woken("DONE-held")
	late.Open()
	p.Woken("DONE-late")
	once(t, w, p, "held", "late")
}

func TestAResultWaitsForACompactionAndDoesNotComeBackAfterIt(t *testing.T) {
	w := start(t)
	w.Write(filepath.Join(w.AgentDir, "settings.json"), `{"defaultProvider": "scripted", "defaultModel": "main", "compaction": {"keepRecentTokens": 1}}`)
	done := filepath.Join(w.Root, "done")
	addExtension(w, "slow", fmt.Sprintf(`pi.on("session_before_compact", async ({preparation: p}) => {
	  while (!process.getBuiltinModule("fs").existsSync(%q)) await new Promise((ok) => setTimeout(ok, 20));
	  return {compaction: {summary: "SUMMARY " + JSON.stringify(p).match(/\[\[parent-\w+\]\]/), firstKeptEntryId: p.firstKeptEntryId, tokensBefore: p.tokensBefore}};
	});`, done))
	gate := world.NewGate()
	p := w.Parent()
	p.Call("subagent", waited("scout", w.Child("before")))
	p.Call("subagent", item("scout", w.Child("during", gate.Hold())))
	p.Post("compact", nil)
	p.Shows("compaction_start")
	gate.Open()
	w.Reaches("during", runs.Completed)
	requests := len(w.Model.Requests(p.Script))
	w.Runs()
	equal(t, "requests during the compaction", len(w.Model.Requests(p.Script)), requests)
	w.Write(done, "")

	p.Woken("DONE-during")
	p = reopen(p)
	once(t, w, p, "before", "during")
	equal(t, "the compacted context", p.Turn().Count("SUMMARY"), 1)
}

func TestAResultOutlastsReloadAndWaitsForItsOwnSession(t *testing.T) {
	w := start(t)
	addExtension(w, "reload", `pi.registerCommand("again", {handler: (_, ctx) => ctx.reload()});`)
	first, second := world.NewGate(), world.NewGate()
	p := w.Parent()
	p.Call("subagent", args{"tasks": []args{item("scout", w.Child("a", first.Hold())), item("scout", w.Child("b", second.Hold()))}})
	p.Send("prompt", args{"message": "/again"})
	first.Open()
	p.Woken("DONE-a")
	p.Turn()

	file := p.SessionFile()
	p.Send("new_session", nil)
	second.Open()
	w.Reaches("b", runs.Completed)
	has(t, p.Call("subagent", waited("scout", w.Child("c"))), "DONE-c")
	equal(t, "the new session's copies", p.Turn().Count("DONE-b"), 0)

	p.Send("switch_session", args{"sessionPath": file})
	p.Woken("DONE-b")
	once(t, w, p, "a", "b")
}

func TestOneSessionOpenTwiceGetsEachResultOnce(t *testing.T) {
	w := start(t)
	first, second := world.NewGate(), world.NewGate()
	viewer := w.Parent()
	viewer.Turn()
	asker := viewer.Reopen(viewer.SessionFile())
	turn := asker.Begin(scripted.Call{Tool: "subagent", Args: waited("scout", w.Child("a", first.Hold()))})
	viewer.Shows("#1 scout")
	first.Open()
	asker.Finish(turn)
	delivered(w)

	asker.Call("subagent", item("scout", w.Child("b", second.Hold())))
	asker.Kill()
	second.Open()
	viewer.Woken("DONE-b")
	once(t, w, viewer, "a", "b")
}

func TestAParentMayDieOnEitherSideOfTheAcknowledgement(t *testing.T) {
	w := start(t)
	// While this file is there, a parent dies as a result is announced, or a moment later, when its session has it but the server has not been told.
	mine := filepath.Join(w.Root, "mine")
	addExtension(w, "a-mine", fmt.Sprintf(`const fs = process.getBuiltinModule("fs"), mine = %q, die = () => process.kill(process.pid, "SIGKILL");
	  pi.on("message_end", ({message}) => {
	    if (process.env.PITWALL_RUN || !JSON.stringify(message).includes("DONE-") || !fs.existsSync(mine)) return;
	    const stored = JSON.parse(fs.readFileSync(mine));
	    fs.rmSync(mine);
	    stored ? setImmediate(die) : die();
	  });`, mine))
	p := w.Parent()
	p.Turn()
	file := p.SessionFile()
	var names []string
	for i, c := range []struct{ stored, wait, twice bool }{{false, false, false}, {true, false, false}, {false, true, false}, {true, true, false}, {true, false, true}} {
		name, gate := fmt.Sprint("case", i), world.NewGate()
		var next *world.Parent
		if c.twice {
			next = p.Reopen(file)
		}
		p.Begin(scripted.Call{Tool: "subagent", Args: args{"agent": "scout", "task": w.Child(name, gate.Hold()), "wait": c.wait}})
		w.Asked(name, 1)
		w.Write(mine, fmt.Sprint(c.stored))
		gate.Open()
		w.Until("the parent to die", func() bool { return !exists(mine) })
		p.Quit()
		equal(t, "the session has "+name, strings.Contains(w.Read(file), "DONE-"+name), c.stored)

		if next == nil {
			next = p.Reopen(file)
		}
		p, names = next, append(names, name)
		once(t, w, p, names...)
	}
}

func TestAFailureIsNoEmptySuccessAndGoesAtOnce(t *testing.T) {
	w := start(t)
	p := w.Parent()
	p.Call("subagent", args{"tasks": []args{
		item("scout", w.Child("slow", world.NewGate().Hold())),
		item("scout", w.Child("a", world.Replies(scripted.Reply{Status: 401, Text: "bad key"}))),
	}})
	p.Woken("#2 scout failed")
	has(t, w.RunOf("a").Reason, "401", "bad key")
	equal(t, "requests", len(w.Model.Requests("a")), 1)
}

func TestRunsParkWithTheirParentWhenTheSettingsSaySo(t *testing.T) {
	w := start(t)
	w.Configure(`{"onParentExit": "park"}`)
	p := w.Parent()
	p.Call("subagent", item("scout", w.Child("a", world.NewGate().Hold())))
	p.Shows("1 running")
	file := p.SessionFile()
	has(t, p.Quit(), "will be parked")
	has(t, w.Reaches("a", runs.Parked).Reason, "parent exited")

	requests := len(w.Model.Requests(p.Script))
	p = p.Reopen(file)
	delivered(w)
	has(t, w.Read(file), "#1 scout parked")
	equal(t, "requests that the news cost", len(w.Model.Requests(p.Script)), requests)
}

func TestTheWidgetShowsLiveRunsAndThenGoes(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	p := w.Parent()
	p.Call("subagent", isolated(w.Child("a", world.Reads("README.md"), gate.Hold())+"\n\x1b[2Jwith a second line"))
	widget, next := p.Await("usage in the widget", 0, func(e world.Event) bool {
		return slices.ContainsFunc(e.WidgetLines, func(line string) bool { return strings.Contains(line, "waiting for the model") }) && strings.Contains(e.Line, "↑1.0k")
	})
	equal(t, "lines", len(widget.WidgetLines), 2)
	has(t, widget.WidgetLines[0], "#1 artisan ⎇", "do part a with a second line", "↑1.0k ↓100", "$0.0045", "scripted/main")
	gate.Open()
	p.Await("the widget to go", next, func(e world.Event) bool { return e.Method == "setWidget" && e.WidgetLines == nil })
}
