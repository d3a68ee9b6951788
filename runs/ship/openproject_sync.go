package ship

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pitwall/gitiso/git"
	"pitwall/runs"
	"pitwall/runs/openproject"
	"pitwall/runs/secrets"
)

const (
	maxTaskDocument = 1 << 20
	syncLinesShown  = 40
)

type ticketSync struct{ file string }

func (s *ticketSync) plan(ctx context.Context, t tickets) (Plan, error) {
	wp := t.given[0]
	path, err := s.find(t.Call, wp)
	if err != nil {
		return Plan{}, err
	}
	text, err := readTaskDocument(path)
	if err == nil {
		err = t.refuseToSend(ctx, path, text)
	}
	switch {
	case err != nil:
		return Plan{}, err
	case openproject.SameText(wp.Description, text):
		return Plan{Text: fmt.Sprintf("%s has %s as its description already.", ticketName(wp), path)}, nil
	}
	return Plan{
		Text: fmt.Sprintf("The description is now:\n%s\nIt will be:\n%s", quotation(wp.Description, syncLinesShown), quotation(text, syncLinesShown)),
		Steps: []Step{{
			Title: fmt.Sprintf("Replace the description of %s with %s", ticketName(wp), path),
			Do:    func(ctx context.Context) error { return t.site.Describe(ctx, wp, text) },
		}},
	}, nil
}

// find passes over links, since one in a cloned repository could lead to any file of the user's.
func (s *ticketSync) find(c *Call, wp openproject.WorkPackage) (string, error) {
	if s.file != "" {
		return c.typedPath(s.file), nil
	}
	// Where ids go by project, OP-12.md is another work package's than number 12's.
	id, stem := wp.DisplayID, wp.DisplayID
	if id == "" {
		id, stem = fmt.Sprint(wp.ID), fmt.Sprint(`((wp|op|task)[-_]?)?0*`, wp.ID)
	}
	name := regexp.MustCompile(`(?i)^` + stem + `([-_ ].*)?\.md$`)
	var found []string
	for _, dir := range []string{filepath.Join(c.Root, "tasks"), filepath.Join(c.Root, "docs", "tasks")} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if !name.MatchString(entry.Name()) {
				continue
			}
			if target, _ := filepath.EvalSymlinks(path); target == path {
				found = append(found, path)
			}
		}
	}
	switch len(found) {
	case 0:
		return "", runs.Errorf(runs.NotFound, "There is no %s.md or %[1]s-*.md in tasks or docs/tasks. Name the document with --file.", id)
	case 1:
		return found[0], nil
	}
	return "", runs.Errorf(runs.Invalid, "Several documents are named for %s: %s. Choose one with --file.", wp.Name(), runs.Some(found, 10))
}

func readTaskDocument(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return "", runs.Errorf(runs.NotFound, "There is no file %s. Name the task document with --file.", path)
	case info.Size() > maxTaskDocument:
		return "", runs.Errorf(runs.TooLarge, "%s is larger than 1 MiB. Shorten it, or attach it in OpenProject.", path)
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	text := strings.Trim(lineEnds.Replace(string(data)), "\n")
	switch {
	case err != nil:
		return "", runs.Errorf(runs.Refused, "%s cannot be read (%v). Check its permissions.", path, err)
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return "", runs.Errorf(runs.Invalid, "%s is not UTF-8 text. Save it as that.", path)
	case strings.TrimSpace(text) == "":
		return "", runs.Errorf(runs.Invalid, "%s is empty, and would erase the description. Write it first.", path)
	}
	return text, nil
}

// refuseToSend looks for what /commit would refuse.
func (c *Call) refuseToSend(ctx context.Context, path, text string) error {
	if target, _ := filepath.EvalSymlinks(path); secrets.IsEnvFile(filepath.Base(path)) || secrets.IsEnvFile(filepath.Base(target)) {
		return runs.Errorf(runs.Refused, "%s is a .env file, which is never sent. Name the task document with --file.", path)
	}
	g, _ := git.New(c.Root, c.Env) // without git, no committed example spares a value
	s := (&checkout{Call: c, git: g}).newScanner(ctx, nil)
	for i, line := range strings.Split(text, "\n") {
		if s.Line(path, i+1, line); len(s.Found) > 0 {
			return runs.Errorf(runs.Refused, "%s, so nothing was sent. Take it out, then run %s again.", s.Found[0], c.Name)
		}
	}
	return nil
}
