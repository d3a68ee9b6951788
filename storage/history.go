package storage

import (
	"context"

	"pitwall/runs"
)

const momentColumns = "run, at, event, attempt, blocker, detail"

func momentFields(m *runs.Moment) []any {
	return []any{&m.Run, asMillis{&m.At}, &m.Event, &m.Attempt, &m.Blocker, &m.Detail}
}

func addMoment(tx *writer, m runs.Moment) error {
	_, err := tx.Exec("INSERT INTO moments ("+momentColumns+") VALUES ("+marks(momentColumns)+")", momentFields(&m)...)
	return err
}

// Moments gives a run's history, oldest first.
func (s *Store) Moments(ctx context.Context, run int64) ([]runs.Moment, error) {
	return s.list(ctx, momentFields, "SELECT "+momentColumns+" FROM moments WHERE run = ? ORDER BY id", run)
}

// Attempts gives a run's attempts, each with its own usage.
func (s *Store) Attempts(ctx context.Context, run int64) ([]runs.Attempt, error) {
	fields := func(a *runs.Attempt) []any {
		return append([]any{&a.Number, &a.Model, asMillis{&a.StartedAt}}, usageFields(&a.Usage)...)
	}
	return s.list(ctx, fields, `
		SELECT m.attempt, m.detail, m.at, coalesce(sum(input), 0), coalesce(sum(output), 0),
		       coalesce(sum(cache_read), 0), coalesce(sum(cache_write), 0), total(cost)
		FROM moments m LEFT JOIN charges c ON c.run = m.run AND c.attempt = m.attempt
		WHERE m.run = ? AND m.event = ? GROUP BY m.id ORDER BY m.id`, run, runs.Start)
}
