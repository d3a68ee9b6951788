package storage

import (
	"context"
	"slices"
	"time"

	"pitwall/runs"
)

const usageSums = "sum(input), sum(output), sum(cache_read), sum(cache_write), sum(cost)"

func spendFields(s *runs.Spend) []any {
	return append([]any{&s.Name, &s.Requests}, usageFields(&s.Usage)...)
}

// lastDays names the local days up to today, oldest first.
func lastDays(n int) []string {
	year, month, day := time.Now().Date()
	days := make([]string, n)
	for i := range days {
		days[i] = time.Date(year, month, day-n+1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	return days
}

// DailySpend gives the spend of each of the last local days, today's last.
func (s *Store) DailySpend(ctx context.Context, days int) ([]runs.Spend, error) {
	names := lastDays(days)
	spent, err := s.list(ctx, spendFields, "SELECT day, sum(requests), "+usageSums+" FROM spend WHERE cut = 'model' AND day >= ? GROUP BY day", names[0])
	all := make([]runs.Spend, days)
	for i, name := range names {
		all[i].Name = name
	}
	for _, day := range spent {
		// A day can lie ahead after a move to a time zone further west.
		i, _ := slices.BinarySearch(names, day.Name)
		into := &all[min(i, days-1)]
		into.Requests, into.Usage = into.Requests+day.Requests, into.Plus(day.Usage)
	}
	return all, err
}

// Costs reports on the last local days, today included.
func (s *Store) Costs(ctx context.Context, days int) (c runs.Costs, err error) {
	if c.Days, err = s.DailySpend(ctx, days); err != nil {
		return c, err
	}
	c.Total.Name = "total"
	for _, day := range c.Days {
		c.Total.Requests, c.Total.Usage = c.Total.Requests+day.Requests, c.Total.Plus(day.Usage)
	}
	for cut, into := range map[string]*[]runs.Spend{"project": &c.Projects, "role": &c.Roles, "model": &c.Models, "outcome": &c.Outcomes} {
		*into, err = s.list(ctx, spendFields, "SELECT name, sum(requests), "+usageSums+
			" FROM spend WHERE cut = ? AND day >= ? AND requests > 0 GROUP BY name ORDER BY sum(cost) DESC, name", cut, c.Days[0].Name)
		if err != nil {
			return c, err
		}
	}
	return c, nil
}

// Expenses lists the spend of the last local days by day, run and model, each with the start of its task.
func (s *Store) Expenses(ctx context.Context, days int) ([]runs.Expense, error) {
	fields := func(e *runs.Expense) []any {
		return append([]any{&e.Day, &e.Run, &e.Model}, append(usageFields(&e.Usage), &e.Project, &e.Agent, &e.Outcome, &e.Task)...)
	}
	return s.list(ctx, fields, `
		SELECT c.*, project, agent, outcome, substr(task, 1, 200)
		FROM (SELECT day, run, model, `+usageSums+` FROM charges WHERE day >= ? GROUP BY day, run, model) AS c
		JOIN runs ON id = run ORDER BY day, run`, lastDays(days)[0])
}

// Pulses gives each run's usage since a time, in steps, oldest first.
func (s *Store) Pulses(ctx context.Context, since time.Time, step time.Duration) ([]runs.Pulse, error) {
	fields := func(p *runs.Pulse) []any { return append([]any{&p.Run, asMillis{&p.At}}, usageFields(&p.Usage)...) }
	return s.list(ctx, fields, "SELECT run, at / ?1 * ?1 AS began, "+usageSums+" FROM charges WHERE at >= ?2 GROUP BY began, run ORDER BY began",
		step.Milliseconds(), since.UnixMilli())
}

// LatestCharges gives a run's last model requests, oldest first.
func (s *Store) LatestCharges(ctx context.Context, run int64, limit int) ([]runs.Charge, error) {
	fields := func(c *runs.Charge) []any { return append([]any{asMillis{&c.At}, &c.Model}, usageFields(&c.Usage)...) }
	charges, err := s.list(ctx, fields, "SELECT at, model, "+usageColumns+" FROM charges WHERE run = ? ORDER BY id DESC LIMIT ?", run, limit)
	slices.Reverse(charges)
	return charges, err
}
