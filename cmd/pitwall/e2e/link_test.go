package e2e

import (
	"os"
	"syscall"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
)

func TestEscEndsACallToAServerThatHangs(t *testing.T) {
	w := childless(t)
	p := w.Parent()
	p.Call("subagent_stop", args{"all": true})
	server, err := os.FindProcess(w.Server().PID)
	w.Must(err)
	w.Must(server.Signal(syscall.SIGSTOP))
	turn := p.Begin(scripted.Call{Tool: "subagent", Args: item("scout", w.Child("a"))})
	p.Await("the call", turn, func(e world.Event) bool { return e.Type == "tool_execution_start" })
	p.Send("abort", nil)
	if text, failed := p.Finish(turn); !failed {
		t.Errorf("the call gave %q", text)
	}
}
