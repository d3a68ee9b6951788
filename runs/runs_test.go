package runs

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

func TestEveryStateAndEvent(t *testing.T) {
	legal := map[Event]struct {
		to   State
		from []State
	}{
		Start:    {Running, []State{Queued, Running}},
		Land:     {Landing, []State{Queued, Running}},
		Complete: {Completed, []State{Queued, Running, Landing}},
		Park:     {Parked, []State{Queued, Running, Landing}},
		Fail:     {Failed, []State{Queued, Running, Landing, Parked}},
		Stop:     {Stopped, []State{Queued, Running, Landing, Parked}},
		Resume:   {Queued, []State{Parked, Completed, Failed, Stopped}},
	}
	for _, from := range States {
		for event, want := range legal {
			if to, ok := Next(from, event); ok != slices.Contains(want.from, from) || ok && to != want.to {
				t.Errorf("%s in %s gives %s, %v", event, from, to, ok)
			}
		}
		for _, event := range []Event{Dispatch, Wait, Admit, Steer, Remark} {
			if to, ok := Next(from, event); !ok || to != from {
				t.Errorf("%s changes %s to %s, %v", event, from, to, ok)
			}
		}
	}
}

func TestChooseNeverGuessesAModel(t *testing.T) {
	offered := []Model{{ID: "a/big"}, {ID: "b/big"}, {ID: "a/small"}, {ID: "local/llama:high"}, {ID: "router/vendor/x"}}
	for wish, want := range map[string]string{
		"A/Big":                "a/big low",
		"small:HIGH":           "a/small high",
		"local/llama:high":     "local/llama:high low",
		"local/llama:high:off": "local/llama:high off",
		"vendor/x":             "router/vendor/x low",
		"big":                  "b/big low, passed over",
		"sma":                  "b/big low, passed over",
		"a/small:hard":         "b/big low, passed over",
	} {
		choice, notes := Choose([]Wish{{Model: wish}, {Model: "b/big", Thinking: "low"}}, offered)
		if got := choice.Model + " " + choice.Thinking + strings.Repeat(", passed over", len(notes)); got != want {
			t.Errorf("%s gives %s, want %s", wish, got, want)
		}
	}
}

var hostile = rapid.Custom(func(t *rapid.T) string {
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"\x1b[2J", "\x1b]0;x\x07", "\x1b", "\x9b", "\xff", "\r\n", "\n", "\u202e", "漢"}))
	return strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
})

func TestUntrustedTextStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, width := hostile.Draw(t, "text"), rapid.IntRange(1, 40).Draw(t, "width")
		if plain := Plain(text); !utf8.ValidString(plain) || strings.ContainsFunc(plain, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			t.Fatalf("Plain gives %q", plain)
		}
		if line := Line(text, width); ansi.StringWidth(line) > width || strings.ContainsFunc(line, unicode.IsControl) {
			t.Fatalf("Line gives %q", line)
		}
	})
}

func TestAnExcerptIsTheWholeAnswerOrSaysWhereThatIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		answer := strings.Repeat(rapid.StringMatching(`[a漢\n]{1,9}`).Draw(t, "piece"), rapid.SampledFrom([]int{1, 3, 9000}).Draw(t, "times"))
		maxLines := rapid.IntRange(1, 12).Draw(t, "lines")
		shown, _, cut := strings.Cut(excerpt(answer, "PATH", maxLines), "\n[Cut short")
		if !strings.HasPrefix(answer, shown) || cut == (shown == answer) || !utf8.ValidString(shown) {
			t.Fatalf("cut is %v, showing %q", cut, shown)
		}
		if len(shown) > MaxResultBytes || strings.Count(shown, "\n") >= maxLines {
			t.Fatalf("it shows %d bytes in %d lines", len(shown), strings.Count(shown, "\n")+1)
		}
	})
}

func TestALeaseIgnoresOnlyWhitespaceAndRole(t *testing.T) {
	lease := Run{Agent: "scout", Cwd: "/a", Task: "find it"}.Lease()
	if (Run{Agent: "artisan", Cwd: "/a", Task: "\tfind\r\n it "}).Lease() != lease {
		t.Error("whitespace or the role changes the lease")
	}
	for _, other := range []Run{{Cwd: "/b", Task: "find it"}, {Cwd: "/a", Task: "Find it"}, {Cwd: "/a", Task: "findit"}, {Cwd: "/afind", Task: " it"}} {
		if other.Lease() == lease {
			t.Errorf("%q in %s shares the lease", other.Task, other.Cwd)
		}
	}
}
