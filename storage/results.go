package storage

import (
	"context"

	"pitwall/runs"
)

const resultColumns = "id, run, parent, pi, offered_to, at, state, urgency, model, usage, text"

func resultFields(r *runs.Result) []any {
	return []any{&r.ID, &r.Run, &r.Parent, &r.Pi, &r.OfferedTo, asMillis{&r.At}, &r.State, &r.Urgency, &r.Model, asJSON{&r.Usage}, &r.Text}
}

// unreported gives the usage of the run's family that no result has reported.
func unreported(tx *writer, run runs.Run) (runs.Usage, error) {
	members, id, spent := "?", run.ID, run.Usage
	if run.Workflow != 0 {
		members, id = workflowFamily, run.Workflow
	} else if len(run.Orders.Consults) > 0 {
		members = runFamily
	}
	if members != "?" {
		if err := tx.QueryRow(usageOf(members), id).Scan(usageFields(&spent)...); err != nil {
			return spent, err
		}
	}
	var reported runs.Usage
	err := tx.QueryRow(`
		SELECT coalesce(sum(usage ->> 'input'), 0), coalesce(sum(usage ->> 'output'), 0), coalesce(sum(usage ->> 'cacheRead'), 0),
		       coalesce(sum(usage ->> 'cacheWrite'), 0), total(usage ->> 'cost')
		FROM results WHERE run IN (`+members+")", id).Scan(usageFields(&reported)...)
	spent = spent.Minus(reported)
	spent.Cost = max(spent.Cost, 0) // rounding
	return spent, err
}

func addResult(tx *writer, run runs.Run, result runs.Result) (err error) {
	if result.Inner {
		result.Parent = ""
	} else if result.Usage, err = unreported(tx, run); err != nil {
		return err
	}
	const columns = resultColumns + ", pending"
	_, err = tx.Exec("INSERT INTO results ("+columns+") VALUES ("+marks(columns)+")", append(resultFields(&result), result.Parent != "")...)
	return err
}

// Pending lists the results that a parent has not acknowledged, oldest first.
func (s *Store) Pending(ctx context.Context, parent string) ([]runs.Result, error) {
	return s.list(ctx, resultFields, "SELECT "+resultColumns+" FROM results WHERE parent = ? AND pending ORDER BY seq", parent)
}

// Latest gives the newest result of each of the runs that has one, in the order of the ids.
func (s *Store) Latest(ctx context.Context, ids []int64) ([]runs.Result, error) {
	return s.list(ctx, resultFields, "SELECT "+resultColumns+` FROM results
		JOIN (SELECT key AS place, (SELECT max(seq) FROM results WHERE run = value) AS newest FROM json_each(?)) ON seq = newest
		ORDER BY place`, asJSON{ids})
}

// Offer records that results are being handed to a pi. It gives those that are still pending.
func (s *Store) Offer(ids []string, pi string) (offered []string, err error) {
	err = s.transact(func(tx *writer) error {
		const chosen = " WHERE pending AND id IN (SELECT value FROM json_each(?1))"
		if _, err := tx.Exec("UPDATE results SET offered_to = ?2"+chosen, asJSON{ids}, pi); err != nil {
			return err
		}
		return tx.QueryRow("SELECT json_group_array(id) FROM results"+chosen, asJSON{ids}).Scan(asJSON{&offered})
	})
	return offered, err
}

// Acknowledge ends the delivery of results that are in their parent's session.
func (s *Store) Acknowledge(parent string, ids []string) error {
	return s.exec("UPDATE results SET pending = false WHERE parent = ? AND pending AND id IN (SELECT value FROM json_each(?))", parent, asJSON{ids})
}
