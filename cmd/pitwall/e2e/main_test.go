// Package e2e tests the built binary as a user would use it: under real pi parents, on real git and a scripted model.
package e2e

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"pitwall/cmd/pitwall/world"
)

func TestMain(m *testing.M) { world.Main(m) }

type args = world.Args

func start(t *testing.T) *world.World {
	t.Helper()
	t.Parallel()
	w := world.New(t)
	if strings.HasPrefix(t.Name(), inOwnProcesses) {
		w.Env = append(w.Env, "PITWALL_PLACEMENT=process")
	}
	return w
}

// childless is start for a test that runs no child, and so need not wait for a host to boot.
func childless(t *testing.T) *world.World {
	t.Helper()
	w := start(t)
	w.Env = append(w.Env, "PITWALL_PLACEMENT=process")
	return w
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("want no %q in:\n%s", part, text)
		}
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

func item(agent, task string) args { return args{"agent": agent, "task": task} }

func waited(agent, task string) args { return args{"agent": agent, "task": task, "wait": true} }

func isolated(task string) args {
	return args{"agent": "artisan", "task": task, "isolation": "worktree"}
}

func addRole(w *world.World, name, frontMatter string) {
	w.Write(filepath.Join(w.AgentDir, "agents", name+".md"), fmt.Sprintf("---\nname: %s\ndescription: the %[1]s role\n%s\n---\nYou are ROLE-%[1]s.\n", name, frontMatter))
}

func addExtension(w *world.World, name, body string) string {
	path := filepath.Join(w.AgentDir, "extensions", name+".js")
	w.Write(path, "export default function (pi) {\n"+body+"\n}\n")
	return path
}

// numbered is a file in which edits to different lines merge.
var numbered = func() (text string) {
	for n := range 30 {
		text += fmt.Sprintf("line %d.\n", n)
	}
	return text
}()

func count(w *world.World, query string) (n int) {
	w.T.Helper()
	db, err := sql.Open("sqlite", w.Data("pitwall.db")+"?_pragma=busy_timeout(10000)")
	w.Must(err)
	defer db.Close()
	w.Must(db.QueryRow(query).Scan(&n))
	return n
}

// delivered waits until parents have acknowledged every result, after which none can come again.
func delivered(w *world.World) {
	w.T.Helper()
	w.Until("every result to be acknowledged", func() bool {
		return count(w, "SELECT (SELECT count(*) FROM results WHERE pending) + (SELECT count(*) FROM runs WHERE state IN ('queued', 'running', 'landing'))") == 0
	})
}
