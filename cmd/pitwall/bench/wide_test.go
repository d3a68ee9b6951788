package bench

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
)

func alone(b *testing.B) *world.World {
	b.ReportMetric(0, "ns/op")
	return world.New(b)
}

func command(b *testing.B, w *world.World, unit string, line ...any) {
	rounds(b, unit, 9, func() time.Duration { return timed(func() { w.Pitwall(line...) }) })
}

func BenchmarkStart(b *testing.B) {
	w := alone(b)
	boot := func() time.Duration {
		var p *world.Parent
		defer func() { p.Quit() }()
		return timed(func() { p = w.Pi() })
	}
	rounds(b, "bare-pi", 9, boot)
	w.Pitwall("install")
	rounds(b, "extended-pi", 9, boot)
}

func BenchmarkOwnProcess(b *testing.B) {
	w := alone(b)
	w.Env = append(w.Env, "PITWALL_PLACEMENT=process")
	r := pitwall.open(w)
	rounds(b, "result", 5, func() time.Duration { return r.delegate("reader", 1, reads(1)) })
}

func BenchmarkIdle(b *testing.B) {
	r := pitwall.open(alone(b))
	r.delegate("reader", 8, reads(3))
	time.Sleep(2 * time.Second)
	server := r.Processes("serve --detached")
	spent := func() float64 {
		times, err := server[0].Times()
		r.Must(err)
		return times.User + times.System
	}
	before := spent()
	time.Sleep(10 * time.Second)
	b.ReportMetric((spent()-before)*1000, "cpu-ms/10s")
	b.ReportMetric(megabytes(r.World, server), "server-MB")
}

func BenchmarkCommands(b *testing.B) {
	w := alone(b)
	w.Pitwall("install")
	command(b, w, "run", "run", "scout", w.Child("a", world.Reads("README.md")), "--wait")
	rounds(b, "api", 9, func() time.Duration {
		server := w.Server()
		return timed(func() {
			w.RequestAt(server, "POST", "/api/v1/runs", args{"agent": "scout", "task": w.Child("a", world.Reads("README.md")), "cwd": w.Repo, "wait": true})
		})
	})
	rounds(b, "stop", 5, func() time.Duration {
		id := w.JSON[struct{ ID int64 }]("run", "artisan", w.Child("b", world.Shell("sleep 800")), "--isolation", "worktree").ID
		w.Until("the command", func() bool { return len(w.Processes("sleep 800")) > 0 })
		return timed(func() { w.Pitwall("stop", id) })
	})
}

func BenchmarkLiveChildren(b *testing.B) {
	w := alone(b)
	w.Configure(`{"slots": 64}`)
	r := pitwall.open(w)
	four := r.memoryWith(4)
	b.ReportMetric((r.memoryWith(64)-four)/60, "MB/child")
	rounds(b, "64-results", 3, func() time.Duration { return r.delegate("reader", 64, reads(3)) })
}

func batch(w *world.World, name string, n int, steps ...scripted.Script) (items []args) {
	task := w.Child(name, steps...)
	for i := range n {
		items = append(items, args{"agent": "scout", "task": fmt.Sprint(task, " ", i)})
	}
	return items
}

func BenchmarkQueuedRuns(b *testing.B) {
	r := pitwall.open(alone(b))
	gate := world.NewGate()
	b.ReportMetric(ms(timed(func() { r.parent.Call("subagent", args{"tasks": batch(r.World, "a", 1000, world.NewGate().Hold())}) })), "receipt-ms")
	command(b, r.World, "ls", "ls")
	b.ReportMetric(ms(timed(func() { r.Pitwall("stop", "--all") })), "stop-all-ms")
	r.parent.Call("subagent", args{"tasks": batch(r.World, "b", 1000, gate.Hold())})
	b.ReportMetric(ms(timed(func() { gate.Open(); r.parent.Woken("#2000 scout completed") })), "drain-ms")
}

func BenchmarkTenParents(b *testing.B) {
	w := alone(b)
	w.Pitwall("install")
	parents := make([]*world.Parent, 10)
	for i := range parents {
		parents[i] = w.Pi()
	}
	rounds(b, "80-results", 3, func() time.Duration {
		return timed(func() {
			turns := make([]int, len(parents))
			for i, p := range parents {
				turns[i] = p.Begin(scripted.Call{Tool: "subagent", Args: args{"wait": true, "tasks": batch(w, fmt.Sprint("p", i), 8, world.Reads("README.md"))}})
			}
			for i, p := range parents {
				p.Finish(turns[i])
			}
		})
	})
}

func BenchmarkRoleFiles(b *testing.B) {
	w := alone(b)
	for i := range 200 {
		w.Write(filepath.Join(w.AgentDir, "agents", fmt.Sprint("r", i, ".md")), fmt.Sprintf("---\nname: r%d\ndescription: one of many\n---\n%s", i, strings.Repeat("Advice. ", 200)))
	}
	r := pitwall.open(w)
	rounds(b, "result", 5, func() time.Duration { return r.delegate("reader", 1, reads(1)) })
}

func BenchmarkStoredRuns(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			w := alone(b)
			w.Pitwall("install")
			w.Pitwall("run", "scout", w.Child("a", world.Reads("README.md")), "--wait")
			w.Pitwall("shutdown")
			multiply(w, n)
			rounds(b, "restart", 5, func() time.Duration {
				w.Pitwall("shutdown")
				return timed(func() { w.Pitwall("ls") })
			})
			command(b, w, "ls", "ls")
			command(b, w, "show", "show", n/2)
			r := pitwall.open(w)
			rounds(b, "result", 5, func() time.Duration { return r.delegate("reader", 1, reads(1)) })
		})
	}
}

// multiply copies run 1, with its history, charges and result, until there are n runs, as clean-up would have left them.
func multiply(w *world.World, n int) {
	db, err := sql.Open("sqlite", w.Data("pitwall.db"))
	w.Must(err)
	defer db.Close()
	for _, table := range []struct{ name, key, run string }{{"runs", "id", "id"}, {"moments", "id", "run"}, {"charges", "id", "run"}, {"results", "seq", "run"}} {
		var columns, values string
		w.Must(db.QueryRow(`SELECT group_concat(name), group_concat(CASE name WHEN ?3 THEN 'n' WHEN ?2 THEN 'NULL' WHEN 'id' THEN 'n' WHEN 'swept' THEN '2' ELSE name END)
			FROM pragma_table_info(?1)`, table.name, table.key, table.run).Scan(&columns, &values))
		_, err := db.Exec(fmt.Sprintf(`WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)
			INSERT INTO %s (%s) SELECT %s FROM numbers, %[2]s WHERE %[5]s = 1`, n, table.name, columns, values, table.run))
		w.Must(err)
	}
}

func BenchmarkHugeRepository(b *testing.B) {
	w := alone(b)
	for i := range 100_000 {
		w.Put(fmt.Sprintf("d%d/e%d/f%d.txt", i/5000, i/50, i), fmt.Sprintln("file", i))
	}
	w.Commit()
	r := pitwall.open(w)
	r.fourWriters(b)
	rounds(b, "5000-edits", 3, func() time.Duration {
		return r.delegate("writer", 1, func(name string) []scripted.Script {
			return []scripted.Script{world.Shell("for f in d0/*/*; do echo " + name + " >> $f; done")}
		})
	})
}
