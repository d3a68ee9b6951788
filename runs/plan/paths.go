package plan

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pitwall/runs"
)

const maxPattern = 1000

var (
	outside = regexp.MustCompile(`^(/|~|[A-Za-z]:/)|(^|[/{,])\.\.([/},]|$)`)
	// backslashes are Markdown's escapes, or else Windows's separators.
	backslashes = strings.NewReplacer(`\*`, "*", `\_`, "_", `\`, "/")
	// brackets stand for themselves, as in app/[id]/page.tsx.
	brackets = strings.NewReplacer("[", `\[`, "]", `\]`)
)

// tidyPattern gives a path or pattern in its plain form, or else the end of a sentence on what is wrong with it.
func tidyPattern(written string) (pattern, fault string) {
	pattern = backslashes.Replace(written)
	switch {
	case outside.MatchString(pattern):
		return "", "is not inside the repository. Write it from the repository's top, without `..`."
	case slices.Contains(strings.Split(strings.ToLower(pattern), "/"), ".git"):
		return "", "is in git's own folder, which no task may change."
	case len(pattern) > maxPattern || strings.Count(pattern, "{") > 4 || runs.Visible(pattern) != pattern || !doublestar.ValidatePattern(brackets.Replace(pattern)):
		return "", "is not a valid pattern. Use `*`, `**`, `?` and `{a,b}`."
	}
	if pattern = path.Clean(pattern); pattern == "." {
		return "**", ""
	}
	return pattern, ""
}

// Matches reports whether a pattern names the file, or a directory above it.
func Matches(patterns []string, file string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return pattern == file || strings.HasPrefix(file, pattern+"/") || doublestar.MatchUnvalidated(brackets.Replace(pattern), file)
	})
}

// Strays gives the changed paths that the contract does not allow. It never allows the plan's own file.
func Strays(c runs.Contract, changed []string) []string {
	return slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return file != c.Path && Matches(reach(c.Task), file) })
}

func reach(task runs.Task) []string { return slices.Concat(task.Files, task.Tests) }

// stem is the part of a pattern that has no wildcard, in whole names, each with a slash after it.
func stem(pattern string) string {
	if i := strings.IndexAny(pattern, "*?{"); i >= 0 {
		return pattern[:strings.LastIndex(pattern[:i], "/")+1]
	}
	return pattern + "/"
}

// overlap reports whether two tasks might change the same file.
func overlap(a, b runs.Task) bool {
	within := func(outer, inner string) bool {
		if stem(inner) == inner+"/" && stem(outer) != outer+"/" && path.Ext(inner) != "" {
			return Matches([]string{outer}, inner)
		}
		return strings.HasPrefix(stem(inner), stem(outer))
	}
	return slices.ContainsFunc(reach(a), func(x string) bool {
		return slices.ContainsFunc(reach(b), func(y string) bool { return within(x, y) || within(y, x) })
	})
}

// CheckLinks refuses a path of an open task that leads through a symbolic link in the checkout.
func CheckLinks(name string, checkout fs.FS, tasks []runs.Task) error {
	var found problems
	isLink := map[string]bool{}
	for _, task := range tasks {
		for _, pattern := range reach(task) {
			for dir := strings.TrimSuffix(stem(pattern), "/"); dir != "" && dir != "." && !task.Done; dir = path.Dir(dir) {
				if _, known := isLink[dir]; !known {
					info, err := fs.Lstat(checkout, dir)
					isLink[dir] = err == nil && info.Mode()&fs.ModeSymlink != 0
				}
				if isLink[dir] {
					found.add(task.Line, "The path %q of %s leads through the symbolic link %s. Name the real path.", pattern, task.ID, dir)
				}
			}
		}
	}
	return found.err(name)
}
