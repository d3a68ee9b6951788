package git

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"pitwall/runs"
)

// locating are the variables that tie git to one repository, as a hook or an alias leaves them set.
var locating = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_NAMESPACE",
	"GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_REPLACE_REF_BASE", "GIT_INTERNAL_SUPER_PREFIX", "GIT_CONFIG",
}

// reinterpreting are the variables that change what a command's arguments or output mean.
var reinterpreting = []string{
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
	"GIT_DIFF_OPTS", "GIT_EXTERNAL_DIFF", "GIT_ATTR_SOURCE", "GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE",
}

// CleanEnv gives a copy of env without the variables that locate a repository.
func CleanEnv(env []string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool { return named(entry, locating) })
}

func named(entry string, names []string) bool {
	name, _, _ := strings.Cut(entry, "=")
	if runtime.GOOS == "windows" {
		name = strings.ToUpper(name)
	}
	return slices.Contains(names, name)
}

// find passes over relative PATH entries, which would run a program out of the project's own files.
func find(env []string) (string, error) {
	var path string
	for _, entry := range env {
		if named(entry, []string{"PATH"}) {
			_, path, _ = strings.Cut(entry, "=")
		}
	}
	for _, dir := range filepath.SplitList(path) {
		if !filepath.IsAbs(dir) {
			continue
		}
		if binary, err := exec.LookPath(filepath.Join(dir, "git")); err == nil {
			return binary, nil
		}
	}
	return "", runs.Errorf(runs.Refused, "git is not on the PATH. Install git 2.39 or later, then try again.")
}
