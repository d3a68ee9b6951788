package ship

import (
	"net/http"
	"strings"
	"testing"

	"pitwall/runs/openproject/fake"
)

func TestRollbackOfAMergeIsNotedOnce(t *testing.T) {
	c, site := newRelease(t), fake.New(t, fake.Ticket{ID: 7})
	c.sh(`git switch -q main; git merge -q --no-ff --no-edit dev; echo mine >>a.txt`)
	c.keeps(func() {
		c.gives("rollback --wp 7", "FAILED", "OPENPROJECT_URL")
		c.env = append(c.env, site.Env()...)
		c.gives("rollback --wp 8", "FAILED", "8", "!Steps")
		c.failsOnce(".git/hooks/pre-commit")
		c.gives("rollback --wp 7", "the hook says no", "FAILED")
	})
	const post = "POST work_packages/7/activities"
	site.Once(post, fake.Fail(http.StatusForbidden, "Not now."))
	c.gives(`rollback --wp '#7' --reason "It breaks the login"`, "last merge", "feat: a thing", "FAILED", "its note was not made")
	c.prints(`ls; git status --porcelain`, "a.txt\n M a.txt")
	c.keeps(func() {
		c.gives("rollback", "nothing more is reverted", "1. Note", "Done.")
		c.gives("rollback --wp 7", "nothing more is reverted", "!Steps")
	})
	if notes := site.Ticket(7).Comments; len(notes) != 1 || !strings.HasSuffix(notes[0], "Reason: It breaks the login") {
		t.Fatalf("the notes are %q", notes)
	}
}

func TestRollbackLosesNothing(t *testing.T) {
	c := newClone(t)
	refused := func(why string) {
		t.Helper()
		c.keeps(func() { c.gives("rollback", "FAILED", why) })
	}
	c.sh(`git commit -q --allow-empty -m empty`)
	refused("changes no file")
	c.sh(`git rm -q --cached a.txt; echo a.txt >.git/info/exclude; git commit -qm untrack; echo precious >a.txt`)
	refused("overwrite a.txt")
	c.sh(`echo b >b.txt; git add b.txt`)
	refused("staged changes")
	c.sh(`git commit -qm "add b"; echo more >>b.txt`)
	refused("commit or stash")
	c.sh(`git restore b.txt`)
	c.program(".git/hooks/commit-msg", hangs)
	c.keeps(func() { c.cancel("rollback") })
	c.sh(`rm .git/hooks/commit-msg; git revert --no-commit HEAD`) // as a server that died leaves it
	c.gives("rollback", "Done.")
	c.prints(`git log -2 --format=%s; ls; cat a.txt`, "Revert \"add b\"\nadd b\na.txt\nprecious")
	c.sh(`git commit -q --allow-empty -m last; git rev-parse HEAD >.git/shallow`)
	refused("--unshallow")
}

func TestWhatAFailingHookStagedIsNotDiscarded(t *testing.T) {
	c := newRelease(t)
	c.program(".git/hooks/pre-merge-commit", `echo typed >>a.txt; echo typed >new.txt; git add --all; exit 1`)
	c.gives("merge", "FAILED", "refused the merge")
	c.prints(`git status -sb; cat a.txt new.txt`, "## dev\n M a.txt\n?? new.txt\none\ntyped\ntyped")
	c.program(".git/hooks/pre-commit", `git add --all; exit 1`)
	c.keeps(func() { c.gives("rollback", "FAILED", "refused the commit") })
}
