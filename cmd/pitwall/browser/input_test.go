package browser

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func TestAChildsOutputStaysText(t *testing.T) {
	t.Parallel()
	w := world.New(t)
	// The image is on a server of this test's own, which is not the dashboard's.
	markup := "<img src=x onerror=alert(1)><script>alert(1)</script> \x1b[31mred\x1b[0m \u202e ![pic](" + w.Model.URL() + "/pic.png) [link](javascript:alert(1))"
	var lines strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&lines, "const line%d = \"<b>\";\n", i)
	}
	task := "=1+1;@SUM(A1) " + markup + " " + w.Child("a",
		world.Replies(scripted.Reply{Text: markup, Thinking: markup, Calls: []scripted.Call{
			{Tool: "write", Args: world.Args{"path": "<i>.html", "content": markup}},
			{Tool: "write", Args: world.Args{"path": "long.js", "content": lines.String()}},
			{Tool: "bash", Args: world.Args{"command": `printf '\0\1\2' > a.bin; head -c 5000000 /dev/zero | tr '\0' x > b.txt; cat '<i>.html' a.bin`}},
		}}),
		world.Says(strings.Repeat("y", 5<<20)))
	w.Pitwall("run", "artisan", "--isolation", "worktree", "--wait", task)
	b := browse(w, true)
	for _, path := range []string{"/", "/lanes", "/history", "/?again=1", "/runs/1/changes", "/runs/1"} {
		b.open(path)
		b.expect(`!document.querySelector("main :is(img, script, i:not(.plot *, .pips *), [href^=javascript])") && !/[\x00-\x08\x1b\u202e]/.test(document.body.innerText)`)
		b.expect(`document.body.outerHTML.length < 1e6 && document.documentElement.scrollWidth <= innerWidth`)
	}
	b.shows("<img src=x onerror=alert(1)><script>alert(1)</script> red [image: pic] link")
	b.press(".entry:last-child a.hint")
	b.expect(`document.contentType === "text/plain" && document.body.textContent.length === 5 << 20`)

	b.open("/runs/1/changes")
	for _, text := range []string{"‹U+001B›[31mred", "Binary files differ", "4999000 more bytes", "Page 1 of 21"} {
		b.shows(text)
	}
	b.press("Next")
	b.shows(`const line1500 = "<b>";`)
	_, patch := w.Request("GET", "/runs/1/patch", nil)
	wantIn(t, patch, "GIT binary patch", "line19999")

	_, text := w.Request("GET", "/cost.csv", nil)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	w.Must(err)
	served := w.Model.Served("a")
	wantIn(t, strings.Join(rows[1], "|"), fmt.Sprintf("|artisan|scripted/main|landed|%d|%d|0|0|%.6f|'=1+1;'@SUM(A1) ", served.Input, served.Output, served.Cost))
	wantIn(t, w.Pitwall("cost"), runs.Dollars(served.Cost)+" in the last 30 days", "landed")
}

func TestALongTranscriptOpensAtItsLastPage(t *testing.T) {
	t.Parallel()
	w := world.New(t)
	w.Pitwall("run", "scout", w.Child("a"), "--wait")
	lengthen(w, "1", 1000)
	b := browse(w, true)
	b.open("/runs/1")
	b.shows("Step 332 ")
	b.expect(`document.querySelectorAll(".entry").length === 100`)
	b.press("Earlier entries")
	b.expect(`document.querySelector("#entries > :last-child").textContent.includes("file282.js")`)
	b.press("Later entries")
	b.shows("Step 283 ")
}

// socket asks for a page's socket, and gives the status. It then reads nothing more.
func socket(w *world.World, path string, headers ...string) int {
	server, _ := url.Parse(w.Server().URL)
	conn, err := net.Dial("tcp", server.Host)
	w.Must(err)
	w.T.Cleanup(func() { _ = conn.Close() })
	fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"+
		"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n%s\r\n", path, server.Host, strings.Join(append(headers, ""), "\r\n"))
	response, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // the connection is closed instead
	w.Must(err)
	return response.StatusCode
}

func TestSocketsAndFormsAreGuarded(t *testing.T) {
	t.Parallel()
	w := world.New(t)
	token := "Authorization: Bearer " + w.Server().Token
	if got := [3]int{socket(w, "/"), socket(w, "/", token, "Origin: http://localhost:1"), socket(w, "/", token)}; got != [3]int{401, 403, 101} {
		t.Fatalf("a socket with no cookie, from another site, and signed in: %v", got)
	}
	post := func(path string, form url.Values, headers ...string) (int, string) {
		return w.Request("POST", path, form.Encode(), append(headers, "Content-Type", "application/x-www-form-urlencoded")...)
	}
	// The socket that was let in is stalled from here on, and holds up neither these runs nor the shutdown.
	dispatch := url.Values{"key": {"once"}, "agent": {"scout"}, "cwd": {w.Repo}, "task": {w.Child("a", world.Says(strings.Repeat("word ", 100_000)))}}
	resume := url.Values{"key": {"once"}, "do": {"resume"}, "objective": {"again"}}
	for range 2 {
		post("/dispatch", dispatch)
		w.Reaches("a", runs.Completed)
		socket(w, "/runs/1", token)
		post("/runs/1/say", resume)
		w.Reaches("a", runs.Completed)
	}
	if all := w.Runs(); len(all) != 1 || all[0].Attempt != 2 {
		t.Errorf("forms that were sent twice gave %d runs, and %d attempts", len(all), all[0].Attempt)
	}
	if status, _ := post("/dispatch", dispatch, "Authorization", ""); status != http.StatusUnauthorized {
		t.Errorf("a form with no cookie: %d", status)
	}
	if status, page := post("/dispatch", url.Values{"task": {strings.Repeat("x", 9<<20)}}); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge form: %d, %s", status, runs.Clip(page, 200))
	}
	for path, want := range map[string]int{
		"/runs/99": 404, "/runs/x": 400, "/runs/1/entries/99": 404, "/runs/1/patch": 404, "/nowhere": 404, "/cost?days=0": 400, "/lanes?range=x": 400,
		"/setup/role?name=../x": 400, `/history?q="a+OR+*(`: 200, "/history?q=%2A": 200, "/runs/1/changes?page=9": 200, "/?again=99": 404,
	} {
		if status, _ := w.Request("GET", path, nil); status != want {
			t.Errorf("%s: %d, want %d", path, status, want)
		}
	}
	w.Pitwall("shutdown")
}
