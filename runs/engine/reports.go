package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// OtherSide gives, as a patch, what the checkout has done to the first few conflicting files since the run's
// own patch was begun. It only reads, and leaves out a file that git cannot compare.
func (e *Engine) OtherSide(ctx context.Context, run runs.Run, patch string) string {
	const maxFiles, maxBytes = 5, 1 << 20
	g, err := git.New(run.Project, e.childEnv(Caller{}))
	if err != nil || run.Edits.Fate != runs.Kept || run.Edits.Cause != runs.Conflict {
		return ""
	}
	g = g.Env("GIT_LITERAL_PATHSPECS=1")
	var other strings.Builder
	for _, path := range run.Edits.Blocked[:min(len(run.Edits.Blocked), maxFiles)] {
		head := fmt.Sprintf("diff --git %s %s\n", strconv.Quote("a/"+path), strconv.Quote("b/"+path))
		info, err := os.Lstat(filepath.Join(run.Project, path))
		if os.IsNotExist(err) {
			other.WriteString(head + "The file is no longer there.\n")
			continue
		} else if err != nil || info.Size() > maxBytes {
			continue
		}
		sides := []string{"--no-index", "--", os.DevNull, path}
		if base := baseBlob(patch, path); base != "" {
			sides = []string{base, "--", path}
		}
		text, _ := g.Run(ctx, slices.Concat([]string{"diff", "--no-ext-diff", "--no-textconv", "--no-color", "--unified=3"}, sides)...) // it exits with 1 on a difference
		if _, hunks, found := strings.Cut(text, "\n@@ "); found {
			other.WriteString(head + "@@ " + hunks + "\n")
		}
	}
	return other.String()
}

// baseBlob finds in a patch the object that a file was before it, or nothing for a new file.
func baseBlob(patch, path string) string {
	header, _, found := strings.Cut(patch, "\n--- a/"+path+"\n")
	if !found {
		if header, _, found = strings.Cut(patch, "\n--- a/"+path+"\t\n"); !found { // git ends a name that has a space with a tab
			return ""
		}
	}
	blob, _, _ := strings.Cut(strings.TrimPrefix(header[strings.LastIndexByte(header, '\n')+1:], "index "), "..")
	if strings.Trim(blob, "0123456789abcdef") != "" {
		return ""
	}
	return blob
}
