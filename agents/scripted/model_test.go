package scripted_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"pitwall/agents/scripted"
	"pitwall/runs"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func start(t *testing.T) *scripted.Model {
	t.Helper()
	model, err := scripted.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(model.Close)
	return model
}

func always(reply scripted.Reply) scripted.Script {
	return func(context.Context, scripted.Request) scripted.Reply { return reply }
}

type answer struct {
	Role, StopReason, ErrorMessage string
	Content                        json.RawMessage
	Usage                          struct {
		Input, Output, CacheRead, CacheWrite int64
		Cost                                 struct{ Total float64 }
	}
}

// askPi runs the real pi, with its retries off, and gives the assistant's messages.
func askPi(t *testing.T, model *scripted.Model, args ...string) (answers []answer) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"note.txt": "the note", "settings.json": `{"retry": {"enabled": false}}`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := model.Configure(dir); err != nil {
		t.Fatal(err)
	}
	pi := exec.CommandContext(t.Context(), "pi", append([]string{"--mode", "json", "--no-session", "-p"}, args...)...)
	pi.Dir, pi.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "PI_CODING_AGENT_DIR=" + dir, "PI_OFFLINE=1"}
	out, err := pi.CombinedOutput()
	for line := range bytes.Lines(out) {
		var event struct {
			Type    string
			Message answer
		}
		if json.Unmarshal(line, &event) == nil && event.Type == "message_end" && event.Message.Role == "assistant" {
			answers = append(answers, event.Message)
		}
	}
	if len(answers) == 0 {
		t.Fatalf("pi gave no answer (run tests through .ci/with): %v\n%s", err, out)
	}
	return answers
}

func TestPiFollowsAScriptAndCountsTheSameUsage(t *testing.T) {
	t.Parallel()
	model := start(t)
	model.Script("note", func(_ context.Context, r scripted.Request) scripted.Reply {
		if r.Turn == 0 {
			return scripted.Reply{Thinking: "look first", Calls: []scripted.Call{{Tool: "read", Args: map[string]string{"path": "note.txt"}}}}
		}
		return scripted.Reply{Text: "It says " + r.Last(), Pace: time.Millisecond, Usage: &runs.Usage{Input: 10, Output: 20, CacheRead: 3000, CacheWrite: 400}}
	})
	answers := askPi(t, model, "--thinking", "high", "Read it [[note]] [[other]]")

	if len(answers) != 2 || !bytes.Contains(answers[0].Content, []byte(`"thinking":"look first"`)) ||
		!bytes.Contains(answers[1].Content, []byte(`"text":"It says the note"`)) {
		t.Fatalf("pi got %+v", answers)
	}
	var counted runs.Usage
	for _, a := range answers {
		u := a.Usage
		counted = counted.Plus(runs.Usage{Input: u.Input, Output: u.Output, CacheRead: u.CacheRead, CacheWrite: u.CacheWrite, Cost: u.Cost.Total})
	}
	want := runs.Usage{Input: 1010, Output: 120, CacheRead: 3000, CacheWrite: 400, Cost: 0.00723}
	for who, got := range map[string]runs.Usage{"pi": counted, "the model": model.Served("note")} {
		if off := got.Minus(want); math.Abs(off.Cost) > 1e-12 || off != (runs.Usage{Cost: off.Cost}) {
			t.Errorf("%s counted %+v, want %+v", who, got, want)
		}
	}
	r := model.Requests("note")[1]
	if r.Model != "main" || r.Effort != "high" || !slices.Contains(r.Tools, "bash") || r.System == "" || r.Bytes < len(r.System) ||
		len(r.Messages) != 3 || r.Count("[[note]]") != 1 || r.Messages[2].Role != "tool" {
		t.Errorf("second request: %+v", r)
	}
}

func TestThePlainModelDoesNotReason(t *testing.T) {
	t.Parallel()
	model := start(t)
	answers := askPi(t, model, "--model", "scripted/plain", "--thinking", "high", "hello")
	if r := model.Requests("")[0]; r.Model != "plain" || r.Effort != "" || !bytes.Contains(answers[0].Content, []byte(`"ok"`)) {
		t.Errorf("model %q, effort %q, answer %s", r.Model, r.Effort, answers[0].Content)
	}
}

func TestPiSeesFailuresAndNothingIsCharged(t *testing.T) {
	t.Parallel()
	for want, reply := range map[string]scripted.Reply{
		"no such key": {Status: 401, Text: "no such key"},
		"terminated":  {Text: "half an ans", Cut: true},
	} {
		model := start(t)
		model.Default(always(reply))
		got := askPi(t, model, "[[unknown]]")
		if len(got) != 1 || got[0].StopReason != "error" || !strings.Contains(got[0].ErrorMessage, want) {
			t.Errorf("want one error with %q, got %+v", want, got)
		}
		if served := model.Served("unknown"); served != (runs.Usage{}) {
			t.Errorf("charged %+v", served)
		}
	}
}

func post(ctx context.Context, model *scripted.Model, body string) (status int, text string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, model.URL()+"/chat/completions", strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return response.StatusCode, string(data), err
}

const hello = `{"messages": [{"role": "user", "content": "hello"}]}`

func TestAScriptEndsWhenTheCallerHangsUpOrTheModelCloses(t *testing.T) {
	for _, closing := range []bool{false, true} {
		model := start(t)
		ctx, hangUp := context.WithCancel(t.Context())
		ended := make(chan struct{})
		model.Default(func(ctx context.Context, _ scripted.Request) scripted.Reply {
			defer close(ended)
			if closing {
				model.Close()
			} else {
				hangUp()
			}
			<-ctx.Done()
			return scripted.Reply{Text: "late"}
		})
		_, _, err := post(ctx, model, hello)
		<-ended
		hangUp()
		if err == nil || errors.Is(err, context.Canceled) == closing || model.Served("") != (runs.Usage{}) {
			t.Errorf("closing %v: error %v, served %+v", closing, err, model.Served(""))
		}
	}
}

func TestPaceStreamsWordByWord(t *testing.T) {
	model := start(t)
	model.Default(always(scripted.Reply{Text: "one two three", Pace: time.Microsecond}))
	if _, text, err := post(t.Context(), model, hello); err != nil || strings.Count(text, `"content"`) != 3 {
		t.Errorf("%v\n%s", err, text)
	}
}

func TestBadRequestsAndScriptsAreRefused(t *testing.T) {
	model := start(t)
	model.Default(always(scripted.Reply{Calls: []scripted.Call{{Tool: "read", Args: func() {}}}}))
	for body, want := range map[string]string{"{": "not a chat request", hello: "arguments for read"} {
		if status, text, err := post(t.Context(), model, body); err != nil || status != http.StatusBadRequest || !strings.Contains(text, want) {
			t.Errorf("%s: %d %s %v", body, status, text, err)
		}
	}
}
