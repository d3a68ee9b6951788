package ship

import (
	"errors"
	"strings"
	"testing"

	"pitwall/runs/secrets"
)

// These are put together so that no scanner takes this file for a leak.
var (
	sampleToken = "ghp_" + strings.Repeat("a1B2", 9)
	sampleKey   = "-----BEGIN OPENSSH " + "PRIVATE KEY-----\n" + strings.Repeat("b3Bl", 16) + "\nQUJD\n-----END OPENSSH " + "PRIVATE KEY-----\n"
)

func TestCommitTakesWhatIsStagedOrElseAll(t *testing.T) {
	c := newClone(t)
	c.gives("commit", "nothing to commit")
	c.sh(`echo two >>a.txt; git add a.txt; echo three >>a.txt; echo new >"b c.txt"; echo later >d.txt; git add -N d.txt`)
	c.keeps(func() {
		c.gives("commit --dry-run", "Staged", "M a.txt", "will write it", "dry run", "!b c.txt", "!d.txt")
		if err := c.shipper.Run(t.Context(), c.request("commit", "-m", "no")); !errors.Is(err, ErrDeclined) {
			t.Fatal(err)
		}
	})
	if len(c.records()) > 0 {
		t.Fatal("what changed nothing was recorded")
	}
	c.gives(`commit -m "#1 fix: two" -m '$(why); and so'`, "Commit 1 file on main", "Done.")
	c.prints(`git log -1 --format=%B; git show HEAD:a.txt`, "#1 fix: two\n\n$(why); and so\n\none\ntwo")
	c.sh(`mv a.txt e.txt; mkdir sub`)
	c.dir += "/sub"
	c.gives("commit -m rest", "every change", "A b c.txt", "A d.txt", "R a.txt → e.txt", "Done.")
	c.prints(`git status --porcelain`, "")
}

func TestTheFirstCommitOfARepository(t *testing.T) {
	c := newClone(t)
	c.sh(`rm -rf .git; git init -q`)
	c.gives("push", "FAILED", "no commit")
	c.gives("rollback", "FAILED", "no commit")
	c.failsOnce(".git/hooks/pre-commit")
	c.gives("commit -m first", "FAILED")
	c.prints(`git status --porcelain`, "?? a.txt")
	c.gives("commit -m first", "Done.")
	c.gives("push", "FAILED", "no remote")
	c.gives("rollback", "Done.")
	c.prints(`ls`, "")
}

func TestACommitThatFailsLeavesTheIndex(t *testing.T) {
	c := newClone(t)
	c.sh(`git config core.hooksPath ~/hooks; rm a.txt; mkdir a.txt; echo in >a.txt/in; echo later >d.txt; git add -N d.txt`)
	c.failsOnce("~/hooks/commit-msg")
	c.keeps(func() { c.gives("commit -m x", "the hook says no", "FAILED", "run /commit again") })
	c.program("~/hooks/pre-commit", hangs)
	c.keeps(func() { c.cancel("commit", "-m", "x") })
	c.sh(`rm ~/hooks/pre-commit; git config commit.gpgSign true; git config gpg.program false`)
	c.keeps(func() { c.gives("commit -m x", "FAILED", "passphrase") })
	c.sh(`git config --unset commit.gpgSign; touch .git/index.lock`)
	c.keeps(func() { c.gives("commit -m x", "index.lock", "FAILED", "could not stage") })
	c.sh(`rm .git/index.lock`)
	c.meanwhile = func() { c.put("d.txt", sampleToken) }
	c.gives("commit -m x", "FAILED", "files changed after")
	c.put("d.txt", "fine")
	c.meanwhile = func() { c.sh(`git branch other; git symbolic-ref HEAD refs/heads/other`) }
	c.gives("commit -m x", "FAILED", "branch changed after")
	c.gives("commit -m x", "Commit 3 files on other", "Done.")
}

func TestCommitRefusals(t *testing.T) {
	c := newClone(t)
	c.gives("commit --amend", "FAILED", "unknown flag: --amend", "Usage: /commit")
	c.gives("commit fix it", "FAILED", "`fix` is an argument too many")
	c.gives("commit -m ' '", "FAILED", "empty")
	c.sh(`git init -q inner; git -C inner commit -q --allow-empty -m x`)
	c.gives("commit -m x", "FAILED", "inner is a git repository")
	c.sh(`rm -rf inner; git switch -q --detach`)
	c.gives("commit -m x", "FAILED", "no branch")
	c.sh(`git switch -qc side; echo side >a.txt; git commit -qam side; git switch -q main; echo main >a.txt; git commit -qam main; git merge side || :`)
	c.keeps(func() { c.gives("commit -m x", "FAILED", "A merge is under way") })
	c.dir = c.home
	c.gives("commit -m x", "FAILED", "not in a git repository")
}

