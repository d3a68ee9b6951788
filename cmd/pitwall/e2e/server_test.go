package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func TestInstallStartsNothingCanBeRepeatedAndUndone(t *testing.T) {
	w := start(t)
	settings := w.Read(filepath.Join(w.AgentDir, "settings.json"))
	has(t, w.Pitwall("install")+w.Pitwall("install"), "ask it to delegate")
	equal(t, "processes", len(w.Processes("")), 0)
	equal(t, "the tools", slices.DeleteFunc(w.Parent().Turn().Tools, func(name string) bool { return !strings.HasPrefix(name, "subagent") }),
		[]string{"subagent", "subagent_control", "subagent_stop"})

	has(t, w.Pitwall("uninstall"), "Removed")
	has(t, w.Pitwall("uninstall"), "not installed")
	equal(t, "pi's settings", w.Read(filepath.Join(w.AgentDir, "settings.json")), settings)
	theirs := filepath.Join(w.AgentDir, "extensions", "pitwall", "index.ts")
	w.Write(theirs, "// mine")
	has(t, w.Refused("install")+w.Refused("uninstall"), "did not install")
	equal(t, "the user's file", w.Read(theirs), "// mine")
}

func TestARivalToolIsNamedAndPiStillStarts(t *testing.T) {
	w := start(t)
	rival := filepath.Join(w.Root, "rival")
	w.Write(filepath.Join(rival, "package.json"), `{"name": "rival", "pi": {"extensions": ["index.js"]}}`)
	w.Write(filepath.Join(rival, "index.js"), "export default (pi) => {"+strings.Replace(pokeTool, "poke", "subagent", 1)+"}")
	w.Run("pi", "install", rival)

	advice := w.Pitwall("install")
	has(t, advice, "rival/index.js", "pi remove")
	p := w.Parent()
	p.Shows("Another extension owns the subagent tool")
	has(t, p.Call("subagent", args{}), "POKED")

	w.Run("sh", "-c", strings.Split(advice, "`")[1])
	has(t, w.Pitwall("install"), "ask it to delegate")
}

func TestAMissingPrerequisiteIsNamedAndNothingStarts(t *testing.T) {
	w := start(t)
	w.Must(os.Remove(filepath.Join(w.AgentDir, "models.json")))
	has(t, w.Refused("run", "scout", "x"), "/login")
	w.Env = append(w.Env, "PATH="+filepath.Dir(world.Binary()))
	has(t, w.Refused("run", "scout", "x"), "pi is not on PATH", "npm install")
	has(t, w.Pitwall("install"), "pi is not on PATH")
	equal(t, "runs", len(w.Runs()), 0)
}

func TestPiWorksWhenTheBinaryIsGone(t *testing.T) {
	w := start(t)
	moved := filepath.Join(w.Root, "pitwall")
	w.Run("cp", world.Binary(), moved)
	w.Run(moved, "install")
	w.Must(os.Remove(moved))
	p := w.Parent()
	has(t, p.Call("read", args{"path": "README.md"}), "# sample")
	has(t, p.Refused("subagent", item("scout", "x")), "pitwall install")
}

func TestPiWorksWhenTheServerHangs(t *testing.T) {
	w := start(t)
	server, err := os.FindProcess(w.Server().PID)
	w.Must(err)
	w.Must(server.Signal(syscall.SIGSTOP))
	p := w.Parent()
	has(t, p.Call("read", args{"path": "README.md"}), "# sample")
	equal(t, "pi is still looking for the server", len(w.Processes("pitwall connect")), 1)
}

func TestTheServerAnswersOnlyItsOwnerAtItsOwnAddress(t *testing.T) {
	w := start(t)
	own := w.Server().URL
	for _, c := range []struct {
		want         int
		method, path string
		headers      []string
	}{
		{200, "GET", "/api/v1/runs", nil},
		{200, "GET", "/api/v1/runs", []string{"Origin", own}},
		{401, "GET", "/api/v1/runs", []string{"Authorization", ""}},
		{401, "GET", "/api/v1/runs", []string{"Authorization", "Bearer "}},
		{401, "GET", "/api/v1/unknown", []string{"Authorization", "Bearer wrong"}},
		{401, "GET", "/", []string{"Authorization", ""}},
		{401, "GET", "/login?code=guess", []string{"Authorization", ""}},
		{403, "GET", "/api/v1/runs", []string{"Host", "other.example"}},
		{403, "GET", "/api/v1/runs", []string{"Host", "localhost.other.example:80"}},
		{403, "GET", "/api/v1/runs", []string{"Origin", "http://127.0.0.1:1"}},
		{403, "POST", "/api/v1/shutdown", []string{"Origin", "null"}},
		{403, "POST", "/api/v1/shutdown", []string{"Sec-Fetch-Site", "same-site"}},
		{404, "GET", "/api/v1/runs/9", nil},
		{400, "GET", "/api/v1/runs?limit=many", nil},
	} {
		status, _ := w.Request(c.method, c.path, nil, c.headers...)
		equal(t, fmt.Sprint(c.method, c.path, c.headers), status, c.want)
	}
	for path, want := range map[string]os.FileMode{w.Data(): 0o700, w.Data("server.json"): 0o600} {
		info, err := os.Stat(path)
		w.Must(err)
		equal(t, path, info.Mode().Perm(), want)
	}
	w.Env = append(w.Env, "PITWALL_ADDR=0.0.0.0:0")
	w.Pitwall("shutdown")
	has(t, w.Refused("ls"), "loopback")
}

