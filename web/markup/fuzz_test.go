package markup

import (
	"fmt"
	"html"
	"strings"
	"testing"
	"time"

	"pitwall/runs"
)

// checkHarmless wants only allowed tags, each closed in its order, and no control character.
func checkHarmless(t interface{ Fatalf(string, ...any) }, out string) {
	var open []string
	for _, found := range tag.FindAllString(out, -1) {
		parts := allowed.FindStringSubmatch(found)
		switch {
		case parts == nil:
			t.Fatalf("%s in %s", found, out)
		case parts[1] == "br" || parts[1] == "hr":
		case found[1] != '/':
			open = append(open, parts[1])
		case len(open) == 0 || open[len(open)-1] != parts[1]:
			t.Fatalf("a stray %s in %q", found, out)
		default:
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 || runs.Plain(out) != out || strings.Contains(tag.ReplaceAllString(out, ""), "<") {
		t.Fatalf("an open tag or a control character in %q", out)
	}
}

func FuzzMarkdown(f *testing.F) {
	f.Add("# a\n> - *b* [c](http://a.test/ \"t\") ![d](x) <a@b.test>\n\n|a|b|\n|:-|-:|\n|~~c~~|`d`|\n\n```go\nf(\"<\")\n```\n[a]: javascript:x")
	f.Add("**&#27;** and &#27;] *the rest*")
	markdown := NewMarkdown(NewPainter(time.Hour))
	f.Fuzz(func(t *testing.T, text string) { checkHarmless(t, markdown.HTML(text)) })
}

// Any text can be read as a patch. As the lines of a new file, it comes back whole and numbered.
func FuzzDiff(f *testing.F) {
	f.Add(uint8(0), "package a\r\n\n/* <b>\n\x1b[0m\u202e\xe9")
	f.Add(uint8(1), "diff --git a/x b/x\n@@ -1 +1 @@\n--- a\n+++ b\n\\ No newline\n@@ ")
	painter := NewPainter(time.Hour)
	names := []string{"a b.go", "t\tb.sql", "b/é\xff\".md", "a.sh", "a.html", "a.py", "a.ts", "a.yaml"}
	f.Fuzz(func(t *testing.T, pick uint8, text string) {
		name, lines := names[int(pick)%len(names)], strings.Split(text, "\n")
		if len(lines) >= PageLines {
			return
		}
		d := ReadDiff(fmt.Sprintf("diff --git %q %q\n@@ -0,0 +1,%d @@\n+%s\n", "a/"+name, "b/"+name, len(lines), strings.Join(lines, "\n+")), 1, painter)
		if len(d.Files) != 1 || d.Files[0].Path != name || len(d.Files[0].Lines) != len(lines)+1 {
			t.Fatalf("%+v", d)
		}
		for i, line := range d.Files[0].Lines[1:] {
			if line.Kind != Added || line.New != i+1 || line.Text != Shorten(lines[i], maxLine) {
				t.Fatalf("line %d is %+v", i+1, line)
			}
		}
		for _, file := range append(d.Files, ReadDiff(text, 1, painter).Files...) {
			for _, line := range file.Lines {
				if checkHarmless(t, line.HTML); html.UnescapeString(tag.ReplaceAllString(line.HTML, "")) != line.Text {
					t.Fatalf("%q is shown as %q", line.Text, line.HTML)
				}
			}
		}
	})
}
