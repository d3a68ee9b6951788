package engine

import (
	"context"
	"fmt"
	"slices"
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
	// batch is true while the items run side by side.
	batch  bool
	roster Roster
	sites  map[string]*site
	now    time.Time
	// background follows each task.
	background string
	noTools    bool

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
	p = &planner{Engine: e, call: request.Item, batch: request.Tasks != nil, noTools: request.NoTools, sites: map[string]*site{}, now: time.Now()}
	if request.Conversation != "" {
		p.background = conversationPrefix + request.Conversation
	}
	if c.Cwd == "" {
		if c.Cwd, err = c.Resolve(request.Cwd); err != nil {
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
	if p.noTools {
		role.Tools, role.Consults = []string{}, nil
	}
	run = runs.Run{
		Agent: role.Name, Task: item.Task, Tools: role.Grant(p.caller.Facts.Tools), Parent: p.caller.Session,
		State: runs.Queued, CreatedAt: p.now, Edits: runs.Edits{Fate: runs.NoEdits},
		Orders: runs.Orders{RolePrompt: role.Prompt, MaxTurns: role.MaxTurns, Diff: role.SeesDiff()},
		Thread: runs.Thread{Owed: []string{taskPrefix + item.Task + p.background}, Pi: p.caller.Pi},
	}
	if run.Cwd, err = p.caller.Resolve(item.Cwd); err != nil {
		return run, err
	}
	s, err := p.site(ctx, run.Cwd)
	if err != nil {
		return run, err
	}
	run.Project = s.checkout.Root
	if err := p.muster(&run, role); err != nil {
		return run, err
	}
	// A role that would write, had its parent the tools, does not lose its task over its own default.
	if !run.Writer() && !role.ReadOnly() {
		role.Isolation = ""
	}
	if run.Isolation, err = runs.Isolate(item.Isolation, role.Isolation, run.Writer(), p.batch); err != nil {
		return run, err
	}
	if err := p.place(ctx, &run, s); err != nil {
		return run, err
	}
	return run, p.chooseFor(&run, item, role)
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

func (p *planner) site(ctx context.Context, dir string) (*site, error) {
	if p.sites[dir] == nil {
		checkout, inGit, err := locate(ctx, dir, p.caller.Env)
		if err != nil {
			return nil, err
		}
		p.sites[dir] = &site{checkout: checkout, inGit: inGit}
	}
	return p.sites[dir], nil
}

// place gives a run that takes a worktree its project's orders.
func (p *planner) place(ctx context.Context, run *runs.Run, s *site) error {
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

// chooseFor settles the model of an item's run, which the item and the call may name.
func (p *planner) chooseFor(run *runs.Run, item runs.Item, role agents.Role) error {
	wishes := []runs.Wish{
		{From: "the item", Model: item.Model, Thinking: item.Thinking},
		{From: "the call", Model: p.call.Model, Thinking: p.call.Thinking},
	}
	if p.call.Agent != "" {
		wishes = wishes[1:]
	}
	notes, err := p.choose(run, role, wishes...)
	for _, note := range notes {
		// A stale setting would otherwise be paid for in every result.
		if strings.Contains(note, fromSettings) {
			if _, told := p.reported.LoadOrStore(p.caller.Session+note, true); told {
				continue
			}
		}
		run.Notes = append(run.Notes, note)
	}
	run.Thread.Fallback = fallbackFor(run.Model, p.caller.Facts.Model)
	return err
}

// choose settles the run's model and thinking level, and gives a note for each model passed over.
func (p *planner) choose(run *runs.Run, role agents.Role, first ...runs.Wish) (notes []string, err error) {
	settings, parent := p.roster.Settings, p.caller.Facts
	tier, err := p.caller.Tier(role, run.Project)
	if err != nil {
		return nil, err
	}
	run.Choice, notes = runs.Choose(slices.Concat(first, []runs.Wish{
		{From: fromSettings, Model: settings.AgentModels[role.Name], Thinking: settings.AgentThinkingLevels[role.Name]},
		{From: "the role's file", Model: role.Model, Thinking: role.Thinking},
		tier,
		{From: "the role's default", Thinking: role.DefaultThinking},
		{From: runs.FromParent, Model: parent.Model, Thinking: parent.Thinking},
	}), parent.Models)
	if run.Model == "" {
		return nil, runs.FieldErrorf("model", "There is no model to run on. %s Choose one with /model in pi, or add its credentials with /login.", strings.Join(notes, " "))
	}
	for i := range notes {
		notes[i] += " The run uses " + run.Model + "."
	}
	return notes, nil
}

func fallbackFor(model, parentModel string) string {
	if parentModel == model {
		return ""
	}
	return parentModel
}
