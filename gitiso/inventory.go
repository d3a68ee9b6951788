package gitiso

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pitwall/gitiso/git"
)

// Listed is a checkout of a repository, or a worktree that waits in the pool.
type Listed struct {
	Path   string `json:"path"`
	Branch string `json:"branch,omitempty"`
	// Name is set if it is the yard's.
	Name string `json:"name,omitempty"`
	// Run has it, unless it is pooled.
	Run    int64 `json:"run,omitempty"`
	Pooled bool  `json:"pooled"`
	// Bytes is known only in the pool.
	Bytes int64 `json:"bytes,omitempty"`
	// Stranded tells that it holds what no ref can, such as a repository of its own.
	Stranded bool `json:"stranded,omitempty"`
}

// Inventory lists the worktrees of the repository at root: first the user's own, then the yard's.
func (y *Yard) Inventory(ctx context.Context, root string, env []string) ([]Listed, error) {
	r, err := openRepo(root, env)
	if err != nil {
		return nil, err
	}
	out, err := r.git.Run(ctx, "worktree", "list", "--porcelain", "-z")
	if err != nil {
		return nil, err
	}
	var all []Listed
	for _, line := range git.Records(out) {
		if path, ok := strings.CutPrefix(line, "worktree "); ok {
			all = append(all, Listed{Path: filepath.Clean(path)})
		} else if branch, ok := strings.CutPrefix(line, "branch refs/heads/"); ok {
			all[len(all)-1].Branch = branch
		}
	}
	bays, err := y.bays()
	for _, b := range bays {
		if b.unreadable != nil || b.Root != root && !sameFile(b.Common, r.common) {
			continue
		}
		all = slices.DeleteFunc(all, func(w Listed) bool { return w.Path == b.path() })
		w := Listed{Path: b.idle(), Name: b.name(), Pooled: true, Bytes: b.Bytes}
		if !b.pooled() {
			s, err := y.load(b.Run)
			w = Listed{Path: b.path(), Name: b.name(), Run: b.Run, Stranded: err != nil || len(s.Stranded) > 0 && !s.Abandoned}
		}
		all = append(all, w)
	}
	return all, err
}

// Evict removes the named worktree if it is in the pool, where all that it held is saved. It reports whether it is gone.
func (y *Yard) Evict(ctx context.Context, name string) (gone bool, err error) {
	var found *bay
	err = y.withPool(ctx, func(pool []*bay) error {
		i := slices.IndexFunc(pool, func(b *bay) bool { return b.name() == name })
		if i < 0 {
			return nil
		}
		found, pool[i].Freed = pool[i], time.Time{}
		if found.save() != nil { // a full disk, which is when people sweep
			return y.demolish(ctx, found)
		}
		return nil
	})
	if err == nil && found != nil {
		err = y.demolish(ctx, found)
	}
	return !exists(filepath.Join(y.baysDir(), name)), err
}
