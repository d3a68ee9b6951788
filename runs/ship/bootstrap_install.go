package ship

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"pitwall/agents"
	"pitwall/agents/proc"
	"pitwall/gitiso/git"
	"pitwall/runs"
	"pitwall/storage/config"
)

const piPackageName = "@earendil-works/pi-coding-agent"

// command runs in pi's folder, so that no project's .npmrc or .pi has a say.
func (m *machine) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = m.Engine.AgentDir
	return cmd
}

// versionOf gives "" for a pi that is missing or broken. Starting pi takes half a second, so its package is asked first.
func (m *machine) versionOf(ctx context.Context, pi string) string {
	script, err := filepath.EvalSymlinks(pi)
	if pi == "" || err != nil {
		return ""
	}
	for dir := filepath.Dir(script); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		var manifest struct{ Name, Version string }
		if text, _ := os.ReadFile(filepath.Join(dir, "package.json")); json.Unmarshal(text, &manifest) == nil && manifest.Name == piPackageName {
			return manifest.Version
		}
	}
	version, _ := m.Ask(ctx, m.command(pi, "--version"))
	return runs.Line(version, 40)
}

func (m *machine) planPi(ctx context.Context, want string) error {
	onPath, _ := proc.Find("pi", m.Env)
	if m.pi = onPath; want == "" {
		return nil
	}
	_, begun := m.last.Begun[piPackageName]
	has := m.versionOf(ctx, onPath)
	if has == want && !begun {
		return nil
	}
	npm, err := m.Program("npm")
	if err != nil {
		return runs.Errorf(runs.Refused, "Installing pi takes npm, which is not on the PATH. Install Node.js, then run %s again. Nothing was changed.", m.Name)
	}
	prefix, err := m.Ask(ctx, m.command(npm, "prefix", "--global"))
	if err != nil {
		return runs.Errorf(runs.Refused, "npm does not say where it installs (%v). Mend npm, then run %s again.", err, m.Name)
	}
	fromNpm := filepath.Join(prefix, "bin", "pi")
	if runtime.GOOS == "windows" {
		fromNpm = filepath.Join(prefix, "pi.cmd")
	}
	npmHas := m.versionOf(ctx, fromNpm)
	switch {
	case onPath == "":
		if dir := filepath.Dir(fromNpm); !slices.ContainsFunc(filepath.SplitList(m.getenv("PATH")), func(entry string) bool { return filepath.Clean(entry) == dir }) {
			m.note("\n%s is not on the PATH. Add it, to use pi.", dir)
		}
		if m.pi, has = fromNpm, npmHas; has == want && !begun {
			return nil
		}
	case npmHas != has && has == want:
		return nil // it has been installed in another way since npm failed
	case npmHas != has: // a version manager's stand-in for npm's pi has npm's version
		return runs.Errorf(runs.Refused, "%s (%s) was not installed by this npm, and would hide the one that npm installs. Bring it to %s in the way that you installed it, or remove it. Nothing was changed.",
			onPath, cmp.Or(has, "broken"), want)
	}
	m.step(installing("pi "+want+" with npm", has), func(ctx context.Context, l *ledger) error {
		install := m.command(npm, "install", "--global", "--ignore-scripts", "--no-audit", "--no-fund", "--", piPackageName+"@"+want)
		return m.install(ctx, l, piPackageName, false, install, func() bool {
			version, _ := m.Ask(ctx, m.command(m.pi, "--version"))
			return version == want
		})
	})
	return nil
}

func installing(what, had string) string {
	if had == "" {
		return "Install " + what
	}
	return fmt.Sprintf("Install %s, in place of %s", what, runs.Line(had, 120))
}

