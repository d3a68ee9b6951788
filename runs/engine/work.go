package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"pitwall/agents/pi"
	"pitwall/agents/proc"
	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/sched"
)

// commandLimit bounds a project's setup and check commands.
const commandLimit = 30 * time.Minute

// work takes a queued run as far as it goes. It gives nil when the run is complete.
func (w *worker) work() error {
	if err := w.inherit(); err != nil {
		return err
	}
	if err := w.await(w.ctx); err != nil {
		return err
	}
	if w.run.Caller != 0 {
		w.gate.release(w.run.ID) // it waited only for its provider
	}
	if w.owesWork() {
		if err := w.afford(); err != nil {
			return err
		}
	}
	if err := w.prepare(); err != nil {
		return err
	}
	w.handChanges()
	if err := w.converse(); err != nil {
		return err
	}
	if w.run.Isolation != runs.Worktree {
		return nil
	}
	w.happen(runs.Land, "")
	if err := w.checkpoint(); err != nil {
		return nil //nolint:nilerr // the child's work is done, and checkpoint has made a record of it
	}
	if err := w.commit(nil); err != nil {
		return err
	}
	return w.land()
}

func (w *worker) claimToStart() claim {
	need := sched.Need{Run: w.run.ID, Parent: w.run.Parent, Slot: w.run.Caller == 0, Provider: w.run.Provider()}
	if need.Slot && w.run.Writer() && w.run.Isolation == runs.Shared {
		need.Lane = w.run.Project
	}
	return claim{need, w.bell}
}

// await returns once the run holds what it has asked the gate for, and keeps its waits in its history.
func (w *worker) await(ctx context.Context) error {
	for {
		waiting := w.gate.waiting(w.run.ID)
		if waiting.WaitReason == "" {
			w.happen(runs.Admit, "")
			w.show()
			return context.Cause(ctx)
		}
		if w.run.State.Live() {
			w.happen(runs.Wait, string(waiting.WaitReason))
			w.moments[len(w.moments)-1].Blocker = waiting.Blocker
			if err := w.commit(nil); err != nil {
				return err
			}
		}
		for rung := false; !rung; {
			select {
			case <-w.bell:
				rung = w.gate.waiting(w.run.ID).WaitReason != waiting.WaitReason
			case l := <-w.mail:
				l.reply <- w.open(l, nil)
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
	}
}

// inherit gives a fork its copy of the session and of the unlanded edits.
func (w *worker) inherit() (err error) {
	if w.run.ForkOf == 0 || w.run.Attempt > 0 || w.run.Thread.Offset > 0 {
		return nil
	}
	if w.run.Isolation == runs.Worktree {
		source := w.job()
		source.Run = w.run.ForkOf
		if err := w.Yard.Fork(w.ctx, source, w.run.ID); err != nil {
			return err
		}
	}
	if w.run.Thread.Offset, err = w.session(w.run.ForkOf).CopyTo(w.session(w.run.ID)); err != nil {
		return fmt.Errorf("copy the session of run #%d: %w", w.run.ForkOf, err)
	}
	return w.commit(nil)
}

// prepare makes the place where the child works, and its session.
func (w *worker) prepare() error {
	w.dir = w.run.Cwd
	switch {
	case w.caller.loan != nil:
		w.dir, w.worktree = w.caller.loan.dir, w.caller.loan.worktree
	case w.run.Isolation == runs.Worktree:
		if err := w.prepareWorktree(); err != nil {
			return err
		}
	case !isDir(w.dir):
		return fmt.Errorf("its directory %s is gone. Put it back, then resume", w.dir)
	case w.run.Writer():
		w.run.Edits = runs.Edits{Fate: runs.Direct}
		// Only the list of changed files depends on this, so a checkout that cannot be read stops nothing.
		if err := w.Yard.Watch(w.ctx, w.job()); err != nil && !errors.Is(err, gitiso.ErrNoRepository) {
			slog.Info("not following a shared writer's edits", "run", w.run.ID, "err", err)
		}
	}
	return w.session(w.run.ID).Place(w.dir)
}

func (w *worker) prepareWorktree() error {
	w.doing("preparing a worktree")
	orders := w.run.Orders
	provision := gitiso.Provision{Copy: orders.Copy, Setup: orders.Setup, Asked: w.since}
	if orders.Contract != nil {
		provision.Onto = orders.Contract.Onto
	}
	tree, err := w.Yard.Prepare(w.ctx, w.job(), provision)
	if errors.Is(err, gitiso.ErrLost) {
		w.run.Unresumable = "its worktree is gone and cannot be rebuilt"
	}
	if err != nil {
		return err
	}
	below, err := filepath.Rel(w.run.Project, w.run.Cwd)
	if err != nil {
		return err
	}
	w.worktree, w.dir = tree.Dir, filepath.Join(tree.Dir, below)
	if w.run.Edits.Fate != runs.Pending {
		w.run.Edits = runs.Edits{Fate: runs.Pending}
	}
	w.run.Edits.Base, w.run.Edits.Worktree = cmp.Or(tree.Base, w.run.Edits.Base), tree.Dir
	for _, note := range tree.Notes {
		w.note(note)
	}
	// An empty or ignored directory is in no snapshot.
	if err := os.MkdirAll(w.dir, 0o777); err != nil || !tree.NeedsSetup {
		return err
	}
	if orders.Setup != "" {
		if err := w.shell("project's", "setup", orders.Setup, tree.Dir); err != nil {
			return err
		}
	}
	return w.Yard.SetupDone(w.ctx, w.job())
}

// shell runs a command of the project's or the task's.
func (w *worker) shell(whose, name, line, dir string) error {
	w.doing(name + ": " + runs.Line(line, 120))
	ctx, cancel := context.WithTimeoutCause(w.ctx, commandLimit, fmt.Errorf("not done after %s", commandLimit))
	defer cancel()
	if err := proc.Shell(ctx, w.tag(w.run.ID), dir, w.caller.Env, line); err != nil {
		return fmt.Errorf("the %s %s command `%s` failed: %w", whose, name, runs.Line(line, 200), err)
	}
	return nil
}

// spec and brief describe the run's child.
func (w *worker) spec() pi.Spec {
	parentDir, _ := filepath.EvalSymlinks(w.caller.Facts.Cwd)
	return pi.Spec{
		Parent: *w.caller.Facts, Env: w.caller.Env, Tag: w.tag(w.run.ID), Dir: w.dir, Session: string(w.session(w.run.ID)),
		Tools: w.run.Tools, InheritTrust: parentDir == w.run.Cwd,
	}
}

func (w *worker) brief() pi.Brief {
	brief := pi.Brief{Prompt: w.run.Orders.RolePrompt + "\n\n" + childRules, Tools: w.run.Tools, Fenced: []string{w.DataDir}}
	brief.Metered, brief.Consults = w.metered, w.describeConsults()
	if w.worktree != "" {
		brief.Prompt += " " + fmt.Sprintf(worktreeRules, w.run.Project, map[bool]string{false: "with its uncommitted files", true: "at its last commit"}[w.job().Committed])
		brief.Home, brief.Fenced = w.worktree, append(brief.Fenced, w.run.Project)
	} else if below, err := filepath.Rel(w.DataDir, w.run.Project); err == nil && filepath.IsLocal(below) {
		brief.Home = w.run.Project // a person is at work in a recovery record's worktree
	}
	return brief
}
