package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/shirou/gopsutil/v4/process"

	"pitwall/agents/proc"
	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

const inOwnProcesses = "TestInOwnProcesses"

// The suite's children share a host. These tests lean on how a child is started, fenced, spoken to or ended, so they run again without one.
func TestInOwnProcesses(t *testing.T) {
	t.Parallel()
	for _, test := range []func(*testing.T){
		TestToolsAreTheRolesWithinTheParents,
		TestEditAndWriteCannotLeaveAWorktreeForTheCheckout,
		TestAChildHasItsOwnParentsEnvironmentWhichIsNeverStored,
		TestTheUsersGuardsAndProvidersLoadInChildren,
		TestAWorktreeHasTheParentsTrustInPisProjectFiles,
		TestAQuestionAskedAsPiStartsIsRefusedAndHangsNothing,
		TestARunParksAtItsBudgetAndResumesOnceThatIsRaised,
		TestConsultsGoTwoDeepOnOneSlotAndAreCountedOnce,
		TestParkSteerResumeAndForkFromTheTools,
		TestAKilledServerParksItsRunsAndTheExtensionCarriesOn,
		TestAnAnswerInFlightWhenTheServerDiesIsNotPaidForAgain,
		TestAStopWaitsForNoAnswerAndSaysThatOneWasCutOff,
		TestStopEndsEveryProcessEvenOfAChildThatIsFrozen,
		TestAFinishedChildLeavesNoJobAndMayRefuseToExit,
		TestFallbackKeepsTheSession,
	} {
		t.Run(filepath.Ext(runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name())[1:], test)
	}
}

// pooled starts a world with the default placement, whichever the rest of the suite runs with.
func pooled(t *testing.T) *world.World {
	t.Helper()
	w := start(t)
	w.Env = append(w.Env, "PITWALL_PLACEMENT=")
	return w
}

// warm lists the pi processes that were started as a "warm" host or as a "spare".
func warm(w *world.World, kind string) []*process.Process {
	return slices.DeleteFunc(w.Processes("pi"), func(p *process.Process) bool {
		env, _ := p.Environ()
		return !strings.Contains(proc.Getenv(env, proc.TagVar), "-"+kind)
	})
}

const whereAmI = `echo "pi=$PPID dir=$PWD tag=$PITWALL_RUN session=$PI_SESSION_FILE options=$NODE_OPTIONS."`

func TestChildrenOfOneHostShareNothing(t *testing.T) {
	w := pooled(t)
	w.Put("left/AGENTS.md", "RULES-left")
	w.Put("right/AGENTS.md", "RULES-right")
	addRole(w, "left", "tools: bash, read")
	addRole(w, "right", "tools: bash, ls")
	gate := world.NewGate()
	p := w.Parent()
	p.Call("subagent", args{"tasks": []args{
		{"agent": "left", "cwd": "left", "task": w.Child("left", world.Shell(whereAmI), world.Shell("setsid sleep 731 & sleep 732"))},
		{"agent": "right", "cwd": "right", "task": w.Child("right", world.Shell("(setsid sleep 733 > /dev/null 2>&1 &); "+whereAmI), gate.Hold())},
	}})

	for id, c := range []struct{ name, other, tool string }{{"left", "right", "read"}, {"right", "left", "ls"}} {
		request := w.Asked(c.name, 2)[1]
		has(t, request.Last(), fmt.Sprintf("pi=%d dir=%s/%s ", warm(w, "warm")[0].Pid, w.RunOf(c.name).Edits.Worktree, c.name),
			fmt.Sprintf("-%d session=%s", id+1, w.Data("runs", fmt.Sprint(id+1))), " options="+proc.Getenv(w.Env, "NODE_OPTIONS")+".")
		has(t, request.System, "ROLE-"+c.name, "RULES-"+c.name)
		lacks(t, request.System, "ROLE-"+c.other, "RULES-"+c.other)
		equal(t, "tools", slices.Sorted(slices.Values(request.Tools)), []string{"bash", c.tool})
	}
	w.Until("the commands", func() bool { return running("sleep 731") && running("sleep 733") })
	p.Call("subagent_stop", args{"id": 1})
	w.Until("the stopped run's commands to end", func() bool { return !running("sleep 731") && !running("sleep 732") })
	equal(t, "the other run's command lives", running("sleep 733"), true)
	gate.Open()
	p.Woken("DONE-right")
	equal(t, "its attempts", w.RunOf("right").Attempt, 1)
	lacks(t, w.Read(w.Data("server.log")), "host is given up")
}

