package agents

import (
	"slices"
	"strings"

	"pitwall/runs"
)

// The directive is paid for on each request of the parent, so all of it is bounded.
const (
	maxDescriptionColumns = 160
	maxDescribedBytes     = 3000
	maxNamedBytes         = 1000
)

const advice = `## Sub-agents
Use the subagent tool only when a fresh context saves more than the handoff costs; do small or well-understood work yourself.
A child sees only your brief: give the goal, paths, known facts, constraints and what to return.
One child owns one phase; do not repeat its work. Results arrive on their own; never poll.
Inspect each result and its edits before you rely on it.
Roles:
`

// Directive gives the text for the main model's system prompt. The same roles give the same bytes.
// Most built-in roles, and any past the room for descriptions, are only named, and past the room for names only counted.
func Directive(enabled []Role) string {
	if len(enabled) == 0 {
		return ""
	}
	var lines, rest []string
	described, named, shown := 0, 0, 0
	for _, role := range enabled {
		if role.Source != FromBuiltIn || slices.Contains(coreNames, role.Name) {
			line := role.summary()
			if described += len(line) + 1; described <= maxDescribedBytes {
				lines = append(lines, line)
				continue
			}
		}
		rest = append(rest, role.Name)
		if named += len(role.Name) + 2; named <= maxNamedBytes {
			shown++
		}
	}
	if len(rest) > 0 {
		lines = append(lines, "Also: "+runs.Some(rest, shown))
	}
	return advice + strings.Join(lines, "\n")
}

func (r Role) summary() string {
	line := "- " + r.Name
	if r.ReadOnly() && r.Consults == nil { // a consult may write for it
		line += " (read-only)"
	}
	if !r.ParallelSafe {
		line += " (not in tasks)"
	}
	// Claude Code's descriptions go on to examples after a written-out \n.
	first, _, _ := strings.Cut(r.Description, `\n`)
	if description := runs.Line(first, maxDescriptionColumns); description != "" {
		line += ": " + description
	}
	return line
}
