// Package extension holds the TypeScript that runs inside pi, and puts it where pi finds it.
package extension

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"

	"pitwall/runs"
)

//go:embed src/*.ts
var sources embed.FS

// resources are offered to pi from the extension's own folder, where they overwrite nothing and are never taken for roles.
//
//go:embed prompts skills
var resources embed.FS

//go:embed surface.json
var surface []byte

const manifestName = "manifest.json"

// manifest is what the installed extension knows before it has met a server.
type manifest struct {
	Binary   string `json:"binary"`
	AgentDir string `json:"agentDir"`
	// Surface is the tools and commands to register.
	Surface json.RawMessage `json:"surface"`
}

// Dir is where the extension is installed.
func Dir(agentDir string) string { return filepath.Join(agentDir, "extensions", "pitwall") }

// Installed gives the pitwall binary that the installed extension starts.
func Installed(agentDir string) (binary string, ok bool) {
	var m manifest
	text, err := os.ReadFile(filepath.Join(Dir(agentDir), manifestName))
	ok = err == nil && json.Unmarshal(text, &m) == nil && m.Surface != nil
	return m.Binary, ok
}

// Install puts the extension in place, or brings it up to date.
func Install(agentDir, binary string) error {
	if err := checkOurs(agentDir); err != nil {
		return err
	}
	text, err := json.Marshal(manifest{binary, agentDir, surface})
	if err != nil {
		return err
	}
	// The manifest goes first, since it marks the folder as ours.
	dir := Dir(agentDir)
	if err = put(filepath.Join(dir, manifestName), text); err == nil {
		err = unpackResources(dir)
	}
	if err == nil {
		err = Unpack(dir)
	}
	if err != nil {
		return fmt.Errorf("install the extension: %w", err)
	}
	return nil
}

// Uninstall removes the extension, and reports whether it was there.
func Uninstall(agentDir string) (bool, error) {
	if err := checkOurs(agentDir); err != nil {
		return false, err
	}
	_, installed := Installed(agentDir)
	return installed, os.RemoveAll(Dir(agentDir))
}

func checkOurs(agentDir string) error {
	entries, _ := os.ReadDir(Dir(agentDir))
	if _, ours := Installed(agentDir); ours || len(entries) == 0 {
		return nil
	}
	return runs.Errorf(runs.Refused, "%s holds files that Pitwall did not install. Move them away, then try again.", Dir(agentDir))
}

// Unpack writes the TypeScript into dir. The entry point goes last, since a pi that finds it needs all the rest to start.
func Unpack(dir string) error {
	const entry = "src/index.ts"
	names, _ := fs.Glob(sources, "src/*.ts")
	for _, name := range append(slices.DeleteFunc(names, func(name string) bool { return name == entry }), entry) {
		text, _ := sources.ReadFile(name)
		if err := put(filepath.Join(dir, filepath.Base(name)), text); err != nil {
			return err
		}
	}
	return nil
}

func unpackResources(dir string) error {
	return fs.WalkDir(resources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, _ := resources.ReadFile(name)
		return put(filepath.Join(dir, name), text)
	})
}

// put never shows a pi that is starting half a file.
func put(path string, text []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, text) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(text))
}
