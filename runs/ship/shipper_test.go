package ship

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pitwall/agents/proc"
	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/secrets"
	"pitwall/storage/config"
)

func TestDeploy(t *testing.T) {
	c := newClone(t)
	c.gives("deploy", "FAILED", "no deploy command")
	c.trust(`{"deploy": "./deploy.sh"}`)
	c.put(".pi/pitwall.json", `{"deploy": "./other.sh"}`)
	c.gives("deploy --force", "FAILED", "has changed its commands", "./other.sh")
	c.put(".pi/pitwall.json", `{"deploy": "./deploy.sh", "main": "trunk"}`)
	c.put(".env", "TOKEN=s3 cret\nURL=https://hooks.test/a/b\nSTAGE=production\nPASSWORD=pa$SWORD1\n")
	c.env = append(c.env, "CLOUD_API_KEY=from-the-shell")
	c.put("~/.env", "OPENPROJECT_API_KEY=from-my-home\n")
	c.put("apps/api/main.js", "")
	c.sh(`git add apps; git commit -qm api`)
	c.put("apps/api/.env", "SIGNING=correcthorsebattery\n")
	c.put("private/prod.env", "DSN=from-a-folder\n")
	c.put("~/key", sampleKey)
	c.program("deploy.sh", `seq 50000; cat .env ~/.env apps/api/.env private/* ~/key; printf 'from-the'; printf -- '-shell\033[2J https://me:pw@host/ %s\r' `+sampleToken+`; test -e ~/ok`)
	secrets := []string{"!from-my-home", "!correcthorse", "!from-a-folder", "!s3 cret", "!hooks.test", "!SWORD1", "!from-the-shell", "!b3Bl", "!QUJD", "!me:pw", "!ghp_", "!\x1b"}
	c.gives("deploy", append(secrets, "on main at", "?? deploy.sh", "\n1\n2\n", "TOKEN=[TOKEN]", "STAGE=production", "[a private key]\n[CLOUD_API_KEY]", "FAILED", "exit status 1")...)
	record := c.records()[0]
	if record.Outcome != runs.Broke || record.Steps[0].Outcome != runs.Broke || len(record.Output) > maxRecorded || !strings.Contains(record.Output, "\n50000\n") {
		t.Fatalf("the record is %.300v", record)
	}
	for _, secret := range secrets {
		if strings.Contains(fmt.Sprint(record), secret[1:]) {
			t.Errorf("the record has %q", secret[1:])
		}
	}
	c.meanwhile = func() { c.put("a.txt", "landed") }
	c.gives("deploy", "FAILED", "files changed after")
	c.meanwhile = func() { c.put("a.txt", "landed again") }
	c.gives("deploy", "FAILED", "files changed after")
	c.meanwhile = func() { c.must(c.shipper.engine.Distrust(c.dir)) }
	c.gives("deploy", "FAILED", "trust in them")
	c.trust(`{"deploy": "./deploy.sh"}`)
	c.program("deploy.sh", hangs)
	c.cancel("deploy")

	c.program("deploy.sh", `sleep 600 &`)
	c.gives("deploy", "Done.")
	tag := c.records()[0].Tag
	defer proc.Sweep(tag)
	if len(proc.Living(tag)) != 1 {
		t.Fatal("the server that was deployed did not stay")
	}
}

func TestAProjectWithoutDeployKeepsItsDigest(t *testing.T) {
	const released = "aea4843b82873c7d58ce20658c54e3de143d10e6b004db8ce6344cdc32875fa1"
	if got := (config.Project{Copy: []string{".env"}, Setup: "npm ci", Check: "npm test", Dev: "develop"}).Digest(); got != released {
		t.Fatal(got)
	}
}

func TestWhoMayGiveACommand(t *testing.T) {
	c := newClone(t)
	c.put("a.txt", "changed")
	c.keeps(func() {
		script := c.request("commit")
		script.Agrees = nil
		if err := c.shipper.Run(t.Context(), script); err == nil || !strings.Contains(err.Error(), "--force") {
			t.Fatal(err)
		}
		c.env = append(c.env, proc.TagVar+"="+c.shipper.engine.Store.ID+"-7")
		c.gives("commit -m x --force", "FAILED", "A sub-agent cannot")
	})
}

func TestACommandWaitsForTheLane(t *testing.T) {
	c := newClone(t)
	c.put("a.txt", "changed")
	release, err := c.shipper.engine.HoldLane(t.Context(), c.dir)
	c.must(err)
	ctx, cancel := context.WithCancel(t.Context())
	request := c.request("commit", "-m", "x")
	request.Agrees = func(context.Context, string) bool { time.AfterFunc(50*time.Millisecond, cancel); return true }
	c.keeps(func() { _ = c.shipper.Run(ctx, request) })
	if step := c.records()[0].Steps[0]; step.Outcome != runs.NotBegun {
		t.Fatalf("the step is %+v", step)
	}
	release()
	c.gives("commit -m x", "Done.")
}

func TestSweepRemovesOnlyIdleWorktrees(t *testing.T) {
	c := newClone(t)
	yard := c.shipper.engine.Yard
	job := func(run int64) gitiso.Job { return gitiso.Job{Run: run, Root: c.dir, Env: c.env} }
	var dirs []string
	for run := range int64(2) {
		w, err := yard.Prepare(t.Context(), job(run+1), gitiso.Provision{})
		c.must(err)
		dirs = append(dirs, w.Dir)
	}
	c.sh(`git worktree add -q -b mine ~/mine`)
	c.gives("worktrees sweep", "nothing to sweep")
	c.must(yard.Release(t.Context(), job(1)))
	c.gives("worktrees", "this checkout", "not a run's", "mine", "idle, 4 B", "!Steps")
	c.put(".env", "APP="+filepath.Base(filepath.Dir(c.dir))+"/project\n")
	c.gives("worktrees --json", `"path": "`+c.dir+`"`, `"pooled": true`)
	c.gives("worktrees prune", "FAILED", "not list or sweep")
	c.meanwhile = func() {
		_, err := yard.Prepare(t.Context(), job(3), gitiso.Provision{})
		c.must(err)
	}
	c.gives("worktrees SWEEP", "It stays")
	c.must(yard.Release(t.Context(), job(3)))
	c.gives("worktrees sweep", "1. Remove", "Done.", "!2. Remove", "!It stays")
	for dir, stays := range map[string]bool{filepath.Dir(dirs[0]): false, dirs[1]: true, c.path("~/mine"): true} {
		if _, err := os.Stat(dir); (err == nil) != stays {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestOutputHidesSecretsHoweverItIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{" hunter2-hunter2 ", " " + sampleToken + " ", "\n" + sampleKey, "text", "\n", "\r\n", "\r", "é"})).Draw(t, "pieces")
		text := []byte(strings.Join(pieces, ""))
		shown := func(size int) string {
			o := &output{show: func(string) {}, secrets: secrets.NewMask(secrets.Own([]string{"KEY=hunter2-hunter2"}))}
			for chunk := range slices.Chunk(text, size) {
				_, _ = o.Write(chunk)
			}
			o.flush()
			return o.recorded()
		}
		got, whole := shown(rapid.IntRange(1, 50).Draw(t, "size")), shown(len(text)+1)
		if got != whole || strings.Contains(got, "hunter") || strings.Contains(got, "a1B2") || strings.Contains(got, "b3Bl") || strings.Count(got, "text") != strings.Count(string(text), "text") {
			t.Fatalf("in pieces %q, whole %q", got, whole)
		}
	})
}
