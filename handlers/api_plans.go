package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/runs/flow"
)

// PlanOrder is a request about the plan of the checkout that holds the caller's directory.
type PlanOrder struct {
	flow.PlanRequest
	Caller engine.Caller `json:"caller"`
}

// planRoutes go by directory. A plan is also a workflow, and is approved and awaited by its id there.
func (s *Server) planRoutes(r chi.Router) {
	r.Post("/", endpoint(func(r *http.Request, o PlanOrder) (runs.Progress, error) {
		id, err := s.Flows.Open(r.Context(), o.Caller, o.PlanRequest)
		if err != nil {
			return runs.Progress{}, err
		}
		return s.Flows.Progress(r.Context(), id)
	}))
	r.Post("/status", endpoint(func(r *http.Request, o PlanOrder) (runs.Progress, error) {
		return s.Flows.Current(r.Context(), o.Caller)
	}))
	r.Post("/abort", endpoint(func(r *http.Request, o PlanOrder) (runs.Progress, error) {
		return s.Flows.Abort(r.Context(), o.Caller)
	}))
}
