package config

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"pitwall/runs"
)

const (
	maxManifestBytes = 128 << 10
	exactVersion     = `\d+\.\d+\.\d+(?:-[0-9A-Za-z][\w.-]*)?`
	// No part starts with a dash or a dot, so that none is an option to npm, git or ssh, or a way out of pi's folder.
	sourcePart = `[A-Za-z0-9_][\w.-]*`
)

var (
	piVersion  = regexp.MustCompile(`^` + exactVersion + `$`)
	npmPackage = regexp.MustCompile(`^npm:(?:@` + sourcePart + `/)?` + sourcePart + `@(` + exactVersion + `)$`)
	gitPackage = regexp.MustCompile(`^(?:git:(?:git@)?|(?:git:)?(?:https?://|ssh://(?:git@)?))` + sourcePart + `[:/]` + sourcePart + `(?:/` + sourcePart + `)+` +
		`@(?:[0-9a-f]{40}|v?\d+(?:\.\d+)*(?:-[0-9A-Za-z][\w.-]*)?)$`)
)

// Manifest is how a machine is to be set up.
type Manifest struct {
	// Pi is an exact version, or empty to leave pi as it is.
	Pi       string
	Packages []Package
	Files    []Managed
}

// Package is one of pi's packages, pinned.
type Package struct {
	// Source is as `pi install` takes it. Version is empty for one from git.
	Source, Version string
}

// ManifestPath gives the usual place of the manifest.
func ManifestPath(agentDir string) string { return filepath.Join(agentDir, "bootstrap.json") }

// LoadManifest reads the manifest at the path, for pi's folder agentDir.
func LoadManifest(path, agentDir string) (Manifest, error) {
	info, err := os.Stat(path)
	switch {
	case os.IsNotExist(err):
		return Manifest{}, runs.Errorf(runs.NotFound, `There is no manifest at %s. Write one there, or name another with --manifest. Every key is optional:
{
  "pi": "1.12.0",
  "packages": ["npm:@scope/name@1.2.3", "git:github.com/owner/repo@v1.0.0"],
  "settings": { "defaultThinkingLevel": "high" },
  "pitwall": { "budgets": { "dayUsd": 20 } }
}`, path)
	case err == nil && info.Size() > maxManifestBytes:
		return Manifest{}, runs.Errorf(runs.TooLarge, "%s is larger than %d KiB. Shorten it.", path, maxManifestBytes>>10)
	}
	var manifest Manifest
	members, err := readObject(path)
	if err == nil {
		manifest, err = parseManifest(members, agentDir)
	}
	if err != nil {
		return Manifest{}, inFile(path, err)
	}
	return manifest, nil
}

func parseManifest(members object, agentDir string) (m Manifest, err error) {
	var sources []string
	pi, own := piSettings(agentDir), ownSettings(agentDir)
	unknown, err := readers{
		"pi":       text(&m.Pi, `an exact version, such as "1.12.0"`),
		"packages": list(&sources, strings.TrimSpace, `a list such as ["npm:name@1.2.3"]`),
		pi.Name:    pi.read,
		own.Name:   own.read,
	}.read("", members)
	if err != nil {
		return m, err
	}
	if len(unknown) > 0 {
		return m, runs.Errorf(runs.Invalid, "%q is no key of a manifest. Use pi, packages, settings or pitwall.", runs.Line(unknown[0], 60))
	}
	if m.Pi = strings.TrimPrefix(strings.TrimSpace(m.Pi), "v"); m.Pi != "" && !piVersion.MatchString(m.Pi) {
		return m, runs.Errorf(runs.Invalid, `pi is %q. Set it to an exact version, such as "1.12.0".`, runs.Line(m.Pi, 60))
	}
	for _, source := range sources {
		p := Package{Source: source}
		if match := npmPackage.FindStringSubmatch(source); match != nil {
			p.Version = match[1]
		} else if !gitPackage.MatchString(source) {
			return m, runs.Errorf(runs.Invalid, "%q is not a package at an exact version. Write npm:name@1.2.3, or git:host/owner/repo@ and then a version's tag or a whole commit id.", runs.Line(source, 1000))
		}
		m.Packages = append(m.Packages, p)
	}
	switch {
	case pi.desired.index("packages", pi.fold) >= 0:
		return m, runs.Errorf(runs.Invalid, "settings has packages. Move that list to the top of the manifest.")
	case pi.desired.index("apiKeys", pi.fold) >= 0:
		return m, runs.Errorf(runs.Invalid, "settings has apiKeys, and a manifest holds no credentials. Remove it, and use /login in pi.")
	}
	settings, err := parseSettings(own.desired)
	if err == nil && len(settings.Ignored) > 0 {
		err = runs.Errorf(runs.Invalid, "Pitwall has no setting %q. Correct or remove it.", runs.Line(settings.Ignored[0], 60))
	}
	m.Files = []Managed{pi, own}
	return m, err
}

func (f *Managed) read(key string, value json.RawMessage) error {
	var ok bool
	if f.desired, ok = parseObject(value); !ok {
		return badValue(key, value, "an object")
	}
	// The merge finds keys that are set twice in a file, so it is given the manifest as one.
	m := merger{fold: f.fold}
	m.objects(key+".", 0, nil, f.desired, f.desired)
	return m.err
}
