package browser

import (
	"path/filepath"
	"strings"
	"testing"

	"pitwall/cmd/pitwall/world"
)

func TestAPlanIsApprovedFollowedAndContinued(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, w *world.World, scripted bool) {
		strays := w.Child("b", world.Writes("stray.txt", "x"), world.Says(""), world.Shell("mv stray.txt b.txt"))
		w.Put("plan.md", "- [ ] T1: "+w.Child("a", world.Writes("a.txt", "a"))+" <b>now</b>\n  - files: a.txt\n  - check: test -f a.txt\n"+
			"- [ ] T2: "+strays+"\n  - files: b.txt\n  - needs: T1\n")
		b := browse(w, scripted)
		b.open("/workflows")
		b.click("New workflow")
		b.fill("plan", filepath.Join(w.Repo, "plan.md"))
		b.refuses("Show its contracts", "plan", "Commit it first")
		w.Commit()
		b.press("Show its contracts")
		b.shows("test -f a.txt")
		b.shows("<b>now</b>")
		b.audit()

		b.open("/")
		b.press("Read the contracts")
		b.press("Approve w1")
		b.shows("Failed at T2")
		b.shows("It changed stray.txt")
		b.audit()
		b.press("Continue w1")
		b.shows("2 of 2 done")
		if log := w.Git("log", "--format=%(trailers:key=Keystone-Task,valueonly)"); strings.Join(strings.Fields(log), " ") != "T2 T1" {
			t.Errorf("the commits are %q", log)
		}
	})
}
