// Package browser tests the dashboard in Chromium, on the real binary with real pi children.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"pitwall/cmd/pitwall/world"
)

func TestMain(m *testing.M) { world.Main(m) }

// tab is one window of a browser. A console error, a breach of the content policy or a request to another server fails its test.
type tab struct {
	*world.World
	ctx      context.Context
	base     string
	scripted bool

	mu sync.Mutex
	// excused are texts of the console messages that the test provokes.
	excused []string
}

// chromium is shared by the tests that run at one time, and ends with the last of them.
var chromium struct {
	sync.Mutex
	users int
	ctx   context.Context
	stop  func()
}

func joinChromium(w *world.World) context.Context {
	chromium.Lock()
	defer chromium.Unlock()
	if chromium.users == 0 {
		path, err := exec.LookPath("chromium")
		w.Must(err)
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0))
		for _, flag := range []string{"disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync"} {
			options = append(options, chromedp.Flag(flag, true))
		}
		// These parts of the browser's own window are web pages too, and cost more than ours.
		options = append(options, chromedp.Flag("disable-features", "Translate,InitialWebUI,PreloadTopChromeWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup"))
		allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, cancel := chromedp.NewContext(allocator)
		chromium.ctx, chromium.stop = ctx, func() { cancel(); stop() }
		w.Must(chromedp.Do(ctx))
	}
	chromium.users++
	w.T.Cleanup(func() {
		chromium.Lock()
		defer chromium.Unlock()
		if chromium.users--; chromium.users == 0 {
			chromium.stop()
		}
	})
	return chromium.ctx
}

// browse opens a window and signs it in.
func browse(w *world.World, scripted bool) *tab {
	w.T.Helper()
	t := newTab(w, scripted)
	t.do(chromedp.Navigate(strings.TrimSpace(w.Pitwall("open", "--print"))))
	t.settle()
	return t
}

// another opens a window of the same browser.
func (t *tab) another(path string) *tab {
	other := newTab(t.World, t.scripted)
	other.open(path)
	return other
}

func newTab(w *world.World, scripted bool) *tab {
	ctx, cancel := chromedp.NewContext(joinChromium(w), chromedp.WithNewWindow(true))
	t := &tab{World: w, ctx: ctx, base: w.Server().URL, scripted: scripted}
	w.Must(chromedp.Do(ctx, chromedp.EmulateViewport(1440, 900)))
	own := t.base + "/" // a test may move the tab to a demo later
	var listening sync.WaitGroup
	w.T.Cleanup(func() { cancel(); listening.Wait() })
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	listening.Go(func() {
		for m, err := range messages {
			if err == nil && m.Type != "debug" && m.Type != "info" && !t.excuses(m.Text) {
				w.T.Errorf("console %s at %s: %s", m.Type, m.URL, m.Text)
			}
		}
	})
	listening.Go(func() {
		for r, err := range requests {
			if err == nil && strings.HasPrefix(r.Request.URL, "http") && !strings.HasPrefix(r.Request.URL, own) && !t.excuses(r.Request.URL) {
				w.T.Errorf("the page asked for %s", r.Request.URL)
			}
		}
	})
	_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: !scripted})
	w.Must(err)
	_, err = chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	w.Must(err)
	return t
}

// bothWays runs a test with script and without.
func bothWays(t *testing.T, test func(*testing.T, *world.World, bool)) {
	for name, scripted := range map[string]bool{"with script": true, "without script": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, world.New(t), scripted)
		})
	}
}

func (t *tab) excuse(text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.excused = append(t.excused, text)
}

func (t *tab) excuses(message string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, text := range t.excused {
		if strings.Contains(message, text) {
			return true
		}
	}
	return false
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.T.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, world.Patience)
	defer cancel()
	t.Must(chromedp.Do(ctx, steps...))
}

// quoted puts each argument into the script as JSON, at a %s.
func quoted(script string, args ...any) string {
	if len(args) == 0 {
		return script
	}
	texts := make([]any, len(args))
	for i, arg := range args {
		texts[i], _ = json.Marshal(arg)
	}
	return fmt.Sprintf(script, texts...)
}

func (t *tab) eval[T any](script string, args ...any) T {
	t.T.Helper()
	value, err := chromedp.Run(t.ctx, chromedp.Evaluate[T](quoted(script, args...), chromedp.EvalAwaitPromise))
	t.Must(err)
	return value
}

func (t *tab) run(script string, args ...any) {
	t.T.Helper()
	t.eval[bool]("{"+script+"}; true", args...)
}

func (t *tab) expect(condition string, args ...any) {
	t.T.Helper()
	if condition = quoted(condition, args...); !t.eval[bool]("Boolean(" + condition + ")") {
		t.T.Fatalf("not so: %s\n%s", condition, t.text())
	}
}

func (t *tab) text() string {
	return t.eval[string](`location + " " + document.body.innerText.replace(/\s+/g, " ").slice(0, 1500)`)
}

