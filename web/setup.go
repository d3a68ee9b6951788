package web

import (
	"cmp"
	"fmt"
	"slices"

	"pitwall/agents"
	"pitwall/runs"
	"pitwall/storage/config"
)

// Pi is what is known of pi and git on this machine.
type Pi struct {
	// Known is false until they have first been asked.
	Known bool
	// Found is true when pi is on PATH. Problem is why it gave no models, and Rival names an extension in the way.
	Found                   bool
	Version, Problem, Rival string
	// Model is pi's default.
	Model           string
	Models          []runs.Model
	Git, GitProblem string
}

// Has reports whether pi offers the model.
func (p Pi) Has(model string) bool {
	return slices.ContainsFunc(p.Models, func(m runs.Model) bool { return m.ID == model })
}

// Levels gives the thinking levels that a model supports; nothing if it is not known.
func (p Pi) Levels(model string) []string {
	chosen, _ := runs.Choose([]runs.Wish{{Model: model}}, p.Models)
	if i := slices.IndexFunc(p.Models, func(m runs.Model) bool { return m.ID == chosen.Model }); i >= 0 {
		return p.Models[i].Levels
	}
	return nil
}

// Setup is the page of the checklist, roles, settings and trust.
type Setup struct {
	Pi        Pi
	Connected bool
	HasRun    bool
	Catalog   agents.Catalog
	Settings  config.Settings
	// Problem is why the settings cannot be read, if they cannot.
	Problem string
	// Trusted has the own roles of each trusted project, by its root.
	Trusted  map[string][]agents.Role
	Projects []string
	// Asked is the project that a person is about to trust.
	Asked TrustQuestion
}

// TrustQuestion shows all that a project would run. Problem is why it cannot be asked.
type TrustQuestion struct{ Root, Text, Digest, Problem string }

// Page gives the page.
func (s Setup) Page() Page { return Page{Title: "Setup", Section: "/setup", Body: setupPage(s)} }

// step is one line of the checklist. Its sign is a run's standing.
type step struct{ sign, title, text string }

func (s Setup) steps() []step {
	p := s.Pi
	pi, git, model := step{"running", "pi", "Checking…"}, step{"running", "git", "Checking…"}, step{"running", "A model", "Checking…"}
	if p.Known {
		pi, git = step{"completed", "pi", cmp.Or(when(p.Version != "", "Version "+p.Version), "Installed")}, step{"completed", "git", "Version " + p.Git}
		model = step{"completed", "A model", fmt.Sprintf("%s with credentials. The default is %s.", runs.Count(len(p.Models), "model"), p.Model)}
	}
	if p.GitProblem != "" {
		git.sign, git.text = "failed", p.GitProblem
	}
	if p.Problem != "" && p.Found {
		model.sign, model.text = "failed", p.Problem
	} else if p.Problem != "" {
		pi.sign, pi.text, model.sign, model.text = "failed", p.Problem, "starting", "Needs pi first."
	}
	return []step{pi, git, model}
}

func (s Setup) extension() step {
	switch {
	case s.Pi.Rival != "":
		return step{"failed", "The extension", s.Pi.Rival}
	case s.Connected:
		return step{"completed", "The extension", "Connected. A pi that was already open needs `/reload`."}
	}
	return step{"starting", "The extension", "Gives pi its `subagent` tools."}
}

// SettingValues gives the settings that the forms edit, by their keys, as they are typed.
func SettingValues(s config.Settings) map[string]string {
	return map[string]string{
		"slots": fmt.Sprint(s.Slots), "idleTimeoutSec": fmt.Sprint(s.IdleTimeoutSec), "maxResultLines": fmt.Sprint(s.MaxResultLines),
		"landing": s.Landing, "onParentExit": s.OnParentExit, "agentScope": s.AgentScope,
		"budgets.runUsd": Amount(s.Budgets.RunUSD), "budgets.dayUsd": Amount(s.Budgets.DayUSD),
	}
}

// RoleValues does the same for the settings of one role.
func RoleValues(s config.Settings, role string) map[string]string {
	return map[string]string{"enabled": cmp.Or(when(s.Enables(role), "on"), "off"), "model": s.AgentModels[role], "thinking": s.AgentThinkingLevels[role]}
}

// Role is the page of one role.
type Role struct {
	File agents.RoleFile
	// Loaded is the role as it counts now; its name is empty for a new or a broken one.
	Loaded   agents.Role
	Problem  string
	Settings config.Settings
	Pi       Pi
}

// Page gives the page.
func (r Role) Page() Page { return Page{Title: r.File.Name, Section: "/setup", Body: rolePage(r)} }
