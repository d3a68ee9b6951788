package e2e

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"time"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func TestAParkKeepsTheAnswerThatIsStreaming(t *testing.T) {
	w := start(t)
	answer := strings.Repeat("word ", 100) + "END"
	write := []scripted.Call{{Tool: "write", Args: args{"path": "late.txt", "content": "x"}}}
	w.Pitwall("run", "artisan", w.Child("a", world.Replies(scripted.Reply{Text: answer, Calls: write, Pace: 30 * time.Millisecond})))
	w.Until("the answer to start", func() bool { return w.RunOf("a").Activity == "writing" })
	has(t, w.Pitwall("park", 1), "is parked")
	equal(t, "output counted", w.RunOf("a").Usage.Output, 100)
	equal(t, "what it did after the park", []any{w.Get("late.txt"), len(w.Model.Requests("a"))}, []any{"", 1})

	has(t, w.Pitwall("resume", 1, "--wait"), "DONE-a")
	equal(t, "copies of the answer", w.Model.Requests("a")[1].Count(answer), 1)
	sameThread(t, w, "a")
	lacks(t, w.Pitwall("show", 1), cutOff)
}

const cutOff = "A model request was cut off"

// withRealPatience leaves a child the time that users' children have for a silent model.
func withRealPatience(w *world.World) *world.World {
	w.Env = append(w.Env, "PITWALL_PARK_SILENCE=")
	return w
}

func TestAModelThatThinksInSilenceIsNotPaidTwice(t *testing.T) {
	w := withRealPatience(start(t))
	for i, interrupt := range []func(){func() { w.Pitwall("park", 1) }, w.KillServer} {
		name := []string{"parked", "crashed"}[i]
		w.Pitwall("run", "scout", w.Child(name, world.Does(func() { time.Sleep(4 * time.Second) })))
		w.Asked(name, 1)
		interrupt()
		has(t, w.Pitwall("resume", i+1, "--wait"), "DONE-"+name)
		equal(t, name+": requests, and output counted", []int64{int64(len(w.Model.Requests(name))), w.RunOf(name).Usage.Output}, []int64{1, 100})
	}
}

func TestAStopWaitsForNoAnswerAndSaysThatOneWasCutOff(t *testing.T) {
	w := withRealPatience(start(t))
	// Each answer would be counted if the child waited for it.
	slow := world.Replies(scripted.Reply{Text: strings.Repeat("word ", 200), Pace: 100 * time.Millisecond})
	w.Pitwall("run", "scout", w.Child("parking", slow))
	w.Pitwall("run", "worker", w.Child("caller", consults("advisor", w.Child("consult", slow))))
	w.Pitwall("run", "artisan", w.Child("in-a-tool", world.Shell("sleep 60")), "--isolation", "worktree")
	w.Asked("parking", 1)
	park := w.Command("pitwall", "park", "1")
	w.Must(park.Start())
	w.Until("the park to begin", func() bool { return strings.Contains(w.RunOf("parking").Activity, "to park") })
	w.Pitwall("stop", 1)
	w.Must(park.Wait())
	w.Asked("consult", 1)
	w.Until("the tool to begin", func() bool { return len(w.Processes("sleep 60")) > 0 })
	w.Pitwall("stop", "--all")

	for _, name := range []string{"parking", "consult"} {
		run := w.RunOf(name)
		equal(t, name, []any{run.State, run.Usage.Output}, []any{runs.Stopped, int64(0)})
		has(t, w.Pitwall("show", run.ID), cutOff)
	}
	lacks(t, w.Pitwall("show", w.RunOf("in-a-tool").ID)+w.Pitwall("show", 2), cutOff)
}

// The run waits for a slot throughout, so it can come to rest many times without a child.
func TestARunsStateIsNeverOlderThanItsHistory(t *testing.T) {
	w := start(t)
	w.Configure(`{"slots": 1}`)
	w.Pitwall("run", "scout", w.Child("a", world.NewGate().Hold()))
	w.Pitwall("run", "scout", w.Child("b"))
	server := w.Server()
	var parking sync.WaitGroup
	defer parking.Wait()
	for range 30 {
		parking.Go(func() { w.RequestAt(server, "POST", "/api/v1/runs/2/park", "{}") })
		var run struct {
			State   runs.State
			History []runs.Moment
		}
		// Any pause would pass over the moment in which the two could differ.
		for deadline := time.Now().Add(world.Patience); time.Now().Before(deadline); {
			_, answer := w.RequestAt(server, "GET", "/api/v1/runs/2", nil)
			if w.Must(json.Unmarshal([]byte(answer), &run)); run.History[len(run.History)-1].Event == runs.Park {
				break
			}
		}
		if run.State != runs.Parked {
			t.Fatalf("it is %s, and its history ends with %v", run.State, run.History[len(run.History)-1])
		}
		if status, answer := w.RequestAt(server, "POST", "/api/v1/runs/2/resume", "{}"); status >= 300 {
			t.Fatalf("its resume was refused: %s", answer)
		}
		parking.Wait()
	}
}
