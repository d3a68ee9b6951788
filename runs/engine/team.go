package engine

import (
	"fmt"
	"slices"

	"pitwall/agents"
	"pitwall/runs"
)

// muster settles whom the run may consult, and whom those may, so that no later edit of a role changes that.
func (p *planner) muster(run *runs.Run, role agents.Role) error {
	direct := p.consultants(role)
	if len(direct) == 0 {
		return nil
	}
	run.Orders.Delegates = slices.ContainsFunc(direct, func(r agents.Role) bool {
		return !r.MeantToRead() && runs.Writes(r.Grant(p.caller.Facts.Tools))
	})
	run.Orders.Team = map[string]runs.Draft{}
	for _, first := range direct {
		for _, member := range append([]agents.Role{first}, p.consultants(first)...) {
			if err := p.recruit(run, member); err != nil {
				return err
			}
		}
	}
	run.Orders.Consults = inTeam(role.Consults, run.Orders.Team)
	return nil
}

// consultants gives those of the roles in a role's consults that can run.
func (p *planner) consultants(role agents.Role) (found []agents.Role) {
	for _, name := range role.Consults {
		switch member, err := p.roster.Find(name); {
		case !p.roster.Settings.Enables(name):
		case err != nil:
			p.warnings = append(p.warnings, fmt.Sprintf("%s cannot consult %s. %s", role.Name, runs.Line(name, 64), runs.Line(err.Error(), 200)))
		default:
			found = append(found, member)
		}
	}
	return found
}

// recruit adds a role to the run's team. The team of a run that only reads has no writer.
func (p *planner) recruit(run *runs.Run, role agents.Role) error {
	if _, known := run.Orders.Team[role.Name]; known {
		return nil
	}
	member := runs.Run{Agent: role.Name, Project: run.Project, Tools: role.Grant(p.caller.Facts.Tools)}
	if !run.Writer() && member.Writer() {
		if !role.MeantToRead() {
			return nil
		}
		member.Tools = slices.Clone(runs.ReadTools)
	}
	var err error
	member.Notes, err = p.choose(&member, role)
	run.Orders.Team[role.Name] = runs.Draft{
		Run: member, About: runs.Line(role.Description, 160),
		Orders: runs.Orders{RolePrompt: role.Prompt, MaxTurns: role.MaxTurns, Diff: role.SeesDiff(), Consults: role.Consults},
	}
	return err
}

func inTeam(names []string, team map[string]runs.Draft) (kept []string) {
	for _, name := range names {
		if _, known := team[name]; known && !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}
