package handlers

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"pitwall/runs"
	"pitwall/runs/outbox"
)

const followUp = " will arrive by itself: go on with other work, or end your turn."

// toolCall is one of the main model's calls. The extension sends it again, with the same key, until it is answered.
type toolCall struct {
	parent
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args"`
}

// outcome is the tool's result, unless Await names what is to be waited for, whose results take its place.
type outcome struct {
	outbox.Delivery
	Await    *wait  `json:"await,omitempty"`
	Problems string `json:"problems,omitempty"`
}

func say(text string) outcome {
	return outcome{Text: text, Results: []outbox.Receipt{}}
}

func (s *Server) callTool(r *http.Request, call toolCall) (outcome, error) {
	ctx := context.WithoutCancel(r.Context()) // Esc must not leave a call half done
	switch call.Tool {
	case "subagent":
		return s.subagent(ctx, call)
	case "subagent_control":
		return s.control(ctx, call)
	case "subagent_stop":
		return s.stop(ctx, call)
	}
	return outcome{}, runs.Errorf(runs.NotFound, "This server has no tool %q. Use /reload to update the extension.", runs.Line(call.Tool, 40))
}

func (s *Server) subagent(ctx context.Context, call toolCall) (outcome, error) {
	var request runs.Request
	if err := decode(bytes.NewReader(call.Args), &request); err != nil {
		return outcome{}, err
	}
	receipt, err := s.Flows.Dispatch(ctx, call.caller(), request)
	return started(receipt, request.Wait || !call.HasUI), err
}

func started(receipt runs.Receipt, waits bool) outcome {
	out := say(receipt.Started())
	switch out.Problems = receipt.Problems(); {
	case waits:
		out.Await = new(awaited(receipt))
	case receipt.Workflow != nil:
		out.Text += " The workflow's last answer" + followUp
	default:
		out.Text += " Each result" + followUp
	}
	return out
}

func (s *Server) control(ctx context.Context, call toolCall) (outcome, error) {
	var args struct{ Action, ID, Objective string }
	if err := decode(bytes.NewReader(call.Args), &args); err != nil {
		return outcome{}, err
	}
	action := runs.Word(args.Action)
	if !slices.Contains([]string{"steer", "park", "resume", "fork"}, action) {
		return outcome{}, runs.FieldErrorf("action", "%q is no action. Use steer, park, resume or fork; subagent_stop stops a run.", runs.Line(args.Action, 40))
	}
	return s.direct(ctx, call, action, args.ID, args.Objective)
}

// direct carries out a model's action on a run or a workflow.
func (s *Server) direct(ctx context.Context, call toolCall, action, target, objective string) (outcome, error) {
	parse, act, receipt, name := ParseID, s.act, s.runReceipt, "Run #%d"
	if NamesWorkflow(target) {
		parse, act, receipt, name = ParseWorkflowID, s.actOnWorkflow, s.Flows.Receipt, "Workflow w%d"
	}
	id, err := parse(target)
	if err != nil {
		return outcome{}, err
	}
	next, err := act(ctx, action, id, Order{Objective: objective, Caller: call.caller()})
	switch {
	case err != nil:
		return outcome{}, err
	case action == "steer":
		return say(Steered(fmt.Sprintf(name, id))), nil
	case action == "park" || action == "stop":
		return s.collect(ctx, call.parent, []int64{next})
	}
	going, err := receipt(ctx, cmp.Or(next, id))
	return started(going, !call.HasUI), err
}

// Steered is the reply to a steering message. name is that of the run or workflow, such as "Run #3".
func Steered(name string) string { return name + " will read the message after its current step." }

// runReceipt is that of the run's workflow, if the result is to come from there.
func (s *Server) runReceipt(ctx context.Context, id int64) (runs.Receipt, error) {
	receipt, err := s.Engine.Receipt(ctx, id)
	if err == nil && receipt.Runs[0].Conducted {
		return s.Flows.Receipt(ctx, receipt.Runs[0].Workflow)
	}
	return receipt, err
}

func (s *Server) stop(ctx context.Context, call toolCall) (outcome, error) {
	var args struct {
		ID  string
		All bool
	}
	if err := decode(bytes.NewReader(call.Args), &args); err != nil {
		return outcome{}, err
	}
	if args.All == (strings.TrimSpace(args.ID) != "") {
		return outcome{}, runs.Errorf(runs.Invalid, "Give either id, to stop one run, or all: true, to stop all of yours.")
	}
	if args.All {
		ids, err := s.Flows.StopAll(ctx, call.caller())
		if err != nil || len(ids) == 0 {
			return say("You have no live or parked runs."), err
		}
		return s.collect(ctx, call.parent, ids)
	}
	return s.direct(ctx, call, "stop", args.ID, "")
}

func (s *Server) collect(ctx context.Context, p parent, ids []int64) (outcome, error) {
	delivery, err := s.Outbox.Collect(ctx, p.Reader, ids)
	return outcome{Delivery: delivery}, err
}
