package ship

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

const (
	manifestFile   = "~/.pi/agent/bootstrap.json"
	piSettingsFile = "~/.pi/agent/settings.json"
)

func TestBootstrapKeepsTheUsersEdits(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const own, kept = "~/.pi/agent/pi-subagents.json", "~/.pi/agent/pitwall/bootstrap-ledger.json"
	d.put("bootstrap.json", `{}`)
	d.gives("bootstrap", "FAILED", "no manifest", "--manifest", `"pi": "`)
	d.put(manifestFile, `{"settings":{"theme":"dark","retry":{"maxRetries":5},"quietStartup":true},"pitwall":{"maxResultLines":50,"slots":2}}`)
	d.put("~/dotfiles/pi.json", `{"theme": "hush", oops}`)
	d.must(os.Symlink(d.path("~/dotfiles/pi.json"), d.path(piSettingsFile)))
	d.put(own, `{"max_result_lines": 9}`)
	d.gives("bootstrap apply", "FAILED", "line 1 is not valid JSON", "!Steps")
	d.put(piSettingsFile, `{"theme": "hush", "retry": {"enabled": true}}`)
	d.gives("bootstrap", "theme: your edit stays", "retry.maxRetries: set it to 5", "maxResultLines: your edit stays", "Make a blank", "Nothing was changed", "!hush")
	d.holds(kept, "")

	d.meanwhile = func() { d.put(own, `{"max_result_lines": 9, "slots": 3}`) }
	d.gives("bootstrap apply", "FAILED", "changed after the steps were shown")
	d.gives("bootstrap apply", "slots: your edit stays", "Done.")
	d.holds("~/dotfiles/pi.json", "{\n  \"theme\": \"hush\",\n  \"retry\": {\n    \"enabled\": true,\n    \"maxRetries\": 5\n  },\n  \"quietStartup\": true\n}\n")
	d.hasMode("~/.env", 0o600)
	if seeded := d.get("~/.env"); strings.Count(seeded, "=\n") != strings.Count(seeded, "\n") || !strings.Contains(seeded, "OPENPROJECT_API_KEY") {
		t.Errorf("seeded %q", seeded)
	}
	d.gives("bootstrap apply", "theme: your edit stays", "nothing to do")

	d.put("~/.env", "MINE=1")
	d.put("team.json", `{"settings":{"theme":"dark","retry":{"maxRetries":7}},"pitwall":{"maxResultLines":50}}`)
	d.gives("bootstrap apply --manifest team.json --accept-desired-config", `theme: set it to "dark", in place of your edit`, "quietStartup: remove it", "Done.")
	d.holds(piSettingsFile, "{\n  \"theme\": \"dark\",\n  \"retry\": {\n    \"enabled\": true,\n    \"maxRetries\": 7\n  }\n}\n")
	d.holds(own, "{\n  \"max_result_lines\": 50,\n  \"slots\": 3\n}\n")
	d.holds("~/.env", "MINE=1")

	d.put(kept, "{")
	d.gives("bootstrap apply --manifest team.json", "FAILED", "Delete it")
	d.must(os.Remove(d.path(kept)))
	d.gives("bootstrap apply --manifest team.json", "Note which settings", "Done.")
	d.must(ledgerFile(d.path(kept)).change(func(*ledger) error {
		d.gives("bootstrap apply", "FAILED", "Another bootstrap")
		return nil
	}))
}

// npmRegistry serves any package in the versions given, and bare repositories below /git/. Its pi starts the real one.
type npmRegistry struct {
	realPi, repos string
	versions      []string
	down          atomic.Bool
}

func (reg *npmRegistry) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, version, isTarball := strings.Cut(strings.TrimSuffix(r.URL.Path[1:], ".tgz"), "/-/")
	manifest := func(version string) map[string]any {
		m := map[string]any{"name": name, "version": version, "dist": map[string]any{"tarball": fmt.Sprintf("http://%s/%s/-/%s.tgz", r.Host, name, version)}}
		if name == piPackageName {
			m["bin"] = map[string]string{"pi": "pi.sh"}
		}
		return m
	}
	switch {
	case reg.down.Load(), r.Method != http.MethodGet: // an audit is a POST
		http.NotFound(w, r)
	case strings.HasPrefix(name, "git/"):
		http.FileServer(http.Dir(reg.repos)).ServeHTTP(w, r)
	case isTarball:
		text, _ := json.Marshal(manifest(version))
		zipped := gzip.NewWriter(w)
		defer zipped.Close()
		archive := tar.NewWriter(zipped)
		defer archive.Close()
		_ = archive.AddFS(fstest.MapFS{
			"package/package.json":     {Data: text, Mode: 0o644},
			"package/prompts/hello.md": {Data: []byte(version), Mode: 0o644},
			"package/pi.sh":            {Data: fmt.Appendf(nil, "#!/bin/sh\nexec '%s' \"$@\"\n", reg.realPi), Mode: 0o755},
		})
	default:
		versions := map[string]any{}
		for _, version := range reg.versions {
			versions[version] = manifest(version)
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"name": name, "versions": versions})
	}
}

