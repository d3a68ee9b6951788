package agents

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"pitwall/runs"
)

const scout = "scout"

var (
	shells       = []string{"bash", "powershell"}
	builtInTools = slices.Concat(runs.ReadTools, []string{"edit", "write"}, shells)
	// piNames are pi's names for Claude Code's tools, and for tintinweb's word for all.
	piNames   = map[string]string{"glob": "find", "multiedit": "edit", "websearch": "web_search", "webfetch": "web_fetch", "all": "*"}
	validTool = regexp.MustCompile(`^[\w.*][\w.*-]*$`)
	// nesting are Claude Code's limits on delegation, which a child cannot do at all.
	nesting = regexp.MustCompile(`(?i)\b(task|agent)\([^)]*\)`)
)

// Grant gives the tools of a child whose parent has parentTools active. It is never nil.
func (r Role) Grant(parentTools []string) []string {
	if OwnName(r.Name) == scout {
		return slices.Clone(runs.ReadTools)
	}
	offered, wanted, denied := parentTools, []string{"*"}, r.Deny
	if r.Tools != nil {
		offered, wanted = slices.Concat(runs.ReadTools, parentTools), r.Tools
	}
	isShell := func(tool string) bool { return slices.Contains(shells, tool) }
	hasOwnShell := slices.ContainsFunc(parentTools, func(tool string) bool { return isShell(tool) && matches(wanted, tool) })
	if slices.ContainsFunc(wanted, isShell) && !hasOwnShell {
		wanted = slices.Concat(wanted, shells)
	}
	if slices.ContainsFunc(shells, func(shell string) bool { return matches(r.Deny, shell) }) {
		denied = slices.Concat(denied, shells)
	}
	granted := []string{}
	for _, tool := range offered {
		if matches(wanted, tool) && !matches(denied, tool) && !matches([]string{"subagent*"}, tool) && !slices.Contains(granted, tool) {
			granted = append(granted, tool)
		}
	}
	return granted
}

// ReadOnly reports whether the role can change nothing, whatever tools its parent has.
func (r Role) ReadOnly() bool { return r.Tools != nil && !runs.Writes(r.Tools) }

// Access is ReadOnly in a word.
func (r Role) Access() string {
	if r.ReadOnly() {
		return "reads"
	}
	return "writes"
}

// matches takes - and _ as one, since pi rewrites the names of MCP tools that way.
func matches(patterns []string, tool string) bool {
	fold := func(name string) string {
		return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "-", "_"), "/", "_")
	}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, _ := path.Match(fold(pattern), fold(tool)) // validTool lets no malformed pattern in
		return ok
	})
}

// within narrows a list of tools, nil for all, to a ceiling.
func within(tools, ceiling []string) []string {
	return slices.DeleteFunc(slices.Clone(ceiling), func(tool string) bool { return tools != nil && !matches(tools, tool) })
}

func readTools(d *draft, f field) error {
	names, err := toolNames(f)
	picksExtensions := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "ext:") })
	d.Tools = []string{}
	for _, name := range names {
		patterns, ok := translate(name)
		switch {
		case name == "inherit" && len(names) == 1:
			d.Tools = nil
		case !ok && strings.HasPrefix(name, "ext:"):
			d.ignore(f.key + ": " + name)
		case !ok:
			return notATool(name)
		case picksExtensions && slices.Contains(patterns, "*"):
			d.Tools = append(d.Tools, builtInTools...)
		default:
			d.Tools = append(d.Tools, patterns...)
		}
	}
	return err
}

func readDeny(d *draft, f field) error {
	names, err := toolNames(f)
	for _, name := range names {
		patterns, ok := translate(name)
		if !ok {
			return notATool(name)
		}
		d.Deny = append(d.Deny, patterns...)
	}
	return err
}

func notATool(name string) error {
	return fmt.Errorf("%q is not a tool's name; write names such as read, bash or context7_*, with commas between", runs.Line(name, 40))
}

func toolNames(f field) ([]string, error) {
	items, err := f.list()
	text := nesting.ReplaceAllString(strings.Join(items, " "), "")
	for _, item := range strings.SplitAfter(text, ")") {
		if before, rule, scoped := strings.Cut(item, "("); scoped {
			tool := before[strings.LastIndexByte(before, ' ')+1:]
			return nil, fmt.Errorf("%q limits a tool to some arguments, which Pitwall cannot enforce; name the whole tool or leave it out", runs.Line(tool+"("+rule, 40))
		}
	}
	return strings.Fields(strings.ToLower(text)), err
}

// translate gives pi's patterns for one entry of a list, written for any of the tools that we read.
func translate(name string) (patterns []string, ok bool) {
	if server, isMCP := strings.CutPrefix(name, "mcp:"); isMCP {
		name = "mcp__" + strings.Replace(server, "/", "__", 1)
	} else if strings.HasPrefix(name, "ext:") {
		_, name, _ = strings.Cut(name, "/")
		if strings.Contains(name, "*") {
			return nil, false
		}
	}
	if server, isMCP := strings.CutPrefix(name, "mcp__"); isMCP && !strings.Contains(server, "__") && !strings.HasSuffix(server, "*") {
		name += "__*"
	}
	if slices.Contains(noWords, name) {
		return nil, true
	}
	name = cmp.Or(piNames[name], name)
	return []string{name}, validTool.MatchString(name)
}