func TestCommitRefusesSecrets(t *testing.T) {
	c := newClone(t)
	c.put(".env.example", "SHARED_KEY=public-1234\n")
	c.gives("commit -m example", "Done.")
	c.put(".env", "\uFEFFexport API_KEY='hunter2-hunter2' # mine\r\nbroken \"\r\nDB=postgres://me:pa55-w0rd@db/app\r\nSHARED_KEY=public-1234\r\nHOST=app.localhost\r\nDB_PASSWORD=postgres\r\n")
	c.put("api/.env.local", "WHATEVER=q7w8e9r0t1y2u3i4o5p6a7\n")
	c.keeps(func() { c.gives("commit -m x", "FAILED", ".env is a .env file", "api/.env.local is", "!hunter2") })
	c.put(".git/info/exclude", ".env\n.env.local\n")
	c.put(".gitattributes", "*.lock -diff\n")
	c.put("a.txt", "one\r\n++ hunter2-hunter2\r\n")
	c.put("api/ü \"x\".js", "\n\nq7w8e9r0t1y2u3i4o5p6a7\npa55-w0rd")
	c.put("deps.lock", "\x00\n"+sampleToken)
	c.put("id", sampleKey)
	c.put("sa.json", `{"key": "`+strings.ReplaceAll(sampleKey, "\n", `\n`)+`"}`)
	c.keeps(func() {
		c.gives("commit -m x --force", "FAILED", "a.txt:2 has the value of API_KEY", `api/ü "x".js:3 has the value of WHATEVER`, ":4 has the value of DB",
			"deps.lock:2 has a GitHub token", "id:1 has a private key", "sa.json:1 has a private key", "!hunter2", "!ghp_", "!b3Bl", "!pa55", "!q7w8")
	})
	c.sh(`rm deps.lock id sa.json api/*.js`)
	c.put("a.txt", "public-1234 app.localhost postgres AKIAIOSFODNN7EXAMPLE\nif header == \"-----BEGIN RSA "+"PRIVATE KEY-----\" {\n}\n")
	c.gives("commit -m 'use hunter2-hunter2'", "FAILED", "the message has", "!hunter2")
	c.put("~/.env", "OPENPROJECT_API_KEY=from-my-home\n")
	c.env = append(c.env, "CLOUD_TOKEN_PROD=from-my-shell")
	c.put("b.txt", "from-my-home\nfrom-my-shell\n")
	c.gives("commit -m x", "FAILED", "b.txt:1 has the value of OPENPROJECT_API_KEY", "b.txt:2 has the value of CLOUD_TOKEN_PROD")
	c.put("b.txt", "")
	c.gives("commit -m harmless", "Done.")
	c.sh(`git add -f .env; git commit -qm oops; git rm -q --cached .env`)
	c.gives("commit -m 'take it out'", "D .env", "Done.")
}

func TestTheModelIsShownNoSecret(t *testing.T) {
	c := newClone(t)
	c.put(".env", "OLD=gone-for-good\n")
	c.put("a.txt", "keep\n"+sampleToken+"\n"+sampleKey+"still-in-use\n")
	c.put("api/.env", strings.Repeat("# The settings of the API.\n", 9)+"PIN=blanked-out\n")
	c.sh(`git add .; git commit -qm leak; sed 's/=.*/=/' api/.env >api/.env.example; rm .env api/.env; echo keep >a.txt; seq 100000 >big.txt; echo visible >z.txt; echo .env.local >.git/info/exclude; echo NOW=still-in-use >.env.local`)
	call := &Call{Root: c.dir, Dir: c.dir, Env: c.env, out: &output{secrets: secrets.NewMask()}}
	r, err := call.checkout(t.Context())
	c.must(err)
	next := nextCommit{checkout: r}
	c.must(next.gather(t.Context()))
	for _, secret := range []string{"gone-for-good", "blanked-out", "ghp_", "b3Bl", "still-in-use"} {
		if strings.Contains(next.patch, secret) {
			t.Errorf("the patch has %s", secret)
		}
	}
	if !strings.Contains(next.patch, "+visible") || len(next.patch) > 2*maxFilePatch {
		t.Errorf("one large file took the room: %d bytes", len(next.patch))
	}
}
