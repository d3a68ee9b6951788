package pi

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"pitwall/runs"
)

func FuzzRecord(f *testing.F) {
	f.Add(`{"type":"tool_execution_start","toolName":"bash","args":{"command":["not","text"],"path":"a\u001b]\nb"},"message":{}}`)
	f.Add(`{"type":"extension_ui_request","id":"1","method":"input","title":"pitwall-plea {\"for\":\"consult\",\"task\":7}"}`)
	f.Add(`{"type":"extension_ui_request","method":"confirm","title":"t","timeout":5000}`)
	f.Add(`{"type":"extension_ui_request","method":"confirm","timeout":9007199254740991}`)
	f.Add(`{"type":"response","command":"prompt","success":true,"data":{"disposition":"handled"}}`)
	f.Fuzz(func(t *testing.T, line string) {
		record, ok := parseRecord([]byte(line))
		if !ok {
			return
		}
		if record.Type != "agent_end" && !json.Valid([]byte(line)) {
			t.Error("it is no JSON, but passed for a record")
		}
		if summary := record.Args.Summary(); summary != runs.Plain(summary) || strings.Contains(summary, "\n") {
			t.Errorf("the summary %q is not one plain line", summary)
		}
		before := time.Now()
		dialog, asks := record.Dialog(time.Minute)
		if asks && (!dialog.Expires.After(before) || time.Until(dialog.Expires) > time.Minute) {
			t.Errorf("the dialog lasts %s", dialog.Expires.Sub(before))
		}
		if _, pleads := record.Plea(); pleads && record.Type == UIRequest && !asks {
			t.Error("a plea that the child does not wait on")
		}
	})
}

// Wherever a reader's two looks at a growing file fall, and wherever the session moves between them, it learns the same.
func FuzzSession(f *testing.F) {
	const answer = `{"type":"message","timestamp":"2027-01-02T00:00:00.000Z","message":{"role":"assistant","provider":"p","model":"m","stopReason":"stop",` +
		`"content":[{"type":"text","text":"é"},{"type":"toolCall","id":"1","arguments":{"path":7}},null,3],"usage":{"input":5,"cost":{"total":0.5}}}}` + "\n"
	f.Add(`{"type":"message","message":{"role":"user","content":"go"}}`+"\n"+answer, uint(70))
	f.Add(`{"type":"usage","usage":{"inp`+"\n"+answer+`{"type":"compaction","summary":"s","usage":{"output":1}}`+"\r\n", uint(300))
	f.Add(`{"type":"usage","usage":{"input":-5,"output":2,"cost":{"total":-1}}}`+"\n", uint(0))
	s := Session(filepath.Join(f.TempDir(), "session.jsonl"))
	f.Fuzz(func(t *testing.T, body string, cut uint) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		cut %= uint(len(body) + 1)
		must(os.WriteFile(string(s), []byte(`{"type":"session","cwd":"/"}`+"\n"+body[:cut]), 0o600))
		first, err := s.Read(0, Reply{})
		must(err)
		must(os.WriteFile(string(s), []byte(`{"type":"session","cwd":"/moved"}`+"\n"+body), 0o600))
		second, err := s.Read(first.Offset, first.Reply)
		must(err)
		whole, err := s.Read(0, Reply{})
		must(err)
		second.Charges, second.Heard = append(first.Charges, second.Charges...), first.Heard+second.Heard
		if second.Context == 0 {
			second.Context = first.Context
		}
		if !reflect.DeepEqual(second, whole) {
			t.Errorf("in two reads %+v, in one %+v", second, whole)
		}
		for _, charge := range whole.Charges {
			if u := charge.Usage; min(u.Input, u.Output, u.CacheRead, u.CacheWrite) < 0 || u.Cost < 0 {
				t.Errorf("%+v would lower what a budget counts", u)
			}
		}
		if _, next, err := s.Transcript(0); err != nil || next != int64(strings.LastIndexByte(body, '\n')+1) || next != whole.Offset {
			t.Errorf("the transcript ends at %d and the usage at %d: %v", next, whole.Offset, err)
		}
	})
}
