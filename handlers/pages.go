package handlers

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"pitwall/agents"
	"pitwall/handlers/hub"
	"pitwall/runs"
	"pitwall/static"
	"pitwall/web"
)

// The least time between two frames of a page that streams, and of any other.
const streamingRest, quietRest = 30 * time.Millisecond, 200 * time.Millisecond

// dashboard is the browser's side of the server.
type dashboard struct {
	*Server
	router  http.Handler
	machine slow[web.Pi]
	disk    slow[int64]
	library agents.Library
}

func (s *Server) pages() http.Handler {
	r := chi.NewRouter()
	d := &dashboard{Server: s, router: r}
	r.Use(middleware.GetHead)
	r.Get(static.Prefix+"*", static.Serve)
	r.Get("/favicon.ico", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, static.URL("icons/idle.svg"), http.StatusFound)
	})
	r.NotFound(s.needBrowser(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		failPage(w, r, runs.Errorf(runs.NotFound, "The dashboard has no such page."))
	})).ServeHTTP)
	r.Group(func(r chi.Router) {
		r.Use(s.needBrowser)
		for path, view := range map[string]view{
			"/": d.overview, "/runs/{id}": d.transcriptView, "/runs/{id}/changes": d.changesView, "/lanes": d.lanes, "/cost": d.cost,
			"/recovery": d.recovery, "/workflows": d.workflows, "/history": d.history, "/setup": d.setup, "/setup/role": d.role,
		} {
			r.Get(path, d.show(view))
		}
		r.Get("/runs/{id}/patch", orFail(d.sendPatch))
		r.Get("/runs/{id}/entries/{number}", orFail(d.sendEntry))
		r.Get("/cost.csv", orFail(d.sendExpenses))
		for path, action := range map[string]action{
			"/dispatch": d.dispatchForm, "/runs/{id}/{action}": d.runForm, "/runs/{id}/say": d.sayForm, "/runs/{id}/review": d.reviewForm,
			"/settings": d.settingsForm, "/setup/connect": d.connectForm, "/setup/trust": d.trustForm, "/setup/distrust": d.distrustForm,
			"/setup/role/settings": d.roleSettingsForm, "/setup/role/{action}": d.roleFileForm, "/setup/demo": d.demoForm,
			"/workflows": d.beginForm, "/workflows/{id}/{action}": d.workflowForm,
		} {
			r.Post(path, d.submit(action))
		}
	})
	return r
}

// A view reads what is stored for one page. It is called for a request, and for the page's socket after each commit.
type view func(*tab) (draw, error)

// draw makes the page from what its view read and from the runs as they are now.
type draw func() (web.Page, error)

// still is the draw of a page that shows only what is stored.
func still(page web.Page) draw { return func() (web.Page, error) { return page, nil } }

// tab is one showing of a page: a request, or a socket for as long as it lasts.
type tab struct {
	*http.Request
	d      *dashboard
	view   view
	draw   draw
	visit  web.Visit
	mirror web.Mirror
	// followed is what a run's pages keep from one frame to the next.
	followed followed
}

// Load reads what is stored.
func (t *tab) Load(ctx context.Context) (err error) {
	if t.visit.Team, err = t.d.backlog(ctx); err == nil {
		t.draw, err = t.view(t)
	}
	return err
}

func (t *tab) page() (web.Page, error) {
	team := &t.visit.Team
	t.visit.Now, team.Live = time.Now(), t.d.Engine.Live()
	team.Busy, team.Slots = t.d.Engine.Slots()
	return t.draw()
}

// Draw gives what has changed since the last frame.
func (t *tab) Draw(ctx context.Context) (frame []byte, rest time.Duration, err error) {
	page, err := t.page()
	if err != nil {
		return nil, 0, err
	}
	if rest = quietRest; page.Streams {
		rest = streamingRest
	}
	frame, err = t.mirror.Frame(ctx, page, t.visit)
	return frame, rest, err
}

// show serves a page, and at the same address its socket.
func (d *dashboard) show(v view) http.HandlerFunc {
	return orFail(func(w http.ResponseWriter, r *http.Request) error {
		t := &tab{Request: r, d: d, view: v, visit: web.Visit{URL: withoutNotice(r.URL), Key: rand.Text(), Demo: d.Demo}}
		if hub.Wanted(r) {
			defer d.Engine.Watch()()
			hub.Serve(w, r, d.Engine.Feed, d.Closing, t)
			return nil
		}
		status := http.StatusOK
		if refused, ok := r.Context().Value(refusedKey{}).(refusedForm); ok {
			status, t.visit.Form = refused.status, refused.form
		}
		t.visit.Notice = noticeOf(r.URL.Query())
		if err := t.Load(r.Context()); err != nil {
			return err
		}
		page, err := t.page()
		if err != nil {
			return err
		}
		var html bytes.Buffer
		if err := page.Write(r.Context(), &html, t.visit); err != nil {
			return err
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		_, _ = html.WriteTo(w) // the browser has gone
		return nil
	})
}

func withoutNotice(address *url.URL) *url.URL {
	query := address.Query()
	query.Del(doneKey)
	query.Del(subjectKey)
	return &url.URL{Path: address.Path, RawQuery: query.Encode()}
}

// orFail shows the error of a handler that has written nothing.
func orFail(handle func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := handle(w, r); err != nil {
			failPage(w, r, err)
		}
	}
}

func failPage(w http.ResponseWriter, r *http.Request, err error) {
	if refused, ok := r.Context().Value(refusedKey{}).(refusedForm); ok && refused.err != nil {
		err = errors.Join(refused.err, err)
	}
	status, failure := explain(r, err)
	templ.Handler(web.Plain(http.StatusText(status), failure.Error, "/", "Go to the Overview"), templ.WithStatus(status)).ServeHTTP(w, r)
}

// signedOut answers a browser that sent no cookie. One that came by a link from another site has it, and sends it on the second try.
func (s *Server) signedOut(w http.ResponseWriter, r *http.Request) {
	text := "Run `pitwall open` in a terminal. It opens a link that signs this browser in, and each link works once. " +
		"For a browser under another account, `pitwall open --print` gives a link to paste."
	if s.Demo {
		text = "A demo's link works once. Start the demo again for a new one. " +
			"For a browser under another account, `pitwall demo --print` gives a link to paste."
	}
	templ.Handler(web.Plain("Sign in to Pitwall", text, "/", "I have signed in"), templ.WithStatus(http.StatusUnauthorized)).ServeHTTP(w, r)
}
