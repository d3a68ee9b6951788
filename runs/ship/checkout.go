package ship

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pitwall/gitiso"
	"pitwall/gitiso/git"
	"pitwall/runs"
)

// cleanUpLimit bounds what puts a checkout back after a failed or cancelled step.
const cleanUpLimit = time.Minute

// checkout is a call in a git checkout. It reads with plumbing, and writes as the person would.
type checkout struct {
	*Call
	// Position is the one that the person was shown, as the command's own steps have moved it.
	gitiso.Position
	git      git.Git
	settings map[string]string
}

func (c *Call) checkout(ctx context.Context) (r *checkout, err error) {
	r = &checkout{Call: c}
	if r.git, err = git.New(c.Root, c.Env); err != nil {
		return nil, err
	}
	return r, r.reread(ctx)
}

func (r *checkout) reread(ctx context.Context) (err error) {
	r.Position, err = gitiso.PositionOf(ctx, r.Root, r.Env)
	return err
}

func (r *checkout) atRest() error {
	switch {
	case r.Operation != "":
		return refuse("A %s is under way in %s. Finish or abort it with git, then run %s again.", r.Operation, r.Root, r.Name)
	case r.Branch == "":
		return refuse("HEAD is on no branch. Switch to one, or make one with `git switch -c <name>`, then run %s again.", r.Name)
	}
	return nil
}

// unmoved checks that the checkout is where it was when the person looked.
func (r *checkout) unmoved(ctx context.Context) error {
	now, err := gitiso.PositionOf(ctx, r.Root, r.Env)
	if err == nil && now != r.Position {
		return r.stale("The branch")
	}
	return err
}

func (c *Call) stale(what string) error {
	return refuse("%s changed after the steps were shown, so this one was not taken. Run %s again.", what, c.Name)
}

// do runs git as the person, with the text on its standard input, and shows what it prints.
func (r *checkout) do(ctx context.Context, stdin string, args ...string) error {
	cmd := r.git.AsUser(args...)
	if stdin != "" {
		cmd.Stdin = strings.NewReader(stdin)
	}
	return r.Attend(ctx, cmd)
}

// read runs git as the person, for its output. Its complaints are shown.
func (r *checkout) read(ctx context.Context, args ...string) (string, error) {
	var stdout strings.Builder
	cmd := r.git.AsUser(args...)
	cmd.Stdout = &stdout
	err := r.Attend(ctx, cmd)
	return strings.TrimSpace(stdout.String()), err
}

// cleaningUp gives a context that a cancellation does not end.
func cleaningUp(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), cleanUpLimit)
}

// loadSettings reads git's settings, whose keys have their first and last part in lower case.
func (r *checkout) loadSettings(ctx context.Context) error {
	if r.settings != nil {
		return nil
	}
	out, err := r.git.Run(ctx, "config", "--list", "-z")
	r.settings = map[string]string{}
	for _, record := range git.Records(out) {
		key, value, valued := strings.Cut(record, "\n")
		if !valued {
			value = "true"
		}
		// Of a remote's addresses the first counts, and of any other key's values the last.
		if _, seen := r.settings[key]; !seen || !strings.HasSuffix(key, "url") {
			r.settings[key] = value
		}
	}
	return err
}

func (r *checkout) isOn(key string) bool {
	return !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(r.settings[key]))
}

// signingAdvice ends the message of a step that failed, if it was to sign something.
func (r *checkout) signingAdvice(ctx context.Context, key string) string {
	if r.loadSettings(ctx) != nil || !r.isOn(key) {
		return ""
	}
	return " Pitwall cannot ask for a passphrase: if signing failed, first unlock the key in gpg-agent or ssh-agent."
}

// resolve gives the commit of a ref, or "" if there is none.
func (r *checkout) resolve(ctx context.Context, ref string) string {
	commit, _ := r.git.Run(ctx, "rev-parse", "--quiet", "--verify", ref+"^{commit}")
	return commit
}

// contains tells whether a commit is in the history of tip. One that the repository lacks is not.
func (r *checkout) contains(ctx context.Context, tip, commit string) bool {
	if tip == commit {
		return true
	}
	_, err := r.git.Run(ctx, "merge-base", "--is-ancestor", commit, tip)
	return err == nil
}

// needHistory is for where a commit or a tag seems to be the first. In a shallow clone it only seems so.
func (r *checkout) needHistory(ctx context.Context) error {
	shallow, err := r.git.Run(ctx, "rev-parse", "--is-shallow-repository")
	if shallow == "true" {
		return refuse("This clone lacks the earlier history. Run `git fetch --unshallow`, then %s again.", r.Name)
	}
	return err
}

// logEntry is a commit.
type logEntry struct{ id, subject, body string }

// log lists commits, newest first.
func (r *checkout) log(ctx context.Context, revisions ...string) (commits []logEntry, err error) {
	out, err := r.git.Run(ctx, slices.Concat([]string{"rev-list", "--no-commit-header", "--encoding=UTF-8", "--format=%H%n%s%n%b%x00"}, revisions, []string{"--"})...)
	for _, record := range git.Records(out) {
		if fields := strings.SplitN(strings.TrimPrefix(record, "\n"), "\n", 3); len(fields) == 3 {
			commits = append(commits, logEntry{fields[0], fields[1], strings.TrimSpace(fields[2])})
		}
	}
	return commits, err
}

func short(commit string) string { return commit[:min(len(commit), 8)] }

func listCommits(commits []logEntry) string {
	lines := make([]string, len(commits))
	for i, commit := range commits {
		lines[i] = short(commit.id) + " " + commit.subject
	}
	return indented(lines)
}

// treeOf gives a commit to compare with, or the empty tree in place of none.
func (r *checkout) treeOf(ctx context.Context, commit string) (string, error) {
	if commit != "" {
		return commit, nil
	}
	return r.git.Run(ctx, "hash-object", "-t", "tree", "--stdin")
}

// indexIs tells whether the index holds just what a commit or tree does.
func (r *checkout) indexIs(ctx context.Context, tree string) bool {
	_, err := r.git.Run(ctx, "diff-index", "--cached", "--quiet", "--ita-invisible-in-index", tree, "--")
	return err == nil
}

// clearFor refuses if checking out a tree would replace a file that git does not track. git itself overwrites ignored ones.
func (r *checkout) clearFor(ctx context.Context, tree string) error {
	out, err := r.git.Run(ctx, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=A", r.Commit, tree)
	if err != nil {
		return err
	}
	var present []string
	for _, path := range git.Records(out) {
		// What is in the way is at the path, or is a file in the place of one of its folders.
		for at := path; at != "."; at = filepath.Dir(at) {
			if info, err := os.Lstat(filepath.Join(r.Root, at)); err == nil {
				if at == path || !info.IsDir() {
					present = append(present, ":(literal)"+filepath.ToSlash(at))
				}
				break
			}
		}
	}
	for paths := range slices.Chunk(present, 200) {
		if out, err = r.git.Run(ctx, append([]string{"ls-files", "-z", "--others", "--"}, paths...)...); err != nil {
			return err
		} else if out != "" {
			return refuse("This would overwrite %s, which git does not track. Move that away, then run %s again.", runs.Some(git.Records(out), 5), r.Name)
		}
	}
	return nil
}

// uncommitted gives the lines of a short status. untracked is git's word for how many such files it lists.
func (r *checkout) uncommitted(ctx context.Context, untracked string) ([]string, error) {
	out, err := r.git.Run(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files="+untracked)
	return git.Records(out), err
}
