package outbox

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pitwall/runs"
)

func TestEachResultHasExactlyOneConsumer(t *testing.T) {
	now := time.Now()
	rapid.Check(t, func(t *rapid.T) {
		pi := rapid.SampledFrom([]string{"", "a", "b", "c"})
		present := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"a", "b", "c"}), 1, 3, rapid.ID).Draw(t, "present")
		result := runs.Result{ID: "r", Pi: pi.Draw(t, "asker"), OfferedTo: pi.Draw(t, "offered to"), At: now}
		consumers := slices.DeleteFunc(slices.Clone(present), func(pi string) bool {
			return len(sortMail([]runs.Result{result}, pi, present, false, now, now).Due) == 0
		})
		if len(consumers) != 1 || slices.Contains(present, result.OfferedTo) && consumers[0] != result.OfferedTo {
			t.Fatalf("its consumers are %v", consumers)
		}
	})
}

func TestWhenResultsFallDue(t *testing.T) {
	now := time.Now()
	ago := func(id string, ms int, urgency runs.Urgency) runs.Result {
		return runs.Result{ID: id, Pi: "me", At: now.Add(-time.Duration(ms) * time.Millisecond), Urgency: urgency}
	}
	parked := func(id string, ms int) runs.Result {
		result := ago(id, ms, runs.Urgent)
		result.State = runs.Parked
		return result
	}
	living := runs.Result{ID: "a", Pi: fmt.Sprint(os.Getpid(), "-1")}
	for name, c := range map[string]struct {
		pending         []runs.Result
		more, restarted bool
		due             []string
	}{
		"the last success goes at once":          {pending: []runs.Result{ago("a", 0, runs.Routine)}, due: []string{"a"}},
		"a success waits for its fellows":        {pending: []runs.Result{ago("a", 100, runs.Routine)}, more: true},
		"but only for a lull":                    {pending: []runs.Result{ago("a", 500, runs.Routine)}, more: true, due: []string{"a"}},
		"and a trickle cannot hold it for ever":  {pending: []runs.Result{ago("a", 2100, runs.Routine), ago("b", 0, runs.Routine)}, more: true, due: []string{"a", "b"}},
		"a failure goes at once, behind it":      {pending: []runs.Result{ago("a", 1, runs.Routine), ago("b", 0, runs.Urgent)}, more: true, due: []string{"a", "b"}},
		"a living asker gets time to reconnect":  {pending: []runs.Result{living}, restarted: true},
		"a dead asker's result need not wait":    {pending: []runs.Result{{ID: "a", Pi: "0-1"}}, restarted: true, due: []string{"a"}},
		"news of a crash waits for all the news": {pending: []runs.Result{{ID: "a", Pi: "me", State: runs.Parked}}, restarted: true},
		"a later park waits for its fellows too": {pending: []runs.Result{parked("a", 500), parked("b", 100)}},
		"and they go together":                   {pending: []runs.Result{parked("a", 900), parked("b", 500)}, due: []string{"a", "b"}},
		"nor can a trickle of parks hold them":   {pending: []runs.Result{parked("a", 2100), parked("b", 0)}, due: []string{"a", "b"}},
		"a success and a park share a message":   {pending: []runs.Result{ago("a", 500, runs.Routine), parked("b", 100)}, more: true},
	} {
		settled := now
		if c.restarted {
			settled = now.Add(time.Second)
		}
		mail := sortMail(c.pending, "me", []string{"me"}, c.more, settled, now)
		if !slices.Equal(mail.Due, c.due) || mail.Recheck.After(now) != (c.due == nil) {
			t.Errorf("%s: due %v, recheck in %v", name, mail.Due, mail.Recheck.Sub(now))
		}
	}
}
