package ship

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"pitwall/runs/blocks"
)

const changelogName = "CHANGELOG.md"

var (
	linkTarget = regexp.MustCompile(`\]\([^)]*\)|<[^>]*>`)
	// headingVersion leaves out a date that follows after a hyphen.
	headingVersion = regexp.MustCompile(`(?:^|[^\d.])(\d+\.\d+\.\d+(?:-[A-Za-z][\w.-]*\w|-\d{1,3}\b)?)`)
	leadingVersion = regexp.MustCompile(`(?i)^\W*(version|release)?\W*v?\d+\.\d+\.\d+`)
	underline      = regexp.MustCompile(`^ {0,3}(=+|-+)[ \t]*\n`)
	linkDefinition = regexp.MustCompile(`(?m)^\[(?i:unreleased|v?\d+\.\d+[^\]]*)\]: .*$|^<a name=.*></a>$`)
)

// changelogEntry is what a changelog says of one version.
type changelogEntry struct{ version, notes string }

// parseChangelog gives the entries in the order of the file. An entry starts at a heading that names a version, and
// ends at the next heading that is as high, or that starts with a version.
func parseChangelog(source string) (entries []changelogEntry) {
	source = strings.ReplaceAll(strings.TrimPrefix(source, "\uFEFF"), "\r\n", "\n") + "\n"
	var version string
	var level, from int
	end := func(to int) {
		if version != "" {
			notes := linkDefinition.ReplaceAllString(underline.ReplaceAllString(source[from:to], ""), "")
			entries = append(entries, changelogEntry{version, strings.TrimSpace(notes)})
		}
	}
	for node := blocks.Parse([]byte(source)).FirstChild(); node != nil; node = node.NextSibling() {
		heading, ok := node.(*ast.Heading)
		if !ok || len(heading.Source()) == 0 {
			continue
		}
		line := heading.Source()[len(heading.Source())-1]
		title := linkTarget.ReplaceAllString(source[line.Start:line.Stop], "")
		if version != "" && heading.Level > level && !leadingVersion.MatchString(title) {
			continue
		}
		end(strings.LastIndexByte(source[:line.Start], '\n') + 1)
		version, level, from = "", heading.Level, line.Start+strings.IndexByte(source[line.Start:], '\n')+1
		for _, match := range slices.Backward(headingVersion.FindAllStringSubmatch(title, -1)) {
			if named := versionOf(match[1]); named != "" {
				version = named
			}
		}
	}
	end(len(source))
	return entries
}

func notesFor(entries []changelogEntry, version string) string {
	if i := slices.IndexFunc(entries, func(e changelogEntry) bool { return e.version == version }); i >= 0 {
		return entries[i].notes
	}
	return ""
}
