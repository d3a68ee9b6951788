package agents

import (
	"os"
	"path/filepath"
	"slices"
)

// Installation is what a machine has of one of pi's packages.
type Installation struct {
	// Dir is where pi keeps it. Two sources with the same Dir are the same package.
	Dir string
	// Present is whether Dir exists, and Version what its package.json says.
	Present bool
	Version string
	// Source is how pi's settings list it, or empty.
	Source string
}

// Installed looks for the package that the source names, in any version.
func Installed(agentDir, source string) Installation {
	var settings struct{ Packages []piPackage }
	var manifest struct{ Version string }
	dir := installedAt(agentDir, source)
	// What cannot be read is not installed.
	_ = readJSON(filepath.Join(agentDir, "settings.json"), &settings)
	_ = readJSON(filepath.Join(dir, "package.json"), &manifest)
	_, err := os.Stat(dir)
	found := Installation{Dir: dir, Present: err == nil, Version: manifest.Version}
	if i := slices.IndexFunc(settings.Packages, func(p piPackage) bool { return installedAt(agentDir, p.Source) == dir }); i >= 0 {
		found.Source = settings.Packages[i].Source
	}
	return found
}
