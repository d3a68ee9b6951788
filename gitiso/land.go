package gitiso

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// LandOptions are a person's choices for one landing.
type LandOptions struct {
	// Insist passes over a changed branch and the hold on mass deletion.
	Insist bool
	// Markers writes conflict markers into text files instead of refusing.
	Markers bool
}

// Landing is what a landing changed in the checkout.
type Landing struct {
	Files []runs.FileChange
	// Marked are the files left with conflict markers.
	Marked []string
}

// Refusal is why edits did not land or come back out. The checkout is as it was.
type Refusal struct {
	Cause runs.Cause
	Paths []string
	// Detail gives a person the cause and the next step.
	Detail string
}

func (r *Refusal) Error() string { return r.Detail }

// refuse makes a Refusal. A %s in the detail stands for the paths.
func refuse(cause runs.Cause, paths []string, detail string) error {
	if len(paths) > 0 {
		detail = fmt.Sprintf(detail, runs.Plain(runs.Some(paths, 5)))
	}
	return &Refusal{cause, paths, detail}
}

// Land merges the last checkpoint into the checkout and writes the changed files, all or none. Once writing has begun
// it ignores ctx. A checkpoint that has landed gives the same Landing again. The error is a *Refusal unless ctx ended,
// the run has nothing that could land, or the checkout could not be put back.
func (y *Yard) Land(ctx context.Context, job Job, options LandOptions) (Landing, error) {
	return y.on(ctx, job, func(t *task) (Landing, error) {
		switch {
		case t.Landed != nil:
			return t.Landed.Landing, nil
		case t.Shared:
			return Landing{}, runs.Errorf(runs.Refused, "Run #%d worked in the checkout itself, so it has nothing to land.", t.Run)
		case t.Abandoned:
			return Landing{}, runs.Errorf(runs.Refused, "The edits of run #%d were discarded. Restore them first.", t.Run)
		case !t.edited():
			return Landing{}, nil
		}
		if err := t.changeCheckout(ctx, func(r repo) error { return t.land(ctx, r, options) }); err != nil {
			return Landing{}, err
		}
		return t.Landed.Landing, nil
	})
}

// changeCheckout runs do under the checkout's lock, and makes a Refusal of any failure that left the checkout whole.
func (t *task) changeCheckout(ctx context.Context, do func(repo) error) error {
	r, err := openRepo(t.Root, t.Env)
	if err == nil {
		err = t.withCheckout(ctx, r.root, func() error {
			t.snapshots.Delete(r.root)
			return do(r)
		})
	}
	if _, refused := errors.AsType[*Refusal](err); err == nil || refused || errors.Is(err, errUnsettled) || errors.Is(err, ctx.Err()) {
		return err
	}
	return refuse(runs.LandingError, nil, strings.TrimSuffix(err.Error(), ".")+". The checkout is unchanged: put that right, then try again.")
}

func (t *task) land(ctx context.Context, r repo, options LandOptions) error {
	if err := t.refuseStranded(); err != nil {
		return err
	}
	if err := r.refuseBusy(ctx); err != nil {
		return err
	}
	changes, err := r.changes(ctx, t.Base.Tree, t.Work.Tree)
	if err != nil {
		return err
	}
	branch, err := r.branch(ctx)
	if err != nil {
		return err
	}
	if !options.Insist {
		if err := t.refuseSurprises(ctx, r, branch, changes); err != nil {
			return err
		}
	}
	unresolved, err := t.unresolved(ctx, r, changes)
	if err != nil {
		return err
	}
	if len(unresolved) > 0 && !options.Markers {
		return refuse(runs.Conflict, unresolved, "Conflicts remain in %s. Resume the run to resolve them, or apply with markers.")
	}
	var head point
	if branch == "" {
		if head, err = r.head(ctx); err != nil {
			return err
		}
	}
	return t.transfer(ctx, r, move{from: t.Base, to: t.Work, changes: changes}, options.Markers, func(done move) error {
		t.Landed = &landed{Landing: Landing{t.Changes, sortedSet(unresolved, done.marked)}, From: done.from, To: done.to, Branch: branch, Head: head.Commit}
		if done.to == t.Work {
			return nil
		}
		t.Landed.Files = fileChanges(done.changes)
		return r.hold(ctx, t.ref()+"-landed", done.to.Commit)
	})
}

// Undo takes the run's last landing back out of the checkout and keeps the user's later edits, or gives a *Refusal.
// Afterwards the work is unlanded. Undoing it again does nothing.
func (y *Yard) Undo(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error {
		if err := t.recall(ctx, func(r round) bool { return r.Landed != nil }); err != nil {
			return err
		}
		was := t.Landed
		if was == nil {
			if t.Undone {
				return nil
			}
			return runs.Errorf(runs.Refused, "The latest edits of run #%d have not landed, so there is nothing to undo.", t.Run)
		}
		if was.Commit != "" {
			return runs.Errorf(runs.Refused, "The edits of run #%d are commit %.7[2]s. Take that back with `git revert %.7[2]s`.", t.Run, was.Commit)
		}
		return t.changeCheckout(ctx, func(r repo) error {
			if err := r.refuseBusy(ctx); err != nil {
				return err
			}
			branch, err := r.branch(ctx)
			if err != nil {
				return err
			}
			if err := r.refuseOtherBranch(ctx, branch, was.Branch, was.Head, "Switch back, then undo again."); err != nil {
				return err
			}
			return t.takeBack(ctx, r)
		})
	})
}

