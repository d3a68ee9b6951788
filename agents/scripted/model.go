// Package scripted owns a model that answers from scripts, behind the OpenAI streaming chat API
// on loopback. With it the demo, the tests and the benchmark run the real pi with no key and no cost.
package scripted

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"pitwall/runs"
)

// Model is a running scripted model. It remembers every request.
type Model struct {
	url     string
	server  *http.Server
	cancel  context.CancelFunc
	serving sync.WaitGroup
	callIDs atomic.Int64

	mu       sync.Mutex
	scripts  map[string]Script
	fallback Script
	requests map[string][]Request
	served   map[string]runs.Usage
}

// Start listens on a free loopback port. The caller must Close the model.
func Start() (*Model, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the scripted model: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	m := &Model{
		url:      "http://" + listener.Addr().String() + "/v1",
		cancel:   cancel,
		scripts:  map[string]Script{},
		requests: map[string][]Request{},
		served:   map[string]runs.Usage{},
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", m.complete)
	m.server = &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	m.serving.Go(func() { _ = m.server.Serve(listener) }) // it returns only on Close
	return m, nil
}

// Close drops every connection and ends the contexts of running scripts. It can be repeated.
func (m *Model) Close() {
	_ = m.server.Close() // nothing is left to do about a listener that fails to close
	m.cancel()
	m.serving.Wait()
}

// URL gives the base of the API, as models.json names it.
func (m *Model) URL() string { return m.url }

// Script answers the conversations whose user messages first name [[name]].
func (m *Model) Script(name string, s Script) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts[name] = s
}

// Default answers the conversations that no script does. Without it they get "ok".
func (m *Model) Default(s Script) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.fallback = s
}

// Requests gives, oldest first, those that named [[name]]; "" gives those that named nothing.
func (m *Model) Requests(name string) []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests[name])
}

// Served gives the tokens and cost of the replies to Requests(name) that were sent in full.
func (m *Model) Served(name string) runs.Usage {
	m.mu.Lock()
	defer m.mu.Unlock()
	return priced(m.served[name])
}

// admit records the request and gives its script.
func (m *Model) admit(r Request) Script {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests[r.Script] = append(m.requests[r.Script], r)
	if script := m.scripts[r.Script]; script != nil {
		return script
	}
	if m.fallback != nil {
		return m.fallback
	}
	return func(context.Context, Request) Reply { return Reply{Text: "ok"} }
}

func (m *Model) charge(name string, usage runs.Usage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.served[name] = m.served[name].Plus(usage)
}
