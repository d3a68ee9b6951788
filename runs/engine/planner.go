package engine

import (
	"context"
	"fmt"
	"strings"
	"time"

	"pitwall/agents"
	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/storage/config"
)

// planner turns the items of one request into runs. It starts and stores nothing.
type planner struct {
	*Engine
	caller Caller
	call   runs.Item
	batch  bool
	roster Roster
	sites  map[string]*site
	now    time.Time

	warnings []string
	// veto refuses the whole request.
	veto error
}

// site is what the planner has learnt of one directory.
type site struct {
	checkout gitiso.Checkout
	inGit    bool
	project  *Project
}

func (e *Engine) newPlanner(ctx context.Context, c Caller, request runs.Request) (p *planner, err error) {
	p = &planner{Engine: e, call: request.Item, batch: request.Tasks != nil, sites: map[string]*site{}, now: time.Now()}
	if c.Cwd == "" {
		if c.Cwd, err = c.resolve(request.Cwd); err != nil {
			return nil, err
		}
	}
	if p.roster, err = e.Roster(ctx, c.Cwd, request.AgentScope); err != nil {
		return nil, err
	}
	p.caller, err = e.know(ctx, c)
	return p, err
}

func (p *planner) plan(ctx context.Context, item runs.Item) (run runs.Run, err error) {
	if item, err = item.Check(p.call); err != nil {
		return run, err
	}
	role, err := p.role(item.Agent)
	if err != nil {
		return run, err
	}
	run = runs.Run{
		Agent: role.Name, Task: item.Task, Tools: role.Grant(p.caller.Facts.Tools), Parent: p.caller.Session,
		State: runs.Queued, CreatedAt: p.now, Edits: runs.Edits{Fate: runs.NoEdits},
		Orders: runs.Orders{RolePrompt: role.Prompt},
		Thread: runs.Thread{Owed: []string{taskPrefix + item.Task}, Pi: p.caller.Pi},
	}
	if run.Cwd, err = p.caller.resolve(item.Cwd); err != nil {
		return run, err
	}
	// A role that would write, had its parent the tools, does not lose its task over its own default.
	if !run.Writer() && !role.ReadOnly() {
		role.Isolation = ""
	}
	if run.Isolation, err = runs.Isolate(item.Isolation, role.Isolation, run.Writer(), p.batch); err != nil {
		return run, err
	}
	if err := p.place(ctx, &run); err != nil {
		return run, err
	}
	return run, p.choose(&run, item, role)
}

func (p *planner) role(name string) (agents.Role, error) {
	role, err := p.roster.Find(name)
	if err != nil {
		return role, err
	}
	if p.batch && !role.ParallelSafe {
		p.veto = runs.FieldErrorf("agent", "Nothing started: the role %s cannot run in parallel. Take it out of tasks and dispatch it alone.", role.Name)
	}
	return role, p.checkEnabled(p.roster.Settings, role.Name)
}

// place finds the run's project and, for a worktree, that project's orders.
func (p *planner) place(ctx context.Context, run *runs.Run) error {
	s := p.sites[run.Cwd]
	if s == nil {
		checkout, inGit, err := locate(ctx, run.Cwd, p.caller.Env)
		if err != nil {
			return err
		}
		s = &site{checkout: checkout, inGit: inGit}
		p.sites[run.Cwd] = s
	}
	run.Project = s.checkout.Root
	review := p.roster.Settings.Landing == config.LandReview
	if review && run.Writer() {
		run.Isolation = runs.Worktree // edits made in place could not be held for approval
	}
	switch {
	case run.Isolation != runs.Worktree:
		return nil
	case !s.checkout.HasCommit:
		return errNoWorktree(s, review)
	case s.project == nil:
		project, err := p.Project(ctx, p.caller, run.Project)
		if err != nil {
			return err
		}
		s.project = &project
	}
	run.Orders.Review = review
	return p.takeCommands(run, *s.project)
}

func errNoWorktree(s *site, review bool) error {
	cause, fix := "has no commit yet", "Make a first commit"
	if !s.inGit {
		cause, fix = "is not in a git repository", "Run `git init` and commit"
	}
	other := `dispatch with isolation "shared"`
	if review {
		other = `have a person set landing to "auto", since review needs a worktree`
	}
	return runs.FieldErrorf("isolation", "A worktree needs a commit, and %s %s. %s, or %s.", s.checkout.Root, cause, fix, other)
}

func (p *planner) takeCommands(run *runs.Run, project Project) error {
	file := config.ProjectPath(project.Root)
	switch project.Trust {
	case Trusted:
		run.Orders.Copy, run.Orders.Setup, run.Orders.Check = project.Commands.Copy, project.Commands.Setup, project.Commands.Check
	case Changed:
		// Going on without them would land edits past a check that the person relies on.
		return runs.Errorf(runs.Refused, "The commands in %s have changed since they were trusted. A person must read them and run `pitwall trust` or /subagents trust.", file)
	case Untrusted:
		if !project.Commands.Empty() {
			p.warnings = append(p.warnings, fmt.Sprintf("%s was not used, since the project is not trusted. A person can run `pitwall trust` or /subagents trust.", file))
		}
	}
	return nil
}

const fromSettings = "the settings"

// choose settles the run's model and thinking level.
func (p *planner) choose(run *runs.Run, item runs.Item, role agents.Role) error {
	settings, parent := p.roster.Settings, p.caller.Facts
	wishes := []runs.Wish{
		{From: "the item", Model: item.Model, Thinking: item.Thinking},
		{From: "the call", Model: p.call.Model, Thinking: p.call.Thinking},
		{From: fromSettings, Model: settings.AgentModels[role.Name], Thinking: settings.AgentThinkingLevels[role.Name]},
		{From: "the role's file", Model: role.Model, Thinking: role.Thinking},
		{From: "the role's default", Thinking: role.DefaultThinking},
		{From: runs.FromParent, Model: parent.Model, Thinking: parent.Thinking},
	}
	if !p.batch {
		wishes = wishes[1:]
	}
	var passedOver []string
	run.Choice, passedOver = runs.Choose(wishes, parent.Models)
	if run.Model == "" {
		return runs.FieldErrorf("model", "There is no model to run on. %s Choose one with /model in pi, or add its credentials with /login.", strings.Join(passedOver, " "))
	}
	for _, note := range passedOver {
		// A stale setting would otherwise be paid for in every result.
		if strings.Contains(note, fromSettings) {
			if _, told := p.reported.LoadOrStore(p.caller.Session+note, true); told {
				continue
			}
		}
		run.Notes = append(run.Notes, fmt.Sprintf("%s The run uses %s.", note, run.Model))
	}
	run.Thread.Fallback = fallbackFor(run.Model, parent.Model)
	return nil
}

func fallbackFor(model, parentModel string) string {
	if parentModel == model {
		return ""
	}
	return parentModel
}
