package ship

import (
	"cmp"
	"strings"
	"testing"
)

// newRelease has v1.2.3 on the remote, and is on dev, which has a feature and its entry.
func newRelease(t testing.TB) clone {
	c := newClone(t)
	c.put("CHANGELOG.md", "# Changelog\n\n## 1.3.0\n\n### Added\n- A thing.\n\n## 1.2.3\n\n- Old.\n")
	c.sh(`git tag v1.2.3; git switch -qc dev; git add .; git commit -qm "feat: a thing"; git push -q --tags origin dev`)
	return c
}

func (c clone) released(tag string) {
	c.Helper()
	c.sh(`cd "$REMOTE"; git merge-base --is-ancestor ` + tag + ` main; git merge-base --is-ancestor dev ` + tag)
	c.prints(`git -C "$REMOTE" rev-parse main`, c.sh(`git rev-parse main`))
}

func TestMergeLeavesTheCheckoutAlone(t *testing.T) {
	c := newRelease(t)
	c.elsewhere(`echo theirs >b.txt; git tag v1.2.4; git push -q --tags`)
	c.sh(`echo mine >>a.txt; echo staged >s.txt; git add s.txt`)
	c.gives("merge --dry-run", "Release v1.3.0: a new feature since v1.2.4", "fix: theirs", "- A thing.", "Bring main up to origin/main", "Merge dev into main", "!Old")
	c.meanwhile = func() { c.sh(`git branch -f main origin/main`) }
	c.gives("merge", "FAILED", "main changed after")
	c.gives("merge", "Done.")
	c.released("v1.3.0")
	c.prints(`git status -sb; git log -1 --format=%s main; git tag -l --format='%(contents)' v1.3.0`, "## dev\n M a.txt\nA  s.txt\nMerge branch 'dev' for v1.3.0\nRelease v1.3.0\n\n### Added\n- A thing.")
	c.gives("merge", "nothing to release")
}

func TestMergeRefusals(t *testing.T) {
	c := newRelease(t)
	refused := func(line string, parts ...string) {
		t.Helper()
		c.keeps(func() { c.gives(line, append([]string{"FAILED"}, parts...)...) })
	}
	refused("merge --version 1.3", "such as 1.4.0")
	refused("merge --version 1.2.0", "not later than v1.2.3")
	refused("merge --dev=--all", "no branch --all")
	refused("merge --main master", "no branch master", `"main" in .pi/pitwall.json`)
	c.sh(`git tag v1.3.0 $(git commit-tree -m astray 'HEAD^{tree}')`)
	refused("merge", "The tag v1.3.0 exists")
	c.sh(`git tag -d v1.3.0; git worktree add -q ~/there main`)
	refused("merge", "main is checked out in", "there")
	c.sh(`git worktree remove ~/there; echo dev >a.txt; git commit -qam "fix(api)!: drop v1"`)
	refused("merge", "v2.0.0 (a breaking change", "CHANGELOG.md", "## 2.0.0")
	c.put("CHANGELOG.md", "## 2.0.0\nDropped.\n")
	refused("merge", "not committed on dev")
	c.sh(`git commit -qam docs`)
	c.elsewhere(`echo theirs >a.txt`)
	refused("merge", "dev conflicts with main in a.txt", "Merge origin/main into dev")
	c.elsewhere(`git switch -q dev; echo theirs >b.txt`)
	refused("merge", "origin/dev has commits")
}

func TestMergeRunsHooksAndGoesOnAfterEachFailure(t *testing.T) {
	c := newRelease(t)
	c.failsOnce(".git/hooks/pre-merge-commit")
	c.sh(`echo mine >>a.txt`)
	c.keeps(func() { c.gives("merge", "FAILED", "needs the checkout", "a.txt") })
	c.sh(`git rm -q --cached a.txt; echo a.txt >.git/info/exclude; git commit -qm "chore: untrack"`)
	c.keeps(func() { c.gives("merge", "FAILED", "overwrite a.txt") })
	c.sh(`rm a.txt`)
	c.keeps(func() { c.gives("merge", "the hook says no", "FAILED", "as they were") })
	c.program(".git/hooks/pre-merge-commit", hangs)
	c.keeps(func() { c.cancel("merge") })

	c.program(".git/hooks/pre-merge-commit", `echo "merging on $(git branch --show-current)"`)
	c.sh(`git config tag.gpgSign true; git config gpg.program false`)
	c.gives("merge", "merging on main", "FAILED", "could not tag", "passphrase")
	c.prints(`git status -sb`, "## dev")
	c.sh(`git config --unset tag.gpgSign`)
	c.meanwhile = func() { c.elsewhere(`echo theirs >b.txt`) }
	c.gives("merge", "1. Tag", "FAILED", "newer commits")
	c.prints(`git -C "$REMOTE" tag`, "v1.2.3")
	c.sh(`git commit -q --allow-empty -m "fix: later"`)
	c.gives("merge", "v1.3.0 is tagged but not finished", "newer commits of dev", "1. Merge origin/main into main", "2. Push", "Done.")
	c.released("v1.3.0")
	c.gives("merge", "FAILED", "v1.3.1")
}

