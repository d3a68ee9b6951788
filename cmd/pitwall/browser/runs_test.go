package browser

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func wantIn(t *testing.T, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Fatalf("%q is not in:\n%s", piece, runs.Clip(text, 3000))
		}
	}
}

// heard waits until the named child's model is sent a text, and gives that message.
func heard(w *world.World, name, text string) (message string) {
	w.T.Helper()
	w.Until(name+" to hear "+text, func() bool {
		for _, r := range w.Model.Requests(name) {
			if message = r.Last(); strings.Contains(message, text) {
				return true
			}
		}
		return false
	})
	return message
}

func TestARunFromDispatchToFork(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, w *world.World, scripted bool) {
		gate := world.NewGate()
		task := w.Child("a", gate.Hold(), gate.Hold(), gate.Hold())
		b := browse(w, scripted)
		b.shows("No runs yet")
		b.click("New run")
		b.fill("task", task)
		b.fill("cwd", filepath.Join(w.Root, "missing"))
		b.refuses("Dispatch", "cwd", "There is no directory")
		wantIn(t, b.value("task"), task)
		b.audit()
		b.fill("cwd", w.Repo)
		b.press("Dispatch")
		b.shows("1 at work")
		w.Asked("a", 1)

		b.press("Park #1")
		b.shows("1 run needs you")
		b.expect(`document.title.startsWith("(1)") && document.querySelector("link[rel=icon]").href.includes("attention")`)
		b.press("Resume")
		w.Reaches("a", runs.Running)
		b.press("Stop #1")
		w.Reaches("a", runs.Stopped)
		b.press("Undo")
		w.Reaches("a", runs.Running)

		b.open("/runs/1")
		b.fill("objective", "  ")
		b.refuses("Steer", "objective", "blank")
		b.fill("objective", "mind the docs")
		b.press("Steer")
		gate.Open()
		heard(w, "a", "mind the docs")
		b.shows("Completed")
		b.shows("DONE-a")
		b.fill("objective", "line one\nline two")
		b.press("Resume with this")
		heard(w, "a", "line one\nline two")
		w.Reaches("a", runs.Completed)
		b.fill("objective", "try another way")
		b.press("Fork")
		b.expect(`location.pathname === "/runs/2"`)
		heard(w, "a", "try another way")

		b.open("/history")
		b.fill("q", "PAR do")
		b.press("Search")
		b.expect(`document.querySelectorAll(".rested").length === 1`)
		b.press("Run #1 again")
		b.press("Dispatch")
		if again := w.Reaches("a", runs.Completed); again.ID != 3 || again.Task != task {
			t.Errorf("running again gave #%d, %q", again.ID, again.Task)
		}
	})
}

func TestConflictsAreSettledInTheBrowser(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, w *world.World, scripted bool) {
		w.Put("my app.go", "package app\n\nconst name = \"old\"\n")
		w.Commit()
		const mine, merged = "package app\n\nconst name = \"mine\"\n", "package app\n\nconst name = \"both\"\n"
		w.Pitwall("run", "artisan", "--isolation", "worktree", w.Child("a",
			world.Edits("my app.go", "old", "agent"), world.Does(func() { w.Put("my app.go", mine) }), world.Writes("my app.go", merged)))
		b := browse(w, scripted)
		b.shows("Conflicts with your checkout")
		b.press("Review the edits")
		b.expect(`/-?const name = "old"[^]*"agent"[^]*Meanwhile, in your checkout[^]*"old"[^]*"mine"/.test(document.querySelector(".diff").innerText)`)
		b.becomes(`document.querySelector(".added .hl-keyword")?.innerText === "const"`)

		b.open("/recovery")
		b.refuses("Try to apply", "", "were not applied")
		b.click("Discard…")
		b.expect(`document.querySelector(".confirm[open]").innerText.includes("my app.go")`)
		b.audit()
		b.press("Discard the edits")
		b.shows("Nothing to recover")
		b.press("Restore")
		b.click("Apply with markers…")
		b.press("Write the markers")
		wantIn(t, w.Get("my app.go"), "<<<<<<<", "mine", "agent")
		b.press("Undo")
		if got := w.Get("my app.go"); got != mine {
			t.Fatalf("after the undo: %q", got)
		}
		b.refuses("Apply", "", "were not applied")
		b.press("Have the agent resolve it")
		b.shows("Undo landing")
		if got := w.Get("my app.go"); got != merged {
			t.Fatalf("after the resolution: %q", got)
		}
		b.click("Undo landing…")
		b.press("Undo the landing")
		b.press("Apply")
		wantIn(t, w.Get("my app.go"), merged)
	})
}

