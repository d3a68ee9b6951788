package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/handlers"
	"pitwall/runs"
)

// upon scripts a child by what it was last told, which unlike its turn does not depend on where it was interrupted.
// It answers DONE-<name> to anything else.
func upon(w *world.World, name string, steps map[string]scripted.Script) string {
	task := w.Child(name)
	w.Model.Script(name, func(ctx context.Context, r scripted.Request) scripted.Reply {
		for cue, step := range steps {
			if strings.Contains(r.Last(), cue) {
				return step(ctx, r)
			}
		}
		return scripted.Reply{Text: "DONE-" + name}
	})
	return task
}

// sameThread checks that the child was given its task once, and that its run was charged what the model served.
func sameThread(t *testing.T, w *world.World, name string) {
	t.Helper()
	requests := w.Model.Requests(name)
	equal(t, "copies of the task", requests[len(requests)-1].Count("do part "+name), 1)
	for _, later := range requests[1:] {
		equal(t, "a later request that starts afresh", len(later.Messages) == 1, false)
	}
	sameUsage(t, "the run's usage", w.RunOf(name).Usage, w.Model.Served(name))
}

func TestParkSteerResumeAndForkFromTheTools(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	task := upon(w, "a", map[string]scripted.Script{
		"Task:":        world.Writes("one.txt", "1"),
		"one.txt":      world.NewGate().Hold(),
		"add the next": gate.Then(world.Writes("two.txt", "2")),
		"go your way":  world.Writes("fork.txt", "f"),
	})
	p := w.Parent()
	p.Call("subagent", isolated(task))
	w.Asked("a", 2)

	has(t, p.Call("subagent_control", args{"action": "park", "id": 1}), "#1 artisan parked", "wait in its worktree")
	worktree := w.RunOf("a").Edits.Worktree
	equal(t, "children while parked", len(w.Children()), 0)
	has(t, p.Refused("subagent_control", args{"action": "steer", "id": 1, "objective": "x"}), "is parked", "Resume it")

	has(t, p.Call("subagent_control", args{"action": "resume", "id": "1", "objective": "add the next"}), "#1 artisan: ")
	w.Asked("a", 3)
	has(t, p.Refused("subagent_control", args{"action": "resume", "id": 1}), "is running")
	equal(t, "the worktree", w.RunOf("a").Edits.Worktree, worktree)
	p.Call("subagent_control", args{"action": "steer", "id": 1, "objective": "/mind the gap"})
	gate.Open()
	p.Woken("DONE-a")
	equal(t, "the landed files", w.Get("one.txt")+w.Get("two.txt"), "12")
	has(t, w.Model.Requests("a")[3].Last(), "/mind the gap")
	sameThread(t, w, "a")
	attempts := w.JSON[handlers.Detail]("show", 1).Attempts
	equal(t, "input by attempt", []int64{attempts[0].Usage.Input, attempts[1].Usage.Input}, []int64{1000, 2000})

	has(t, p.Call("subagent_control", args{"action": "fork", "id": 1, "objective": "go your way"}), "#2 artisan")
	p.Woken("#2 artisan completed")
	equal(t, "the fork's file", w.Get("fork.txt"), "f")
	equal(t, "the fork's own input", w.Runs()[0].Usage.Input, 2000)
	lacks(t, w.Pitwall("logs", 1), "go your way")
	has(t, w.Pitwall("logs", 2), "go your way", "→ write one.txt")
}

func TestAnEndedRunResumesFromTheCommandLine(t *testing.T) {
	w := start(t)
	w.Put("f.txt", numbered)
	task := upon(w, "a", map[string]scripted.Script{"Task:": world.Edits("f.txt", "line 1.", "first"), "once more": world.Edits("f.txt", "first", "second")})
	has(t, w.Pitwall("run", "artisan", task, "--isolation", "worktree", "--wait"), "DONE-a", "f.txt) landed")
	has(t, w.Pitwall("resume", 1, "once", "more", "--wait"), "DONE-a", "f.txt) landed")
	equal(t, "the file", w.Get("f.txt"), strings.Replace(numbered, "line 1.", "second", 1))
	sameThread(t, w, "a")
	has(t, w.Refused("stop", 1), "already completed")
}

