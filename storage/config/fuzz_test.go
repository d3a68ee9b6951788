package config

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"pitwall/runs"
)

// A file either closes everything and says why, or gives settings in range that a saved change leaves as they are.
func FuzzSettings(f *testing.F) {
	f.Add([]byte(`{"enabledAgents": ["Scout"], "agent_models": {"a.b": "p/m"}, "budgets": {"runUsd": "2"}, "slots": 3, "mine": [1e999, "\u2028"]}`))
	f.Add([]byte("\xef\xbb\xbf{\"agentThinkingLevels\": {\"x\": \" HIGH\"},\r\n\"landing\": null, \"agentScope\": \"global\"}"))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Add([]byte(`{"slots": 1,}`))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := os.WriteFile(Path(dir), text, 0o600); err != nil {
			t.Fatal(err)
		}
		s, err := Load(dir)
		if err != nil {
			if runs.CodeOf(err) != runs.Invalid || s.Enables("scout") || s.Landing != LandReview {
				t.Errorf("%v, with %+v", err, s)
			}
			return
		}
		if s.Slots < 1 || s.Slots > MaxSlots || s.MaxResultLines < 1 || s.IdleTimeoutSec < 0 || s.Budgets.RunUSD < 0 || s.Budgets.DayUSD < 0 {
			t.Errorf("out of range: %+v", s)
		}
		members, _ := readObject(Path(dir))
		if members, err = members.changed("budgets.dayUsd", json.RawMessage("7")); err != nil {
			t.Fatal(err)
		}
		saved, _ := parseObject(members.encode())
		s.Budgets.DayUSD = 7
		if again, err := parseSettings(saved); err != nil || !reflect.DeepEqual(again, s) {
			t.Errorf("after a change: %+v, %v; want %+v", again, err, s)
		}
	})
}

// A manifest is refused with a reason, or gives settings that, once applied, leave nothing to do.
func FuzzManifest(f *testing.F) {
	f.Add([]byte(`{"pi": "v1.11.0", "packages": ["npm:@a/b@1.2.3", "git:h.example/a/b@v1"], "settings": {"a": {"b": [1], "c": null}, "d": {}}, "pitwall": {"budgets": {"dayUsd": 2}}}`),
		[]byte(`{"a": {"b": 2, "e": 3}, "d": 1}`))
	f.Fuzz(func(t *testing.T, text, mine []byte) {
		members, isObject := parseObject(text)
		current, _ := parseObject(mine)
		manifest, err := parseManifest(members, "agent")
		if !isObject || err != nil {
			if err != nil && runs.CodeOf(err) != runs.Invalid {
				t.Error(err)
			}
			return
		}
		for _, file := range manifest.Files {
			first, second := merger{fold: file.fold, accept: true}, merger{fold: file.fold}
			merged, ledger := first.objects("", 0, nil, current, file.desired)
			if second.objects("", 0, ledger, merged, file.desired); first.err == nil && len(second.differences) > 0 {
				t.Errorf("%s still differs in %v", merged.encode(), second.differences)
			}
		}
	})
}
