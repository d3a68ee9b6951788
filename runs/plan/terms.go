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
	"testfiles": "tests", "cluster": "cluster",
}

// termName gives our name for a term's label, or "" if the label is no term's.
func termName(label string) string {
	return termNames[strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(label))]
}

var (
	codeSpan = regexp.MustCompile("``+ ?(.+?) ?``+|`([^`]+)`")
	// listed matches each item of a list with commas, which a pattern's braces may hold too.
	listed = regexp.MustCompile(`(?:\{[^{}]*\}|[^,;\n])+`)
	// remark is what people add to a path or an id, such as "(new)".
	remark = regexp.MustCompile(`\s+\([^()]*\)$|\s+[–—] .*$`)
	and    = regexp.MustCompile(`\s+(?:and|&)\s+`)
	// onlySpans matches a value that is commands in backticks, with perhaps a remark after them.
	onlySpans = regexp.MustCompile("^`.*`[^`]*$")
)

func isNone(value string) bool {
	return slices.Contains([]string{"", "none", "n/a", "-", "—", "[]"}, strings.ToLower(strings.Trim(value, " .()")))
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
		if onlySpans.MatchString(value) {
			task.Checks = append(task.Checks, spans(value)...)
		} else {
			task.Checks = append(task.Checks, value)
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
	for _, item := range listed.FindAllString(value, -1) {
		if item = strings.Trim(remark.ReplaceAllString(strings.TrimSpace(item), ""), marks+`"' `); item != "" {
			found = append(found, item)
		}
	}
	return found
}

// patterns reads a list of paths. Where some are in backticks, the rest is prose.
func (r *reader) patterns(line int, value string) (patterns []string) {
	written := items(strings.Join(spans(value), ","), "")
	if inner, ok := strings.CutPrefix(value, "["); len(written) == 0 && ok && strings.Count(inner, "]") == 1 && strings.HasSuffix(inner, "]") {
		written = items(strings.TrimSuffix(inner, "]"), "")
	} else if len(written) == 0 {
		written = items(value, "")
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