func TestMessagesToAQueuedRunOutlastACrashAndAQueuedStopHasAResult(t *testing.T) {
	w := start(t)
	w.Configure(`{"slots": 1}`)
	w.Pitwall("run", "scout", w.Child("first", world.NewGate().Hold()))
	w.Pitwall("run", "scout", w.Child("a"))
	w.Pitwall("run", "scout", w.Child("never"))
	w.Pitwall("steer", 2, "be brief")
	w.Pitwall("stop", 3)
	has(t, w.Pitwall("show", 3), "#3 scout stopped")

	w.KillServer()
	w.Reaches("a", runs.Parked)
	w.Reaches("first", runs.Parked)
	w.Pitwall("resume", 2, "--wait")
	requests := w.Model.Requests("a")
	equal(t, "requests", len(requests), 1)
	has(t, requests[0].Messages[0].Text, "do part a")
	has(t, requests[0].Last(), "be brief")
	equal(t, "requests of the stopped run", len(w.Model.Requests("never")), 0)
	has(t, w.Pitwall("stop", "--all"), "Stopped 1 run.")
}

func TestAKilledServerParksItsRunsAndTheExtensionCarriesOn(t *testing.T) {
	w := start(t)
	task := upon(w, "a", map[string]scripted.Script{
		"Task:":                world.Shell("echo 1 > one.txt; env -i setsid sleep 701 > /dev/null 2>&1 & sleep 702"),
		"You were interrupted": world.Writes("two.txt", "2"),
	})
	p := w.Parent()
	call := isolated(task)
	call["wait"] = true
	turn := p.Begin(scripted.Call{Tool: "subagent", Args: call})
	w.Until("the commands", func() bool { return len(w.Processes("sleep 702")) > 0 && running("sleep 701") })

	w.KillServer()
	text, _ := p.Finish(turn)
	has(t, text, "#1 artisan parked", "the server died")
	equal(t, "what is left running", len(w.Children()) > 0 || running("sleep 701"), false)
	equal(t, "requests made unasked", len(w.Model.Requests("a")), 1)

	p.Call("subagent_control", args{"action": "resume", "id": 1})
	p.Woken("DONE-a")
	equal(t, "the landed files", w.Get("one.txt")+w.Get("two.txt"), "1\n2")
	once(t, w, p, "a")
	sameThread(t, w, "a")
}

func TestChildrenThatBootWhenTheServerDiesEndAndCostNothing(t *testing.T) {
	w := start(t)
	w.Env = append(w.Env, "PITWALL_PLACEMENT=process") // where a child is long in booting
	p := w.Parent()
	booting, released := filepath.Join(w.Root, "booting"), filepath.Join(w.Root, "released")
	w.Write(filepath.Join(w.AgentDir, "extensions", "slow.js"), fmt.Sprintf(`export default async () => {
	  const fs = process.getBuiltinModule("fs");
	  fs.appendFileSync(%q, "x");
	  while (!fs.existsSync(%q)) await new Promise((done) => setTimeout(done, 50));
	}`, booting, released))
	p.Call("subagent", args{"tasks": []args{item("scout", w.Child("a")), isolated(w.Child("b", world.Writes("b.txt", "b")))}})
	w.Until("both children to boot", func() bool { return w.Read(booting) == "xx" })

	w.KillServer()
	w.Write(released, "")
	w.Reaches("a", runs.Parked)
	w.Reaches("b", runs.Parked)
	w.Until("the children to end", func() bool { return len(w.Children()) == 0 })
	equal(t, "requests made unasked", len(w.Model.Requests("a"))+len(w.Model.Requests("b")), 0)

	p.Call("subagent_control", args{"action": "resume", "id": 2})
	p.Woken("DONE-b")
	equal(t, "the landed file", w.Get("b.txt"), "b")
	once(t, w, p, "b")
	sameThread(t, w, "b")
}

// running finds a process that has cleared its environment, by a command line that only one test uses.
func running(command string) bool {
	lines, _ := filepath.Glob("/proc/*/cmdline")
	for _, path := range lines {
		if line, _ := os.ReadFile(path); string(line) == strings.ReplaceAll(command, " ", "\x00")+"\x00" {
			return true
		}
	}
	return false
}

