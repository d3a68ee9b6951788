package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func TestAWaitedResultHasEverythingAndIsCutToSize(t *testing.T) {
	w := start(t)
	w.Configure(`{"maxResultLines": 3}`)
	usage := &runs.Usage{Input: 700, Output: 50, CacheRead: 4000, CacheWrite: 300}
	answer := "one\x1b[31m\ntwo\nthree\nfour\nfive"
	task := w.Child("a", world.Reads("README.md"), world.Replies(scripted.Reply{Text: answer, Usage: usage}))
	p := w.Parent()

	result := p.Call("subagent", waited("scout", task))

	has(t, result, "#1 scout completed", "scripted/main", "↑1.7k ↓150 R4.0k W300", "one\ntwo\nthree\n", w.Data("runs", "1", "result-1.md"))
	lacks(t, result, "four", "\x1b")
	equal(t, "the full text", w.Read(w.Data("runs", "1", "result-1.md")), answer)
	has(t, w.Model.Requests("a")[1].Last(), "# sample")
	sameUsage(t, "the run", w.RunOf("a").Usage, w.Model.Served("a"))
	sameUsage(t, "the parent's totals", totals(w, p), w.Model.Served("a").Plus(w.Model.Served(p.Script)))
}

func sameUsage(t *testing.T, what string, got, want runs.Usage) {
	t.Helper()
	equal(t, what, fmt.Sprintf("%d %d %d %d $%.6f", got.Input, got.Output, got.CacheRead, got.CacheWrite, got.Cost),
		fmt.Sprintf("%d %d %d %d $%.6f", want.Input, want.Output, want.CacheRead, want.CacheWrite, want.Cost))
}

func totals(w *world.World, p *world.Parent) runs.Usage {
	var stats struct {
		Tokens runs.Usage
		Cost   float64
	}
	w.Must(json.Unmarshal(p.Send("get_session_stats", nil).Data, &stats))
	stats.Tokens.Cost = stats.Cost
	return stats.Tokens
}

func TestBadInputSaysWhatToDoAndStartsNothing(t *testing.T) {
	w := childless(t)
	addRole(w, "serial", "parallelSafe: false")
	outside, empty := filepath.Join(w.Root, "outside"), filepath.Join(w.Root, "empty")
	w.Must(os.Mkdir(outside, 0o755))
	w.Git("init", "-q", empty)
	p := w.Parent()
	for want, call := range map[string]args{
		"scout, artisan":             item("wizard", "x"),
		"task is blank":              item("scout", " \n "),
		"No role is named":           {"task": "x"},
		"Nothing to run":             {},
		"more than one form":         {"agent": "scout", "task": "x", "tasks": []args{item("scout", "y")}},
		"There is no directory":      {"agent": "scout", "task": "x", "cwd": "nowhere"},
		"only reads":                 {"agent": "scout", "task": "x", "isolation": "worktree"},
		"Use shared or worktree":     {"agent": "artisan", "task": "x", "isolation": "docker"},
		"is no thinking level":       {"agent": "scout", "task": "x", "thinking": "hard"},
		"is not in a git repository": {"agent": "artisan", "task": "x", "cwd": outside, "isolation": "worktree"},
		"has no commit yet":          {"agent": "artisan", "task": "x", "cwd": empty, "isolation": "worktree"},
		"limit of 256 KiB":           item("scout", strings.Repeat("x", runs.MaxTaskBytes+1)),
		"cannot run in parallel":     {"tasks": []args{item("scout", "x"), item("serial", "y")}},
		"tasks[1] did not start":     {"tasks": []args{item("wizard", "x"), item("scout", "")}},
	} {
		has(t, p.Refused("subagent", call), want)
	}
	has(t, p.Refused("subagent_control", args{"action": "pause", "id": 1}), "Use steer, park")
	has(t, p.Refused("subagent_control", args{"action": "resume", "id": "#7"}), "no run #7")
	has(t, p.Refused("subagent_stop", args{"id": "1x"}), "not a run's id")
	has(t, p.Refused("subagent_stop", args{"id": 1, "all": true}), "either id")

	for settings, want := range map[string]string{
		"{\n\"slots\": 2,,\n}":  "line 2",
		`{"enabledAgents": 5}`:  "enabledAgents",
		`{"enabledAgents": []}`: "turned off",
	} {
		w.Configure(settings)
		has(t, p.Refused("subagent", item("scout", "x")), want)
		equal(t, "the settings", w.Read(filepath.Join(w.AgentDir, "pi-subagents.json")), settings)
	}
	equal(t, "runs", len(w.Runs()), 0)
}

