package browser

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	_ "modernc.org/sqlite"

	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

// streamForEver starts runs whose model sends twenty words a second, each the time at which it was sent,
// and calls a tool after so many words.
func streamForEver(w *world.World, count, words int) {
	provider := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		out.Header().Set("Content-Type", "text/event-stream")
		tick := time.NewTicker(50 * time.Millisecond)
		defer tick.Stop()
		for range words {
			<-tick.C
			fmt.Fprintf(out, "data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":\"T%s \"}}]}\n\n", strconv.FormatInt(time.Now().UnixMilli(), 36))
			if http.NewResponseController(out).Flush() != nil {
				return
			}
		}
		fmt.Fprintf(out, `data: {"choices":[{"index":0,"finish_reason":"tool_calls","delta":{"tool_calls":[{"index":0,"id":"c%d","type":"function",`+
			`"function":{"name":"ls","arguments":"{}"}}]}}],"usage":{"prompt_tokens":4000,"completion_tokens":%d}}`+"\n\ndata: [DONE]\n\n", time.Now().UnixNano(), words)
	}))
	w.T.Cleanup(func() { provider.CloseClientConnections(); _ = provider.Config.Close() })
	models := filepath.Join(w.AgentDir, "models.json")
	w.Write(models, strings.ReplaceAll(w.Read(models), w.Model.URL(), provider.URL+"/v1"))
	w.Configure(fmt.Sprintf(`{"slots": %d}`, count))
	for i := range count {
		w.Pitwall("run", "scout", fmt.Sprint("Stream, number ", i))
	}
	w.Until("every run to stream", func() bool {
		return !slices.ContainsFunc(w.Runs(), func(v runs.View) bool { return v.Activity != "writing" && v.Usage.Tokens() == 0 })
	})
}

// timeWords notes, for each word of each run, the time from its sending to the animation frame that first draws it.
const timeWords = `
	window.delays = [];
	const latest = new Map(), since = Date.now(), dirty = new Set();
	const measure = () => {
		const now = Date.now();
		for (const part of dirty) {
			const sent = (part.textContent.match(/T[0-9a-z]{8}\b/g) ?? []).map(word => parseInt(word.slice(1), 36));
			delays.push(...sent.filter(at => at > (latest.get(part.id) ?? since)).map(at => now - at));
			latest.set(part.id, Math.max(latest.get(part.id) ?? since, ...sent));
		}
		dirty.clear();
	};
	new MutationObserver(changes => {
		if (dirty.size === 0) requestAnimationFrame(measure);
		for (const {target} of changes) {
			const part = (target.closest ? target : target.parentElement)?.closest("#draft, [id^=doing-]");
			if (part) dirty.add(part);
		}
	}).observe(document.body, {subtree: true, childList: true, characterData: true});`

// BenchmarkEventToScreen has 32 runs stream to five windows, all of them visible. One round is a second.
func BenchmarkEventToScreen(b *testing.B) {
	w := world.New(b)
	streamForEver(w, 32, 200)
	first := browse(w, true)
	timed := []*tab{first, first.another("/runs/1"), first.another("/runs/2")}
	first.another("/lanes")
	first.another("/cost")
	for _, t := range timed {
		t.run(timeWords)
	}
	for b.Loop() {
		time.Sleep(time.Second)
	}
	for name, tabs := range map[string][]*tab{"overview": timed[:1], "run": timed[1:]} {
		var delays []float64
		for _, t := range tabs {
			delays = append(delays, t.eval[[]float64]("delays")...)
		}
		slices.Sort(delays)
		b.ReportMetric(delays[len(delays)/2], name+"-p50-ms")
		b.ReportMetric(delays[len(delays)*95/100], name+"-p95-ms")
		b.ReportMetric(float64(len(delays)), name+"-words")
	}
}

// BenchmarkTabMemory logs the heap and the nodes of two streaming tabs, after a collection. One round is a minute.
func BenchmarkTabMemory(b *testing.B) {
	w := world.New(b)
	streamForEver(w, 4, 20)
	overview := browse(w, true)
	run := overview.another("/runs/1")
	lines := map[*tab]string{overview: "overview:", run: "run:"}
	for b.Loop() {
		time.Sleep(time.Minute)
		for t := range lines {
			_, err := chromedp.Call(t.ctx, heapprofiler.CollectGarbage, cdp.Empty{})
			w.Must(err)
			heap, err := chromedp.Call(t.ctx, runtime.GetHeapUsage, cdp.Empty{})
			w.Must(err)
			dom, err := chromedp.Call(t.ctx, memory.GetDOMCounters, cdp.Empty{})
			w.Must(err)
			lines[t] += fmt.Sprintf(" %.1fMB/%d", (heap.UsedSize+heap.EmbedderHeapUsedSize)/1e6, dom.Nodes)
		}
	}
	run.expect(`"live" in document.body.dataset`)
	b.Log(lines[overview], "\n", lines[run], "\nlast:", run.eval[string](`document.querySelector("#entries > :last-child").id`))
}

