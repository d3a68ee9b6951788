//go:build unix

package gitiso

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"pitwall/runs"
)

// rerunUnprivileged runs the test again as nobody, because permissions do not bind root.
func rerunUnprivileged(t *testing.T) {
	t.Parallel()
	dir := must(os.MkdirTemp("", "pitwall-test-"))
	defer func() { ok(t, os.RemoveAll(dir)) }()
	binary := filepath.Join(dir, "test")
	ok(t, os.Chmod(dir, 0o755))
	// A copy by another process: a file that this one had open for writing could not be run yet.
	ok(t, exec.Command("install", "-m", "755", must(os.Executable()), binary).Run())
	cmd := exec.Command(binary, "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	cmd.Env = []string{"PATH=" + os.Getenv("PATH")}
	out, _ := cmd.CombinedOutput()
	contains(t, string(out), "--- PASS: "+t.Name())
}

func TestReadOnlyDirectories(t *testing.T) {
	if os.Getuid() == 0 {
		rerunUnprivileged(t)
		return
	}
	w := newWorld(t, files{".gitignore": "cache/\n", "a": "1\n", "locked/b": "1\n"})
	readOnly := func(dir string, do func()) {
		ok(t, os.Chmod(dir, 0o555))
		do()
		ok(t, os.Chmod(dir, 0o755))
	}
	readOnly(w.yard.baysDir(), func() {
		_, err := w.yard.Prepare(ctx, w.job(1), Provision{})
		contains(t, fmt.Sprint(err), "permission denied")
	})
	edits := files{"a": "2\n", "locked/b": "2\n"}
	child := w.prepare(1).write(edits).write(files{"cache/module/x": "1\n"})
	ok(t, os.Chmod(child.at("cache/module"), 0o555))
	ok(t, os.Chmod(child.at("cache"), 0o555))
	w.checkpoint(1)
	for _, dir := range []string{w.dir, w.at("locked"), w.yard.runDir(1), w.yard.journalDir()} {
		readOnly(dir, func() { contains(t, w.refused(1, runs.LandingError), "permission denied") })
	}
	w.land(1)
	w.has(edits)
	w.release(1)
	w.home.sub("data folder/edits/1/ignored").is(files{"cache/module/x": "1\n"})
	ok(t, w.yard.Forget(ctx, w.job(1)))
}
