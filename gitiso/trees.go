package gitiso

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"pitwall/gitiso/git"
)

// emptyTrees are the ids of a tree with no entry, in SHA-1 and in SHA-256.
var emptyTrees = []string{"4b825dc642cb6eb9a060e54bf8d69288fbee4904", "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"}

// entryAt gives what a commit holds at a path.
func (r repo) entryAt(ctx context.Context, commit, p string) (entry, error) {
	out, err := r.git.Run(ctx, "ls-tree", "-z", commit, "--", ":(literal)"+p)
	if fields := strings.Fields(out); len(fields) > 2 {
		return entry{fields[0], fields[2]}, err
	}
	return entry{mode: modeNone}, err
}

// readFile gives a plain file of a commit. Anything else has no content.
func (r repo) readFile(ctx context.Context, commit, p string) (entry, []byte, error) {
	file, err := r.entryAt(ctx, commit, p)
	if err != nil || !strings.HasPrefix(file.mode, "100") {
		return file, nil, err
	}
	content := bytes.NewBuffer([]byte{})
	err = r.git.Stream(ctx, nil, content, "cat-file", "blob", file.id)
	return file, content.Bytes(), err
}

// graft gives the tree with one file put in or taken out. It reads only the directories above that, which an index cannot.
func (r repo) graft(ctx context.Context, tree, p string, file entry) (string, error) {
	var records []string
	if tree != "" {
		out, err := r.git.Run(ctx, "ls-tree", "-z", tree)
		if err != nil {
			return "", err
		}
		records = git.Records(out)
	}
	name, below, nested := strings.Cut(p, "/")
	subtree := ""
	records = slices.DeleteFunc(records, func(record string) bool {
		head, found, _ := strings.Cut(record, "\t")
		if id, isTree := strings.CutPrefix(head, modeTree+" tree "); isTree && found == name {
			subtree = id
		}
		return found == name && (!nested || subtree != "")
	})
	switch {
	case nested && (subtree != "" || file.present()):
		id, err := r.graft(ctx, subtree, below, file)
		if err != nil {
			return "", err
		} else if !slices.Contains(emptyTrees, id) {
			records = append(records, modeTree+" tree "+id+"\t"+name)
		}
	case file.present():
		records = append(records, file.mode+" blob "+file.id+"\t"+name)
	}
	return r.git.Feed(ctx, records, "mktree", "-z", "--missing")
}

// moveIndex changes g's index from one tree to another, at a cost that grows only with their difference.
func (r repo) moveIndex(ctx context.Context, g git.Git, from, to string) error {
	if from == to {
		return nil
	}
	changes, err := r.changes(ctx, from, to)
	entries := make([]string, len(changes))
	for i, c := range changes {
		entries[i] = c.to.at(c.Path)
	}
	return cmp.Or(err, setEntries(ctx, g, entries))
}
