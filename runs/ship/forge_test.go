package ship

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestForgesAreKnownByTheirAddresses(t *testing.T) {
	env := []string{"GH_HOST=code.corp.test", "GITLAB_HOST=https://git.corp.test:8443/"}
	for address, want := range map[string]string{
		"git@github.com:o/r.git":                  "gh github.com/o/r",
		"https://me:secret@GitHub.com/o/r/":       "gh github.com/o/r",
		"ssh://git@ssh.github.com:443/o/r.git":    "gh github.com/o/r",
		"github.com-work:o/r":                     "gh github.com/o/r",
		"git@github.company.test:/o/r":            "gh github.company.test/o/r",
		"git@code.corp.test:o/r":                  "gh code.corp.test/o/r",
		"git@gitlab.com:group/sub/r.git":          "glab https://gitlab.com/group/sub/r",
		"https://git.corp.test:8443/o/github.git": "glab https://git.corp.test:8443/o/github",
		"https://elsewhere.test/github/r":         "",
		"/srv/github.com/o/r.git":                 "",
		"file:///srv/gitlab/o/r":                  "",
		`C:\github\o\r`:                           "",
	} {
		got := ""
		if f := parseForge(address, env); f.program != "" {
			got = f.program + " " + f.address()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

// onGitHub gives origin an address on GitHub that leads to the bare remote, and the person a PATH with no gh.
// The tests with the tag "forges" use the real programs.
func (c clone) onGitHub() {
	c.sh(`git remote set-url origin git@github.test:o/r.git; git config "url.$REMOTE.insteadOf" git@github.test:o/r.git
		mkdir ~/bin; for p in git sh cat rm ls grep; do ln -s "$(command -v $p)" ~/bin; done`)
	c.env = append(c.env, "PATH="+filepath.Join(c.home, "bin"))
}

const scriptedGH = `cd; echo "$*" >>calls
if [ -e "fail $1 $2" ]; then rm "fail $1 $2"; echo "HTTP 502" >&2; exit 1; fi
case "$1 $2" in
"pr list") cat open 2>/dev/null || echo '[{"url": "https://github.test/o/r/pull/9", "headRepositoryOwner": {"login": "stranger"}}]' ;;
"pr create") echo '[{"url": "https://github.test/o/r/pull/1", "headRepositoryOwner": {"login": "O"}}]' >open; echo https://github.test/o/r/pull/1 ;;
"release view") [ -e "$3" ] || { echo "release not found" >&2; exit 1; } ;;
"release create") cat >"$3" ;;
esac`

func TestPullRequest(t *testing.T) {
	c := newClone(t)
	c.gives("pr", "FAILED", "GH_HOST")
	c.onGitHub()
	c.gives("pr", "FAILED", "gh is not on the PATH")
	c.program("~/bin/gh", scriptedGH)
	c.gives("pr", "FAILED", "You are on main")
	c.sh(`git switch -qc topic`)
	c.gives("pr", "FAILED", "no commit that origin/main lacks")
	c.gives("pr --base nope", "FAILED", "no branch nope")
	c.sh(`git commit -q --allow-empty -m "--web feat: one"; git commit -q --allow-empty -m "fix: two"`)
	c.put("~/fail pr list", "")
	c.gives("pr", "FAILED", "HTTP 502", "gh auth status", "!Steps")
	c.put("~/fail pr create", "")
	c.gives("pr", "→ Push", "FAILED", "HTTP 502")
	c.gives("pr --draft", "pull/1", "Done.")
	c.gives("pr", "open already: https://github.test/o/r/pull/1", "!Steps")
	const want = "pr create --head=topic --base=main --body=- --web feat: one\n- fix: two --draft --title=--web feat: one --repo=github.test/o/r\n"
	if calls := c.get("~/calls"); !strings.Contains(calls, want) {
		t.Fatal(calls)
	}
}

func TestAReleaseIsPublishedOnce(t *testing.T) {
	c := newRelease(t)
	c.onGitHub()
	c.keeps(func() { c.gives("merge", "FAILED", "gh is not on the PATH") })
	c.program("~/bin/gh", scriptedGH)
	c.put("~/fail release view", "")
	c.keeps(func() { c.gives("merge", "FAILED", "gh auth status") })
	c.put("~/fail release create", "")
	c.gives("merge", "FAILED", "v1.3.0 is pushed")
	c.gives("merge", "not finished", "1. Publish", "Done.")
	c.holds("~/v1.3.0", "### Added\n- A thing.")
	c.gives("merge", "nothing to release")
}