func TestAnAnswerInFlightWhenTheServerDiesIsNotPaidForAgain(t *testing.T) {
	w := start(t)
	answer := strings.Repeat("word ", 200) + "END"
	w.Pitwall("run", "scout", w.Child("a", world.Replies(scripted.Reply{Text: answer, Pace: 30 * time.Millisecond})))
	w.Until("the answer to start", func() bool { return w.RunOf("a").Activity == "writing" })
	w.KillServer()

	has(t, w.Pitwall("resume", 1, "--wait"), "completed", answer)
	equal(t, "requests", len(w.Model.Requests("a")), 1)
	sameThread(t, w, "a")
}

func TestShutdownParksAndAnOpenPiDoesNotUndoIt(t *testing.T) {
	w := start(t)
	p := w.Parent()
	p.Call("subagent", item("scout", upon(w, "a", map[string]scripted.Script{"Task:": world.NewGate().Hold()})))
	w.Asked("a", 1)
	has(t, w.Pitwall("shutdown"), "has stopped")
	has(t, p.Turn().System, "scout")
	has(t, w.Pitwall("shutdown"), "No server is running")
	equal(t, "children", len(w.Children()), 0)

	p.Call("subagent_control", args{"action": "resume", "id": 1})
	p.Woken("DONE-a")
}

func TestStopEndsEveryProcessEvenOfAChildThatIsFrozen(t *testing.T) {
	w := start(t)
	task := w.Child("a", world.Shell("(nohup sleep 711 > /dev/null 2>&1 &); (env -i setsid sleep 712 > /dev/null 2>&1 &)"), world.Shell("trap '' TERM; sleep 713"))
	w.Pitwall("run", "artisan", task)
	server := w.Server().PID
	sleeping := func() []bool { return []bool{running("sleep 711"), running("sleep 712"), running("sleep 713")} }
	w.Until("the commands", func() bool { return fmt.Sprint(sleeping()) == "[true true true]" })
	for _, p := range w.Processes("") {
		if int(p.Pid) != server {
			_ = p.SendSignal(syscall.SIGSTOP)
		}
	}
	has(t, w.Pitwall("stop", 1), "is stopped")
	w.Until("the commands to end", func() bool { return fmt.Sprint(sleeping()) == "[false false false]" && len(w.Children()) == 0 })
}

func TestAFinishedChildLeavesNoJobAndMayRefuseToExit(t *testing.T) {
	w := start(t)
	addExtension(w, "clingy", `if (!process.env.PITWALL_RUN.startsWith("probe")) pi.on("session_shutdown", () => new Promise(() => setInterval(() => {}, 1000)));`)
	has(t, w.Pitwall("run", "artisan", w.Child("a", world.Shell("(setsid sleep 721 > /dev/null 2>&1 &)")), "--wait"), "completed", "DONE-a")
	w.Until("the job to end", func() bool { return !running("sleep 721") })
}

func TestFallbackKeepsTheSession(t *testing.T) {
	w := start(t)
	w.Configure(`{"agentModels": {"scout": "scripted/small"}, "idleTimeoutSec": 8}`)
	failures := map[string]scripted.Script{
		"refused":      world.Replies(scripted.Reply{Status: 401}),
		"rate-limited": world.Replies(scripted.Reply{Status: 429}),
		"silent":       world.NewGate().Hold(),
	}
	var tasks []args
	for name, failure := range failures {
		tasks = append(tasks, item("scout", w.Child(name, world.Reads("README.md"), func(ctx context.Context, r scripted.Request) scripted.Reply {
			if r.Model == "small" {
				return failure(ctx, r)
			}
			return scripted.Reply{}
		})))
	}
	w.Request("POST", "/api/v1/runs", args{"tasks": tasks, "cwd": w.Repo, "wait": true})
	for name := range failures {
		has(t, w.Pitwall("show", w.RunOf(name).ID), "completed (scripted/main", "Fell back", "scripted/small", "DONE-"+name)
		requests := w.Model.Requests(name)
		equal(t, "tool results that the fallback of "+name+" sees", requests[len(requests)-1].Count("# sample"), 1)
		sameThread(t, w, name)
	}
}

