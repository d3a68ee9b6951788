package pi

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pitwall/runs"
)

func appendTo(t interface{ Fatal(...any) }, s Session, text string) {
	file, err := os.OpenFile(string(s), os.O_APPEND|os.O_WRONLY, 0)
	if err == nil {
		defer file.Close()
		_, err = file.WriteString(text)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// However the file is cut into reads, torn by crashes or moved, each request is charged exactly once.
func TestUsageIsCountedOnce(t *testing.T) {
	dir := t.TempDir()
	billed := []string{
		`{"type":"message","message":{"role":"assistant","provider":"p","model":"m","content":[{"type":"text","text":"é"}],"usage":%s}}`,
		`{"type":"message","message":{"role":"toolResult","content":"x","usage":%s}}`,
		`{"type":"compaction","summary":"s","usage":%s}`,
		`{"type":"usage","kind":"cache_warm","provider":"p","model":"m","usage":%s}`,
		`{"type":"from-a-later-pi","message":"no object","usage":%s}`,
	}
	rapid.Check(t, func(t *rapid.T) {
		s := Session(filepath.Join(dir, "session.jsonl"))
		_ = os.Remove(string(s))
		var offset int64
		var spent, charged runs.Usage
		move := func(t *rapid.T) {
			if err := s.Place(rapid.StringMatching(`/[a-z]{1,30}`).Draw(t, "dir")); err != nil {
				t.Fatal(err)
			}
		}
		read := func(t *rapid.T) {
			gained, err := s.Read(offset, Reply{})
			if err != nil {
				t.Fatal(err)
			}
			for _, charge := range gained.Charges {
				charged = charged.Plus(charge.Usage)
			}
			offset = gained.Offset
		}
		move(t)
		t.Repeat(map[string]func(*rapid.T){
			"read": read,
			"move": move,
			"tear": func(t *rapid.T) { appendTo(t, s, `{"type":"usage","usage":{"input":9`+"\n") },
			"spend": func(t *rapid.T) {
				n := rapid.Int64Range(1, 99).Draw(t, "tokens")
				spent = spent.Plus(runs.Usage{Input: n, CacheRead: 2 * n, Cost: float64(n)})
				line := fmt.Sprintf(rapid.SampledFrom(billed).Draw(t, "entry"), fmt.Sprintf(`{"input":%d,"cacheRead":%d,"cost":{"total":%[1]d}}`, n, 2*n))
				cut := rapid.IntRange(0, len(line)).Draw(t, "cut")
				appendTo(t, s, line[:cut])
				read(t)
				appendTo(t, s, line[cut:]+"\n")
			},
		})
		if read(t); charged != spent {
			t.Fatalf("charged %v for %v", charged, spent)
		}
	})
}

func TestAnAnswerOfAnyLengthIsReadAndAnEarlierOneIsNotReused(t *testing.T) {
	s := Session(filepath.Join(t.TempDir(), "session.jsonl"))
	if err := s.Place("/"); err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat("x", 5<<20)
	appendTo(t, s, `{"type":"message","message":{"role":"assistant","stopReason":"stop","content":[{"type":"text","text":"`+long+`"}]}}`+"\n")
	first, err := s.Read(0, Reply{})
	if err != nil || first.Reply.Text != long || !first.Reply.Final() {
		t.Fatalf("read %d bytes: %v", len(first.Reply.Text), err)
	}
	appendTo(t, s, `{"type":"message","message":{"role":"user","content":"again"}}`+"\n"+
		`{"type":"message","message":{"role":"assistant","stopReason":"error","errorMessage":"401","content":[]}}`+"\n")
	if second, _ := s.Read(first.Offset, first.Reply); second.Heard != 1 || second.Reply != (Reply{Stop: "error", Error: "401"}) {
		t.Errorf("after a failure it heard %d, with the reply %.100v", second.Heard, second.Reply)
	}
}
