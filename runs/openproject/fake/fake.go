// Package fake is an OpenProject site on loopback, for tests. It follows the published OpenAPI
// description of API v3 in what the client uses.
package fake

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Key is the one API key that a site accepts.
const Key = "0f4ke9a1c07e5b3d2f68a4c1e9b7d5f3a2c4e6b8"

// Ticket is a work package. Its type is Task and its status the site's first, unless it names others.
type Ticket struct {
	ID, Parent           int
	DisplayID            string // such as PROJ-12, on a site that numbers by project
	Subject, Description string
	Type, Status         string
	Comments             []string
	LockVersion          int
}

// Status is one of the site's statuses. The first is the default.
type Status struct {
	ID               int
	Name             string
	Closed, Excluded bool
}

// Site is a running site. Set its fields before the first request.
type Site struct {
	URL      string
	Statuses []Status
	// Workflow lists where a status may lead. One that is not listed leads anywhere.
	Workflow map[string][]string
	// Terse leaves the allowed values out of forms, so that a forbidden move shows only as 422.
	Terse bool
	// MaxPage is the largest page that the site gives, whatever is asked.
	MaxPage int

	mu       sync.Mutex
	tickets  map[int]*Ticket
	traps    []trap
	requests []string
}

// A Trap takes over one request. It may pass the request on to the site.
type Trap func(w http.ResponseWriter, r *http.Request, site http.Handler)

type trap struct {
	request string
	spring  Trap
}

// New starts a site that ends with the test. Its status ids are not those of a new installation,
// and Rejected comes before Closed.
func New(t testing.TB, tickets ...Ticket) *Site {
	s := &Site{
		Statuses: []Status{{ID: 31, Name: "New"}, {ID: 12, Name: "On hold"}, {ID: 44, Name: "In progress"}, {ID: 7, Name: "Rejected", Closed: true}, {ID: 58, Name: "Closed", Closed: true}},
		MaxPage:  20,
		tickets:  map[int]*Ticket{},
	}
	for _, ticket := range tickets {
		s.tickets[ticket.ID] = &ticket
	}
	routes := s.routes()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.arrive(r)(w, r, routes) }))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Env gives the variables that lead a client to the site.
func (s *Site) Env() []string {
	return []string{"OPENPROJECT_URL=" + s.URL, "OPENPROJECT_API_KEY=" + Key}
}

// Ticket gives a work package as it is now.
func (s *Site) Ticket(id int) Ticket {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.filled(s.tickets[id])
}

func (s *Site) filled(t *Ticket) Ticket {
	ticket := *t
	ticket.Type, ticket.Status = cmp.Or(t.Type, "Task"), cmp.Or(t.Status, s.Statuses[0].Name)
	return ticket
}

// Edit changes a work package as another user would.
func (s *Site) Edit(id int, edit func(*Ticket)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit(s.tickets[id])
	s.tickets[id].LockVersion++
}

// Requests lists the requests so far that start with the prefix, each as "PATCH work_packages/12".
func (s *Site) Requests(prefix string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(request string) bool { return !strings.HasPrefix(request, prefix) })
}

// Once sets traps for the next requests that are exactly this one, such as "GET work_packages/12".
func (s *Site) Once(request string, traps ...Trap) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, spring := range traps {
		s.traps = append(s.traps, trap{request, spring})
	}
}

func (s *Site) arrive(r *http.Request) Trap {
	s.mu.Lock()
	defer s.mu.Unlock()
	request := r.Method + " " + strings.TrimPrefix(r.URL.Path, "/api/v3/")
	s.requests = append(s.requests, request)
	i := slices.IndexFunc(s.traps, func(t trap) bool { return t.request == request })
	if i < 0 {
		return Pass
	}
	spring := s.traps[i].spring
	s.traps = slices.Delete(s.traps, i, i+1)
	return spring
}

// Pass lets the site answer.
func Pass(w http.ResponseWriter, r *http.Request, site http.Handler) { site.ServeHTTP(w, r) }

// Fail answers with an error of the API.
func Fail(status int, message string) Trap {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { write(w, status, problem(message)) }
}

// Throttle answers 429.
func Throttle(retryAfter string) Trap {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Retry-After", retryAfter)
		http.Error(w, "Too many requests", http.StatusTooManyRequests)
	}
}

// Hang never answers.
func Hang(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
	_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice that the client has gone
	<-r.Context().Done()
}

// Drop carries the request out, and loses the connection before the answer.
func Drop(_ http.ResponseWriter, r *http.Request, site http.Handler) {
	site.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

func write(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/hal+json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}
