package flow

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/runs"
	"pitwall/runs/plan"
)

// inside gives the path of a file from the top of the checkout.
func (own checkout) inside(name string) (string, error) {
	name = strings.TrimPrefix(name, "@") // as pi completes a path
	if !filepath.IsAbs(name) {
		name = filepath.Join(own.caller.Cwd, name)
	}
	file, err := filepath.EvalSymlinks(name)
	if err != nil {
		return "", runs.FieldErrorf("path", "There is no file %s. Name the plan's Markdown file.", runs.Line(name, 300))
	}
	below, err := filepath.Rel(own.root, file)
	if err != nil || !filepath.IsLocal(below) || runs.Visible(below) != below {
		return "", runs.FieldErrorf("path", "%s is not in the repository %s, where its boxes are ticked. Move it there and commit it.", runs.Line(file, 300), own.root)
	}
	return filepath.ToSlash(below), nil
}

// drawUp fills in the plan, or refuses it before any child has started.
func (f *Flows) drawUp(ctx context.Context, own checkout, p *runs.Plan, bugs string, last runs.Workflow) (err error) {
	p.Branch, p.Base = own.Branch, own.Commit
	switch {
	case bugs != "" && p.Path != "":
		err = runs.Errorf(runs.Invalid, "Give either a plan's path or bugs, not both.")
	case bugs != "":
		if p.Tasks, err = plan.Bugs(bugs); err == nil {
			p.Hooks, err = own.Hooks(ctx)
		}
	default:
		err = own.readChecklist(ctx, p)
	}
	if err == nil {
		err = own.RefuseUnready(ctx)
	}
	if err != nil {
		return err
	}
	if last.ID != 0 && p.Path != "" {
		steps, err := f.engine.Store.Steps(ctx, last.ID)
		if err != nil {
			return err
		}
		carryOver(p, last.Plan, steps)
	}
	run, warnings, err := f.engine.Preview(ctx, own.caller, runs.Item{Agent: executor, Task: "the plan", Cwd: p.Root, Isolation: runs.Worktree})
	p.Model, p.Check, p.Warnings = run.Model, run.Orders.Check, warnings
	return err
}

// readChecklist reads the file as it is on disk, so that its problems can be mended before it is committed.
func (own checkout) readChecklist(ctx context.Context, p *runs.Plan) (err error) {
	if p.Path == "" {
		if p.Path, err = own.lastPlanPath(ctx); err != nil {
			return err
		}
	}
	source, err := own.onDisk(p.Path)
	if err != nil {
		return runs.FieldErrorf("path", "The plan cannot be read: %v. Name its Markdown file.", err)
	}
	list, err := plan.Parse(p.Path, source)
	if err == nil {
		err = plan.CheckLinks(p.Path, os.DirFS(p.Root), list.Tasks)
	}
	if err != nil {
		return err
	}
	p.Tasks, p.Content = list.Tasks, list.Digest()
	for i := range p.Tasks {
		p.Tasks[i].Given, p.Tasks[i].Tests, p.Tasks[i].Cluster = p.Tasks[i].Done, nil, ""
	}
	if len(p.Open()) == 0 {
		return runs.Errorf(runs.Refused, "Every box of %s is ticked, so there is nothing to do.", p.Path)
	}
	if source, err = own.File(ctx, p.Path); err != nil {
		return err
	} else if _, err := plan.Reread(p.Basis, source); err != nil {
		return runs.FieldErrorf("path", "%s is sound, but not committed as it stands. Commit it first, since each task's commit ticks its box.", p.Path)
	}
	return nil
}

func (own checkout) lastPlanPath(ctx context.Context) (string, error) {
	messages, err := own.Latest(ctx, searched)
	for _, message := range messages {
		if paths := message.Trailers(plan.PlanTrailer); len(paths) > 0 {
			return own.inside(filepath.Join(own.root, paths[0]))
		}
	}
	return "", cmp.Or(err, errNoPlan(own.root))
}

func errNoPlan(root string) error {
	return runs.Errorf(runs.NotFound, "There is no plan under way in %s. Start one with `pitwall plan run <path>` or /run-plan --plan <path>; ticked tasks are passed over.", root)
}

// carryOver spares a second payment for a task whose text has not changed: for its proposed files, and for its unfinished work.
func carryOver(p, earlier *runs.Plan, steps []runs.Run) {
	for i := range p.Tasks {
		task := &p.Tasks[i]
		n := slices.IndexFunc(earlier.Tasks, func(t runs.Task) bool { return t.ID == task.ID && t.Text == task.Text })
		if n < 0 || task.Done {
			continue
		}
		was := earlier.Tasks[n]
		if was.Proposed && task.Files == nil {
			task.Files, task.Proposed = was.Files, true
		}
		if earlier.Path == p.Path && earlier.Branch == p.Branch && !was.Done {
			task.Earlier = was.Earlier
			if s := slices.IndexFunc(steps, func(r runs.Run) bool { return r.Step == n+1 }); s >= 0 && steps[s].Attempt > 0 {
				task.Earlier = steps[s].ID
			}
		}
	}
}