func TestCommentsOnADiffGoBackAsOneObjective(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, w *world.World, scripted bool) {
		w.Pitwall("run", "artisan", "--isolation", "worktree", "--wait", w.Child("a", world.Writes("README.md", "first\nsecond\n")))
		b := browse(w, scripted)
		b.open("/runs/1/changes")
		b.refuses("Send comments and resume", "objective", "nothing to send")
		for _, comment := range [][2]string{{".removed button", "Keep the title"}, {".added:last-child button", "Say more"}} {
			if scripted {
				b.click(comment[0])
			} else {
				b.press(comment[0])
			}
			b.fill("comment", comment[1])
		}
		b.fill("objective", "Otherwise good")
		b.audit()
		if scripted {
			b.press("Transcript")
			b.fill("objective", "")
			b.open("/runs/1/changes")
		}
		b.press("Send comments and resume")
		wantIn(t, heard(w, "a", "Address these comments"), "README.md:1 (removed) `# sample`\n  Keep the title", "README.md:2 `second`\n  Say more", "Otherwise good")
	})
}

func TestAConsultAndABudgetShowOnTheirRun(t *testing.T) {
	t.Parallel()
	w := world.New(t)
	w.Pitwall("run", "worker", "--wait", w.Child("a", world.Calls("subagent", world.Args{"agent": "advisor", "task": w.Child("advice")})))
	b := browse(w, true)
	b.open("/runs/1")
	b.press(".consults a")
	b.shows("#1, as a consult")
	b.open("/")
	w.Configure(`{"budgets": {"runUsd": 0.001}}`)
	w.Pitwall("run", "scout", w.Child("b", world.Reads("README.md")))
	b.shows("Raise the cap")
	b.press("Raise the cap")
	b.fill("budgets.runUsd", "")
	b.press("Save budgets")
	b.open("/")
	b.press("Resume")
	w.Reaches("b", runs.Completed)
}

func TestAnUpdateTakesNothingFromAPerson(t *testing.T) {
	t.Parallel()
	w := world.New(t)
	turns := make(chan scripted.Reply)
	w.Model.Script("a", func(ctx context.Context, _ scripted.Request) (reply scripted.Reply) {
		select {
		case reply = <-turns:
		case <-ctx.Done():
		}
		return reply
	})
	look := []scripted.Call{{Tool: "read", Args: world.Args{"path": "README.md"}}}
	long := func(end string) scripted.Reply {
		return scripted.Reply{Text: strings.Repeat("A **paragraph**.\n\n", 40) + end, Calls: look}
	}
	const atEnd = `document.querySelector("#activity p").getBoundingClientRect().bottom < document.querySelector(".composer").getBoundingClientRect().top`
	w.Pitwall("run", "scout", "[[a]] go")
	b := browse(w, true)
	b.keys("j" + kb.Enter)
	b.until(`location.pathname === "/runs/1"`)
	b.settle()
	turns <- long("END-1")
	b.shows("END-1")
	b.until(`scrollY > 500 && ` + atEnd)

	b.until(`document.querySelector(".tool-call").textContent.includes("# sample")`)
	b.keys("/")
	b.fill("objective", "")
	b.keys("half a thought")
	b.run(`document.querySelector(".tool-call details").open = true; scrollTo(0, 100)`)
	b.until(`!document.getElementById("follow").hidden`)
	turns <- long("END-2")
	b.shows("END-2")
	if top := b.eval[float64]("scrollY"); top != 100 {
		t.Errorf("the window moved to %v", top)
	}
	b.expect(`document.activeElement.value === "half a thought" && document.querySelector(".tool-call details").open`)
	b.click("Follow")
	b.until(atEnd)

	b.run(`getSelection().selectAllChildren(document.querySelector("#usage .stat b")); window.selected = String(getSelection())`)
	turns <- long("END-3")
	b.shows("END-3")
	w.Asked("a", 4)
	b.expect(`selected.startsWith("$") && String(getSelection()) === selected`)
	b.run(`getSelection().empty()`)
	b.until(`document.querySelector("#usage .stat b").innerText === %s`, runs.Dollars(w.Model.Served("a").Cost))

	// This message never ends, so the page can have it only as a draft.
	turns <- scripted.Reply{Text: "**STREAMED** and never the rest", Pace: time.Hour}
	b.until(`document.querySelector("#draft strong")?.innerText === "STREAMED"`)
	b.audit()
	b.press("Park")
	wantIn(t, b.value("objective"), "half a thought")
}

