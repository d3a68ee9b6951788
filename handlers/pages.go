package handlers

import (
	"net/http"

	"github.com/go-chi/chi/v5"
)

func (s *Server) pages() http.Handler {
	r := chi.NewRouter()
	r.Use(s.needBrowser)
	r.Get("/", http.NotFound)
	return r
}

// signedOut answers a browser that has no cookie.
func (s *Server) signedOut(w http.ResponseWriter, _ *http.Request) {
	http.Error(w, "Run `pitwall open` to sign in.", http.StatusUnauthorized)
}
