package ship

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"pitwall/runs"
	"pitwall/runs/secrets"
)

const gitlinkMode = "160000"

func messageFlag(flags *pflag.FlagSet) *[]string {
	return flags.StringArrayP("message", "m", nil, "use this `text` as the message, and no model; each further one is a paragraph")
}

func defineCommit(flags *pflag.FlagSet) Planner {
	paragraphs := messageFlag(flags)
	return onBranch(func(ctx context.Context, r *checkout) (Plan, error) { return planCommit(ctx, r, *paragraphs) })
}

// nextCommit is what a commit would hold.
type nextCommit struct {
	*checkout
	base  string
	files []stagedFile
	// all is true when nothing was staged, so that the commit takes every change.
	all     bool
	patch   string
	message string
}

func planCommit(ctx context.Context, r *checkout, paragraphs []string) (Plan, error) {
	n := &nextCommit{checkout: r, message: strings.TrimSpace(strings.Join(paragraphs, "\n\n"))}
	if len(paragraphs) > 0 && n.message == "" {
		return Plan{}, runs.Errorf(runs.Invalid, "The message is empty. Give one, or leave -m out to have one written.")
	}
	if err := n.gather(ctx); err != nil || len(n.files) == 0 {
		return Plan{Text: "There is nothing to commit on " + r.Branch + "."}, err
	}
	if n.message == "" && !r.DryRun {
		if err := n.write(ctx); err != nil {
			return Plan{}, err
		}
	}
	text := "Staged (other changes are left out):"
	if n.all {
		text = "Nothing is staged, so this takes every change:"
	}
	text += n.listFiles() + "\n\nMessage:"
	if n.message == "" {
		text += " " + messageWriter + " will write it."
	} else {
		text += strings.ReplaceAll("\n"+n.message, "\n", "\n  ")
	}
	title := fmt.Sprintf("Commit %s on %s", runs.Count(len(n.files), "file"), r.Branch)
	return Plan{Text: text, Steps: []Step{{Title: title, Writes: true, Do: n.commit}}}, nil
}

func (n *nextCommit) listFiles() string {
	lines := make([]string, len(n.files))
	for i, file := range n.files {
		lines[i] = file.String()
	}
	return indented(lines)
}

// gather works on a copy of the index.
func (n *nextCommit) gather(ctx context.Context) (err error) {
	if n.base, err = n.treeOf(ctx, n.Commit); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "pitwall-index-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	index, err := n.saveIndex()
	if err = errors.Join(err, index.copyTo(filepath.Join(dir, "index"))); err != nil {
		return err
	}
	g := n.git.Index(filepath.Join(dir, "index"))
	if n.files, err = stagedFiles(ctx, g, n.base); err == nil && len(n.files) == 0 {
		n.all = true
		if _, err = g.Run(ctx, "add", "--all"); err == nil {
			n.files, err = stagedFiles(ctx, g, n.base)
		}
	}
	if err != nil || len(n.files) == 0 {
		return err
	}
	s := n.newScanner(ctx, n.files)
	for _, file := range n.files {
		switch {
		case file.status == "U":
			return refuse("%s has a conflict. Resolve it and `git add` it, then run %s again.", file.path, n.Name)
		case file.status == "A" && file.mode == gitlinkMode && n.all:
			return refuse("%s is a git repository of its own, so its files would not be committed. Ignore it, or add it with `git submodule add`.", file.path)
		case file.status != "D" && secrets.IsEnvFile(file.path):
			s.Found = append(s.Found, file.path+" is a .env file")
		}
	}
	if len(s.Found) == 0 {
		if n.patch, err = n.review(ctx, g, n.base, s); err != nil {
			return err
		}
	}
	if kind := s.Kind(n.message); kind != "" {
		s.Found = append(s.Found, "the message has "+kind)
	}
	if len(s.Found) > 0 {
		return refuse("Nothing was committed, because it would publish a secret:%s\nTake it out, or unstage the file and add it to .gitignore. If it is no secret, commit with git itself.", indented(s.Found))
	}
	return nil
}

func (n *nextCommit) commit(ctx context.Context) error {
	if err := n.unmoved(ctx); err != nil {
		return err
	}
	index, err := n.saveIndex()
	if err != nil {
		return err
	}
	n.shipper.drafts.Store(n.Root, n.draft())
	err = n.stageAndCommit(ctx)
	ctx, cancel := cleaningUp(ctx)
	defer cancel()
	before := n.Commit
	if err := n.reread(ctx); err != nil {
		return err
	}
	if n.Commit != before { // even if a post-commit hook was cut off
		n.shipper.drafts.Delete(n.Root)
		return err
	}
	if failure := index.restore(); failure != nil {
		return errors.Join(err, fmt.Errorf("the changes are still staged: %w", failure))
	}
	return err
}

func (n *nextCommit) stageAndCommit(ctx context.Context) error {
	if n.all {
		if err := n.do(ctx, "", "add", "--all"); err != nil {
			return refuse("git could not stage the changes (%v), so nothing was committed. Put right what it says, then run %s again.", err, n.Name)
		}
	}
	if files, err := stagedFiles(ctx, n.git, n.base); err != nil {
		return err
	} else if !slices.Equal(files, n.files) {
		return n.stale("The files")
	}
	return n.commitIndex(ctx, n.message)
}

func (r *checkout) commitIndex(ctx context.Context, message string) error {
	if err := r.do(ctx, message+"\n", "commit", "--file=-"); err != nil {
		return refuse("git or one of its hooks refused the commit (%v), so nothing was committed. Put right what it says, then run %s again.%s",
			err, r.Name, r.signingAdvice(ctx, "commit.gpgsign"))
	}
	return nil
}
