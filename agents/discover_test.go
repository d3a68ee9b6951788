package agents

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"pitwall/runs"
)

// world is a scratch folder with an agent directory, "agent", and a project, "repo".
type world struct {
	testing.TB
	Library
	root string
}

func newWorld(t testing.TB) *world { return &world{TB: t, root: t.TempDir()} }

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) path(name string) string { return filepath.Join(w.root, name) }

func (w *world) put(name, text string) {
	w.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
	w.must(os.WriteFile(w.path(name), []byte(text), 0o600))
}

// putRole describes the role by its file's name.
func (w *world) putRole(file, name string, keys ...string) {
	w.put(file, fmt.Sprintf("---\nname: %s\ndescription: %s\n%s\n---\nDo it.\n", name, file, strings.Join(keys, "\n")))
}

func (w *world) age(name string, by time.Duration) {
	w.must(os.Chtimes(w.path(name), time.Time{}, time.Unix(1_700_000_000, 0).Add(-by)))
}

func (w *world) catalog(scope string, trusted bool) Catalog {
	return w.Discover(Search{AgentDir: w.path("agent"), Cwd: w.path("repo/src/deep"), Scope: scope, Trusted: func(string) bool { return trusted }})
}

func (w *world) wantRole(c Catalog, name, description string) Role {
	w.Helper()
	role, err := c.Find(name)
	if err != nil || !strings.HasPrefix(role.Description, description) {
		w.Errorf("%s: got %q, %v; want %q", name, role.Description, err, description)
	}
	return role
}

func (w *world) wantRefusal(c Catalog, name string, phrases ...string) {
	w.Helper()
	_, err := c.Find(name)
	e, ok := errors.AsType[*runs.Error](err)
	if !ok || e.Field != "agent" || slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(e.Message, p) }) {
		w.Errorf("%s: got %v, want %q", name, err, phrases)
	}
}

// names leaves out all but the first three built-in roles.
func names(c Catalog) string {
	var all []string
	for _, role := range c.Roles {
		if role.Source != FromBuiltIn || slices.Contains(builtInNames[:3], role.Name) {
			all = append(all, role.Name)
		}
	}
	return strings.Join(all, " ")
}

func TestBuiltInRoles(t *testing.T) {
	w := newWorld(t)
	c := w.catalog("both", true)
	if names(c) != "scout artisan steward" || c.Problems != nil {
		t.Fatalf("got %+v", c)
	}
	for i, level := range []string{"low", "high", "medium"} {
		role := c.Roles[i]
		if role.DefaultThinking != level || role.Thinking != "" || role.Source != FromBuiltIn || role.ReadOnly() != (i == 0) ||
			!role.ReadOnly() && !strings.Contains(role.Prompt, "Never commit, push") {
			t.Errorf("got %+v", role)
		}
	}
	w.wantRole(c, " SCOUT ", "Searches")
	w.wantRefusal(c, "scot", `no role "scot"`, "scout, artisan, steward")
	w.wantRefusal(c, "", "No role is named")
}

func TestLaterPlacesWin(t *testing.T) {
	w := newWorld(t)
	w.put("agent/settings.json", `{"packages": ["../kit"]}`)
	for _, place := range [][2]string{
		{"kit/prompts", FromPackage}, {"agent/prompts", FromUser}, {"agent/agents", FromUser},
		{"repo/.pi/prompts", FromProject}, {"repo/.pi/agents", FromProject},
	} {
		w.putRole(place[0]+"/any.md", "artisan")
		if role := w.wantRole(w.catalog("both", true), "artisan", place[0]); role.Source != place[1] || role.DefaultThinking != "high" {
			t.Errorf("got %+v", role)
		}
	}
}

