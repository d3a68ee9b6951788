package config_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"pitwall/agents"
	"pitwall/runs"
	"pitwall/storage/config"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// saved gives an agent directory with these settings.
func saved(t testing.TB, text string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(config.Path(dir), []byte(text), 0o600))
	return dir
}

func wantInvalid(t *testing.T, err error, field string, phrases ...string) {
	t.Helper()
	e, ok := errors.AsType[*runs.Error](err)
	if !ok || e.Code != runs.Invalid || e.Field != field {
		t.Fatalf("got %#v, want an invalid %q", err, field)
	}
	for _, phrase := range phrases {
		if !strings.Contains(e.Message, phrase) {
			t.Errorf("%q lacks %q", e.Message, phrase)
		}
	}
}

const everySetting = `{
  "enabledAgents": ["scout", "artisan"],
  "agentModels": {"scout": "acme/Small"},
  "agentThinkingLevels": {"artisan": "high"},
  "maxResultLines": 12,
  "agentScope": "both",
  "idleTimeoutSec": 0,
  "slots": 3,
  "budgets": {"runUsd": 1.5, "dayUsd": 20},
  "landing": "review",
  "onParentExit": "park"
}
`

func TestEveryWayOfSavingGivesTheSameSettings(t *testing.T) {
	want := config.Settings{
		EnabledAgents: []string{"scout", "artisan"}, AgentModels: map[string]string{"scout": "acme/Small"},
		AgentThinkingLevels: map[string]string{"artisan": "high"}, MaxResultLines: 12, AgentScope: "both", Slots: 3,
		Budgets: config.Budgets{RunUSD: 1.5, DayUSD: 20}, Landing: "review", OnParentExit: "park",
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(everySetting)
	must(t, err)
	respell := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(everySetting) }
	for name, text := range map[string]string{
		"clean":   everySetting,
		"Windows": "\ufeff" + respell("\n", "\r\n"),
		"UTF-16":  utf16,
		"values":  respell(`"scout"`, `" Scout"`, `"high"`, `"HIGH "`, `"both"`, `"Both"`, `"review"`, `" Review "`, `Small"`, `Small "`),
		"keys":    respell("enabledAgents", " EnabledAgents ", "maxResultLines", "max_result_lines", "runUsd", "runUSD"),
		"numbers": respell("12", `"12"`, "3,", "3.0,", "1.5", `" 1.50"`),
		"nulls":   respell(`{"scout"`, `{"x": null, "y": "", "scout"`, `["scout"`, `[null, "", "scout"`, `{"artisan"`, `{"x": null, "artisan"`),
	} {
		if got, err := config.Load(saved(t, text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestNothingSetGivesTheDefaults(t *testing.T) {
	want := config.Defaults()
	if want.MaxResultLines != 40 || want.IdleTimeoutSec != 90 || want.Slots < 4 || want.Slots > 16 || want.AgentScope != "user" ||
		want.Landing != "auto" || want.OnParentExit != "continue" || !want.Enables("any") {
		t.Errorf("defaults: %+v", want)
	}
	dirs := []string{filepath.Join(t.TempDir(), "missing")}
	for _, text := range []string{"", "\ufeff \r\n", "{}", `{"enabledAgents": null, "slots": null, "budgets": {"runUsd": null}, "landing": ""}`, `{"agentScope": "Global"}`} {
		dirs = append(dirs, saved(t, text))
	}
	for i, dir := range dirs {
		if got, err := config.Load(dir); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("case %d: got %+v, %v", i, got, err)
		}
	}
}

func TestTheListOfRolesIsWhole(t *testing.T) {
	one, err := config.Load(saved(t, `{"enabledAgents": ["Scout"], "theme": 1}`))
	must(t, err)
	none, err := config.Load(saved(t, `{"enabledAgents": []}`))
	must(t, err)
	if !one.Enables("SCOUT") || one.Enables("artisan") || none.Enables("scout") || !reflect.DeepEqual(one.Ignored, []string{"theme"}) {
		t.Errorf("got %+v and %+v", one, none)
	}
}

func TestABadFileIsNamedAndAllowsNothing(t *testing.T) {
	for _, c := range []struct{ text, field, phrase string }{
		{"{\r\n\"slots\": 2,\r\n}", "", "line 3"},
		{"{\n// few\n\"slots\": 2}", "", "line 2"},
		{"{\n\"slots\": 2\n", "", "line 2"},
		{`{"slots": 2} {}`, "", "line 1"},
		{`["scout"]`, "", "one JSON object"},
		{strings.Repeat("[", 20_000), "", "line 1"},
		{strings.Repeat(" ", 1<<20+1), "", "1 MiB"},
		{`{"enabledAgents": "scout"}`, "enabledAgents", "a list"},
		{`{"enabledAgents": [1]}`, "enabledAgents", "a list"},
		{`{"enabledAgents": [], "enabledAgents": null}`, "enabledAgents", "twice"},
		{`{"enabledAgents": [], "EnabledAgents": ["artisan"]}`, "enabledAgents", "twice"},
		{`{"enabledAgent": []}`, "enabledAgents", "Rename it"},
		{`{"agentModels": []}`, "agentModels", "an object"},
		{`{"agentModels": {"scout": 4}}`, "agentModels.scout", "provider/model"},
		{`{"agentModels": {"scout": "a", "Scout": "b"}}`, "agentModels.scout", "twice"},
		{`{"agentThinkingLevels": {"scout": "hard"}}`, "agentThinkingLevels.scout", `"xhigh"`},
		{`{"maxResultLines": 0}`, "maxResultLines", "from 1"},
		{`{"agentScope": "all"}`, "agentScope", `"both"`},
		{`{"idleTimeoutSec": -1}`, "idleTimeoutSec", "from 0"},
		{`{"idleTimeoutSec": " null"}`, "idleTimeoutSec", "from 0"},
		{`{"slots": 2.5}`, "slots", "whole number"},
		{`{"slots": 1e30}`, "slots", "to 256"},
		{`{"budgets": 5}`, "budgets", "runUsd"},
		{`{"budgets": {"run": 5}}`, "budgets", "Rename it"},
		{`{"budgets": {"runUsd": 0}}`, "budgets.runUsd", "above 0"},
		{`{"budgets": {"dayUsd": "1,50"}}`, "budgets.dayUsd", "2.50"},
		{`{"landing": true}`, "landing", `"review"`},
		{`{"onParentExit": "stop"}`, "onParentExit", `"park"`},
	} {
		t.Run(runs.Line(c.text, 40), func(t *testing.T) {
			dir := saved(t, c.text)
			settings, err := config.Load(dir)
			wantInvalid(t, err, c.field, config.Path(dir), c.field, c.phrase)
			if settings.Enables("scout") || settings.Landing != config.LandReview || settings.Slots < 1 {
				t.Errorf("beside the error: %+v", settings)
			}
		})
	}
}

func TestAFileThatCannotBeReadIsNotTakenForNone(t *testing.T) {
	folder, link := t.TempDir(), t.TempDir()
	must(t, os.Mkdir(config.Path(folder), 0o700))
	must(t, os.Symlink("moved.json", config.Path(link)))
	for dir, phrase := range map[string]string{folder: "not a regular file", link: "moved.json"} {
		_, err := config.Load(dir)
		wantInvalid(t, err, "", phrase)
		wantInvalid(t, config.Update(dir, map[string]any{"slots": 2}), "", phrase)
	}
}

func TestParseScope(t *testing.T) {
	for text, want := range map[string]string{" User": "user", "GLOBAL": "user", "project": "project", "both": "both", " ": ""} {
		if got, err := config.ParseScope(text); got != want || err != nil {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	_, err := config.ParseScope("all")
	wantInvalid(t, err, "agentScope", `"all"`, `"both"`)
}

func BenchmarkLoad(b *testing.B) {
	dir := saved(b, everySetting)
	for b.Loop() {
		_, err := config.Load(dir)
		must(b, err)
	}
}

func TestARoleIsDescribedAsARunWouldChoose(t *testing.T) {
	s := config.Settings{AgentModels: map[string]string{"set": "p/m:low"}}
	for want, role := range map[[2]string]agents.Role{
		{"parent's model", "parent's"}: {},
		{"bulk tier", "high"}:          {Tier: "bulk", DefaultThinking: "high"},
		{"p/own:off", "off"}:           {Tier: "bulk", Model: "p/own:off", DefaultThinking: "high"},
		{"p/m:low", "low"}:             {Name: "set", Model: "p/own", Thinking: "high"},
	} {
		if model, thinking := s.Describe(role); [2]string{model, thinking} != want {
			t.Errorf("got %s and %s, want %v", model, thinking, want)
		}
	}
}
