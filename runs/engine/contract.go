package engine

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"

	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/plan"
)

// maxRebases is how often a task is checked again because its branch moved during the check.
const maxRebases = 5

var (
	errAwaitsTurn = &halt{runs.Park, "its fix is proven, and waits for its cluster's turn to merge.", runs.Quiet}
	notDone       = regexp.MustCompile(`(?im)^\W*outcome\W+not (done|reproduced).*`)
)

func refusal(cause runs.Cause, paths []string, format string, args ...any) error {
	return &gitiso.Refusal{Cause: cause, Paths: paths, Detail: fmt.Sprintf(format, args...)}
}

// fulfil is land for a plan's task: its edits become one commit, or a recovery record.
func (w *worker) fulfil(c runs.Contract) error {
	err := w.examine(c)
	if err == nil {
		err = w.commitTask(c)
	}
	switch {
	case err == nil || errors.Is(err, errAwaitsTurn):
		return err
	case w.ctx.Err() != nil:
		return context.Cause(w.ctx)
	}
	w.keepRefused(err)
	return nil
}

// examine judges the edits as the child left them.
func (w *worker) examine(c runs.Contract) error {
	if err := w.refuseStrays(c); err != nil {
		return err
	}
	if admission := notDone.FindString(w.lastAnswer()); admission != "" {
		return refusal(runs.Unfinished, nil, "Its agent says: %s", runs.Line(admission, 300))
	}
	if err := w.refuseSecrets(c); err != nil || c.Path != "" {
		return err
	}
	if thread := &w.run.Thread; thread.Proven != w.run.Attempt {
		if err := w.prove(c); err != nil {
			return err
		}
		thread.Proven = w.run.Attempt
	}
	if w.run.Conducted && w.run.Thread.Cleared != w.run.Attempt {
		return errAwaitsTurn
	}
	return nil
}

func (w *worker) refuseStrays(c runs.Contract) error {
	strays := plan.Strays(c, runs.Paths(w.run.Edits.Files))
	if len(strays) == 0 {
		return nil
	}
	return refusal(runs.OutOfBounds, strays, "It changed %s, outside the files of %s (%s).", runs.Some(strays, 12), c.Task.ID, runs.Some(c.Task.Files, 12))
}

// prove sees for itself that the bug's test fails without the fix, and passes with it.
func (w *worker) prove(c runs.Contract) error {
	err := w.check("task's", func(path string) bool { return plan.Matches(c.Task.Tests, path) }, c.Task.Checks...)
	// The last two are the shell's own, for a command that it could not run.
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return refusal(runs.Unproven, nil, "Its check passes without the fix, so no test shows the bug. The test must be in %s, and the fix outside that.", runs.Some(c.Task.Tests, 12))
	case !ran || slices.Contains([]int{-1, 126, 127}, exit.ExitCode()):
		return refusal(runs.Unproven, nil, "Its test did not run without the fix, which proves nothing: %s", sentence(err))
	}
	w.happen(runs.Remark, "Without the fix, "+runs.Plain(sentence(err)))
	if err := w.check("task's", nil, c.Task.Checks...); err != nil {
		return refusal(runs.CheckFailed, nil, "With the fix, %s", sentence(err))
	}
	w.note(fmt.Sprintf("Pitwall saw its check fail with the test alone (exit status %d), and pass with the fix.", exit.ExitCode()))
	return nil
}

// commitTask holds the lane throughout, so that what is checked is what is committed.
func (w *worker) commitTask(c runs.Contract) error {
	if err := w.takeLane(w.ctx); err != nil {
		return err
	}
	for range maxRebases {
		if err := w.checkMerged(c); err != nil {
			return err
		}
		if w.heldForReview() && w.run.Thread.Reviewed != w.run.Attempt {
			return refusal(runs.Review, nil, reviewDetail)
		}
		w.doing("committing")
		// Halting now could leave it unknown whether the commit was made.
		ctx, cancel := context.WithTimeout(context.Background(), checkpointLimit)
		id, err := w.Yard.Commit(ctx, w.job(), gitiso.Commit{Branch: c.Branch, Message: plan.Message(c), Revise: func(old []byte) ([]byte, error) {
			ticked, err := plan.TickApproved(c, old)
			if err != nil {
				return nil, refusal(runs.PlanChanged, nil, "%v", err)
			}
			return ticked, nil
		}})
		if cancel(); err == nil {
			w.committed(id)
		}
		if !errors.Is(err, gitiso.ErrMoved) {
			return err
		}
	}
	return refusal(runs.GitBusy, nil, "The branch gained a commit during each of %d checks. Continue the plan when that has stopped.", maxRebases)
}

// checkMerged runs the checks on the last commit with the run's edits.
func (w *worker) checkMerged(c runs.Contract) error {
	moved, err := w.Yard.Rebase(w.ctx, w.job(), c.Branch)
	if moved != nil {
		w.adopt(*moved)
		// A merge follows renames, so it may have moved an edit to another path.
		if err = w.refuseStrays(c); err == nil {
			err = w.prepareWorktree()
		}
	}
	if err != nil {
		return err
	}
	if err = w.check("task's", nil, c.Task.Checks...); err == nil && !slices.Contains(c.Task.Checks, w.run.Orders.Check) {
		err = w.check("project's", nil, w.run.Orders.Check)
	}
	if err != nil {
		return refusal(runs.CheckFailed, nil, "On the merged result, %s", sentence(err))
	}
	if c.Path != "" {
		return nil
	}
	tip, err := gitiso.ReadTip(w.ctx, w.run.Project, w.caller.Env)
	if err != nil {
		return err
	}
	return tip.RefuseChangedHooks(w.ctx, c.Hooks)
}

func (w *worker) committed(id string) {
	w.meet(runs.Landed, "", "")
	w.run.Edits.Commit, w.run.Edits.Blocked, w.run.Edits.Worktree = id, nil, ""
}
