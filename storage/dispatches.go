package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"pitwall/runs"
)

// Candidate is a run that wants to be stored.
type Candidate struct {
	Index int
	Run   runs.Run
	// Variant lets candidates of one dispatch share a lease when theirs differ.
	Variant string
}

// Dispatch is what came of one request.
type Dispatch struct {
	Runs     []int64
	Rejected []runs.Rejection
}

// Dispatched finds an earlier dispatch by its key.
func (s *Store) Dispatched(ctx context.Context, key string) (Dispatch, bool, error) {
	found, err := s.list(ctx, func(d *Dispatch) []any { return []any{asJSON{&d.Runs}, asJSON{&d.Rejected}} },
		"SELECT runs, rejected FROM dispatches WHERE key = ?", key)
	if err != nil || len(found) == 0 {
		return Dispatch{}, false, err
	}
	return found[0], true, nil
}

// Dispatch stores each candidate whose lease is free, sets its ID, and rejects the others.
func (s *Store) Dispatch(key string, candidates []Candidate, rejected []runs.Rejection) (Dispatch, error) {
	d := Dispatch{Rejected: rejected}
	err := s.transact(func(tx *writer) error { return d.add(tx, key, candidates) })
	return d, err
}

func (d *Dispatch) add(tx *writer, key string, candidates []Candidate) error {
	for i := range candidates {
		c := &candidates[i]
		refusal, err := checkLease(tx, c, d.Runs)
		if err != nil {
			return err
		}
		if refusal != "" {
			d.Rejected = append(d.Rejected, runs.Rejection{Index: c.Index, Error: refusal})
			continue
		}
		if err := addRun(tx, c); err != nil {
			return err
		}
		d.Runs = append(d.Runs, c.Run.ID)
	}
	slices.SortFunc(d.Rejected, func(a, b runs.Rejection) int { return a.Index - b.Index })
	if len(d.Runs) == 0 {
		return nil
	}
	_, err := tx.Exec("INSERT INTO dispatches VALUES (?, ?, ?, ?)", key, now(), asJSON{d.Runs}, asJSON{d.Rejected})
	return err
}

func checkLease(tx *writer, c *Candidate, siblings []int64) (refusal string, err error) {
	if c.Run.ForkOf != 0 || c.Run.Caller != 0 {
		return "", nil
	}
	firstSibling := int64(1<<63 - 1)
	if len(siblings) > 0 {
		firstSibling = siblings[0]
	}
	var owner runs.Run
	err = tx.QueryRow("SELECT id, agent, state FROM runs WHERE lease = ? AND caller = 0 AND "+unfinished+" AND (id < ? OR lease_variant = ?)",
		c.Run.Lease(), firstSibling, c.Variant).Scan(&owner.ID, &owner.Agent, &owner.State)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return fmt.Sprintf("Run #%d (%s, %s) already has this task in %s. %s", owner.ID, owner.Agent, owner.State, c.Run.Cwd, nextStep(owner.State)), err
}

// nextStep is what to do about the owner of a lease.
func nextStep(owner runs.State) string {
	if owner == runs.Parked {
		return "Resume it or stop it."
	}
	return "Wait for its result, steer it or stop it."
}

func addRun(tx *writer, c *Candidate) error {
	const columns = "lease, lease_variant, " + fixedColumns + ", " + changingColumns
	args := slices.Concat([]any{c.Run.Lease(), c.Variant}, fixedFields(&c.Run), changingFields(&c.Run))
	if err := tx.QueryRow("INSERT INTO runs ("+columns+") VALUES ("+marks(columns)+") RETURNING id", args...).Scan(&c.Run.ID); err != nil {
		return err
	}
	return addMoment(tx, runs.Moment{Run: c.Run.ID, At: c.Run.CreatedAt, Event: runs.Dispatch})
}

// ForgetDispatches drops the keys that no client can still be retrying.
func (s *Store) ForgetDispatches(before time.Time) error {
	return s.exec("DELETE FROM dispatches WHERE at < ?", before.UnixMilli())
}
