package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pitwall/cmd/pitwall/world"
)

// checklist commits a plan whose tasks each write one file.
func checklist(w *world.World, name string, tasks int) {
	var text strings.Builder
	for i := range tasks {
		id := fmt.Sprint(name, i)
		fmt.Fprintf(&text, "- [ ] T%d: %s\n  - files: out/%s.txt\n  - check: true\n", i, w.Child(id, world.Writes("out/"+id+".txt", id)), id)
	}
	w.Put("plan.md", text.String())
	w.Commit()
}

// BenchmarkPlanTasks gives the whole time of a task, on a model that answers at once.
func BenchmarkPlanTasks(b *testing.B) {
	const tasks = 12
	w := alone(b)
	addLargeTree(w)
	for _, workers := range []int{1, 4} {
		round := 0
		rounds(b, fmt.Sprintf("task-of-%d", workers), 3, func() time.Duration {
			round++
			checklist(w, fmt.Sprintf("w%dr%dt", workers, round), tasks)
			return timed(func() { w.Pitwall("plan", "run", "plan.md", "--force", "--wait", "--workers", workers) }) / tasks
		})
	}
}

// BenchmarkPlanOfHundreds walks 500 tasks on top of 50,000 commits.
func BenchmarkPlanOfHundreds(b *testing.B) {
	w := alone(b)
	var history strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&history, "commit refs/heads/long\ncommitter T <t@example.com> %d +0000\ndata 1\nc\nM 644 inline f%d\ndata %d\n%d\n", i+1e9, i%100, len(fmt.Sprint(i)), i)
	}
	importer := w.Command("git", "fast-import", "--quiet")
	importer.Stdin = strings.NewReader(history.String())
	w.Must(importer.Run())
	w.Git("switch", "-q", "long")
	checklist(w, "t", 500)
	w.Refused("plan", "run", "plan.md")
	workers := 0
	rounds(b, "contracts", 7, func() time.Duration {
		workers++ // so that each is drawn up anew
		return timed(func() { w.Refused("plan", "run", "plan.md", "--workers", workers) })
	})
	b.ReportMetric(ms(timed(func() { w.Pitwall("plan", "run", "plan.md", "--workers", 1, "--force"); awaitPlan(w) }))/500, "task-ms")
	command(b, w, "status", "plan", "status")
	w.Git("gc", "-q")
	command(b, w, "status-packed", "plan", "status")
}

func awaitPlan(w *world.World) {
	for left := 500; left > 0; left-- {
		w.Until("the next task", func() bool { now := w.Get("plan.md"); return now != "" && strings.Count(now, "[ ]") < left })
	}
}
