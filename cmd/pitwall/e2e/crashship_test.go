package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func TestACommandIsFinishedAfterTheServerWasKilledInAHook(t *testing.T) {
	w := start(t)
	remote := filepath.Join(w.Root, "remote.git")
	w.Git("init", "-q", "--bare", remote)
	w.Git("remote", "add", "origin", remote)
	w.Git("switch", "-qc", "dev")
	// cutOff kills the server while the hook hangs, and runs the command again.
	cutOff := func(hook string, command ...string) {
		t.Helper()
		hung := filepath.Join(w.Root, "hung")
		w.Write(hung, "")
		w.Put(".git/hooks/"+hook, "#!/bin/sh\ntest -s '"+hung+"' || { echo yes >'"+hung+"'; sleep 7654; }\n")
		w.Must(os.Chmod(filepath.Join(w.Repo, ".git/hooks", hook), 0o755))
		cmd := w.Command(world.Binary(), append(command, "--force")...)
		w.Must(cmd.Start())
		w.Until(hook+" to hang", func() bool { return w.Read(hung) != "" })
		w.KillServer()
		_ = cmd.Wait() // it fails, having lost its server
		w.Run(world.Binary(), append(command, "--force")...)
		w.Must(os.Remove(filepath.Join(w.Repo, ".git/hooks", hook)))
		equal(t, "hooks left after "+hook, len(w.Processes("sleep 7654")), 0)
	}
	last := func(ref string) string {
		return strings.TrimSpace(w.Git("log", "-2", "--first-parent", "--format=%s", ref))
	}

	for i, hooks := range [][3]string{{"pre-commit", "pre-merge-commit", "commit-msg"}, {"post-commit", "post-merge", "post-commit"}} {
		version := fmt.Sprintf("0.%d.0", i+1)
		w.Put("CHANGELOG.md", "## "+version+"\n\nNew.\n")
		before, _, _ := strings.Cut(last("dev"), "\n")
		cutOff(hooks[0], "commit", "-m", "feat: "+version)
		equal(t, "dev", last("dev"), "feat: "+version+"\n"+before)
		equal(t, "the record", commandRecords(w)[1-i].Outcome, runs.CutOff)

		cutOff(hooks[1], "merge")
		equal(t, "the release", w.Git("-C", remote, "rev-parse", "v"+version+"^2", "main"), w.Git("rev-parse", "dev", "main"))
		equal(t, "the checkout", w.Git("status", "-sb"), "## dev\n")

		w.Put(version+".txt", "mine")
		cutOff(hooks[2], "rollback")
		equal(t, "dev", last("dev"), `Revert "feat: `+version+"\"\nfeat: "+version)
		equal(t, "the checkout", w.Git("status", "-sb"), "## dev\n?? "+version+".txt\n")
	}
}
