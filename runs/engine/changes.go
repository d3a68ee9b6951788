package engine

import (
	"io"
	"strings"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

const maxHanded = 96 << 10

// handChanges adds the uncommitted changes to the task of a reviewer, which has no shell to look with.
func (w *worker) handChanges() {
	owed := w.run.Thread.Owed
	if !w.run.Orders.Diff || w.run.Attempt > 0 || strings.Contains(owed[0], changesPrefix) {
		return
	}
	g, err := git.New(w.run.Project, w.caller.Env)
	if err != nil {
		return
	}
	if w.worktree != "" {
		g = g.In(w.worktree)
	}
	untracked, err := g.Run(w.ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return // outside git, the task must say what changed
	}
	text := ""
	if untracked != "" {
		text = "New files, which are not in the diff: " + runs.Some(git.Records(untracked), 200) + "\n"
	}
	// Unlike git diff, plumbing never writes the index.
	if text += w.patch(g, "diff-index", "-p", "-M", "HEAD", "--"); text == "" {
		text = "There are none. The last commit:\n" + w.patch(g, "diff-tree", "-p", "-M", "--root", "--format=%h %s", "HEAD", "--")
	}
	w.run.Thread.Owed = append([]string{owed[0] + changesPrefix + text}, owed[1:]...)
}

// patch gives the start of what git prints, and nothing where there is no commit.
func (w *worker) patch(g git.Git, args ...string) string {
	output, into := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		into.CloseWithError(g.Stream(w.ctx, nil, into, args...))
	}()
	text, _ := io.ReadAll(io.LimitReader(output, maxHanded+1))
	_ = output.Close() // which ends a git that has more to say
	if <-done; len(text) > maxHanded {
		names, _ := g.Run(w.ctx, args[0], "-r", "-z", "--name-only", "HEAD", "--")
		return runs.Clip(string(text), maxHanded) + "\n[Cut short. Read the rest in the files: " + runs.Some(git.Records(names), 200) + "]"
	}
	return runs.Clip(string(text), maxHanded)
}