func TestABatchStartsItsGoodItemsAndBlanksCountAsAbsent(t *testing.T) {
	w := start(t)
	result := w.Parent().Call("subagent", args{
		"agent": "", "task": nil, "chain": []args{}, "reduce": item("", ""), "model": "", "isolation": []string{}, "wait": true,
		"confirmProjectAgents": false,
		"tasks": []args{
			{"agent": " Scout ", "task": w.Child("a"), "cwd": nil, "thinking": ""},
			item("wizard", "x"),
			item("scout", "/subagents "+w.Child("b")),
		},
	})
	has(t, result, "DONE-a", "DONE-b", "tasks[1] did not start")
	equal(t, "results in input order", strings.Index(result, "DONE-a") < strings.Index(result, "DONE-b"), true)
}

func TestAnUnfinishedRunOwnsItsTask(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	task := w.Child("a", gate.Hold())
	w.Put("sub/file", "")
	w.Must(os.Symlink(w.Repo, filepath.Join(w.Root, "alias")))
	p := w.Parent()
	p.Call("subagent", item("scout", task))

	has(t, p.Refused("subagent", item("artisan", "  "+strings.ReplaceAll(task, " ", "\n  "))), "Run #1")
	has(t, p.Refused("subagent", args{"agent": "scout", "task": task, "cwd": "../alias/sub/.."}), "Run #1")
	p.Call("subagent_control", args{"action": "park", "id": 1})
	has(t, p.Refused("subagent", item("scout", task)), "Run #1", "Resume it")
	p.Call("subagent", args{"agent": "scout", "task": task, "cwd": "sub"})

	twin := w.Child("b", gate.Hold())
	receipt := p.Call("subagent", args{"tasks": []args{item("scout", twin), {"agent": "scout", "task": twin, "model": "scripted/small"}, item("scout", twin)}})
	has(t, receipt, "#3 scout", "#4 scout", "tasks[2] did not start: Run #3")

	p.Call("subagent_stop", args{"id": 1})
	has(t, p.Call("subagent", item("scout", task)), "#5")
}

func TestWaitReasonsAreTrueAndSlotsGoToParentsInTurn(t *testing.T) {
	w := start(t)
	w.Configure(`{"slots": 1}`)
	gate := world.NewGate()
	big, small := w.Parent(), w.Parent()
	has(t, big.Call("subagent", item("artisan", w.Child("w1", gate.Hold()))), "#1 artisan: ", "1 of 1 slot")
	has(t, big.Call("subagent", item("steward", w.Child("w2"))), "repository-lane, behind #1, place 1")
	receipt := big.Call("subagent", args{"tasks": []args{item("scout", w.Child("b1")), item("scout", w.Child("b2")), item("scout", w.Child("b3"))}})
	has(t, receipt, "#5 scout: queued (process-slot, behind #1, place 3")
	has(t, small.Call("subagent", item("scout", w.Child("s"))), "process-slot, behind #1, place 2")
	big.Shows("waits for repository-lane, behind #1")
	big.Shows("1 running, 4 queued")

	gate.Open()
	delivered(w)
	order := []string{"w1", "w2", "b1", "b2", "b3", "s"}
	slices.SortFunc(order, func(a, b string) int { return w.Model.Requests(a)[0].At.Compare(w.Model.Requests(b)[0].At) })
	equal(t, "the order of starts", order, []string{"w1", "b1", "s", "w2", "b2", "b3"})
	equal(t, "the other parent's results", small.Turn().Count("DONE-b"), 0)
}

