package storage

import "context"

// Trust is a person's approval of a project, as its commands were then.
type Trust struct {
	Project string `json:"project"`
	Digest  string `json:"digest"`
}

// Trusted lists the projects that a person has trusted.
func (s *Store) Trusted(ctx context.Context) ([]Trust, error) {
	return s.list(ctx, func(t *Trust) []any { return []any{&t.Project, &t.Digest} }, "SELECT project, digest FROM trust ORDER BY project")
}

// Trust stores an approval in place of any earlier one.
func (s *Store) Trust(t Trust) error {
	return s.exec("INSERT OR REPLACE INTO trust VALUES (?, ?, ?)", t.Project, t.Digest, now())
}

// Distrust takes an approval back.
func (s *Store) Distrust(project string) error {
	return s.exec("DELETE FROM trust WHERE project = ?", project)
}
