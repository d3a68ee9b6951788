package e2e

import (
	"context"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/handlers"
	"pitwall/runs"
)

// types sends a line as a person would, and waits for the turn that it starts.
func types(p *world.Parent, line string) {
	from := len(p.Events())
	p.Send("prompt", args{"message": line})
	p.Finish(from)
}

var promptedStep = regexp.MustCompile("(?m)^(?:\\d\\.|-) `([\\w-]+)`: (.*)$|(?:call to|with a) `(advisor|scout)`")

// obeys is a main model that makes the call which a prompt describes.
func obeys(w *world.World) scripted.Script {
	return func(_ context.Context, r scripted.Request) scripted.Reply {
		var items []args
		for _, step := range promptedStep.FindAllStringSubmatch(r.Last(), -1) {
			items = append(items, item(step[1]+step[3], w.Child("step")+" "+step[2]))
		}
		if items == nil {
			return scripted.Reply{Text: "ok"}
		}
		form := map[bool]string{true: "chain", false: "tasks"}[strings.Contains(r.Last(), "`chain`")]
		return scripted.Reply{Calls: []scripted.Call{{Tool: "subagent", Args: args{form: items, "wait": true}}}}
	}
}

func TestEachPromptDescribesACallThatRuns(t *testing.T) {
	w := start(t)
	p := w.Parent()
	w.Model.Script("main", obeys(w))
	for prompt, want := range map[string]string{
		"implement": "scout planner implementer", "scout-and-plan": "scout planner", "implement-and-review": "implementer reviewer implementer",
		"parallel-scout": "scout", "research": "scout librarian", "consult-advisor": "advisor", "explain": "scout", "language": "",
	} {
		before, asked := len(w.Runs()), len(w.Model.Requests("main"))
		types(p, "/"+prompt+" [[main]] the words")
		has(t, w.Model.Requests("main")[asked].Last(), ": [[main]] the words\n")
		var ran []string
		for _, v := range slices.Backward(w.Runs()) {
			if v.ID > int64(before) && v.State == runs.Completed {
				ran = append(ran, v.Agent)
			}
		}
		equal(t, prompt, strings.Join(ran, " "), want)
	}
	for skill, want := range map[string]string{"spawn-subagents": "# Delegate to sub-agents", "write-an-agent": "# Write a role"} {
		types(p, "/skill:"+skill)
		requests := w.Model.Requests("main")
		has(t, requests[len(requests)-1].Last(), want)
		lacks(t, requests[len(requests)-1].System, skill)
	}
}

func TestOurPromptsAndSkillsGiveWayToTheUsersOwn(t *testing.T) {
	w := childless(t)
	prompt, skill := filepath.Join(w.AgentDir, "prompts", "implement.md"), filepath.Join(w.AgentDir, "skills", "write-an-agent", "SKILL.md")
	w.Write(prompt, "[[main]] MY-PROMPT")
	w.Write(skill, "---\nname: write-an-agent\ndescription: mine\n---\nMY-SKILL")
	p := w.Parent()
	types(p, "/implement")
	types(p, "/skill:write-an-agent")
	has(t, w.Model.Requests("main")[1].Last(), "MY-SKILL")
	for _, a := range w.JSON[[]handlers.Agent]("agents") {
		equal(t, "the source of "+a.Name, a.Source, "built-in")
	}
	w.Pitwall("uninstall")
	has(t, w.Read(prompt)+w.Read(skill), "MY-PROMPT", "MY-SKILL")
	left, _ := filepath.Glob(filepath.Join(w.AgentDir, "*", "*"))
	lacks(t, strings.Join(left, " "), filepath.Join("extensions", "pitwall"), "scout-and-plan", "spawn-subagents")
}

