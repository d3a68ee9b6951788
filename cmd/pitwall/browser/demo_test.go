package browser

import (
	"bufio"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"pitwall/cmd/pitwall/world"
)

func TestTheDemoEndsInAConflictThatItsAgentResolves(t *testing.T) {
	t.Parallel()
	w := world.New(t)
	demo := w.Command("pitwall", "demo", "--tethered", "--speed", "10")
	tether, err := demo.StdinPipe()
	w.Must(err)
	out, err := demo.StdoutPipe()
	w.Must(err)
	w.Must(demo.Start())
	b := browse(w, true)
	defer func() {
		b.do(chromedp.Navigate("about:blank"))
		w.Must(tether.Close())
		w.Must(demo.Wait())
	}()
	link, err := bufio.NewReader(out).ReadString('\n')
	w.Must(err)
	b.excuse("http://127.0.0.1:")
	b.base, _, _ = strings.Cut(link, "/login")
	b.do(chromedp.Navigate(strings.TrimSpace(link)))
	b.shows("Both changed src/config.js")
	b.press("Review the edits")
	b.press("Have the agent resolve it")
	b.shows("Resolved.")
	b.shows("Undo landing")
	b.open("/history")
	b.until(`document.querySelectorAll(".rested .sign.completed").length === 11`)
	for _, path := range []string{"/cost", "/workflows"} {
		b.open(path)
		b.expect(`document.querySelector(".brand").innerText.includes("Demo")`)
		b.audit()
	}
}
