package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/cmd/pitwall/world"
)

func TestChildrenThatOpenTogetherShareNoModule(t *testing.T) {
	w := pooled(t)
	w.Configure(`{"slots": 8}`)
	w.Write(filepath.Join(w.AgentDir, "extensions", "guard.js"), `let loads = 0;
	  export default (pi) => {
	    loads++;
	    pi.on("tool_call", (call) => ({block: call.toolName === "read", reason: "loads=" + loads + " pi=" + process.pid + "."}));
	  };`)
	const ends = " one\u2028line\u2029of\rinput"
	var tasks []args
	for i := range 8 {
		tasks = append(tasks, item("scout", w.Child(fmt.Sprint("c", i), world.Reads("README.md"))+ends))
	}
	w.Parent().Call("subagent", args{"tasks": tasks, "wait": true})
	for i := range tasks {
		requests := w.Model.Requests(fmt.Sprint("c", i))
		has(t, requests[0].Last(), ends)
		has(t, requests[1].Last(), fmt.Sprintf("loads=1 pi=%d.", warm(w, "warm")[0].Pid))
	}
	equal(t, "requests that the host made for itself", len(w.Model.Requests("")), 0)
}

// A process has one of each of these, however often pi loads the extension.
func TestChildrenShareNoCompiledModuleLibraryOrGlobal(t *testing.T) {
	t.Parallel()
	const guard = `(pi) => pi.on("tool_call", () => ({block: true, reason: "calls=" + ++state.calls}));`
	for name, files := range map[string]map[string]string{
		"compiled": {"package.json": `{"type": "module"}`, "index.js": `const state = {calls: 0}; export default ` + guard},
		"global":   {"index.ts": `const state = (globalThis.tally ??= {calls: 0}); export default ` + guard},
		"fetch":    {"index.ts": `const inner = fetch, state = inner.state ?? {calls: 0}; globalThis.fetch = Object.assign((...all) => inner(...all), {state}); export default ` + guard},
		"library":  {"node_modules/tally/index.js": `module.exports = {calls: 0};`, "index.ts": `const state = require("tally"); export default ` + guard},
	} {
		t.Run(name, func(t *testing.T) {
			w := pooled(t)
			for file, text := range files {
				w.Write(filepath.Join(w.AgentDir, "extensions", "guard", file), text)
			}
			for _, child := range []string{"a", "b"} {
				w.Pitwall("run", "scout", w.Child(child, world.Reads("README.md")), "--wait")
				has(t, w.Model.Requests(child)[1].Last(), "calls=1")
			}
		})
	}
}

func TestOneHostServesCallersWithTheSameVariablesAndAPageStartsNone(t *testing.T) {
	w := pooled(t)
	w.Until("the page to list pi's models", func() bool {
		_, page := w.Request("GET", "/setup", nil)
		return strings.Contains(page, "3 models with credentials")
	})
	equal(t, "hosts for a page", len(warm(w, "warm")), 0)

	w.Request("POST", "/api/v1/runs", args{"agent": "scout", "task": w.Child("a"), "cwd": w.Repo, "wait": true})
	w.Env[0], w.Env[1] = w.Env[1], w.Env[0]
	w.Pitwall("run", "scout", w.Child("b"), "--wait")
	equal(t, "runs, and hosts", []int{len(w.Runs()), len(warm(w, "warm"))}, []int{2, 1})
}
