package gitiso

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pitwall/runs"
)

// roundTrip takes one edit from a dirty checkout through a merge, twice, so that the second uses the pool.
func (w *world) roundTrip() {
	w.t.Helper()
	for run := range int64(2) {
		state := w.gitState()
		w.write(files{"a": lines(1, "mine"), "untracked": fmt.Sprintln(run)})
		child := w.prepare(run + 1)
		child.has(files{"a": lines(1, "mine"), "untracked": fmt.Sprintln(run)})
		work := w.edit(run+1, files{"a": lines(1, "mine", 9, "x"), "bin": fmt.Sprint("\x00", run)})
		w.git("apply", "--check", work.Patch)
		w.write(files{"a": lines(1, "mine", 5, "later")})
		w.land(run + 1)
		w.has(files{"a": lines(1, "mine", 5, "later", 9, "x"), "bin": fmt.Sprint("\x00", run)})
		w.release(run + 1)
		equal(w.t, "git's state", w.gitState(), state)
	}
	w.git("status")
}

func TestUserSettingsChangeNothing(t *testing.T) {
	for name, commands := range map[string][]string{
		"split index":      {"config core.splitIndex true", "config splitIndex.sharedIndexExpire now", "update-index --split-index"},
		"index v4":         {"update-index --index-version 4", "config core.untrackedCache true", "update-index --untracked-cache"},
		"diff":             {"config diff.noprefix true", "config diff.external false", "config color.ui always", "config diff.suppressBlankEmpty true", "config core.abbrev 4"},
		"status":           {"config status.showUntrackedFiles no", "config status.branch true", "config color.status always"},
		"identity":         {"config user.useConfigOnly true", "config commit.gpgSign true", "config gpg.program false"},
		"ignoreStat":       {"config core.ignoreStat true", "update-index --really-refresh"},
		"fsmonitor":        {"config core.fsmonitor /bin/false"},
		"merge":            {"config merge.default binary", "config submodule.recurse true"},
		"worktree config":  {"config extensions.worktreeConfig true", "config remote.origin.fetch ^refs/heads/x"},
		"packed and loose": {"gc -q", "maintenance run --task=loose-objects"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a": lines()})
			for _, command := range commands {
				w.git(strings.Fields(command)...)
			}
			shared := must(filepath.Glob(w.at(".git/sharedindex.*")))
			equal(t, "checkout", must(Locate(ctx, w.dir, w.env)), Checkout{Root: w.dir, HasCommit: true})
			w.roundTrip()
			equal(t, "shared indexes", must(filepath.Glob(w.at(".git/sharedindex.*"))), shared)
		})
	}
}

func TestHooksNeverRun(t *testing.T) {
	w := newWorld(t, files{"a": lines()})
	for _, hook := range []string{"post-checkout", "post-index-change", "reference-transaction"} {
		w.write(files{".git/hooks/" + hook: "#!/bin/sh\ntouch \"$HOME/hooked\"\nexit 1\n"})
	}
	w.roundTrip()
	equal(t, "a hook ran", exists(w.home.at("hooked")), false)
}

func TestInheritedVariablesChangeNothing(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	other := w.home.sub("other").init(files{"o": "1\n"})
	index := must(os.ReadFile(other.at(".git/index")))
	job := w.job(1)
	job.Env = append([]string{"GIT_DIR=" + other.at(".git"), "GIT_WORK_TREE=" + other.dir, "GIT_INDEX_FILE=" + other.at(".git/index"),
		"GIT_DIFF_OPTS=-u0", "GIT_AUTHOR_DATE=nonsense", "SECRET=hunter2"}, w.env...)
	folder{t, must(w.yard.Prepare(ctx, job, Provision{})).Dir, nil}.write(files{"a": "2\n"})
	must(w.yard.Checkpoint(ctx, job))
	must(w.yard.Land(ctx, job, LandOptions{}))
	w.is(files{"a": "2\n"})
	equal(t, "the other index", must(os.ReadFile(other.at(".git/index"))), index)
	equal(t, "the environment is stored", strings.Contains(fmt.Sprint(w.home.sub("data folder").read()), "hunter2"), false)
}

