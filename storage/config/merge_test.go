package config

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// flat is a file of settings by their paths. Each path is always a leaf, so each merges alone.
type flat map[string]string

var settingPaths = []string{"a", "b", "c.a", "c.b", "c.d.a", "c.d.b", "e.a"}

func (f flat) object() object {
	root := map[string]any{}
	for path, value := range f {
		at, keys := root, strings.Split(path, ".")
		for _, key := range keys[:len(keys)-1] {
			if at[key] == nil {
				at[key] = map[string]any{}
			}
			at = at[key].(map[string]any)
		}
		at[keys[len(keys)-1]] = json.RawMessage(value)
	}
	text, _ := json.Marshal(root)
	members, _ := parseObject(text)
	return members
}

func TestMergingFollowsAModelOverAnyHistory(t *testing.T) {
	files := rapid.MapOf(rapid.SampledFrom(settingPaths), rapid.SampledFrom([]string{"0", "false", `""`, "[]", `[{"a":1}]`}))
	rapid.Check(t, func(t *rapid.T) {
		file, applied := flat(files.Draw(t, "file")), flat{}
		var ledger object
		for range rapid.IntRange(1, 5).Draw(t, "rounds") {
			maps.Copy(file, files.Draw(t, "edits"))
			delete(file, rapid.SampledFrom(settingPaths).Draw(t, "deleted"))
			desired, accept := flat(files.Draw(t, "manifest")), rapid.Bool().Draw(t, "accept")
			m := merger{fold: strings.Clone, accept: accept}
			merged, next := m.objects("", 0, ledger, file.object(), desired.object())

			want, got := map[string]Difference{}, map[string]Difference{}
			for _, path := range settingPaths {
				managed, edited := desired[path]+applied[path] != "", file[path] != applied[path]
				if managed && file[path] != desired[path] {
					want[path] = Difference{path, desired[path], edited}
				}
				if managed && (accept || !edited) {
					file[path] = desired[path]
				}
				if file[path] == desired[path] || desired[path] == "" {
					applied[path] = desired[path]
				}
			}
			maps.DeleteFunc(file, func(_, value string) bool { return value == "" })
			for _, d := range m.differences {
				got[d.Key] = d
			}
			if !sameValue(merged.encode(), file.object().encode()) || !maps.Equal(got, want) {
				t.Fatalf("got %s and %v, want %v and %v", merged.encode(), got, file, want)
			}
			// The file may have been saved and the ledger not.
			if again, noted := m.objects("", 0, ledger, merged, desired.object()); !reflect.DeepEqual(again.encode(), merged.encode()) || !sameValue(noted.encode(), next.encode()) {
				t.Fatalf("after a cut: %s and %s, want %s and %s", again.encode(), noted.encode(), merged.encode(), next.encode())
			}
			ledger = next
		}
	})
}

func TestMergingValuesThatChangeTheirKind(t *testing.T) {
	for _, c := range []struct{ applied, current, desired, want string }{
		{`1`, `1.0`, `{"a":1}`, `{"a":1}`},
		{`{"a":1}`, `{"a":1}`, `2`, `2`},
		{`{"a":1}`, `{"a":1,"mine":1}`, `2`, `{"a":1,"mine":1}`},
		{`{"a":1}`, `"mine"`, `{"a":2}`, `"mine"`},
		{`1`, `{"mine":1}`, `{"a":2}`, `{"mine":1,"a":2}`},
		{`1`, `{"mine":1}`, ``, `{"mine":1}`},
		{`1`, ``, `{"a":2}`, ``},
		{``, `{"z":12345678901234567890,"n":null,"o":{}}`, `{"a":[1]}`, `{"z":12345678901234567890,"n":null,"o":{},"a":[1]}`},
	} {
		m := merger{fold: strings.Clone}
		if got, _ := m.values("k", 0, []byte(c.applied), []byte(c.current), []byte(c.desired)); string(got) != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestAManifestPinsAndNoValueIsAnOption(t *testing.T) {
	load := func(text string) (Manifest, error) {
		dir := t.TempDir()
		if err := os.WriteFile(ManifestPath(dir), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return LoadManifest(ManifestPath(dir), dir)
	}
	for good, sources := range map[bool][]string{
		true: {
			"npm:a@1.2.3", " npm:@a/b.c@1.0.0-rc.1", "git:github.com/a/b@v1", "git:git@host.example:a/b.git@1.2.0", "https://host.example:8443/a/b/c@" + strings.Repeat("f", 40),
			"ssh://git@host.example/a/b@v2.0",
		},
		false: {
			"npm:a", "npm:a@latest", "npm:a@^1.2.3", "npm:a@1.2", "--local", "npm:--registry=x@1.2.3", "npm:-g@1.2.3", "npm:a@1.2.3 -g", "npm:a@1.2.3\n-g", "npm:../a@1.2.3", "./folder",
			"git:github.com/a/b", "git:github.com/a/b@main", "git:github.com/a/b@--upload-pack=x", "ssh://-oProxyCommand/a/b@v1", "git:h.example/../b@v1", "https://me:pw@h.example/a/b@v1",
		},
	} {
		for _, source := range sources {
			if _, err := load(fmt.Sprintf(`{"packages":[%q]}`, source)); (err == nil) != good {
				t.Errorf("%q: %v", source, err)
			}
		}
	}
	for text, want := range map[string]string{
		"\ufeff{\r\n\"Pi\": \" v1.2.3\"}": "<nil>", `{"pi":"latest"}`: "exact version", `{"pi":"1.2.3 --force"}`: "exact version", `{"pi":1.2}`: "exact version",
		`{"setings":{}}`: "no key of a manifest", `{"settings":[]}`: "an object", `{"settings":{"a":{"b":1,"b":2}}}`: "settings.a.b is set twice",
		`{"settings":{"packages":[]}}`: "Move that list", `{"settings":{"apiKeys":{}}}`: "no credentials",
		`{"pitwall":{"slots":0}}`: "slots is 0", `{"pitwall":{"budgetz":1}}`: "no setting", "{\n\"pi\",}": "line 2", strings.Repeat(" ", maxManifestBytes+1): "larger",
	} {
		if _, err := load(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q gives %v", text, err)
		}
	}
}

func TestApplyingOutlivesPisAbandonedLock(t *testing.T) {
	file := piSettings(t.TempDir())
	file.desired = flat{"a": "1"}.object()
	lock, long := file.Path+".lock", time.Now().Add(-time.Minute)
	if os.Mkdir(lock, 0o700) != nil || os.Chtimes(lock, long, long) != nil {
		t.Fatal("no lock was made")
	}
	applied, err := file.Apply(t.Context(), nil, false, []Difference{{Key: "a", Desired: "1"}})
	if left, _ := filepath.Glob(file.Path + "*"); err != nil || string(applied) != `{"a":1}` || len(left) != 1 {
		t.Errorf("got %s, %v and the files %v", applied, err, left)
	}
}
