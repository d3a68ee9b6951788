package main

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/disk"
	"golang.org/x/mod/semver"

	"pitwall/agents/extension"
	"pitwall/agents/pi"
	"pitwall/agents/proc"
	"pitwall/handlers"
	"pitwall/runs"
	"pitwall/storage"
	"pitwall/storage/config"
)

const (
	oldestPi   = "0.84.4"
	oldestNode = "26"
	// pi's find tool passes --no-require-git outside a repository.
	oldestFd = "8.7"

	answerLimit = 10 * time.Second
	lowDisk     = 1 << 30
	fullDisk    = 10 << 20
)

// examine runs every check, and needs no server.
func examine(ctx context.Context, h home) []finding {
	facts, piErr := askPi(ctx, h)
	var all []finding
	add := func(name string, f finding) { f.Name = name; all = append(all, f) }
	add("pi", checkPi(facts, piErr))
	add("node", checkNode(ctx, piErr == nil))
	add("git", checkGit(ctx))
	add("rg", checkSearchTool(ctx, h, "grep", "ripgrep", "0", "rg"))
	add("fd", checkSearchTool(ctx, h, "find", "fd", oldestFd, "fd", "fdfind"))
	add("extension", checkExtension(h))
	rival, credentials := checkRival(facts), checkCredentials(facts)
	if piErr != nil {
		rival, credentials = skipped.because("Fix pi first."), skipped.because("Fix pi first.")
	}
	add("subagent", rival)
	add("credentials", credentials)
	add("settings", checkSettings(h))
	add("port", checkPort(ctx, h))
	add("database", checkDatabase(ctx, h))
	add("disk", checkDisk(ctx, h))
	return all
}

// askPi starts pi as a child is started, on a copy of the extension that lies outside the data folder.
func askPi(ctx context.Context, h home) (pi.Facts, error) {
	sources, err := os.MkdirTemp("", "pitwall-doctor-")
	if err == nil {
		defer func() { _ = os.RemoveAll(sources) }() // it is in the system's own scratch folder
		err = extension.Unpack(sources)
	}
	if err != nil {
		return pi.Facts{}, runs.Errorf(runs.Refused, "pi cannot be asked: %v. Free some space there, or set TMPDIR to a folder of yours.", err)
	}
	me := caller()
	return (&pi.Prober{Place: pi.OwnProcess{Sources: sources}, AgentDir: string(h)}).Facts(ctx, me.Cwd, me.Env, false)
}

func older(version, than string) bool { return semver.Compare("v"+version, "v"+than) < 0 }

var versionNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)

// versionOf gives nothing for a program that does not run.
func versionOf(ctx context.Context, program string) string {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "--version")
	cmd.WaitDelay = time.Second
	out, _ := cmd.Output()
	return string(versionNumber.Find(out))
}

func checkPi(facts pi.Facts, err error) finding {
	switch {
	case err != nil:
		return failed.because("%v", err)
	case older(facts.Version, oldestPi):
		return failed.because("%s is older than %s. Update it with `npm install -g @earendil-works/pi-coding-agent`.", facts.Version, oldestPi)
	}
	return passed.because("%s, at %s", facts.Version, facts.Argv[0])
}

func checkNode(ctx context.Context, piStarts bool) finding {
	const fix = "Install Node " + oldestNode + " or later from https://nodejs.org/en/download."
	switch version := versionOf(ctx, "node"); {
	case version == "" && piStarts:
		return passed.because("Not on PATH, and this pi runs without it")
	case version == "":
		return failed.because("Node is not on PATH. %s", fix)
	case older(version, oldestNode) && piStarts:
		return warned.because("%s is older than Pitwall supports. %s", version, fix)
	case older(version, oldestNode):
		return failed.because("%s is too old. %s", version, fix)
	default:
		return passed.because("%s", version)
	}
}

func checkGit(ctx context.Context) finding {
	version, problem := handlers.GitVersion(ctx)
	if problem != "" {
		return failed.because("%s", problem)
	}
	return passed.because("%s", version)
}

// checkSearchTool looks where pi does: in pi's own folder, and then on PATH under each name.
func checkSearchTool(ctx context.Context, h home, tool, project, oldest string, names ...string) finding {
	places := append([]string{filepath.Join(string(h), "bin", names[0])}, names...)
	for _, place := range places {
		path, _ := exec.LookPath(place)
		if version := versionOf(ctx, path); version != "" && older(version, oldest) {
			return warned.because("%s at %s is too old for pi's %s tool outside a git repository. Install %s %s or later.", version, path, tool, project, oldest)
		} else if version != "" {
			return passed.because("%s, at %s", version, path)
		}
	}
	return warned.because("Not found, and pi's %s tool needs it. Open pi once while online, which downloads it, or install %s with your package manager.", tool, project)
}

