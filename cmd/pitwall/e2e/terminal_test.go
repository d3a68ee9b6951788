//go:build linux

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
)

// inTerminal runs pitwall on a terminal of that width. It calls seen with all that has been shown so far, and gives the whole.
func inTerminal(w *world.World, width int, seen func(string), args ...string) (shown string) {
	w.T.Helper()
	cmd := w.Command("pitwall", args...)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(width), Rows: 40})
	w.Must(err)
	defer terminal.Close()
	for chunk := make([]byte, 4096); err == nil; seen(shown) {
		var n int
		n, err = terminal.Read(chunk)
		shown += string(chunk[:n])
	}
	_ = cmd.Wait() // the callers look at what it showed
	return shown
}

func TestATerminalGetsProgressColourAndTablesThatFit(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	task := w.Child("a", gate.Hold()) + strings.Repeat(" and 漢字 more", 30)
	defer time.AfterFunc(world.Patience, gate.Open).Stop()
	shown := inTerminal(w, 60, func(shown string) {
		if strings.Contains(shown, "#1 running ") {
			gate.Open()
		}
	}, "run", "scout", task, "--wait")
	has(t, shown, "#1 running ", "\r"+ansi.EraseLineRight+"#1 scout completed")
	piped, err := w.Command("pitwall", "run", "scout", w.Child("b", world.Replies(scripted.Reply{Text: "a slow answer", Pace: 150 * time.Millisecond})), "--wait").CombinedOutput()
	w.Must(err)
	lacks(t, string(piped), "\r", "\x1b")

	for _, width := range []int{60, 200} {
		for _, command := range []string{"ls", "agents", "cost"} {
			widest := 0
			for line := range strings.SplitSeq(inTerminal(w, width, func(string) {}, command), "\r\n") {
				widest = max(widest, ansi.StringWidth(line))
			}
			equal(t, fmt.Sprintf("%s is %d wide at %d", command, widest, width), widest <= width && (command != "ls" || widest >= width-1), true)
		}
	}

	const red = "\x1b[31m"
	w.Env = append(w.Env, "PATH="+filepath.Dir(world.Binary()))
	has(t, inTerminal(w, 80, func(string) {}, "doctor"), red+"fail")
	w.Env = append(w.Env, "NO_COLOR=1")
	lacks(t, inTerminal(w, 80, func(string) {}, "doctor"), red)
}
