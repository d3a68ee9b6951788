package markup

import (
	"fmt"
	"html"
	"path"
	"strconv"
	"strings"

	"pitwall/runs"
)

const (
	// PageLines is how many lines of a patch one page shows.
	PageLines = 1000
	// maxLine is how much of one line it shows.
	maxLine = 1000
)

// Kind sorts the lines of a patch.
type Kind string

// The kinds of line.
const (
	Same    Kind = "same"
	Added   Kind = "added"
	Removed Kind = "removed"
	Remark  Kind = "remark" // the head of a hunk, or git's word on a mode or a binary file
)

// Line is one line of a patch. Old and New are its numbers, or 0 on the side that lacks it.
type Line struct {
	Kind       Kind
	Old, New   int
	Text, HTML string
}

// File is one file of a patch.
type File struct {
	Path string
	// Page is the page on which it begins, counted from 1.
	Page int
	// Lines are those on the page that was asked for.
	Lines []Line
}

// Diff is one page of a patch, with all of its files.
type Diff struct {
	Files       []File
	Page, Pages int
}

// ReadDiff reads one page, counted from 1, of a patch that git made without looking for renames.
func ReadDiff(patch string, page int, painter *Painter) Diff {
	d := Diff{Page: page}
	count, inHunk, before, after := 0, false, 0, 0
	for text := range strings.Lines(patch) {
		text = strings.TrimSuffix(text, "\n")
		line := Line{Kind: Remark, Text: text}
		if names, ok := strings.CutPrefix(text, "diff --git "); ok {
			d.Files, inHunk = append(d.Files, File{Path: pathIn(names), Page: count/PageLines + 1}), false
			continue
		}
		switch {
		case len(d.Files) == 0 || text == "":
			continue
		case strings.HasPrefix(text, "@@ "):
			inHunk = true
			ranges := append(strings.SplitN(text, " ", 4), "")
			before, after = firstLine(ranges[1]), firstLine(ranges[2])
		case !inHunk && (strings.HasPrefix(text, "index ") || strings.HasPrefix(text, "--- ") || strings.HasPrefix(text, "+++ ")):
			continue
		case !inHunk || text[0] == '\\':
		case text[0] == '+':
			line, after = Line{Kind: Added, New: after, Text: text[1:]}, after+1
		case text[0] == '-':
			line, before = Line{Kind: Removed, Old: before, Text: text[1:]}, before+1
		default:
			line, before, after = Line{Kind: Same, Old: before, New: after, Text: text[1:]}, before+1, after+1
		}
		if file := &d.Files[len(d.Files)-1]; count/PageLines+1 == page {
			line.Text = Shorten(line.Text, maxLine)
			file.Lines = append(file.Lines, line)
		}
		count++
	}
	d.Pages = (count + PageLines - 1) / PageLines
	for _, file := range d.Files {
		file.paint(painter)
	}
	return d
}

// pathIn reads "a/path b/path". Both halves are the same, which settles where a name with spaces ends.
func pathIn(names string) string {
	name := names[min(len(names)/2+1, len(names)):]
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	return strings.TrimPrefix(name, "b/")
}

func firstLine(span string) int {
	start, _, _ := strings.Cut(strings.TrimLeft(span, "-+"), ",")
	n, _ := strconv.Atoi(start)
	return n
}

// Shorten makes the first limit bytes of a text Visible, and counts the rest.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return Visible(text)
	}
	return fmt.Sprintf("%s … %d more bytes", Visible(text[:limit]), len(text)-limit)
}

// Visible spells out the characters that runs.Plain would drop, since a reviewer must see all that a line of code holds.
func Visible(text string) string {
	if text = strings.TrimSuffix(text, "\r"); runs.WithoutControls(text) == text {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if runs.WithoutControls(string(r)) == "" {
			fmt.Fprintf(&out, "‹U+%04X›", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// paint colours each hunk apart, so that a string left open in one does not run on into the next.
func (f File) paint(painter *Painter) {
	for start := 0; start < len(f.Lines); start++ {
		var code []string
		for _, line := range f.Lines[start:] {
			if line.Kind == Remark {
				break
			}
			code = append(code, line.Text)
		}
		for _, painted := range painter.Lines(path.Base(f.Path), code) {
			f.Lines[start].HTML = painted
			start++
		}
		if start < len(f.Lines) {
			f.Lines[start].HTML = html.EscapeString(f.Lines[start].Text)
		}
	}
}
