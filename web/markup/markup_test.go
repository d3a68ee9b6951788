package markup

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/chroma/v3"
	"pgregory.net/rapid"
)

var (
	tag     = regexp.MustCompile(`<[^>]*>`)
	allowed = regexp.MustCompile(`^</?(p|pre|code|em|strong|del|ul|ol|li|blockquote|hr|br|table|thead|tbody|tr|th|td|span|a)` +
		`( (class|title|align|start|target|rel)="[^"]*"| href="https?://[^"]*")*>$`)
)

func TestMarkdownGivesOnlyHarmlessTags(t *testing.T) {
	pieces := []string{
		"<script>", "<img src=x>", "![a](", "[a](", "[", "]", ")", "(", "<", ">", "http://a.test/", "javascript:x", `"`, "&#27;", "&#x202e;", "\x1b[31m",
		"\n", "\n\n", "```", "js", "html", "`", "# ", "- ", "1. ", "|a|b|\n|:-|-:|\n", "**", "~~", " ", "[a]: ", "<a@b.test>", "    ",
	}
	markdown := NewMarkdown(NewPainter(time.Hour))
	rapid.Check(t, func(t *rapid.T) {
		checkHarmless(t, markdown.HTML(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "text"), "")))
	})
}

func TestALinkLeadsWhereItsTextSays(t *testing.T) {
	for _, text := range []string{`[a](<https://a.test/?b=1&c="2">)`, `![a](https://a.test/?b=1&amp;c=&quot;2%22)`, `<https://a.test/?b=1&c="2">`} {
		if out := NewMarkdown(&Painter{}).HTML(text); !strings.Contains(out, `href="https://a.test/?b=1&amp;c=%222%22"`) {
			t.Errorf("%s gave %s", text, out)
		}
	}
}

func TestTangledMarkdownStaysPlain(t *testing.T) {
	for _, text := range []string{strings.Repeat(">", 30_000), strings.Repeat("- ", 15_000), strings.Repeat("[a](", 8000), strings.Repeat("|-", 5000)} {
		if out := NewMarkdown(&Painter{}).HTML(text); out != "<pre>"+html.EscapeString(text)+"</pre>" {
			t.Errorf("%.20s… was parsed", text)
		}
	}
}

func TestColouringKeepsTheText(t *testing.T) {
	line := rapid.StringMatching("[a-c<>&\"'`/*#{}=:\\\\ \t1é-]{0,12}")
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(line, 0, 6).Draw(t, "lines")
		language := rapid.SampledFrom(append(languages().Names(false), "unknown")).Draw(t, "language")
		for i, painted := range NewPainter(time.Hour).Lines(language, lines) {
			if got := html.UnescapeString(tag.ReplaceAllString(painted, "")); got != lines[i] {
				t.Fatalf("line %d became %q", i, got)
			}
		}
	})
}

func TestADiffIsNumberedAsGitDoes(t *testing.T) {
	d := ReadDiff("diff --git a/a b/c.sql b/a b/c.sql\nindex 1..2\n--- a/a b/c.sql\t\n+++ b/a b/c.sql\t\n@@ -7,2 +9,2 @@ x\n same\r\n--- comment\n+++ plus\n"+
		"\\ No newline at end of file\ndiff --git \"a/t\\tb\" \"b/t\\tb\"\nBinary files differ\n", 1, &Painter{})
	if len(d.Files) != 2 || d.Files[0].Path != "a b/c.sql" || d.Files[1].Path != "t\tb" || len(d.Files[0].Lines) != 5 {
		t.Fatalf("%+v", d)
	}
	for i, want := range []Line{{Same, 7, 9, "same", "same"}, {Removed, 8, 0, "-- comment", "-- comment"}, {Added, 0, 10, "++ plus", "++ plus"}} {
		if got := d.Files[0].Lines[i+1]; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestLookingForALanguageUsesUpThePaintersTime(t *testing.T) {
	painter := NewPainter(time.Nanosecond)
	painter.Lines("unknown", []string{strings.Repeat("a", firstBytes)})
	if got := painter.Lines("go", []string{"func"}); got[0] != "func" || len(painter.lexers) != 1 {
		t.Errorf("it went on: %q", got)
	}
}

func TestAStallLeavesOnlyLongCodePlain(t *testing.T) {
	painter := NewPainter(0)
	painter.left, painter.grace = -time.Second, time.Hour
	if got := painter.Lines("go", []string{"func"}); got[0] != `<span class="hl-keyword">func</span>` {
		t.Errorf("the first code is %q", got)
	}
	if got := painter.Lines("go", slices.Repeat([]string{"func"}, firstBytes)); got[0] != "func" {
		t.Errorf("long code begins with %q", got[0])
	}
}

func TestCodeOnWhichALexerGivesUpStaysPlain(t *testing.T) {
	languages() // which sets the limit for one pattern
	painter := NewPainter(time.Hour)
	painter.lexers["slow"] = chroma.MustNewLexer(&chroma.Config{}, func() chroma.Rules {
		return chroma.Rules{"root": {{Pattern: `if\n`, Type: chroma.Keyword}, {Pattern: `(a|aa)+\1b`, Type: chroma.Keyword}}}
	})
	endless := strings.Repeat("a", 100) + "<b"
	got := painter.Lines("slow", []string{"if", endless})
	if want := []string{`<span class="hl-keyword">if</span>`, html.EscapeString(endless)}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
