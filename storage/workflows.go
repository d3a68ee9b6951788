package storage

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"pitwall/runs"
)

const (
	flowChanging = "state, parent, pi, bearer, key, ended_at, reason, plan"
	flowColumns  = "kind, width, lease, created_at, later, " + flowChanging
	flowSelect   = "SELECT id, width + json_array_length(later), " + flowColumns
)

func flowChangingFields(w *runs.Workflow) []any {
	return []any{&w.State, &w.Parent, &w.Pi, &w.Bearer, &w.Key, asMillis{&w.EndedAt}, &w.Reason, asJSON{&w.Plan}}
}

func flowFields(w *runs.Workflow) []any {
	return slices.Concat([]any{&w.ID, &w.Length, &w.Kind, &w.Width, &w.Lease, asMillis{&w.CreatedAt}, asJSON{&w.Later}}, flowChangingFields(w))
}

// DispatchWorkflow stores a workflow and its first runs, all or none, and sets their ids.
func (s *Store) DispatchWorkflow(key string, w *runs.Workflow, candidates []Candidate) (d Dispatch, err error) {
	err = s.transact(func(tx *writer) error {
		var owner runs.Workflow
		err := tx.QueryRow("SELECT id, state FROM workflows WHERE state IN ('running', 'parked') AND lease = ?", w.Lease).Scan(&owner.ID, &owner.State)
		if err == nil {
			return runs.Errorf(runs.Refused, "Workflow %s (%s) already has these tasks. %s", owner.Name(), owner.State, nextStep(owner.State))
		} else if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		err = tx.QueryRow("INSERT INTO workflows ("+flowColumns+") VALUES ("+marks(flowColumns)+") RETURNING id", flowFields(w)[2:]...).Scan(&w.ID)
		if err != nil {
			return err
		}
		for i := range candidates {
			candidates[i].Run.Workflow = w.ID
		}
		if err = d.add(tx, key, candidates); err != nil || len(d.Rejected) == 0 {
			return err
		}
		return runs.Errorf(runs.Refused, "Nothing started. Step %d: %s", d.Rejected[0].Index+1, d.Rejected[0].Error)
	})
	return d, err
}

// Workflow gives one workflow, or a NotFound error.
func (s *Store) Workflow(ctx context.Context, id int64) (runs.Workflow, error) {
	found, err := s.list(ctx, flowFields, flowSelect+" FROM workflows WHERE id = ?", id)
	if err != nil {
		return runs.Workflow{}, err
	}
	if len(found) == 0 {
		return runs.Workflow{}, runs.Errorf(runs.NotFound, "There is no workflow w%d. `pitwall workflow ls` lists them.", id)
	}
	return found[0], nil
}

// LatestWorkflow gives the newest workflow with a lease, or else the zero value.
func (s *Store) LatestWorkflow(ctx context.Context, lease string) (runs.Workflow, error) {
	found, err := s.list(ctx, flowFields, flowSelect+" FROM workflows WHERE lease = ? ORDER BY id DESC LIMIT 1", lease)
	return append(found, runs.Workflow{})[0], err
}

// Workflows lists so many of the latest workflows and every unfinished one, newest first.
func (s *Store) Workflows(ctx context.Context, latest int) ([]runs.Workflow, error) {
	return s.list(ctx, flowFields, flowSelect+` FROM workflows
		WHERE state IN ('running', 'parked') OR id IN (SELECT id FROM workflows ORDER BY id DESC LIMIT ?) ORDER BY id DESC`, latest)
}

// Unapproved lists the plans that wait for a person's approval.
func (s *Store) Unapproved(ctx context.Context) ([]runs.Workflow, error) {
	return s.list(ctx, flowFields, flowSelect+` FROM workflows
		WHERE state = 'parked' AND plan ->> 'digest' IS NOT NULL AND NOT plan ->> 'approved' ORDER BY id DESC`)
}

// Steps lists the steps of a workflow that have started, in order.
func (s *Store) Steps(ctx context.Context, workflow int64) ([]runs.Run, error) {
	return s.list(ctx, runFields, "SELECT "+runColumns+" FROM runs WHERE workflow = ? AND workflow != 0 ORDER BY step", workflow)
}

// CommitWorkflow stores a workflow, with its result if it has come to rest.
// For one that runs again, it withdraws the news that it is parked if no parent has seen that.
func (s *Store) CommitWorkflow(w runs.Workflow, result *runs.Result) error {
	return s.transact(func(tx *writer) error {
		_, err := tx.Exec("UPDATE workflows SET ("+flowChanging+") = ("+marks(flowChanging)+") WHERE id = ?", append(flowChangingFields(&w), w.ID)...)
		switch {
		case err != nil:
			return err
		case result == nil:
			return withdrawParked(tx, w.Bearer)
		}
		return addResult(tx, runs.Run{Workflow: w.ID}, *result)
	})
}
