//go:build unix

package gitiso

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// lifecycle takes run 1 from wherever it stands to its end, as the engine does after a restart.
func lifecycle(w *world) {
	w.restart()
	if must(w.yard.load(1)).Landed == nil {
		child, _ := w.setUp(1, "install", files{"deps/m": "1\n", "generated": "1\n"})
		child.write(files{"a": lines(9, "x"), "b": gone, "dir/c": "2\n", "x.log": "1\n"})
		w.checkpoint(1)
		if !strings.Contains(w.read()["a"], "mine") {
			w.write(files{"a": lines(1, "mine")})
		}
	}
	w.land(1)
	w.release(1)
}

// The test binary plays the server, and a wrapper around git kills it as its nth git command ends.
func TestServerKilledAtEveryGitCommand(t *testing.T) {
	if home := os.Getenv("PITWALL_TEST_HOME"); home != "" {
		f := folder{t, home, os.Environ()}
		lifecycle(&world{folder: f.sub("my project"), home: f, yard: must(Open(f.at("data folder"), "test"))})
		return
	}
	t.Parallel()
	const wrapper = `#!/bin/sh
'%s' "$@"
status=$?
echo >> "$HOME/count"
if [ "$(wc -l < "$HOME/count")" -gt %d ]; then kill -9 "$PPID"; fi
exit $status
`
	start := files{".gitignore": "deps/\n*.log\n", "a": lines(), "b": "1\n"}
	for kills := 0; ; kills++ {
		w := worldIn(t, t.TempDir(), start)
		w.write(files{"dirty": "1\n"})
		state := w.gitState()
		w.home.write(files{"bin/git": fmt.Sprintf(wrapper, must(exec.LookPath("git")), kills)})
		server := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
		server.Env = slices.Concat(w.env, []string{"PATH=" + w.home.at("bin") + ":" + os.Getenv("PATH"), "PITWALL_TEST_HOME=" + w.home.dir})
		out, err := server.CombinedOutput()
		if err == nil {
			equal(t, "killed at least 30 times", kills >= 30, true)
			return
		}
		contains(t, err.Error()+string(out), "signal: killed")

		lifecycle(w)
		w.is(with(start, files{"a": lines(1, "mine", 9, "x"), "b": gone, "dir/c": "2\n", "dirty": "1\n"}))
		w.home.sub("data folder/edits/1/ignored").is(files{"x.log": "1\n"})
		w.git("apply", "--check", "-R", w.checkpoint(1).Patch)
		equal(t, "git's state", w.gitState(), state)
		w.noWorktrees()
	}
}
