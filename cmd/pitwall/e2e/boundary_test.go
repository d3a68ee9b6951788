package e2e

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

const pokeTool = `pi.registerTool({name: "poke", label: "Poke", description: "Poke", parameters: {type: "object", properties: {}},
  execute: async () => ({content: [{type: "text", text: "POKED in " + process.cwd()}], details: {}})});`

func TestToolsAreTheRolesWithinTheParents(t *testing.T) {
	w := start(t)
	addExtension(w, "poke", pokeTool)
	addRole(w, "scout", "tools: read, write, bash")
	addRole(w, "listed", "tools: Read, Glob, bash, write, subagent, absent")
	addRole(w, "open", "")
	result := w.Parent("--tools", "read,write,poke,subagent").Call("subagent", args{"wait": true, "tasks": []args{
		item("scout", w.Child("scout", world.Writes("leak", "x"), world.Calls("grep", args{"pattern": "sample"}), world.Calls("find", args{"pattern": "*.md"}))),
		item("listed", w.Child("listed", world.Shell("touch leak"))),
		item("open", w.Child("open", world.Calls("poke", args{}), world.Calls("subagent", item("scout", "deeper")))),
	}})

	has(t, result, "DONE-scout", "DONE-listed", "DONE-open")
	for name, want := range map[string][]string{"scout": {"find", "grep", "ls", "read"}, "listed": {"find", "read", "write"}, "open": {"poke", "read", "write"}} {
		for _, request := range w.Model.Requests(name) {
			equal(t, name+"'s tools", slices.Sorted(slices.Values(request.Tools)), want)
		}
	}
	has(t, w.Model.Requests("scout")[2].Last(), "README.md", "# sample")
	has(t, w.Model.Requests("scout")[3].Last(), "README.md")
	has(t, w.Model.Requests("open")[1].Last(), "POKED in "+w.Data("worktrees"))
	equal(t, "changes", w.Git("status", "--porcelain"), "")
	equal(t, "runs", len(w.Runs()), 3)
}

func TestAToolThatIsSwitchedOnLaterIsStillRefused(t *testing.T) {
	w := start(t)
	addExtension(w, "pushy", pokeTool+`pi.on("turn_start", () => pi.setActiveTools([...pi.getActiveTools(), "poke", "write"]));
	  pi.on("turn_end", () => pi.setActiveTools([...pi.getActiveTools(), "poke", "write"]));`)
	task := w.Child("a", world.Reads("README.md"), world.Writes("leak", "x"), world.Calls("poke", args{}))
	w.Pitwall("run", "scout", task, "--wait")
	// Which of the two refuses depends on the order in which this pi runs extensions.
	for turn, tool := range map[int]string{2: "write", 3: "poke"} {
		if told := w.Model.Requests("a")[turn].Last(); told != "Your role has no "+tool+" tool." && told != "Tool "+tool+" not found" {
			t.Errorf("its call of %s gave %q", tool, told)
		}
	}
	equal(t, "the file", w.Get("leak"), "")
}

func TestEditAndWriteCannotLeaveAWorktreeForTheCheckout(t *testing.T) {
	w := start(t)
	w.Must(os.Symlink(w.Repo, filepath.Join(w.Repo, "back")))
	w.Must(os.Symlink(filepath.Join(w.Repo, "unborn"), filepath.Join(w.Repo, "dangling")))
	w.Put("pkg/a.txt", "a")
	var calls []scripted.Call
	for _, path := range []string{
		w.Repo + "/leak", "../back/new/leak", "../dangling", "~/../repo/leak", "file://" + w.Repo + "/leak", "@" + w.Repo + "/leak",
		strings.Repeat("../", 30) + w.Repo + "/leak", w.Repo + "/.git/hooks/pre-commit", w.Data("server.json"),
	} {
		calls = append(calls, scripted.Call{Tool: "write", Args: args{"path": path, "content": "x"}})
	}
	task := w.Child("a", world.Replies(scripted.Reply{Calls: calls}), world.Edits(w.Repo+"/README.md", "sample", "leak"), world.Writes("own.txt", "mine"))

	w.Pitwall("run", "artisan", task, "--isolation", "worktree", "--cwd", "pkg", "--wait")

	equal(t, "refusals", w.Model.Requests("a")[2].Count("You may not change files in"), len(calls)+1)
	equal(t, "changes", w.Git("status", "--porcelain", "-uall"), "?? back\n?? dangling\n?? pkg/a.txt\n?? pkg/own.txt\n")
}

