package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pitwall/runs"
)

// TestKillingTheServerDuringAPlanRepeatsAndSkipsNoTask also deletes the database once, and commits as a user meanwhile.
func TestKillingTheServerDuringAPlanRepeatsAndSkipsNoTask(t *testing.T) {
	c := crashTest{World: start(t), random: rand.New(rand.NewPCG(*crashSeed, 1)), hits: map[runs.State]int{}}
	var boxes, ids []string
	for n := range *kills {
		j := job{name: fmt.Sprint("task", n), files: map[string]string{fmt.Sprintf("task%d/a.txt", n): "a", fmt.Sprintf("task%d/b.txt", n): "b"}}
		terms := []string{"files: " + j.name, "check: test -f " + j.name + "/b.txt"}
		if n > 0 && c.random.IntN(2) == 0 {
			terms = append(terms, "needs: "+ids[c.random.IntN(n)])
		}
		ids = append(ids, fmt.Sprint("T", n))
		boxes = append(boxes, box(ids[n], c.script(j), terms...))
	}
	putPlan(c.World, boxes...)
	goOn := func(more ...any) bool {
		if !strings.Contains(c.Get("plan.md"), "[ ]") {
			return false
		}
		c.Pitwall(append([]any{"plan", "run", "plan.md", "--workers", 2, "--force"}, more...)...)
		return true
	}
	killed := 0
	for ; killed < *kills && goOn(); killed++ {
		if c.kill(); killed == *kills/2 {
			c.Until("the server to end", func() bool { return len(c.Processes("serve --detached")) == 0 })
			dropDatabase(c.World)
		}
		c.Until("the plan to come to rest", func() bool {
			return !slices.ContainsFunc(c.Runs(), func(v runs.View) bool { return v.State.Live() }) && count(c.World, "SELECT count(*) FROM workflows WHERE state = 'running'") == 0
		})
		equal(t, "the checkout after a restart", c.Git("status", "--porcelain", "--ignored"), "")
		c.Put("mine.txt", fmt.Sprint(killed))
		c.Commit()
	}
	goOn("--wait")

	equal(t, "commits", strings.Join(slices.Sorted(slices.Values(strings.Fields(committed(c.World)))), " "), strings.Join(slices.Sorted(slices.Values(ids)), " "))
	for n, id := range ids {
		equal(t, id+"'s files", c.Git("log", "--name-only", "--format=", "--grep=^Keystone-Task: "+id+"$"), fmt.Sprintf("plan.md\ntask%d/a.txt\ntask%[1]d/b.txt\n", n))
	}
	equal(t, "the user's commits", strings.Count(c.Git("log", "--oneline", "--", "mine.txt"), "\n"), killed)
	equal(t, "the checkout", c.Git("status", "--porcelain", "--ignored"), "")
	c.Git("fsck", "--no-dangling")
	t.Logf("%d kills, %d tasks; runs hit by state: %v", killed, len(ids), c.hits)
}
