package e2e

import (
	"os"
	"testing"

	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// age moves every run's past back by some days, and has a new server clean up.
func age(w *world.World, days string) {
	w.Pitwall("shutdown")
	count(w, "UPDATE runs SET ended_at = ended_at - "+days+" * 86400000, edits = json_remove(edits, '$.since') RETURNING 1")
	w.Server()
}

func TestCleanUpTakesOnlyWhatIsOldAndUnclaimed(t *testing.T) {
	w := start(t)
	conflict(t, w) // 1: a recovery record
	w.Pitwall("run", "artisan", w.Child("parked", world.Writes("p.txt", "p"), world.NewGate().Hold()), "--isolation", "worktree")
	w.Asked("parked", 2)
	w.Pitwall("park", 2)
	gate, p := world.NewGate(), w.Parent()
	p.Call("subagent", item("scout", w.Child("undelivered", gate.Hold()))) // 3
	p.Kill()
	gate.Open()
	w.Reaches("undelivered", runs.Completed)
	w.Pitwall("run", "artisan", w.Child("landed", world.Writes("l.txt", "l")), "--isolation", "worktree", "--wait") // 4
	landed := w.RunOf("landed")

	age(w, "8")
	w.Until("the old result file to go", func() bool { return !exists(w.Data("runs", "4", "result-1.md")) })
	has(t, w.Pitwall("logs", 4), "DONE-landed")

	age(w, "23")
	w.Until("the old transcript to go", func() bool { return !exists(w.Data("runs", "4")) })
	lacks(t, w.Git("for-each-ref"), landed.Edits.Ref)
	has(t, w.Refused("resume", 4)+w.Refused("undo", 4), "clean-up removed its transcript", "too old to undo")
	equal(t, "its cost", w.RunOf("landed").Usage, landed.Usage)

	w.Pitwall("shutdown")
	record := w.Records()[0]
	for _, path := range []string{
		record.Patch, record.Worktree, w.Data("runs", "1", "session.jsonl"), w.RunOf("parked").Edits.Worktree + "/p.txt",
		w.Data("runs", "2", "session.jsonl"), w.Data("runs", "3", "result-1.md"),
	} {
		equal(t, path+" is still there", exists(path), true)
	}
	has(t, w.Git("for-each-ref"), record.Ref)
}

func TestAProjectKeepsItsLatestFiftyResultFiles(t *testing.T) {
	w := pooled(t)
	var tasks []args
	for n := range 52 {
		tasks = append(tasks, item("scout", w.Child("a")+string(rune('A'+n))))
	}
	w.Request("POST", "/api/v1/runs", args{"tasks": tasks, "cwd": w.Repo, "wait": true})
	age(w, "0")
	w.Until("two runs to be swept", func() bool { return count(w, "SELECT count(*) FROM runs WHERE swept = 1") == 2 })
	w.Pitwall("shutdown")
	equal(t, "result files", w.Run("sh", "-c", `ls "$0"/*/*.md | wc -l`, w.Data("runs")), "50\n")
}