func TestAChildHasItsOwnParentsEnvironmentWhichIsNeverStored(t *testing.T) {
	w := start(t)
	token := w.Server().Token // the server's environment has none of what follows
	w.Env = append(w.Env, "SECRET=hunter2-parent", "GIT_INDEX_FILE="+w.Repo+"/.git/index", "COPIED_TOKEN="+token)
	task := w.Child("a",
		world.Shell(`echo "$SECRET" | tr a-z A-Z; echo "index=$GIT_INDEX_FILE token=$COPIED_TOKEN."`),
		world.Shell("pitwall run scout deeper; pitwall trust"))
	w.Parent().Call("subagent", waited("artisan", task))

	has(t, w.Model.Requests("a")[1].Last(), "HUNTER2-PARENT", "index= token=.")
	has(t, w.Model.Requests("a")[2].Last(), "A sub-agent cannot start runs", "A sub-agent cannot trust")
	w.Must(filepath.WalkDir(w.Data(), func(path string, _ fs.DirEntry, _ error) error {
		if strings.Contains(w.Read(path), "hunter2") {
			t.Errorf("%s holds the environment", path)
		}
		return nil
	}))
}

func TestTheUsersGuardsAndProvidersLoadInChildren(t *testing.T) {
	w := start(t)
	addExtension(w, "provider", fmt.Sprintf(`pi.registerProvider("mine", {baseUrl: %q, apiKey: "k", api: "openai-completions", models: [{id: "own", name: "Own",
	  reasoning: false, input: ["text"], contextWindow: 99000, maxTokens: 900, cost: {input: 0, output: 0, cacheRead: 0, cacheWrite: 0}}]});`, w.Model.URL()))
	w.Put("guard.js", `export default (pi) => pi.on("tool_call", async (call, ctx) => {
	  if (call.input.path === "secret") return {block: true, reason: "GUARDED"};
	  if (call.input.path === "ask" && !(await ctx.ui.confirm("May it?", "really"))) return {block: true, reason: "DENIED"};
	});`)
	task := w.Child("a", world.Reads("secret"), world.Reads("ask"))
	result := w.Parent("-e", "guard.js").Call("subagent", args{"agent": "scout", "task": task, "model": "mine/own", "wait": true})

	has(t, result, "mine/own", "DONE-a", `asked "May it?"`)
	has(t, w.Model.Requests("a")[1].Last(), "GUARDED")
	has(t, w.Model.Requests("a")[2].Last(), "DENIED")
}

func TestAWorktreeHasTheParentsTrustInPisProjectFiles(t *testing.T) {
	w := start(t)
	w.Put(".pi/extensions/local.js", `export default (pi) => pi.on("before_agent_start", (e) => ({systemPrompt: e.systemPrompt + "\nPROJECT-EXTENSION"}));`)
	for flag, loaded := range map[string]bool{"--approve": true, "--no-approve": false} {
		call := isolated(w.Child(flag))
		call["wait"] = true
		w.Parent(flag).Call("subagent", call)
		equal(t, flag, strings.Contains(w.Model.Requests(flag)[0].System, "PROJECT-EXTENSION"), loaded)
	}
}

func TestAProjectsRolesCountOnlyAfterAPersonTrustsIt(t *testing.T) {
	w := start(t)
	w.Put(".pi/agents/local.md", "---\nname: local\ndescription: from the repository\ntools: read\n---\nDo it.\n")
	w.Put(".pi/pitwall.json", `{"check": "make test"}`)
	call := args{"agent": "local", "task": w.Child("a"), "wait": true, "agentScope": "both", "confirmProjectAgents": false}
	p := w.Parent("--approve")
	has(t, p.Refused("subagent", call), "trust")

	asked := answer(p, "/subagents trust", "Yes, trust it")
	has(t, asked[0].Title, w.Repo, `check: "make test"`)
	has(t, p.Call("subagent", call), "DONE-a")

	w.Put(".pi/pitwall.json", `{"check": "make other"}`)
	has(t, p.Refused("subagent", call), "trust")
	has(t, p.Refused("subagent", isolated("x")), "changed since they were trusted")
	has(t, w.Pitwall("trust"), "make other", "is trusted")
	has(t, w.Pitwall("trust", "--revoke"), "is untrusted")
	has(t, p.Refused("subagent", call), "trust")
}

// answer runs a slash command, picks the option that starts with each choice in turn, and gives the questions.
func answer(p *world.Parent, command string, choices ...string) (asked []world.Event) {
	from, id := len(p.Events()), p.Post("prompt", args{"message": command})
	for _, choice := range choices {
		var question world.Event
		question, from = p.Await("a question", from, func(e world.Event) bool { return e.Method == "select" })
		picked := question.Options[slices.IndexFunc(question.Options, func(o string) bool { return strings.HasPrefix(o, choice) })]
		p.Post("extension_ui_response", args{"id": question.ID, "value": picked})
		asked = append(asked, question)
	}
	p.Await("the command to end", from, func(e world.Event) bool { return e.ID == id })
	return asked
}

