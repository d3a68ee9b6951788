package handlers

import (
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"pitwall/runs"
	"pitwall/runs/engine"
)

// KeyHeader makes a dispatch, a resume, a fork or a steering message safe to send again.
const KeyHeader = "Idempotency-Key"

const (
	defaultListed = 50
	maxListed     = 10_000
	maxDiff       = 16 << 20
)

func (s *Server) api() http.Handler {
	r := chi.NewRouter()
	r.Use(s.needToken)
	r.NotFound(func(w http.ResponseWriter, r *http.Request) {
		fail(w, r, runs.Errorf(runs.NotFound, "The API has no such path."))
	})

	r.Post("/hello", endpoint(s.hello))
	r.Post("/shutdown", endpoint(func(*http.Request, none) (none, error) { s.Shutdown(); return none{}, nil }))
	r.Post("/links", endpoint(func(_ *http.Request, o LinkOrder) (Link, error) { return Link{s.Link(o)}, nil }))

	r.Get("/runs", endpoint(s.listRuns))
	r.Post("/runs", endpoint(s.dispatch))
	r.Post("/runs/stop", endpoint(func(r *http.Request, o Order) ([]int64, error) {
		ids, err := s.Flows.StopAll(r.Context(), o.Caller)
		return append([]int64{}, ids...), err
	}))
	r.Get("/runs/{id}", endpoint(s.showRun))
	r.Get("/runs/{id}/transcript", endpoint(s.transcript))
	r.Get("/runs/{id}/diff", endpoint(s.diff))
	r.Get("/runs/{id}/result", endpoint(s.result))
	r.Get("/cost", endpoint(s.costs))
	r.Post("/runs/{id}/{action}", endpoint(s.actOnRun))
	r.Get("/recovery", endpoint(func(r *http.Request, _ none) ([]runs.Recovery, error) {
		return s.Engine.Recoveries(r.Context(), "")
	}))

	r.Get("/trust", endpoint(func(r *http.Request, _ none) (engine.Project, error) {
		return s.Engine.Project(r.Context(), engine.Caller{}, r.URL.Query().Get("dir"))
	}))
	r.Post("/trust", endpoint(s.trust))

	r.Post("/agents", endpoint(s.listAgents))
	r.Route("/workflows", s.workflowRoutes)
	r.Route("/plans", s.planRoutes)
	r.Route("/commands", s.commandRoutes)
	r.Route("/parent", s.parentRoutes)
	return r
}

// Hello is a client's greeting, with the time of its binary.
type Hello struct {
	Built time.Time `json:"built"`
}

// Welcome says whether the server is exiting so that the client's newer binary can take over.
type Welcome struct {
	MakingWay bool `json:"makingWay"`
}

func (s *Server) hello(_ *http.Request, h Hello) (Welcome, error) {
	return Welcome{s.MakeWay(h.Built)}, nil
}

// Link signs a browser in, once.
type Link struct {
	URL string `json:"url"`
}

func queryNumber(r *http.Request, name string, absent, limit int64) (int64, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return absent, nil
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 0 || n > limit {
		return 0, runs.FieldErrorf(name, "%s must be a whole number from 0 to %d.", name, limit)
	}
	return n, nil
}

func (s *Server) listRuns(r *http.Request, _ none) ([]runs.View, error) {
	limit, err := queryNumber(r, "limit", defaultListed, maxListed)
	if err != nil {
		return nil, err
	}
	return s.Engine.List(r.Context(), int(max(limit, 1)))
}

// Dispatch is the arguments of the subagent tool, and who asks.
type Dispatch struct {
	runs.Request
	Caller engine.Caller `json:"caller"`
}

// Dispatched is a receipt and, after a wait, the results.
type Dispatched struct {
	runs.Receipt
	Results []runs.Result `json:"results,omitempty"`
}

func (s *Server) dispatch(r *http.Request, d Dispatch) (out Dispatched, err error) {
	d.Caller.Key = r.Header.Get(KeyHeader)
	out.Receipt, err = s.Flows.Dispatch(r.Context(), d.Caller, d.Request)
	if err != nil || !d.Wait {
		return out, err
	}
	ids, err := s.await(r.Context(), awaited(out.Receipt))
	if err != nil {
		return out, err
	}
	out.Runs = out.Runs[:len(ids)]
	for i, id := range ids {
		if out.Runs[i], err = s.Engine.View(r.Context(), id); err != nil {
			return out, err
		}
	}
	if out.Workflow != nil {
		if *out.Workflow, err = s.Engine.Store.Workflow(r.Context(), out.Workflow.ID); err != nil {
			return out, err
		}
	}
	out.Results, err = s.Engine.Store.Latest(r.Context(), ids)
	return out, err
}

