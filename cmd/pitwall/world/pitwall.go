package world

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"pitwall/runs"
)

// Pitwall runs a command that must succeed. Arguments are printed as by fmt, so an id needs no conversion.
func (w *World) Pitwall(args ...any) string {
	w.T.Helper()
	return w.Run("pitwall", words(args)...)
}

// Refused runs a command that must fail, and gives what it said.
func (w *World) Refused(args ...any) string {
	w.T.Helper()
	out, err := w.Try("pitwall", words(args)...)
	if err == nil {
		w.T.Fatalf("pitwall %v succeeded: %s", args, out)
	}
	return err.Error()
}

func words(args []any) []string {
	all := make([]string, len(args))
	for i, arg := range args {
		all[i] = fmt.Sprint(arg)
	}
	return all
}

// JSON runs a command with --json.
func (w *World) JSON[T any](args ...any) (value T) {
	w.T.Helper()
	w.decode(w.Pitwall(append(args, "--json")...), &value)
	return value
}

// Address is the content of server.json.
type Address struct {
	URL, Token string
	PID        int
}

// Server gives the server's address, and starts it if there is none. Tests poll, so a server that answers costs no process.
func (w *World) Server() (a Address) {
	w.T.Helper()
	if json.Unmarshal([]byte(w.Read(w.Data("server.json"))), &a) == nil {
		if _, welcome, _ := w.request(a, http.MethodPost, "/api/v1/hello", "{}"); strings.Contains(welcome, `"makingWay":false`) {
			return a
		}
	}
	w.decode(w.Pitwall("connect"), &a)
	return a
}

// KillServer ends the server as a crash would.
func (w *World) KillServer() {
	w.T.Helper()
	server, err := os.FindProcess(w.Server().PID)
	w.Must(err)
	w.Must(server.Kill())
}

// Request calls the server with the token, and gives the status and the body. headers are names and values in turn.
func (w *World) Request(method, path string, body any, headers ...string) (int, string) {
	w.T.Helper()
	return w.RequestAt(w.Server(), method, path, body, headers...)
}

// RequestAt is Request to a server that is known to be there.
func (w *World) RequestAt(server Address, method, path string, body any, headers ...string) (int, string) {
	w.T.Helper()
	text, isText := body.(string)
	if !isText && body != nil {
		encoded, err := json.Marshal(body)
		w.Must(err)
		text = string(encoded)
	}
	status, answer, err := w.request(server, method, path, text, headers...)
	w.Must(err)
	return status, answer
}

func (w *World) request(server Address, method, path, body string, headers ...string) (int, string, error) {
	request, err := http.NewRequestWithContext(w.T.Context(), method, server.URL+path, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Authorization", "Bearer "+server.Token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return response.StatusCode, string(answer), err
}

// Runs lists every run, the newest first.
func (w *World) Runs() (all []runs.View) {
	w.T.Helper()
	_, body := w.Request(http.MethodGet, "/api/v1/runs?limit=10000", nil)
	w.decode(body, &all)
	return all
}

// Records is `pitwall recovery`.
func (w *World) Records() []runs.Recovery { w.T.Helper(); return w.JSON[[]runs.Recovery]("recovery") }

// RunOf gives the newest run of the named child, or the zero value.
func (w *World) RunOf(name string) runs.View {
	w.T.Helper()
	for _, v := range w.Runs() {
		if strings.Contains(v.Task, "[["+name+"]]") {
			return v
		}
	}
	return runs.View{}
}

// Reaches waits until the named child's run is in the state.
func (w *World) Reaches(name string, state runs.State) (v runs.View) {
	w.T.Helper()
	defer func() {
		if v.State != state {
			w.T.Logf("it is %s: %s %s", v.State, v.Reason, v.Doing())
		}
	}()
	w.Until(fmt.Sprintf("%s to be %s", name, state), func() bool { v = w.RunOf(name); return v.State == state })
	return v
}
