package ship

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"pitwall/runs"
	"pitwall/storage/config"
)

// upstream is the usual name for the remote that a fork was made from.
const upstream = "upstream"

func definePullRequest(flags *pflag.FlagSet) Planner {
	var p pullRequest
	flags.StringVar(&p.base, "base", "", "the `branch` to merge into (default: the project's dev or main, or else the remote's default)")
	flags.StringVar(&p.title, "title", "", "its `title` (default: the subject of the first commit)")
	flags.BoolVar(&p.draft, "draft", false, "open it as a draft")
	return onBranch(func(ctx context.Context, r *checkout) (Plan, error) { return planPullRequest(ctx, r, p) })
}

func planPullRequest(ctx context.Context, r *checkout, p pullRequest) (Plan, error) {
	o, err := r.outgoing(ctx)
	if err != nil {
		return Plan{}, err
	}
	if p.from, err = r.forgeOf(ctx, o.remote); err != nil {
		return Plan{}, err
	} else if p.from.program == "" {
		return Plan{}, refuse("%s is not known to be on GitHub or GitLab. For a server of your own, set GH_HOST or GITLAB_HOST to its name.", o.remote)
	}
	to, remote := p.from, o.remote
	if parent, _ := r.forgeOf(ctx, upstream); parent.host == to.host {
		to, remote = parent, upstream
	}
	if p.branch = o.target; p.base == "" {
		if p.base, err = r.usualBase(ctx, remote); err != nil {
			return Plan{}, err
		}
	}
	if p.base == p.branch && remote == o.remote {
		return Plan{}, refuse("You are on %s, which the request would merge into. Make a branch with `git switch -c <name>`, or name another with --base.", p.base)
	}
	if err := p.describe(ctx, r, remote); err != nil {
		return Plan{}, err
	}
	open, err := to.openRequest(ctx, p)
	if err != nil {
		return Plan{}, err
	}
	// Without an open request the remote may have deleted the branch since the last fetch, so it is pushed in any case.
	plan, err := o.plan(ctx)
	if open != "" {
		if o.known == r.Commit {
			plan = Plan{Text: o.upToDate()}
		}
		return plan.then(Plan{Text: "The request is open already: " + open}), err
	}
	title := fmt.Sprintf("Open a %s into %s of %s with %s", map[bool]string{true: "draft request", false: "request"}[p.draft], p.base, to.path, to.program)
	return plan.then(Plan{
		Text:  "Title: " + p.title + "\nDescription:" + indented(strings.Split(p.body, "\n")),
		Steps: []Step{{Title: title, Do: func(ctx context.Context) error { return to.request(ctx, p) }}},
	}), err
}

func (r *checkout) usualBase(ctx context.Context, remote string) (string, error) {
	project, err := config.LoadProject(r.Root)
	if err != nil {
		return "", err
	}
	if project.Dev == r.Branch {
		project.Dev = ""
	}
	head, _ := r.git.Run(ctx, "symbolic-ref", "--quiet", "refs/remotes/"+remote+"/HEAD") // only a clone has it
	base := cmp.Or(project.Dev, project.Main, strings.TrimPrefix(head, "refs/remotes/"+remote+"/"))
	if base == "" && r.resolve(ctx, "refs/remotes/"+remote+"/master") != "" && r.resolve(ctx, "refs/remotes/"+remote+"/main") == "" {
		return "master", nil
	}
	return cmp.Or(base, "main"), nil
}

// describe words the request from its commits.
func (p *pullRequest) describe(ctx context.Context, r *checkout, remote string) error {
	base := r.resolve(ctx, "refs/remotes/"+remote+"/"+p.base)
	if base == "" {
		return refuse("%s has no branch %s that is known here. Run `git fetch %[1]s`, or name another with --base.", remote, runs.Line(p.base, 100))
	}
	commits, err := r.log(ctx, "--no-merges", cmp.Or(r.Commit, base), "--not", base)
	if err != nil {
		return err
	} else if len(commits) == 0 {
		return refuse("%s has no commit that %s/%s lacks. Commit first.", r.Branch, remote, p.base)
	}
	if slices.Reverse(commits); len(commits) == 1 {
		p.body = commits[0].body
	}
	if p.body == "" {
		for _, commit := range commits {
			p.body += "- " + commit.subject + "\n"
		}
	}
	p.title = runs.Line(cmp.Or(strings.TrimSpace(p.title), commits[0].subject), 250)
	p.body = strings.TrimSpace(p.body)
	return nil
}
