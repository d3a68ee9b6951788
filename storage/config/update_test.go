package config_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"pitwall/runs"
	"pitwall/storage/config"
)

func content(t *testing.T, dir string) string {
	t.Helper()
	data, err := os.ReadFile(config.Path(dir))
	must(t, err)
	return string(data)
}

func TestUpdateKeepsWhatItDoesNotChange(t *testing.T) {
	dir := saved(t, "\ufeff"+`{"zeta": {"b": 12345678901234567890, "a": "<é>"}, "Slots": 2, "landing": "review",
		"agentModels": {"Scout": "a/b", "artisan": "a/c"}, "agentThinkingLevels": {"scout": "low"}, "budgets": {"run_usd": 1}}`)
	must(t, config.Update(dir, map[string]any{
		"slots": 5, "landing": nil, "agentModels.scout": "x/y", "agentModels.kit.writer": "x/z", "agentThinkingLevels.scout": nil,
		"budgets.runUsd": 2, "enabledAgents": []string{},
	}))
	const want = `{
  "zeta": {
    "b": 12345678901234567890,
    "a": "<é>"
  },
  "Slots": 5,
  "agentModels": {
    "Scout": "x/y",
    "artisan": "a/c",
    "kit.writer": "x/z"
  },
  "budgets": {
    "run_usd": 2
  },
  "enabledAgents": []
}
`
	if got := content(t, dir); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestUpdateWritesNothingUnlessTheOutcomeIsValid(t *testing.T) {
	for _, c := range []struct {
		text, key string
		value     any
		field     string
	}{
		{`{"slots": 2,`, "slots", 3, ""},
		{`{"slots": 2}`, "slots", 0, "slots"},
		{`{"slots": 2}`, "budgets.runUsd", math.NaN(), "budgets.runUsd"},
		{`{"slots": 2}`, "slots.x", 1, "slots"},
		{`{"landing": "later"}`, "slots", 3, "landing"},
		{`{"slots": 2, "slots": 9}`, "slots", nil, "slots"},
		{`{"agentModels": {"scout": "a", "scout": "b"}}`, "agentModels.scout", nil, "agentModels.scout"},
	} {
		dir := saved(t, c.text)
		wantInvalid(t, config.Update(dir, map[string]any{c.key: c.value}), c.field, config.Path(dir))
		if got := content(t, dir); got != c.text {
			t.Errorf("%s became %s", c.text, got)
		}
	}
	err := config.Update(t.TempDir(), map[string]any{"note": strings.Repeat("x", 1<<20)})
	if runs.CodeOf(err) != runs.TooLarge {
		t.Errorf("a file too large to load again: %v", err)
	}
}

func TestUpdateCanMendABadValue(t *testing.T) {
	dir := saved(t, `{"slots": "many"}`)
	must(t, config.Update(dir, map[string]any{"slots": 2}))
	if got, err := config.Load(dir); err != nil || got.Slots != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUpdateKeepsALinkAndItsFilesMode(t *testing.T) {
	dotfiles, dir := saved(t, "{}"), t.TempDir()
	must(t, os.Chmod(config.Path(dotfiles), 0o640))
	must(t, os.Symlink(config.Path(dotfiles), config.Path(dir)))
	must(t, config.Update(dir, map[string]any{"slots": 2}))

	_, err := os.Readlink(config.Path(dir))
	must(t, err)
	entries, err := os.ReadDir(dotfiles)
	must(t, err)
	info, err := entries[0].Info()
	must(t, err)
	if len(entries) != 1 || info.Mode().Perm() != 0o640 || !strings.Contains(content(t, dotfiles), "slots") {
		t.Errorf("files %v, mode %v, content %s", entries, info.Mode(), content(t, dotfiles))
	}
}

func TestUpdatesAtOnceLoseNothingAndNeverShowHalfAFile(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	var savers sync.WaitGroup
	for i := range 16 {
		savers.Go(func() {
			key := fmt.Sprint("role", i)
			err := config.Update(dir, map[string]any{"agentModels." + key: "a/b"})
			if got, loadErr := config.Load(dir); err != nil || loadErr != nil || got.AgentModels[key] == "" {
				t.Errorf("%s: %v, %v, %v", key, err, loadErr, got.AgentModels)
			}
		})
	}
	savers.Wait()
	if got, err := config.Load(dir); err != nil || len(got.AgentModels) != 16 {
		t.Errorf("got %v, %v", got.AgentModels, err)
	}
}

func TestEntriesBehaveAsAMap(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		want := map[string]string{}
		changes := map[string]any{"agentModels": nil}
		for range 3 {
			role := rapid.SampledFrom([]string{"a", "A", "a-b", "a_b", "a.b"}).Draw(t, "role")
			if model := rapid.StringMatching(`[a-z/"\\<é]{0,3}`).Draw(t, "model"); model == "" {
				changes["agentModels."+role] = nil
				delete(want, strings.ToLower(role))
			} else {
				changes["agentModels."+role], want[strings.ToLower(role)] = model, model
			}
			err := config.Update(dir, changes)
			if got, loadErr := config.Load(dir); err != nil || loadErr != nil || !maps.Equal(got.AgentModels, want) {
				t.Fatalf("got %v, want %v (%v, %v)", got.AgentModels, want, err, loadErr)
			}
			clear(changes)
		}
	})
}

func TestARolesOtherNameIsTheSameEntry(t *testing.T) {
	dir := t.TempDir()
	err := errors.Join(
		os.WriteFile(config.Path(dir), []byte(`{"agentModels": {"keystone-pi.docs-writer": "p/m"}}`), 0o600),
		config.Update(dir, map[string]any{"agentModels.docs-writer": nil}),
	)
	if s, _ := config.Load(dir); err != nil || len(s.AgentModels) > 0 {
		t.Errorf("%v, %v", s.AgentModels, err)
	}
}
