package e2e

import (
	"strings"
	"testing"
	"time"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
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
}
