package ship

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"pitwall/runs"
	"pitwall/runs/openproject"
	"pitwall/runs/secrets"
)

const (
	maxCloseArgs = 100
	// siteRequests is how many requests a command has open at once.
	siteRequests = 4
)

func openprojectCommands() []Command {
	return []Command{{
		Slash: "openproject:info", Words: "openproject info", Usage: "[<id>]", Example: "--parent 12 --type bug", Most: 1, Anywhere: true, Lists: true,
		Summary: "Show a work package, or list them",
		Define: func(flags *pflag.FlagSet) Planner {
			var q ticketQuery
			flags.BoolVar(&q.All, "all", false, "list the closed ones too")
			flags.StringVar(&q.parent, "parent", "", "list only the children of this `id`")
			flags.StringVar(&q.Type, "type", "", "list only the type of this `name`")
			return onTickets(q.plan)
		},
	}, {
		Slash: "openproject:start", Words: "openproject start", Usage: "<id>", Example: "12", Least: 1, Most: 1, Anywhere: true,
		Summary: "Set a work package in progress",
		Define:  flagless(onTickets(planStart)),
	}, {
		Slash: "openproject:sync", Words: "openproject sync", Usage: "<id>", Example: "12 --file docs/retry.md", Least: 1, Most: 1, Anywhere: true,
		Summary: "Send a task document as a work package's description",
		Define: func(flags *pflag.FlagSet) Planner {
			var s ticketSync
			flags.StringVar(&s.file, "file", "", "send this `file` (default <id>.md or <id>-*.md in tasks or docs/tasks)")
			return onTickets(s.plan)
		},
	}, {
		Slash: "openproject:close", Words: "openproject close", Usage: "<id>...", Example: "12 --recursive", Least: 1, Most: maxCloseArgs, Anywhere: true,
		Summary: "Close work packages, children first",
		Define: func(flags *pflag.FlagSet) Planner {
			var closing ticketClosing
			flags.BoolVarP(&closing.recursive, "recursive", "r", false, "close all that is open below them too")
			return onTickets(closing.plan)
		},
	}}
}

// tracker gives the client for the person's OpenProject site. It makes no request; its ParseID reads an id.
func tracker(c *Call) (*openproject.Client, error) {
	c.out.secrets.Learn(secrets.InEnvFiles(c.homeDir()))
	return openproject.Open(c.getenv, c.Root)
}

// tickets is a call whose arguments are work packages.
type tickets struct {
	*Call
	site  *openproject.Client
	given []openproject.WorkPackage
}

func onTickets(plan func(context.Context, tickets) (Plan, error)) Planner {
	return func(ctx context.Context, c *Call) (Plan, error) {
		site, err := tracker(c)
		if err != nil {
			return Plan{}, err
		}
		ids := make([]string, len(c.Args))
		for i, arg := range c.Args {
			if ids[i], err = site.ParseID(arg); err != nil {
				return Plan{}, err
			}
		}
		given, err := askEach(ctx, ids, site.Find)
		if err != nil {
			return Plan{}, err
		}
		return plan(ctx, tickets{c, site, given})
	}
}

func askEach[Q, A any](ctx context.Context, questions []Q, ask func(context.Context, Q) (A, error)) ([]A, error) {
	answers := make([]A, len(questions))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(siteRequests)
	for i, question := range questions {
		group.Go(func() (err error) {
			answers[i], err = ask(ctx, question)
			return err
		})
	}
	return answers, group.Wait()
}

func ticketName(wp openproject.WorkPackage) string {
	return fmt.Sprintf("%s %q", wp.Name(), runs.Line(wp.Subject, 80))
}

func (t tickets) move(wp openproject.WorkPackage, to openproject.Status) Step {
	return Step{
		Title: fmt.Sprintf("Move %s from %s to %s", ticketName(wp), runs.Line(wp.Status, 40), runs.Line(to.Name, 40)),
		Do:    func(ctx context.Context) error { return t.site.Move(ctx, wp, to) },
	}
}

func isAlready(wp openproject.WorkPackage) string {
	return fmt.Sprintf("%s is %s already.\n", ticketName(wp), runs.Line(wp.Status, 40))
}

func planStart(ctx context.Context, t tickets) (Plan, error) {
	wp := t.given[0]
	status, err := t.site.Target(ctx, wp, openproject.Started)
	if err != nil || wp.Has(status) {
		return Plan{Text: isAlready(wp)}, err
	}
	plan := Plan{Steps: []Step{t.move(wp, status)}}
	if wp.Closed {
		plan.Text = "It is closed, so this opens it again."
	}
	return plan, nil
}

type ticketClosing struct{ recursive bool }

func (closing *ticketClosing) plan(ctx context.Context, t tickets) (plan Plan, err error) {
	var order []openproject.WorkPackage
	taken := map[int]bool{}
	for _, given := range t.given {
		if taken[given.ID] {
			continue
		}
		below, err := t.site.Descendants(ctx, given.ID)
		if err != nil {
			return Plan{}, err
		}
		var unnamed []string
		for _, wp := range append(below, given) {
			named := slices.ContainsFunc(t.given, func(other openproject.WorkPackage) bool { return other.ID == wp.ID })
			switch {
			case taken[wp.ID]:
			case wp.Closed && named:
				plan.Text += isAlready(wp)
			case wp.Closed:
			case named || closing.recursive:
				order = append(order, wp)
			default:
				unnamed = append(unnamed, wp.Name())
			}
			taken[wp.ID] = true
		}
		if len(unnamed) > 0 {
			return Plan{}, runs.Errorf(runs.Refused, "%s has open work below it: %s. Add --recursive to close that too. Nothing was changed.", given.Name(), runs.Some(unnamed, 20))
		}
		if len(order) > openproject.MaxTree {
			return Plan{}, runs.Errorf(runs.TooLarge, "That is more than %d work packages. Close fewer at a time.", openproject.MaxTree)
		}
	}
	plan.Steps, err = askEach(ctx, order, func(ctx context.Context, wp openproject.WorkPackage) (Step, error) {
		status, err := t.site.Target(ctx, wp, openproject.Done)
		return t.move(wp, status), err
	})
	return plan, err
}
