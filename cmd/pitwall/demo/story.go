package demo

import (
	"fmt"
	"strings"
	"time"

	"pitwall/agents/scripted"
	"pitwall/runs"
)

// scene is one batch, dispatched some time after the one before.
type scene struct {
	after     time.Duration
	isolation runs.Isolation
	parts     []part
}

// part is one agent's task, and the model's replies to it.
type part struct {
	role, task string
	steps      []step
}

type step struct {
	pause        time.Duration
	thinks, says string
	calls        []scripted.Call
}

// scenes are timed so that a writer waits for a slot, two wait to land behind a steward in the
// checkout, and the later of those two conflicts with the earlier in src/config.js.
func scenes() []scene {
	return []scene{
		{0, "", []part{mapRequests(), findGaps()}},
		{5 * time.Second, runs.Worktree, []part{limitRate(), expireLinks(), fixSlugs()}},
		{13 * time.Second, runs.Shared, []part{documentAPI(), startChangelog()}},
		{21 * time.Second, "", []part{testRedraws(), checkInput()}},
		{7 * time.Second, runs.Shared, []part{describeSlugs(), ignoreFiles()}},
	}
}

type args = map[string]any

func calls(all ...scripted.Call) []scripted.Call { return all }

func read(path string) scripted.Call { return scripted.Call{Tool: "read", Args: args{"path": path}} }

func list(path string) scripted.Call { return scripted.Call{Tool: "ls", Args: args{"path": path}} }

func test() scripted.Call { return scripted.Call{Tool: "bash", Args: args{"command": "node --test"}} }

func write(path, content string) scripted.Call {
	return scripted.Call{Tool: "write", Args: args{"path": path, "content": content}}
}

// edit takes old and new texts in turn.
func edit(path string, pairs ...string) scripted.Call {
	var edits []args
	for i := 0; i < len(pairs); i += 2 {
		edits = append(edits, args{"oldText": pairs[i], "newText": pairs[i+1]})
	}
	return scripted.Call{Tool: "edit", Args: args{"path": path, "edits": edits}}
}

// ticks lets a raw string hold backticks, written as ´.
func ticks(text string) string { return strings.ReplaceAll(text, "´", "`") }

const (
	lastSetting   = "  slugLength: number(\"SLUG_LENGTH\", 6),\n"
	rateSetting   = "  linksPerMinute: number(\"LINKS_PER_MINUTE\", 30),\n"
	expirySetting = "  linkDays: number(\"LINK_DAYS\", 90),\n"
	testImports   = "import assert from \"node:assert/strict\";\nimport { test } from \"node:test\";\n"
)

func resolution() []step {
	return []step{
		{says: "Both changes add a setting at the same place. I will look at the markers.", calls: calls(read("src/config.js"))},
		{says: "The two settings are independent, so the file needs both.", calls: calls(write("src/config.js",
			"const number = (name, fallback) => Number(process.env[name] ?? fallback);\n\nexport const config = {\n  port: number(\"PORT\", 8080),\n"+
				lastSetting+rateSetting+expirySetting+"};\n"))},
		{calls: calls(test())},
		{says: ticks("**Resolved.** ´src/config.js´ now has both ´linksPerMinute´ and ´linkDays´, and no marker is left.")},
	}
}

// improvised answers what a person types, which a script cannot understand. The number keeps one answer's file from another's.
func improvised(asked string, writer bool, number int) []step {
	const honest = "The demo's model follows a script, so it cannot really do what you asked. With a real model, the answer would be here."
	_, asked, _ = strings.Cut(asked, "\n")
	look := step{says: "I will start with the layout of the project.", calls: calls(list("src"), read("README.md"))}
	if !writer {
		return []step{look, {says: honest}}
	}
	path := fmt.Sprintf("notes/request-%d-%d.md", number, len(asked))
	return []step{
		look,
		{calls: calls(write(path, "# A request made in the demo\n\n"+strings.TrimSpace(asked)+"\n"))},
		{says: honest + ticks("\n\nTo show how edits land, I saved your request in ´"+path+"´.")},
	}
}
