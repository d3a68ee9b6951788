package agents

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pitwall/runs"
)

func FuzzRoleFile(f *testing.F) {
	f.Add(everyKey)
	f.Add("---\nname: 'a b'\ndescription: >-\n  x: y\ntools:\n  - Read\n  - mcp:db/query\nreadonly: true\n---\n")
	f.Add("\n---\n  tools: [ext:web/search, \"*\"]\n  disallowed_tools: {a: b}\n  runner:\n    type: pi\n...\nx")
	parent := []string{"read", "bash", "write", "subagent", "mcp__db__query"}
	f.Fuzz(func(t *testing.T, text string) {
		got := parse("file", text)
		if !strings.Contains(text, "\r") {
			if crlf := parse("file", strings.ReplaceAll(text, "\n", "\r\n")); !reflect.DeepEqual(crlf.role, got.role) || (crlf.err == nil) != (got.err == nil) {
				t.Errorf("with LF %+v, with CRLF %+v", got, crlf)
			}
		}
		if name := got.role.Name; !validName(name) || OwnName(name) != name {
			t.Errorf("no call can name %q", name)
		}
		if got.err != nil {
			return
		}
		granted := got.role.Grant(parent)
		for _, tool := range granted {
			if !slices.Contains(parent, tool) && !slices.Contains(runs.ReadTools, tool) || tool == "subagent" || matches(got.role.Deny, tool) {
				t.Errorf("%s is granted", tool)
			}
		}
		if got.role.ReadOnly() && runs.Writes(granted) {
			t.Errorf("a role that only reads has %v", granted)
		}
		if line := got.role.summary(); line != runs.Plain(line) || strings.Contains(line, "\n") {
			t.Errorf("the directive gets %q", line)
		}
	})
}

// Whatever the other keys hold, a file that loads keeps the restriction on its last line.
func FuzzFrontMatterKeepsARestriction(f *testing.F) {
	for _, keys := range []string{"description: |\n  a", "description: \"a", "tags: [a,", "tools: read, bash\nrunner:\n  type: pi", "# a"} {
		f.Add(keys)
	}
	f.Fuzz(func(t *testing.T, keys string) {
		got := withKeys("name: checker\n" + keys + "\ndisallowedTools: bash")
		if ended := got.role.Prompt != "Check it."; got.err == nil && !ended && slices.Contains(got.role.Grant([]string{"bash"}), "bash") {
			t.Errorf("it has a shell: %+v", got.role)
		}
	})
}
