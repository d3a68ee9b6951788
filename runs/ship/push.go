package ship

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"pitwall/runs"
)

// remoteFor gives the remote that git would push a branch to.
func (r *checkout) remoteFor(ctx context.Context, branch string) (string, error) {
	if err := r.loadSettings(ctx); err != nil {
		return "", err
	}
	var remotes []string
	for key := range r.settings {
		if name, ok := strings.CutPrefix(key, "remote."); ok && strings.HasSuffix(name, ".url") {
			remotes = append(remotes, strings.TrimSuffix(name, ".url"))
		}
	}
	for _, name := range []string{r.settings["branch."+branch+".pushremote"], r.settings["remote.pushdefault"], r.settings["branch."+branch+".remote"], "origin"} {
		if slices.Contains(remotes, name) {
			return name, nil
		}
	}
	switch slices.Sort(remotes); len(remotes) {
	case 0:
		return "", refuse("This repository has no remote. Add one with `git remote add origin <url>`, then run %s again.", r.Name)
	case 1:
		return remotes[0], nil
	}
	return "", refuse("It is not clear whether to push to %s. Choose with `git config remote.pushDefault <remote>`.", strings.Join(remotes, " or "))
}

// outgoing is a push of the current branch.
type outgoing struct {
	*checkout
	remote, target string
	// known is the remote's branch as of the last fetch, or "".
	known string
}

func (r *checkout) outgoing(ctx context.Context) (o outgoing, err error) {
	o = outgoing{checkout: r, target: r.Branch}
	if o.remote, err = r.remoteFor(ctx, r.Branch); err != nil {
		return o, err
	}
	// A branch made from origin/main has that as its upstream, so only a person's own setting sends it there.
	if mode := r.settings["push.default"]; (mode == "upstream" || mode == "tracking") && r.settings["branch."+r.Branch+".remote"] == o.remote {
		o.target = cmp.Or(strings.TrimPrefix(r.settings["branch."+r.Branch+".merge"], "refs/heads/"), r.Branch)
	}
	o.known = r.resolve(ctx, "refs/remotes/"+o.remote+"/"+o.target)
	if o.known != "" && r.Commit != "" && !r.contains(ctx, r.Commit, o.known) {
		return o, refuse("%s/%s has commits that %s lacks, and Pitwall never forces a push. Bring them in with `git pull %[1]s %[2]s`, then run %[4]s again.", o.remote, o.target, r.Branch, r.Name)
	}
	return o, nil
}

func planPush(ctx context.Context, r *checkout) (Plan, error) {
	if r.Commit == "" {
		return Plan{}, refuse("%s has no commit yet. Commit first.", r.Branch)
	}
	o, err := r.outgoing(ctx)
	if err == nil {
		err = o.confirm(ctx)
	}
	if err != nil || o.known == r.Commit {
		return Plan{Text: o.upToDate()}, err
	}
	return o.plan(ctx)
}

// confirm asks the remote before the person is told that it has their work. Since the last fetch it may have lost the
// branch, or have got another address.
func (o *outgoing) confirm(ctx context.Context) error {
	if o.known == "" || o.known != o.Commit {
		return nil
	}
	ref := "refs/heads/" + o.target
	listed, err := o.read(ctx, "ls-remote", "--heads", "--", o.remote, ref)
	if err != nil {
		return o.unreachable(o.remote)
	}
	if theirs := parseRefs(listed)[ref]; theirs == "" || o.contains(ctx, o.Commit, theirs) {
		o.known = theirs
	}
	return nil
}

func (o outgoing) upToDate() string {
	return fmt.Sprintf("There is nothing to push: %s/%s is up to date.", o.remote, o.target)
}

func (o outgoing) plan(ctx context.Context) (plan Plan, err error) {
	title := fmt.Sprintf("Push %s to %s/%s", o.Branch, o.remote, o.target)
	sent := o.known
	if sent == "" {
		title, sent = title+", a new branch", "--remotes="+o.remote
	}
	plan.Steps = []Step{{Title: title, Do: o.send}}
	if o.Commit == "" {
		return plan, nil
	}
	commits, err := o.log(ctx, o.Commit, "--not", sent)
	if len(commits) > 0 {
		plan.Text = runs.Count(len(commits), "commit") + " to push:" + listCommits(commits)
	}
	return plan, err
}

func (o outgoing) send(ctx context.Context) error {
	if err := o.unmoved(ctx); err != nil {
		return err
	}
	var flags []string
	if o.settings["branch."+o.Branch+".merge"] == "" {
		flags = []string{"--set-upstream"}
	}
	advice := fmt.Sprintf("Bring them in with `git pull %s %s`, then run %s again.", o.remote, o.target, o.Name)
	return o.push(ctx, flags, o.remote, advice, "refs/heads/"+o.Branch+":refs/heads/"+o.target)
}

// push never forces. ifBehind says what to do if the remote has moved on.
func (r *checkout) push(ctx context.Context, flags []string, remote, ifBehind string, refspecs ...string) error {
	err := r.do(ctx, "", slices.Concat([]string{"push"}, flags, []string{"--", remote}, refspecs)...)
	switch said := r.out.sinceStep(); {
	case err == nil:
		return nil
	case strings.Contains(said, "(fetch first)"), strings.Contains(said, "(non-fast-forward)"):
		return refuse("%s has newer commits, so nothing was pushed. %s", remote, ifBehind)
	case strings.Contains(said, "[remote rejected]"), strings.Contains(said, "[rejected]"):
		return refuse("%s refused the push. Your commits are safe here. Put right what it says, then run %s again.", remote, r.Name)
	case exitedWith(err, gitDied):
		return r.unreachable(remote)
	}
	return refuse("git or its pre-push hook stopped the push (%v). Your commits are safe here. Put right what it says, then run %s again.", err, r.Name)
}

// gitDied is git's status when it cannot go on, as opposed to a refusal.
const gitDied = 128

func exitedWith(err error, status int) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == status
}

func (r *checkout) unreachable(remote string) error {
	return refuse("git could not reach %s, or could not sign in. Pitwall cannot ask for a password, a passphrase or trust in a host: "+
		"make `git ls-remote %[1]s` work without a prompt (ssh-add, or a credential helper), then run %s again.", remote, r.Name)
}