func checkExtension(h home) finding {
	path, installed := extension.Installed(string(h))
	if !installed {
		return failed.because("Not installed, so pi has no subagent tool. Run `pitwall install`.")
	}
	if _, found := proc.Find(filepath.Base(path), []string{"PATH=" + filepath.Dir(path)}); !found {
		return failed.because("It starts %s, which is gone or cannot be run. Run `pitwall install`.", path)
	}
	if self, _ := ownBinary(); path != self.path {
		return warned.because("It starts %s, and this is %s. Run `pitwall install` with the one that you want.", path, self.path)
	}
	if !extension.Current(string(h)) {
		return warned.because("It differs from this pitwall's. Run `pitwall install`, then /reload in any open pi.")
	}
	return passed.because("Current, in %s", extension.Dir(string(h)))
}

func checkRival(facts pi.Facts) finding {
	if facts.Rival != nil {
		return failed.because("%s", facts.Rival.Complaint())
	}
	return passed.because("No other extension has a tool of this name")
}

func checkCredentials(facts pi.Facts) finding {
	if len(facts.Models) == 0 {
		return failed.because("pi has no model. Open pi and use /login, or set a provider's API key.")
	}
	return passed.because("pi has them for %s; its default is %s", runs.Count(len(facts.Models), "model"), facts.Model)
}

func checkSettings(h home) finding {
	path := config.Path(string(h))
	settings, err := config.Load(string(h))
	if err != nil {
		return failed.because("%v Nothing is dispatched until then.", err)
	}
	if settings.EnabledAgents != nil && len(settings.EnabledAgents) == 0 {
		return warned.because("enabledAgents is empty, which turns delegation off. Remove that key from %s to enable every role.", path)
	}
	if _, err := os.Stat(path); err != nil {
		return passed.because("The defaults")
	}
	return passed.because("%s", path)
}

func checkPort(ctx context.Context, h home) finding {
	if a, ok := h.address(); ok && h.served() {
		ctx, cancel := context.WithTimeout(ctx, answerLimit)
		defer cancel()
		if (client{home: h, address: a}).send(ctx, http.MethodGet, "runs?limit=1", "", nil, nil) != nil {
			return failed.because("The server at %s does not answer. See %s, then end process %d; its runs are parked, and lose nothing.", a.URL, h.data(logName), a.PID)
		}
		return passed.because("The server answers at %s", a.URL)
	}
	addr := os.Getenv("PITWALL_ADDR")
	listener, err := listen(addr, defaultAddr)
	if err != nil {
		return failed.because("%v.", err)
	}
	defer listener.Close()
	if free := listener.Addr().String(); addr != "" || free == defaultAddr {
		return passed.because("%s is free. The server starts when it is needed", free)
	}
	return passed.because("Another program has %s, so the server will take a free port", defaultAddr)
}

func checkDatabase(ctx context.Context, h home) finding {
	path := h.data("pitwall.db")
	switch c, err := storage.Inspect(ctx, path); {
	case errors.Is(err, fs.ErrNotExist):
		return passed.because("None yet")
	case err != nil:
		return failed.because("%v.", err)
	case c.Format > c.Known:
		return failed.because("%s has format %d, and this pitwall knows only %d. Install the later pitwall that wrote it.", path, c.Format, c.Known)
	case c.Format < c.Known:
		return passed.because("Sound, with %s, in format %d. This pitwall's server will bring it to format %d", runs.Count(c.Runs, "run"), c.Format, c.Known)
	default:
		return passed.because("Sound, with %s, in format %d", runs.Count(c.Runs, "run"), c.Format)
	}
}

func checkDisk(ctx context.Context, h home) finding {
	var used uint64
	_ = filepath.WalkDir(h.data()+string(filepath.Separator), func(_ string, entry fs.DirEntry, err error) error { // a file may go meanwhile
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				used += uint64(info.Size())
			}
		}
		return ctx.Err()
	})
	dir := h.data()
	space, err := disk.UsageWithContext(ctx, dir)
	for ; errors.Is(err, fs.ErrNotExist) && dir != filepath.Dir(dir); space, err = disk.UsageWithContext(ctx, dir) {
		dir = filepath.Dir(dir)
	}
	if err != nil {
		return failed.because("%v.", h.explain(err))
	}
	return judgeDisk(h, used, space.Free)
}

func judgeDisk(h home, used, free uint64) finding {
	f := passed.because("%s in %s, and %s free", humanize.Bytes(used), h.data(), humanize.Bytes(free))
	if free < lowDisk {
		f = warned.because("%s. Free some space; each record that `pitwall recovery` lists holds a worktree until it is applied or discarded.", f.Text)
	}
	if free < fullDisk {
		f.Status = failed
	}
	return f
}
