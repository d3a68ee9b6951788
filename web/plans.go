package web

import (
	"slices"

	"pitwall/runs"
)

// maxDrawn is how many of a plan's tasks its graph shows.
const maxDrawn = 48

// planTask is a task as its node shows it.
type planTask struct {
	runs.Standing
	subject string
	view    runs.View
	// wave counts the tasks on its longest chain of needs. For a bug it is its cluster's place.
	wave int
}

func (t planTask) tone() string {
	switch t.State {
	case runs.TaskDone:
		return string(runs.Completed)
	case runs.TaskRefused:
		return string(runs.Failed)
	}
	return standing(t.view)
}

// waves gives the columns of a plan's graph, and how many tasks it leaves out.
func waves(p runs.Progress, live []runs.View) (columns [][]planTask, hidden int) {
	tasks, index := make([]planTask, len(p.Tasks)), map[string]int{}
	for i, s := range p.Tasks {
		tasks[i], index[s.ID] = planTask{Standing: s, subject: p.Plan.Tasks[i].Subject(), wave: -1}, i
	}
	for _, v := range p.Steps {
		if v.Step <= len(tasks) {
			tasks[v.Step-1].view = asNow(v, live)
		}
	}
	var wave func(i int) int
	wave = func(i int) int {
		if task := p.Plan.Tasks[i]; tasks[i].wave < 0 {
			tasks[i].wave = slices.IndexFunc(p.Plan.Tasks, func(other runs.Task) bool { return other.Cluster == task.Cluster })
			for _, id := range task.Needs {
				tasks[i].wave = max(tasks[i].wave, wave(index[id])+1)
			}
		}
		return tasks[i].wave
	}
	for i := range tasks {
		wave(i)
	}
	if len(tasks) > maxDrawn { // those that are done are the least worth showing, and then those that wait
		weight := map[runs.TaskState]int{runs.TaskWaiting: 1, runs.TaskBlocked: 1, runs.TaskDone: 2}
		slices.SortStableFunc(tasks, func(a, b planTask) int { return weight[a.State] - weight[b.State] })
		tasks = tasks[:maxDrawn]
	}
	slices.SortStableFunc(tasks, func(a, b planTask) int { return a.wave - b.wave })
	for i, t := range tasks {
		if i == 0 || t.wave != tasks[i-1].wave {
			columns = append(columns, nil)
		}
		columns[len(columns)-1] = append(columns[len(columns)-1], t)
	}
	return columns, len(p.Tasks) - len(tasks)
}

// asNow gives a step as it is at this moment, if it is live.
func asNow(step runs.View, live []runs.View) runs.View {
	if i := slices.IndexFunc(live, func(v runs.View) bool { return v.ID == step.ID }); i >= 0 {
		return live[i]
	}
	return step
}