func TestRunAgentPassesTheConversationAndPostsTheResult(t *testing.T) {
	w := start(t)
	addRole(w, "aside", "tools: read\nsessionStrategy: fork-at")
	p := w.Parent()
	for line, want := range map[string]string{
		"": "No role is named", "scout": "task is blank", "nobody x": "There is no role", "--colour red scout x": "no option --colour",
		"--thinking loud scout x": "is no thinking level", "--scope all scout x": "agentScope",
	} {
		p.Send("prompt", args{"message": "/run-agent " + line})
		p.Shows(want)
	}
	equal(t, "runs", len(w.Runs()), 0)

	types(p, "[["+p.Script+"]] the cache is STALE")
	types(p, `/run-agent --model=small Scout --thinking high `+w.Child("a")+` don't "quote" --scope x`)
	asked := w.Model.Requests("a")[0]
	has(t, asked.Last(), `don't "quote" --scope x`, "User: [["+p.Script+"]] the cache is STALE")
	equal(t, "model and level", []string{asked.Model, asked.Effort}, []string{"small", "high"})
	p.Woken("DONE-a")

	types(p, "/run-agent advisor")
	has(t, w.Runs()[0].Task, "As advisor, do what")

	original := p.SessionFile()
	types(p, "/run-agent aside "+w.Child("b"))
	delivered(w)
	has(t, w.Read(p.SessionFile()), "STALE", "DONE-b")
	lacks(t, w.Read(original), "DONE-b")
	equal(t, "results told", []int{p.Turn().Count("DONE-a"), p.Turn().Count("DONE-b")}, []int{1, 1})

	printing := w.Command("pi", "-p", "/run-agent scout "+w.Child("c"))
	out, err := printing.CombinedOutput()
	w.Must(err)
	has(t, string(out), "DONE-c")
}

func TestRunAgentCompletesRolesAndOptions(t *testing.T) {
	w := start(t)
	w.Install()
	source, _ := json.Marshal(filepath.Join(w.AgentDir, "extensions", "pitwall", "commands.ts"))
	w.Write(filepath.Join(w.AgentDir, "extensions", "try.ts"), `import { complete } from `+string(source)+`;
		const command = { words: ["--model", "--thinking", "--scope"], runs: true };
		const values = (typed) => complete(typed, command, ["scout", "steward"], ["p/m"]).map((c) => c.value).join("+");
		export default (pi) => pi.registerCommand("try", { handler: async (_, ctx) =>
			ctx.ui.notify(["s", "--m", "--model ", "--thinking low sc", "scout s", "scout --scope both", "scout --scope b"].map(values).join("|")) });`)
	p := w.Parent()
	p.Send("prompt", args{"message": "/try"})
	p.Shows("scout+steward|--model|--model p/m|--thinking low scout|||scout --scope both")
}

func TestAgentsListsTiersAndBrokenFiles(t *testing.T) {
	w := start(t)
	const provider = "scripted"
	w.Write(filepath.Join(w.Home, ".env"), "KEYSTONE_BULK_MODEL="+provider+"/small\nKEYSTONE_TRIVIAL_MODEL="+provider+"/main\n")
	w.Put(".env", "\ufeffexport KEYSTONE_TRIVIAL_MODEL = \""+provider+"/small\" # cheap\r\nnot a line\r\n")
	w.Configure(`{"enabledAgents": ["keystone-pi.docs-writer", "commit-message-writer", "deep-thinker", "mine"]}`)
	addRole(w, "broken", "toolBudget: 3")
	addRole(w, "mine", "tools: Read, Glob\ncolor: red")
	has(t, w.Pitwall("agents"), "scout (off)", provider+"/small", "read, find", "no effect: color", "broken cannot run", "toolBudget")
	p := w.Parent()
	for role, model := range map[string]string{"docs-writer": "small", "Keystone-pi.commit-message-writer": "small", "deep-thinker": "main"} {
		p.Call("subagent", waited(role, w.Child(role)))
		equal(t, "the model of "+role, w.Model.Requests(role)[0].Model, model)
	}
}