func TestWhichFilesAreRoles(t *testing.T) {
	w := newWorld(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("---\r\nname: wide\r\n---\r\n")
	w.must(err)
	w.put("agent/agents/utf16.md", utf16)
	w.put("agent/agents/Bom.MD", "\ufeff---\ntools: read\n---\nDo it.")
	w.putRole("agent/agents/team/deep.md", "deep")
	w.putRole("dotfiles/linked.md", "linked")
	w.must(os.Symlink(w.path("dotfiles"), w.path("agent/agents/mine")))
	w.must(os.Symlink(".", w.path("dotfiles/loop")))
	w.putRole("agent/prompts/both.md", "both")
	for _, name := range []string{"agents/.hidden.md", "agents/a.md~", "agents/a.chain.md", "prompts/sub/a.md"} {
		w.putRole("agent/"+name, "unwanted")
	}
	w.put("agent/agents/README.md", "# My roles")
	w.put("agent/prompts/scout.md", "---\ndescription: a template\nhooks: x\n---\nLook.")
	w.put("agent/prompts/plain.md", "Look.")
	if c := w.catalog("user", false); names(c) != "scout artisan steward bom both deep linked wide" || c.Problems != nil {
		t.Errorf("got %s, %v", names(c), c.Problems)
	}
}

func TestABrokenFileBlocksItsNameAndNoOther(t *testing.T) {
	for cause, breakIt := range map[string]func(w *world){
		"not valid YAML":  func(w *world) { w.putRole("agent/agents/mine.md", "artisan", "tools: [read") },
		"is not a key":    func(w *world) { w.put("agent/prompts/mine.md", "---\nname: artisan\n description: x\n---\n") },
		"no front matter": func(w *world) { w.put("agent/agents/artisan.md", "tools: read") },
		"256 KiB":         func(w *world) { w.putRole("agent/agents/artisan.md", "artisan", strings.Repeat("#", maxFileBytes)) },
		"cannot be read":  func(w *world) { w.must(os.Symlink("gone", w.path("agent/agents/artisan.md"))) },
		"the same name": func(w *world) {
			w.putRole("agent/agents/a.md", "artisan", "tools: read")
			w.putRole("agent/agents/b.md", "Artisan")
		},
	} {
		w := newWorld(t)
		w.putRole("agent/agents/fine.md", "fine")
		breakIt(w)
		c := w.catalog("both", true)
		if names(c) != "scout steward fine" || len(c.Problems) != 1 {
			t.Fatalf("%s: got %s, %v", cause, names(c), c.Problems)
		}
		w.wantRefusal(c, "artisan", cause, c.Problems[0].Path)

		w.putRole("repo/.pi/agents/a.md", "artisan")
		w.wantRole(w.catalog("both", true), "artisan", "repo")
	}
}

func TestScopeAndTrust(t *testing.T) {
	w := newWorld(t)
	w.putRole("agent/agents/mine.md", "mine")
	w.putRole(".pi/agents/outer.md", "outer")
	w.putRole("repo/.pi/agents/local.md", "local")
	w.putRole("repo/.pi/agents/broken.md", "mine", "thinking: hard")
	w.put("repo/src/.pi/prompts/template.md", "Not a role.")

	user := w.catalog("user", true)
	w.wantRefusal(user, "local", "project role", `"both"`)
	if names(user) != "scout artisan steward mine" || user.ProjectRoot != w.path("repo") || user.Untrusted != nil {
		t.Errorf("user: %+v", user)
	}
	untrusted := w.catalog("both", false)
	w.wantRefusal(untrusted, "Local", "pitwall trust", w.path("repo"))
	if names(untrusted) != names(user) || !slices.Equal(untrusted.Untrusted, []string{"local", "mine"}) || untrusted.Problems != nil {
		t.Errorf("untrusted: %+v", untrusted)
	}
	if c := w.Discover(Search{Cwd: w.path("repo"), Scope: "both"}); len(c.Untrusted) != 2 {
		t.Errorf("with no way to ask for trust: %+v", c)
	}
	w.must(os.Remove(w.path("repo/.pi/agents/broken.md")))
	w.wantRefusal(w.catalog("project", true), "mine", "user role")
	if got := names(w.catalog("both", true)); got != "scout artisan steward local mine" {
		t.Errorf("trusted: %s", got)
	}
}

func TestAnEditTakesEffectAtOnce(t *testing.T) {
	const file = "agent/agents/a.md"
	w := newWorld(t)
	for i := range 50 {
		w.putRole(file, "a", fmt.Sprint("model: m", i%10))
		if i%5 == 0 {
			w.age(file, time.Duration(i)*time.Second)
		}
		var readers sync.WaitGroup
		for range 3 {
			readers.Go(func() {
				if got := w.wantRole(w.catalog("user", false), "a", "").Model; got != fmt.Sprint("m", i%10) {
					t.Errorf("after edit %d: %s", i, got)
				}
			})
		}
		readers.Wait()
	}
	w.must(os.Remove(w.path(file)))
	w.wantRefusal(w.catalog("user", false), "a", "no role")
}

func TestAPackageThatPiInstalledGivesItsRoles(t *testing.T) {
	w := newWorld(t)
	w.putRole("my kit/prompts/a.md", "kit")
	pi := exec.CommandContext(t.Context(), "pi", "install", "./my kit")
	pi.Dir, pi.Env = w.root, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + w.root, "PI_CODING_AGENT_DIR=" + w.path("agent"), "PI_OFFLINE=1"}
	if out, err := pi.CombinedOutput(); err != nil {
		t.Fatalf("pi install (run tests through .ci/with): %v\n%s", err, out)
	}
	w.wantRole(w.catalog("user", false), "kit", "my kit")

	w.put("agent/settings.json", "{")
	if c := w.catalog("user", false); names(c) != "scout artisan steward" || len(c.Problems) != 1 {
		t.Errorf("with pi's settings broken: %+v", c)
	}
}

