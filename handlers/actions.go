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
	Markers bool          `json:"markers"`
	Answer  runs.Answer   `json:"answer"`
	Caller  engine.Caller `json:"caller"`
}

// act carries out an action, for the API, the tools and the forms alike. It gives the run to look at next.
func (s *Server) act(ctx context.Context, action string, id int64, o Order) (next int64, err error) {
	e, c := s.Engine, o.Caller
	switch action {
	case "steer":
		err = e.Steer(ctx, c, id, o.Objective)
	case "answer":
		err = e.Answer(ctx, id, o.Answer)
	case "park":
		err = e.Park(ctx, c, id)
	case "stop":
		err = e.Stop(ctx, c, id)
	case "resume":
		err = e.Resume(ctx, c, id, o.Objective)
	case "fork":
		id, err = e.Fork(ctx, c, id, o.Objective)
	case "apply":
		err = e.Apply(ctx, c, id, o.Markers)
	case "resolve":
		err = e.Resolve(ctx, c, id)
	case "discard":
		err = e.Discard(ctx, c, id)
	case "undo":
		err = e.Undo(ctx, c, id)
	default:
		err = runs.Errorf(runs.NotFound, "A run has no action %q. It has steer, answer, park, stop, resume, fork, apply, resolve, discard and undo.", runs.Line(action, 40))
	}
	return id, err
}
