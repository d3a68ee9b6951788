package runs

import (
	"strings"
	"testing"
)

func TestContractsShowEveryTaskThatAnApprovalCouldCover(t *testing.T) {
	w := Workflow{Kind: Checklist, Plan: &Plan{Tasks: []Task{{ID: "T1", Done: true, Given: true}, {ID: "T2", Done: true}}}}
	if text := w.Contracts(); strings.Contains(text, "T1:") || !strings.Contains(text, "T2:") {
		t.Errorf("T2, whose tick can be taken back, must be shown, and T1 not:\n%s", text)
	}
}
