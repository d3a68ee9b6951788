package plan

import (
	"regexp"
	"slices"
	"strings"

	"pitwall/runs"
)

var termNames = map[string]string{
	"id": "id", "files": "files", "file": "files", "paths": "files", "check": "checks", "checks": "checks",
	"needs": "needs", "depends": "needs", "dependson": "needs", "dependencies": "needs", "deps": "needs",
	"filestomodify": "files", "filestochange": "files", "filestoedit": "files", "fileschanged": "files", "blockedby": "needs",
	"testfiles": "tests", "cluster": "cluster",
}

// termName gives our name for a term's label, or "" if the label is no term's.
func termName(label string) string {
	return termNames[runs.Key(label)]
}

var (
	codeSpan = regexp.MustCompile("``+ ?(.+?) ?``+|`([^`]+)`")
	// listed matches each item of a list with commas, which a pattern's braces may hold too.
	listed = regexp.MustCompile(`(?:\{[^{}]*\}|[^,;\n])+`)
	// remark is what people add to a path or an id, such as "(new)".
	remark = regexp.MustCompile(`\s+[–—] .*$|:\d+(?:-\d+)?$|\b\.$`)
	aside  = regexp.MustCompile(`([^\s,;])\s+\([^()]*\)(\s*(?:[,;.\n]|and |$))`)
	link   = regexp.MustCompile(`\[[^\[\]]+\]\(([^()\s]+)\)`)
	// pathLike is a word that can only be a whole path or pattern.
	pathLike = regexp.MustCompile(`\.\w+$|[*/]$`)
	and      = regexp.MustCompile(`\s+(?:and|&)\s+`)
	// onlySpans matches a value that is commands in backticks, with perhaps a remark after them.
	onlySpans = regexp.MustCompile("^(?i:run:? )?`.*`[^`]*$")
	// joined matches such a value, with a NUL for each span, if every span is surely a command that must pass.
	joined = regexp.MustCompile(`^[^\x00]*\x00(?:(?:[\s,;&]|and|then|passes|succeeds)*\x00)*[^\x00]*$`)
)

func isNone(value string) bool {
	return slices.Contains([]string{"", "none", "nothing", "n/a", "tbd", "-", "—", "[]"}, strings.ToLower(strings.Trim(aside.ReplaceAllString(value, "$1$2"), " .()")))
}

func (r *reader) setTerm(task *runs.Task, name, value string) {
	if value = strings.TrimSpace(value); isNone(value) && value != "." {
		return
	}
	switch name {
	case "id":
		task.ID = strings.Trim(value, "`*")
	case "cluster":
		task.Cluster = runs.Line(strings.Trim(value, "`*"), 40)
	case "checks":
		switch {
		case !onlySpans.MatchString(value):
			task.Checks = append(task.Checks, value)
		case joined.MatchString(codeSpan.ReplaceAllString(value, "\x00")):
			task.Checks = append(task.Checks, spans(value)...)
		default:
			r.problems.add(task.Line, "It is unclear what to run for the check %q. Give each command a `check:` line of its own.", runs.Line(value, 100))
		}
	case "needs":
		for _, id := range items(and.ReplaceAllString(strings.Trim(value, "[]."), ","), "*`#") {
			task.Needs = append(task.Needs, strings.Fields(numbered.ReplaceAllString(id, "T$1"))...)
		}
	case "files":
		task.Files = append(task.Files, r.patterns(task.Line, value)...)
	case "tests":
		task.Tests = append(task.Tests, r.patterns(task.Line, value)...)
	}
}

func spans(value string) (found []string) {
	for _, match := range codeSpan.FindAllStringSubmatch(value, -1) {
		found = append(found, match[1]+match[2])
	}
	return found
}

// items splits a list with commas, and takes the remarks and the given marks off its items.
func items(value, marks string) (found []string) {
	for _, item := range listed.FindAllString(aside.ReplaceAllString(value, "$1$2"), -1) {
		if item = strings.Trim(remark.ReplaceAllString(strings.TrimSpace(item), ""), marks+`"' `); item != "" {
			found = append(found, item)
		}
	}
	return found
}

// patterns reads a list of paths. Where some are in backticks, the rest is prose.
func (r *reader) patterns(line int, value string) (patterns []string) {
	written := items(strings.Join(spans(value), ","), "")
	if len(written) == 0 {
		written = r.barePaths(line, value)
	}
	for _, one := range written {
		if pattern, fault := tidyPattern(one); fault != "" {
			r.problems.add(line, "The path %q %s", runs.Line(one, 200), fault)
		} else {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// barePaths reads paths that have no backticks. A wrong one would show only once its task is paid for, so prose is refused.
func (r *reader) barePaths(line int, value string) (paths []string) {
	value = link.ReplaceAllString(value, "$1")
	if inner, ok := strings.CutPrefix(value, "["); ok && strings.Count(inner, "]") == 1 && strings.HasSuffix(inner, "]") {
		value = strings.TrimSuffix(inner, "]")
	}
	for _, item := range items(value, "") {
		item, _, _ = strings.Cut(item, " - ")
		switch words := strings.Fields(strings.TrimPrefix(and.ReplaceAllString(item, " "), "and ")); {
		case len(words) < 2 || !slices.ContainsFunc(words, func(word string) bool { return !pathLike.MatchString(word) }):
			paths = append(paths, words...)
		case pathLike.MatchString(item):
			paths = append(paths, item)
		default:
			r.problems.add(line, "%q does not look like a path. Put commas between paths, and backticks around one that has spaces.", runs.Line(item, 100))
		}
	}
	return paths
}
