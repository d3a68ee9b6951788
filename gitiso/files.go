package gitiso

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"github.com/natefinch/atomic"
)

// formatVersion is the version of every record that the Yard writes.
const formatVersion = 1

type versioned[T any] struct {
	Version int
	Record  *T
}

func writeRecord[T any](file string, record *T) error {
	data, err := json.Marshal(versioned[T]{formatVersion, record})
	if err != nil {
		return err
	}
	return atomic.WriteFile(file, bytes.NewReader(data))
}

func readRecord[T any](file string, record *T) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	read := versioned[T]{Record: record}
	if err := json.Unmarshal(data, &read); err != nil {
		return fmt.Errorf("%s is damaged: %w", file, err)
	}
	if read.Version != formatVersion {
		return fmt.Errorf("%s has format %d, and this Pitwall reads only %d: upgrade Pitwall", file, read.Version, formatVersion)
	}
	return nil
}

// rawPath is a path that survives JSON even when it is not UTF-8.
type rawPath string

func (p rawPath) MarshalJSON() ([]byte, error) { return json.Marshal([]byte(p)) }

func (p *rawPath) UnmarshalJSON(data []byte) error {
	var raw []byte
	err := json.Unmarshal(data, &raw)
	*p = rawPath(raw)
	return err
}

func convert[To, From ~string](from []From) []To {
	var to []To
	for _, s := range from {
		to = append(to, To(s))
	}
	return to
}

// pathSet holds slash-separated paths.
type pathSet map[string]bool

func setOf[S ~string](paths []S) pathSet {
	set := make(pathSet, len(paths))
	for _, p := range paths {
		set[string(p)] = true
	}
	return set
}

// covers tells whether the set holds the path or a directory above it.
func (s pathSet) covers(p string) bool {
	for ; p != "." && len(s) > 0; p = path.Dir(p) {
		if s[p] {
			return true
		}
	}
	return false
}

// missing tells whether the error says that nothing is at a path.
func missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// fileWithin tells whether p is a file or link below root, reached through real directories only.
func fileWithin(root, p string) bool {
	info, err := os.Lstat(filepath.Join(root, p))
	if err != nil || info.IsDir() {
		return false
	}
	for dir := path.Dir(p); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(filepath.Join(root, dir)); err != nil || !info.IsDir() {
			return false
		}
	}
	return true
}

// walk visits start and all below it, by slash-separated path from root. It follows no links and passes over
// what vanishes meanwhile.
func walk(root, start string, visit func(p string, info fs.FileInfo) error) error {
	return filepath.WalkDir(filepath.Join(root, start), func(name string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if missing(err) {
			return nil
		} else if err != nil {
			return err
		}
		p, err := filepath.Rel(root, name)
		if err != nil {
			return err
		}
		return visit(filepath.ToSlash(p), info)
	})
}

// removeAll also removes read-only directories, such as a Go module cache.
func removeAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = walk(dir, ".", func(p string, info fs.FileInfo) error {
		if info.IsDir() {
			return os.Chmod(filepath.Join(dir, p), 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}

// copyFile makes a new file or link like the old one, down to its time, by which git judges an index.
func copyFile(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	if target, err := os.Readlink(from); err == nil {
		return os.Symlink(target, to)
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// freeName gives name, or name with a number, so that nothing is overwritten.
func freeName(name string) string {
	free := name
	for n := 2; exists(free); n++ {
		free = fmt.Sprintf("%s.%d", name, n)
	}
	return free
}
