package gitiso

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/runs"
)

// once runs do when a landing first reaches that step.
func (w *world) once(step string, do func()) {
	w.yard.pause = func(at string) {
		if at == step && do != nil {
			now := do
			do = nil
			now()
		}
	}
}

// crashes runs do, and tells whether it was cut off as by a kill, at the first step for which when is true.
func (w *world) crashes(when func(step string) bool, do func()) (crashed bool) {
	w.yard.pause = func(step string) {
		if crashed = when(step); crashed {
			panic("killed")
		}
	}
	defer func() {
		w.yard.pause = func(string) {}
		if crashed {
			_ = recover()
		}
	}()
	do()
	return false
}

func nth(n int) func(string) bool { return func(string) bool { n--; return n < 0 } }

func at(want string) func(string) bool { return func(step string) bool { return step == want } }

var (
	journalStart = files{"edit": lines(), "delete/me": "1\n", "toDir": "1\n", "toFile/a": "1\n", "mode": "#!1\n"}
	journalEdits = files{"edit": lines(9, "x"), "delete/me": gone, "toDir": gone, "toDir/a": "2\n", "toFile/a": gone, "toFile": "2\n", "new/deep/\xff": "-> x"}
)

func TestLandingCutOffAtEveryStep(t *testing.T) {
	w := newWorld(t, journalStart)
	ok(t, os.Chmod(w.prepare(1).write(journalEdits).at("mode"), 0o644))
	w.checkpoint(1)
	w.write(files{"edit": lines(1, "mine")})
	before, state := w.read(), w.gitState()
	after := with(before, journalEdits, files{"edit": lines(1, "mine", 9, "x")})
	cut := 0
	for ; w.crashes(nth(cut), func() { w.land(1) }); cut++ {
		// Recovery is cut off too, one step further each time.
		for w.crashes(func(step string) bool { return step != "settled" }, func() { ok(t, w.yard.Recover(ctx, w.env)) }) {
		}
		w.restart()
		if must(w.yard.load(1)).Landed != nil {
			w.is(after)
			w.crashes(nth(cut/2), func() { ok(t, w.yard.Undo(ctx, w.job(1))) })
			w.restart()
			w.is(after)
			ok(t, w.yard.Undo(ctx, w.job(1)))
		}
		w.is(before)
		equal(t, "mode", w.mode("mode"), 0o755)
	}
	equal(t, "steps", cut, 16)
	w.is(after)
	equal(t, "git's state", w.gitState(), state)
	equal(t, "journals", len(must(os.ReadDir(w.yard.journalDir()))), 0)
}

func TestSnapshotNeverSeesHalfALanding(t *testing.T) {
	w := newWorld(t, journalStart)
	w.edit(1, journalEdits)
	equal(t, "crashed", w.crashes(at("placed edit"), func() { w.land(1) }), true)
	w.prepare(2).is(journalStart)
}

func TestUserEditDuringTheUpdateIsKept(t *testing.T) {
	for _, step := range []string{"intent", "staged", "journalled", "moved a", "placed a", "moved b"} {
		t.Run(step, func(t *testing.T) {
			w := newWorld(t, files{"a": lines(), "b": lines()})
			w.edit(1, files{"a": lines(9, "x"), "b": lines(9, "x")})
			w.once(step, func() { w.write(files{"b": lines(1, "mine")}) })
			w.land(1)
			w.is(files{"a": lines(9, "x"), "b": lines(1, "mine", 9, "x")})
		})
	}
}

func TestWriteThroughAnOpenFileIsKept(t *testing.T) {
	w := newWorld(t, files{"a": lines(), "b": "1\n"})
	w.edit(1, files{"a": lines(1, "x"), "b": "2\n"})
	file := must(os.OpenFile(w.at("a"), os.O_WRONLY|os.O_APPEND, 0))
	defer file.Close()
	w.once("placed b", func() { must(file.WriteString("mine\n")) })
	w.land(1)
	w.is(files{"a": lines(1, "x") + "mine\n", "b": "2\n"})
}

func TestUserCreatesOrDeletesDuringTheUpdate(t *testing.T) {
	for name, race := range map[string]files{"creates": {"c": "mine\n"}, "deletes": {"b": gone}} {
		t.Run(name, func(t *testing.T) {
			start := files{"a": "1\n", "b": "1\n"}
			w := newWorld(t, start)
			w.edit(1, files{"a": "2\n", "b": "2\n", "c": "2\n"})
			w.once("placed a", func() { w.write(race) })
			_, err := w.yard.Land(ctx, w.job(1), LandOptions{})
			contains(t, fmt.Sprint(err), "conflict")
			w.is(with(start, race))
		})
	}
}

