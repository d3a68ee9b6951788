package storage

import (
	"path/filepath"
	"testing"
	"time"

	"pitwall/runs"
)

func TestCleanUpLeavesTheStepsOfAnUnfinishedWorkflow(t *testing.T) {
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "db"))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	w := runs.Workflow{Kind: runs.Chain, Width: 1, Later: make([]runs.Draft, 1)}
	if _, err := s.DispatchWorkflow("key", &w, []Candidate{{Run: runs.Run{Step: 1, State: runs.Completed}}}); err != nil {
		t.Fatal(err)
	}
	for state, want := range map[runs.State]int{runs.Running: 0, runs.Parked: 0, runs.Completed: 1} {
		w.State = state
		if err := s.CommitWorkflow(w, nil); err != nil {
			t.Fatal(err)
		}
		if ids, err := s.Sweepable(t.Context(), AllFiles, time.Now(), 0); err != nil || len(ids) != want {
			t.Errorf("%s: clean-up would take %v, %v", state, ids, err)
		}
	}
}
