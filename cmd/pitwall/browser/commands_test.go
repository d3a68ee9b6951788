package browser

import (
	"testing"

	"pitwall/cmd/pitwall/world"
)

func TestHistoryFollowsADeploy(t *testing.T) {
	t.Parallel()
	w := world.New(t)
	w.Put(".pi/pitwall.json", `{"deploy": "seq 30; echo '<b>'half; cat go; exit 3"}`)
	w.Run("mkfifo", "go")
	w.Pitwall("trust")
	b := browse(w, true)
	b.open("/history")
	deploy := w.Command(world.Binary(), "deploy", "--force")
	w.Must(deploy.Start())
	b.shows("<b>half")
	b.audit()
	w.Run("sh", "-c", "echo the rest >go")
	if deploy.Wait() == nil {
		t.Error("a failed deploy exited with 0")
	}
	b.shows("the rest")
	b.shows("exit status 3")
	b.open("/history?show=commands")
	b.shows("Failed")
	b.audit()
}
