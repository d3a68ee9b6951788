package pi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"pitwall/runs"
)

const (
	// briefCommand is the child extension's command, and starts the notice that it answers with.
	briefCommand = "pitwall-brief"
	bootLimit    = time.Minute
	abortLimit   = time.Second
)

// Brief is what the child extension enforces.
type Brief struct {
	// Prompt is added to the system prompt.
	Prompt string   `json:"prompt"`
	Tools  []string `json:"tools"`
	// Home is the worktree, if any. The edit and write tools cannot reach a Fenced directory, except within Home.
	Home   string   `json:"home"`
	Fenced []string `json:"fenced"`
	// Metered has the child ask before each model request.
	Metered bool `json:"metered,omitempty"`
	// Consults describes the roles that the child may call. Without it, the child has no subagent tool.
	Consults string `json:"consults,omitempty"`
}

// Driver speaks to one child. Only one goroutine may use it.
type Driver struct{ Child }

type command map[string]any

// Refused is a command that pi answered with an error.
type Refused struct{ Reason string }

func (r *Refused) Error() string { return r.Reason }

// Start opens a child and briefs it. It sends nothing to a model, so it is always safe to try again.
func Start(ctx context.Context, place Placement, spec Spec, brief Brief) (Driver, error) {
	d, _, err := boot(ctx, place, spec, &brief)
	return d, err
}

// boot, given no brief, gives the facts of the new pi.
func boot(ctx context.Context, place Placement, spec Spec, brief *Brief) (Driver, Facts, error) {
	child, err := place.Open(ctx, spec)
	if err != nil {
		return Driver{}, Facts{}, err
	}
	d := Driver{child}
	facts, err := d.brief(ctx, brief)
	if err != nil {
		_ = d.Close()
	}
	return d, facts, err
}

func (d Driver) brief(ctx context.Context, brief *Brief) (Facts, error) {
	// A command that pi does not know would go to the model as a prompt.
	var known struct{ Commands []struct{ Name string } }
	if err := d.call(ctx, command{"type": "get_commands"}, &known, nil); err != nil {
		return Facts{}, err
	}
	if !slices.Contains(known.Commands, struct{ Name string }{briefCommand}) {
		return Facts{}, errors.New("pi did not load Pitwall's child extension")
	}
	text, _ := json.Marshal(brief)
	// pi reports success even when a command throws, so only the notice counts.
	var facts Facts
	problem := errors.New("the child extension did not take its brief")
	err := d.call(ctx, command{"type": "prompt", "message": "/" + briefCommand + " " + string(text)}, nil, func(r Record) {
		if answer, ours := strings.CutPrefix(r.Text, briefCommand+" "); ours {
			problem = json.Unmarshal([]byte(answer), &facts)
		} else if r.Type == "extension_error" && problem != nil {
			problem = fmt.Errorf("%w: %s", problem, r.Error)
		}
	})
	if err != nil {
		return Facts{}, err
	}
	return facts, problem
}

// Use sets the model and the thinking level. It gives the level as clamped, and the model's context window.
func (d Driver) Use(ctx context.Context, model, thinking string) (clamped string, window int64, err error) {
	provider, id, _ := strings.Cut(model, "/")
	if err := d.call(ctx, command{"type": "set_model", "provider": provider, "modelId": id}, nil, nil); err != nil {
		return "", 0, err
	}
	if thinking != "" {
		if err := d.call(ctx, command{"type": "set_thinking_level", "level": thinking}, nil, nil); err != nil {
			return "", 0, err
		}
	}
	var state struct {
		ThinkingLevel string
		Model         struct{ ContextWindow int64 }
	}
	err = d.call(ctx, command{"type": "get_state"}, &state, nil)
	return state.ThinkingLevel, state.Model.ContextWindow, err
}

// Prompt starts an idle child on the messages, which reach its session in their order.
func (d Driver) Prompt(messages []string) {
	d.send(command{"type": "clear_queue"})
	for _, later := range messages[1:] {
		d.Steer(later)
	}
	d.send(command{"type": "prompt", "message": messages[0]})
}

// Steer queues a message for the end of the current tool calls.
func (d Driver) Steer(message string) { d.send(command{"type": "steer", "message": message}) }

// SkipRetries ends pi's own retries of a failed request, without touching the user's settings.
func (d Driver) SkipRetries() { d.send(command{"type": "abort_retry"}) }

// Answer replies to a dialog.
func (d Driver) Answer(a runs.Answer) {
	d.send(command{"type": "extension_ui_response", "id": a.Dialog, "cancelled": a.Cancelled, "confirmed": a.Confirmed, "value": a.Value})
}

// Grant answers the plea in the record with this id. For a consult, the text is the tool's result.
func (d Driver) Grant(id, text string) { d.Answer(runs.Answer{Dialog: id, Value: "+" + text}) }

// Deny refuses a plea.
func (d Driver) Deny(id, reason string) { d.Answer(runs.Answer{Dialog: id, Value: "-" + reason}) }

// Finish has the child save the answer that it is receiving, which is paid for, and start nothing more.
func (d Driver) Finish(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, orphanGrace)
	defer cancel()
	_ = d.call(ctx, command{"type": "prompt", "message": "/pitwall-finish"}, nil, nil) // Interrupt deals with a child that does not obey
}

// Interrupt ends the child's turn, so that its session records the tool call that was cut off.
func (d Driver) Interrupt() {
	ctx, cancel := context.WithTimeout(context.Background(), abortLimit)
	defer cancel()
	d.send(command{"type": "clear_queue"})
	_ = d.call(ctx, command{"type": "abort"}, nil, nil) // Close deals with a child that does not obey
}

// send ignores errors: a child that cannot be written to has gone or hangs, and its records show that.
func (d Driver) send(c command) { _ = d.Send(c) }

// call sends a command and reads up to its response. It cancels any dialog on the way, and shows other records to see.
func (d Driver) call(ctx context.Context, c command, reply any, see func(Record)) error {
	ctx, cancel := context.WithTimeoutCause(ctx, bootLimit, fmt.Errorf(
		"pi did not answer within %s; one of its extensions may be waiting for input as it starts", bootLimit))
	defer cancel()
	c["id"] = c["type"]
	d.send(c)
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case r, open := <-d.Records():
			_, asks := r.Dialog(0)
			switch {
			case !open:
				return d.Close()
			case asks:
				d.Answer(runs.Answer{Dialog: r.ID, Cancelled: true})
			case r.Type != Response || r.ID != c["id"]:
				if see != nil {
					see(r)
				}
			case !r.Success:
				return &Refused{r.Error}
			case reply == nil:
				return nil
			default:
				return json.Unmarshal(r.Data, reply)
			}
		}
	}
}
