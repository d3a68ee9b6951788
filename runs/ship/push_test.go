package ship

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestPush(t *testing.T) {
	c := newClone(t)
	c.gives("push", "nothing to push")
	c.sh(`git switch -qc topic origin/main; git commit -q --allow-empty -m "feat: one"`)
	c.failsOnce(".git/hooks/pre-push")
	c.gives("push", "feat: one", "the hook says no", "FAILED", "pre-push", "!chore: start")
	c.failsOnce("~/remote.git/hooks/pre-receive")
	c.gives("push", "FAILED", "origin refused")
	c.meanwhile = func() { c.sh(`git commit -q --allow-empty -m unseen`) }
	c.gives("push", "FAILED", "changed after")
	c.gives("push", "origin/topic, a new branch", "Done.")
	c.prints(`git -C "$REMOTE" show -s --format=%s topic main`, "unseen\nchore: start")

	c.elsewhere(`echo theirs >b.txt`)
	c.sh(`git switch -q main; git commit -q --allow-empty -m mine; git config remote.origin.push '+refs/heads/*:refs/heads/*'`)
	c.gives("push --force", "FAILED", "newer commits", "git pull origin main")
	c.sh(`git fetch -q`)
	c.gives("push", "FAILED", "never forces", "!Steps")
	c.sh(`git pull -q --no-rebase --no-edit`)
	c.gives("push", "Done.")
	c.prints(`git -C "$REMOTE" rev-parse main`, c.sh(`git rev-parse main`))
	for _, command := range []string{"push", "ship"} {
		c.sh(`rm -rf "$REMOTE"; git init -q --bare "$REMOTE"`)
		c.gives(command, "a new branch", "Done.")
	}
}

func TestAPushThatWouldPromptFailsAtOnce(t *testing.T) {
	c := newClone(t)
	locked := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer locked.Close()
	c.program(".git/hooks/pre-push", "")
	c.program("~/ssh", `read -r passphrase </dev/tty || exit 255`)
	c.sh(`git commit -q --allow-empty -m x; git config core.sshCommand "'$HOME/ssh'"`)
	for _, address := range []string{locked.URL + "/r", strings.Replace(locked.URL, "//", "//my-long-token@", 1) + "/r", "git@localhost:r"} {
		c.sh(`git remote set-url origin ` + address)
		c.gives("push", "FAILED", "ssh-add", "!my-long-token")
	}
}

func TestShipChecksCommitsAndPushes(t *testing.T) {
	c := newClone(t)
	c.gives("ship", "nothing to commit", "nothing to push")
	c.put(".pi/pitwall.json", `{"check": "test -e ~/ok"}`)
	c.gives("ship -m x", "FAILED", "not trusted", "test -e ~/ok")
	c.trust(`{"check": "test -e ~/ok"}`)
	c.keeps(func() {
		c.gives("ship -m x", "1. Run the check", "2. Commit", "3. Push", "FAILED", "check command failed")
	})
	c.put("~/ok", "")
	c.failsOnce(".git/hooks/pre-push")
	c.gives("ship -m x", "→ Commit", "→ Push", "FAILED")
	c.gives("ship -m x", "nothing to commit", "1. Run the check", "2. Push", "Done.")
	c.trust(`{"check": "echo formatted >>a.txt"}`)
	c.gives("ship -m y", "FAILED", "files changed after")
	c.trust(`{}`)
	c.gives("ship -m y", "No check runs", "Done.")
	c.prints(`git -C "$REMOTE" log --format=%s main`, "y\nx\nchore: start")
}