func TestUnusualCheckouts(t *testing.T) {
	for name, open := range map[string]func(w *world) folder{
		"linked worktree": func(w *world) folder { w.git("worktree", "add", "-q", "../linked"); return w.home.sub("linked") },
		"of a bare repository": func(w *world) folder {
			w.home.git("clone", "-q", "--bare", w.dir, "bare.git")
			w.home.sub("bare.git").git("worktree", "add", "-q", "../linked")
			return w.home.sub("linked")
		},
		"shared clone": func(w *world) folder { w.home.git("clone", "-q", "--shared", w.dir, "c"); return w.home.sub("c") },
		"shallow clone": func(w *world) folder {
			w.home.git("clone", "-q", "--depth=1", "file://"+w.dir, "c")
			return w.home.sub("c")
		},
		"partial clone": func(w *world) folder {
			w.commit(files{"far/away": "1\n"}).git("config", "uploadpack.allowFilter", "true")
			w.home.git("clone", "-q", "--filter=blob:none", "--sparse", "file://"+w.dir, "c")
			ok(w.t, os.RemoveAll(w.dir)) // so that any fetch fails
			return w.home.sub("c")
		},
		"separate git directory": func(w *world) folder {
			return w.home.sub("c").init(files{"a": lines()}, "--separate-git-dir="+w.home.at("c.git"))
		},
		"submodule": func(w *world) folder {
			w.home.sub("super").init(files{"s": "1\n"}).git("-c", "protocol.file.allow=always", "submodule", "add", "-q", w.dir, "sub")
			return w.home.sub("super/sub")
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, files{"a": lines()})
			w.folder = open(w)
			equal(t, "checkout", must(Locate(ctx, w.dir, w.env)), Checkout{Root: w.dir, HasCommit: true})
			w.roundTrip()
		})
	}
}

func TestDataFolderInsideTheCheckout(t *testing.T) {
	w := newWorld(t, files{"a": lines()})
	w.yard = must(Open(w.at(".pi/pitwall"), "test"))
	w.write(files{".pi/pitwall/server.json": "token\n"})
	w.roundTrip()
	equal(t, "what the user's git sees", w.git("ls-files", "-o", "--exclude-standard", ".pi"), ".pi/pitwall/server.json")
	child, _ := w.provide(3, Provision{Copy: []string{"**"}})
	equal(t, "the data folder is in the worktree", exists(child.at(".pi")), false)
	child.write(files{".git": gone, ".pi/pitwall/x": "1\n"})
	w.checkpoint(3)
	equal(t, "top level", child.git("rev-parse", "--show-toplevel"), child.dir)
	w.refused(3, runs.IgnoredFile, ".pi/pitwall/x")
}

func TestLocate(t *testing.T) {
	w := newWorld(t, nil)
	w.write(files{"sub/dir/a": "1\n", "sub/.git/empty": ""})
	w.home.write(files{"link": "-> " + w.at("sub/dir")})
	equal(t, "unborn", must(Locate(ctx, w.home.at("link"), w.env)), Checkout{w.dir, filepath.Join("sub", "dir"), false})
	_, err := w.yard.Prepare(ctx, w.job(1), Provision{})
	contains(t, fmt.Sprint(err), "needs a commit")
	w.noWorktrees()

	w.commit(nil).git("pack-refs", "--all")
	equal(t, "without starting git", must(Locate(ctx, w.dir, nil)), Checkout{w.dir, "", true})
	for _, dir := range []string{w.home.dir, w.at(".git/refs")} {
		_, err = Locate(ctx, dir, nil)
		equal(t, dir, err, ErrNoRepository)
	}
	_, err = w.yard.Prepare(ctx, Job{Run: 1, Root: w.dir, Env: []string{"PATH=" + w.home.dir}}, Provision{})
	contains(t, fmt.Sprint(err), "git is not on the PATH")
}

