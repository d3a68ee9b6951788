package pi

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAChildsCommandLine(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"cli.js", "guard.ts"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ version, parent, tool, want string }{
		{"1.11.0", "node DIR/cli.js -c hello", "read", "node DIR/cli.js RPC --no-mcp"},
		{"0.84.4", "node DIR/cli.js", "read", "node DIR/cli.js RPC"},
		{"1.11.0", "pi /$bunfs/root/pi", "codemode", "pi RPC"},
		{"0.84.4", "node DIR/cli.js -ne -e guard.ts --extension npm:x -- -e text", "read", "node DIR/cli.js RPC -ne -e DIR/guard.ts --extension npm:x"},
		{"0.84.4", "node DIR/cli.js --model a/b --tools read", "read", "node DIR/cli.js RPC"},
		{"0.84.4", "node DIR/cli.js --api-key K --model a/b -e", "read", "node DIR/cli.js RPC --api-key K --model a/b"},
	} {
		expand := strings.NewReplacer("DIR/", dir+string(filepath.Separator), "RPC", "--mode rpc --no-session").Replace
		spec := Spec{Parent: Facts{Version: c.version, Cwd: dir}, Tools: []string{c.tool}}
		for word := range strings.FieldsSeq(c.parent) {
			spec.Parent.Argv = append(spec.Parent.Argv, expand(word))
		}
		if got := strings.Join(spec.commandLine(), " "); got != expand(c.want) {
			t.Errorf("%s gives\n%s, want\n%s", c.parent, got, expand(c.want))
		}
	}
}
