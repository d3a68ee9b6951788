package web

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"pitwall/runs"
)

// lull is the pause after which earlier runs are no longer part of the latest activity.
const lull = 10 * time.Minute

// Lanes is the timeline.
type Lanes struct {
	// Range is the span that was asked for, as in the query; empty for the latest activity.
	Range string
	// Partial is true when the span holds more runs than are shown.
	Partial bool

	from, to       time.Time
	slots, lanes   []track
	runs           []track
	worked, waited time.Duration
	longest        stretch
}

// stretch is a time in which a run did one thing.
type stretch struct {
	run      *runs.Run
	from, to time.Time
	// kind is "running", "landing" or "waiting".
	kind       string
	reason     runs.WaitReason
	blocker    int64
	slot, lane bool
}

// track is one line of the timeline.
type track struct {
	label          string
	run            *runs.Run
	stretches      []stretch
	worked, waited time.Duration
}

// stretchesOf follows a run's moments. The last stretch of a live run ends now.
func stretchesOf(run *runs.Run, moments []runs.Moment, now time.Time) (all []stretch) {
	var open *stretch
	landing := false
	for _, m := range moments {
		next := &stretch{run: run, from: m.At, to: now}
		switch m.Event {
		case runs.Wait:
			next.kind, next.reason, next.blocker = "waiting", runs.WaitReason(m.Detail), m.Blocker
		case runs.Admit:
			if next.kind, next.lane = "landing", true; !landing {
				next.kind, next.slot, next.lane = "running", true, run.Writer() && run.Isolation == runs.Shared
			}
			if run.Caller != 0 { // a consult borrows its caller's
				next.slot, next.lane = false, false
			}
		case runs.Land:
			next.kind, landing = "landing", true
		case runs.Dispatch, runs.Resume, runs.Complete, runs.Fail, runs.Stop, runs.Park:
			next, landing = nil, false
		default:
			continue
		}
		if open != nil {
			open.to = m.At
			all = append(all, *open)
		}
		open = next
	}
	if open != nil && run.State.Live() {
		all = append(all, *open)
	}
	return all
}

// NewLanes lays out the runs' moments over the span that ends now. With no span it fits the latest activity.
func NewLanes(all []runs.Run, moments []runs.Moment, span time.Duration, now time.Time) Lanes {
	byRun := map[int64][]runs.Moment{}
	for _, m := range moments {
		byRun[m.Run] = append(byRun[m.Run], m)
	}
	var stretches []stretch
	for i := range all {
		stretches = append(stretches, stretchesOf(&all[i], byRun[all[i].ID], now)...)
	}
	slices.SortStableFunc(stretches, func(a, b stretch) int { return a.from.Compare(b.from) })
	l := Lanes{from: now.Add(-span), to: now}
	if span == 0 {
		l.from, l.to = latestActivity(stretches)
	}
	lanes, tracks := map[string]*track{}, map[int64]*track{}
	for _, s := range stretches {
		if s.to.Before(l.from) {
			continue
		}
		if s.from.Before(l.from) {
			s.from = l.from
		}
		if tracks[s.run.ID] == nil {
			tracks[s.run.ID] = &track{run: s.run}
		}
		for _, piece := range s.byHolder(stretches) {
			tracks[s.run.ID].add(piece)
		}
		if s.slot {
			l.seat(s)
		}
		if s.lane {
			if lanes[s.run.Project] == nil {
				lanes[s.run.Project] = &track{label: folder(s.run.Project)}
			}
			lanes[s.run.Project].add(s)
		}
		if s.kind == "waiting" && s.length() > l.longest.length() {
			l.longest = s
		}
	}
	for _, project := range slices.Sorted(maps.Keys(lanes)) {
		l.lanes = append(l.lanes, *lanes[project])
	}
	for _, id := range slices.Sorted(maps.Keys(tracks)) {
		t := tracks[id]
		l.runs, l.worked, l.waited = append(l.runs, *t), l.worked+t.worked, l.waited+t.waited
	}
	return l
}

