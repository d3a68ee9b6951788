package storage

import (
	"context"
	"strings"
	"time"
	"unicode"

	"pitwall/runs"
)

// maxWords bounds a search.
const maxWords = 16

// Search picks one page of all runs. A zero field picks all.
type Search struct {
	// Words must each begin a word of the task.
	Words          string
	State          runs.State
	Fate           runs.Fate
	Agent, Project string
	// Before picks the runs with lower ids.
	Before int64
	Limit  int
}

// Search lists runs, newest first.
func (s *Store) Search(ctx context.Context, q Search) ([]runs.Run, error) {
	from, id, match := "runs INDEXED BY runs_history", "id", prefixes(q.Words)
	if match != "" {
		from, id = "tasks CROSS JOIN "+from+" ON id = tasks.rowid", "tasks.rowid"
	}
	where, args := []string{"true"}, []any{}
	for _, term := range []struct {
		used bool
		sql  string
		arg  any
	}{
		{strings.TrimSpace(q.Words) != "" && match == "", "?", false},
		{match != "", "tasks MATCH ?", match},
		{q.State != "", "state = ?", q.State},
		{q.Fate != "", "fate = ?", q.Fate},
		{q.Agent != "", "agent = ?", q.Agent},
		{q.Project != "", "project = ?", q.Project},
		{q.Before != 0, id + " < ?", q.Before},
	} {
		if term.used {
			where, args = append(where, term.sql), append(args, term.arg)
		}
	}
	return s.runsAmong(ctx, "SELECT id FROM "+from+" WHERE "+strings.Join(where, " AND ")+" ORDER BY "+id+" DESC LIMIT ?", "id DESC", append(args, q.Limit)...)
}

// prefixes makes a full-text query in which nothing that was typed is an operator.
func prefixes(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) })
	words = words[:min(len(words), maxWords)]
	for i, word := range words {
		words[i] = `"` + word + `"*`
	}
	return strings.Join(words, " ")
}

// runsAmong reads in full only the runs whose ids a cheaper query gives.
func (s *Store) runsAmong(ctx context.Context, ids, order string, args ...any) ([]runs.Run, error) {
	return s.list(ctx, runFields, "SELECT "+runColumns+" FROM runs WHERE id IN ("+ids+") ORDER BY "+order, args...)
}

// Rested lists the runs that came to rest after a time, the latest first.
func (s *Store) Rested(ctx context.Context, after time.Time, limit int) ([]runs.Run, error) {
	return s.runsAmong(ctx, "SELECT id FROM runs WHERE ended_at > ? ORDER BY ended_at DESC LIMIT ?", "ended_at DESC", max(0, after.UnixMilli()), limit)
}

// Fated lists the newest runs whose edits have this fate.
func (s *Store) Fated(ctx context.Context, fate runs.Fate, limit int) ([]runs.Run, error) {
	return s.runsAmong(ctx, "SELECT id FROM runs WHERE fate = ? ORDER BY id DESC LIMIT ?", "id DESC", fate, limit)
}

// Backlog counts the open recovery records, and the parked runs that have none.
func (s *Store) Backlog(ctx context.Context) (kept, parked int, err error) {
	err = s.read.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM runs WHERE fate = 'kept'),
		(SELECT count(*) FROM runs INDEXED BY runs_state WHERE state = 'parked' AND fate != 'kept' AND caller = 0)`).Scan(&kept, &parked)
	return kept, parked, s.explain(err)
}

// Projects lists every project that has had a run.
func (s *Store) Projects(ctx context.Context) ([]string, error) { return s.distinct(ctx, "project") }

// Agents lists every role that has had a run.
func (s *Store) Agents(ctx context.Context) ([]string, error) { return s.distinct(ctx, "agent") }

// distinct hops along the column's index from one value to the next.
func (s *Store) distinct(ctx context.Context, column string) ([]string, error) {
	return s.list(ctx, one[string], strings.ReplaceAll(`
		WITH RECURSIVE hop (name) AS (
			SELECT min(@) FROM runs UNION ALL SELECT (SELECT min(@) FROM runs WHERE @ > name) FROM hop WHERE name IS NOT NULL
		) SELECT name FROM hop WHERE name IS NOT NULL LIMIT 500`, "@", column))
}

// Timeline gives the moments of several runs, oldest first, without the texts that only a run's own page shows.
func (s *Store) Timeline(ctx context.Context, ids []int64) ([]runs.Moment, error) {
	return s.list(ctx, momentFields, `SELECT run, at, event, attempt, blocker, iif(event = 'wait', detail, '') FROM moments
		WHERE run IN (SELECT value FROM json_each(?)) AND event NOT IN ('steer', 'remark') ORDER BY id`, asJSON{ids})
}

// FailedSince lists the runs that failed after a time and left no recovery record, the latest first.
func (s *Store) FailedSince(ctx context.Context, after time.Time, limit int) ([]runs.Run, error) {
	return s.runsAmong(ctx, "SELECT id FROM runs INDEXED BY runs_failed WHERE state = 'failed' AND ended_at > ? AND fate NOT IN ('kept', 'discarded', 'landed') "+
		"ORDER BY ended_at DESC LIMIT ?", "ended_at DESC", after.UnixMilli(), limit)
}
