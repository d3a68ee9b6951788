// Package sched decides who gets the process slots and the repository lanes, and what everyone
// else is waiting for. It is pure: the caller supplies the locking.
//
// A run takes its lane before its slot and never waits for a lane while it holds a slot, so there
// is no deadlock. Lanes go first come, first served, and slots to each parent in turn, so nobody starves.
package sched

import (
	"slices"

	"pitwall/runs"
)

// Need is what a run must hold to take its next step.
type Need struct {
	Run    int64
	Parent string
	Lane   string // empty for none
	Slot   bool
	// Provider must not be cooling down. It is empty for a step that asks no model.
	Provider string
}

// Scheduler is ready for use as its zero value, with no slots.
type Scheduler struct {
	slots   int
	holders []int64           // of slots, oldest first
	lanes   map[string][]Need // the first of each queue holds the lane
	turns   []*line           // parents that wait for a slot, next to be served first
	needs   map[int64]Need
	cooling map[string]int64 // by provider, the run that met its rate limit
}

type line struct {
	parent string
	runs   []int64
}

// Resize sets the number of slots. Runs beyond a smaller number keep theirs.
func (s *Scheduler) Resize(slots int) {
	s.slots = slots
	s.fillSlots()
}

// Cool gives no slot to a run on the provider until Thaw. Such runs keep their places, and others pass them.
func (s *Scheduler) Cool(provider string, blocker int64) {
	if s.cooling == nil {
		s.cooling = map[string]int64{}
	}
	s.cooling[provider] = blocker
}

// Thaw ends a provider's cool-down.
func (s *Scheduler) Thaw(provider string) {
	delete(s.cooling, provider)
	s.fillSlots()
}

func (s *Scheduler) ready(run int64) bool {
	_, cooling := s.cooling[s.needs[run].Provider]
	return !cooling
}

// Slots gives how many are in use, and how many there are.
func (s *Scheduler) Slots() (busy, total int) { return len(s.holders), s.slots }

// Ask queues a need in place of whatever the run held or waited for.
func (s *Scheduler) Ask(need Need) {
	s.Release(need.Run)
	if s.needs == nil {
		s.needs, s.lanes = map[int64]Need{}, map[string][]Need{}
	}
	s.needs[need.Run] = need
	if need.Lane != "" {
		s.lanes[need.Lane] = append(s.lanes[need.Lane], need)
	}
	if need.Lane == "" || len(s.lanes[need.Lane]) == 1 {
		s.queueForSlot(need)
	}
	s.fillSlots()
}

// Release gives up whatever the run holds or waits for.
func (s *Scheduler) Release(run int64) {
	need, known := s.needs[run]
	if !known {
		return
	}
	delete(s.needs, run)
	isRun := func(id int64) bool { return id == run }
	s.holders = slices.DeleteFunc(s.holders, isRun)
	if l := s.lineOf(need.Parent); l != nil {
		l.runs = slices.DeleteFunc(l.runs, isRun)
	}
	s.turns = slices.DeleteFunc(s.turns, func(l *line) bool { return len(l.runs) == 0 })
	if need.Lane != "" {
		s.leaveLane(need)
	}
	s.fillSlots()
}

func (s *Scheduler) leaveLane(need Need) {
	place := slices.Index(s.lanes[need.Lane], need)
	queue := slices.Delete(s.lanes[need.Lane], place, place+1)
	if len(queue) == 0 {
		delete(s.lanes, need.Lane)
		return
	}
	s.lanes[need.Lane] = queue
	if place == 0 {
		s.queueForSlot(queue[0])
	}
}

func (s *Scheduler) queueForSlot(need Need) {
	if !need.Slot {
		return
	}
	l := s.lineOf(need.Parent)
	if l == nil {
		l = &line{parent: need.Parent}
		s.turns = append(s.turns, l)
	}
	// A lane's holder keeps landings waiting, so it passes its parent's laneless runs: all but
	// the first, which therefore cannot be passed for ever.
	place := len(l.runs)
	if need.Lane != "" {
		if first := slices.IndexFunc(l.runs, func(id int64) bool { return s.needs[id].Lane == "" }); first >= 0 {
			place = first + 1
		}
	}
	l.runs = slices.Insert(l.runs, place, need.Run)
}

func (s *Scheduler) lineOf(parent string) *line {
	for _, l := range s.turns {
		if l.parent == parent {
			return l
		}
	}
	return nil
}

func (s *Scheduler) fillSlots() {
	for turn := 0; len(s.holders) < s.slots && turn < len(s.turns); {
		l := s.turns[turn]
		place := slices.IndexFunc(l.runs, s.ready)
		if place < 0 {
			turn++
			continue
		}
		s.holders = append(s.holders, l.runs[place])
		l.runs, s.turns = slices.Delete(l.runs, place, place+1), slices.Delete(s.turns, turn, turn+1)
		if len(l.runs) > 0 {
			s.turns = append(s.turns, l)
		}
	}
}

// Waits tells why each run that lacks something waits. A run that asked and is not here holds all it needs.
func (s *Scheduler) Waits() map[int64]runs.Waiting {
	waits := make(map[int64]runs.Waiting, len(s.needs))
	for _, queue := range s.lanes {
		for place, need := range queue[1:] {
			waits[need.Run] = runs.Waiting{WaitReason: runs.LaneWait, Blocker: queue[0].Run, Position: place + 1}
		}
	}
	var oldest int64
	if len(s.holders) > 0 {
		oldest = s.holders[0]
	}
	position := 0
	for round, lines := 0, slices.Clone(s.turns); len(lines) > 0; round++ {
		for _, l := range lines {
			position++
			waits[l.runs[round]] = runs.Waiting{WaitReason: runs.SlotWait, Blocker: oldest, Position: position}
		}
		lines = slices.DeleteFunc(lines, func(l *line) bool { return len(l.runs) == round+1 })
	}
	for run, need := range s.needs {
		// A lane or a slot that the run also lacks is named first.
		reason := waits[run].WaitReason
		if blocker, cooling := s.cooling[need.Provider]; cooling && (reason == "" && !need.Slot || reason == runs.SlotWait && len(s.holders) < s.slots) {
			waits[run] = runs.Waiting{WaitReason: runs.Cooldown, Blocker: blocker, Position: max(waits[run].Position, 1)}
		}
	}
	return waits
}