func TestModelAndThinkingFollowTheirOrder(t *testing.T) {
	w := start(t)
	w.Configure(`{"agentModels": {"steward": "scripted/small", "artisan": "gone/model"}, "agentThinkingLevels": {"steward": "minimal"}}`)
	addRole(w, "filed", "tools: read\nmodel: scripted/small:high")
	p := w.Parent()
	result := p.Call("subagent", args{"wait": true, "tasks": []args{
		item("scout", w.Child("default")),
		item("steward", w.Child("settings")),
		item("filed", w.Child("file")),
		{"agent": "steward", "task": w.Child("item"), "model": "plain", "thinking": "high"},
		item("artisan", w.Child("stale")),
		item("artisan", w.Child("stale-again")),
	}})
	p.Call("subagent", args{"agent": "steward", "task": w.Child("call"), "model": "scripted/main", "thinking": "max", "wait": true})
	for name, want := range map[string]string{
		"default":  "main (the parent) low (the role's default)",
		"settings": "small (the settings) minimal (the settings)",
		"file":     "small (the role's file) high (the role's file)",
		"item":     "plain (the item) off (the item)",
		"stale":    "main (the parent) high (the role's default)",
		"call":     "main (the call) high (the call)",
	} {
		v, sent := w.RunOf(name), w.Model.Requests(name)[0]
		equal(t, name, fmt.Sprintf("%s (%s) %s (%s)", sent.Model, v.ModelFrom, v.Thinking, v.ThinkingFrom), want)
		equal(t, name+"'s effort", sent.Effort, strings.TrimPrefix(v.Thinking, "off"))
	}
	equal(t, "reports of the missing model", strings.Count(result, "gone/model"), 1)
	lacks(t, w.Read(filepath.Join(w.AgentDir, "settings.json")), "small", "Thinking")
}

func TestTheDirectiveIsTheSameOnEveryTurn(t *testing.T) {
	w := start(t)
	addRole(w, "mine", "tools: read")
	gate := world.NewGate()
	p := w.Parent()
	p.Call("subagent", item("mine", w.Child("a", gate.Hold())))
	gate.Open()
	p.Woken("DONE-a")
	last := p.Turn()

	has(t, last.System, "scout", "the mine role")
	for i, request := range w.Model.Requests(p.Script) {
		equal(t, fmt.Sprint("the system prompt of request ", i), request.System, last.System)
	}
	has(t, w.Model.Requests("a")[0].System, "ROLE-mine")
	lacks(t, w.Model.Requests("a")[0].System, "the mine role")

	has(t, w.Parent("--system-prompt", "Be brief.").Turn().System, "the mine role")
	w.Configure(`{"enabledAgents": []}`)
	lacks(t, w.Parent().Turn().System, "scout")
}

func TestPrintModeWaitsAndTakesWhatWasWaiting(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	p := w.Parent()
	p.Call("subagent", item("scout", w.Child("earlier", gate.Hold())))
	file := p.SessionFile()
	has(t, p.Quit(), "1 sub-agent run will go on")
	gate.Open()
	w.Reaches("earlier", runs.Completed)

	task := w.Child("a")
	w.Model.Script(p.Script, func(ctx context.Context, r scripted.Request) scripted.Reply {
		if r.Count("DONE-a") == 0 {
			return world.Calls("subagent", item("scout", task))(ctx, r)
		}
		return scripted.Reply{Text: fmt.Sprintf("saw %d and %d", r.Count("DONE-earlier"), r.Count("DONE-a"))}
	})
	has(t, w.Run("pi", "--session", file, "-p", "go on"), "saw 1 and 1")
	delivered(w)
}