func (m *machine) planPackages(ctx context.Context, packages []config.Package) error {
	named := map[string]string{}
	for _, p := range packages {
		now := agents.Installed(m.Engine.AgentDir, p.Source)
		if other, twice := named[now.Dir]; twice {
			return runs.Errorf(runs.Invalid, "The manifest has both %s and %s, which are one package. Keep one.", other, p.Source)
		}
		named[now.Dir] = p.Source
		if _, begun := m.last.Begun[now.Dir]; !begun && isInstalled(p, now) && (p.Version != "" || m.last.Sources[now.Dir] == p.Source) {
			continue
		}
		if m.pi == "" {
			return runs.Errorf(runs.Refused, `pi is not on the PATH, and it installs the packages. Give its version in the manifest, as "pi": "1.12.0". Nothing was changed.`)
		}
		if p.Version == "" {
			if _, err := m.Program("git"); err != nil {
				return err
			} else if err := m.unedited(ctx, now); err != nil {
				return err
			}
		}
		had := now.Source
		if had == p.Source {
			had = ""
		}
		m.step(installing(p.Source, had), func(ctx context.Context, l *ledger) error { return m.installPackage(ctx, l, p) })
	}
	return nil
}

// unedited refuses a clone with the person's edits, since pi resets and cleans one that it moves. What npm wrote is no edit.
func (m *machine) unedited(ctx context.Context, clone agents.Installation) error {
	if _, err := os.Stat(filepath.Join(clone.Dir, ".git")); err != nil || clone.Source == "" && m.last.Begun[clone.Dir] {
		return nil
	}
	g, err := git.New(clone.Dir, m.Env)
	if err != nil {
		return err
	}
	out, err := g.Run(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--", ":!node_modules", ":!*-lock.*", ":!*.lock", ":!*.lockb")
	if out != "" {
		return refuse("%s has edits, which pi would discard:%s\nMove them away or undo them, then run %s again.", clone.Dir, indented(git.Records(out)), m.Name)
	}
	return err
}

func isInstalled(p config.Package, now agents.Installation) bool {
	return now.Source == p.Source && now.Present && (p.Version == "" || now.Version == p.Version)
}

func (m *machine) installPackage(ctx context.Context, l *ledger, p config.Package) error {
	now := agents.Installed(m.Engine.AgentDir, p.Source)
	// npm and pi would take half a folder for a whole one. A clone that pi has come to list is whole, and may hold edits.
	if l.Begun[now.Dir] && (now.Version == p.Version && p.Version != "" || now.Source == "") {
		if err := os.RemoveAll(now.Dir); err != nil {
			return runs.Errorf(runs.Refused, "An installation was cut off, and what it left cannot be removed (%v). Delete %s, then run %s again.", err, now.Dir, m.Name)
		}
		now.Present = false
	}
	if p.Version == "" {
		if err := m.unedited(ctx, now); err != nil {
			return err
		}
	}
	l.Sources[now.Dir] = p.Source
	return m.install(ctx, l, now.Dir, p.Version != "" || !now.Present, m.command(m.pi, "install", p.Source), func() bool {
		return isInstalled(p, agents.Installed(m.Engine.AgentDir, p.Source))
	})
}

// install notes that it has begun, runs the command and looks at the outcome.
func (m *machine) install(ctx context.Context, l *ledger, key string, disposable bool, cmd *exec.Cmd, worked func() bool) error {
	l.Begun[key] = disposable
	if err := m.ledger.save(l); err != nil {
		return err
	}
	line := filepath.Base(cmd.Args[0]) + " " + strings.Join(cmd.Args[1:], " ")
	if err := m.Attend(ctx, cmd); err != nil {
		return runs.Errorf(runs.Refused, "`%s` failed (%v). The steps before it are done. Mend what it reports above, then run %s apply again.", line, err, m.Name)
	}
	if !worked() {
		return runs.Errorf(runs.Refused, "`%s` ended well, but that version is not in place, or does not start. Check `pi --version` and `pi list`, then run %s apply again.", line, m.Name)
	}
	delete(l.Begun, key)
	return nil
}