func TestBootstrapSetsUpAMachineThatHasNoPi(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	bin, prefix := d.path("~/bin"), d.path("~/npm prefix")
	d.must(os.Mkdir(bin, 0o700))
	offer := func(programs ...string) (path string) {
		for _, program := range programs {
			found, err := exec.LookPath(program)
			if err != nil {
				t.Fatalf("%v. Run this test as `.ci/with go test ...`.", err)
			}
			path = found
			d.must(os.Symlink(found, filepath.Join(bin, program)))
		}
		return path
	}
	reg := &npmRegistry{realPi: offer("sh", "git", "node", "pi"), repos: d.path("~/served")}
	version := (&machine{}).versionOf(t.Context(), reg.realPi)
	reg.versions = []string{"1.0.0", "2.0.0", version}
	server := httptest.NewServer(reg)
	defer server.Close()
	d.env = append(d.env, "PATH="+bin, "PI_OFFLINE=1", "npm_config_prefix="+prefix, "npm_config_registry="+server.URL, "npm_config_update_notifier=false")
	want := func(pi string, packages ...string) {
		text, _ := json.Marshal(map[string]any{"pi": pi, "packages": packages, "settings": map[string]any{"theme": "light"}})
		d.put(manifestFile, string(text))
	}

	d.git("init", "-b", "main")
	for _, tag := range []string{"v1", "v2"} {
		d.put("prompts/hello.md", tag)
		d.git("add", ".")
		d.git("commit", "-m", tag)
		d.git("tag", tag)
	}
	d.git("clone", "--bare", ".", d.path("~/served/git/tools"))
	d.git("-C", d.path("~/served/git/tools"), "update-server-info")
	d.put(".npmrc", "prefix="+d.path("wrong"))
	const auth, models = `{"x":{"type":"api_key","key":"hush"}}`, `{"providers":{}}`
	d.put("~/.pi/agent/auth.json", auth)
	d.put("~/.pi/agent/models.json", models)
	const fromNpm, fromGit = "~/.pi/agent/npm/node_modules/@team/tools/prompts/hello.md", "~/.pi/agent/git/127.0.0.1/git/tools/prompts/hello.md"

	want("1.0.0")
	d.gives("bootstrap apply", "FAILED", "Install Node.js", "!Steps")
	offer("npm")
	d.gives("bootstrap apply", "FAILED", "not installed by this npm", "!Steps")
	d.must(os.Remove(filepath.Join(bin, "pi")))
	want("", "npm:@team/tools@1.0.0")
	d.gives("bootstrap apply", "FAILED", "Give its version in the manifest")
	want(version, "npm:@team/tools@1.0.0", "npm:@team/tools@2.0.0")
	d.gives("bootstrap apply", "FAILED", "one package")

	want(version, "npm:@team/tools@1.0.0", server.URL+"/git/tools@v1")
	d.heard = func(line string) { reg.down.Store(reg.down.Load() || strings.HasPrefix(line, "→ Install npm:")) }
	d.gives("bootstrap apply", "is not on the PATH", "→ Install pi "+version, "FAILED: `pi install npm:@team/tools@1.0.0` failed", "apply again")
	reg.down.Store(false)
	// This is what a killed npm leaves.
	d.put("~/.pi/agent/npm/node_modules/@team/tools/package.json", `{"name":"@team/tools","version":"1.0.0"}`)
	d.heard = nil
	d.gives("bootstrap apply", "1. Install npm:@team/tools@1.0.0", "Done.", "!Install pi")
	d.holds(fromNpm, "1.0.0")
	d.holds(fromGit, "v1")
	d.env = append(d.env, "PATH="+bin+string(os.PathListSeparator)+filepath.Join(prefix, "bin"))
	d.gives("bootstrap apply", "nothing to do", "!PATH")

	d.put(piSettingsFile, strings.Replace(d.get(piSettingsFile), `"npm:@team/tools@1.0.0"`, `{"source":"npm:@team/tools@1.0.0","skills":[]}`, 1))
	want(version, "npm:@team/tools@2.0.0", server.URL+"/git/tools@v2")
	d.put(fromGit, "mine")
	d.put(fromGit+"/../../package-lock.json", "{}")
	d.gives("bootstrap apply", "FAILED", "has edits", "prompts/hello.md", "!package-lock", "!Steps")
	d.put(fromGit, "v1")
	d.gives("bootstrap apply", "in place of npm:@team/tools@1.0.0", "Done.")
	d.holds(fromNpm, "2.0.0")
	d.holds(fromGit, "v2")
	if got := d.get(piSettingsFile); !strings.Contains(got, `"skills": []`) || !strings.Contains(got, `"theme": "light"`) {
		t.Errorf("pi's settings are %s", got)
	}

	// The registry's 2.0.0 says that it is another version, as a pi that is hidden or half there would.
	want("2.0.0")
	d.gives("bootstrap apply", "in place of "+version, "FAILED", "not in place")
	d.must(os.Remove(filepath.Join(prefix, "bin", "pi")))
	d.gives("bootstrap", "Install pi 2.0.0", "!PATH")
	d.holds("~/.pi/agent/auth.json", auth)
	d.holds("~/.pi/agent/models.json", models)
}