// byHolder cuts a wait for a lane where the lane passes to another writer in the checkout, since a
// moment names only the first. all is in the order of the starts.
func (s stretch) byHolder(all []stretch) (pieces []stretch) {
	const most = 8
	if s.reason != runs.LaneWait {
		return []stretch{s}
	}
	for _, holder := range all {
		if holder.lane && holder.slot && holder.run.Project == s.run.Project && holder.run != s.run && holder.run.ID != s.blocker &&
			holder.from.After(s.from) && holder.from.Before(s.to) && len(pieces) < most {
			before := s
			before.to, s.from, s.blocker = holder.from, holder.from, holder.run.ID
			pieces = append(pieces, before)
		}
	}
	return append(pieces, s)
}

// latestActivity takes stretches in the order of their starts.
func latestActivity(stretches []stretch) (from, to time.Time) {
	for _, s := range stretches {
		if to.IsZero() || s.from.Sub(to) > lull {
			from = s.from
		}
		if s.to.After(to) {
			to = s.to
		}
	}
	return from, from.Add(max(to.Sub(from), 10*time.Second))
}

// seat puts a stretch in the first slot that is free. Slots are alike, so the engine does not number them.
func (l *Lanes) seat(s stretch) {
	// A run gives up its slot an instant before it records that.
	const slack = 250 * time.Millisecond
	i := slices.IndexFunc(l.slots, func(t track) bool { return t.stretches[len(t.stretches)-1].to.Sub(s.from) <= min(slack, s.length()/2) })
	if i < 0 {
		i, l.slots = len(l.slots), append(l.slots, track{label: fmt.Sprint("Slot ", len(l.slots)+1)})
	}
	l.slots[i].add(s)
}

func (t *track) add(s stretch) {
	if t.stretches = append(t.stretches, s); s.kind == "waiting" {
		t.waited += s.length()
	} else {
		t.worked += s.length()
	}
}

func (s stretch) length() time.Duration { return s.to.Sub(s.from) }

func (s stretch) behind() string { return when(s.blocker != 0, fmt.Sprint(" behind #", s.blocker)) }

// label is written in the stretch's bar. A run's number comes first, since a narrow bar cuts off the rest.
func (l Lanes) label(s stretch, onOwnTrack bool) string {
	var number, rest string
	switch {
	case s.kind == "waiting" && s.blocker == 0:
		rest = when(s.reason == runs.Cooldown, "rate limit")
	case s.kind == "waiting":
		number, rest = fmt.Sprint("#", s.blocker), map[runs.WaitReason]string{runs.LaneWait: " has the lane", runs.SlotWait: " has a slot"}[s.reason]
	case onOwnTrack:
		number = span(s.length())
	default:
		number, rest = fmt.Sprint("#", s.run.ID), " "+runs.Line(s.run.Agent, 40)
	}
	// This is about how many characters fit on a wide screen.
	room := int(110*s.length().Seconds()/l.seconds()) - 1
	return when(len(number) <= room, number) + when(len(number+rest) <= room, rest)
}

func (s stretch) describe() string {
	what := s.kind
	if s.kind == "waiting" {
		what += " for " + cmp.Or(waitWords[s.reason], "its start") + s.behind()
	}
	return fmt.Sprintf("%s: %s, %s from %s", name(*s.run), what, span(s.length()), s.from.Format(time.TimeOnly))
}

// at and width place a stretch. The briefest still shows.
func (l Lanes) at(s stretch) string {
	return share(min(s.from.Sub(l.from).Seconds(), .996*l.seconds()), l.seconds())
}

func (l Lanes) width(s stretch) string {
	return share(max(s.length().Seconds(), .004*l.seconds()), l.seconds())
}

func (l Lanes) seconds() float64 { return l.to.Sub(l.from).Seconds() }

func (l Lanes) ticks() (labels []string) {
	layout := time.TimeOnly
	if l.to.Sub(l.from) > 10*time.Minute {
		layout = "15:04"
	}
	for i := range 5 {
		labels = append(labels, l.from.Add(l.to.Sub(l.from)*time.Duration(i)/4).Format(layout))
	}
	return labels
}

// Page gives the page.
func (l Lanes) Page() Page { return Page{Title: "Lanes", Section: "/lanes", Body: lanesPage(l)} }

// Shows reports whether the timeline has this many runs.
func (l Lanes) Shows(n int) bool { return len(l.runs) >= n }
