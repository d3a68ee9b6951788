//go:build linux

package e2e

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

func TestADamagedDatabaseIsNamedAndLeftAsItIs(t *testing.T) {
	w := start(t)
	conflict(t, w)
	patch := w.Records()[0].Patch
	w.Pitwall("shutdown")
	sound := w.Read(w.Data("pitwall.db"))

	for _, damaged := range []string{
		strings.Repeat("not a database ", 1000),
		sound[:len(sound)/2],
		sound[:8192] + strings.Repeat("\xff", len(sound)-8192),
	} {
		w.Write(w.Data("pitwall.db"), damaged)
		has(t, w.Refused("ls"), "pitwall.db is damaged", "move it")
		equal(t, "the file is unchanged", w.Read(w.Data("pitwall.db")) == damaged, true)
	}
	has(t, w.Parent().Refused("subagent", item("scout", "x")), "is damaged")

	w.Must(os.Rename(w.Data("pitwall.db"), w.Data("damaged.db")))
	has(t, w.Pitwall("run", "artisan", w.Child("b", world.Writes("b.txt", "b")), "--isolation", "worktree", "--wait"), "#2 artisan completed")
	has(t, w.Read(patch)+w.Read(w.Data("runs", "1", "session.jsonl")), "+theirs", "do part a")
}

func TestAReadOnlyDataFolderIsNamed(t *testing.T) {
	w := start(t)
	w.Server()
	w.Pitwall("shutdown")
	stored := w.Read(w.Data("pitwall.db"))
	w.Run("chmod", "-R", "a-w", w.Data())
	defer w.Run("chmod", "-R", "u+w", w.Data())

	ls := w.Command("pitwall", "ls")
	if os.Geteuid() == 0 { // root ignores modes, except in a user namespace that it is no part of
		ls.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER}
	}
	out, err := ls.CombinedOutput()
	equal(t, "it fails", err != nil, true)
	has(t, string(out), "cannot write in "+w.Data(), "writable")
	equal(t, "the database is unchanged", w.Read(w.Data("pitwall.db")) == stored, true)
}

// A limit of no bytes on the server's files makes its writes fail as a full disk does.
func TestAFullDiskRefusesNewWorkAndLosesNoResult(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	w.Pitwall("run", "artisan", w.Child("a", world.Writes("a.txt", "precious"), gate.Hold()), "--isolation", "worktree")
	w.Until("a checkpoint", func() bool { return len(w.RunOf("a").Edits.Files) == 1 })
	pid := w.Server().PID
	limit := func(bytes uint64) {
		w.Must(unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}

	limit(0)
	has(t, w.Refused("run", "scout", w.Child("b")), "disk may be full")
	gate.Open()
	w.Until("the run to say why it cannot end", func() bool { return strings.Contains(w.RunOf("a").Activity, "disk may be full") })
	limit(unix.RLIM_INFINITY)

	equal(t, "the record", w.Reaches("a", runs.Failed).Edits.Fate, runs.Kept)
	has(t, w.Pitwall("resume", 1, "--wait"), "DONE-a", "landed")
	equal(t, "the file", w.Get("a.txt"), "precious")
	equal(t, "requests", len(w.Model.Requests("a"))+len(w.Model.Requests("b")), 2)
	sameThread(t, w, "a")
}
