package extension

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Current reports whether the installed extension is the one that this binary holds, and whole.
func Current(agentDir string) bool {
	binary, _ := Installed(agentDir)
	holds := func(name string, want []byte) bool {
		text, err := os.ReadFile(filepath.Join(Dir(agentDir), name))
		return err == nil && bytes.Equal(text, want)
	}
	text, _ := json.Marshal(manifest{binary, agentDir, surface})
	current := holds(manifestName, text)
	for _, files := range []fs.FS{sources, resources} {
		_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files cannot fail
			if text, isFolder := fs.ReadFile(files, name); isFolder == nil {
				current = current && holds(strings.TrimPrefix(name, "src/"), text)
			}
			return nil
		})
	}
	return current
}
