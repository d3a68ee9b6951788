package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/runs/plan"
)

// checkout is a plan's repository at one moment, and in whose name it is read.
type checkout struct {
	gitiso.Tip
	root   string
	caller engine.Caller
}

func (f *Flows) checkout(ctx context.Context, c engine.Caller, root, parent string) (own checkout, err error) {
	own.root = root
	if own.caller, err = f.engine.OnBehalf(c, parent); err == nil {
		own.Tip, err = gitiso.ReadTip(ctx, root, own.caller.Env)
	}
	return own, err
}

func (own checkout) onDisk(path string) ([]byte, error) {
	file, err := os.Open(filepath.Join(own.root, path))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, plan.MaxBytes+1))
}

// staleError means that an approval no longer holds, and only a new one can take its place.
type staleError struct{ error }

func (e staleError) Unwrap() error { return e.error }

func stale(p *runs.Plan, cause error) error {
	next := "Run it again with `pitwall plan continue` or /run-plan --continue, which asks for approval anew."
	if p.Path == "" {
		next = "Abort this squash, and start another with the bugs that are left."
	}
	return staleError{runs.Errorf(runs.Refused, "%v. %s", cause, next)}
}

// survey sets what is done, by the trailers since the base and by the boxes. Its error says why the plan cannot go on.
func (own checkout) survey(ctx context.Context, p *runs.Plan) error {
	if own.Branch != p.Branch {
		return runs.Errorf(runs.Refused, "The plan is for %s, and the checkout has left that. Switch back, then continue; or abort the plan.", cmp.Or(p.Branch, "a detached HEAD"))
	}
	messages, descends, err := own.Since(ctx, p.Base)
	if err != nil {
		return err
	} else if !descends {
		return stale(p, fmt.Errorf("The branch no longer has the commit %.7s, for which the contracts were drawn up", p.Base)) //nolint:staticcheck // a sentence
	}
	commits := map[string][]gitiso.Message{}
	for _, message := range messages {
		// Another plan's commits may have been merged in, with the same ids.
		if paths := message.Trailers(plan.PlanTrailer); len(paths) == 0 || slices.Contains(paths, p.Path) {
			for _, id := range message.Trailers(plan.TaskTrailer) {
				commits[id] = append(commits[id], message)
			}
		}
	}
	for i := range p.Tasks {
		task := &p.Tasks[i]
		task.Commit = ""
		for _, message := range commits[task.ID] {
			// Every list of bugs has a B1, and no file to tell it by.
			if p.Path != "" || task.Ticket != "" || strings.Contains(message.Text, plan.Subject(*task)) {
				task.Commit = message.Commit
			}
		}
		task.Done = task.Commit != "" || task.Given
	}
	if p.Path != "" {
		return own.readBoxes(ctx, p)
	}
	if err := own.RefuseChangedHooks(ctx, p.Hooks); errors.As(err, new(*gitiso.Refusal)) {
		return runs.Errorf(runs.Refused, "%v", err)
	} else if err != nil {
		return err
	}
	return nil
}

// readBoxes counts a box that a person has ticked, committed or not, as done.
func (own checkout) readBoxes(ctx context.Context, p *runs.Plan) error {
	committed, err := own.File(ctx, p.Path)
	if err != nil {
		return err
	}
	list, err := plan.Reread(p.Basis, committed)
	onDisk := list
	if source, _ := own.onDisk(p.Path); err == nil && string(source) != string(committed) {
		onDisk, err = plan.Reread(p.Basis, source)
	}
	if err != nil {
		return stale(p, err)
	}
	for i := range p.Tasks {
		task := &p.Tasks[i]
		if task.Done && !list.Tasks[i].Done {
			return stale(p, fmt.Errorf("%s was done, and its box is empty again", task.ID))
		}
		task.Done = list.Tasks[i].Done || onDisk.Tasks[i].Done
	}
	return nil
}

// refuseApproval gives an error unless the checkout is just as it was when the contracts were drawn up.
func (own checkout) refuseApproval(ctx context.Context, p *runs.Plan) error {
	if own.Commit != p.Base || own.Branch != p.Branch {
		return stale(p, fmt.Errorf("The checkout has left %.7s, for which the contracts were drawn up", p.Base)) //nolint:staticcheck // a sentence
	}
	return cmp.Or(own.survey(ctx, p), own.RefuseUnready(ctx))
}

// vet refuses to let a plan go on that was aborted, or whose approval does not hold.
func (f *Flows) vet(ctx context.Context, c engine.Caller, w runs.Workflow) error {
	if w.State == runs.Stopped {
		return runs.Errorf(runs.Refused, "%s was aborted. Run it again to approve what is left.", w.Title())
	}
	own, err := f.checkout(ctx, c, w.Plan.Root, w.Parent)
	if err != nil || w.State == runs.Running {
		return err
	}
	return own.survey(ctx, w.Plan)
}