func TestWherePiKeepsPackages(t *testing.T) {
	for source, want := range map[string]string{
		"npm:kit":                               "npm/node_modules/kit",
		"npm:@acme/kit@^1.2":                    "npm/node_modules/@acme/kit",
		"git:example.com/acme/kit@v1":           "git/example.com/acme/kit",
		"git:git@example.com:acme/kit.git@a/b":  "git/example.com/acme/kit",
		"https://example.com/acme/team/kit.git": "git/example.com/acme/team/kit",
		"ssh://git@example.com:22/acme/kit":     "git/example.com/acme/kit",
		"git:github:acme/kit":                   "git/github.com/acme/kit",
		"git:acme/kit":                          "git/github.com/acme/kit",
		"./kit":                                 "kit",
	} {
		if got := installedAt("agent", source); got != filepath.Join("agent", want) {
			t.Errorf("%s: got %s", source, got)
		}
	}
}

func TestManifestsAndFiltersPickAPackagesPrompts(t *testing.T) {
	for _, c := range []struct{ manifest, filter, want string }{
		{`{}`, "", "a b"},
		{`{"extensions": ["x.ts"]}`, "", ""},
		{`{"prompts": ["./more"]}`, "", "c"},
		{`{"prompts": ["**/*.md", "prompts/a.md", "gone.md", "!b.md"]}`, "", "a c"},
		{`{}`, `"prompts": []`, ""},
		{`{}`, `"skills": []`, "a b"},
		{`{}`, `"prompts": ["prompts/a*", "more/c.md"]`, "a"},
		{`{}`, `"prompts": ["-prompts/a.md"]`, "b"},
		{`{}`, `"prompts": ["!*.md", "+./prompts/a.md"]`, "a"},
	} {
		w := newWorld(t)
		for _, file := range []string{"prompts/a", "prompts/b", "more/c"} {
			w.putRole("agent/npm/node_modules/kit/"+file+".md", filepath.Base(file))
		}
		entry := `"npm:kit"`
		if c.filter != "" {
			entry = `{"source": "npm:kit", ` + c.filter + `}`
		}
		w.put("agent/npm/node_modules/kit/package.json", `{"pi": `+c.manifest+`}`)
		w.put("agent/settings.json", `{"packages": ["npm:absent", `+entry+`]}`)
		if got := w.catalog("user", false); names(got) != strings.TrimSpace("scout artisan steward "+c.want) || got.Problems != nil {
			t.Errorf("%+v: got %s, %v", c, names(got), got.Problems)
		}
	}
}

func BenchmarkDiscover200Files(b *testing.B) {
	w := newWorld(b)
	for i := range 200 {
		file := fmt.Sprintf("agent/agents/role%d.md", i)
		w.put(file, strings.Replace(everyKey, "checker", fmt.Sprint("role", i), 1)+strings.Repeat("A line of the prompt.\n", 200))
		w.age(file, 0)
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			new(Library).Discover(Search{AgentDir: w.path("agent")})
		}
	})
	b.Run("again", func(b *testing.B) {
		for b.Loop() {
			w.catalog("both", true)
		}
	})
}
