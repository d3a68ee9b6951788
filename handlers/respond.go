package handlers

import (
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"pitwall/runs"
)

// Failure is the body of every error of the API.
type Failure struct {
	Error string    `json:"error"`
	Code  runs.Code `json:"code,omitempty"`
	Field string    `json:"field,omitempty"`
}

// explain is the one place where errors become statuses. It logs those that are the server's own fault.
func explain(r *http.Request, err error) (int, Failure) {
	if _, big := errors.AsType[*http.MaxBytesError](err); big {
		err = runs.Errorf(runs.TooLarge, "The request is larger than the limit of %d MiB. Put long material in files and name those.", maxBody>>20)
	}
	e, known := errors.AsType[*runs.Error](err)
	if !known {
		if r.Context().Err() == nil {
			slog.Error("request failed", "path", r.URL.Path, "err", err)
		}
		return http.StatusInternalServerError, Failure{Error: runs.Plain(err.Error())}
	}
	return map[runs.Code]int{
		runs.Invalid: http.StatusBadRequest, runs.NotFound: http.StatusNotFound,
		runs.Refused: http.StatusConflict, runs.TooLarge: http.StatusRequestEntityTooLarge, runs.Closing: http.StatusServiceUnavailable,
	}[e.Code], Failure{Error: runs.Plain(err.Error()), Code: e.Code, Field: e.Field}
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}

func fail(w http.ResponseWriter, r *http.Request, err error) {
	status, failure := explain(r, err)
	writeJSON(w, status, failure)
}

// decode reads a JSON body. An empty one is an empty object.
func decode(body io.Reader, into any) error {
	err := json.NewDecoder(body).Decode(into)
	if _, big := errors.AsType[*http.MaxBytesError](err); big {
		return err
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return runs.FieldErrorf(wrong.Field, "%q cannot be a JSON %s. Correct its type, or leave it out.", wrong.Field, wrong.Value)
	} else if err != nil && !errors.Is(err, io.EOF) {
		return runs.Errorf(runs.Invalid, "The body is not valid JSON: %v.", err)
	}
	return nil
}

// endpoint makes a handler of a function from a JSON body to a JSON answer.
func endpoint[In, Out any](do func(*http.Request, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in In
		var out Out
		err := decode(r.Body, &in)
		if err == nil {
			out, err = do(r, in)
		}
		if err != nil {
			fail(w, r, err)
		} else {
			writeJSON(w, http.StatusOK, out)
		}
	}
}

// none is an empty body.
type none struct{}

// stream starts an answer of JSON lines, and gives the function that sends one.
func stream(w http.ResponseWriter) func(any) error {
	w.Header().Set("Content-Type", "application/x-ndjson")
	return func(line any) error {
		return errors.Join(json.NewEncoder(w).Encode(line), http.NewResponseController(w).Flush())
	}
}

// ParseID reads a run's id, written as 12 or #12.
func ParseID(text string) (int64, error) {
	id, err := strconv.ParseInt(strings.TrimPrefix(strings.TrimSpace(text), "#"), 10, 64)
	if err != nil || id < 1 {
		return 0, runs.FieldErrorf("id", "%q is not a run's id. Give its number, such as 12.", runs.Line(text, 40))
	}
	return id, nil
}

func runID(r *http.Request) (int64, error) { return ParseID(chi.URLParam(r, "id")) }
