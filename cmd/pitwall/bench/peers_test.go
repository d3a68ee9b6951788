// Package bench measures Pitwall beside its peers, and at ten times the usual sizes. Run it with `make bench`.
// Each benchmark reports figures of its own, since the time of a whole round is mostly the parent thinking.
package bench

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
)

func TestMain(m *testing.M) { world.Main(m) }

type args = world.Args

// thinking is the least that a real model takes before it delegates.
const thinking = 3 * time.Second

// tool is one sub-agent tool: how it is installed, and how it is asked for children.
type tool struct {
	name string
	// module is its npm package; empty for Pitwall.
	module string
	calls  func(w *world.World, role string, tasks []string) []scripted.Call
}

var pitwall = tool{name: "pitwall", calls: func(_ *world.World, role string, tasks []string) []scripted.Call {
	items := make([]args, len(tasks))
	for i, task := range tasks {
		items[i] = args{"agent": role, "task": task}
	}
	return []scripted.Call{{Tool: "subagent", Args: args{"tasks": items, "wait": true}}}
}}

var tools = []tool{
	pitwall,
	{"tintinweb", "@tintinweb/pi-subagents", func(_ *world.World, role string, tasks []string) (calls []scripted.Call) {
		for _, task := range tasks {
			call := args{"subagent_type": role, "description": role, "prompt": task, "run_in_background": false}
			if role == "writer" {
				call["isolation"] = "worktree"
			}
			calls = append(calls, scripted.Call{Tool: "Agent", Args: call})
		}
		return calls
	}},
	{"pi-subagents", "pi-subagents", workflowCalls(false)},
	{"pi-subagents-async", "pi-subagents", workflowCalls(true)},
}

func workflowCalls(async bool) func(*world.World, string, []string) []scripted.Call {
	return func(w *world.World, role string, tasks []string) []scripted.Call {
		call := args{"async": async, "agent": role, "task": tasks[0]}
		if len(tasks) > 1 {
			var items []args
			for i, task := range tasks {
				if items = append(items, args{"key": fmt.Sprint("k", i), "agent": role, "task": task}); !async {
					items[i]["async"] = false
				}
			}
			list, _ := json.Marshal(items)
			script := filepath.Join(w.Root, "workflow.js")
			w.Write(script, fmt.Sprintf("const all = await runs.all(%s);\nreturn all.map((run) => run.output);", list))
			call = args{"async": async, "workflow": script, "worktree": role == "writer"}
		}
		return []scripted.Call{{Tool: "subagent", Args: call}}
	}
}

// rig is a world with one tool installed and a parent open.
type rig struct {
	*world.World
	tool   tool
	parent *world.Parent
}

func (t tool) open(w *world.World) rig {
	for role, list := range map[string]string{"reader": "read, grep, find, ls", "writer": "read, bash, edit, write"} {
		w.Write(filepath.Join(w.AgentDir, "agents", role+".md"), fmt.Sprintf("---\nname: %s\ndescription: %[1]s\ntools: %s\n---\nDo the task.\n", role, list))
	}
	if t.module == "" {
		w.Pitwall("install")
	} else {
		w.Run("pi", "install", filepath.Join(os.Getenv("PEERS"), t.module))
	}
	return rig{w, t, w.Pi()}
}

func sideBySide(b *testing.B, measure func(*testing.B, tool)) {
	for _, t := range tools {
		b.Run(t.name, func(b *testing.B) {
			measure(b, t)
			b.ReportMetric(0, "ns/op")
		})
	}
}

// delegate has the parent start n children, and gives the time from its tool call to the request that holds all their answers.
func (r rig) delegate(role string, n int, steps func(name string) []scripted.Script) time.Duration {
	var tasks, answers []string
	for range n {
		name := "c" + rand.Text()
		tasks, answers = append(tasks, r.Child(name, steps(name)...)), append(answers, "DONE-"+name)
	}
	calls, took := r.tool.calls(r.World, role, tasks), make(chan time.Duration, 100)
	var called time.Time
	var mu sync.Mutex
	r.Model.Script(r.parent.Script, func(_ context.Context, request scripted.Request) scripted.Reply {
		mu.Lock()
		defer mu.Unlock()
		if called.IsZero() {
			time.Sleep(thinking)
			called = time.Now()
			return scripted.Reply{Calls: calls}
		}
		if !slices.ContainsFunc(answers, func(answer string) bool { return request.Count(answer) == 0 }) {
			took <- request.At.Sub(called)
		}
		return scripted.Reply{Text: "ok"}
	})
	turn := r.parent.Begin()
	select {
	case duration := <-took:
		r.parent.Finish(turn)
		return duration
	case <-time.After(5 * time.Minute):
		r.T.Fatal("the results did not come")
		return 0
	}
}

