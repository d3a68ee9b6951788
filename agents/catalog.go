package agents

import (
	"slices"

	"pitwall/runs"
)

// Problem is a file that gives no role. Name is the role that it blocks, if any.
type Problem struct {
	Path  string `json:"path"`
	Name  string `json:"name,omitempty"`
	Cause string `json:"cause"`
}

// Catalog is the roles in reach of one directory.
type Catalog struct {
	// Roles has those with a built-in's name first, and then the rest by name.
	Roles    []Role    `json:"roles"`
	Problems []Problem `json:"problems,omitempty"`
	// Untrusted names the project's roles that are in scope but left out for want of trust.
	Untrusted []string `json:"untrusted,omitempty"`
	// ProjectRoot holds the nearest .pi with roles, in scope or not.
	ProjectRoot string `json:"projectRoot,omitempty"`

	// outOfScope gives the scope that would bring in each role left out.
	outOfScope map[string]string
}

// Find gives the role of that name, in any letter case, or says why there is none.
func (c Catalog) Find(name string) (Role, error) {
	name = OwnName(name)
	names := make([]string, len(c.Roles))
	for i, role := range c.Roles {
		if role.Name == name {
			return role, nil
		}
		names[i] = role.Name
	}
	known := runs.Some(names, 40)
	if name == "" {
		return Role{}, runs.FieldErrorf("agent", "No role is named. Set agent to one of: %s.", known)
	}
	if slices.Contains(c.Untrusted, name) {
		return Role{}, runs.FieldErrorf("agent",
			"Role %q belongs to the project %s, which is not trusted. A person must read its .pi folder and run `pitwall trust` there.", name, c.ProjectRoot)
	}
	for _, problem := range slices.Backward(c.Problems) {
		if problem.Name == name {
			return Role{}, runs.FieldErrorf("agent", "Role %q cannot run. %s: %s.", name, problem.Path, problem.Cause)
		}
	}
	if source, ok := c.outOfScope[name]; ok {
		return Role{}, runs.FieldErrorf("agent", `Role %q is a %s role, which is out of scope. Set agentScope to "both", or use one of: %s.`, name, source, known)
	}
	return Role{}, runs.FieldErrorf("agent", "There is no role %q. Use one of: %s.", runs.Line(name, 64), known)
}