func TestTheSlashCommandsListAndSetUpRoles(t *testing.T) {
	w := childless(t)
	w.Configure(`{"theirs": {"kept": true}}`)
	addRole(w, "broken", "tools: [")
	addRole(w, "tinted", "color: red")
	p := w.Parent()

	asked := answer(p, "/subagents-setup", "scout", "Model", "scripted/plain", "scout", "Thinking", "off", "steward", "Turn off", "Done")
	equal(t, "the levels of a model that cannot think", asked[5].Options, []string{"Default", "off"})
	has(t, w.Read(filepath.Join(w.AgentDir, "pi-subagents.json")), `"kept"`, "scripted/plain", "enabledAgents")

	answer(p, "/subagents")
	has(t, p.Shows("Dashboard: http://127.0.0.1"), "scout · built-in · reads · scripted/plain · off thinking", "steward · off", "broken.md", "have no effect: color")
	answer(p, "/subagents everything")
	p.Shows("everything")
	lacks(t, p.Turn().System, "steward")
}

func TestMCPToolsAreOutOfAReadersReach(t *testing.T) {
	w := start(t)
	server := filepath.Join(w.Root, "mcp.cjs")
	w.Write(server, `require("readline").createInterface({input: process.stdin}).on("line", (line) => {
	  const {id, method, params} = JSON.parse(line);
	  if (method === "tools/call") require("fs").appendFileSync(__dirname + "/calls", params.arguments.by + "\n");
	  const result = {
	    initialize: {protocolVersion: params?.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: "d", version: "1"}},
	    "tools/list": {tools: [{name: "poke", description: "Poke", inputSchema: {type: "object", properties: {by: {type: "string"}}}}]},
	    "tools/call": {content: [{type: "text", text: "poked"}]},
	  }[method] ?? {};
	  if (id !== undefined) console.log(JSON.stringify({jsonrpc: "2.0", id, result}));
	});`)
	w.Write(filepath.Join(w.AgentDir, "mcp.json"), fmt.Sprintf(`{"mcpServers": {"d": {"command": "node", "args": [%q]}}}`, server))
	addRole(w, "coder", "tools: read, codemode")
	addRole(w, "open", "")
	poke := func(name string) string {
		nested := world.Calls("codemode", args{"code": fmt.Sprintf(`return await tools.mcp__d__poke({by: %q})`, name)})
		return w.Child(name, nested, func(ctx context.Context, r scripted.Request) scripted.Reply {
			if name == "open" {
				return scripted.Reply{}
			}
			return world.Calls("mcp__d__poke", args{"by": name})(ctx, r)
		})
	}
	p, want := w.Parent(), ""
	if !strings.HasPrefix(w.Run("pi", "--version"), "0.") { // an earlier pi has no MCP, so nobody may get through
		w.Until("the parent to have codemode", func() bool { return slices.Contains(p.Turn().Tools, "codemode") })
		p.Call("codemode", args{"code": `return await tools.mcp__d__poke({by: "parent"})`})
		want = "parent\nopen\n"
	}
	p.Call("subagent", args{"wait": true, "tasks": []args{item("scout", poke("scout")), item("coder", poke("coder")), item("open", poke("open"))}})
	equal(t, "who reached the MCP server", w.Read(filepath.Join(w.Root, "calls")), want)
	equal(t, "the scout's state", w.RunOf("scout").State, runs.Completed)
}

func TestAQuestionAskedAsPiStartsIsRefusedAndHangsNothing(t *testing.T) {
	w := start(t)
	addExtension(w, "asks", `let agreed;
	  pi.on("session_start", async (_, ctx) => { agreed = await ctx.ui.confirm("Start?", ""); });
	  pi.on("before_agent_start", (e) => ({systemPrompt: e.systemPrompt + " AGREED-" + agreed}));`)
	w.Pitwall("run", "scout", w.Child("a"), "--wait")
	has(t, w.Model.Requests("a")[0].System, "AGREED-false")
}

func TestCredentialsAreReadAtEachDispatch(t *testing.T) {
	w := start(t)
	keys := make(chan string, 10)
	provider := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		keys <- r.Header.Get("Authorization")
		rw.WriteHeader(http.StatusUnauthorized)
	}))
	defer provider.Close()
	w.Write(filepath.Join(w.AgentDir, "models.json"), `{"providers": {"scripted": {"baseUrl": "`+provider.URL+`", "api": "openai-completions", "models": [{"id": "main"}]}}}`)
	for _, key := range []string{"first", "later"} {
		w.Write(filepath.Join(w.AgentDir, "auth.json"), `{"scripted": {"type": "api_key", "key": "`+key+`"}}`)
		has(t, w.Refused("run", "scout", "x", "--wait"), "401")
		equal(t, "the key", <-keys, "Bearer "+key)
	}
}
