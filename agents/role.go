// Package agents owns roles: the built-in ones, finding and reading the user's, the tools that
// each one grants, and the directive that tells the main model about them.
package agents

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"pitwall/runs"
)

// The values of Role.Source, lowest precedence first.
const (
	FromBuiltIn = "built-in"
	FromPackage = "package"
	FromUser    = "user"
	FromProject = "project"
)

// Role is a kind of child. Its slices are shared with the library's cache: do not change them.
type Role struct {
	// Name is in lower case.
	Name        string `json:"name"`
	Description string `json:"description"`
	Prompt      string `json:"prompt"`
	// Tools is nil when the file has no list. Tools and Deny use pi's names, and * as a wildcard.
	Tools     []string       `json:"tools"`
	Deny      []string       `json:"deny,omitempty"`
	Isolation runs.Isolation `json:"isolation,omitempty"`
	// Model may end in ":level".
	Model    string `json:"model,omitempty"`
	Thinking string `json:"thinking,omitempty"`
	// Tier names the variable in .env that gives the model when Model is empty.
	Tier string `json:"tier,omitempty"`
	// DefaultThinking is that of the built-in role of this name, even when a file overrides it.
	DefaultThinking string `json:"defaultThinking,omitempty"`
	ParallelSafe    bool   `json:"parallelSafe"`
	// MaxTurns is how many model requests a run makes before it parks; zero for no limit.
	MaxTurns int `json:"maxTurns,omitempty"`
	// SessionStrategy is "inline" or "fork-at".
	SessionStrategy string `json:"sessionStrategy"`
	// Kind is the file's "role" key, a free label.
	Kind     string   `json:"role,omitempty"`
	Tags     []string `json:"tags,omitempty"`
	Consults []string `json:"consults,omitempty"`
	Source   string   `json:"source"`
	// Path is empty for a built-in role.
	Path string `json:"path,omitempty"`
	// Ignored are the file's keys that have no effect here.
	Ignored []string `json:"ignored,omitempty"`
}

var (
	errNoFrontMatter = errors.New(`it has no front matter; begin it with a "---" line, the name and description, and another "---" line`)
	// namePattern's Unicode classes are slow to compile, and most commands read no role.
	namePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN][\pL\pN\pM ._-]*$`) })
)

// validName counts apart from the pattern, where a count would take 2 ms to compile.
func validName(name string) bool {
	return utf8.RuneCountInString(name) <= 64 && namePattern().MatchString(name)
}

// parsed is what a file turned out to hold. A broken file has a name too, which it blocks.
type parsed struct {
	role Role
	err  error
	// declared is whether the file has, or may have, both a name and a description: only then is a prompt a role.
	declared bool
}

// parse reads a role from the text of a file whose name, less ".md", is stem.
func parse(stem, text string) parsed {
	fields, body, err := splitFrontMatter(text)
	d := draft{Name: OwnName(stem), Prompt: body, ParallelSafe: true, SessionStrategy: "inline"}
	malformed := err != nil
	seen := map[string]bool{}
	for _, f := range fields {
		key := canonicalKey(f.key)
		read, known := keys[key]
		var problem error
		switch {
		case !known:
			d.ignore(f.key)
		case seen[key] && key != "deny":
			problem = errors.New("it is set twice; keep only one")
		default:
			problem = read(&d, f)
		}
		seen[key] = true
		if err == nil && problem != nil {
			err = fmt.Errorf("line %d, %s: %w", f.line, f.key, problem)
		}
	}
	if err == nil {
		err = d.finish()
	}
	return parsed{role: d.Role, err: err, declared: seen["name"] && (seen["description"] || malformed)}
}

// draft is a role while its keys are read, with what can be settled only once all are known.
type draft struct {
	Role
	// ceilings are lists that the tools must also be within.
	ceilings [][]string
	// picksExtensions is the key, if any, that allows only some extensions.
	picksExtensions string
}

func (d *draft) ignore(key string) {
	if key = runs.Line(key, 60); len(d.Ignored) < 100 && !slices.Contains(d.Ignored, key) {
		d.Ignored = append(d.Ignored, key)
	}
}

func (d *draft) finish() error {
	if !validName(d.Name) {
		return errors.New(`the file's name cannot name a role; add a line such as "name: my-role"`)
	}
	for _, ceiling := range d.ceilings {
		d.Tools = within(d.Tools, ceiling)
	}
	if d.picksExtensions != "" && (d.Tools == nil || slices.Contains(d.Tools, "*")) {
		return fmt.Errorf("%s: Pitwall cannot pick among extensions; name the role's tools in a tools list", d.picksExtensions)
	}
	if d.Name == scout {
		d.Tools, d.Deny, d.Consults = runs.ReadTools, nil, nil
	}
	return nil
}