func TestMergeGoesOnAfterTheServerDiedInAHook(t *testing.T) {
	c := newRelease(t)
	c.sh(`git switch -q main; git merge -q --no-ff --no-commit dev; rm .git/MERGE_HEAD`)
	c.gives("merge", "Done.")
	c.released("v1.3.0")
	c.prints(`git status --porcelain; git log --format=%s --first-parent`, "Merge branch 'dev' for v1.3.0\nchore: start")
}

func TestAFirstReleaseAndPreReleases(t *testing.T) {
	c := newClone(t)
	c.put(".pi/pitwall.json", `{"dev": "next", "main": "trunk"}`)
	c.put("changelog.md", "## Unreleased\n## [1.0.0-rc.1]\nTry it.\n")
	c.sh(`git push -q origin main:trunk; git switch -qc next; git add .; git commit -qm "Start"`)
	c.gives("merge", "Release v1.0.0-rc.1: the first release", "Done.")
	c.gives("merge", "FAILED", "v1.0.0 (")
	c.put("changelog.md", "## 1.0.0\nHere it is.\n")
	c.sh(`git commit -qam "docs: notes"`)
	c.gives("merge", "Release v1.0.0:", "Done.")
	c.prints(`git -C "$REMOTE" tag --merged trunk`, "v1.0.0\nv1.0.0-rc.1")
}

func TestNextVersion(t *testing.T) {
	for _, c := range []struct{ stable, latest, message, want string }{
		{"v1.2.3", "", "fix: a", "v1.2.4"},
		{"v1.2.3", "", "Tidy the feat: list", "v1.2.4"},
		{"v1.9.3", "", "Feat(ui): a", "v1.10.0"},
		{"v1.2.3", "", "chore(deps)!: a", "v2.0.0"},
		{"v1.2.3", "", "fix: a\nBREAKING-CHANGE: b", "v2.0.0"},
		{"v1.2.3", "", "fix: a\nThis is no BREAKING CHANGE: b", "v1.2.4"},
		{"v0.4.1", "", "feat!: a", "v0.5.0"},
		{"v0.4.1", "", "fix: a", "v0.4.2"},
		{"", "", "fix: a", "v0.1.0"},
		{"v1.2.3", "v2.0.0-rc.1", "fix: a", "v2.0.0"},
		{"v1.2.3", "v1.2.4-beta", "feat: a", "v1.3.0"},
	} {
		subject, body, _ := strings.Cut(c.message, "\n")
		if got := nextVersion(c.stable, cmp.Or(c.latest, c.stable), bumpOf([]logEntry{{subject: subject, body: body}, {subject: "docs: b"}})); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestChangelogsAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{
		"\uFEFF## 1.3.0\r\n\r\nNotes\r\n",
		"# Changelog\n## [Unreleased](x/v1.3.0...HEAD)\nSoon\n## [1.3.0] - 2027-01-02\nNotes\n\n[Unreleased]: x\n[1.3.0]: y",
		"# [1.3.0](x/v1.2.3...v1.3.0) (2027-01-02)\nNotes\n### [1.2.4](x)\nOld",
		"Changes\n=======\n\nVersion 1.3.0\n-------------\nNotes\n\nv1.2.3\n------\nOld",
		"## 02.01.2027 – **V1.3.0** ##\nNotes\n## Older\nOld",
		"## 1.3.0-2027-01-02\nNotes",
		"## 11.3.0\nNo\n## 1.3.0-rc.1\nNo\n```\n## 1.3.0\nNo\n```\n## app@1.3.0:\nNotes",
		"# Changelog for 1.0.0 and later\n## 1.3.0\nNotes",
	} {
		if got := notesFor(parseChangelog(text), "v1.3.0"); got != "Notes" {
			t.Errorf("%q: got %q", text, got)
		}
	}
	const nested = "### Upgrade from 1.2.0\n```sh\n# run this\n```"
	if got := notesFor(parseChangelog("## 1.3.0\n"+nested+"\n## 1.2.0\nOld"), "v1.3.0"); got != nested {
		t.Errorf("got %q", got)
	}
}

func FuzzChangelog(f *testing.F) {
	f.Add("# Changelog\r\n## [1.3.0](x) - 2027-01-02\r\n### Added\n- A\n\nv1.2.3-rc.1\n---\nOld\n```\n# 1.0.0\n```\n[1.3.0]: y")
	f.Fuzz(func(t *testing.T, text string) {
		for _, entry := range parseChangelog(text) {
			if entry.version == "" || versionOf(entry.version) != entry.version || len(entry.notes) > len(text) {
				t.Errorf("got %+v", entry)
			}
		}
	})
}
