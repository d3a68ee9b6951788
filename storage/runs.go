package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pitwall/runs"
)

const (
	fixedColumns    = "agent, task, cwd, project, isolation, fork_of, caller, workflow, step, created_at, tools, orders"
	changingColumns = "parent, conducted, state, attempt, model, model_from, thinking, thinking_from, context, context_limit, " +
		"fate, started_at, ended_at, reason, unresumable, notes, edits, thread, " + usageColumns
	runColumns = "id, " + fixedColumns + ", " + changingColumns
	unfinished = "state IN ('queued', 'running', 'landing', 'parked')"
)

func fixedFields(r *runs.Run) []any {
	return []any{
		&r.Agent, &r.Task, &r.Cwd, &r.Project, &r.Isolation, &r.ForkOf, &r.Caller, &r.Workflow, &r.Step,
		asMillis{&r.CreatedAt}, asJSON{&r.Tools}, asJSON{&r.Orders},
	}
}

func changingFields(r *runs.Run) []any {
	return append([]any{
		&r.Parent, &r.Conducted, &r.State, &r.Attempt, &r.Model, &r.ModelFrom, &r.Thinking, &r.ThinkingFrom, &r.Context.Tokens, &r.Context.Window,
		&r.Edits.Fate, asMillis{&r.StartedAt}, asMillis{&r.EndedAt}, &r.Reason, &r.Unresumable, asJSON{&r.Notes}, asJSON{&r.Edits}, asJSON{&r.Thread},
	}, usageFields(&r.Usage)...)
}

func runFields(r *runs.Run) []any {
	return slices.Concat(one(&r.ID), fixedFields(r), changingFields(r))
}

// Run gives one run, or a NotFound error.
func (s *Store) Run(ctx context.Context, id int64) (runs.Run, error) {
	found, err := s.list(ctx, runFields, "SELECT "+runColumns+" FROM runs WHERE id = ?", id)
	if err != nil {
		return runs.Run{}, err
	}
	if len(found) == 0 {
		return runs.Run{}, runs.Errorf(runs.NotFound, "There is no run #%d. `pitwall ls` lists the runs.", id)
	}
	return found[0], nil
}

// Filter picks runs. A zero field picks all.
type Filter struct {
	States  []runs.State
	Fates   []runs.Fate
	Parent  string
	Project string
	Limit   int
}

// Runs lists runs, newest first.
func (s *Store) Runs(ctx context.Context, f Filter) ([]runs.Run, error) {
	where, args := []string{"true"}, []any{}
	for _, term := range []struct {
		used bool
		sql  string
		arg  any
	}{
		{len(f.States) > 0, "state IN (SELECT value FROM json_each(?))", asJSON{f.States}},
		{len(f.Fates) > 0, "fate IN (SELECT value FROM json_each(?))", asJSON{f.Fates}},
		{f.Parent != "", "parent = ?", f.Parent},
		{f.Project != "", "project = ?", f.Project},
	} {
		if term.used {
			where, args = append(where, term.sql), append(args, term.arg)
		}
	}
	query := "SELECT " + runColumns + " FROM runs WHERE " + strings.Join(where, " AND ") + " ORDER BY id DESC"
	if f.Limit > 0 {
		query, args = query+" LIMIT ?", append(args, f.Limit)
	}
	return s.list(ctx, runFields, query, args...)
}

// SkipPast makes sure that no new run gets this id or a lower one.
func (s *Store) SkipPast(id int64) error {
	return s.transact(func(tx *writer) error {
		if _, err := tx.Exec("INSERT INTO sqlite_sequence SELECT 'runs', 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'runs')"); err != nil {
			return err
		}
		_, err := tx.Exec("UPDATE sqlite_sequence SET seq = ?1 WHERE name = 'runs' AND seq < ?1", id)
		return err
	})
}

// Change is everything that one step of a run commits together.
type Change struct {
	// Was is the run as last stored; the write is lost if its state or attempt has moved since.
	Was, Run runs.Run
	Moments  []runs.Moment
	Charges  []runs.Charge
	// Result gets its Usage here, from what earlier results have reported.
	Result *runs.Result
}

// ErrStale means that a write named a state or attempt that the run has left.
var ErrStale = errors.New("the run has changed meanwhile")

// Commit stores a change.
func (s *Store) Commit(c Change) error {
	return s.transact(func(tx *writer) error {
		if !c.Was.State.Live() && c.Run.State.Live() {
			if err := reopen(tx, c.Run.ID); err != nil {
				return err
			}
		}
		done, err := tx.Exec("UPDATE runs SET ("+changingColumns+") = ("+marks(changingColumns)+") WHERE id = ? AND state = ? AND attempt = ?",
			append(changingFields(&c.Run), c.Run.ID, c.Was.State, c.Was.Attempt)...)
		if err != nil {
			return err
		}
		if n, _ := done.RowsAffected(); n == 0 {
			return fmt.Errorf("store run #%d: %w", c.Run.ID, ErrStale)
		}
		for _, moment := range c.Moments {
			if err := addMoment(tx, moment); err != nil {
				return err
			}
		}
		for _, charge := range c.Charges {
			const columns = "run, attempt, at, model, " + usageColumns
			args := append([]any{c.Run.ID, c.Was.Attempt, asMillis{&charge.At}, charge.Model}, usageFields(&charge.Usage)...)
			if _, err := tx.Exec("INSERT INTO charges ("+columns+") VALUES ("+marks(columns)+")", args...); err != nil {
				return err
			}
		}
		if c.Result == nil {
			return nil
		}
		return addResult(tx, c.Run, *c.Result)
	})
}

// reopen lets a resumed run share its lease, and withdraws the news that it is parked if no parent has seen it.
func reopen(tx *writer, run int64) error {
	if _, err := tx.Exec("UPDATE runs SET lease_variant = '#' || id, swept = 0 WHERE id = ?", run); err != nil {
		return err
	}
	return withdrawParked(tx, run)
}

func withdrawParked(tx *writer, run int64) error {
	_, err := tx.Exec("DELETE FROM results WHERE run = ? AND pending AND state = 'parked' AND offered_to = ''", run)
	return err
}
