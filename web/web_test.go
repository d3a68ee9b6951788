package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pitwall/agents"
	"pitwall/runs"
)

func busyVisit(count int) Visit {
	v := Visit{URL: &url.URL{Path: "/"}, Now: time.Now()}
	for id := range count {
		run := runs.Run{ID: int64(id + 1), Agent: "scout", Task: "Look around", State: runs.Running, Usage: runs.Usage{Input: 1}}
		v.Team.Live = append(v.Team.Live, runs.View{Run: run, Activity: "writing"})
	}
	return v
}

func TestAStreamedWordSendsOnlyItsOwnLine(t *testing.T) {
	var mirror Mirror
	v := busyVisit(3)
	sent := func() (f frame) {
		message, err := mirror.Frame(t.Context(), Overview{}.Page(), v)
		if err == nil && message != nil {
			err = json.Unmarshal(message, &f)
		}
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	if first, second := sent(), sent(); len(first.Parts) == 0 || second.Title != "" {
		t.Fatalf("the first frame has %d parts, and the second is %+v", len(first.Parts), second)
	}
	v.Team.Live[1].Draft = "word"
	if parts := sent().Parts; len(parts) != 1 || parts[0].ID != "doing-2" {
		t.Errorf("sent %+v", parts)
	}
}

func BenchmarkOverviewFrame(b *testing.B) {
	var mirror Mirror
	v := busyVisit(32)
	page := Overview{Flow: NewFlow(nil, 0, v.Now)}.Page()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		for n := range v.Team.Live {
			v.Team.Live[n].Draft = fmt.Sprint("the words so far ", i)
		}
		_, _ = mirror.Frame(context.Background(), page, v)
	}
}

func TestATranscriptIsTheSameHoweverItArrives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var entries []runs.Entry
		for i, calls := range rapid.SliceOfN(rapid.IntRange(0, 3), 1, 10).Draw(t, "turns") {
			entries = append(entries, runs.Entry{Kind: runs.Answered, Text: "said"})
			for _, kind := range []runs.EntryKind{runs.Called, runs.Returned} {
				for call := range calls {
					entries = append(entries, runs.Entry{Kind: kind, Call: fmt.Sprint(i, call), Text: fmt.Sprint(kind, i, call)})
				}
			}
		}
		var inPieces, atOnce Transcript
		shown := map[int]row{}
		for piece := range slices.Chunk(entries, rapid.IntRange(1, 5).Draw(t, "size")) {
			for _, r := range inPieces.Add(piece).rows {
				shown[r.number] = r
			}
		}
		want := atOnce.Add(entries).rows
		for _, r := range want {
			if got := shown[r.number]; len(shown) != len(want) || got.Entry != r.Entry || r.Kind == runs.Called && *got.result != *r.result {
				t.Fatalf("row %d is %+v, want %+v", r.number, got, r)
			}
		}
	})
}

func TestTheTimelineNamesEachHolderOfALane(t *testing.T) {
	start := time.Now()
	at := func(run int64, second int, event runs.Event) runs.Moment {
		m := runs.Moment{Run: run, At: start.Add(time.Duration(second) * time.Second), Event: event}
		if event == runs.Wait {
			m.Detail, m.Blocker = string(runs.LaneWait), 1
		}
		return m
	}
	writer := func(id int64, isolation runs.Isolation) runs.Run {
		return runs.Run{ID: id, Tools: []string{"write"}, Isolation: isolation, State: runs.Completed}
	}
	l := NewLanes([]runs.Run{writer(1, runs.Shared), writer(2, runs.Shared), writer(3, runs.Worktree)}, []runs.Moment{
		at(1, 0, runs.Admit), at(1, 10, runs.Complete),
		at(2, 1, runs.Wait), at(2, 10, runs.Admit), at(2, 20, runs.Complete),
		at(3, 2, runs.Admit), at(3, 5, runs.Land), at(3, 5, runs.Wait), at(3, 20, runs.Admit), at(3, 21, runs.Complete),
	}, 0, start.Add(time.Hour))
	var waits []string
	for _, s := range l.runs[2].stretches {
		if s.kind == "waiting" {
			waits = append(waits, span(s.length())+s.behind())
		}
	}
	got := fmt.Sprintln(waits, l.worked, l.waited, len(l.slots), len(l.lanes[0].stretches), l.to.Sub(l.from))
	if want := "[5s behind #1 10s behind #2] 24s 24s 2 3 21s\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestTheOverviewHidesNothingThatAPersonAgreesTo(t *testing.T) {
	v := busyVisit(1)
	command := "ls # harmless\n" + strings.Repeat("x", 3000) + "\x1b]\nrm -r src"
	v.Team.Live[0].Dialog = &runs.Dialog{Method: "confirm", Title: command}
	var page strings.Builder
	again := Dispatch{Item: runs.Item{Agent: "gone"}, Roles: []agents.Role{{Name: "artisan"}}}
	if err := (Overview{Dispatch: again}).Page().Write(t.Context(), &page, v); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{strings.Replace(command, "\x1b", "‹U+001B›", 1), `<option selected value="gone">`} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page lacks %.60q", want)
		}
	}
}
