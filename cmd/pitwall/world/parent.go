package world

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"pitwall/agents/extension"
	"pitwall/agents/proc"
	"pitwall/agents/scripted"
)

// Event is a line of a parent's output.
type Event struct {
	Type, ID, Method, Title, Error string
	Success, IsError               bool
	Options, WidgetLines           []string
	StatusText                     string
	Result                         struct{ Content []struct{ Text string } }
	Data                           json.RawMessage
	// Line is the whole of it.
	Line string `json:"-"`
}

// Parent is a real pi in RPC mode, whose model does what the test says.
type Parent struct {
	w      *World
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	exited chan struct{}
	stderr proc.Tail
	// Script names its conversation to the model.
	Script string

	mu     sync.Mutex
	events []Event
}

// planned holds the tool calls that a prompt is to make, by that prompt's text.
var planned sync.Map

// Install adds the extension as `pitwall install` does, without its look at pi.
func (w *World) Install() { w.T.Helper(); w.Must(extension.Install(w.AgentDir, Binary())) }

// Parent starts a pi in the repository, with the extension and these arguments.
func (w *World) Parent(args ...string) *Parent {
	w.T.Helper()
	if _, installed := extension.Installed(w.AgentDir); !installed {
		w.Install()
	}
	return w.Pi(args...)
}

// Pi starts a pi with whatever is installed.
func (w *World) Pi(args ...string) *Parent {
	w.T.Helper()
	p := &Parent{w: w, cmd: w.Command("pi", append([]string{"--mode", "rpc"}, args...)...), exited: make(chan struct{}), Script: "parent-" + rand.Text()}
	w.Model.Script(p.Script, followPlan)
	p.cmd.Stderr = &p.stderr
	stdout, err := p.cmd.StdoutPipe()
	w.Must(err)
	p.stdin, err = p.cmd.StdinPipe()
	w.Must(errors.Join(err, p.cmd.Start()))
	go p.read(bufio.NewReader(stdout))
	p.Send("get_state", nil)
	return p
}

// Reopen starts another pi on this one's session file.
func (p *Parent) Reopen(file string) *Parent {
	p.w.T.Helper()
	other := p.w.Parent("--session", file)
	other.Script = p.Script
	return other
}

func followPlan(_ context.Context, r scripted.Request) scripted.Reply {
	for _, message := range slices.Backward(r.Messages) {
		if calls, found := planned.LoadAndDelete(message.Text); found {
			return scripted.Reply{Calls: calls.([]scripted.Call)}
		}
	}
	return scripted.Reply{Text: "ok"}
}

func (p *Parent) read(stdout *bufio.Reader) {
	defer close(p.exited)
	for {
		line, err := stdout.ReadString('\n')
		if err != nil {
			_ = p.cmd.Wait()
			return
		}
		event := Event{Line: line}
		_ = json.Unmarshal([]byte(line), &event) // fields of other shapes stay empty
		p.mu.Lock()
		p.events = append(p.events, event)
		p.mu.Unlock()
	}
}

// Events gives all that pi has written.
func (p *Parent) Events() []Event {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clip(p.events)
}

// Await waits for an event, from the given place on, and gives it with the place after it.
func (p *Parent) Await(what string, from int, is func(Event) bool) (event Event, next int) {
	p.w.T.Helper()
	p.w.Until(what, func() bool {
		events := p.Events()[from:]
		if i := slices.IndexFunc(events, is); i >= 0 {
			event, next = events[i], from+i+1
			return true
		}
		select {
		case <-p.exited:
			p.w.T.Fatal(p.stderr.Explain(errors.New("pi exited before " + what)))
		default:
		}
		return false
	})
	return event, next
}

// Shows waits for an event that holds the text, and gives its line.
func (p *Parent) Shows(text string) string {
	p.w.T.Helper()
	event, _ := p.Await(text, 0, func(e Event) bool { return strings.Contains(e.Line, text) })
	return event.Line
}

// Post sends a command without waiting, and gives its id.
func (p *Parent) Post(kind string, fields Args) string {
	command := Args{"id": rand.Text(), "type": kind}
	maps.Copy(command, fields)
	_ = json.NewEncoder(p.stdin).Encode(command) // a dead pi shows in the wait that follows
	return command["id"].(string)
}

// Send sends a command and gives its response.
func (p *Parent) Send(kind string, fields Args) Event {
	p.w.T.Helper()
	from, id := len(p.Events()), p.Post(kind, fields)
	response, _ := p.Await("the response to "+kind, from, func(e Event) bool { return e.Type == "response" && e.ID == id })
	return response
}

// Begin prompts pi to make the calls, as soon as it is idle, and gives the place from which that turn's events come.
func (p *Parent) Begin(calls ...scripted.Call) (from int) {
	p.w.T.Helper()
	prompt := "[[" + p.Script + "]] turn " + rand.Text()
	if len(calls) > 0 {
		planned.Store(prompt, calls)
	}
	p.w.Until("pi to take a prompt", func() bool {
		from = len(p.Events())
		return p.Send("prompt", Args{"message": prompt}).Success
	})
	_, from = p.Await("the turn to start", from, func(e Event) bool { return strings.Contains(e.Line, prompt) })
	return from
}

// Finish waits for the end of the turn, and gives the text of its tool results and whether any was an error.
func (p *Parent) Finish(from int) (text string, failed bool) {
	p.w.T.Helper()
	_, end := p.Await("the turn to settle", from, func(e Event) bool { return e.Type == "agent_settled" })
	for _, e := range p.Events()[from:end] {
		if e.Type == "tool_execution_end" {
			text, failed = text+e.Result.Content[0].Text+"\n", failed || e.IsError
		}
	}
	return text, failed
}

// Call has the model call a tool that must succeed, and gives its result.
func (p *Parent) Call(tool string, args Args) string {
	p.w.T.Helper()
	text, failed := p.Finish(p.Begin(scripted.Call{Tool: tool, Args: args}))
	if failed {
		p.w.T.Fatalf("%s failed: %s", tool, text)
	}
	return text
}

// Refused has the model call a tool that must fail, and gives its error.
func (p *Parent) Refused(tool string, args Args) string {
	p.w.T.Helper()
	text, failed := p.Finish(p.Begin(scripted.Call{Tool: tool, Args: args}))
	if !failed {
		p.w.T.Fatalf("%s succeeded: %s", tool, text)
	}
	return text
}

// Turn takes a turn with no tool call, and gives its request.
func (p *Parent) Turn() scripted.Request {
	p.w.T.Helper()
	p.Finish(p.Begin())
	requests := p.w.Model.Requests(p.Script)
	return requests[len(requests)-1]
}

// Woken waits until the model is sent the text.
func (p *Parent) Woken(text string) {
	p.w.T.Helper()
	p.w.Until("the model to be told "+text, func() bool {
		return slices.ContainsFunc(p.w.Model.Requests(p.Script), func(r scripted.Request) bool { return r.Count(text) > 0 })
	})
}

// SessionFile gives the path of the open session.
func (p *Parent) SessionFile() string {
	p.w.T.Helper()
	var state struct{ SessionFile string }
	p.w.decode(string(p.Send("get_state", nil).Data), &state)
	return state.SessionFile
}

// Kill ends pi as a crash would.
func (p *Parent) Kill() {
	_ = p.cmd.Process.Kill()
	<-p.exited
}

// Quit ends pi as a person would, and gives its last words.
func (p *Parent) Quit() string {
	_ = p.stdin.Close()
	<-p.exited
	return p.stderr.Explain(errors.New("quit")).Error()
}
