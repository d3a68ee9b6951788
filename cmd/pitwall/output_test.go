package main

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

func TestTablesFitTheTerminal(t *testing.T) {
	rows := func() [][]string {
		return [][]string{{"ID", "TOKENS", "TASK"}, {"#1", "↑1.0k ↓100 R40k", "漢字 and\na task that goes on and on and on"}}
	}
	for width, want := range map[int]string{
		40: "ID  TOKENS           TASK\n#1  ↑1.0k ↓100 R40k  漢字 and a task th…\n",
		24: "ID  TASK\n#1  漢字 and a task tha…\n",
	} {
		if got := table(rows(), width, 1); got != want {
			t.Errorf("at %d columns:\n%s", width, got)
		}
	}
}

func TestNoTableIsWiderThanItsTerminal(t *testing.T) {
	cell := rapid.StringOfN(rapid.RuneFrom([]rune("ab 漢é\n\t\x1b")), 0, 60, -1)
	rapid.Check(t, func(t *rapid.T) {
		columns, width := rapid.IntRange(2, 8).Draw(t, "columns"), rapid.IntRange(10, 200).Draw(t, "width")
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, columns, columns), 1, 4).Draw(t, "rows")
		lines := strings.Split(strings.TrimSuffix(table(rows, width, 0), "\n"), "\n")
		for _, line := range lines {
			if ansi.StringWidth(line) > width || len(lines) != len(rows) {
				t.Fatalf("%d lines, with %q", len(lines), line)
			}
		}
	})
}

func TestFindingsWrapWithoutBreakingWhatOneCopies(t *testing.T) {
	findings := []finding{{"pi", failed, "Install it with `npm install -g @earendil-works/pi-coding-agent` today."}}
	want := "fail  pi           Install it with `npm install -g\n                   @earendil-works/pi-coding-agent` today.\n"
	if plain, coloured := describeFindings(findings, 60, false), describeFindings(findings, 60, true); plain != want || coloured == want || ansi.Strip(coloured) != want {
		t.Errorf("got\n%s%q", plain, coloured)
	}
}
