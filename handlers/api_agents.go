package handlers

import (
	"cmp"
	"net/http"

	"pitwall/agents"
	"pitwall/runs/engine"
)

// AgentsQuery asks for the roles in reach of the caller's directory. An empty scope is that of the settings.
type AgentsQuery struct {
	Scope  string        `json:"scope"`
	Caller engine.Caller `json:"caller"`
}

// Agent is a role with the settings and its tier applied: its Model and Thinking are what a call that names none asks for.
// A file that gives no role is listed too, with only a name, a path and its Problem.
type Agent struct {
	agents.Role
	Enabled bool   `json:"enabled"`
	Problem string `json:"problem,omitempty"`
}

func (s *Server) listAgents(r *http.Request, q AgentsQuery) ([]Agent, error) {
	roster, err := s.Engine.Roster(r.Context(), q.Caller.Cwd, q.Scope)
	if err != nil {
		return nil, err
	}
	project, settings := s.Engine.Root(r.Context(), q.Caller.Cwd), roster.Settings
	var all []Agent
	for _, role := range roster.Roles {
		a := Agent{Role: role, Enabled: settings.Enables(role.Name)}
		tier, err := q.Caller.Tier(role, project)
		if err != nil {
			a.Problem = err.Error()
		}
		a.Model = cmp.Or(settings.AgentModels[role.Name], role.Model, tier.Model)
		a.Thinking = settings.Thinking(role)
		all = append(all, a)
	}
	for _, problem := range roster.Problems {
		all = append(all, Agent{Name: problem.Name, Path: problem.Path, Problem: problem.Cause})
	}
	for _, name := range roster.Untrusted {
		role := agents.Role{Name: name, Source: agents.FromProject, Path: roster.ProjectRoot}
		all = append(all, Agent{Role: role, Problem: "the project is not trusted; read its .pi folder and run `pitwall trust` there"})
	}
	return all, nil
}
