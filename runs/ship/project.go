package ship

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"pitwall/agents/proc"
	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/storage/config"
)

// script gives the step that runs one of the project's commands, or none if the project does not set it.
func (c *Call) script(ctx context.Context, key string, pick func(config.Project) string) ([]Step, error) {
	project, err := c.Engine.Project(ctx, c.caller, c.Root)
	line := pick(project.Commands)
	if err != nil || line == "" {
		return nil, err
	}
	shown := "`" + runs.Visible(c.out.secrets.Hide(line)) + "`"
	if why := map[engine.Standing]string{engine.Untrusted: "is not trusted", engine.Changed: "has changed its commands since it was trusted"}[project.Trust]; why != "" {
		return nil, refuse("The project %s, so its %s command was not run: %s\nRead %s, run `pitwall trust` or /subagents trust, then run %s again.",
			why, key, shown, config.ProjectPath(c.Root), c.Name)
	}
	return []Step{{Title: "Run the " + key + " command: " + shown, Writes: true, Do: func(ctx context.Context) error {
		if now, err := c.Engine.Project(ctx, c.caller, c.Root); err != nil {
			return err
		} else if now.Trust != engine.Trusted || now.Digest != project.Digest {
			return c.stale("The project's commands, or the trust in them,")
		}
		if err := c.hideEveryEnvFile(ctx); err != nil {
			return err
		}
		if err := c.Attend(ctx, proc.Script(line)); err != nil {
			return refuse("The %s command failed (%v). Put right what it says, then run %s again.", key, err, c.Name)
		}
		return nil
	}}}, nil
}

func defineShip(flags *pflag.FlagSet) Planner {
	paragraphs := messageFlag(flags)
	return onBranch(func(ctx context.Context, r *checkout) (Plan, error) {
		// Whatever can refuse comes before the model is paid.
		check, err := r.script(ctx, "check", func(p config.Project) string { return p.Check })
		if err != nil {
			return Plan{}, err
		}
		o, err := r.outgoing(ctx)
		if err != nil {
			return Plan{}, err
		}
		commit, err := planCommit(ctx, r, *paragraphs)
		if err != nil {
			return Plan{}, err
		}
		if len(commit.Steps) == 0 {
			if err := o.confirm(ctx); err != nil || r.Commit == "" || o.known == r.Commit {
				return commit.then(Plan{Text: o.upToDate()}), err
			}
		}
		push, err := o.plan(ctx)
		plan := Plan{Steps: check}
		if len(check) == 0 {
			plan.Text = "No check runs, since .pi/pitwall.json sets none."
		}
		return plan.then(commit).then(push), err
	})
}

func planDeploy(ctx context.Context, c *Call) (Plan, error) {
	steps, err := c.script(ctx, "deploy", func(p config.Project) string { return p.Deploy })
	if err != nil {
		return Plan{}, err
	} else if len(steps) == 0 {
		return Plan{}, refuse(`The project has no deploy command. Set one in %s, as in {"deploy": "npm run deploy"}, and run `+"`pitwall trust`.", config.ProjectPath(c.Root))
	}
	r, err := c.checkout(ctx)
	if err != nil {
		return Plan{}, err
	}
	changed, err := r.uncommitted(ctx, "normal")
	text := fmt.Sprintf("The checkout is on %s at %s.", cmp.Or(r.Branch, "no branch"), cmp.Or(short(r.Commit), "no commit"))
	if r.Operation != "" {
		text += " A " + r.Operation + " is under way."
	}
	if len(changed) > 0 {
		text += " It has changes that are not committed:" + indented(changed)
	}
	deploy, seen := steps[0].Do, r.stamped(changed)
	steps[0].Do = func(ctx context.Context) error {
		if err := r.unmoved(ctx); err != nil {
			return err
		}
		if now, err := r.uncommitted(ctx, "normal"); err != nil {
			return err
		} else if !slices.Equal(r.stamped(now), seen) {
			return c.stale("The files")
		}
		return deploy(ctx)
	}
	return Plan{Text: text, Steps: steps}, err
}

// stamped adds to a short status what shows a further edit of a tracked file. An untracked one may be a growing log.
func (r *checkout) stamped(status []string) []string {
	status = slices.Clone(status)
	for i, line := range status {
		if info, err := os.Lstat(filepath.Join(r.Root, line[3:])); err == nil && !strings.HasPrefix(line, "??") {
			status[i] += fmt.Sprint(info.ModTime(), info.Size())
		}
	}
	return status
}