// takeBack takes the round's landing out of the checkout's files.
func (t *task) takeBack(ctx context.Context, r repo) error {
	was := t.Landed
	changes, err := r.changes(ctx, was.To.Tree, was.From.Tree)
	if err != nil {
		return err
	}
	err = t.transfer(ctx, r, move{from: was.To, to: was.From, changes: changes}, false, func(move) error {
		t.Landed, t.Undone = nil, true
		return nil
	})
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Cause == runs.Conflict {
		return refuse(runs.Conflict, refusal.Paths, "Later edits overlap the landing in %s. Revert those edits first, or take the landing out by hand.")
	}
	return err
}

// move is the difference between two trees, on its way into the checkout.
type move struct {
	from, to point
	changes  []change
	marked   []string
}

// attempts is how often a step is tried when files change under it.
const attempts = 3

// transfer makes the wanted move in the checkout. Where every file of it is still as the move expects, that needs
// neither a scan nor a merge. conclude sets the state that is saved once all files are written.
func (t *task) transfer(ctx context.Context, r repo, want move, markers bool, conclude func(move) error) error {
	before := t.state
	attempt := func(m move, absent pathSet) error {
		plan, err := t.plan(ctx, r, m.changes, absent)
		if err == nil {
			err = conclude(m)
		}
		if err == nil {
			err = t.write(ctx, r, plan, m.to.Tree)
		}
		if err != nil {
			t.state = before
		}
		return err
	}
	err := attempt(want, nil)
	if _, inTheWay := errors.AsType[*Refusal](err); !inTheWay && !errors.As(err, new(overtaken)) {
		return err
	}
	var late overtaken
	for range attempts {
		shot, err := t.capture(ctx, r, want.from.Tree)
		if err != nil {
			return err
		}
		m, err := r.merge(ctx, want.from, shot.Start.Tree, want.to.Tree)
		if err != nil {
			return err
		}
		if len(m.conflicts) > 0 && !markers {
			return refuse(runs.Conflict, m.conflicts, "The edits conflict with changes in the checkout: %s. Apply them with conflict markers, have an agent resolve them, or discard them.")
		}
		if len(m.unmarked) > 0 {
			return refuse(runs.Conflict, m.unmarked, "Markers cannot show the conflict in %s: it is not between lines of text. Have an agent resolve it, or discard the edits.")
		}
		result, err := r.advance(ctx, shot.Start, m.tree, fmt.Sprintf("The checkout with the edits of Pitwall run %d", t.Run))
		if err != nil {
			return err
		}
		if err := attempt(move{shot.Start, result, m.changes, m.conflicts}, shot.absent); !errors.As(err, &late) {
			return err
		}
	}
	return refuse(runs.Conflict, late, "%s kept changing in the checkout, or is left out of it. Try again once that has stopped.")
}

func (t *task) refuseStranded() error {
	if len(t.Stranded) == 0 {
		return nil
	}
	return refuse(runs.Submodule, t.Stranded, "No patch can hold what the run did in %s, a submodule or nested repository. Copy that from the worktree by hand, and use `git apply` on the patch for the rest.")
}

func (r repo) refuseBusy(ctx context.Context) error {
	if operation := r.operation(); operation != "" {
		return refuse(runs.GitBusy, nil, "A "+operation+" is under way in the checkout. Finish or abort it, then try again.")
	}
	out, err := r.git.Run(ctx, "ls-files", "-z", "--unmerged")
	if err != nil || out == "" {
		return err
	}
	var paths []string
	for _, record := range git.Records(out) {
		_, path, _ := strings.Cut(record, "\t")
		paths = append(paths, path)
	}
	return refuse(runs.GitBusy, slices.Compact(paths), "The checkout has unresolved conflicts in %s. Resolve them, then try again.")
}

// refuseOtherBranch accepts the same branch, and a detached HEAD that has only gained commits.
func (r repo) refuseOtherBranch(ctx context.Context, now, branch, head, next string) error {
	if now != branch {
		return refuse(runs.BranchChanged, nil, fmt.Sprintf("The checkout was on %s and is now on %s. %s", branchName(branch), branchName(now), next))
	}
	if branch != "" {
		return nil
	}
	onTrack, err := r.descends(ctx, "HEAD", head)
	if err == nil && !onTrack {
		return refuse(runs.BranchChanged, nil, fmt.Sprintf("The checkout's detached HEAD has left %.7s. %s", head, next))
	}
	return err
}

var errStrayed = refuse(runs.BranchChanged, nil, "The run moved its worktree to another branch or commit, so its edits may revert yours. Read the diff, then apply or discard it.")

// massDeletion is the number of deleted files from which half of a project is held. Below it, three quarters are.
const massDeletion = 10

// refuseSurprises holds what only a person should land.
func (t *task) refuseSurprises(ctx context.Context, r repo, branch string, changes []change) error {
	if err := r.refuseOtherBranch(ctx, branch, t.Origin.Branch, t.Origin.Head, "Switch back, or apply the edits here if you want them here."); err != nil {
		return err
	}
	if t.Strayed {
		return errStrayed
	}
	arrivals := map[string]int{}
	for _, c := range changes {
		if !c.from.present() {
			arrivals[c.to.id]++
		}
	}
	var deleted []string
	for _, c := range changes {
		if c.to.present() {
			continue
		}
		if arrivals[c.from.id]--; arrivals[c.from.id] < 0 { // otherwise it only moved
			deleted = append(deleted, c.Path)
		}
	}
	files := t.Origin.Files - len(t.Origin.Gitlinks)
	if n := len(deleted); n >= massDeletion && 2*n > files || n > 1 && 4*n >= 3*files {
		return refuse(runs.MassDeletion, deleted, "The edits delete most of the project: %s. Read the diff, then apply or discard it.")
	}
	return nil
}
