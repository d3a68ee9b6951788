package agents

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pitwall/runs"
)

func withKeys(keys string) parsed { return parse("checker", "---\n"+keys+"\n---\nCheck it.\n") }

const everyKey = `---
name: checker
description: Checks issue #12: prices, and "names"
tools: read, find, bash
disallowedTools: write
isolation: worktree
model: acme/Small:low
thinking: high
parallelSafe: false
sessionStrategy: fork-at
role: review
tags: a, b
consults: advisor
color: red
---
Check it.

---
Then report.
`

func TestEveryWayOfWritingGivesTheSameRole(t *testing.T) {
	want := Role{
		Name: "checker", Description: `Checks issue #12: prices, and "names"`, Prompt: "Check it.\n\n---\nThen report.",
		Tools: []string{"read", "find", "bash"}, Deny: []string{"write"}, Isolation: runs.Worktree, Model: "acme/Small:low", Thinking: "high",
		SessionStrategy: "fork-at", Kind: "review", Tags: []string{"a", "b"}, Consults: []string{"advisor"}, Ignored: []string{"color"},
	}
	const tools, description = " read, find, bash", `Checks issue #12: prices, and "names"`
	for name, pairs := range map[string][]string{
		"clean":           {},
		"CRLF":            {"\n", "\r\n"},
		"CR":              {"\n", "\r"},
		"blank lines":     {"---\nname", "\n--- \n\n# mine\nname", "\ntools", "\n\n# tools: write\ntools"},
		"letter case":     {"name: checker", "Name: Checker", "worktree", "Worktree", "false", "False", "high", "HIGH", "advisor", "Advisor"},
		"key spellings":   {"disallowedTools", "exclude_tools", "\ntools:", "\nallowed-tools :", "parallelSafe: false", `"parallel_safe":no`},
		"spaces":          {"tools: ", "tools:\u00a0\t", "high", "high \u00a0"},
		"comments":        {"high", "high # costly", "bash", "bash # not write"},
		"Claude Code":     {tools, " Read, Glob, Bash, Task(a, b)"},
		"words":           {tools, " read find bash"},
		"quoted":          {tools, ` "read,find,bash"`, description, "'" + description + "'", "checker", `"checker"`},
		"flow list":       {tools, " [read, 'find',\n  \"bash\"]"},
		"block list":      {tools, "\n  - read\n  - find # paths\n  - bash"},
		"flush list":      {tools, "\n- read\n- find\n- bash"},
		"tabbed list":     {tools, "\n\t- read\n\t- find\n\t- bash"},
		"folded text":     {description, ">-\n  Checks issue #12:\n  prices, and \"names\""},
		"wrapped text":    {"prices, and", "prices,\n  and"},
		"unindented text": {"prices, and", "prices,\nand"},
	} {
		if got := parse("file", strings.NewReplacer(pairs...).Replace(everyKey)); got.err != nil || !reflect.DeepEqual(got.role, want) {
			t.Errorf("%s: got %+v, %v", name, got.role, got.err)
		}
	}
}

func TestKeysOfOtherTools(t *testing.T) {
	for keys, holds := range map[string]func(Role) bool{
		"": func(r Role) bool {
			return r.Name == "checker" && r.Tools == nil && r.ParallelSafe && r.SessionStrategy == "inline"
		},
		"  name: other\n  tools: read":                  func(r Role) bool { return r.Name == "other" && r.ReadOnly() },
		"model: Inherit\nthinking: inherit":             func(r Role) bool { return r.Model == "" && r.Thinking == "" },
		"model: inherit:high":                           func(r Role) bool { return r.Model == "" && r.Thinking == "high" },
		"thinking: false\nisolation: off":               func(r Role) bool { return r.Thinking == "off" && r.Isolation == runs.Shared },
		"max_turns: 0\nhooks: {}\nenabled: true":        func(r Role) bool { return slices.Equal(r.Ignored, []string{"hooks"}) && r.MaxTurns == 0 },
		"maxTurns: '30'":                                func(r Role) bool { return r.MaxTurns == 30 },
		"runner:\n  type: pi\nmetadata:\n  name: other": func(r Role) bool { return r.Name == "checker" },
		"description: [Beta] \"Fast\": yes":             func(r Role) bool { return r.Description == `[Beta] "Fast": yes` },
		"description: |\n  Uses\n  tools: few":          func(r Role) bool { return r.Description == "Uses\ntools: few" && r.Tools == nil },
		"description: Use it. Examples:\n<example>\nuser: \"a\"\nuser: \"b\"\n</example>\ntools: Read": func(r Role) bool {
			return strings.HasPrefix(r.Description, "Use it.") && r.ReadOnly()
		},
	} {
		if got := withKeys(keys); got.err != nil || !holds(got.role) {
			t.Errorf("%q: got %+v, %v", keys, got.role, got.err)
		}
	}
}

