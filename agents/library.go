package agents

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileBytes = 256 << 10
	maxDepth     = 4 // of folders within a folder of roles
	// maxCachedBytes bounds the cache, which starts again when it is full.
	maxCachedBytes = 16 << 20
)

// Library finds roles, and remembers the files that it has parsed. The zero value is ready, and
// it is safe for concurrent use.
type Library struct {
	mu    sync.Mutex
	files map[string]cached
	bytes int64
}

type cached struct {
	parsed
	info fs.FileInfo
}

func (c cached) current(info fs.FileInfo) bool {
	return c.info != nil && c.info.Size() == info.Size() && c.info.ModTime().Equal(info.ModTime()) &&
		c.info.Mode() == info.Mode() && os.SameFile(c.info, info)
}

func (l *Library) read(path string) parsed {
	now := time.Now()
	info, err := os.Stat(path)
	if err != nil {
		return unreadable(path, err)
	}
	l.mu.Lock()
	known := l.files[path]
	l.mu.Unlock()
	if known.current(info) {
		return known.parsed
	}
	text, err := readText(path, info)
	if err != nil {
		return unreadable(path, err)
	}
	file := parse(stem(path), string(text))
	file.role.Path = path
	if settled(info.ModTime(), now) {
		l.remember(path, cached{file, info})
	}
	return file
}

func (l *Library) remember(path string, file cached) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bytes += file.info.Size() + 1024; l.files == nil || l.bytes > maxCachedBytes {
		l.files, l.bytes = map[string]cached{}, 0
	}
	l.files[path] = file
}

// settled reports whether another write would change the file's time, which moves in ticks: of
// a few milliseconds on most file systems, and of up to two seconds on those with no fractions.
func settled(modified, now time.Time) bool {
	tick := 50 * time.Millisecond
	if modified.Nanosecond() == 0 {
		tick = 2 * time.Second
	}
	return now.Sub(modified).Abs() > tick
}

func readText(path string, info fs.FileInfo) ([]byte, error) {
	switch {
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > maxFileBytes:
		return nil, errors.New("it is larger than 256 KiB")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return data, err
}

// unreadable counts the file as a role, since it may be one.
func unreadable(path string, err error) parsed {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return parsed{
		role:     Role{Name: OwnName(stem(path)), Path: path},
		err:      fmt.Errorf("it cannot be read (%w); mend or remove it", err),
		declared: true,
	}
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// markdownIn lists the Markdown files down to depth folders below dir. A folder that cannot be
// listed is given as itself, so that reading it becomes a problem for the user to see.
func markdownIn(dir string, depth int) (paths []string) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrPermission) {
		return []string{dir}
	}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		path := dir + string(filepath.Separator) + entry.Name()
		switch {
		case name[0] == '.' || name == "node_modules" || strings.HasSuffix(name, ".chain.md"):
		case strings.HasSuffix(name, ".md") && !entry.IsDir():
			paths = append(paths, path)
		// Links to folders count only at the top, where loops cannot multiply.
		case depth > 0 && entry.IsDir(), depth == maxDepth && entry.Type() == fs.ModeSymlink:
			paths = append(paths, markdownIn(path, depth-1)...)
		}
	}
	return paths
}
