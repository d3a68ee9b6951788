package ship

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"pitwall/runs"
	"pitwall/runs/dotenv"
	"pitwall/storage/config"
)

// seededKeys are the variables that Pitwall reads from ~/.env.
var seededKeys = []string{
	"OPENPROJECT_URL", "OPENPROJECT_API_KEY",
	"KEYSTONE_ORCHESTRATOR_MODEL", "KEYSTONE_EXECUTION_MODEL", "KEYSTONE_BULK_MODEL", "KEYSTONE_TRIVIAL_MODEL",
}

func bootstrapCommands() []Command {
	return []Command{{
		Words: "bootstrap", Usage: "[plan|apply]", Example: "apply --manifest team/bootstrap.json", Most: 1, Choices: planOrApply, Anywhere: true,
		Summary: "Bring pi, its packages and settings to a manifest's versions",
		Define: func(flags *pflag.FlagSet) Planner {
			manifest := flags.String("manifest", "", "read this `file` (default bootstrap.json in pi's folder)")
			accept := flags.Bool("accept-desired-config", false, "replace the settings that you have edited too")
			return func(ctx context.Context, c *Call) (Plan, error) {
				// A project's own manifest counts only when it is named, since a package runs code.
				path := config.ManifestPath(c.Engine.AgentDir)
				if *manifest != "" {
					path = c.typedPath(*manifest)
				}
				m := &machine{Call: c, accept: *accept, ledger: ledgerFile(filepath.Join(c.Engine.DataDir, "bootstrap-ledger.json"))}
				err := m.survey(ctx, path)
				return c.onlyOnApply(m.plan), err
			}
		},
	}}
}

// machine is the person's machine, while a bootstrap is worked out and carried out.
type machine struct {
	*Call
	accept bool
	ledger ledgerFile
	// last is the ledger as it was when the steps were worked out.
	last ledger
	// pi is the program that installs the packages.
	pi   string
	plan Plan
}

func (m *machine) note(format string, args ...any) {
	m.plan.Text += fmt.Sprintf(format, args...) + "\n"
}

// step adds a step that has the ledger, and so the machine, to itself.
func (m *machine) step(title string, do func(context.Context, *ledger) error) {
	m.plan.Steps = append(m.plan.Steps, Step{Title: title, Do: func(ctx context.Context) error {
		return m.ledger.change(func(l *ledger) error { return do(ctx, l) })
	}})
}

func (m *machine) survey(ctx context.Context, path string) error {
	manifest, err := config.LoadManifest(path, m.Engine.AgentDir)
	if err != nil {
		return err
	}
	if m.last, err = m.ledger.read(); err != nil {
		return err
	}
	m.note("Manifest: %s", path)
	// Settings come first, since npmCommand and httpProxy decide how pi installs.
	for _, file := range manifest.Files {
		if err := m.planSettings(file); err != nil {
			return err
		}
	}
	m.planSeed()
	if err := m.planPi(ctx, manifest.Pi); err != nil {
		return err
	}
	if err := m.planPackages(ctx, manifest.Packages); err != nil {
		return err
	}
	if len(m.plan.Steps) == 0 {
		m.note("There is nothing to do.")
	}
	return nil
}

// planSettings shows only the manifest's values: the user's own may hold secrets.
func (m *machine) planSettings(file config.Managed) error {
	merge, err := file.Plan(m.last.Settings[file.Name], m.accept)
	if err != nil {
		return err
	}
	if len(merge.Differences) > 0 {
		m.note("\n%s:", file.Path)
	}
	stays := func(d config.Difference) bool { return d.Edited && !m.accept }
	changes := 0
	for _, d := range merge.Differences {
		key, deed := runs.Line(d.Key, 200), "set it to "+d.Desired
		if d.Desired == "" {
			deed = "remove it"
		}
		switch {
		case stays(d):
			m.note("  %s: your edit stays; the manifest would %s", key, deed)
			continue
		case d.Edited:
			deed += ", in place of your edit"
		}
		changes++
		m.note("  %s: %s", key, deed)
	}
	if slices.ContainsFunc(merge.Differences, stays) {
		m.note("  --accept-desired-config replaces your edits.")
	}
	title := fmt.Sprintf("Change %s in %s", runs.Count(changes, "setting"), file.Path)
	if changes == 0 {
		title = "Note which settings the manifest manages in " + file.Path
	}
	if changes > 0 || !merge.Noted {
		m.step(title, func(ctx context.Context, l *ledger) error {
			applied, err := file.Apply(ctx, l.Settings[file.Name], m.accept, merge.Differences)
			if err == nil {
				l.Settings[file.Name] = applied
			}
			return err
		})
	}
	return nil
}

func (m *machine) planSeed() {
	path := filepath.Join(m.homeDir(), ".env")
	if _, err := os.Lstat(path); os.IsNotExist(err) && filepath.IsAbs(path) {
		m.step("Make a blank "+path, func(context.Context, *ledger) error { return dotenv.Seed(path, seededKeys) })
	}
}