func TestABadFileSaysWhyAndKeepsItsName(t *testing.T) {
	merges := "tools:\n  a0: &a0\n    x: y"
	for i := range 60 {
		merges += fmt.Sprintf("\n  a%d: &a%[1]d\n    l:\n      <<: *a%d\n    r:\n      <<: *a%[2]d", i+1, i)
	}
	for keys, cause := range map[string]string{
		"tools: [read":                            "line 3, tools: its value is not valid YAML",
		"tools:\n  write: false":                  "list or map",
		"tools: “read”":                           "not a tool's name",
		"tools: read\nTools: bash":                "line 4, Tools: it is set twice",
		"tools read":                              "line 3",
		"description: a\n  tools: read":           "line 4",
		"description: a\n\u200btools: read":       "line 4",
		"description: \"a\"\n  tools: read":       "line 4",
		"description: |\n  a\n tools: read":       "line 3",
		"description:\n  a\n  tools: read":        "line 3",
		"color: red\n- tools: read":               "line 4",
		"tools: Read, Bash(git diff:*)":           `"Bash(git diff:*)" limits a tool`,
		"disallowedTools: Bash(rm *)":             "cannot enforce",
		"disallowed_tools: ext:web":               "not a tool's name",
		"hooks:\n  PreToolUse:\n    - matcher: x": "cannot enforce",
		"permission:\n  bash: deny":               "cannot enforce",
		"permissionMode: dontAsk":                 "cannot enforce",
		"runner:\n  type: external-cli":           "cannot enforce",
		"maxTurns: 2.5":                           "whole number",
		"toolBudget: 30":                          "budgets.runUsd",
		"extensions: [web]":                       "tools list",
		"exclude_extensions: web\ntools: all":     "tools list",
		"enabled: false":                          "turns the role off",
		"thinking: hard":                          "xhigh",
		"isolation: remote":                       "shared, worktree",
		"parallelSafe: maybe":                     "true, false",
		"sessionStrategy: fork":                   "fork-at",
		"tools: " + strings.Repeat("[", 9000):     "too large",
		"tools:\n" + strings.Repeat("- ", 16000):  "too large",
		merges:                                    "aliases",
	} {
		got := withKeys("name: Artisan\n" + keys)
		if got.err == nil || !strings.Contains(got.err.Error(), cause) || got.role.Name != "artisan" {
			t.Errorf("%q: got %q, %v; want %q", runs.Line(keys, 60), got.role.Name, got.err, cause)
		}
	}
	for text, cause := range map[string]string{
		"":                         "no front matter",
		"# Artisan\n---\n---":      "no front matter",
		"---\nname: artisan\nDo.":  "never ends",
		"---\nname: a/../b\n---\n": "cannot name a role",
	} {
		if got := parse("Artisan", text); got.err == nil || !strings.Contains(got.err.Error(), cause) || got.role.Name != "artisan" {
			t.Errorf("%q: got %q, %v; want %q", text, got.role.Name, got.err, cause)
		}
	}
}

