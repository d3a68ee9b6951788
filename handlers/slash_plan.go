package handlers

import (
	"context"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"pitwall/runs"
	"pitwall/runs/feed"
	"pitwall/runs/flow"
	"pitwall/runs/ship"
)

const (
	runPlanUsage = "Use /run-plan --plan <path> [--parallel] [--workers 1-8], or one of --status, --continue and --abort."
	squashUsage  = "Use /skill:squash [--parallel] [--workers 1-8] <OpenProject ids, or bugs on lines or between semicolons>."
)

// PlanFlags adds the flags that the slash commands and their `pitwall` forms share.
func PlanFlags(flags *pflag.FlagSet, r *flow.PlanRequest) (force *bool) {
	flags.BoolVar(&r.Parallel, "parallel", false, "work on up to 4 tasks at once")
	flags.Func("workers", "work on up to `N` tasks at once, from 1 to 8", func(text string) error {
		n, err := strconv.Atoi(text)
		if r.Workers = &n; err != nil {
			return errors.New("give a number from 1 to 8")
		}
		return nil
	})
	return flags.BoolP("force", "f", false, "approve without asking")
}

// planCall is /run-plan or /skill:squash, read.
type planCall struct {
	flow.PlanRequest
	force                 *bool
	status, resume, abort bool
}

// parse gives the words that are no flags.
func (c *planCall) parse(line, usage string) ([]string, error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	c.force = PlanFlags(flags, &c.PlanRequest)
	if usage == runPlanUsage {
		flags.StringVar(&c.Path, "plan", "", "")
		flags.BoolVar(&c.status, "status", false, "")
		flags.BoolVar(&c.resume, "continue", false, "")
		flags.BoolVar(&c.abort, "abort", false, "")
	}
	words, err := ship.Split(line)
	if err != nil {
		return nil, err
	}
	if err := flags.Parse(words); err != nil {
		return nil, runs.Errorf(runs.Invalid, "%s. %s", runs.Line(err.Error(), 200), usage)
	}
	return flags.Args(), nil
}

func parseRunPlan(line string) (c planCall, err error) {
	rest, err := c.parse(line, runPlanUsage)
	if len(rest) == 1 && c.Path == "" {
		c.Path, rest = rest[0], nil
	}
	goesOn := c.resume || c.Path != ""
	if err == nil && (len(rest) > 0 || c.status == (goesOn || c.abort) || goesOn && c.abort) {
		err = runs.Errorf(runs.Invalid, runPlanUsage)
		if len(rest) > 0 {
			err = runs.Errorf(runs.Invalid, runPlanUsage+" Put a path with spaces in quotes.")
		}
	}
	return c, err
}

// leadingFlags matches the flags before a list of bugs, which is then taken as it was typed.
var leadingFlags = regexp.MustCompile(`^(?:\s*(?:--workers\s+\S+|--[a-z]\S*|-f\b))*`)

func parseSquash(line string) (c planCall, err error) {
	flags := leadingFlags.FindString(line)
	if _, err = c.parse(flags, squashUsage); err != nil {
		return c, err
	}
	if c.Bugs = strings.TrimSpace(line[len(flags):]); c.Bugs == "" {
		err = runs.Errorf(runs.Invalid, "No bug is named. %s", squashUsage)
	}
	return c, err
}

// runPlan is /run-plan.
func (t talk) runPlan(ctx context.Context) error {
	call, err := parseRunPlan(t.Args)
	if err != nil {
		return err
	} else if !call.status && !call.abort {
		return t.walk(ctx, call)
	}
	look := t.Flows.Current
	if call.abort {
		look = t.Flows.Abort
	}
	p, err := look(ctx, t.caller())
	if err != nil {
		return err
	}
	return t.say(p.Status())
}

// squash is /skill:squash.
func (t talk) squash(ctx context.Context) error {
	call, err := parseSquash(t.Args)
	if err != nil {
		return err
	}
	return t.walk(ctx, call)
}

// walk opens a plan, has it approved if it needs that, and leaves it running.
func (t talk) walk(ctx context.Context, call planCall) error {
	id, err := t.Flows.Open(ctx, t.caller(), call.PlanRequest)
	if err != nil {
		return err
	}
	p, err := t.Flows.Progress(ctx, id)
	if err == nil && !p.Plan.Approved {
		if p.Plan.Lacking() {
			_ = t.say(p.Title() + ": a scout is completing the contracts.")
		}
		p, err = t.approve(ctx, id, *call.force)
	}
	switch {
	case err != nil:
		return err
	case !p.Plan.Approved:
		return t.say(p.Outlook())
	case t.HasUI && p.State == runs.Running:
		return t.say(p.Title() + " is running. Its result will arrive here; /run-plan --status shows how far it is.")
	}
	// In print mode pi exits as soon as the command returns.
	switch p, err = t.Flows.Rested(ctx, id); {
	case err != nil:
		return err
	case p.Bearer == 0: // no run has started, so there is no result
		return t.say(p.Outlook())
	case t.HasUI:
		return nil
	}
	done, err := t.collect(ctx, t.parent, []int64{p.Bearer})
	return errors.Join(err, t.say(done.Text))
}

// approve shows the contracts once they are complete, and asks. It gives the plan as it then stands.
func (t talk) approve(ctx context.Context, id int64, force bool) (runs.Progress, error) {
	p, err := t.Flows.Rested(ctx, id)
	if err != nil || !p.AwaitsApproval() {
		return p, err
	}
	_ = t.say(p.Contracts())
	choice := 0
	if !force {
		asking, withdraw := t.whileUnanswered(ctx, id)
		defer withdraw()
		if choice, err = t.choose(asking, "Approve "+p.Title()+"?", "Approve", "Cancel the plan"); err != nil {
			return t.Flows.Progress(context.WithoutCancel(ctx), id) // it can still be approved, here or elsewhere
		}
	}
	action := []string{"approve", "decline"}[choice]
	if _, err := t.actOnWorkflow(ctx, action, id, Order{Digest: p.Plan.Digest, Caller: t.caller()}); err != nil {
		return p, err
	}
	return t.Flows.Progress(ctx, id)
}

// whileUnanswered gives a context that ends once the plan has been approved or cancelled elsewhere.
func (t talk) whileUnanswered(ctx context.Context, id int64) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	changed, stop := t.Engine.Feed.Listen(feed.Stored)
	go func() {
		defer stop()
		defer cancel()
		for {
			if w, err := t.Engine.Store.Workflow(ctx, id); err != nil || !w.AwaitsApproval() {
				return
			}
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
	}()
	return ctx, cancel
}
