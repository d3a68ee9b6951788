package web

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pitwall/runs"
	"pitwall/web/markup"
)

// Run is what both of a run's pages show.
type Run struct {
	runs.View
	Attempts []runs.Attempt
	Moments  []runs.Moment
	Charges  []runs.Charge
	// Consults are the runs that this one has called.
	Consults []runs.Run
}

// TranscriptPage gives the page of the run's conversation. before is as in Transcript.
func (r Run) TranscriptPage(rows Rows, draft string, before int) Page {
	return Page{Title: name(r.Run), Section: r.section(), Body: transcriptPage(r, rows, draft, before), Streams: true}
}

// Changes is one page of a run's edits.
type Changes struct {
	markup.Diff
	// Cut is true when the patch is longer than what was read of it.
	Cut bool
	// Other is the checkout's side of a conflict.
	Other markup.Diff
}

// ReadChanges lays out one page of a patch, and the start of the one that it conflicts with.
func ReadChanges(patch, other string, cut bool, page int, patient bool) Changes {
	// The first drawing must be quick. The socket's, a moment later, can colour a long diff to its end.
	painter := markup.NewPainter(paintTime)
	if patient {
		painter = markup.NewPainter(10 * paintTime)
	}
	return Changes{Other: markup.ReadDiff(other, 1, painter), Diff: markup.ReadDiff(patch, page, painter), Cut: cut}
}

// ChangesPage gives the page of the run's edits.
func (r Run) ChangesPage(c Changes) Page {
	return Page{Title: name(r.Run) + " changes", Section: r.section(), Body: changesPage(r, c)}
}

func (r Run) section() string {
	switch {
	case r.Edits.Fate == runs.Kept:
		return "/recovery"
	case r.State.Ended():
		return "/history"
	}
	return "/"
}

// latestMoments leaves out the middle of a very long history.
func (r Run) latestMoments() []runs.Moment {
	const most = 40
	return r.Moments[max(0, len(r.Moments)-most):]
}

func (r Run) change(path string) runs.FileChange {
	if i := slices.IndexFunc(r.Edits.Files, func(f runs.FileChange) bool { return f.Path == path }); i >= 0 {
		return r.Edits.Files[i]
	}
	return runs.FileChange{}
}

// maxListedFiles bounds the list of a diff's files.
const maxListedFiles = 300

// place names a line for the agent, and stands for it in the form of comments.
func place(path string, l markup.Line) string {
	where := fmt.Sprintf("%s:%d", markup.Visible(strings.ReplaceAll(path, "\n", " ")), l.New)
	if l.Kind == markup.Removed {
		where = fmt.Sprintf("%s%d (removed)", strings.TrimSuffix(where, "0"), l.Old)
	}
	return where + " `" + runs.Line(l.Text, 80) + "`"
}

// comments gives what has been typed about each line, including nothing yet about one that was just picked.
func comments(ctx context.Context) map[string]string {
	values, all := visit(ctx).Form.Values, map[string]string{}
	if values.Has("add") {
		all[values.Get("add")] = ""
	}
	for i, at := range values["at"] {
		if i < len(values["comment"]) {
			all[at] = values["comment"][i]
		}
	}
	return all
}

// take removes a comment from those that are still to be drawn.
func take(all map[string]string, at string) (text string, ok bool) {
	text, ok = all[at]
	delete(all, at)
	return text, ok
}

// tone marks the lines of a conflict.
func tone(l markup.Line) string {
	marker := strings.HasPrefix(l.Text, "<<<<<<< ") || l.Text == "=======" || strings.HasPrefix(l.Text, ">>>>>>> ")
	return string(l.Kind) + when(marker, " marker")
}

func number(n int) string { return when(n > 0, fmt.Sprint(n)) }