func TestGrant(t *testing.T) {
	const usual = "read bash edit write subagent subagent_stop web_search context7_docs mcp__my_db__query mcp__my_db2__drop"
	for _, c := range []struct{ keys, parent, want string }{
		{"", usual, "read bash edit write web_search context7_docs mcp__my_db__query mcp__my_db2__drop"},
		{"", "", ""},
		{"tools: inherit", "read edit", "read edit"},
		{"tools:", usual, ""},
		{"tools: []", usual, ""},
		{"tools: none", usual, ""},
		{"tools: grep, ls, edit, subagent, absent", "subagent", "grep ls"},
		{"tools: *", "bash subagent", "read grep find ls bash"},
		{"tools: context7_*, WebSearch, MultiEdit", usual, "edit web_search context7_docs"},
		{"tools: myTool", "MyTool", "MyTool"},
		{"tools: mcp__my-db", usual, "mcp__my_db__query"},
		{"tools: [mcp:my-db2/drop]", usual, "mcp__my_db2__drop"},
		{`tools: "*, ext:web/web_search, ext:other"`, usual, "read grep find ls bash edit write web_search"},
		{"tools: bash", "powershell", "powershell"},
		{"tools: bash", "bash powershell", "bash"},
		{"tools: bash", "read", ""},
		{"disallowedTools: Bash, Write", "read powershell edit write", "read edit"},
		{"excludeTools: mcp:my-db, context7_*\ndisallowed_tools: bash", usual, "read edit write web_search mcp__my_db2__drop"},
		{"permissionMode: plan", usual, "read grep find ls"},
		{"readonly: true\ntools: read, bash", usual, "read"},
		{"extensions: false", usual, "read grep find ls bash edit write"},
		{"extensions: [web]\ntools: web_search", usual, "web_search"},
		{"name: Scout\ntools: bash\ndisallowedTools: read", usual, "read grep find ls"},
	} {
		file := withKeys(c.keys)
		if got := file.role.Grant(strings.Fields(c.parent)); file.err != nil || got == nil || strings.Join(got, " ") != c.want {
			t.Errorf("%q under %q: got %#v, %v; want %q", c.keys, c.parent, got, file.err, c.want)
		}
	}
}

func TestAGrantNeverExceedsTheParentOrTheDenyList(t *testing.T) {
	tools := []string{"read", "ls", "bash", "powershell", "edit", "subagent", "subagent_stop", "x_a", "x_b"}
	patterns := rapid.SliceOf(rapid.SampledFrom(append([]string{"*", "x_*"}, tools...)))
	rapid.Check(t, func(t *rapid.T) {
		parent := rapid.SliceOf(rapid.SampledFrom(tools)).Draw(t, "parent")
		role := Role{Name: "any", Deny: patterns.Draw(t, "deny")}
		if rapid.Bool().Draw(t, "listed") {
			role.Tools = patterns.Draw(t, "tools")
		}
		granted := role.Grant(parent)
		for _, tool := range granted {
			if !slices.Contains(parent, tool) && runs.Writes([]string{tool}) || slices.Contains(role.Deny, tool) || strings.HasPrefix(tool, "subagent") {
				t.Fatalf("granted %s", tool)
			}
		}
		if role.ReadOnly() && runs.Writes(granted) {
			t.Fatalf("a read-only role got %v", granted)
		}
	})
}

func TestNoLineAboveATakenListOfToolsHidesIt(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"description:", "tags:", "model:", "other:", "\n", "\n  ", " ", "- ", "|", ">", `"`, "'", "[", "]", "{", "}", "#", "&a", "*a", "!!", "? ", ":", "text",
	})
	rapid.Check(t, func(t *rapid.T) {
		noise := strings.Join(rapid.SliceOfN(piece, 0, 12).Draw(t, "noise"), "")
		if got := withKeys("name: a\n" + noise + "\ntools: read"); got.err == nil && !got.role.ReadOnly() {
			t.Fatalf("got %+v", got.role)
		}
	})
}
