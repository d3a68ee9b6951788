package storage

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"pitwall/runs"
)

func openWithRun(t *testing.T) (*Store, runs.Run) {
	t.Helper()
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "odd ?#% name.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	candidates := []Candidate{{Run: runs.Run{
		Agent: "scout", Task: "'; DROP TABLE runs; --\x00", Cwd: "/a", Parent: "p", State: runs.Queued, Tools: []string{"read"},
		CreatedAt: time.UnixMilli(1000), Edits: runs.Edits{Fate: runs.NoEdits}, Thread: runs.Thread{Owed: []string{"x"}},
	}}}
	if _, err := s.Dispatch("key", candidates, nil); err != nil {
		t.Fatal(err)
	}
	return s, candidates[0].Run
}

func TestAWriteThatNamesAStaleStateChangesNothing(t *testing.T) {
	s, queued := openWithRun(t)
	stopped := queued
	stopped.State = runs.Stopped
	for _, want := range []error{nil, ErrStale} {
		if err := s.Commit(Change{Was: queued, Run: stopped, Result: &runs.Result{ID: time.Now().String(), Run: queued.ID, Parent: "p"}}); !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
	}
	if pending, err := s.Pending(t.Context(), "p"); err != nil || len(pending) != 1 {
		t.Errorf("%d results: %v", len(pending), err)
	}
	if stored, err := s.Run(t.Context(), queued.ID); err != nil || !reflect.DeepEqual(stored, stopped) {
		t.Errorf("stored %+v: %v", stored, err)
	}
}

func TestAClosedDatabaseIsOneFile(t *testing.T) {
	s, run := openWithRun(t)
	_, err := s.Run(t.Context(), run.ID)
	if err := errors.Join(err, s.Close()); err != nil {
		t.Fatal(err)
	}
	if files, err := os.ReadDir(filepath.Dir(s.path)); err != nil || len(files) != 1 {
		t.Errorf("it leaves %v: %v", files, err)
	}
}
