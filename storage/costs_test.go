package storage

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pitwall/runs"
)

func TestTheRollupEqualsTheCharges(t *testing.T) {
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "db"))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		candidates := []Candidate{{Run: runs.Run{Agent: "scout", Task: rand.Text(), State: runs.Queued}}}
		_, err := s.Dispatch(rand.Text(), candidates, nil)
		must(err)
		run := candidates[0].Run
		for range rapid.IntRange(1, 3).Draw(t, "commits") {
			was := run
			run.State = rapid.SampledFrom(runs.States).Draw(t, "state")
			run.Edits.Fate = rapid.SampledFrom([]runs.Fate{runs.NoEdits, runs.Direct, runs.Landed, runs.Kept, runs.Discarded}).Draw(t, "fate")
			charge := runs.Charge{At: time.Now().AddDate(0, 0, -rapid.IntRange(0, 9).Draw(t, "age")), Model: "m", Usage: runs.Usage{Input: 3, Cost: .25}}
			must(s.Commit(Change{Was: was, Run: run, Charges: []runs.Charge{charge}}))
		}
		costs, err := s.Costs(ctx, 7)
		must(err)
		want, err := s.list(ctx, spendFields, "SELECT outcome, count(*), sum(c.input), 0, 0, 0, sum(c.cost) FROM charges c JOIN runs ON runs.id = run "+
			"WHERE at >= ? GROUP BY outcome ORDER BY 2 DESC, 1", localMidnight(-6).UnixMilli())
		must(err)
		var total int64
		for _, outcome := range want {
			total += outcome.Requests
		}
		if fmt.Sprint(costs.Outcomes) != fmt.Sprint(want) || costs.Total.Requests != total {
			t.Fatalf("got %v of %d, want %v", costs.Outcomes, costs.Total.Requests, want)
		}
	})
}

func localMidnight(days int) time.Time {
	year, month, day := time.Now().Date()
	return time.Date(year, month, day+days, 0, 0, 0, 0, time.Local)
}
