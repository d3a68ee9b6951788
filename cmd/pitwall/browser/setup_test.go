package browser

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"pitwall/agents/extension"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/storage/config"
)

func wantSettings(w *world.World, text string) {
	w.T.Helper()
	var got, want any
	w.Must(json.Unmarshal([]byte(w.Read(config.Path(w.AgentDir))), &got))
	w.Must(json.Unmarshal([]byte(text), &want))
	if !reflect.DeepEqual(got, want) {
		w.T.Fatalf("the settings are %v, want %v", got, want)
	}
}

func TestSetupSavesOnlyWhatWasChanged(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, w *world.World, scripted bool) {
		b := browse(w, scripted)
		b.open("/setup")
		b.shows("3 models with credentials")
		b.press("Connect pi")
		if _, installed := extension.Installed(w.AgentDir); !installed {
			t.Fatal("the extension is not installed")
		}

		b.fill("slots", "many")
		b.fill("landing", "review")
		w.Configure(`{"maxResultLines": 7, "mine": true}`)
		b.refuses("Save settings", "slots", "slots is")
		wantIn(t, b.value("slots")+b.value("landing"), "manyreview")
		b.audit()
		b.fill("slots", " 3 ")
		b.press("Save settings")
		wantSettings(w, `{"maxResultLines": 7, "mine": true, "slots": 3, "landing": "review"}`)
		b.fill("slots", "5")
		w.Configure(`{"slots": 9}`)
		b.refuses("Save settings", "slots", "changed to 9")
		wantSettings(w, `{"slots": 9}`)
		b.press("Save settings")
		wantSettings(w, `{"slots": 5}`)

		b.open("/cost")
		b.fill("budgets.dayUsd", "1,50")
		b.refuses("Save budgets", "budgets.dayUsd", "budgets.dayUsd is")
		b.fill("budgets.dayUsd", "$12.50")
		b.press("Save budgets")
		b.shows("of $12.50")
		wantSettings(w, `{"slots": 5, "budgets": {"dayUsd": 12.5}}`)

		w.Put(".pi/pitwall.json", `{"check": "make check"}`)
		b.open("/setup")
		w.Put(".pi/agents/local.md", "---\nname: local\ndescription: The project's own\n---\nRead.")
		b.fill("dir", w.Repo)
		b.press("See what it would run")
		b.shows(`check: "make check"`)
		for _, step := range []struct {
			button string
			want   engine.Standing
		}{{"Trust this project", engine.Trusted}, {"Revoke", engine.Untrusted}} {
			b.press(step.button)
			b.expect(`document.body.innerText.includes("local · ") == %s`, step.want == engine.Trusted)
			_, project := w.Request("GET", "/api/v1/trust?dir="+w.Repo, nil)
			wantIn(t, project, `"trust":"`+string(step.want))
		}
	})
}

func TestRolesAreChosenEditedAndReset(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, w *world.World, scripted bool) {
		b := browse(w, scripted)
		b.open("/setup")
		b.shows("3 models with credentials")
		b.press(".role-row a")
		b.fill("model", "scripted/plain")
		if scripted {
			b.expect(`String([...document.querySelectorAll("[name=thinking] :enabled")].map(o => o.value)) === ",off"`)
		} else {
			b.fill("thinking", "high")
			b.refuses("Save", "thinking", "Choose among: off")
		}
		b.fill("model", "scripted/small")
		b.fill("thinking", "high")
		b.press("Save")
		wantSettings(w, `{"agentModels": {"scout": "scripted/small"}, "agentThinkingLevels": {"scout": "high"}}`)
		b.fill("enabled", "off")
		b.press("Save")
		if settings, _ := config.Load(w.AgentDir); settings.Enables("scout") || !settings.Enables("artisan") {
			t.Fatalf("enabled: %v", settings.EnabledAgents)
		}

		path, mine := filepath.Join(w.AgentDir, "agents", "scout.md"), "---\nname: scout\ndescription: Mine\n---\nBe brief.\n"
		b.fill("text", "no front matter")
		b.refuses("Save the file", "text", "front matter")
		b.fill("text", mine)
		w.Write(path, "---\nname: scout\n---\nWritten in an editor.\n")
		b.refuses("Save the file", "text", "has changed since")
		wantIn(t, w.Read(path)+b.value("text"), "Written in an editor", mine)
		b.expect(`document.getElementById("theirs").innerText.includes("Written in an editor")`)
		b.audit()
		b.press("Save the file")
		b.click("Reset…")
		b.press("Reset the role")
		wantIn(t, b.value("text"), "You are a scout")
		b.press("Undo")
		if got := w.Read(path); got != mine {
			t.Fatalf("after the undo: %q", got)
		}

		b.open("/setup")
		b.fill("name", "Night Owl")
		b.press("Add a role")
		b.press("Save the file")
		b.shows("user · reads")
	})
}

func TestTheDemoPlaysApartFromRealWork(t *testing.T) {
	t.Parallel()
	w := world.New(t)
	scratch := filepath.Join(w.Root, "scratch")
	w.Must(os.Mkdir(scratch, 0o700))
	w.Env = append(w.Env, "ANTHROPIC_API_KEY=not-for-the-demo", "TMPDIR="+scratch)
	b := browse(w, true)
	b.open("/setup")
	b.excuse("http://127.0.0.1:")
	b.click("Run the demo")
	b.until(`document.title.endsWith("Pitwall demo") && document.body.innerText.includes("This is a demo")`)
	b.base = b.eval[string]("location.origin")
	b.settle()
	b.shows("Map how a request travels")
	b.click("New run")
	b.expect(`[...document.querySelectorAll("[name=model] option")].every(o => !o.value || o.value.startsWith("scripted/"))`)
	b.until(`document.querySelector("[name=model]").length === 4`)
	b.fill("task", "Write in my own repository")
	b.fill("cwd", w.Repo)
	b.refuses("Dispatch", "cwd", "only in its sample repository")
	if costs := w.JSON[runs.Costs]("cost"); costs.Total.Requests != 0 || len(w.Runs()) != 0 {
		t.Errorf("the demo is in the real history: %+v", costs.Total)
	}
	b.do(chromedp.Navigate("about:blank"))
	w.KillServer()
	w.Until("the demo to remove its folder", func() bool {
		entries, _ := os.ReadDir(scratch)
		return !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), "pitwall-demo") })
	})
}
