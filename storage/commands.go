package storage

import (
	"context"
	"slices"

	"pitwall/runs"
)

const (
	commandChanging = "outcome, ended_at, error, steps, output"
	commandColumns  = "line, project, tag, started_at, " + commandChanging
	commandSelect   = "SELECT id, " + commandColumns + " FROM commands "
	// commandsKept bounds the table, whose rows hold output.
	commandsKept = 2000
)

func commandChangingFields(r *runs.CommandRecord) []any {
	return []any{&r.Outcome, asMillis{&r.EndedAt}, &r.Error, asJSON{&r.Steps}, &r.Output}
}

func commandFields(r *runs.CommandRecord) []any {
	return slices.Concat([]any{&r.ID, &r.Line, &r.Project, &r.Tag, asMillis{&r.StartedAt}}, commandChangingFields(r))
}

// SaveCommand stores the record of a delivery command. A new one gets its id.
func (s *Store) SaveCommand(r *runs.CommandRecord) error {
	if r.ID != 0 {
		return s.exec("UPDATE commands SET ("+commandChanging+") = ("+marks(commandChanging)+") WHERE id = ?", append(commandChangingFields(r), r.ID)...)
	}
	return s.transact(func(tx *writer) error {
		err := tx.QueryRow("INSERT INTO commands ("+commandColumns+") VALUES ("+marks(commandColumns)+") RETURNING id", commandFields(r)[1:]...).Scan(&r.ID)
		if err == nil {
			_, err = tx.Exec("DELETE FROM commands WHERE id <= ?", r.ID-commandsKept)
		}
		return err
	})
}

// Commands lists the records of delivery commands, newest first; those below the id before, unless that is 0.
func (s *Store) Commands(ctx context.Context, before int64, limit int) ([]runs.CommandRecord, error) {
	return s.list(ctx, commandFields, commandSelect+"WHERE id < ?1 OR ?1 = 0 ORDER BY id DESC LIMIT ?2", before, limit)
}

// RunningCommands lists the records that have no end.
func (s *Store) RunningCommands(ctx context.Context) ([]runs.CommandRecord, error) {
	return s.list(ctx, commandFields, commandSelect+"WHERE outcome = 'running'")
}

// StepDone reports whether a command in the project has finished a step with this title.
func (s *Store) StepDone(ctx context.Context, project, title string) (bool, error) {
	found, err := s.list(ctx, one[int64], `SELECT commands.id FROM commands, json_each(steps)
		WHERE project = ? AND value ->> 'title' = ? AND value ->> 'outcome' = 'done' LIMIT 1`, project, title)
	return len(found) > 0, err
}