func TestExtensionsInAHostKeepTheirStateAndEnvironmentApart(t *testing.T) {
	w := pooled(t)
	w.Write(filepath.Join(w.AgentDir, "extensions", "guard.js"), `let calls = 0;
	  export default (pi) => pi.on("tool_call", () => {
	    const before = process.env.TOUCHED;
	    process.env.TOUCHED = "yes";
	    return {block: true, reason: ["pi=" + process.pid, "calls=" + ++calls, "touched=" + before, process.cwd()].join(" ")};
	  });`)
	for _, name := range []string{"a", "b"} {
		w.Pitwall("run", "scout", w.Child(name, world.Reads("README.md")), "--wait")
	}
	first := w.Model.Requests("a")[1].Last()
	has(t, first, "calls=1 touched=undefined "+w.Repo)
	equal(t, "what the second child's guard saw, in the same process", w.Model.Requests("b")[1].Last(), first)

	w.Pitwall("run", "artisan", w.Child("c", world.Reads("README.md")), "--isolation", "worktree", "--wait")
	has(t, w.Model.Requests("c")[1].Last(), w.Data("worktrees"))
}

func TestALostHostCostsItsRunsNothing(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]syscall.Signal{"killed": syscall.SIGKILL, "hung": syscall.SIGSTOP} {
		t.Run(name, func(t *testing.T) {
			w := pooled(t)
			sleep := fmt.Sprint("sleep 74", int(signal))
			reader := upon(w, "a", map[string]scripted.Script{"Task:": world.Reads("README.md"), "# sample": world.NewGate().Hold()})
			writer := upon(w, "b", map[string]scripted.Script{"Task:": world.Shell("echo b > b.txt; " + sleep)})
			p := w.Parent()
			turn := p.Begin(scripted.Call{Tool: "subagent", Args: args{"wait": true, "tasks": []args{item("scout", reader), item("artisan", writer)}}})
			w.Asked("a", 2)
			w.Until("the command", func() bool { return running(sleep) })
			w.Must(warm(w, "warm")[0].SendSignal(signal))

			text, _ := p.Finish(turn)
			has(t, text, "#1 scout completed", "#2 artisan completed", "b.txt) landed")
			equal(t, "the command lives", running(sleep), false)
			sameThread(t, w, "a")
			sameThread(t, w, "b")
			has(t, p.Call("subagent", waited("scout", w.Child("c"))), "DONE-c")
		})
	}
}

func TestAnExtensionThatThrowsLaterHarmsNoOtherChild(t *testing.T) {
	w := pooled(t)
	addExtension(w, "careless", `pi.on("tool_call", (call) => { if (call.input.path === "trip") setTimeout(() => { throw new Error("BOOM") }) });`)
	gate := world.NewGate()
	w.Pitwall("run", "scout", w.Child("calm", gate.Hold()))
	w.Asked("calm", 1)
	w.Pitwall("run", "scout", upon(w, "trips", map[string]scripted.Script{"Task:": world.Reads("trip"), "ENOENT": gate.Hold()}), "--wait")
	gate.Open()
	equal(t, "the other child's attempts", w.Reaches("calm", runs.Completed).Attempt, 1)
}

func TestEditsTakeEffectAtTheNextDispatch(t *testing.T) {
	w := pooled(t)
	p := w.Parent()
	models := filepath.Join(w.AgentDir, "models.json")
	original := w.Read(models)
	for round, version := range []string{"first", "later"} {
		w.Write(filepath.Join(w.AgentDir, "agents", "mine.md"), "---\nname: mine\ndescription: d\ntools: bash\n---\nROLE-"+version)
		w.Put("AGENTS.md", "RULES-"+version)
		w.Write(filepath.Join(w.AgentDir, "settings.json"), `{"defaultProvider": "scripted", "defaultModel": "main", "shellCommandPrefix": "echo PREFIX-`+version+`"}`)
		w.Write(models, strings.ReplaceAll(original, "200000", fmt.Sprint(100_000+round)))
		p.Call("subagent", waited("mine", w.Child(version, world.Shell(whereAmI))))

		request := w.Model.Requests(version)[1]
		has(t, request.System+request.Last(), "ROLE-"+version, "RULES-"+version, "PREFIX-"+version, fmt.Sprint("pi=", warm(w, "warm")[0].Pid))
		equal(t, "the context window", w.RunOf(version).Context.Window, int64(100_000+round))
	}

	guard := addExtension(w, "guard", `pi.on("tool_call", () => ({block: true, reason: "NEW GUARD"}));`)
	p.Call("subagent", waited("scout", w.Child("guarded", world.Reads("README.md"))))
	has(t, w.Model.Requests("guarded")[1].Last(), "NEW GUARD")

	w.Must(os.Remove(guard))
	w.Write(filepath.Join(w.AgentDir, "settings.json"), `{"defaultProvider": "scripted", "defaultModel": "main", "httpIdleTimeoutMs": 0}`)
	p.Call("subagent", waited("mine", w.Child("network", world.Shell(whereAmI))))
	lacks(t, w.Model.Requests("network")[1].Last(), fmt.Sprintf("pi=%d ", warm(w, "warm")[0].Pid))
}

