package agents

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Search says where to look for roles.
type Search struct {
	AgentDir, Cwd string
	// Scope is "user" (also when blank), "project" or "both". Built-in roles are in every scope.
	Scope string
	// Trusted is asked only about a project whose roles are in scope. Nil trusts none.
	Trusted func(projectRoot string) bool
}

// layer is the role files of one place. Later layers win.
type layer []parsed

// Discover gives the roles as their files are now.
func (l *Library) Discover(search Search) Catalog {
	catalog := Catalog{outOfScope: map[string]string{}}
	byName := map[string]Role{}
	for _, role := range builtIns() {
		byName[role.Name] = role
	}
	take := func(source string, inScope bool, layers ...layer) {
		for _, files := range layers {
			if inScope {
				catalog.Problems = append(catalog.Problems, files.override(byName, source)...)
				continue
			}
			for _, file := range files {
				catalog.outOfScope[file.role.Name] = source
			}
		}
	}

	if search.AgentDir != "" {
		packages, problems := packagePrompts(search.AgentDir)
		catalog.Problems = problems
		for _, paths := range packages {
			take(FromPackage, search.Scope != "project", l.prompts(paths))
		}
		take(FromUser, search.Scope != "project", l.layersIn(search.AgentDir)...)
	}

	var project []layer
	catalog.ProjectRoot, project = l.nearestProject(search)
	inScope := search.Scope == "project" || search.Scope == "both"
	if inScope && project != nil && (search.Trusted == nil || !search.Trusted(catalog.ProjectRoot)) {
		catalog.Untrusted = slices.Concat(project...).names()
	} else {
		take(FromProject, inScope, project...)
	}

	for _, builtIn := range builtIns() {
		if role, ok := byName[builtIn.Name]; ok {
			role.DefaultThinking = builtIn.DefaultThinking
			catalog.Roles = append(catalog.Roles, role)
			delete(byName, role.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		catalog.Roles = append(catalog.Roles, byName[name])
	}
	return catalog
}

// override applies the layer. A broken file takes its name away, or else the role beneath it,
// which may be allowed more, would run in its place.
func (files layer) override(byName map[string]Role, source string) (problems []Problem) {
	taken := map[string]string{}
	for _, file := range files {
		role, err := file.role, file.err
		if other, twice := taken[role.Name]; twice {
			err = cmp.Or(err, fmt.Errorf("%s has the same name; rename or remove one of the two", other))
		}
		taken[role.Name] = role.Path
		if err != nil {
			problems = append(problems, Problem{Path: role.Path, Name: role.Name, Cause: err.Error()})
			delete(byName, role.Name)
			continue
		}
		role.Source = source
		byName[role.Name] = role
	}
	return problems
}

func (files layer) names() (names []string) {
	for _, file := range files {
		if validName(file.role.Name) {
			names = append(names, file.role.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// layersIn reads the two folders of an agent directory or a project's .pi.
func (l *Library) layersIn(dir string) []layer {
	prompts := l.prompts(markdownIn(filepath.Join(dir, "prompts"), 0))
	var roles layer
	for _, path := range markdownIn(filepath.Join(dir, "agents"), maxDepth) {
		if file := l.read(path); file.declared || file.role.Name != "readme" {
			roles = append(roles, file)
		}
	}
	return []layer{prompts, roles}
}

// prompts picks out the prompt templates that are roles.
func (l *Library) prompts(paths []string) (roles layer) {
	for _, path := range paths {
		if file := l.read(path); file.declared {
			roles = append(roles, file)
		}
	}
	return roles
}

func (l *Library) nearestProject(search Search) (root string, layers []layer) {
	if search.Cwd == "" {
		return "", nil
	}
	agentDir, _ := os.Stat(search.AgentDir) // nil is the same as no file
	for dir := filepath.Clean(search.Cwd); ; dir = filepath.Dir(dir) {
		pi := filepath.Join(dir, ".pi")
		if info, err := os.Stat(pi); err == nil && info.IsDir() && !os.SameFile(info, agentDir) {
			if layers = l.layersIn(pi); slices.ContainsFunc(layers, func(files layer) bool { return len(files) > 0 }) {
				return dir, layers
			}
		}
		if dir == filepath.Dir(dir) {
			return "", nil
		}
	}
}