func TestFileThatKeepsChangingIsRefused(t *testing.T) {
	w := newWorld(t, files{"a": lines()})
	w.edit(1, files{"a": lines(9, "x")})
	saves := 0
	w.yard.pause = func(step string) {
		if step == "staged" {
			saves++
			w.write(files{"a": lines(1, fmt.Sprint(saves))})
		}
	}
	_, err := w.yard.Land(ctx, w.job(1), LandOptions{})
	contains(t, fmt.Sprint(err), "a kept changing")
	w.is(files{"a": lines(1, fmt.Sprint(saves))})
}

func TestUserEditAfterACrashSurvivesRecovery(t *testing.T) {
	w := newWorld(t, files{"a": lines(), "b": lines(), "c": lines()})
	w.edit(1, files{"a": lines(9, "x"), "b": lines(9, "x"), "c": lines(9, "x")})
	w.crashes(at("placed b"), func() { w.land(1) })
	w.write(files{"a": lines(1, "mine", 9, "x"), "c": lines(1, "mine")})
	w.restart()
	w.is(files{"a": lines(1, "mine", 9, "x"), "b": lines(), "c": lines(1, "mine")})
	w.home.sub("data folder/edits/1/displaced").is(files{"a": lines()})
	w.land(1)
	w.is(files{"a": lines(1, "mine", 9, "x"), "b": lines(9, "x"), "c": lines(1, "mine", 9, "x")})
}

func TestJournalWaitsForAnAbsentCheckout(t *testing.T) {
	w := newWorld(t, journalStart)
	w.edit(1, journalEdits)
	w.crashes(at("moved edit"), func() { w.land(1) })
	ok(t, os.Rename(w.dir, w.dir+" away"))
	equal(t, "unsettled", errors.Is(w.yard.Recover(ctx, w.env), errUnsettled), true)
	ok(t, os.Rename(w.dir+" away", w.dir))
	w.land(1)
	w.is(with(journalStart, journalEdits))
}

func TestFailedWriteRollsBack(t *testing.T) {
	t.Run("in the checkout", func(t *testing.T) {
		w := newWorld(t, journalStart)
		w.edit(1, journalEdits)
		w.once("placed edit", func() {
			stage := must(filepath.Glob(w.at(".pitwall-landing-*")))[0]
			ok(t, os.Remove(filepath.Join(stage, "new", "toFile")))
		})
		w.refused(1, runs.LandingError)
		w.land(1)
	})
	t.Run("in the data folder", func(t *testing.T) {
		w := newWorld(t, journalStart)
		w.edit(1, journalEdits)
		dir := w.yard.runDir(1)
		w.once("placed edit", func() { ok(t, errors.Join(os.Rename(dir, dir+"x"), os.WriteFile(dir, nil, 0o600))) })
		w.refused(1, runs.LandingError)
		ok(t, errors.Join(os.Remove(dir), os.Rename(dir+"x", dir)))
		w.land(1)
	})
}

func TestRecoverRemovesOnlyHalfMadeWorktrees(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.prepare(1).write(files{"unsaved": "1\n"})
	w.prepare(2)
	ok(t, os.RemoveAll(w.yard.runDir(2))) // killed before its state was saved
	ok(t, os.Mkdir(filepath.Join(w.yard.baysDir(), "empty"), 0o700))
	w.restart()
	equal(t, "holders", must(w.yard.Holders()), []int64{1})
	equal(t, "bays", len(must(w.yard.bays())), 1)
	equal(t, "worktrees", strings.Count(w.git("worktree", "list"), "\n"), 1)
	w.prepare(1).has(files{"unsaved": "1\n"})
}

func TestUnreadableRecordsAreLeftAlone(t *testing.T) {
	for name, content := range map[string]string{"damaged": "{", "upgrade": `{"Version": 2}`} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a": "1\n"})
			one, two := w.prepare(1).write(files{"a": "2\n"}), w.prepare(2).write(files{"a": "2\n"})
			w.home.write(files{"data folder/edits/1/state.json": content})
			two.write(files{"../" + bayRecord: content})
			w.restart()
			for run, child := range []folder{one, two} {
				contains(t, fmt.Sprint(w.yard.Release(ctx, w.job(int64(run+1)))), name)
				child.is(files{"a": "2\n"})
			}
		})
	}
}
