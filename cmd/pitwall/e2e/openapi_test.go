package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"pitwall/cmd/pitwall/world"
)

func TestTheOpenAPIFileIsValidAndRealAnswersFitIt(t *testing.T) {
	w := start(t)
	doc, err := openapi3.NewLoader().LoadFromFile("../../../docs/openapi.yaml")
	w.Must(err)
	w.Must(doc.Validate(t.Context()))
	fits := func(what string, content openapi3.Content, text string) {
		t.Helper()
		for _, media := range content {
			for line := range strings.Lines(text) {
				var value any
				w.Must(json.Unmarshal([]byte(line), &value))
				if err := media.Schema.Value.VisitJSON(value, openapi3.EnableJSONSchema2020()); err != nil {
					t.Errorf("%s does not fit: %v\n%s", what, err, line)
				}
			}
		}
	}
	server := w.Server()
	// call asks about run 1 or workflow 1.
	call := func(want int, method, route, action string, body args) {
		t.Helper()
		path := strings.NewReplacer("{id}", "1", "{action}", action).Replace(route)
		operation := doc.Paths.Value(route).GetOperation(method)
		sent, _ := json.Marshal(body)
		if body != nil {
			fits("the body of "+path, operation.RequestBody.Value.Content, string(sent))
		}
		status, answer := w.RequestAt(server, method, "/api/v1"+path+"?dir="+url.QueryEscape(w.Repo), string(sent))
		equal(t, fmt.Sprint(method, " ", path, " ", answer), status, want)
		response := operation.Responses.Status(status)
		if response == nil {
			response = operation.Responses.Default()
		}
		fits(method+" "+path, response.Value.Content, answer)
	}
	post := func(route, action string, body args) { t.Helper(); call(200, http.MethodPost, route, action, body) }
	readAll := func() {
		t.Helper()
		for route, item := range doc.Paths.Map() {
			if item.Get != nil {
				call(200, http.MethodGet, route, "", nil)
			}
		}
	}
	caller := args{"cwd": w.Repo}

	w.Configure(`{"landing": "review"}`)
	post("/runs", "", args{"cwd": w.Repo, "wait": true, "chain": []args{isolated(w.Child("a", world.Writes("a.txt", "a"))), item("scout", w.Child("b"))}})
	post("/commands", "", args{"command": "worktrees", "caller": caller})
	readAll() // with a recovery record, and a workflow that has a step to come
	post("/runs/{id}/{action}", "apply", args{"markers": true})
	post("/workflows/{id}/{action}", "resume", args{"caller": caller})
	readAll()
	post("/runs", "", args{"cwd": w.Repo, "tasks": []args{item("scout", w.Child("c", world.NewGate().Hold())), item("nobody", "x")}})
	post("/runs/stop", "", args{})
	putPlan(w, box("T1", "a", "files: a.txt", "check: true"))
	for _, route := range []string{"/plans", "/plans/status", "/plans/abort"} {
		post(route, "", args{"caller": caller, "path": "plan.md", "workers": 2})
	}
	post("/commands/answer", "", args{"id": "none", "choice": "Yes"})
	post("/agents", "", args{"caller": caller})
	post("/trust", "", args{"dir": w.Repo, "revoke": true})
	post("/links", "", nil)
	call(400, http.MethodPost, "/runs", "", args{"agent": "scout"})
	post("/shutdown", "", nil)

	// Schemas that took anything would pass all of the above.
	wrong := args{"patch": 1, "cut": false}
	equal(t, "a wrong answer is refused", doc.Components.Schemas["Diff"].Value.VisitJSON(wrong, openapi3.EnableJSONSchema2020()) != nil, true)
}
