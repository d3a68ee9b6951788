package gitiso

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"pitwall/runs"
)

// ErrMoved means that the branch has gained a commit since the work was rebased. Nothing was committed.
var ErrMoved = errors.New("the branch has moved")

// Commit says how a run's work becomes a commit.
type Commit struct {
	// Branch is where the checkout must be; "" for a detached HEAD.
	Branch  string
	Message string
	// Revise gives the new content of the job's hidden file, which is part of the commit.
	Revise func(old []byte) ([]byte, error)
}

// Commit makes the last checkpoint one commit on the checkout's branch, in the user's name, and brings the index and the
// files into step. What the user has staged or edited stays so, outside the commit. It runs no hook. The work must start
// from the last commit, or the error is ErrMoved; any other is as Land's. Work that is committed gives its commit again.
func (y *Yard) Commit(ctx context.Context, job Job, c Commit) (id string, err error) {
	return y.on(ctx, job, func(t *task) (string, error) {
		moved := false
		err := t.changeCheckout(ctx, func(r repo) error {
			if err := t.finishCommit(ctx); err != nil || t.commit() != "" {
				return err
			}
			err := t.makeCommit(ctx, r, c)
			if moved = errors.Is(err, ErrMoved); moved {
				return nil
			}
			return err
		})
		if moved {
			return "", ErrMoved
		}
		return t.commit(), err
	})
}

// CommitOf gives the commit that the run's latest work has become, if any.
func (y *Yard) CommitOf(ctx context.Context, job Job) (id string, err error) {
	return y.on(ctx, job, func(t *task) (string, error) {
		err := t.finishCommit(ctx)
		return t.commit(), err
	})
}

func (r round) commit() string {
	if r.Landed == nil {
		return ""
	}
	return r.Landed.Commit
}

// committable gives HEAD, unless the checkout or the work is in no state for a commit on the branch.
func (t *task) committable(ctx context.Context, r repo, branch string) (point, error) {
	now, err := r.branch(ctx)
	if err == nil {
		err = errors.Join(t.refuseStranded(), r.refuseBusy(ctx), r.refuseOtherBranch(ctx, now, branch, t.Origin.Head, "Switch back, then continue the plan."))
	}
	if err == nil && t.Strayed {
		err = errStrayed
	}
	if err == nil && len(t.Marked) > 0 {
		var left []string
		changes, failed := r.changes(ctx, t.Base.Tree, t.Work.Tree)
		if left, err = t.unresolved(ctx, r, changes); len(left) > 0 {
			err = refuse(runs.Conflict, left, "Conflicts remain in %s. Continue the plan to have its agent resolve them.")
		}
		err = errors.Join(failed, err)
	}
	if err != nil {
		return point{}, err
	}
	return r.head(ctx)
}

func (t *task) makeCommit(ctx context.Context, r repo, c Commit) error {
	head, err := t.committable(ctx, r, c.Branch)
	if err != nil {
		return err
	} else if head.Commit != t.Origin.Head || t.Origin.Stacked {
		return ErrMoved
	}
	tree, err := t.treeToCommit(ctx, r, head, c.Revise)
	if err != nil {
		return err
	}
	args := []string{"commit-tree", "-p", head.Commit, tree}
	if signs, _ := r.git.Run(ctx, "config", "--type=bool", "commit.gpgSign"); signs == "true" {
		args = append(args, "-S")
	}
	var id bytes.Buffer
	if err := r.git.Stream(ctx, strings.NewReader(c.Message), &id, args...); err != nil {
		return err
	}
	next := point{strings.TrimSpace(id.String()), tree}
	changes, err := r.changes(ctx, head.Tree, tree)
	if err != nil {
		return err
	}
	subject, _, _ := strings.Cut(c.Message, "\n")
	pending, err := t.beginCommit(ctx, r, pendingCommit{Branch: c.Branch, From: head, To: next, Subject: subject})
	var staged []string
	if err == nil {
		staged, err = pending.prepareIndex(ctx, r, changes)
	}
	if len(staged) > 0 {
		err = refuse(runs.GitBusy, staged, "The task changes %s, where the checkout has staged changes. Commit or unstage those, then continue the plan.")
	}
	if err == nil {
		err = t.transfer(ctx, r, move{from: head, to: next, changes: changes}, false, func(done move) error {
			t.Landed = &landed{Files: t.Changes, From: done.from, To: done.to, Branch: c.Branch, Commit: next.Commit}
			return nil
		})
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Cause == runs.Conflict {
		err = refuse(runs.Conflict, refusal.Paths, "The task changes %s where the checkout has uncommitted changes. Commit or stash those, then continue the plan.")
	}
	t.pause("files written")
	return errors.Join(err, t.finishCommit(ctx))
}

// treeToCommit gives HEAD with the run's changes, without those of its setup, and with the hidden file revised.
func (t *task) treeToCommit(ctx context.Context, r repo, head point, revise func([]byte) ([]byte, error)) (string, error) {
	tree := t.Work.Tree
	if t.Base != t.Origin.Start {
		m, err := r.merge(ctx, t.Base, t.Origin.Start.Tree, tree)
		if err != nil {
			return "", err
		} else if tree = m.tree; len(m.conflicts) > 0 {
			return "", refuse(runs.Conflict, m.conflicts, "The edits overlap what the setup command changes in %s. Commit those changes, then continue the plan.")
		}
	}
	if t.Hidden == "" {
		return tree, nil
	}
	file, old, err := r.readFile(ctx, head.Commit, t.Hidden)
	if err != nil {
		return "", err
	}
	revised, err := revise(old)
	if err != nil {
		return "", err
	}
	var id bytes.Buffer
	if err := r.git.Stream(ctx, bytes.NewReader(revised), &id, "hash-object", "-w", "--no-filters", "--stdin"); err != nil {
		return "", err
	}
	file.id = strings.TrimSpace(id.String())
	return r.graft(ctx, tree, t.Hidden, file)
}