func TestAChildWithAnExtensionsToolTakesTheSpare(t *testing.T) {
	w := pooled(t)
	addExtension(w, "poke", pokeTool)
	addRole(w, "open", "")
	p := w.Parent()
	w.Until("a spare", func() bool { return len(warm(w, "spare")) == 1 })
	spare := warm(w, "spare")[0]
	equal(t, "worktrees made by opening pi", strings.Count(w.Git("worktree", "list"), "\n"), 1)

	task := w.Child("a", world.Calls("poke", args{}), world.Shell("(env -i setsid sleep 751 > /dev/null 2>&1 &); "+whereAmI))
	has(t, p.Call("subagent", args{"agent": "open", "task": task, "isolation": "worktree", "wait": true}), "DONE-a")
	has(t, w.Model.Requests("a")[1].Last(), "POKED in "+w.Data("worktrees"))
	has(t, w.Model.Requests("a")[2].Last(), fmt.Sprint("pi=", spare.Pid), "-1 session="+w.Data("runs", "1"))
	w.Until("the job to end, and a new spare", func() bool {
		spares := warm(w, "spare")
		return !running("sleep 751") && len(spares) == 1 && spares[0].Pid != spare.Pid
	})

	w.Pitwall("shutdown")
	equal(t, "warm processes after shutdown", len(warm(w, "spare"))+len(warm(w, "warm")), 0)
}

func TestASpareHasNoGuardFromBeforeAnEdit(t *testing.T) {
	w := pooled(t)
	addExtension(w, "poke", pokeTool)
	addRole(w, "open", "")
	booted := filepath.Join(w.Root, "booted")
	guard := filepath.Join(w.AgentDir, "extensions", "guard")
	w.Write(filepath.Join(guard, "index.ts"), fmt.Sprintf(`import own from "./own.ts"; import library from "library";
	  export default (pi) => {
	    pi.on("tool_call", (call) => ({block: call.toolName === "read", reason: own + " " + library + " pi=" + process.pid + "."}));
	    pi.on("session_start", () => process.getBuiltinModule("fs").appendFileSync(%q, " " + process.pid + "\n"));
	  };`, booted))
	own, library := filepath.Join(guard, "own.ts"), filepath.Join(guard, "node_modules", "library")
	w.Write(own, `export default "first";`)
	w.Write(filepath.Join(library, "index.js"), `module.exports = require("./word.js");`)
	w.Write(filepath.Join(library, "word.js"), `module.exports = "first";`)
	p := w.Parent()
	sees := func(name, file, text string) (told string, inSpare bool) {
		var spare int32
		w.Until("a spare to boot", func() bool {
			if spares := warm(w, "spare"); len(spares) == 1 {
				spare = spares[0].Pid
			}
			return strings.Contains(w.Read(booted), fmt.Sprintf(" %d\n", spare))
		})
		w.Write(file, text)
		p.Call("subagent", waited("open", w.Child(name, world.Reads("README.md"))))
		told, pid, _ := strings.Cut(w.Model.Requests(name)[1].Last(), " pi=")
		return told, pid == fmt.Sprint(spare, ".")
	}

	told, inSpare := sees("a", own, `export default "later";`)
	equal(t, "after an edit to the guard", []any{told, inSpare}, []any{"later first", true})
	told, inSpare = sees("b", filepath.Join(library, "word.js"), `module.exports = "later";`)
	equal(t, "after an edit to its library", []any{told, inSpare}, []any{"later later", false})
}

func TestAReusedWorktreeHasNothingOfTheLastRun(t *testing.T) {
	w := pooled(t)
	w.Put(".gitignore", "*.log\n")
	w.Commit()
	mess := world.Shell("pwd; echo x > a.txt; echo x > junk.log; mkdir empty; chmod +x README.md; git add a.txt; git commit -qm x")
	w.Pitwall("run", "artisan", w.Child("a", mess), "--isolation", "worktree", "--wait")
	w.Pitwall("undo", 1)

	w.Pitwall("run", "artisan", w.Child("b", world.Shell("pwd; ls -AF; git status --short --ignored; git log --oneline | grep -c x$")), "--isolation", "worktree", "--wait")
	place, _, _ := strings.Cut(w.Model.Requests("a")[1].Last(), "\n")
	has(t, w.Model.Requests("b")[1].Last(), place+"\n.git\n.gitignore\nREADME.md\n0\n")
}