func reads(n int) func(string) []scripted.Script {
	return func(string) []scripted.Script { return slices.Repeat([]scripted.Script{world.Reads("README.md")}, n) }
}

func ms(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// rounds reports the median of some rounds, and the first alone.
func rounds(b *testing.B, unit string, n int, round func() time.Duration) {
	times := make([]time.Duration, n)
	for i := range times {
		times[i] = round()
	}
	b.ReportMetric(ms(times[0]), unit+"-first-ms")
	slices.Sort(times)
	b.ReportMetric(ms(times[n/2]), unit+"-ms")
}

func timed(do func()) time.Duration {
	began := time.Now()
	do()
	return time.Since(began)
}

func BenchmarkOne(b *testing.B) {
	sideBySide(b, func(b *testing.B, t tool) {
		r := t.open(world.New(b))
		rounds(b, "result", 9, func() time.Duration { return r.delegate("reader", 1, reads(1)) })
	})
}

func BenchmarkEight(b *testing.B) {
	sideBySide(b, func(b *testing.B, t tool) {
		r := t.open(world.New(b))
		rounds(b, "results", 5, func() time.Duration { return r.delegate("reader", 8, reads(3)) })
	})
}

// addLargeTree commits a copy of Go's own source tree, or of the folder in BENCH_REPO.
func addLargeTree(w *world.World) {
	source := cmp.Or(os.Getenv("BENCH_REPO"), filepath.Join(strings.TrimSpace(w.Run("go", "env", "GOROOT")), "src"))
	w.Must(os.CopyFS(filepath.Join(w.Repo, "tree"), os.DirFS(source)))
	w.Commit()
}

func BenchmarkWriters(b *testing.B) {
	sideBySide(b, func(b *testing.B, t tool) {
		w := world.New(b)
		addLargeTree(w)
		t.open(w).fourWriters(b)
	})
}

func (r rig) fourWriters(b *testing.B) {
	rounds(b, "results", 5, func() time.Duration {
		took := r.delegate("writer", 4, func(name string) []scripted.Script { return []scripted.Script{world.Writes(name+".txt", name)} })
		if landed, want := strings.Count(r.Git("status", "--porcelain"), "?? c"), map[bool]int{true: 4}[r.tool.module == ""]; landed != want {
			b.Fatalf("%d edits are in the checkout, not %d", landed, want)
		}
		r.Git("add", "-A")
		r.Git("commit", "-qm", "round", "--allow-empty")
		return took
	})
}

var pss = regexp.MustCompile(`(?m)^Pss: +(\d+)`)

// megabytes is the proportional set size, which counts a page that processes share only once.
func megabytes(w *world.World, processes []*process.Process) (sum float64) {
	for _, p := range processes {
		if match := pss.FindStringSubmatch(w.Read(fmt.Sprintf("/proc/%d/smaps_rollup", p.Pid))); match != nil {
			kilobytes, _ := strconv.ParseFloat(match[1], 64)
			sum += kilobytes / 1024
		}
	}
	return sum
}

// memoryWith measures all processes, the parent included, while n children wait for the model.
func (r rig) memoryWith(n int) (total float64) {
	var waiting sync.WaitGroup
	waiting.Add(n)
	measure := sync.OnceFunc(func() {
		waiting.Wait()
		time.Sleep(1500 * time.Millisecond)
		total = megabytes(r.World, r.Processes(""))
	})
	r.delegate("reader", n, func(string) []scripted.Script {
		return []scripted.Script{world.Does(func() { waiting.Done(); measure() })}
	})
	return total
}

func BenchmarkMemory(b *testing.B) {
	sideBySide(b, func(b *testing.B, t tool) { b.ReportMetric(t.open(world.New(b)).memoryWith(4), "MB") })
}

func BenchmarkContext(b *testing.B) {
	sideBySide(b, func(b *testing.B, t tool) {
		r := t.open(world.New(b))
		b.ReportMetric(float64(r.parent.Turn().Bytes-r.Pi("--no-extensions", "--no-skills").Turn().Bytes), "bytes/request")
	})
}
