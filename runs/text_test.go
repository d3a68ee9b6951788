package runs

import "testing"

func TestAStrayEscapeTakesNoOtherLine(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b]0;title\nthe answer":         "a\nthe answer",
		"a\x1bP\nb\x1b[\nc\x1b\nd":          "a\nb\nc\nd",
		"caf\xe9 \x9dau lait":               "caf\uFFFD \uFFFDau lait",
		"\x1b[31mred\x1b[0m\r\n\u202eplain": "red\nplain",
	} {
		if got := Plain(text); got != want {
			t.Errorf("%q became %q, not %q", text, got, want)
		}
	}
}
