package gitiso

import (
	"context"
	"crypto/sha1" //nolint:gosec // git's object names
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// overtaken lists paths that are not as a move expects them.
type overtaken []string

func (o overtaken) Error() string { return "changed meanwhile: " + runs.Some(o, 5) }

// step replaces what is at a path. Before and After are fingerprints.
type step struct {
	Path          rawPath
	Before, After string
	change        change
}

// Fingerprints other than a file's or a link's.
const (
	nothing  = ""
	emptyDir = "empty directory"
	other    = "other"
)

// fingerprint names what is at a path. For a file or link it ends in the id that git would give its very bytes.
func fingerprint(name string, idLength int) (string, error) {
	info, err := os.Lstat(name)
	switch {
	case missing(err):
		return nothing, nil
	case err != nil:
		return "", err
	case info.IsDir():
		if measure(name, ".", quota{}).files > 0 {
			return other, nil
		}
		return emptyDir, nil
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(name)
		return modeLink + " " + blobID([]byte(target), idLength), err
	case !info.Mode().IsRegular():
		return other, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	mode := "100644"
	if info.Mode()&0o100 != 0 {
		mode = modeExec
	}
	id, err := hashBlob(info.Size(), idLength, func(w io.Writer) error { _, err := io.Copy(w, file); return err })
	return mode + " " + id, err
}

func hashBlob(size int64, idLength int, content func(io.Writer) error) (string, error) {
	hash := sha256.New()
	if idLength == 2*sha1.Size {
		hash = sha1.New() //nolint:gosec // git's object names
	}
	fmt.Fprintf(hash, "blob %d\x00", size)
	err := content(hash)
	return hex.EncodeToString(hash.Sum(nil)), err
}

func blobID(content []byte, idLength int) string {
	id, _ := hashBlob(int64(len(content)), idLength, func(w io.Writer) error { _, err := w.Write(content); return err })
	return id
}

// planner checks a move against the files in the checkout.
type planner struct {
	root string
	// leaving maps the lower case of each path that the move deletes to the path.
	leaving map[string][]string
	// parents caches what was found at each directory above a path.
	parents map[string]parent
	newDirs []rawPath
}

type parent int

const (
	realDir parent = iota + 1
	noDir
	blocked
	foreign // holds another repository
)

// plan gives the steps for the changes, deletions first. Its error is overtaken if a file is not as the changes
// expect, and a *Refusal if something that git does not see is in the way. Absent paths may be missing.
func (y *Yard) plan(ctx context.Context, r repo, changes []change, absent pathSet) (*journal, error) {
	p := planner{root: r.root, leaving: map[string][]string{}, parents: map[string]parent{".": realDir}}
	for _, c := range changes {
		if !c.to.present() {
			p.leaving[strings.ToLower(c.Path)] = append(p.leaving[strings.ToLower(c.Path)], c.Path)
		}
	}
	j := &journal{Root: r.root}
	var late overtaken
	var inTheWay, nested []string
	var doubtful []change
	var deletions, writes []step
	ours := y.within(r.root)
	for _, c := range changes {
		j.IDLength = len(c.to.id)
		s := step{Path: rawPath(c.Path), change: c}
		above := p.parent(path.Dir(c.Path))
		if above == realDir || above == foreign {
			var err error
			if s.Before, err = fingerprint(filepath.Join(r.root, c.Path), j.IDLength); err != nil {
				return nil, err
			}
		}
		switch expected := c.from.present() && (!absent[c.Path] || !c.to.present()); {
		case c.from.mode == modeGitlink || c.to.mode == modeGitlink || above == foreign && !expected:
			nested = append(nested, c.Path)
		case expected && (s.Before == nothing || s.Before == emptyDir || s.Before == other):
			late = append(late, c.Path)
		case expected:
			if s.Before != c.from.mode+" "+c.from.id {
				doubtful = append(doubtful, c)
			}
		case above == blocked || ours.covers(c.Path):
			inTheWay = append(inTheWay, c.Path)
		case s.Before == nothing || s.Before == emptyDir:
		case p.leaves(c.Path): // the old spelling of the name, where letter case does not count
			s.Before = nothing
		case s.Before == other && p.empties(c.Path):
			s.Before = emptyDir
		default:
			inTheWay = append(inTheWay, c.Path)
		}
		if c.to.present() {
			writes = append(writes, s)
		} else {
			deletions = append(deletions, s)
		}
	}
	if len(late) == 0 {
		var err error
		if late, err = y.differing(ctx, r, doubtful); err != nil {
			return nil, err
		}
	}
	switch {
	case len(late) > 0:
		return nil, late
	case len(nested) > 0:
		return nil, refuse(runs.Submodule, nested, "%s is or lies in a submodule or nested repository. Make that change by hand, or discard the edits.")
	case len(inTheWay) > 0:
		return nil, refuse(runs.IgnoredFile, inTheWay, "Writing %s would replace files in the checkout that git ignores. Move those away, then try again.")
	}
	j.Steps, j.NewDirs = slices.Concat(deletions, writes), p.newDirs
	return j, nil
}

// parent looks at a directory and all above it, following no link.
func (p *planner) parent(dir string) parent {
	found, ok := p.parents[dir]
	if ok {
		return found
	}
	if found = p.parent(path.Dir(dir)); found == realDir || found == foreign {
		switch info, err := os.Lstat(filepath.Join(p.root, dir)); {
		case missing(err) || err == nil && !info.IsDir() && p.leaves(dir):
			found = noDir
		case err != nil || !info.IsDir():
			found = blocked
		case exists(filepath.Join(p.root, dir, ".git")):
			found = foreign
		}
	}
	if found == noDir {
		p.newDirs = append(p.newDirs, rawPath(dir))
	}
	p.parents[dir] = found
	return found
}

// leaves tells whether the move deletes the file at name.
func (p *planner) leaves(name string) bool {
	return slices.ContainsFunc(p.leaving[strings.ToLower(name)], func(leaving string) bool {
		return leaving == name || sameFile(filepath.Join(p.root, leaving), filepath.Join(p.root, name))
	})
}

// empties tells whether the move deletes every file in a directory.
func (p *planner) empties(dir string) bool {
	return walk(p.root, dir, func(name string, info fs.FileInfo) error {
		if !info.IsDir() && !p.leaves(name) {
			return fs.ErrExist
		}
		return nil
	}) == nil
}

// differing asks git about files whose bytes are not those of their blobs, as filters and line endings cause.
func (y *Yard) differing(ctx context.Context, r repo, changes []change) (paths []string, err error) {
	if len(changes) == 0 {
		return nil, nil
	}
	err = y.withIndex(func(index string) error {
		g := r.git.Index(index)
		var entries []string
		for _, c := range changes {
			entries = append(entries, c.from.at(c.Path))
		}
		if err := setEntries(ctx, g, entries); err != nil {
			return err
		}
		if _, err := g.Run(ctx, "update-index", "-q", "--refresh"); err != nil {
			return err
		}
		out, err := g.Run(ctx, "diff-files", "-z", "--name-only")
		paths = git.Records(out)
		return err
	})
	return paths, err
}
