package handlers

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"pitwall/runs"
	"pitwall/runs/outbox"
)

const followUp = " Each result will arrive by itself: go on with other work, or end your turn."

// toolCall is one of the main model's calls. The extension sends it again, with the same key, until it is answered.
type toolCall struct {
	parent
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args"`
}

// outcome is the tool's result, unless Await names runs whose results take its place.
type outcome struct {
	outbox.Delivery
	Await    []int64 `json:"await,omitempty"`
	Problems string  `json:"problems,omitempty"`
}

func say(text string) outcome {
	return outcome{Delivery: outbox.Delivery{Text: text, Results: []outbox.Receipt{}}}
}

func (s *Server) callTool(r *http.Request, call toolCall) (outcome, error) {
	switch call.Tool {
	case "subagent":
		return s.subagent(r.Context(), call)
	case "subagent_control":
		return s.control(r.Context(), call)
	case "subagent_stop":
		return s.stop(r.Context(), call)
	}
	return outcome{}, runs.Errorf(runs.NotFound, "This server has no tool %q. Use /reload to update the extension.", runs.Line(call.Tool, 40))
}

func (s *Server) subagent(ctx context.Context, call toolCall) (outcome, error) {
	var request runs.Request
	if err := decode(bytes.NewReader(call.Args), &request); err != nil {
		return outcome{}, err
	}
	receipt, err := s.Engine.Dispatch(ctx, call.caller(), request)
	return started(receipt, request.Wait || !call.HasUI), err
}

func started(receipt runs.Receipt, wait bool) outcome {
	out := say(receipt.Started())
	if out.Problems = receipt.Problems(); wait {
		out.Await = receipt.IDs()
	} else {
		out.Text += followUp
	}
	return out
}

func (s *Server) control(ctx context.Context, call toolCall) (outcome, error) {
	var args struct{ Action, ID, Objective string }
	if err := decode(bytes.NewReader(call.Args), &args); err != nil {
		return outcome{}, err
	}
	action := strings.ToLower(strings.TrimSpace(args.Action))
	if !slices.Contains([]string{"steer", "park", "resume", "fork"}, action) {
		return outcome{}, runs.FieldErrorf("action", "%q is no action. Use steer, park, resume or fork; subagent_stop stops a run.", runs.Line(args.Action, 40))
	}
	id, err := ParseID(args.ID)
	if err == nil {
		id, err = s.act(ctx, action, id, Order{Objective: args.Objective, Caller: call.caller()})
	}
	switch {
	case err != nil:
		return outcome{}, err
	case action == "steer":
		return say(fmt.Sprintf("Run #%d will read the message after its current step.", id)), nil
	case action == "park":
		return s.collect(ctx, call.parent, []int64{id})
	}
	receipt, err := s.Engine.Receipt(ctx, id)
	return started(receipt, !call.HasUI), err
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
		ids, err := s.Engine.StopAll(ctx, call.caller())
		if err != nil || len(ids) == 0 {
			return say("You have no live or parked runs."), err
		}
		return s.collect(ctx, call.parent, ids)
	}
	id, err := ParseID(args.ID)
	if err == nil {
		err = s.Engine.Stop(ctx, call.caller(), id)
	}
	if err != nil {
		return outcome{}, err
	}
	return s.collect(ctx, call.parent, []int64{id})
}

func (s *Server) collect(ctx context.Context, p parent, ids []int64) (outcome, error) {
	delivery, err := s.Outbox.Collect(ctx, p.Reader, ids)
	return outcome{Delivery: delivery}, err
}