// until waits for a condition, across page loads.
func (t *tab) until(condition string, args ...any) {
	t.T.Helper()
	condition = quoted(condition, args...)
	t.await(condition, func() bool {
		holds, _ := chromedp.Run(t.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		return holds
	})
}

// await is Until that says what the page showed instead.
func (t *tab) await(what string, holds func() bool) {
	t.T.Helper()
	held := false
	defer func() {
		if !held {
			t.T.Log(t.text())
		}
	}()
	t.Until(what, func() bool { held = holds(); return held })
}

// becomes waits for a condition: with script for the socket to bring it, and without by loading the page again.
func (t *tab) becomes(condition string, args ...any) {
	t.T.Helper()
	condition = quoted(condition, args...)
	t.await(condition, func() bool {
		holds := t.eval[bool]("Boolean(" + condition + ")")
		if !holds && !t.scripted {
			t.open(t.eval[string]("document.body.dataset.url"))
		}
		return holds
	})
}

func (t *tab) shows(text string) {
	t.T.Helper()
	t.becomes("document.body.innerText.includes(%s)", text)
}

func (t *tab) settle() {
	t.T.Helper()
	t.until(`document.readyState === "complete" && !window.leaving && (!%s || !document.body.dataset.url || "live" in document.body.dataset)`, t.scripted)
}

func (t *tab) open(path string) {
	t.T.Helper()
	t.do(chromedp.Navigate(t.base + path))
	t.settle()
}

// click puts the mouse on the visible control that has this label, or that a selector beginning with a dot finds.
// An update may move the control just before the click, which then does nothing and is made again.
func (t *tab) click(label string) {
	t.T.Helper()
	t.await("a control to click: "+label, func() bool {
		at := t.eval[[]float64](`(label => {
			const control = label[0] === "." ? document.querySelector(label) : [...document.querySelectorAll("main :is(a, button, summary), button")]
				.find(c => c.checkVisibility() && (c.ariaLabel ?? c.innerText).trim() === label);
			if (!control) return [];
			control.scrollIntoView({block: "center"});
			const box = control.getBoundingClientRect(), at = [box.x + box.width / 2, box.y + box.height / 2];
			if (!control.contains(document.elementFromPoint(...at))) return [];
			addEventListener("click", event => {
				window.missed = !control.contains(event.target);
				if (missed) event.preventDefault(), event.stopPropagation();
			}, {capture: true, once: true});
			return at;
		})(%s)`, label)
		if len(at) == 0 {
			return false
		}
		t.do(chromedp.MouseClickXY(at[0], at[1]))
		missed, _ := chromedp.Run(t.ctx, chromedp.Evaluate[bool]("Boolean(window.missed)")) // the page may be leaving
		return !missed
	})
}

// press clicks a control that loads a page, and waits for that.
func (t *tab) press(label string) {
	t.T.Helper()
	t.run("window.leaving = true")
	t.click(label)
	t.settle()
}

// refuses presses a button whose form must come back with this field marked, and with this text in its error.
func (t *tab) refuses(label, field, text string) {
	t.T.Helper()
	t.excuse("the server responded with a status of 40")
	t.press(label)
	t.expect(`document.querySelector("[role=alert]")?.innerText.includes(%s)`, text)
	t.expect(`(document.querySelector("[aria-invalid]")?.name ?? "") === %s`, field)
}

// fill sets the last control of this name.
func (t *tab) fill(name, value string) {
	t.T.Helper()
	t.expect(`(c => { c.value = %[2]s; c.dispatchEvent(new Event("change", {bubbles: true})); return c.value === %[2]s })([...document.getElementsByName(%[1]s)].pop())`, name, value)
}

func (t *tab) value(name string) string {
	return t.eval[string]("document.getElementsByName(%s)[0].value", name)
}

func (t *tab) keys(keys string) { t.T.Helper(); t.do(chromedp.KeyEvent(keys)) }

// axeSource is installed beside the pinned pi.
var axeSource = sync.OnceValues(func() ([]byte, error) {
	pi, _ := exec.LookPath("pi")
	pi, _ = filepath.EvalSymlinks(pi)
	packages, _, _ := strings.Cut(pi, "node_modules")
	return os.ReadFile(filepath.Join(packages, "node_modules", "axe-core", "axe.min.js"))
})

// audit runs axe-core on the page: all its rules in the light, and contrast again in the dark. Then it tries a phone's width.
func (t *tab) audit() {
	t.T.Helper()
	if !t.scripted {
		return
	}
	source, err := axeSource()
	t.Must(err)
	if !t.eval[bool](`"axe" in window`) {
		t.eval[bool](string(source) + "; true")
	}
	for _, pass := range [][2]string{{"dark", `{preload: false, runOnly: ["color-contrast", "link-in-text-block"]}`}, {"light", "{preload: false}"}} {
		_, err := chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: pass[0]}},
		})
		t.Must(err)
		for _, violation := range t.eval[[]string](`axe.run(document, {resultTypes: ["violations"], ...` + pass[1] + `}).then(r =>
			r.violations.map(v => location.pathname + " " + v.id + ": " + v.nodes.slice(0, 3).map(n => n.html.slice(0, 150) + " " + n.failureSummary)))`) {
			t.T.Errorf("axe, %s: %s", pass[0], violation)
		}
	}
	t.do(chromedp.EmulateViewport(390, 844))
	t.expect("document.documentElement.scrollWidth <= innerWidth")
	t.do(chromedp.EmulateViewport(1440, 900))
}
