package world

import (
	"context"
	"fmt"
	"sync"

	"pitwall/agents/scripted"
)

// Args are a tool's arguments.
type Args = map[string]any

// Child scripts a child, one step for each turn, and gives its task. After the last step, and for a step
// that replies with nothing, it answers DONE-<name>.
func (w *World) Child(name string, steps ...scripted.Script) string {
	w.Model.Script(name, func(ctx context.Context, r scripted.Request) (reply scripted.Reply) {
		if r.Turn < len(steps) {
			reply = steps[r.Turn](ctx, r)
		}
		if reply.Text == "" && reply.Calls == nil && reply.Status == 0 {
			reply.Text = "DONE-" + name
		}
		return reply
	})
	return fmt.Sprintf("[[%s]] do part %[1]s", name)
}

// Asked waits until the named child has made so many requests, and gives them.
func (w *World) Asked(name string, requests int) []scripted.Request {
	w.T.Helper()
	w.Until(fmt.Sprintf("request %d of %s", requests, name), func() bool { return len(w.Model.Requests(name)) >= requests })
	return w.Model.Requests(name)
}

// Replies is a step that always gives this reply.
func Replies(reply scripted.Reply) scripted.Script {
	return func(context.Context, scripted.Request) scripted.Reply { return reply }
}

// Says is a step that answers.
func Says(text string) scripted.Script { return Replies(scripted.Reply{Text: text}) }

// Calls is a step that calls a tool.
func Calls(tool string, args Args) scripted.Script {
	return Replies(scripted.Reply{Calls: []scripted.Call{{Tool: tool, Args: args}}})
}

// Reads is a step that reads a file.
func Reads(path string) scripted.Script { return Calls("read", Args{"path": path}) }

// Writes is a step that writes a file.
func Writes(path, content string) scripted.Script {
	return Calls("write", Args{"path": path, "content": content})
}

// Edits is a step that replaces text in a file.
func Edits(path, old, replacement string) scripted.Script {
	return Calls("edit", Args{"path": path, "edits": []Args{{"oldText": old, "newText": replacement}}})
}

// Shell is a step that runs a command.
func Shell(command string) scripted.Script { return Calls("bash", Args{"command": command}) }

// Does is a step in which the test acts, and the child then gives its answer.
func Does(act func()) scripted.Script {
	return func(context.Context, scripted.Request) scripted.Reply { act(); return scripted.Reply{} }
}

// Gate holds children at a step until the test opens it.
type Gate struct {
	// Open lets every held child go on, now and later.
	Open   func()
	opened chan struct{}
}

// NewGate makes a closed gate.
func NewGate() Gate {
	opened := make(chan struct{})
	return Gate{sync.OnceFunc(func() { close(opened) }), opened}
}

// Then is a step that waits for the gate, and then takes the given step.
func (g Gate) Then(step scripted.Script) scripted.Script {
	return func(ctx context.Context, r scripted.Request) scripted.Reply {
		select {
		case <-g.opened:
			return step(ctx, r)
		case <-ctx.Done():
			return scripted.Reply{}
		}
	}
}

// Hold is a step that waits for the gate, and then gives the child's answer.
func (g Gate) Hold() scripted.Script { return g.Then(Says("")) }
