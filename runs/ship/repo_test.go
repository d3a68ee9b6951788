package ship

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/agents/proc"
	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/engine"
)

// clone is a desk in a repository whose main has one commit, which is also on a bare remote.
type clone struct {
	*desk
	remote string
}

func newClone(t testing.TB) clone {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	d := newDesk(t)
	c := clone{d, filepath.Join(d.home, "remote.git")}
	e := d.shipper.engine
	var err error
	e.Yard, err = gitiso.Open(e.DataDir, e.Store.ID)
	c.must(err)
	c.put("~/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n")
	c.put("a.txt", "one\n")
	c.sh(`git init -q --bare "$REMOTE" && git init -q && git add . && git commit -qm "chore: start" && git remote add origin "$REMOTE" && git push -qu origin main`)
	return c
}

func (c clone) sh(script string) string {
	c.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = c.dir, append([]string{"REMOTE=" + c.remote}, c.env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		c.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimRight(string(out), "\n")
}

func (c clone) prints(script, want string) {
	c.Helper()
	if got := c.sh(script); got != want {
		c.Fatalf("%s printed %q, want %q", script, got, want)
	}
}

func (c clone) program(name, script string) {
	c.put(name, "#!/bin/sh\n"+script+"\n")
	c.must(os.Chmod(c.path(name), 0o755))
}

// failsOnce makes a hook that refuses the first time that it runs.
func (c clone) failsOnce(hook string) {
	c.program(hook, `rm "$0"; echo "the hook says no" >&2; exit 1`)
}

// keeps wants the index, the files, the branches and the tags to be the same after do.
func (c clone) keeps(do func()) {
	c.Helper()
	const state = `export GIT_OPTIONAL_LOCKS=0; git status --porcelain=v2 --branch; git ls-files --stage; git diff-files -p; git show-ref --heads --tags; ls .git | grep -E 'lock|MERGE_HEAD|REVERT_HEAD' || :`
	before := c.sh(state)
	do()
	c.prints(state, before)
}

// elsewhere runs a script in a colleague's clone, and pushes its main.
func (c clone) elsewhere(script string) {
	c.sh(`cd; rm -rf other; git clone -q "$REMOTE" other; cd other; ` + script + `; git add .; git commit -qm "fix: theirs"; git push -q`)
}

func (c clone) trust(settings string) {
	c.put(".pi/pitwall.json", settings)
	e, me := c.shipper.engine, engine.Caller{Cwd: c.dir, Env: c.env}
	project, err := e.Project(c.Context(), me, "")
	c.must(err)
	_, err = e.Trust(c.Context(), me, "", project.Digest)
	c.must(err)
}

func (c clone) records() []runs.CommandRecord {
	records, err := c.shipper.engine.Store.Commands(c.Context(), 0, 100)
	c.must(err)
	return records
}

// request is a command whose person says no.
func (c clone) request(name string, args ...string) Request {
	command, _ := Find(name)
	return Request{
		Command: command, Name: "/" + name, Args: args, Caller: engine.Caller{Cwd: c.dir, Env: c.env},
		Show: func(string) {}, Agrees: func(context.Context, string) bool { return false },
	}
}

// hangs is a hook that starts a detached process, and then never ends.
const hangs = `(setsid sleep 600 || sleep 600) >/dev/null 2>&1 & echo hanging >&2; sleep 600`

// cancel runs a command until something of it hangs, and wants nothing of it left.
func (c clone) cancel(name string, args ...string) {
	c.Helper()
	ctx, cancel := context.WithCancel(c.Context())
	defer cancel()
	request := c.request(name, append(args, "--force")...)
	request.Show = func(text string) {
		if strings.HasSuffix(text, "hanging") {
			cancel()
		}
	}
	err := c.shipper.Run(ctx, request)
	if record := c.records()[0]; err == nil || record.Outcome != runs.Cancelled || len(proc.Living(record.Tag)) > 0 {
		c.Fatalf("%v; the record is %+v, with the processes %v", err, record, proc.Living(record.Tag))
	}
}
