package gitiso

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// scan is how the files on disk differ from an index.
type scan struct {
	changed, gone, untracked []string
	// nested are untracked repositories. They and the ignored paths may be directories.
	nested, ignored []string
}

func scanFiles(ctx context.Context, g git.Git, options ...string) (scan, error) {
	out, err := g.Run(ctx, append([]string{"status", "--porcelain=v1", "-z", "--untracked-files=all", "--no-renames"}, options...)...)
	if err != nil {
		return scan{}, err
	}
	var s scan
	for _, record := range git.Records(out) {
		code := record[:2]
		path, isDir := strings.CutSuffix(record[3:], "/")
		switch {
		case code == "!!":
			s.ignored = append(s.ignored, path)
		case code == "??" && isDir:
			s.nested = append(s.nested, path)
		case code == "??":
			s.untracked = append(s.untracked, path)
		case code[1] == 'D' && code != "UD":
			s.gone = append(s.gone, path)
		case code[1] != ' ':
			s.changed = append(s.changed, path)
		}
	}
	return s, nil
}

// reclassify counts a tracked file that has become a repository as deleted. git would make a submodule of it.
func (s *scan) reclassify(root string, gitlinks pathSet) {
	isRepository := func(p string) bool {
		info, err := os.Lstat(filepath.Join(root, p))
		return err == nil && info.IsDir() && !gitlinks[p] && exists(filepath.Join(root, p, ".git"))
	}
	for _, p := range slices.Concat(s.changed, s.gone) {
		if isRepository(p) {
			s.gone, s.nested = append(s.gone, p), append(s.nested, p)
		}
	}
	s.changed, s.nested = slices.DeleteFunc(s.changed, isRepository), sortedSet(s.nested)
}

// tally adds up files against a quota, by top directory, so that a refusal can name the largest.
type tally struct {
	quota
	total quota
	byTop map[string]quota
}

func newTally(q quota) *tally { return &tally{quota: q, byTop: map[string]quota{}} }

func (t *tally) add(path string, size int64) {
	if top, _, below := strings.Cut(path, "/"); below {
		path = top + "/"
	}
	t.byTop[path] = quota{t.byTop[path].files + 1, t.byTop[path].bytes + size}
	t.total = quota{t.total.files + 1, t.total.bytes + size}
}

func (t *tally) exceeded() bool { return t.total.files > t.files || t.total.bytes > t.bytes }

func (q quota) String() string {
	return runs.Count(q.files, "file") + ", " + humanize.IBytes(uint64(q.bytes))
}

// refusal says that what was counted is past the quota, and what to do.
func (t *tally) refusal(what, next string) error {
	tops := slices.SortedFunc(maps.Keys(t.byTop), func(a, b string) int {
		if t.total.files > t.files {
			return cmp.Compare(t.byTop[b].files, t.byTop[a].files)
		}
		return cmp.Compare(t.byTop[b].bytes, t.byTop[a].bytes)
	})
	for i, top := range tops {
		tops[i] = fmt.Sprintf("%s (%s)", runs.Line(top, 80), t.byTop[top])
	}
	return runs.Errorf(runs.TooLarge, "%s are past the limit of %s. The largest: %s. %s", what, t.quota, runs.Some(tops, 5), next)
}

// admit refuses untracked files that would fill the disk with git objects.
func (q quota) admit(root string, untracked []string) error {
	t := newTally(q)
	for _, path := range untracked {
		var size int64
		if len(untracked) <= q.files {
			if info, err := os.Lstat(filepath.Join(root, path)); err == nil {
				size = info.Size()
			}
		}
		t.add(path, size)
	}
	if t.exceeded() {
		return t.refusal("The untracked files in "+root, "Add them to .gitignore or move them away, then try again.")
	}
	return nil
}
