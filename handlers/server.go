// Package handlers serves the JSON API and the dashboard: two routers with separate defences, over the same engine.
package handlers

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"pitwall/runs/engine"
	"pitwall/runs/flow"
	"pitwall/runs/outbox"
	"pitwall/runs/ship"
)

// maxBody bounds a request.
const maxBody = 8 << 20

// Server holds what the handlers work on. Set its exported fields, then call Handler once.
type Server struct {
	Engine  *engine.Engine
	Flows   *flow.Flows
	Shipper *ship.Shipper
	Outbox  *outbox.Outbox
	// URL is where the server listens, such as http://127.0.0.1:7433.
	URL string
	// Binary is the path of the running pitwall.
	Binary string
	// Demo marks the server of a demo, whose spend is not real.
	Demo bool
	// StartDemo starts a demo in a server of its own, and gives a link into that. It is nil in a demo.
	StartDemo func(context.Context) (link string, err error)
	// Shutdown asks the server to exit.
	Shutdown func()
	// MakeWay hears when a client's binary was built, and reports whether the server is exiting now in its favour.
	MakeWay func(built time.Time) bool
	// Closing is closed when the server is about to exit. Whatever holds a connection open must then let go.
	Closing <-chan struct{}
	// Replaced reports whether the server is exiting only so that another can take over.
	Replaced func() bool

	links     sync.Map // one-use sign-in codes
	questions sync.Map // a slash command's open questions, by id
	open      atomic.Int64
	lastSeen  atomic.Int64
}

// Handler gives the whole site.
func (s *Server) Handler() http.Handler {
	s.lastSeen.Store(time.Now().UnixNano())
	r := chi.NewRouter()
	r.Use(middleware.Recoverer, secureHeaders, s.guardOrigin, middleware.RequestSize(maxBody))
	r.Mount("/api/v1", s.api())
	r.Get("/login", s.login)
	r.Mount("/", s.pages())
	return r
}

// present counts a signed-in request, or a socket that outlives its request's start, as someone being here.
func (s *Server) present(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.open.Add(1)
		defer func() {
			s.lastSeen.Store(time.Now().UnixNano())
			s.open.Add(-1)
		}()
		next.ServeHTTP(w, r)
	})
}

// LastSeen is when a pi, a command or a browser was last connected.
func (s *Server) LastSeen() time.Time {
	if s.open.Load() > 0 {
		return time.Now()
	}
	return time.Unix(0, s.lastSeen.Load())
}