func TestALinkSignsInOnceAndItsCookieOutlastsARestart(t *testing.T) {
	w := start(t)
	link := strings.TrimSpace(w.Pitwall("open", "--print"))
	visit := func() (int, []*http.Cookie) {
		target, _ := url.Parse(link)
		response, err := http.DefaultTransport.RoundTrip(&http.Request{URL: target, Header: http.Header{}})
		w.Must(err)
		w.Must(response.Body.Close())
		return response.StatusCode, response.Cookies()
	}
	_, cookies := visit()
	cookie := cookies[0]
	equal(t, "the cookie", []any{cookie.HttpOnly, cookie.SameSite}, []any{true, http.SameSiteStrictMode})
	status, _ := visit()
	equal(t, "a second use", status, 401)

	w.KillServer()
	for path, want := range map[string]int{"/": 200, "/api/v1/runs": 401} {
		status, _ := w.Request("GET", path, nil, "Authorization", "", "Cookie", cookie.Name+"="+cookie.Value)
		equal(t, path, status, want)
	}
}

func TestTheAPIDispatchesOnceForOneKeyAndRefusesBadBodies(t *testing.T) {
	w := start(t)
	call := args{"agent": "scout", "task": w.Child("a"), "cwd": w.Repo, "wait": true}
	for range 2 {
		status, body := w.Request("POST", "/api/v1/runs", call, "Idempotency-Key", "k")
		equal(t, "the status", status, 200)
		has(t, body, "DONE-a", `"id":1`)
		w.KillServer()
	}
	for range 2 {
		w.Request("POST", "/api/v1/runs/1/resume", args{"objective": "more"}, "Idempotency-Key", "r")
		w.Request("GET", "/api/v1/runs/1/result", nil)
	}
	equal(t, "requests", len(w.Model.Requests("a")), 2)

	for body, want := range map[string]string{
		`{"agent": "scout"`:                                            "400 not valid JSON",
		`{"agent": ["scout"]}`:                                         "400 cannot be a JSON array",
		`{"agent": "scout", "task": "x"}`:                              "400 full path",
		`{"task": "` + strings.Repeat("x", 8<<20) + `"}`:               "413 8 MiB",
		`{"tasks": [` + strings.Repeat(`{"task":"x"},`, 1000) + `{}]}`: "413 at most 1000",
	} {
		status, answer := w.Request("POST", "/api/v1/runs", body)
		equal(t, want, fmt.Sprint(status), want[:3])
		has(t, answer, want[4:])
	}
	equal(t, "runs", len(w.Runs()), 1)
}

func TestManyClientsStartOneServer(t *testing.T) {
	w := start(t)
	var clients sync.WaitGroup
	addresses := make([]string, 6)
	for i := range addresses {
		clients.Go(func() { addresses[i], _ = w.Try("pitwall", "connect") })
	}
	clients.Wait()
	equal(t, "addresses", slices.Compact(addresses), []string{w.Pitwall("connect")})
	has(t, w.Refused("serve"), "already running", "Dashboard: http://")
}

func TestANewerBinaryTakesOverOnceNoRunIsLive(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	p := w.Parent()
	p.Call("subagent", item("scout", w.Child("a", gate.Hold())))
	old := w.Server().PID
	newer := filepath.Join(w.Root, "newer")
	w.Run("cp", world.Binary(), newer)
	w.Must(os.Chtimes(newer, time.Now(), time.Now().Add(time.Hour)))

	has(t, w.Run(newer, "ls"), "scout")
	equal(t, "the server while a run is live", w.Server().PID, old)
	gate.Open()
	w.Until("the newer server", func() bool { w.Run(newer, "ls"); return len(w.Processes(newer+" serve")) == 1 })
	once(t, w, p, "a")
	has(t, w.Read(filepath.Join(w.AgentDir, "extensions", "pitwall", "manifest.json")), newer)
}

func TestAnInstalledBinaryTakesOverWhateverItsDate(t *testing.T) {
	w := start(t)
	mine, gate := filepath.Join(w.Root, "pitwall"), world.NewGate()
	w.Run("cp", world.Binary(), mine)
	w.Run(mine, "run", "scout", w.Child("a", gate.Hold()))
	old := w.Server().PID
	lacks(t, w.Run(mine, "install"), "makes way")

	w.Run("sh", "-c", `cp "$0" "$0.new" && touch -t 200101010000 "$0.new" && mv "$0.new" "$0"`, mine)
	has(t, w.Run(mine, "install"), "makes way")
	equal(t, "the server while a run is live", w.Server().PID, old)
	gate.Open()
	w.Until("the old server to go", func() bool { return len(w.Processes(mine+" serve")) == 0 })
	has(t, w.Run(mine, "show", "1"), "DONE-a")
}

func TestLogsFollowARunAndAChildsTextStaysText(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	const hostile = "\x1b]0;title\x07\x1b[2Jshown\r\u202e"
	w.Pitwall("run", "scout", w.Child("a", world.Reads("README.md"), gate.Then(world.Replies(scripted.Reply{Text: hostile + " at last"})))+hostile)
	w.Asked("a", 2)
	var out strings.Builder
	logs := w.Command("pitwall", "logs", "-f", "#1")
	logs.Stdout = &out
	w.Must(logs.Start())
	gate.Open()
	w.Must(logs.Wait())
	has(t, out.String(), "→ read README.md", "# sample", "shown at last")
	lacks(t, out.String()+w.Pitwall("ls")+w.Pitwall("show", 1), "\x1b", "\r", "\u202e")
	equal(t, "runs", len(w.JSON[[]runs.View]("ls", "--limit", 5)), 1)
	equal(t, "entries", len(w.JSON[[]runs.Entry]("logs", 1)), 4)
}
