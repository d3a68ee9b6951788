package ship

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkCommands gives each command's own time on 11,000 files, and how often it starts git.
// The remote is on the same disk, and its share of the work is in the time.
func BenchmarkCommands(b *testing.B) {
	c := newClone(b)
	for i := range 11_000 {
		c.put(fmt.Sprintf("src/%d/%d.txt", i/25, i), strings.Repeat(fmt.Sprintln("line of", i), 40))
	}
	c.trust(`{"check": "true", "deploy": "true"}`)
	// git reads a file again for as long as it is no older than the index.
	c.sh(`find . -path ./.git -prune -o -type f -exec touch -t 202001010000 {} +; git add .; git commit -qm "feat: all"; git gc -q; git tag v1.0.0; git switch -qc dev; git push -qu --tags origin dev`)
	c.env = append(c.env, "GIT_TRACE="+c.path("~/trace"))
	version := 0
	const edit, commit = `for n in 1 2 3; do echo more >>src/0/$n.txt; done; `, `git commit -qam "fix: more"; `
	const entry = `printf '## 1.0.%s\nFixed.\n' "$v" >CHANGELOG.md; git add .; `
	for _, each := range []struct{ name, before, line string }{
		{"commit", edit, "commit -m x"},
		{"commit-staged", edit + "git add -u", "commit -m x"},
		{"push", edit + commit, "push"},
		{"ship", edit, "ship -m x"},
		{"merge", entry + commit, "merge"},
		{"merge-with-hook", "ln -sf /usr/bin/true .git/hooks/post-merge; " + entry + commit, "merge"},
		{"deploy", "", "deploy"},
		{"rollback", edit + commit, "rollback"},
		{"worktrees", "", "worktrees"},
		{"sweep", "", "worktrees sweep"},
		{"pr", edit + commit + "rm -f ~/open", "pr"},
	} {
		b.Run(each.name, func(b *testing.B) {
			calls := 0
			if each.line == "pr" {
				c.onGitHub()
				c.program("~/bin/gh", scriptedGH)
			}
			for b.Loop() {
				b.StopTimer()
				if each.line == "merge" {
					version++
				}
				c.sh(fmt.Sprintf("v=%d; %s\n: >~/trace", version, each.before))
				b.StartTimer()
				c.gives(each.line)
				calls += strings.Count(c.get("~/trace"), "trace: built-in: git")
			}
			b.ReportMetric(float64(calls)/float64(b.N), "git-calls/op")
		})
	}
}
