package e2e

import (
	"fmt"
	"path/filepath"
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
