package handlers

import (
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"pitwall/runs"
)

// workflowRoutes leave out the dispatch, which is that of runs with chain or reduce.
func (s *Server) workflowRoutes(r chi.Router) {
	r.Get("/", endpoint(func(r *http.Request, _ none) ([]runs.Progress, error) {
		limit, err := queryNumber(r, "limit", defaultListed, maxListed)
		if err != nil {
			return nil, err
		}
		return s.Flows.List(r.Context(), int(limit))
	}))
	r.Get("/{id}", s.onWorkflow(func(*http.Request, int64, none) error { return nil }))
	r.Get("/{id}/result", s.onWorkflow(func(r *http.Request, id int64, _ none) error {
		_, err := s.Flows.Await(r.Context(), id)
		return err
	}))
	r.Post("/{id}/{action}", s.onWorkflow(func(r *http.Request, id int64, o Order) error {
		o.Caller.Key = r.Header.Get(KeyHeader)
		_, err := s.actOnWorkflow(r.Context(), chi.URLParam(r, "action"), id, o)
		return err
	}))
}

// onWorkflow makes a handler that does something to the path's workflow, and answers with how that then stands.
func (s *Server) onWorkflow[In any](do func(*http.Request, int64, In) error) http.HandlerFunc {
	return endpoint(func(r *http.Request, in In) (runs.Progress, error) {
		id, err := ParseWorkflowID(chi.URLParam(r, "id"))
		if err == nil {
			err = do(r, id, in)
		}
		if err != nil {
			return runs.Progress{}, err
		}
		return s.Flows.Progress(r.Context(), id)
	})
}

// NamesWorkflow reports whether an id is written as a workflow's, such as w3, and not as a run's.
func NamesWorkflow(id string) bool {
	return strings.HasPrefix(strings.ToLower(strings.Trim(id, " #")), "w")
}

// ParseWorkflowID reads a workflow's id, written as w3 or 3.
func ParseWorkflowID(text string) (int64, error) {
	id, err := ParseID(strings.TrimPrefix(strings.ToLower(strings.Trim(text, " #")), "w"))
	if err != nil {
		return 0, runs.FieldErrorf("id", "%q is not a workflow's id. Give one such as w3.", runs.Line(text, 40))
	}
	return id, nil
}
