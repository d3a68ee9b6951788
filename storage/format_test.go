package storage

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pitwall/runs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// firstFormat makes a database as the first release left it, after these further statements.
func firstFormat(t *testing.T, more string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pitwall.db")
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	must(db.Exec(string(must(os.ReadFile("testdata/format3.sql"))) + "PRAGMA journal_mode = wal;" + more))
	return path
}

func upgraded(t *testing.T) *Store {
	t.Helper()
	s := must(Open(t.Context(), firstFormat(t, "")))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestMigrationsKeepEveryValueOfTheFirstFormat(t *testing.T) {
	s, ctx := upgraded(t), t.Context()
	must(s.writer.conn.ExecContext(ctx, "ATTACH ? AS old", firstFormat(t, "")))
	ask := func(query string, args ...any) (answer string) {
		t.Helper()
		if err := s.writer.conn.QueryRowContext(ctx, query, args...).Scan(&answer); err != nil {
			t.Fatal(query, err)
		}
		return answer
	}
	for table := range strings.FieldsSeq("identity dispatches runs moments charges results trust spend workflows") {
		columns := ask("SELECT group_concat(name) FROM pragma_table_info(?, 'old')", table)
		if lost := ask(fmt.Sprintf("SELECT count(*) FROM (SELECT %s FROM old.%s EXCEPT SELECT %[1]s FROM main.%[2]s)", columns, table)); lost != "0" {
			t.Errorf("%s rows of %s are lost or changed", lost, table)
		}
	}
	// A field that is renamed in Go loses what is stored as JSON, with no migration at all.
	keeps := func(table, column string, id int64, read any) {
		t.Helper()
		if lost := ask(fmt.Sprintf(`SELECT json_group_array(fullkey) FROM (SELECT fullkey, atom FROM old.%s AS t, json_tree(t.%s) WHERE t.id = ? AND atom IS NOT NULL
			EXCEPT SELECT fullkey, atom FROM json_tree(?))`, table, column), id, asJSON{read}); lost != "[]" {
			t.Errorf("%s.%s of row %d is read without %s", table, column, id, lost)
		}
	}
	for _, run := range must(s.Runs(ctx, Filter{})) {
		for column, read := range map[string]any{"tools": run.Tools, "edits": run.Edits, "thread": run.Thread, "orders": run.Orders} {
			keeps("runs", column, run.ID, read)
		}
	}
	for _, w := range must(s.Workflows(ctx, 10)) {
		keeps("workflows", "later", w.ID, w.Later)
	}
	if verdict := ask("PRAGMA main.integrity_check") + ask("SELECT count(*) FROM pragma_foreign_key_check"); verdict != "ok0" {
		t.Errorf("the checks give %s", verdict)
	}
}

func TestTheFirstFormatIsReadWhole(t *testing.T) {
	s, ctx := upgraded(t), t.Context()
	ids := func(found []runs.Run, err error) (all []int64) {
		for _, run := range must(found, err) {
			all = append(all, run.ID)
		}
		return all
	}
	in := func(state runs.State) []int64 { return ids(s.Runs(ctx, Filter{States: []runs.State{state}})) }
	kept, flows := must(s.Run(ctx, 3)), must(s.Workflows(ctx, 10))
	pending := must(s.Pending(ctx, kept.Parent))
	costs := must(s.Costs(ctx, 2+int(max(time.Since(kept.CreatedAt), 0)/(24*time.Hour))))
	for want, got := range map[string][]any{
		"[17] [15] [16] [6] [4] [5] 11":    {in(runs.Queued), in(runs.Running), in(runs.Landing), in(runs.Parked), in(runs.Failed), in(runs.Stopped), len(in(runs.Completed))},
		"[3] conflict [f.txt] true":        {ids(s.Fated(ctx, runs.Kept, 10)), kept.Edits.Cause, runs.Paths(kept.Edits.Files), kept.Orders.Check},
		"chain completed [7 8]":            {flows[2].Kind, flows[2].State, ids(s.Steps(ctx, 1))},
		"reduction completed [9 10 11]":    {flows[1].Kind, flows[1].State, ids(s.Steps(ctx, 2))},
		"running 2 reviewer":               {flows[0].State, flows[0].Length, flows[0].Later[0].Run.Agent},
		"[13] 3000":                        {ids(s.Consults(ctx, 12)), must(s.RunUsage(ctx, 12)).Input},
		"/home/user/project":               {must(s.Trusted(ctx))[0].Project},
		"19 19000 $0.0855":                 {costs.Total.Requests, costs.Total.Input, fmt.Sprintf("$%.4f", costs.Total.Cost)},
		"2 1 14 true":                      {len(pending), pending[0].Run, pending[1].Run, strings.HasSuffix(pending[1].Text, "DONE-undelivered")},
		"2 attempts, found as [3] by text": {len(must(s.Attempts(ctx, 1))), "attempts, found as", ids(s.Search(ctx, Search{Words: "conflict", Limit: 10})), "by text"},
	} {
		if got := strings.TrimSpace(fmt.Sprintln(got...)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWorkGoesOnInADatabaseOfTheFirstFormat(t *testing.T) {
	s := upgraded(t)
	parked := must(s.Run(t.Context(), 6))
	again, other := parked, parked
	other.Task = "something new"
	d := must(s.Dispatch("key", []Candidate{{Run: again}, {Run: other}}, nil))
	if !slices.Equal(d.Runs, []int64{18}) || len(d.Rejected) != 1 || !strings.Contains(d.Rejected[0].Error, "#6") {
		t.Errorf("the task of a parked run and a new one give %+v", d)
	}
}

func TestALaterFormatIsRefusedAndLeftAsItIs(t *testing.T) {
	path := firstFormat(t, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)")
	before := must(os.ReadFile(path))
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "format 999") || !strings.Contains(err.Error(), "later pitwall") {
		t.Errorf("got %v", err)
	}
	if c, err := Inspect(t.Context(), path); err != nil || c.Format != 999 {
		t.Errorf("a look at it gives %+v: %v", c, err)
	}
	if !bytes.Equal(must(os.ReadFile(path)), before) {
		t.Error("the file was changed")
	}
}

func TestALookAtADatabaseSeesItsLogAndMigratesNothing(t *testing.T) {
	path := firstFormat(t, "")
	if c := must(Inspect(t.Context(), path)); c.Format != 3 || c.Runs != 17 || len(must(os.ReadDir(filepath.Dir(path)))) != 1 {
		t.Errorf("at rest: %+v", c)
	}
	s, _ := openWithRun(t)
	if c := must(Inspect(t.Context(), s.path)); c.Format != c.Known || c.Runs != 1 {
		t.Errorf("in use: %+v", c)
	}
}
