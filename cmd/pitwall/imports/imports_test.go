// Package imports holds the rules about what may depend on what. It has only tests.
package imports

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// A package imports only from rows above its own. One that is not listed is part of the
// nearest listed package above it in the tree.
var rows = [][]string{
	{"runs", "runs/blocks"},
	{"runs/sched", "runs/feed", "runs/plan", "runs/dotenv", "agents/proc"},
	{"agents", "agents/pi", "agents/extension", "agents/scripted", "runs/openproject", "runs/secrets"},
	{"gitiso/git", "storage/config", "static"},
	{"storage", "gitiso", "web"},
	{"runs/engine", "runs/outbox", "handlers/hub"},
	{"runs/flow", "runs/ship"},
	{"handlers"},
	{"cmd/pitwall"},
}

func TestTheProjectKeepsTheRules(t *testing.T) {
	files, breaches := check(t, os.DirFS("../../.."))
	if files == 0 {
		t.Fatal("found no source files")
	}
	for _, breach := range breaches {
		t.Error(breach)
	}
}

func TestBreachesAreFound(t *testing.T) {
	const socket = `import "nhooyr.io/websocket"`
	for _, c := range []struct {
		want  string
		files map[string]string
	}{
		{"", map[string]string{"gitiso/a.go": `import "pitwall/gitiso/git"`, "web/a.go": `import "pitwall/web/chart"`}},
		{"", map[string]string{"agents/pi/a_test.go": `import "pitwall/agents/scripted"`, "handlers/hub/a.go": socket}},
		{"", map[string]string{"gitiso/git/a.go": `import "os/exec"; var _ = exec.Command("git")`}},
		{"not in a row above", map[string]string{"runs/a.go": `import "pitwall/storage"`}},
		{"not in a row above", map[string]string{"web/chart/a.go": `import "pitwall/storage"`}},
		{"in no row", map[string]string{"util/a.go": ""}},
		{"runs git", map[string]string{"gitiso/a.go": `import "os/exec"; var _ = exec.CommandContext(ctx, "git", "gc")`}},
		{"websocket", map[string]string{"handlers/a.go": socket}},
		{"websocket", map[string]string{"handlers/hub/a.go": socket, "handlers/hub/b.go": socket}},
	} {
		tree := fstest.MapFS{}
		for name, source := range c.files {
			tree[name] = &fstest.MapFile{Data: []byte("package p\n" + source)}
		}
		_, breaches := check(t, tree)
		if got := strings.Join(breaches, "\n"); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%v: got %q, want %q", c.files, got, c.want)
		}
	}
}

// check reads the files for every platform, and leaves out tests and their support.
func check(t *testing.T, tree fs.FS) (files int, breaches []string) {
	t.Helper()
	socketUsers := 0
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if base := entry.Name(); entry.IsDir() && name != "." && (base[0] == '.' || base == "testdata" || base == "node_modules") {
			return fs.SkipDir
		}
		if entry.IsDir() || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		source, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		imports := importsOf(file)
		if slices.Contains(imports, "testing") {
			return nil
		}
		files++
		report := func(format string, args ...any) { breaches = append(breaches, name+" "+fmt.Sprintf(format, args...)) }
		own, row := place(path.Dir(name))
		if row < 0 {
			report("is in no row: add its package to the table")
		}
		for _, imported := range imports {
			if dir, ours := strings.CutPrefix(imported, "pitwall/"); ours {
				if other, otherRow := place(dir); other != own && otherRow >= row {
					report("imports %s, which is not in a row above %s", imported, own)
				}
			}
		}
		if slices.ContainsFunc(imports, func(imported string) bool { return strings.Contains(imported, "/websocket") }) {
			if socketUsers++; own != "handlers/hub" || socketUsers > 1 {
				report("imports the websocket library, which only one file of handlers/hub may")
			}
		}
		if own != "gitiso/git" && runsGit(file) {
			report("runs git, which only gitiso/git may")
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files, breaches
}

func place(dir string) (listed string, row int) {
	for ; dir != "."; dir = path.Dir(dir) {
		if row := slices.IndexFunc(rows, func(packages []string) bool { return slices.Contains(packages, dir) }); row >= 0 {
			return dir, row
		}
	}
	return "", -1
}

func importsOf(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, "\"`"))
	}
	return paths
}

// runsGit looks for "git" as an argument of exec.Command or exec.CommandContext.
func runsGit(file *ast.File) bool {
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		if callee, ok := call.Fun.(*ast.SelectorExpr); !ok || !strings.HasPrefix(callee.Sel.Name, "Command") {
			continue
		}
		for _, arg := range call.Args {
			if literal, ok := arg.(*ast.BasicLit); ok && literal.Value == `"git"` {
				return true
			}
		}
	}
	return false
}
