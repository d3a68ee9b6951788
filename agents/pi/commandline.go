package pi

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// commandLine runs the parent's own pi, with those of the parent's flags that decide which
// extensions and credentials it has.
func (s Spec) commandLine() []string {
	argv := append(s.Parent.program(), "--mode", "rpc")
	if s.Session == "" {
		argv = append(argv, "--no-session")
	} else {
		argv = append(argv, "--session", s.Session)
	}
	if trusted := s.trust(); trusted != nil {
		argv = append(argv, map[bool]string{true: "--approve", false: "--no-approve"}[*trusted])
	}
	// Only this flag keeps MCP servers from starting, and a pi from before 1.0.4 exits on it.
	if semver.Compare("v"+s.Parent.Version, "v1.0.4") >= 0 && !slices.ContainsFunc(s.Tools, usesMCP) {
		argv = append(argv, "--no-mcp")
	}
	return append(argv, s.Parent.inheritedFlags()...)
}

// trust is nil where pi is to decide for itself.
func (s Spec) trust() *bool {
	if s.InheritTrust {
		return s.Parent.Trusted
	}
	return nil
}

// home is where a process waits that has no child yet, or has many.
func (s Spec) home() string { return s.Parent.Cwd }

// extensions gives those on the parent's command line, and whether it discovers others.
func (f Facts) extensions() (named []string, discover bool) {
	named, flags := []string{}, f.inheritedFlags()
	for i, flag := range flags {
		if flag == "-e" || flag == "--extension" {
			named = append(named, flags[i+1])
		}
	}
	return named, !slices.Contains(flags, "-ne") && !slices.Contains(flags, "--no-extensions")
}

func usesMCP(tool string) bool {
	return strings.Contains(tool, "mcp") || tool == "codemode" || tool == "tool_search"
}

func (f Facts) program() []string {
	if len(f.Argv) > 1 {
		// A pi compiled to one file names a script that is not on disk.
		if _, err := os.Stat(f.Argv[1]); err == nil {
			return slices.Clone(f.Argv[:2])
		}
	}
	return slices.Clone(f.Argv[:1])
}

func (f Facts) inheritedFlags() []string {
	var flags, login []string
	args := f.Argv[min(2, len(f.Argv)):]
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		flag, hasValue := args[i], i+1 < len(args)
		switch {
		case flag == "-ne" || flag == "--no-extensions" || flag == "--no-mcp" || flag == "--offline":
			flags = append(flags, flag)
		case (flag == "-e" || flag == "--extension") && hasValue:
			i++
			flags = append(flags, flag, f.locate(args[i]))
		case (flag == "--api-key" || flag == "--provider" || flag == "--model") && hasValue:
			i++
			login = append(login, flag, args[i])
		}
	}
	// pi ties a key to the provider named beside it, so the three go together or not at all.
	if slices.Contains(login, "--api-key") {
		flags = append(flags, login...)
	}
	return flags
}

// locate makes a path absolute, since a child may start elsewhere. A source such as npm:x stays.
func (f Facts) locate(source string) string {
	path := filepath.Join(f.Cwd, source)
	if _, err := os.Stat(path); err != nil || filepath.IsAbs(source) {
		return source
	}
	return path
}
