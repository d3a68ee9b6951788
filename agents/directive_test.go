package agents

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheDirectiveIsShort(t *testing.T) {
	text := Directive(builtIns())
	if len(text) > 1100 || !strings.Contains(text, "\nAlso: planner, reviewer, ") || !strings.Contains(text, "\n- scout (read-only): ") || !strings.Contains(text, "\n- steward: ") {
		t.Errorf("%d bytes:\n%s", len(text), text)
	}
	if text := Directive(nil); text != "" {
		t.Errorf("with no role: %s", text)
	}
}

func TestADescriptionIsOneClippedLine(t *testing.T) {
	got := strings.TrimPrefix(Directive([]Role{
		{Name: "a", Description: "One\n## Two \x1b[31m" + strings.Repeat("x", 500), ParallelSafe: true},
		{Name: "b", Description: `Plans.\n\n<example>`},
	}), advice)
	if want := "- a: One ## Two " + strings.Repeat("x", 148) + "…\n- b (not in tasks): Plans."; got != want {
		t.Errorf("got %q", got)
	}
}

func TestManyRolesAreDescribedThenNamedThenCounted(t *testing.T) {
	roles := make([]Role, 1000)
	for i := range roles {
		roles[i] = Role{Name: fmt.Sprint("role", i), Description: strings.Repeat("語", 200), ParallelSafe: true}
	}
	text := Directive(roles)
	if len(text) > 4500 || !strings.Contains(text, "- role0: ") || !strings.Contains(text, ", role50,") || !strings.HasSuffix(text, " more") {
		t.Errorf("%d bytes:\n%s", len(text), text)
	}
}
