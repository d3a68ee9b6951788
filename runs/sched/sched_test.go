package sched

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pitwall/runs"
)

// world is a scheduler, with what each run has asked of it.
type world struct {
	Scheduler
	asked map[int64]Need
	next  int64
	// started are the runs that held a slot at the last check, and cold the providers that are cooling down.
	started map[int64]bool
	cold    map[string]bool
}

var provider = rapid.SampledFrom([]string{"x", "y"})

func (w *world) thaw(provider string) {
	delete(w.cold, provider)
	w.Thaw(provider)
}

func (w *world) ask(t *rapid.T, run int64) {
	need := Need{Run: run, Parent: rapid.SampledFrom([]string{"p", "q", "r"}).Draw(t, "parent"), Lane: rapid.SampledFrom([]string{"", "a", "b"}).Draw(t, "lane")}
	need.Slot = need.Lane == "" || rapid.Bool().Draw(t, "slot")
	if need.Slot {
		need.Provider = provider.Draw(t, "provider")
	} else if rapid.Bool().Draw(t, "consult") {
		need.Lane, need.Provider = "", provider.Draw(t, "provider")
	}
	w.asked[run] = need
	delete(w.started, run)
	w.Ask(need)
}

func (w *world) add(t *rapid.T) { w.next++; w.ask(t, w.next) }

func (w *world) release(run int64) {
	delete(w.asked, run)
	w.Release(run)
}

// admitted lists the runs that hold all they asked for, oldest first.
func (w *world) admitted() []int64 {
	waits := w.Waits()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.asked)), func(run int64) bool { _, waiting := waits[run]; return waiting })
}

func (w *world) check(t *rapid.T) {
	waits, lanes, slots := w.Waits(), map[string]int64{}, 0
	for run, need := range w.asked {
		if reason := waits[run].WaitReason; need.Lane != "" && reason != runs.LaneWait {
			if other := lanes[need.Lane]; other != 0 {
				t.Fatalf("#%d and #%d both hold lane %s", run, other, need.Lane)
			}
			lanes[need.Lane] = run
		}
		if need.Slot && waits[run].WaitReason == "" {
			if slots++; w.cold[need.Provider] && !w.started[run] {
				t.Fatalf("#%d got a slot while %s cools down", run, need.Provider)
			}
			w.started[run] = true
		}
		if reason := waits[run].WaitReason; reason == runs.Cooldown && !w.cold[need.Provider] || reason == "" && !need.Slot && w.cold[need.Provider] {
			t.Fatalf("#%d on %s waits for %q, and the cold providers are %v", run, need.Provider, reason, w.cold)
		}
	}
	busy, total := w.Slots()
	if slots != busy {
		t.Fatalf("%d runs have a slot, but %d slots are taken", slots, busy)
	}
	for run, wait := range waits {
		if wait.WaitReason == runs.LaneWait && wait.Blocker != lanes[w.asked[run].Lane] {
			t.Fatalf("#%d is said to wait behind #%d, which does not hold its lane", run, wait.Blocker)
		}
		if wait.WaitReason == runs.SlotWait && (busy < total || !slices.Contains(w.admitted(), wait.Blocker)) {
			t.Fatalf("#%d waits for a slot behind #%d, with %d of %d taken", run, wait.Blocker, busy, total)
		}
	}
}

func busyWorld(t *rapid.T) *world {
	w := &world{asked: map[int64]Need{}, started: map[int64]bool{}, cold: map[string]bool{}}
	w.Resize(rapid.IntRange(1, 4).Draw(t, "slots"))
	some := func(t *rapid.T) int64 { return rapid.Int64Range(1, w.next+1).Draw(t, "run") }
	t.Repeat(map[string]func(*rapid.T){
		"dispatch": w.add,
		"batch":    func(t *rapid.T) { w.add(t); w.add(t); w.add(t) },
		"stop":     func(t *rapid.T) { w.release(some(t)) },
		"ask again": func(t *rapid.T) {
			if run := some(t); run <= w.next {
				w.ask(t, run)
			}
		},
		"resize": func(t *rapid.T) { w.Resize(rapid.IntRange(1, 4).Draw(t, "slots")) },
		"cool": func(t *rapid.T) {
			name := provider.Draw(t, "provider")
			w.cold[name] = true
			w.Cool(name, 1)
		},
		"thaw": func(t *rapid.T) { w.thaw(provider.Draw(t, "provider")) },
		"":     w.check,
	})
	w.thaw("x")
	w.thaw("y")
	return w
}

func TestNoLaneHasTwoHoldersAndNothingDeadlocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for w := busyWorld(t); len(w.asked) > 0; w.check(t) {
			admitted := w.admitted()
			if len(admitted) == 0 {
				t.Fatalf("every run waits: %v", w.Waits())
			}
			w.release(rapid.SampledFrom(admitted).Draw(t, "finishes"))
		}
	})
}

func TestNobodyStarvesUnderEndlessArrivals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := busyWorld(t)
		last := w.next
		for steps, limit := 0, 40*(len(w.asked)+1); slices.ContainsFunc(slices.Collect(maps.Keys(w.asked)), func(run int64) bool { return run <= last }); steps++ {
			if steps > limit {
				t.Fatalf("a run still waits after %d others have finished: %v", steps, w.Waits())
			}
			w.add(t)
			w.release(w.admitted()[0])
		}
	})
}

func TestPlacesInTheSlotQueueComeTrue(t *testing.T) {
	var s Scheduler
	s.Resize(1)
	for run, parent := range []string{"big", "big", "big", "big", "small", "other", "small"} {
		s.Ask(Need{Run: int64(run + 1), Parent: parent, Slot: true})
	}
	promised, holder := s.Waits(), int64(1)
	for place, run := range []int64{2, 5, 6, 3, 7, 4} {
		s.Release(holder)
		if _, waiting := s.Waits()[run]; waiting || promised[run].Position != place+1 {
			t.Fatalf("#%d was promised place %d; at turn %d, waiting is %v", run, promised[run].Position, place+1, waiting)
		}
		holder = run
	}
}
