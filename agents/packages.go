package agents

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// piPackage is one entry of "packages" in pi's settings.json: a source, alone or with filters.
type piPackage struct {
	Source   string   `json:"source"`
	Prompts  []string `json:"prompts"`
	Autoload *bool    `json:"autoload"`
	filtered bool
}

// UnmarshalJSON takes either form.
func (p *piPackage) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &p.Source) == nil {
		return nil
	}
	type fields piPackage
	p.filtered = true
	return json.Unmarshal(data, (*fields)(p))
}

// packagePrompts lists the prompt files of each package that the user has installed in pi.
func packagePrompts(agentDir string) (packages [][]string, problems []Problem) {
	var settings struct {
		Packages []piPackage `json:"packages"`
	}
	file := filepath.Join(agentDir, "settings.json")
	if err := readJSON(file, &settings); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []Problem{{Path: file, Cause: fmt.Sprintf("pi's list of packages cannot be read (%v); mend it to use their roles", err)}}
	}
	for _, p := range settings.Packages {
		if p.Source != "" {
			packages = append(packages, p.prompts(installedAt(agentDir, strings.TrimSpace(p.Source))))
		}
	}
	return packages, nil
}

func readJSON(file string, into any) error {
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	text, err := readText(file, info)
	if err != nil || len(text) == 0 {
		return err
	}
	return json.Unmarshal(text, into)
}

var (
	npmSource = regexp.MustCompile(`^npm:\s*(@?[^@]+)`)
	gitScheme = regexp.MustCompile(`(?i)^(git:\s*)?((https?|ssh|git)://)|^git:\s*`)
	gitRemote = regexp.MustCompile(`^(?:[^@/]+@)?([^:/]+)(?::\d+/|[:/])([^@#]+)`)
	gitHosts  = map[string]string{"github": "github.com", "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}
)

// installedAt gives the folder in which pi keeps a package.
func installedAt(agentDir, source string) string {
	if name := npmSource.FindStringSubmatch(source); name != nil {
		return filepath.Join(agentDir, "npm", "node_modules", name[1])
	}
	if scheme := gitScheme.FindString(source); scheme != "" {
		if remote := gitRemote.FindStringSubmatch(source[len(scheme):]); remote != nil {
			host, repo := remote[1], strings.TrimSuffix(strings.TrimRight(remote[2], "/"), ".git")
			if full, short := gitHosts[host]; short {
				host = full
			} else if !strings.Contains(repo, "/") {
				host, repo = gitHosts["github"], host+"/"+repo
			}
			return filepath.Join(agentDir, "git", host, repo)
		}
	}
	if rest, ok := strings.CutPrefix(source, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(source) {
		return source
	}
	return filepath.Join(agentDir, source)
}

// prompts follows pi: the manifest's entries, or else the prompts folder, narrowed by the user's filter.
func (p piPackage) prompts(root string) []string {
	var manifest struct {
		Pi struct{ Extensions, Skills, Prompts, Themes []string }
	}
	_ = readJSON(filepath.Join(root, "package.json"), &manifest) // as in pi, an unreadable manifest is none
	entries := manifest.Pi.Prompts
	if entries == nil && (p.filtered || manifest.Pi.Extensions == nil && manifest.Pi.Skills == nil && manifest.Pi.Themes == nil) {
		entries = []string{"prompts"}
	}
	var files, overrides []string
	for _, entry := range entries {
		if strings.IndexAny(entry, "!+-") == 0 {
			overrides = append(overrides, entry)
			continue
		}
		found := []string{path.Clean(entry)}
		if strings.ContainsAny(entry, "*?") {
			found, _ = doublestar.Glob(os.DirFS(root), found[0], doublestar.WithNoFollow()) // a bad pattern finds nothing
		}
		for _, name := range found {
			if file := filepath.Join(root, name); !strings.HasSuffix(name, ".md") {
				files = append(files, markdownIn(file, maxDepth)...)
			} else if _, err := os.Stat(file); err == nil {
				files = append(files, file)
			}
		}
	}
	slices.Sort(files)
	optIn := p.Autoload != nil && !*p.Autoload || p.Prompts != nil && len(p.Prompts) == 0
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool {
		name := filepath.ToSlash(strings.TrimPrefix(file, filepath.Clean(root)+string(filepath.Separator)))
		return !passes(name, overrides, false) || !passes(name, p.Prompts, optIn)
	})
}

// passes applies pi's filters: globs to include, !globs to exclude, and exact +paths and -paths
// that beat both. With optIn a file must be named; without, that is so only if any glob includes.
func passes(name string, filters []string, optIn bool) bool {
	glob := func(pattern string) bool {
		pattern = path.Clean(pattern)
		return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern, path.Base(name))
	}
	var included, excluded, forced bool
	for _, filter := range filters {
		switch {
		case strings.HasPrefix(filter, "-"):
			if path.Clean(filter[1:]) == name {
				return false
			}
		case strings.HasPrefix(filter, "+"):
			forced = forced || path.Clean(filter[1:]) == name
		case strings.HasPrefix(filter, "!"):
			excluded = excluded || glob(filter[1:])
		default:
			optIn, included = true, included || glob(filter)
		}
	}
	return forced || (included || !optIn) && !excluded
}
