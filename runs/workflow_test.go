package runs

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestAnswersAreFilledInLiterallyAndOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		answer := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{PreviousMark, ResultsMark, "$1", "{", "previous}", "\n", "é"})).Draw(t, "answer"), "")
		got, err := Workflow{Kind: Chain}.Fill("a{previous}b{previous}", []Run{{State: Completed}}, []string{answer})
		if err != nil || got != "a"+answer+"b"+answer {
			t.Fatalf("got %q, %v", got, err)
		}
	})
	if _, err := (Workflow{Kind: Chain}).Fill(strings.Repeat(PreviousMark, 9), []Run{{State: Completed}}, []string{strings.Repeat("x", 1<<20)}); CodeOf(err) != TooLarge {
		t.Errorf("9 MiB gives %v", err)
	}
}

func TestAWorkflowGoesOnOnlyFromWorkThatIsInTheCheckout(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stage := make([]Run, rapid.IntRange(1, 4).Draw(t, "width"))
		usable, open := false, false
		for i := range stage {
			state, fate := rapid.SampledFrom(States).Draw(t, "state"), rapid.SampledFrom([]Fate{NoEdits, Landed, Kept, Discarded}).Draw(t, "fate")
			stage[i] = Run{Step: i + 1, State: state, Edits: Edits{Fate: fate}}
			usable, open = usable || state == Completed && (fate == NoEdits || fate == Landed), open || !state.Ended()
		}
		state, _ := Workflow{Kind: Reduction, Width: len(stage), Length: len(stage) + 1}.Judge(stage)
		if (state == Running) != (usable && !open) || (state == Parked) != open || state == Completed {
			t.Fatalf("got %s", state)
		}
	})
}

func TestOnlyARateLimitCoolsAProvider(t *testing.T) {
	for message, want := range map[string]time.Duration{
		`429: {"message":"boom"}`: 5 * time.Second, "Rate limit reached. Please try again in 20.5s": 20500 * time.Millisecond,
		"rate_limit_error, retry after 9999 seconds": 5 * time.Minute, "429: try again in 900ms": 5 * time.Second, "500: request 14290 failed": 0,
	} {
		if got := CoolDown(message, 2*time.Second); got != want {
			t.Errorf("%s: got %s", message, got)
		}
	}
}
