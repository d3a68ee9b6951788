package handlers

import (
	"strings"
	"testing"

	"pitwall/runs"
	"pitwall/runs/plan"
)

func FuzzPlanArguments(f *testing.F) {
	for _, line := range []string{"", `--plan "a b.md" --workers 3`, "a.md -f", "--status", "--continue --abort", "--parallel 12 #15", "--workers=2 it's slow; --force is ignored", "-f\n- a\n- b"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if c, err := parseRunPlan(line); err == nil {
			if goesOn := c.resume || c.Path != ""; c.status && c.abort || goesOn == (c.status || c.abort) {
				t.Fatalf("/run-plan %q asks for none or several things: %+v", line, c)
			}
		} else if code := runs.CodeOf(err); code != runs.Invalid && code != runs.TooLarge {
			t.Fatalf("/run-plan %q: %v is not worded for a person", line, err)
		}
		c, err := parseSquash(line)
		if err != nil {
			return
		}
		flags, asTyped := strings.CutSuffix(strings.TrimSpace(line), c.Bugs)
		if !asTyped || *c.force && !strings.Contains(flags, "-f") {
			t.Fatalf("/skill:squash %q gave the bugs %q, with force %v", line, c.Bugs, *c.force)
		}
		bugs, _ := plan.Bugs(c.Bugs)
		for _, bug := range bugs {
			if strings.TrimSpace(bug.Text) == "" {
				t.Fatalf("/skill:squash %q has an empty bug", line)
			}
		}
	})
}