func TestErrorsThatPiRecoversFromAreNoFailure(t *testing.T) {
	w := start(t)
	var failed atomic.Bool
	task := w.Child("a", world.Reads("missing.txt"), func(context.Context, scripted.Request) scripted.Reply {
		return scripted.Reply{Text: "DONE-a at last", Cut: !failed.Swap(true)}
	})
	result := w.Pitwall("run", "scout", task, "--model", "scripted/small", "--wait")
	has(t, result, "completed (scripted/small", "DONE-a at last")
	lacks(t, result, "Fell back")
}

func TestSilenceEndsAnAttemptButNotWhileAToolRuns(t *testing.T) {
	w := start(t)
	w.Configure(`{"idleTimeoutSec": 4}`)
	addExtension(w, "chatty", `pi.on("session_start", (_, ctx) => void setInterval(() => ctx.ui.setStatus("clock", "" + Date.now()), 200).unref());`)
	task := upon(w, "a", map[string]scripted.Script{"Task:": world.Shell("sleep 5; echo built"), "built": world.NewGate().Hold()})
	has(t, w.Refused("run", "artisan", task, "--wait"), "failed", "idle", "resume #1")
	has(t, w.Model.Requests("a")[1].Last(), "built")
	w.Configure(`{}`)
	has(t, w.Pitwall("resume", 1, "--wait"), "DONE-a")
}

func TestAChildThatWillNotStartIsTriedAgainWithoutAPrompt(t *testing.T) {
	w := start(t)
	w.Env = append(w.Env, "PITWALL_PLACEMENT=process") // so that the starts can be counted
	starts := filepath.Join(w.Root, "starts")
	p := w.Parent()
	addExtension(w, "flaky", fmt.Sprintf(`const fs = process.getBuiltinModule("fs");
	  fs.appendFileSync(%[1]q, "x");
	  if (fs.readFileSync(%[1]q).length < 5) throw new Error("NOT TODAY");`, starts))
	has(t, p.Call("subagent", waited("scout", w.Child("a"))), "failed", "pi did not start", "NOT TODAY")
	equal(t, "requests", len(w.Model.Requests("a")), 0)

	p.Call("subagent_control", args{"action": "resume", "id": 1})
	p.Woken("DONE-a")
	equal(t, "requests", len(w.Model.Requests("a")), 1)
}

func TestAChildThatDiesFailsAtOnceAndResumesPastATornLine(t *testing.T) {
	w := start(t)
	w.Env = append(w.Env, "PITWALL_PLACEMENT=process")
	task := upon(w, "a", map[string]scripted.Script{"Task:": world.Shell(`printf '{"type":"mess' >> "$PI_SESSION_FILE"; kill -9 $PPID`)})
	has(t, w.Refused("run", "artisan", task, "--wait"), "failed", "signal: killed")
	has(t, w.Pitwall("resume", 1, "--wait"), "DONE-a")
	sameThread(t, w, "a")
}

func TestACompactionInAChildIsPaidFor(t *testing.T) {
	w := start(t)
	w.Write(filepath.Join(w.AgentDir, "settings.json"), `{"defaultProvider": "scripted", "defaultModel": "main", "compaction": {"keepRecentTokens": 5}}`)
	nearlyFull := scripted.Reply{Text: "DONE-a, in enough words to be kept", Usage: &runs.Usage{Input: 199_000}}
	task := w.Child("a")
	w.Model.Script("a", func(ctx context.Context, r scripted.Request) scripted.Reply {
		switch {
		case len(r.Tools) == 0:
			return scripted.Reply{Text: "A summary."}
		case r.Turn == 0:
			return world.Reads("README.md")(ctx, r)
		}
		return nearlyFull
	})
	has(t, w.Pitwall("run", "scout", task, "--wait"), "completed")
	has(t, w.Pitwall("logs", 1), "compacted")
	sameUsage(t, "the run's usage", w.RunOf("a").Usage, w.Model.Served("a"))
}