func TestEditInTheSecondOfTheIndexIsSeen(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.git("config", "core.trustCtime", "false")
	then := time.Now().Add(-time.Hour)
	backdate := func(p string) { ok(t, os.Chtimes(w.at(p), then, then)) }
	backdate("a")
	w.git("add", "a")
	w.write(files{"a": "2\n"})
	backdate("a")
	backdate(".git/index")
	w.prepare(1).is(files{"a": "2\n"})
}

func TestFlagsHideNoEdit(t *testing.T) {
	w := newWorld(t, files{"assumed": lines(), "skipped": lines()})
	w.git("update-index", "--assume-unchanged", "assumed")
	w.git("update-index", "--skip-worktree", "skipped")
	both := func(content string) files { return files{"assumed": content, "skipped": content} }
	w.write(both(lines(1, "mine")))
	w.prepare(1).is(both(lines(1, "mine")))
	w.edit(1, both(lines(1, "mine", 9, "x")))
	w.write(both(lines(1, "later")))
	w.land(1)
	w.is(both(lines(1, "later", 9, "x")))
}

func TestFileIgnoredMeanwhileDoesNotLookDeleted(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.write(files{"notes": lines()})
	w.edit(1, files{"notes": lines(9, "x")})
	w.write(files{".gitignore": "notes\n", "notes": lines(1, "mine")})
	w.land(1)
	w.has(files{"notes": lines(1, "mine", 9, "x")})
}

func TestAllSourcesOfIgnoreRulesCount(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.home.write(files{".config/git/ignore": "global\n"})
	w.write(files{".git/info/exclude": "local\n", "global": "1\n", "local": "1\n"})
	w.prepare(1).is(files{"a": "1\n"})
}

func TestSparseCheckout(t *testing.T) {
	for _, index := range []string{"--sparse-index", "--no-sparse-index"} {
		t.Run(index, func(t *testing.T) {
			w := newWorld(t, files{"in/a": lines(), "out/b": "1\n", "out/c": "1\n", "far/d": "1\n"})
			w.git("sparse-checkout", "set", index, "in")
			child := w.prepare(1)
			child.is(files{"in/a": lines()})
			edits := files{"in/a": lines(9, "x"), "out/new": "2\n", "out/b": "2\n"}
			equal(t, "files", runs.Paths(w.edit(1, edits).Files), []string{"in/a", "out/b", "out/new"})
			w.land(1)
			w.is(edits)
			w.release(1)
			w.git("sparse-checkout", "disable")
			w.prepare(2).is(with(edits, files{"out/c": "1\n", "far/d": "1\n"}))
		})
	}
}

func TestLineEndingsStayAsTheyWere(t *testing.T) {
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for _, setting := range []string{"true", "input"} {
		t.Run(setting, func(t *testing.T) {
			w := newWorld(t, files{"stored": crlf(lines())})
			w.git("config", "core.autocrlf", setting)
			w.commit(files{"lf": lines(), "crlf": crlf(lines()), "merged": crlf(lines())})
			w.git("config", "core.safecrlf", "true")
			w.edit(1, files{"lf": crlf(lines(9, "x")), "crlf": lines(9, "x"), "merged": lines(9, "x"), "stored": crlf(lines(9, "x"))})
			w.write(files{"merged": crlf(lines(1, "mine"))})
			w.land(1)
			w.is(files{"lf": lines(9, "x"), "crlf": crlf(lines(9, "x")), "merged": crlf(lines(1, "mine", 9, "x")), "stored": crlf(lines(9, "x"))})
		})
	}
}

func TestModeChangeLandsWhereGitIgnoresModes(t *testing.T) {
	w := newWorld(t, files{"a": "1\n"})
	w.git("config", "core.fileMode", "false")
	ok(t, os.Chmod(w.prepare(1).at("a"), 0o755))
	w.checkpoint(1)
	w.land(1)
	equal(t, "mode", w.mode("a"), 0o755)
}