func TestWaitsQuestionsAndALostConnection(t *testing.T) {
	t.Parallel()
	w := world.New(t)
	w.Write(filepath.Join(w.AgentDir, "extensions", "guard.ts"), `export default (pi) => pi.on("tool_call", async (_, ctx) => {
		const answers = [await ctx.ui.confirm("May it?", "really"), await ctx.ui.select("Which?", ["left", "right"]), await ctx.ui.input("Why?"), await ctx.ui.input("More?")];
		answers.push(await ctx.ui.confirm("Quick?", "", {timeout: 300}));
		return {block: true, reason: "ANSWERS " + JSON.stringify(answers)};
	})`)
	b := browse(w, true)
	b.run(`window.told = []; window.Notification = class extends EventTarget {
		static permission = "granted"; static async requestPermission() {} constructor(text) { super(); told.push(text) } }`)
	b.click(".side-foot #notify") // its label depends on what the browser permits
	b.shows("Notifying")
	gate := world.NewGate()
	w.Pitwall("run", "artisan", w.Child("a", world.Reads("README.md"), gate.Hold()))
	w.Pitwall("run", "artisan", w.Child("b"))
	b.shows("Waits for the repository lane behind #1 · place 1 in the queue")
	b.shows("May it?")
	b.expect(`told[0] === "#1 artisan has a question"`)
	b.audit()
	b.press("Yes")
	b.press("right")
	b.shows("Why?")
	b.fill("value", "because")
	b.run(`window.countdown = document.querySelector(".question .hint").innerText`)
	b.until(`document.querySelector(".question .hint").innerText !== countdown`)
	b.press("Answer")
	b.shows("More?")
	b.press("Cancel")
	heard(w, "a", `ANSWERS [true,"right","because",null,false]`)

	b.keys("?")
	b.expect(`document.getElementById("keys").matches(":popover-open")`)
	b.keys(kb.Escape + "gl")
	b.until(`document.querySelector(".bars .waiting title")?.textContent.includes("#2 artisan: waiting for the repository lane behind #1")`)
	b.settle()
	b.audit()
	gate.Open()
	b.until(`[...document.querySelectorAll(".bars .running title")].some(t => t.textContent.startsWith("#2"))`)
	w.Reaches("b", runs.Completed)

	b.open("/history")
	b.excuse("WebSocket connection to")
	w.Env = append(w.Env, "PITWALL_ADDR="+strings.TrimPrefix(b.base, "http://"))
	w.Pitwall("shutdown")
	b.shows("Connection lost")
	w.Pitwall("run", "scout", w.Child("later"))
	b.shows("do part later")
	b.expect(`document.getElementById("connection").innerText === "" && !document.title.includes("Offline")`)
	b.audit()
	b.click(".rested .run-title")
	b.until(`document.title.includes(%s)`, "#3 scout")
}
