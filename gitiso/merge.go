package gitiso

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// merged is the result of a three-way merge, made without touching any file.
type merged struct {
	tree string
	// changes lead from the checkout's side to the tree.
	changes   []change
	conflicts []string
	// unmarked are the conflicts that markers cannot show.
	unmarked []string
}

// marker matches the conflict markers of our own merges.
var marker = regexp.MustCompile(`(?m)^(<+ [0-9a-f]+\^\{/checkout\}|>+ [0-9a-f]+\^\{/agent\})`)

// merge brings the changes from base to the tree theirs into the checkout's tree ours.
func (r repo) merge(ctx context.Context, base point, ours, theirs string) (merged, error) {
	// One parent for both makes it the merge base. Naming a side by its message puts that word into the markers.
	args := []string{"merge-tree", "--write-tree", "-z", "--name-only"}
	for _, side := range [][2]string{{ours, "checkout"}, {theirs, "agent"}} {
		c, err := r.commit(ctx, side[0], base.Commit, side[1])
		if err != nil {
			return merged{}, err
		}
		args = append(args, c.Commit+"^{/"+side[1]+"}")
	}
	out, err := r.git.Run(ctx, args...)
	records := git.Records(out)
	if err != nil && (!git.Exited(err, 1) || len(records) < 2) { // a bad commit exits 1 as well, with no tree
		return merged{}, err
	}
	m := merged{tree: records[0]}
	if m.changes, err = r.changes(ctx, ours, m.tree, "--numstat"); err != nil {
		return merged{}, err
	}
	textual := m.readConflicts(records[1:])
	marked, err := r.withMarkers(ctx, m.changes, textual)
	if err != nil {
		return merged{}, err
	}
	// Markers in the stored form of a filtered file, such as an LFS pointer, would replace its real content.
	filters, err := r.attribute(ctx, "filter", marked)
	if err != nil {
		return merged{}, err
	}
	dropped, err := r.droppedByDriver(ctx, base.Tree, ours, theirs, m)
	m.conflicts = sortedSet(m.conflicts, dropped)
	shown := setOf(marked)
	m.unmarked = slices.DeleteFunc(slices.Clone(m.conflicts), func(p string) bool { return shown[p] && filters[p] == "" })
	return m, err
}

func sortedSet(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// readConflicts takes merge-tree's list of paths and its messages, and gives the conflicts of content alone.
func (m *merged) readConflicts(records []string) (textual []string) {
	end := slices.Index(records, "")
	if end < 0 {
		return nil
	}
	structural := pathSet{}
	for rest := records[end+1:]; len(rest) > 0; {
		count, err := strconv.Atoi(rest[0])
		if err != nil || len(rest) < count+3 {
			break // free advice follows a submodule's conflict
		}
		if kind := rest[count+1]; strings.HasPrefix(kind, "CONFLICT") && kind != "CONFLICT (contents)" {
			for _, p := range rest[1 : count+1] {
				structural[p] = true
			}
		}
		rest = rest[count+3:]
	}
	for _, p := range records[:end] {
		if !structural[p] {
			textual = append(textual, p)
		}
		m.conflicts = append(m.conflicts, setAside.ReplaceAllString(p, ""))
	}
	return textual
}

// setAside matches what git adds to the name of a file that is in the way of another.
var setAside = regexp.MustCompile(`~[0-9a-f]+\^\{_(checkout|agent)\}$`)

// withMarkers gives those of the paths whose new content holds our conflict markers.
func (r repo) withMarkers(ctx context.Context, changes []change, paths []string) ([]string, error) {
	wanted := setOf(paths)
	var asked, marked []string
	var ids strings.Builder
	for _, c := range changes {
		if wanted[c.Path] && c.to.present() && c.to.mode != modeGitlink {
			asked = append(asked, c.Path)
			ids.WriteString(c.to.id + "\n")
		}
	}
	if len(asked) == 0 {
		return nil, nil
	}
	var out bytes.Buffer
	if err := r.git.Stream(ctx, strings.NewReader(ids.String()), &out, "cat-file", "--batch=%(objectsize)"); err != nil {
		return nil, err
	}
	blobs := bufio.NewReader(&out)
	for _, p := range asked {
		header, _ := blobs.ReadString('\n')
		size, err := strconv.Atoi(strings.TrimSpace(header))
		if err != nil {
			return nil, err
		}
		content := make([]byte, size+1)
		if _, err := io.ReadFull(blobs, content); err != nil {
			return nil, err
		}
		if marker.Match(content) {
			marked = append(marked, p)
		}
	}
	return marked, nil
}

// unresolved gives what is left of the conflicts that Restage handed to the run.
func (t *task) unresolved(ctx context.Context, r repo, changes []change) ([]string, error) {
	paths, err := r.withMarkers(ctx, changes, convert[string](t.Marked))
	for _, c := range changes {
		if c.to.present() && setAside.MatchString(c.Path) {
			paths = append(paths, c.Path)
		}
	}
	return paths, err
}

// droppedByDriver lists files whose edit a merge driver such as "ours" threw away while reporting success.
func (r repo) droppedByDriver(ctx context.Context, base, ours, theirs string, m merged) ([]string, error) {
	edits, err := r.changes(ctx, base, theirs, "--diff-filter=AM")
	if err != nil {
		return nil, err
	}
	arrived := setOf(runs.Paths(fileChanges(m.changes)))
	drivers, err := r.attribute(ctx, "merge", slices.DeleteFunc(runs.Paths(fileChanges(edits)), arrived.covers))
	if err != nil || len(drivers) == 0 {
		return nil, err
	}
	differing, err := r.changes(ctx, ours, theirs, "--diff-filter=M")
	var dropped []string
	for _, c := range differing {
		if driver := drivers[c.Path]; driver != "" && driver != "text" && driver != "union" {
			dropped = append(dropped, c.Path)
		}
	}
	return dropped, err
}

// Restage moves the run's work onto the checkout as it is now and gives the files in conflict. The next Prepare gives
// a worktree with markers in them; where markers cannot stand, it has the checkout's side. The earlier checkpoint stays held.
func (y *Yard) Restage(ctx context.Context, job Job) (conflicted []string, err error) {
	return y.on(ctx, job, func(t *task) ([]string, error) {
		r, err := openRepo(t.Root, t.Env)
		if err != nil {
			return nil, err
		}
		if err := t.checkpoint(ctx); err != nil {
			return nil, err
		}
		if !t.open() || !t.edited() {
			return nil, runs.Errorf(runs.Refused, "Run #%d has no unlanded edits to resolve.", t.Run)
		}
		if err := t.refuseStranded(); err != nil {
			return nil, err
		}
		if err := r.refuseBusy(ctx); err != nil {
			return nil, err
		}
		from, err := t.start(ctx, r, time.Time{}, t.Base.Tree)
		if err != nil {
			return nil, err
		}
		m, err := r.merge(ctx, t.Base, from.Start.Tree, t.Work.Tree)
		if err != nil {
			return nil, err
		}
		unresolved, err := t.unresolved(ctx, r, m.changes)
		if err != nil {
			return nil, err
		}
		if err := t.vacate(ctx); err != nil {
			return nil, err
		}
		conflicted := sortedSet(m.conflicts, unresolved)
		strayed := t.Strayed
		t.begin(r, from)
		t.Marked, t.Strayed = convert[rawPath](conflicted), strayed
		return conflicted, t.record(ctx, r, m.tree)
	})
}
