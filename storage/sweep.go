package storage

import (
	"context"
	"time"
)

// Depth is how much of a run's files clean-up has removed.
type Depth int

// The depths.
const (
	ResultFiles Depth = 1
	AllFiles    Depth = 2
)

// Sweepable lists the runs not yet swept to the depth that ended before the time, or that have
// more than keep later ones in their project. It leaves out any that a record, a parent or a workflow still claims.
func (s *Store) Sweepable(ctx context.Context, depth Depth, before time.Time, keep int) ([]int64, error) {
	return s.list(ctx, one[int64], `
		SELECT id FROM (
			SELECT id, ended_at, fate, row_number() OVER (PARTITION BY project ORDER BY ended_at DESC, id DESC) AS place
			FROM runs WHERE swept < 2 AND swept < ? AND NOT `+unfinished+`
		) AS ended
		WHERE (ended_at < ? OR place > ?) AND fate != 'kept'
		  AND NOT EXISTS (SELECT 1 FROM results WHERE run = ended.id AND pending)
		  AND id NOT IN (SELECT runs.id FROM workflows JOIN runs ON workflow = workflows.id AND workflow != 0
		                 WHERE workflows.state IN ('running', 'parked'))`, depth, before.UnixMilli(), keep)
}

// Swept records that the run's files are gone to the depth.
func (s *Store) Swept(run int64, depth Depth) error {
	return s.exec("UPDATE runs SET swept = ? WHERE id = ?", depth, run)
}
