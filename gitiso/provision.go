package gitiso

import (
	"bytes"
	"context"
	"encoding/gob"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/natefinch/atomic"

	"pitwall/runs"
)

func cleanPattern(pattern string) string {
	return path.Clean(filepath.ToSlash(strings.TrimSpace(pattern)))
}

func checkPatterns(patterns []string) error {
	for _, pattern := range patterns {
		if clean := cleanPattern(pattern); clean == "." || !fs.ValidPath(clean) || !doublestar.ValidatePattern(clean) {
			return runs.FieldErrorf("copy", "%q in \"copy\" is not a path or pattern inside the checkout. Write it from the top level, such as \".env\" or \"config/*.local\".", pattern)
		}
	}
	return nil
}

// copyIn copies the ignored files that the patterns name from the checkout into the worktree.
func (t *task) copyIn(ctx context.Context, r repo, b *bay, patterns []string) error {
	if len(patterns) == 0 {
		return nil
	}
	files, err := t.filesToCopy(ctx, r, b, patterns)
	if err != nil {
		return err
	}
	worktree, err := os.OpenRoot(b.path())
	if err != nil {
		return err
	}
	defer worktree.Close()
	made := setOf(b.Made)
	for _, p := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if made.covers(p) {
			if err := worktree.RemoveAll(p); err != nil {
				return err
			}
		}
		if _, err := worktree.Lstat(p); err == nil {
			continue
		}
		// Through the root, so that a link in the snapshot cannot lead the copy elsewhere.
		if err := worktree.MkdirAll(path.Dir(p), 0o777); err != nil {
			return err
		}
		if err := copyFile(filepath.Join(r.root, p), filepath.Join(b.path(), p)); err != nil && !missing(err) {
			return err
		}
	}
	found, err := scanFiles(ctx, b.git(r), "--ignored=matching", "--ignore-submodules=all")
	if err != nil {
		return err
	}
	b.Copied = convert[rawPath](slices.DeleteFunc(slices.Concat(found.ignored, found.untracked, found.nested), made.covers))
	return b.takeStock()
}

func (t *task) filesToCopy(ctx context.Context, r repo, b *bay, patterns []string) ([]string, error) {
	var files, outside []string
	barred, seen, total := t.within(r.root), pathSet{}, newTally(t.limits.copied)
	submodules := setOf(t.Origin.Gitlinks)
	visit := func(p string, info fs.FileInfo) error {
		switch {
		case seen[p] || barred.covers(p) || submodules.covers(p) || slices.Contains(strings.Split(p, "/"), ".git"):
			if info.IsDir() {
				return fs.SkipDir
			}
		case info.IsDir():
		case !fileWithin(r.root, p) || leadsOut(r.root, p):
			outside = append(outside, p)
		case info.Mode().IsRegular() || info.Mode()&fs.ModeSymlink != 0:
			files = append(files, p)
			if total.add(p, info.Size()); total.exceeded() {
				return total.refusal("The files named by \"copy\"", "Name fewer, or make them with \"setup\".")
			}
		}
		seen[p] = true
		return ctx.Err()
	}
	for _, pattern := range patterns {
		matches := []string{cleanPattern(pattern)}
		if !exists(filepath.Join(r.root, matches[0])) {
			var err error
			if matches, err = doublestar.Glob(os.DirFS(r.root), matches[0], doublestar.WithNoFollow()); err != nil {
				return nil, err
			}
		}
		if len(matches) == 0 {
			b.Notes = append(b.Notes, "Nothing in the checkout matches "+pattern+" in \"copy\".")
		}
		for _, match := range matches {
			if err := walk(r.root, match, visit); err != nil {
				return nil, err
			}
		}
	}
	if len(outside) > 0 {
		b.Notes = append(b.Notes, "Not copied, because a symlink would lead out of the worktree: "+runs.Some(outside, 10)+".")
	}
	return files, nil
}

// leadsOut tells whether p is a link whose copy would point outside the tree that holds it.
func leadsOut(root, p string) bool {
	target, err := os.Readlink(filepath.Join(root, p))
	return err == nil && (filepath.IsAbs(target) || !filepath.IsLocal(filepath.Join(filepath.Dir(p), target)))
}

// stamp tells whether a file has changed, without reading it.
type stamp struct {
	Size, Time int64
	Mode       fs.FileMode
}

func stampOf(info fs.FileInfo) stamp {
	return stamp{info.Size(), info.ModTime().UnixNano(), info.Mode()}
}

// stamps are kept in a bay's files of these names: what it was provided with, and its directories while pooled.
type stamps map[string]stamp

const (
	stockFile = ".pitwall-stock"
	sealFile  = ".pitwall-seal"
)

func (b *bay) writeStamps(name string, s stamps) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(s); err != nil {
		return err
	}
	return atomic.WriteFile(filepath.Join(b.dir, name), &data)
}

func (b *bay) readStamps(name string) (s stamps, err error) {
	data, err := os.ReadFile(filepath.Join(b.dir, name))
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&s)
	}
	return s, err
}

func (b *bay) provided() []string { return convert[string](slices.Concat(b.Copied, b.Made)) }

// takeStock remembers the provided files, so that what the child does to them shows later.
func (b *bay) takeStock() error {
	stock := stamps{}
	for _, top := range b.provided() {
		err := walk(b.path(), top, func(p string, info fs.FileInfo) error {
			stock[p] = stampOf(info)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return b.writeStamps(stockFile, stock)
}

// editedCopies gives the copied files, such as .env, that have been written since. It enters no directory.
func (b *bay) editedCopies() (edited []string) {
	stocked, err := os.Stat(filepath.Join(b.dir, stockFile))
	for _, p := range convert[string](b.Copied) {
		if info, gone := os.Lstat(filepath.Join(b.path(), p)); err == nil && gone == nil && !info.IsDir() && !info.ModTime().Before(stocked.ModTime()) {
			edited = append(edited, p)
		}
	}
	return edited
}

// checkStock gives what the child added or changed among the provided files, and whether all of them are as they were.
func (b *bay) checkStock() (written []string, intact bool, err error) {
	if len(b.provided()) == 0 {
		return nil, true, nil
	}
	stock, err := b.readStamps(stockFile)
	if err != nil && !missing(err) {
		return nil, false, err
	}
	same := pathSet{}
	for _, top := range b.provided() {
		err := walk(b.path(), top, func(p string, info fs.FileInfo) error {
			if was, ok := stock[p]; ok && (was == stampOf(info) || info.IsDir() && was.Mode == info.Mode()) {
				same[p] = true
				return nil
			}
			if written = append(written, p); info.IsDir() {
				return fs.SkipDir
			}
			return nil
		})
		if err != nil {
			return nil, false, err
		}
	}
	return written, len(stock) > 0 && len(same) == len(stock), nil
}
