package flow

import (
	"os"
	"os/exec"
	"testing"

	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/plan"
)

func TestABugIsNotDoneByAnotherSquashsCommit(t *testing.T) {
	root := t.TempDir()
	git := func(args ...string) {
		cmd := exec.Command("git", append([]string{"-C", root, "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"}, args...)...)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatal(err, string(out))
		}
	}
	commit := func(bug runs.Task) checkout {
		git("commit", "--allow-empty", "-m", plan.Message(runs.Contract{Task: bug}))
		tip, err := gitiso.ReadTip(t.Context(), root, os.Environ())
		if err != nil {
			t.Fatal(err)
		}
		return checkout{Tip: tip, root: root}
	}
	git("init", "--template=")
	ours, theirs := runs.Task{ID: "B1", Text: "The cart crashes"}, runs.Task{ID: "B1", Text: "Digits are dropped"}
	base := commit(theirs)
	hooks, _ := base.Hooks(t.Context())
	p := &runs.Plan{Branch: base.Branch, Base: base.Commit, Hooks: hooks, Tasks: []runs.Task{ours}}
	for _, bug := range []runs.Task{theirs, ours} {
		if err := commit(bug).survey(t.Context(), p); err != nil || p.Tasks[0].Done != (bug.Text == ours.Text) {
			t.Errorf("after the commit of %q: done is %v, %v", bug.Text, p.Tasks[0].Done, err)
		}
	}
}