// lengthen adds turns of a message, a call and its result to a finished run's session, up to about so many entries.
func lengthen(w *world.World, run string, entries int) {
	path := w.Data("runs", run, "session.jsonl")
	var session strings.Builder
	session.WriteString(w.Read(path))
	output, _ := json.Marshal(strings.Repeat("const line = \"of a file that the agent has read\";\n", 20))
	for i := range entries / 3 {
		fmt.Fprintf(&session, `{"type":"message","timestamp":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":[{"type":"text","text":"Step %[1]d looks at **one** more file, in `+"`src`"+`."},`+
			`{"type":"toolCall","id":"c%[1]d","name":"read","arguments":{"path":"src/file%[1]d.js"}}]}}`+"\n"+
			`{"type":"message","timestamp":"2027-01-01T00:00:00Z","message":{"role":"toolResult","toolCallId":"c%[1]d","toolName":"read","content":[{"type":"text","text":%s}]}}`+"\n", i, output)
	}
	w.Write(path, session.String())
}

// BenchmarkLongTranscript reports the browser's own time from the start of the navigation to the end of the load.
func BenchmarkLongTranscript(b *testing.B) {
	w := world.New(b)
	w.Pitwall("run", "scout", w.Child("a"), "--wait")
	lengthen(w, "1", 10_000)
	t := browse(w, true)
	var times []float64
	for b.Loop() {
		t.open("/runs/1")
		times = append(times, t.eval[float64](`performance.getEntriesByType("navigation")[0].loadEventEnd`))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "load-p50-ms")
	b.ReportMetric(times[len(times)-1], "load-max-ms")
}

// multiply copies a real run, with its moments and charges, to fill a year with 20 projects, 6 roles and 4 models.
func multiply(w *world.World, count int) {
	w.Pitwall("shutdown")
	db, err := sql.Open("sqlite", w.Data("pitwall.db"))
	w.Must(err)
	defer db.Close()
	at := fmt.Sprintf("(%d - (%d - n) * %d)", time.Now().UnixMilli(), count, 365*24*time.Hour.Milliseconds()/int64(count))
	for _, table := range []struct {
		name, original string
		changed        map[string]string
	}{
		{"runs", "id = 1", map[string]string{
			"id": "n", "project": "'/src/project' || (n % 20)", "agent": "'role' || (n % 6)", "state": "iif(n % 17, 'completed', 'failed')", "swept": "2",
			"task":       "'Change the ' || iif(n % 3, 'parser', 'scheduler') || ' so that case' || n || ' works. ' || replace(hex(zeroblob(8)), '00', 'Keep the tests passing, and say what ran. ')",
			"created_at": at + " - 60000", "started_at": at + " - 60000", "ended_at": at,
		}},
		{"moments", "run = 1", map[string]string{"id": "NULL", "run": "n", "at": at + " - iif(event = 'complete', 0, 60000)"}},
		{"charges", "run = 1", map[string]string{"id": "NULL", "run": "n", "at": at, "model": "'provider/model' || (n % 4)"}},
	} {
		var columns string
		w.Must(db.QueryRow("SELECT group_concat(name) FROM pragma_table_info(?)", table.name).Scan(&columns))
		values := strings.Split(columns, ",")
		for i, column := range values {
			if value, ok := table.changed[column]; ok {
				values[i] = value
			}
		}
		_, err := db.Exec(fmt.Sprintf("WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < %d) "+
			"INSERT INTO %s (%s) SELECT %s FROM copies CROSS JOIN %[2]s WHERE %[5]s", count, table.name, columns, strings.Join(values, ","), table.original))
		w.Must(err)
	}
}

// BenchmarkPages times whole answers over HTTP with 100,000 runs stored.
func BenchmarkPages(b *testing.B) {
	w := world.New(b)
	w.Pitwall("run", "artisan", w.Child("a", world.Reads("README.md"), world.Writes("a.go", "package a\n")), "--wait", "--isolation", "worktree")
	multiply(w, 100_000)
	server := w.Server()
	for _, path := range []string{
		"/", "/runs/1", "/runs/1/changes", "/lanes", "/lanes?range=24h", "/cost", "/cost?days=365", "/recovery", "/workflows", "/setup", "/history",
		"/history?before=500", "/history?q=the+tests", "/history?q=case777", "/history?state=stopped", "/history?q=scheduler&role=role1",
	} {
		b.Run(url.PathEscape(path), func(b *testing.B) {
			request, _ := http.NewRequest(http.MethodGet, server.URL+path, nil)
			request.Header.Set("Authorization", "Bearer "+server.Token)
			for b.Loop() {
				response, err := http.DefaultTransport.RoundTrip(request)
				if err != nil || response.StatusCode != http.StatusOK {
					b.Fatal(err, response)
				}
				_, _ = io.Copy(io.Discard, response.Body)
				_ = response.Body.Close()
			}
		})
	}
}
