package e2e

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

// delivers types a delivery command, gives the answer if it asks, and gives what pi was told to show.
func delivers(p *world.Parent, line, answer string) string {
	from, id := len(p.Events()), p.Post("prompt", args{"message": line})
	shown := ""
	for {
		var event world.Event
		event, from = p.Await("the end of "+line, from, func(e world.Event) bool { return e.ID == id || e.Method == "select" || e.Method == "notify" })
		var notice struct{ Message string }
		_ = json.Unmarshal([]byte(event.Line), &notice) // it is pi's own JSON
		if shown += notice.Message + "\n"; event.ID == id {
			return shown
		} else if event.Method == "select" {
			p.Post("extension_ui_response", args{"id": event.ID, "value": answer})
		}
	}
}

func commandRecords(w *world.World) (records []runs.CommandRecord) {
	_, body := w.Request(http.MethodGet, "/api/v1/commands", nil)
	w.Must(json.Unmarshal([]byte(body), &records))
	return records
}

func TestSlashCommandsTakeWorkToARelease(t *testing.T) {
	w := start(t)
	remote := filepath.Join(w.Root, "remote.git")
	w.Git("init", "-q", "--bare", remote)
	w.Git("remote", "add", "origin", remote)
	w.Git("switch", "-qc", "dev")
	w.Put(".git/info/exclude", ".env\n")
	w.Put(".env", "API_KEY=hunter2-hunter2\n")
	w.Put(".pi/pitwall.json", `{"check": "echo checked", "deploy": "cat .env; echo '<b>shipped</b>'"}`)
	w.Put("CHANGELOG.md", "## 0.1.0\n\n"+w.Child("writer", world.Says("```text\nfeat: add the log\n\nPeople asked.\n```")))
	w.Put(".git/hooks/pre-commit", "#!/bin/sh\nrm \"$0\"; exit 1\n")
	w.Must(os.Chmod(filepath.Join(w.Repo, ".git/hooks/pre-commit"), 0o755))
	w.Pitwall("trust")
	p := w.Parent()

	has(t, delivers(p, `/commit -m "it`, ""), "quote")
	has(t, delivers(p, "/push && echo", ""), "`&&` is an argument too many")
	has(t, delivers(p, "/commit --dry-run", ""), "A CHANGELOG.md", "dry run")
	has(t, w.Refused("commit"), "--force")
	equal(t, "runs before a message was needed", len(w.Runs()), 0)
	has(t, delivers(p, "/commit", "Yes"), "feat: add the log", "refused the commit")
	has(t, delivers(p, "/ship", "Yes"), "checked", "Done.")
	equal(t, "the message", strings.TrimSpace(w.Git("-C", remote, "log", "-1", "--format=%B", "dev")), "feat: add the log\n\nPeople asked.")
	equal(t, "requests for one change", len(w.Model.Requests("writer")), 1)
	equal(t, "the writer's tools", len(w.Model.Requests("writer")[0].Tools), 0)
	has(t, delivers(p, "/push", ""), "nothing to push")
	has(t, delivers(p, "/pr", ""), "GitHub or GitLab")
	has(t, delivers(p, "/merge", "No"), "Release v0.1.0", "Nothing was changed")
	has(t, delivers(p, "/merge --force", ""), "Done.")
	has(t, w.Git("-C", remote, "tag"), "v0.1.0")
	has(t, delivers(p, "/deploy", "Yes"), "API_KEY=[API_KEY]", "shipped")
	has(t, delivers(p, "/rollback --reason 'too soon'", "Yes"), "Done.")
	has(t, delivers(p, "/worktrees", ""), "this checkout")

	equal(t, "messages that the model gets", len(p.Turn().Messages), 1)
	equal(t, "records", len(commandRecords(w)), 5)
	_, page := w.Request(http.MethodGet, "/history", nil)
	has(t, page, "rollback --reason &#39;too soon&#39;", "&lt;b&gt;shipped", "Tag main as v0.1.0")
	_, page = w.Request(http.MethodGet, "/history?show=commands", nil)
	has(t, page, "refused the commit")
	lacks(t, page+w.Read(w.Data("pitwall.db"))+w.Read(w.Data("pitwall.db-wal"))+w.Read(w.Data("server.log")), "hunter2")
	has(t, w.Run("sh", "-c", "pi --print '/push --force' 2>&1"), "does not run in print or JSON mode")
}

func TestADeployThatIsCutOffLeavesNoProcess(t *testing.T) {
	w := start(t)
	w.Put(".pi/pitwall.json", `{"deploy": "echo begun; test -e done || sleep 6543"}`)
	w.Pitwall("trust")
	for i, cut := range []func(*os.Process){
		func(p *os.Process) { w.Must(p.Signal(os.Interrupt)) },
		func(*os.Process) { w.KillServer() },
		func(*os.Process) { w.Pitwall("shutdown") },
	} {
		outcome := []runs.Outcome{runs.Cancelled, runs.CutOff, runs.CutOff}[i]
		cmd := w.Command(world.Binary(), "deploy", "--force")
		w.Must(cmd.Start())
		w.Until("the record to have the output", func() bool {
			records := commandRecords(w)
			return len(records) > 0 && records[0].Outcome == runs.UnderWay && strings.HasSuffix(records[0].Output, "\nbegun\n")
		})
		if cut(cmd.Process); cmd.Wait() == nil {
			t.Error("it exited with 0")
		}
		w.Pitwall("worktrees") // which starts a server if there is none
		w.Until("the record to be "+string(outcome), func() bool { return commandRecords(w)[0].Steps[0].Outcome == outcome })
		w.Until("the deploy to end", func() bool { return len(w.Processes("6543")) == 0 })
	}
	w.Put("done", "")
	has(t, w.Pitwall("deploy", "-f"), "Done.")
}

func TestACommitWithoutAnAnswerStopsItsRunAndSweepSparesAParkedOne(t *testing.T) {
	w := start(t)
	gate := world.NewGate()
	w.Put("note.txt", w.Child("writer", gate.Hold()))
	cmd := w.Command(world.Binary(), "commit", "--force")
	w.Must(cmd.Start())
	w.Asked("writer", 1)
	w.Must(cmd.Process.Signal(os.Interrupt))
	_ = cmd.Wait() // it fails, as a cancelled command does
	w.Reaches("writer", runs.Stopped)
	equal(t, "status", strings.TrimSpace(w.Git("status", "--porcelain")), "?? note.txt")

	w.Pitwall("run", "worker", w.Child("held", world.Writes("new.txt", "new"), gate.Hold()), "--isolation", "worktree")
	w.Asked("held", 2)
	w.Pitwall("park", 2)
	has(t, w.Pitwall("worktrees", "sweep", "--force"), "run #2 is parked", "nothing to sweep")
	w.Pitwall("stop", 2)
	has(t, w.Pitwall("worktrees", "sweep", "--force"), "run #2 has edits that did not land", "nothing to sweep")
}

func TestTheUsersOwnCommitPromptWins(t *testing.T) {
	w := childless(t)
	w.Write(filepath.Join(w.AgentDir, "prompts", "commit.md"), "My own way to commit")
	p := w.Parent()
	p.Turn()
	p.Post("prompt", args{"message": "/commit"})
	p.Woken("My own way to commit")
	has(t, delivers(p, "/push", ""), "no remote")
}
