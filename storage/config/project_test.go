package config_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"pitwall/storage/config"
)

func project(t *testing.T, text string) (config.Project, error) {
	t.Helper()
	root := t.TempDir()
	must(t, os.Mkdir(filepath.Join(root, ".pi"), 0o700))
	must(t, os.WriteFile(config.ProjectPath(root), []byte(text), 0o600))
	return config.LoadProject(root)
}

func TestAProjectWithNoFileAsksForNothing(t *testing.T) {
	withFile := t.TempDir()
	must(t, os.WriteFile(filepath.Join(withFile, ".pi"), nil, 0o600))
	for _, root := range []string{t.TempDir(), withFile} {
		if got, err := config.LoadProject(root); err != nil || !got.Empty() {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestTheDigestFollowsMeaningAndNotLayout(t *testing.T) {
	want := config.Project{Copy: []string{".env", "certs"}, Setup: "npm ci", Check: "npm test"}
	got, err := project(t, "\ufeff{\r\n\"Check\": \" npm test\", \"later\": 1, \"setup\": \"npm ci\", \"copy\": [\"./.env\", \"certs/\"]}")
	if err != nil || !reflect.DeepEqual(got, want) || got.Digest() != want.Digest() || got.Empty() {
		t.Fatalf("got %+v, %v", got, err)
	}
	digests := map[string]bool{}
	for _, p := range []config.Project{{}, {Setup: "a"}, {Check: "a"}, {Copy: []string{"a"}}, {Copy: []string{"a b"}}, {Copy: []string{"a", "b"}}} {
		if digests[p.Digest()] {
			t.Errorf("%+v shares a digest", p)
		}
		digests[p.Digest()] = true
	}
}

func TestABadProjectFileIsNamed(t *testing.T) {
	for text, field := range map[string]string{
		`{"copy": ["../secret"]}`:             "copy",
		`{"copy": ["/outside"]}`:              "copy",
		`{"copy": ["~/.npmrc"]}`:              "copy",
		`{"copy": ["a/../.GIT/config"]}`:      "copy",
		`{"copy": ["."]}`:                     "copy",
		`{"copy": ".env"}`:                    "copy",
		`{"setup": ["npm", "ci"]}`:            "setup",
		`{"checks": "npm test"}`:              "check",
		`{"check": "npm test", "check": ":"}`: "check",
		`{"check": }`:                         "",
	} {
		got, err := project(t, text)
		wantInvalid(t, err, field, "pitwall.json")
		if !got.Empty() {
			t.Errorf("%s gave %+v", text, got)
		}
	}
}
