package handlers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pitwall/agents"
	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/storage/config"
)

// subagents is /subagents [scope|trust].
func (t talk) subagents(ctx context.Context) error {
	if runs.Word(t.Args) == "trust" {
		return t.trustProject(ctx)
	}
	roster, err := t.Engine.Roster(ctx, t.Facts.Cwd, t.Args)
	if err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("Roles (scope %s):", roster.Scope)}
	for _, role := range roster.Roles {
		lines = append(lines, "  "+describeRole(role, roster.Settings), "      "+runs.Line(role.Description, 160))
		if len(role.Ignored) > 0 {
			lines = append(lines, "      These keys of its file have no effect: "+runs.Some(role.Ignored, 20))
		}
	}
	for _, problem := range roster.Problems {
		lines = append(lines, fmt.Sprintf("Not loaded: %s: %s", problem.Path, problem.Cause))
	}
	if len(roster.Untrusted) > 0 {
		lines = append(lines, "Left out until you run /subagents trust: "+runs.Some(roster.Untrusted, 20))
	}
	return t.say(strings.Join(append(lines, "", "Dashboard: "+t.Link(LinkOrder{})), "\n"))
}

func describeRole(role agents.Role, settings config.Settings) string {
	if !settings.Enables(role.Name) {
		return role.Name + " · off"
	}
	model, thinking := settings.Describe(role)
	return fmt.Sprintf("%s · %s · %s · %s · %s thinking", role.Name, role.Source, role.Access(), model, thinking)
}

func (t talk) trustProject(ctx context.Context) error {
	project, err := t.Engine.Project(ctx, t.caller(), "")
	if err != nil {
		return err
	}
	if project.Trust == engine.Trusted {
		return t.say(project.Root + " is already trusted. `pitwall trust --revoke` takes that back.")
	}
	if choice, err := t.choose(ctx, project.Question(), "No", "Yes, trust it"); err != nil || choice == 0 {
		return err
	}
	if _, err := t.Engine.Trust(ctx, t.caller(), project.Root, project.Digest); err != nil {
		return err
	}
	return t.say(project.Root + " is trusted.")
}

// setUp is /subagents-setup. Each choice is saved as it is made, and Esc goes back a level.
func (t talk) setUp(ctx context.Context) error {
	for {
		roster, err := t.Engine.Roster(ctx, t.Facts.Cwd, "")
		if err != nil {
			return err
		}
		var options []string
		for _, role := range roster.Roles {
			options = append(options, describeRole(role, roster.Settings))
		}
		choice, err := t.choose(ctx, "Sub-agents: choose a role to change", append(options, "Done")...)
		if err != nil || choice == len(options) {
			return err
		}
		changes, err := t.editRole(ctx, roster, roster.Roles[choice])
		if err == nil {
			err = t.Engine.Configure(changes)
		}
		if err != nil && !errors.Is(err, errCancelled) {
			return err
		}
	}
}

func (t talk) editRole(ctx context.Context, roster engine.Roster, role agents.Role) (map[string]any, error) {
	on := roster.Settings.Enables(role.Name)
	choice, err := t.choose(ctx, describeRole(role, roster.Settings), "Model", "Thinking level", map[bool]string{true: "Turn off", false: "Turn on"}[on])
	switch {
	case err != nil:
		return nil, err
	case choice == 0:
		return t.pickSetting(ctx, "agentModels."+role.Name, "Model for "+role.Name, modelIDs(t.Facts.Models))
	case choice == 1:
		chosen, _ := runs.Choose([]runs.Wish{{Model: roster.Settings.AgentModels[role.Name]}, {Model: role.Model}, {Model: t.Facts.Model}}, t.Facts.Models)
		i := slices.Index(modelIDs(t.Facts.Models), chosen.Model)
		if i < 0 {
			return nil, runs.Errorf(runs.Refused, "pi has no model with credentials. Use /login first.")
		}
		return t.pickSetting(ctx, "agentThinkingLevels."+role.Name, "Thinking level on "+chosen.Model, t.Facts.Models[i].Levels)
	}
	return map[string]any{"enabledAgents": t.Engine.Switch(ctx, roster, role.Name, !on)}, nil
}

func (t talk) pickSetting(ctx context.Context, key, title string, values []string) (map[string]any, error) {
	choice, err := t.choose(ctx, title, append([]string{"Default"}, values...)...)
	if choice == 0 {
		return map[string]any{key: nil}, err
	}
	return map[string]any{key: values[choice-1]}, err
}

func modelIDs(models []runs.Model) []string {
	ids := make([]string, len(models))
	for i, model := range models {
		ids[i] = model.ID
	}
	return ids
}