const rot13 = "tr a-z n-za-m"

func TestFiltersApplyBothWays(t *testing.T) {
	w := newWorld(t, files{".gitattributes": "*.enc filter=rot\n"})
	// Like git-lfs, this one leaves the stored form when told to skip.
	w.filter("rot", rot13, `if [ "$GIT_LFS_SKIP_SMUDGE" = 1 ]; then cat; else `+rot13+"; fi")
	w.commit(files{"a.enc": lines()})
	w.prepare(1).has(files{"a.enc": lines()})
	edits := files{"a.enc": lines(9, "x"), ".gitattributes": "*.enc filter=rot\n*.key filter=rot\n", "b.key": "secret\n"}
	contains(t, w.git("show", w.edit(1, edits).Ref+":b.key"), "frperg")
	w.edit(2, files{"a.enc": lines(1, "y")})
	w.edit(3, files{"a.enc": lines(1, "z")})
	w.env = append(w.env, "GIT_LFS_SKIP_SMUDGE=1")
	w.land(1)
	w.land(2)
	w.is(with(edits, files{"a.enc": lines(1, "y", 9, "x")}))
	w.refusedWith(3, LandOptions{Markers: true}, runs.Conflict, "a.enc")
}

func TestFailingFilterLeavesNothingHalfDone(t *testing.T) {
	w := newWorld(t, files{".gitattributes": "*.enc filter=crypt\n", "a": "1\n", "b": "1\n", "z.enc": "1\n"})
	w.filter("crypt", "cat", "no-such-program")
	_, err := w.yard.Prepare(ctx, w.job(1), Provision{})
	contains(t, fmt.Sprint(err), "no-such-program")
	w.noWorktrees()
	equal(t, "checkpoint", w.checkpoint(1), Work{})

	w.filter("crypt", "cat", "cat")
	first := w.edit(1, files{"a": "2\n"})
	edits := files{"a": "3\n", "b": gone, "z.enc": "22\n"}
	w.prepare(1).write(edits)
	w.filter("crypt", "false", "cat")
	last, err := w.yard.Checkpoint(ctx, w.job(1))
	contains(t, fmt.Sprint(err), "z.enc")
	equal(t, "the last checkpoint", last, first)
	contains(t, fmt.Sprint(w.yard.Release(ctx, w.job(1))), "z.enc")

	w.filter("crypt", "cat", "false")
	w.checkpoint(1)
	contains(t, w.refused(1, runs.LandingError), "z.enc")
	w.filter("crypt", "cat", "cat")
	w.land(1)
	w.has(edits)
}

// With a limit on file size, git's writes fail as on a full disk.
func TestNoSpaceLosesNothing(t *testing.T) {
	w := newWorld(t, files{"a": "1\n", "big": strings.Repeat("1", 1<<20)})
	roomy := w.env
	w.home.write(files{"bin/git": fmt.Sprintf("#!/bin/sh\ntrap '' XFSZ\nulimit -f 100\nexec '%s' \"$@\"\n", must(exec.LookPath("git")))})
	full := slices.Concat(roomy, []string{"PATH=" + w.home.at("bin")})
	edits := files{"a": "2\n", "big": strings.Repeat("2", 1<<20)}

	_, err := w.yard.Prepare(ctx, Job{Run: 1, Root: w.dir, Env: full}, Provision{})
	contains(t, fmt.Sprint(err), "make the worktree")
	w.noWorktrees()
	child := w.prepare(1).write(edits)
	contains(t, fmt.Sprint(w.yard.Release(ctx, Job{Run: 1, Root: w.dir, Env: full})), "git ")
	child.is(edits)
	w.checkpoint(1)
	w.env = full
	w.refused(1, runs.LandingError)
	w.env = roomy
	w.land(1)
	w.is(edits)
}
