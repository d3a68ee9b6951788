package handlers

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func secureHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin") // with no-referrer, a form's Origin is null
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// guardOrigin refuses a name that a stranger has pointed at loopback, and any request that another site has made.
func (s *Server) guardOrigin(next http.Handler) http.Handler {
	own, _ := url.Parse(s.URL)
	names := []string{own.Hostname(), "localhost", "127.0.0.1", "::1"}
	// This covers unsafe methods. Reads and websockets are covered by the test of Origin below.
	protected := http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Any port is ours, since a tunnel may change it.
		if !slices.Contains(names, strings.ToLower((&url.URL{Host: r.Host}).Hostname())) {
			http.Error(w, "Unknown host. Pitwall answers only at "+s.URL+".", http.StatusForbidden)
		} else if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
			http.Error(w, "Pitwall takes no requests from other sites.", http.StatusForbidden)
		} else {
			protected.ServeHTTP(w, r)
		}
	})
}

func (s *Server) hasToken(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare([]byte(token), []byte(s.Engine.Token)) == 1
}

// needToken guards the API, which takes no cookie.
func (s *Server) needToken(next http.Handler) http.Handler {
	next = s.present(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !s.hasToken(r) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			writeJSON(w, http.StatusUnauthorized, Failure{Error: "Send the token from server.json as `Authorization: Bearer <token>`."})
			return
		}
		next.ServeHTTP(w, r)
	})
}

// needBrowser guards the pages, their forms and their socket.
func (s *Server) needBrowser(next http.Handler) http.Handler {
	next = s.present(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.hasCookie(r) || s.hasToken(r) {
			next.ServeHTTP(w, r)
		} else {
			s.signedOut(w, r)
		}
	})
}
