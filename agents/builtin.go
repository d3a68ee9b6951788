package agents

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"pitwall/runs"
)

//go:embed roles/*.md
var builtInFiles embed.FS

var (
	// coreNames are the built-in roles that the directive describes. It only names the others.
	coreNames = []string{scout, "artisan", "steward", "advisor"}
	// tieredNames also answer to tieredPrefix and their name.
	tieredNames = []string{
		"deep-thinker", "code-auditor", "security-auditor", "code-reviewer", "commit-message-writer",
		"task-executor", "test-generator", "code-simplifier", "docs-writer",
	}
	// builtInNames are in the order in which roles are listed.
	builtInNames = slices.Concat(coreNames, []string{
		"planner", "reviewer", "worker", "implementer", "librarian", "docs-scout", "validator", "bug-prover", "ux-designer", "manager",
	}, tieredNames)
)

const tieredPrefix = "keystone-pi."

// OwnName gives the one spelling of a role's name.
func OwnName(name string) string {
	name = runs.Word(name)
	if short, prefixed := strings.CutPrefix(name, tieredPrefix); prefixed && slices.Contains(tieredNames, short) {
		return short
	}
	return name
}

// SeesDiff reports whether a run of the role is handed the uncommitted changes.
func (r Role) SeesDiff() bool { return r.Name == "reviewer" || r.Name == "code-reviewer" }

// MeantToRead reports whether the built-in role of this name only reads, whatever a file has made of it.
func (r Role) MeantToRead() bool {
	i := slices.Index(builtInNames, r.Name)
	return i >= 0 && builtIns()[i].ReadOnly()
}

var builtIns = sync.OnceValue(func() []Role {
	roles := make([]Role, len(builtInNames))
	for i, name := range builtInNames {
		text, err := builtInFiles.ReadFile("roles/" + name + ".md")
		file := parse(name, string(text))
		if err != nil || file.err != nil {
			panic(fmt.Sprint("built-in role ", name, ": ", err, file.err))
		}
		role := file.role
		// A built-in's level ranks below the parent's, where a user's file ranks above it.
		role.DefaultThinking, role.Thinking, role.Source = role.Thinking, "", FromBuiltIn
		roles[i] = role
	}
	return roles
})
