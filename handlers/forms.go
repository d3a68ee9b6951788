package handlers

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/web"
)

// The names in a query that say what a form did, and to what.
const doneKey, subjectKey = "done", "of"

// An action carries out a form.
type action func(*http.Request) (sequel, error)

// sequel is where a form leads. With no page it is back to the form's own.
type sequel struct {
	page, done, subject string
	// away is an address on another server, and redraw asks for the form's page again with what was typed.
	away   string
	redraw bool
}

// refusedForm travels with the request for the page that is to show it.
type refusedForm struct {
	status int
	form   web.Form
	err    error
}

type refusedKey struct{}

// submit redirects after a form that worked, and shows the page of any other again, with what was typed.
func (d *dashboard) submit(do action) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var out sequel
		err := r.ParseForm()
		if _, big := errors.AsType[*http.MaxBytesError](err); err != nil && !big {
			err = runs.Errorf(runs.Invalid, "The form cannot be read (%v). Reload the page and try again.", err)
		} else if err == nil {
			// A second click aborts the first request, which must still finish for the second to find it done.
			out, err = do(r.WithContext(context.WithoutCancel(r.Context())))
		}
		back := ownPage(cmp.Or(out.page, r.PostForm.Get("back")))
		switch {
		case err != nil || out.redraw:
			refused := refusedForm{status: http.StatusOK, form: web.Form{Values: r.PostForm}, err: err}
			if err != nil {
				var failure Failure
				refused.status, failure = explain(r, err)
				refused.form.Field, refused.form.Error = failure.Field, failure.Error
			}
			again := r.Clone(context.WithValue(context.WithValue(r.Context(), chi.RouteCtxKey, nil), refusedKey{}, refused))
			again.Method, again.URL = http.MethodGet, ownPage(r.PostForm.Get("back"))
			d.router.ServeHTTP(w, again)
		case out.away != "":
			// The content policy lets no form redirect to another server.
			w.Header().Set("Refresh", "0; url="+out.away)
			templ.Handler(web.Plain("Opening the demo", "It runs on a server of its own, apart from your work.", out.away, "Open the demo")).ServeHTTP(w, r)
		default:
			query := back.Query()
			query.Del("new")
			query.Del("again")
			if query.Set(doneKey, out.done); out.subject != "" {
				query.Set(subjectKey, out.subject)
			}
			back.RawQuery = query.Encode()
			http.Redirect(w, r, back.String(), http.StatusSeeOther)
		}
	}
}

// ownPage gives the address if it is on this server, and otherwise the Overview's.
func ownPage(address string) *url.URL {
	u, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(address, "/") || u.Host != "" || strings.HasPrefix(u.Path, "//") || strings.Contains(u.Path, `\`) {
		return &url.URL{Path: "/"}
	}
	return u
}

// person is the caller of a form. The same form sent again has the same key; with other text it has another.
func person(r *http.Request) engine.Caller {
	if r.PostForm.Get("key") == "" {
		return engine.Caller{}
	}
	return engine.Caller{Key: fmt.Sprintf("%x", sha256.Sum256([]byte(r.URL.Path+"?"+r.PostForm.Encode())))}
}

// typedText gives a field without the CRLF that browsers put in place of each newline.
func typedText(r *http.Request, field string) string {
	return strings.ReplaceAll(r.PostForm.Get(field), "\r\n", "\n")
}

// noticeOf words what a form did. The query only picks among these words, so a link cannot put its own on a page.
func noticeOf(query url.Values) web.Notice {
	done, subject := query.Get(doneKey), query.Get(subjectKey)
	if id, err := ParseID(subject); err == nil && done != "reset" {
		text := map[string]string{
			"dispatch": "Run #%d is dispatched.", "steer": Steered("Run #%d"), "answer": "Run #%d has your answer.",
			"park": "Run #%d is parked.", "stop": "Run #%d has stopped. Its session and edits are kept.", "resume": "Run #%d goes on.",
			"fork": "This is run #%d, the fork.", "apply": "The edits of run #%d have landed, unstaged.", "resolve": "Run #%d is resolving it.",
			"discard": "The edits of run #%d are discarded.", "undo": "The edits of run #%d are in Recovery.",
		}[done]
		if text == "" {
			return web.Notice{}
		}
		undo := map[string]string{"apply": web.RunURL(id, "undo"), "discard": web.RunURL(id, "undo"), "stop": web.RunURL(id, "resume")}[done]
		return web.Notice{Text: fmt.Sprintf(text, id), Undo: undo}
	}
	if done == "reset" {
		return web.Notice{Text: "The role's file is set aside.", Undo: web.RoleURL(subject, "restore")}
	}
	return web.Notice{Text: map[string]string{
		"save": "Saved.", "restore": "The role's file is back.", "connect": "pi is connected. Open it, or use /reload in it.",
		"trust": "The project is trusted.", "distrust": "The project is no longer trusted.",
	}[done]}
}
