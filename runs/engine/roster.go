package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"pitwall/agents"
	"pitwall/runs"
	"pitwall/storage/config"
)

// Roster is the roles in reach of a directory, under the settings as they are now.
type Roster struct {
	agents.Catalog
	Scope    string          `json:"scope"`
	Settings config.Settings `json:"settings"`
}

// Roster finds the roles. An empty scope is that of the settings.
func (e *Engine) Roster(ctx context.Context, cwd, scope string) (Roster, error) {
	settings, err := e.Settings()
	if err != nil {
		return Roster{}, err
	}
	if scope, err = config.ParseScope(scope); err != nil {
		return Roster{}, err
	}
	scope = cmp.Or(scope, settings.AgentScope)
	catalog := e.library.Discover(agents.Search{AgentDir: e.AgentDir, Cwd: cwd, Scope: scope, Trusted: func(root string) bool {
		project, err := e.Project(ctx, Caller{}, root)
		return err == nil && project.Trust == Trusted
	}})
	return Roster{catalog, scope, settings}, nil
}

// ProjectRoles gives the own roles of each trusted project, by its root.
func (e *Engine) ProjectRoles(ctx context.Context) (map[string][]agents.Role, error) {
	trusted, err := e.Store.Trusted(ctx)
	byRoot := map[string][]agents.Role{}
	for _, trust := range trusted {
		roster, _ := e.Roster(ctx, trust.Project, "both") // broken settings are reported elsewhere
		byRoot[trust.Project] = slices.DeleteFunc(slices.Clone(roster.Roles), func(role agents.Role) bool { return role.Source != agents.FromProject })
	}
	return byRoot, err
}

// withOwnNames lets the settings call a role by its other name.
func withOwnNames(settings config.Settings) config.Settings {
	for i, name := range settings.EnabledAgents {
		settings.EnabledAgents[i] = agents.OwnName(name)
	}
	for _, byRole := range []map[string]string{settings.AgentModels, settings.AgentThinkingLevels} {
		for name, value := range byRole {
			own := agents.OwnName(name)
			byRole[own] = cmp.Or(byRole[own], value)
		}
	}
	return settings
}

// Enabled lists the roles that can be dispatched.
func (r Roster) Enabled() []agents.Role {
	return slices.DeleteFunc(slices.Clone(r.Roles), func(role agents.Role) bool { return !r.Settings.Enables(role.Name) })
}

// Switch gives the value of enabledAgents with one role turned on or off, and all others, the projects' too, as they were.
func (e *Engine) Switch(ctx context.Context, r Roster, role string, on bool) []string {
	names := append([]string{}, r.Settings.EnabledAgents...)
	if r.Settings.EnabledAgents == nil {
		projects, _ := e.ProjectRoles(ctx)
		for _, known := range slices.Concat(r.Roles, slices.Concat(slices.Collect(maps.Values(projects))...)) {
			if !slices.Contains(names, known.Name) {
				names = append(names, known.Name)
			}
		}
	}
	if names = slices.DeleteFunc(names, func(name string) bool { return name == role }); on {
		names = append(names, role)
	}
	return names
}

func (e *Engine) checkEnabled(settings config.Settings, role string) error {
	if settings.Enables(role) {
		return nil
	}
	return runs.FieldErrorf("agent", "The role %s is turned off (enabledAgents in %s). A person can turn it on with /subagents-setup.", role, config.Path(e.AgentDir))
}
