package storage

import (
	"context"
	"time"

	"pitwall/runs"
)

// A family is the runs that are paid for together: a run, or a workflow's steps, with their consults at any depth.
// Each of these queries takes one id and gives the ids of a family.
const (
	withConsults   = " UNION ALL SELECT runs.id FROM family JOIN runs ON caller = family.id AND caller != 0) SELECT id FROM family"
	runFamily      = "WITH RECURSIVE family (id) AS (SELECT ?" + withConsults
	workflowFamily = "WITH RECURSIVE family (id) AS (SELECT id FROM runs WHERE workflow = ? AND workflow != 0" + withConsults
)

func usageOf(family string) string {
	return `SELECT coalesce(sum(input), 0), coalesce(sum(output), 0), coalesce(sum(cache_read), 0), coalesce(sum(cache_write), 0), total(cost)
		FROM runs WHERE id IN (` + family + ")"
}

func (s *Store) familyUsage(ctx context.Context, family string, id int64) (usage runs.Usage, err error) {
	err = s.read.QueryRowContext(ctx, usageOf(family), id).Scan(usageFields(&usage)...)
	return usage, s.explain(err)
}

// RunUsage gives the usage of a run and its consults.
func (s *Store) RunUsage(ctx context.Context, run int64) (runs.Usage, error) {
	return s.familyUsage(ctx, runFamily, run)
}

// WorkflowUsage gives the usage of a workflow's steps and their consults.
func (s *Store) WorkflowUsage(ctx context.Context, workflow int64) (runs.Usage, error) {
	return s.familyUsage(ctx, workflowFamily, workflow)
}

// Consults lists a run's consults and theirs, oldest first.
func (s *Store) Consults(ctx context.Context, run int64) ([]runs.Run, error) {
	return s.list(ctx, runFields, "SELECT "+runColumns+" FROM runs WHERE id IN ("+runFamily+") AND id != ? ORDER BY id", run, run)
}

// CostSince gives what all runs have cost from a time on.
func (s *Store) CostSince(ctx context.Context, since time.Time) (usd float64, err error) {
	err = s.read.QueryRowContext(ctx, "SELECT total(cost) FROM charges WHERE at >= ?", since.UnixMilli()).Scan(&usd)
	return usd, s.explain(err)
}
