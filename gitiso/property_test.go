package gitiso

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pitwall/runs"
)

func TestMain(m *testing.M) {
	// Defaults for a quick, repeatable run. The command line overrides them.
	must(0, errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40"), flag.Set("rapid.nofailfile", "true")))
	os.Exit(m.Run())
}

// mutate makes random edits to a few colliding paths, so that renames, type changes and conflicts are common.
func mutate(t *rapid.T, from files, edits int) files {
	tree := with(from)
	paths := rapid.SampledFrom([]string{"a", "b", "c", "d", "d/a", "d/b", "d/e/f", "d/e", "g/h", "s p"})
	put := func(p, content string) {
		for other := range tree {
			if strings.HasPrefix(other, p+"/") || strings.HasPrefix(p, other+"/") {
				delete(tree, other)
			}
		}
		tree[p] = content
	}
	for range edits {
		p, word := paths.Draw(t, "path"), rapid.SampledFrom([]string{"x", "y", "z"}).Draw(t, "word")
		old, there := tree[p]
		switch kind := rapid.IntRange(0, 9).Draw(t, "kind"); {
		case there && kind < 6 && strings.Count(old, "\n") > 9:
			all := strings.Split(old, "\n")
			all[rapid.IntRange(1, 9).Draw(t, "line")] = word
			tree[p] = strings.Join(all, "\n")
		case there && kind == 6:
			delete(tree, p)
		case there && kind == 7:
			delete(tree, p)
			put(paths.Draw(t, "new name"), old)
		case kind == 8:
			put(p, rapid.SampledFrom([]string{"-> d", "-> " + word, "\x00" + word, "", "#!\n" + lines()}).Draw(t, "odd"))
		default:
			put(p, strings.ReplaceAll(lines(), "\n", " of "+p+"\n"))
		}
	}
	return tree
}

// become replaces the folder's files.
func (f folder) become(want files) folder {
	for _, entry := range must(os.ReadDir(f.dir)) {
		if entry.Name() != ".git" {
			ok(f.t, os.RemoveAll(f.at(entry.Name())))
		}
	}
	return f.write(want)
}

func TestLandingAgreesWithGitMerge(t *testing.T) {
	t.Parallel()
	parent := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		committed := mutate(t, files{"anchor": "1\n"}, 8)
		staged := mutate(t, committed, 1)
		base := mutate(t, staged, 1)
		theirs := mutate(t, base, rapid.IntRange(1, 4).Draw(t, "child's edits"))
		ours := mutate(t, base, rapid.IntRange(0, 4).Draw(t, "user's edits"))

		w := worldIn(t, must(os.MkdirTemp(parent, "")), committed)
		oracle := w.home.sub("oracle").init(base)
		oracle.git("checkout", "-qb", "child")
		oracle.become(theirs).commit(nil).git("checkout", "-q", "main")
		_, conflict := oracle.become(ours).commit(nil).try("-c", "merge.directoryRenames=false", "merge", "--no-edit", "child")

		w.become(staged).git("add", "-A")
		w.become(base)
		child := w.prepare(1)
		child.is(base)
		child.become(theirs)
		work := w.checkpoint(1)
		w.become(ours)
		if conflict != nil {
			w.refusedWith(1, LandOptions{Insist: true}, runs.Conflict)
			return
		}
		w.landWith(1, LandOptions{Insist: true})
		want := oracle.read()
		w.is(want)
		for p := range want {
			equal(t, "mode of "+p, w.mode(p), oracle.mode(p))
		}
		w.release(1)
		w.prepare(2).is(want)
		if len(work.Files) > 0 {
			ok(t, w.yard.Undo(ctx, w.job(1)))
		}
		w.is(ours)
	})
}
