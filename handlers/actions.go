package handlers

import (
	"context"

	"pitwall/runs"
	"pitwall/runs/engine"
)

// Order is the arguments of an action on a run.
type Order struct {
	Objective string `json:"objective"`
	// Markers lets apply write conflict markers.
	Markers bool        `json:"markers"`
	Answer  runs.Answer `json:"answer"`
	// Digest names the contracts that a person approves.
	Digest string        `json:"digest"`
	Caller engine.Caller `json:"caller"`
}

// act carries out an action, for the API, the tools and the forms alike. It gives the run to look at next.
func (s *Server) act(ctx context.Context, action string, id int64, o Order) (next int64, err error) {
	e, c := s.Engine, o.Caller
	switch action {
	case "steer":
		err = e.Steer(ctx, c, id, o.Objective)
	case "answer":
		err = e.Answer(ctx, id, o.Answer)
	case "park", "stop":
		id, err = s.Flows.HaltRun(ctx, c, runs.Event(action), id)
	case "resume":
		id, err = s.Flows.Resume(ctx, c, id, o.Objective)
	case "fork":
		id, err = e.Fork(ctx, c, id, o.Objective)
	case "apply":
		err = s.Flows.Apply(ctx, c, id, o.Markers)
	case "resolve":
		err = s.Flows.Resolve(ctx, c, id)
	case "discard":
		err = e.Discard(ctx, c, id)
	case "undo":
		err = e.Undo(ctx, c, id)
	default:
		err = runs.Errorf(runs.NotFound, "A run has no action %q. It has steer, answer, park, stop, resume, fork, apply, resolve, discard and undo.", runs.Line(action, 40))
	}
	return id, err
}

// actOnWorkflow is act for a whole workflow. After park or stop, it gives the run that has the result.
func (s *Server) actOnWorkflow(ctx context.Context, action string, id int64, o Order) (bearer int64, err error) {
	switch action {
	case "resume":
		return 0, s.Flows.Continue(ctx, o.Caller, id, o.Objective)
	case "approve":
		return 0, s.Flows.Approve(ctx, o.Caller, id, o.Digest)
	case "decline":
		return 0, s.Flows.Decline(ctx, o.Caller, id)
	case "steer":
		return 0, s.Flows.Steer(ctx, o.Caller, id, o.Objective)
	case "park", "stop":
		return s.Flows.Halt(ctx, o.Caller, runs.Event(action), id)
	}
	return 0, runs.Errorf(runs.NotFound, "A workflow has no action %q. It has steer, park, stop and resume, and a plan also approve and decline.", runs.Line(action, 40))
}

// wait names what a call waits for: a workflow, or else runs.
type wait struct {
	Runs     []int64 `json:"runs"`
	Workflow int64   `json:"workflow,omitempty"`
}

func awaited(receipt runs.Receipt) wait {
	if receipt.Workflow != nil {
		return wait{Workflow: receipt.Workflow.ID}
	}
	return wait{Runs: receipt.IDs()}
}

// await gives the runs that have the results, once there are results.
func (s *Server) await(ctx context.Context, w wait) ([]int64, error) {
	if w.Workflow == 0 {
		return w.Runs, s.Engine.Await(ctx, w.Runs)
	}
	bearer, err := s.Flows.Await(ctx, w.Workflow)
	return []int64{bearer}, err
}
