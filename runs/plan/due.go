package plan

import (
	"cmp"
	"slices"

	"pitwall/runs"
)

// MaxRefusals is how many tasks may be refused one after another before no more start. The cause is then
// hardly in the tasks, and each further one would be paid for in vain.
const MaxRefusals = 5

// Move is what to do for one task: start it, take up its run again, or merge its proven fix.
type Move struct {
	Task int
	// Onto is the run whose worktree a bug's run takes over.
	Onto  int64
	Merge bool
}

// Due gives the moves to make now. The runs in again are those that a person has asked to go on.
func Due(p runs.Plan, standings []runs.Standing, again map[int64]bool) (moves []Move) {
	standings = slices.Clone(standings)
	free, done := p.Workers, map[string]bool{}
	var busy []runs.Task
	for i, s := range standings {
		switch done[s.ID] = s.State == runs.TaskDone; {
		case again[s.Run] && (s.State == runs.TaskRefused || s.State == runs.TaskParked):
			standings[i].State = runs.TaskWaiting
		// What parked one, such as a budget, would park the next.
		case s.State == runs.TaskRunning || s.State == runs.TaskParked:
			free, busy = free-1, append(busy, p.Tasks[i])
		}
	}
	if p.Path == "" {
		moves = dueBugs(p.Tasks, standings)
		return moves[:min(len(moves), max(free, 0))]
	}
	failing := Failing(standings)
	for i, task := range p.Tasks {
		ready := standings[i].State == runs.TaskWaiting && len(moves) < free && (!failing || standings[i].Run != 0) &&
			!slices.ContainsFunc(task.Needs, func(id string) bool { return !done[id] })
		if ready && !slices.ContainsFunc(busy, func(other runs.Task) bool { return overlap(task, other) }) {
			moves, busy = append(moves, Move{Task: i}), append(busy, task)
		}
	}
	return moves
}

// Failing reports whether the last MaxRefusals tasks to come to rest were all refused.
func Failing(standings []runs.Standing) bool {
	rested := slices.DeleteFunc(slices.Clone(standings), func(s runs.Standing) bool {
		return s.Run == 0 || s.State == runs.TaskRunning || s.State == runs.TaskWaiting
	})
	slices.SortFunc(rested, func(a, b runs.Standing) int { return cmp.Compare(b.Run, a.Run) })
	return len(rested) >= MaxRefusals && !slices.ContainsFunc(rested[:MaxRefusals], func(s runs.Standing) bool { return s.State != runs.TaskRefused })
}

// dueBugs works on one bug of each cluster, and merges a cluster once it and all before it are through.
// A cluster's bugs stand next to each other.
func dueBugs(bugs []runs.Task, standings []runs.Standing) (moves []Move) {
	for start, end, turn := 0, 0, true; start < len(bugs); start = end {
		for end < len(bugs) && bugs[end].Cluster == bugs[start].Cluster {
			end++
		}
		cluster := standings[start:end]
		first := func(states ...runs.TaskState) int {
			return slices.IndexFunc(cluster, func(s runs.Standing) bool { return slices.Contains(states, s.State) })
		}
		switch waiting, proven := first(runs.TaskWaiting), first(runs.TaskProven); {
		case first(runs.TaskRunning, runs.TaskParked) >= 0:
		case waiting >= 0:
			move := Move{Task: start + waiting}
			for _, earlier := range cluster[:waiting] {
				if earlier.State == runs.TaskProven {
					move.Onto = earlier.Run
				}
			}
			moves = append(moves, move)
		case proven >= 0 && turn && first(runs.TaskReview) < 0:
			moves = append(moves, Move{Task: start + proven, Merge: true})
		}
		turn = turn && first(runs.TaskWaiting, runs.TaskRunning, runs.TaskParked, runs.TaskProven, runs.TaskReview) < 0
	}
	return moves
}
