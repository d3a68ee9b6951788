package ship

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/runs/engine"
	"pitwall/runs/feed"
	"pitwall/storage"
)

// desk is a person with a home and a directory, who gives commands that need neither a commit nor a model.
type desk struct {
	testing.TB
	home, dir, agentDir string
	env                 []string
	shipper             *Shipper
	// meanwhile happens between the question and the person's yes.
	meanwhile func()
	// heard is told each line of output.
	heard func(line string)
}

func newDesk(t testing.TB) *desk {
	root, _ := filepath.EvalSymlinks(t.TempDir())
	d := &desk{TB: t, home: filepath.Join(root, "my home"), dir: filepath.Join(root, "project")}
	d.agentDir = filepath.Join(d.home, ".pi", "agent")
	d.env = []string{"HOME=" + d.home, "PATH=" + os.Getenv("PATH")}
	data := filepath.Join(d.agentDir, "pitwall")
	d.must(os.MkdirAll(data, 0o700))
	d.must(os.Mkdir(d.dir, 0o700))
	store, err := storage.Open(t.Context(), filepath.Join(data, "pitwall.db"))
	d.must(err)
	t.Cleanup(func() { _ = store.Close() })
	d.shipper = New(engine.New(engine.Config{AgentDir: d.agentDir, DataDir: data, Store: store, Feed: new(feed.Feed), Token: "server-token"}))
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) path(name string) string { return (&Call{Dir: d.dir, Env: d.env}).typedPath(name) }

func (d *desk) put(name, text string) {
	d.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o700))
	d.must(os.WriteFile(d.path(name), []byte(text), 0o644))
}

func (d *desk) get(name string) string {
	text, _ := os.ReadFile(d.path(name))
	return string(text)
}

func (d *desk) git(args ...string) {
	d.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = d.dir, d.env
	if out, err := cmd.CombinedOutput(); err != nil {
		d.Fatalf("git %v: %s", args, out)
	}
}

// gives runs a line such as "openproject:info 12", says yes, and wants the parts in what is shown, in order.
// A part that starts with ! must not be there. An error is shown as "FAILED: …", and must be expected.
func (d *desk) gives(line string, parts ...string) string {
	d.Helper()
	words, err := Split(line)
	d.must(err)
	command, _ := Find(words[0])
	shown := ""
	err = d.shipper.Run(d.Context(), Request{
		Command: command, Name: "/" + words[0], Args: words[1:], Caller: engine.Caller{Cwd: d.dir, Env: d.env},
		Show: func(text string) {
			if shown += text + "\n"; d.heard != nil {
				d.heard(text)
			}
		},
		Agrees: func(context.Context, string) bool {
			if do := d.meanwhile; do != nil {
				d.meanwhile = nil
				do()
			}
			return true
		},
	})
	if err != nil {
		if shown += fmt.Sprint("FAILED: ", err); !strings.Contains(strings.Join(parts, ""), "FAILED") {
			d.Fatalf("%s:\n%s", line, shown)
		}
	}
	rest := shown
	for _, part := range parts {
		var ok bool
		if unwanted, negated := strings.CutPrefix(part, "!"); negated {
			ok = !strings.Contains(shown, unwanted)
		} else {
			_, rest, ok = strings.Cut(rest, part)
		}
		if !ok {
			d.Fatalf("%s: want %q in:\n%s", line, part, shown)
		}
	}
	return shown
}

func (d *desk) holds(name, want string) {
	d.Helper()
	if got := d.get(name); got != want {
		d.Fatalf("%s holds %q, want %q", name, got, want)
	}
}

func (d *desk) hasMode(name string, want os.FileMode) {
	d.Helper()
	if info, err := os.Stat(d.path(name)); err != nil || info.Mode() != want {
		d.Fatalf("%s: %v, %v; want the mode %v", name, info, err, want)
	}
}

func TestEnvGainsOnlyWhatItLacks(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.gives("sc:config", "FAILED", ".env.example", "--example")
	d.put(".env.example", "A=uno\n\n# What B is for.\nB=\n")
	d.gives("sc:config", "lacks: A, B.", "`/sc:config apply`", "!uno")
	d.gives("sc:config apply --dry-run", "Append 2 keys")
	d.holds(".env", "")
	d.gives("sc:config apply", "give a value to: B.", "Done.", "!uno")
	d.holds(".env", "A=uno\n# What B is for.\nB=\n")
	d.hasMode(".env", 0o600)
	d.gives("sc:config apply", "needs no key", "!Steps")

	d.put("api/.env.sample", "A=uno\nB=two\nC=three")
	d.put("~/api.env", "\ufeffA=\"hush\r\n")
	d.must(os.Symlink(d.path("~/api.env"), d.path("api/.env")))
	d.gives("sc:config apply --env api/.env", "FAILED", "A in", "not closed", "!hush")
	d.put("~/api.env", "\ufeffA=\"hush\"\r\n")
	d.meanwhile = func() { d.put("~/api.env", "\ufeffA=\"hush\"\r\nB=mine") }
	d.gives("sc:config apply --example api/.env.sample", "Append 2 keys to "+d.path("~/api.env"), "Done.", "!hush")
	d.holds("~/api.env", "\ufeffA=\"hush\"\r\nB=mine\r\n\r\nC=three\r\n")
	d.hasMode("~/api.env", 0o644)

	d.gives("sc:config apply --env api", "FAILED", "a folder")
	d.gives("sc:config apply --env new/.env", "FAILED", "cannot be written")
	d.put("new/other", "")
	d.gives("sc:config apply --env new/.env", "Done.")
}

func TestEnvFollowsNoLinkOfARepositoryOutOfIt(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.put(".env.example", "A=1\n")
	d.must(os.Symlink(d.path("~/.env"), d.path(".env")))
	d.gives("sc:config apply", "FAILED", "leads to no file")
	d.put("~/.env", "")
	d.git("init")
	d.git("add", ".")
	d.gives("sc:config apply --force", "FAILED", "came with the repository")
	d.holds("~/.env", "")
	d.gives("sc:config apply --env ~/.env", "Done.")
	d.holds("~/.env", "A=1\n")
}
