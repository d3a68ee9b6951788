// Package world gives each end-to-end test a throwaway user: a home, a git repository, the built
// binary, real pi parents and a scripted model.
package world

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"pitwall/agents/pi"
	"pitwall/agents/proc"
	"pitwall/agents/scripted"
)

// Patience bounds every wait. It is no measure of speed.
const Patience = time.Minute

// World is one user's machine. Its methods fail the test on any error.
type World struct {
	T                          testing.TB
	Root, Home, Repo, AgentDir string
	Env                        []string
	Model                      *scripted.Model
	// longestPause between polls is the error of a time that a benchmark takes.
	longestPause time.Duration
}

// New makes a world whose repository has one commit, with README.md. The extension is not installed until a parent needs it.
func New(t testing.TB) *World {
	t.Helper()
	w := &World{T: t, longestPause: 100 * time.Millisecond}
	w.Root = takeRoot(t)
	w.Home, w.Repo = filepath.Join(w.Root, "my home"), filepath.Join(w.Root, "repo")
	w.AgentDir = filepath.Join(w.Home, ".pi", "agent")
	w.Env = []string{
		"PATH=" + filepath.Dir(Binary()) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + w.Home, "TMPDIR=" + scratch, "PI_OFFLINE=1", "PITWALL_ADDR=127.0.0.1:0", w.marker(),
		pi.PlacementVar + "=" + os.Getenv(pi.PlacementVar), // so that the whole suite can be run in the other placement
		"PITWALL_PARK_SILENCE=1",                           // a model that a test holds at a gate will never answer
		"GORACE=atexit_sleep_ms=0 log_path=" + filepath.Join(w.Root, "race"),
	}
	if _, benchmark := t.(*testing.B); benchmark {
		w.longestPause = 5 * time.Millisecond
		w.Must(warmUp())
	} else {
		w.Env = append(w.Env, shortLived)
	}
	var err error
	w.Model, err = scripted.Start()
	w.Must(err)
	t.Cleanup(w.close)
	w.Must(w.Model.Configure(w.AgentDir))
	w.Write(filepath.Join(w.Home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n")
	w.Put("README.md", "# sample\n")
	w.Git("init", "-q")
	w.Commit()
	return w
}

func (w *World) marker() string { return "TEST_WORLD=" + w.Root }

func (w *World) close() {
	for left := w.Processes(""); len(left) > 0; left = w.Processes("") {
		for _, p := range left {
			_ = p.Kill()
		}
		time.Sleep(10 * time.Millisecond)
	}
	w.Model.Close()
	reports, _ := filepath.Glob(filepath.Join(w.Root, "race.*"))
	for _, report := range reports {
		w.T.Errorf("the binary has a data race:\n%s", w.Read(report))
	}
	if log := w.Read(w.Data("server.log")); strings.Contains(log, "panic") {
		w.T.Errorf("the server panicked:\n%s", log)
	} else if w.T.Failed() {
		w.T.Logf("server.log:\n%s", log)
	}
}

// Processes lists the world's living processes whose command line holds the text.
func (w *World) Processes(text string) []*process.Process {
	pids, _ := process.Pids()
	var found []*process.Process
	for _, pid := range pids {
		p := &process.Process{Pid: pid}
		if env, _ := p.Environ(); slices.Contains(env, w.marker()) {
			if line, _ := p.Cmdline(); strings.Contains(line, text) {
				found = append(found, p)
			}
		}
	}
	return found
}

var runTag = regexp.MustCompile(`-\d+$`)

// Children lists the processes that were started for one run, as opposed to warm ones.
func (w *World) Children() []*process.Process {
	return slices.DeleteFunc(w.Processes(""), func(p *process.Process) bool {
		env, _ := p.Environ()
		return !runTag.MatchString(proc.Getenv(env, proc.TagVar))
	})
}

// Must fails the test on an error.
func (w *World) Must(err error) {
	w.T.Helper()
	if err != nil {
		w.T.Fatal(err)
	}
}

// Until waits for something in another process, which has no signal to give.
func (w *World) Until(what string, holds func() bool) {
	w.T.Helper()
	for deadline, pause := time.Now().Add(Patience), 2*time.Millisecond; !holds(); pause = min(2*pause, w.longestPause) {
		if time.Now().After(deadline) {
			w.T.Fatalf("timed out waiting for %s", what)
		}
		time.Sleep(pause)
	}
}

// Command prepares a program from the world's PATH, to run in the repository.
func (w *World) Command(name string, args ...string) *exec.Cmd {
	if path, found := proc.Find(name, w.Env); found {
		name = path
	}
	cmd := exec.CommandContext(w.T.Context(), name, args...)
	cmd.Dir, cmd.Env = w.Repo, w.Env
	return cmd
}

// Try runs a program and gives its output. Its error holds what it wrote to stderr.
func (w *World) Try(name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := w.Command(name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w: %s%s", name, args[0], err, stderr.Bytes(), out)
	}
	return string(out), err
}

// Run runs a program that must succeed.
func (w *World) Run(name string, args ...string) string {
	w.T.Helper()
	out, err := w.Try(name, args...)
	w.Must(err)
	return out
}

// Git runs git in the repository.
func (w *World) Git(args ...string) string { w.T.Helper(); return w.Run("git", args...) }

// Commit commits everything in the repository.
func (w *World) Commit() {
	w.T.Helper()
	w.Git("add", "-A")
	w.Git("commit", "-qm", "more")
}

// Write makes a file and its folders.
func (w *World) Write(path, text string) {
	w.T.Helper()
	w.Must(os.MkdirAll(filepath.Dir(path), 0o755))
	w.Must(os.WriteFile(path, []byte(text), 0o644))
}

// Read gives a file's text, or nothing when there is no such file.
func (w *World) Read(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

// Put writes a file of the repository.
func (w *World) Put(name, text string) { w.T.Helper(); w.Write(filepath.Join(w.Repo, name), text) }

// Get reads a file of the repository.
func (w *World) Get(name string) string { return w.Read(filepath.Join(w.Repo, name)) }

// Data gives a path in Pitwall's data folder.
func (w *World) Data(name ...string) string {
	return filepath.Join(w.AgentDir, "pitwall", filepath.Join(name...))
}

// Configure replaces Pitwall's settings.
func (w *World) Configure(settings string) {
	w.T.Helper()
	w.Write(filepath.Join(w.AgentDir, "pi-subagents.json"), settings)
}

func (w *World) decode(text string, into any) {
	w.T.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		w.T.Fatalf("%v in %q", err, text)
	}
}
