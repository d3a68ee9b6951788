package ship

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

var (
	conventional = regexp.MustCompile(`^\s*(\w+)(?:\([^)]*\))?(!?):`)
	breakingNote = regexp.MustCompile(`(?m)^BREAKING[ -]CHANGES?:`)
)

// versionOf gives the version that a tag or a person names, as vX.Y.Z, or "" if it is none.
func versionOf(name string) string {
	version, _, _ := strings.Cut("v"+strings.TrimLeft(strings.TrimSpace(name), "vV"), "+")
	if semver.Canonical(version) != version {
		return ""
	}
	return version
}

// bump is how far commits move a version.
type bump int

const (
	patchBump bump = iota
	featureBump
	breakingBump
)

func (b bump) String() string {
	return []string{"no new feature", "a new feature", "a breaking change"}[b]
}

func bumpOf(commits []logEntry) (b bump) {
	for _, commit := range commits {
		kind := conventional.FindStringSubmatch(commit.subject)
		if kind != nil && kind[2] == "!" || breakingNote.MatchString(commit.subject+"\n"+commit.body) {
			return breakingBump
		} else if kind != nil && slices.Contains([]string{"feat", "feature"}, strings.ToLower(kind[1])) {
			b = featureBump
		}
	}
	return b
}

// nextVersion follows the last stable version. Before 1.0.0 a breaking change moves the minor number, and a later
// pre-release has already promised its own version.
func nextVersion(stable, latest string, b bump) string {
	var major, minor, patch int
	_, _ = fmt.Sscanf(stable, "v%d.%d.%d", &major, &minor, &patch) // with none, it is 0.0.0
	switch {
	case b == breakingBump && major > 0:
		major, minor, patch = major+1, 0, 0
	case b != patchBump || stable == "":
		minor, patch = minor+1, 0
	default:
		patch++
	}
	next := fmt.Sprintf("v%d.%d.%d", major, minor, patch)
	if promised := strings.TrimSuffix(latest, semver.Prerelease(latest)); promised != latest && (stable == "" || semver.Compare(promised, next) > 0) {
		return promised
	}
	return next
}