// Detail is all that is known of one run.
type Detail struct {
	runs.View
	Attempts []runs.Attempt `json:"attempts"`
	History  []runs.Moment  `json:"history"`
	// Result is the latest, as its parent is told it.
	Result string `json:"result,omitempty"`
}

func (s *Server) viewOf(r *http.Request) (runs.View, error) {
	id, err := runID(r)
	if err != nil {
		return runs.View{}, err
	}
	return s.Engine.View(r.Context(), id)
}

// viewWith is viewOf for a caller that reads more of the run. It reads again if the run moved on meanwhile, so that all agrees.
func (s *Server) viewWith(r *http.Request, read func(runs.View) error) (runs.View, error) {
	view, err := s.viewOf(r)
	for was := runs.State(""); err == nil && view.State != was; {
		if was, err = view.State, read(view); err == nil {
			view, err = s.viewOf(r)
		}
	}
	return view, err
}

func (s *Server) showRun(r *http.Request, _ none) (d Detail, err error) {
	d.View, err = s.viewWith(r, func(view runs.View) (err error) {
		if d.Attempts, err = s.Engine.Store.Attempts(r.Context(), view.ID); err == nil {
			d.History, err = s.Engine.Store.Moments(r.Context(), view.ID)
		}
		return err
	})
	if err != nil {
		return d, err
	}
	latest, err := s.Engine.Store.Latest(r.Context(), []int64{d.ID})
	if len(latest) > 0 && !d.State.Live() {
		d.Result = latest[0].Text
	}
	return d, err
}

// result waits until the run is at rest.
func (s *Server) result(r *http.Request, _ none) (Detail, error) {
	id, err := runID(r)
	if err == nil {
		err = s.Engine.Await(r.Context(), []int64{id})
	}
	if err != nil {
		return Detail{}, err
	}
	return s.showRun(r, none{})
}

// Transcript is a stretch of a run's conversation.
type Transcript struct {
	Entries []runs.Entry `json:"entries"`
	// Next is the offset from which to ask for more.
	Next int64 `json:"next"`
	Live bool  `json:"live"`
}

// transcript, when asked to wait, answers only when there is more or the run is at rest.
func (s *Server) transcript(r *http.Request, _ none) (t Transcript, err error) {
	if t.Next, err = queryNumber(r, "offset", 0, 1<<53); err != nil {
		return t, err
	}
	changed, stop := s.Engine.Feed.Listen(anyChange)
	defer stop()
	for {
		view, err := s.viewOf(r)
		if err != nil {
			return t, err
		}
		entries, next, err := s.Engine.Transcript(view.ID, t.Next)
		t = Transcript{append([]runs.Entry{}, entries...), next, view.State.Live()}
		if err != nil || len(entries) > 0 || !t.Live || !r.URL.Query().Has("wait") || !s.pause(r.Context(), changed, nil) {
			return t, err
		}
	}
}

// Diff is the text of a run's edits.
type Diff struct {
	Patch string `json:"patch"`
	Cut   bool   `json:"cut"`
}

func (s *Server) diff(r *http.Request, _ none) (d Diff, err error) {
	view, err := s.viewOf(r)
	if err == nil {
		d.Patch, d.Cut, err = s.Engine.Diff(r.Context(), view.Run, maxDiff)
	}
	return d, err
}

func (s *Server) actOnRun(r *http.Request, o Order) (runs.View, error) {
	o.Caller.Key = r.Header.Get(KeyHeader)
	id, err := runID(r)
	if err == nil {
		id, err = s.act(r.Context(), chi.URLParam(r, "action"), id, o)
	}
	if err != nil {
		return runs.View{}, err
	}
	return s.Engine.View(r.Context(), id)
}

// Trust approves the project that holds Dir, with the Digest that a person was shown, or takes an approval back.
type Trust struct {
	Dir    string        `json:"dir"`
	Digest string        `json:"digest"`
	Revoke bool          `json:"revoke"`
	Caller engine.Caller `json:"caller"`
}

func (s *Server) trust(r *http.Request, t Trust) (engine.Project, error) {
	if !t.Revoke {
		return s.Engine.Trust(r.Context(), t.Caller, t.Dir, t.Digest)
	}
	project, err := s.Engine.Project(r.Context(), t.Caller, t.Dir)
	if err != nil {
		return project, err
	}
	project.Trust = engine.Untrusted
	return project, s.Engine.Distrust(project.Root)
}
