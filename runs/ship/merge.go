package ship

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// mergeHooks need the merge to be in the checkout when they run.
var mergeHooks = []string{"pre-merge-commit", "prepare-commit-msg", "commit-msg", "post-merge"}

// merging is main as it will be. Its tip may be a commit that stands in for a merge to come.
type merging struct {
	tip    string
	merges []merge
}

// merge brings a commit into main. Without a tree it is a fast-forward.
type merge struct{ name, commit, tree string }

// foresee works a merge out without touching the checkout or a branch, so that a conflict changes nothing.
func (m *release) foresee(ctx context.Context, so merging, name, commit string, mayForward bool) (merging, error) {
	if commit == "" || so.tip != "" && m.contains(ctx, so.tip, commit) {
		return so, nil
	}
	if so.tip == "" || mayForward && m.contains(ctx, commit, so.tip) {
		return merging{commit, append(so.merges, merge{name, commit, ""})}, nil
	}
	out, err := m.git.Config("merge.directoryRenames=conflict").Run(ctx, "merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", so.tip, commit)
	records := git.Records(out)
	if git.Exited(err, 1) && len(records) > 0 {
		advice := fmt.Sprintf("Merge %s into %s", m.main, m.dev)
		if mayForward {
			advice = fmt.Sprintf("Merge %s into %s", name, m.main)
		} else if so.tip != m.mainTip {
			advice = fmt.Sprintf("Merge %s/%s into %s", m.remote, m.main, m.dev)
		}
		return so, refuse("%s conflicts with %s in %s. Nothing was changed. %s with git and resolve that, then run %s again.", name, m.main, runs.Some(records[1:], 10), advice, m.Name)
	} else if err != nil {
		return so, err
	}
	standIn, err := m.git.Config("user.name=Pitwall", "user.email=pitwall@localhost").Run(ctx, "commit-tree", "-p", so.tip, "-p", commit, "-m", name, records[0])
	return merging{standIn, append(so.merges, merge{name, commit, records[0]})}, err
}

// mergeSteps leaves the checkout alone, with whatever is uncommitted in it, unless it is on main or a hook must see the merge.
func (m *release) mergeSteps(ctx context.Context, plan merging, tag string) (steps []Step, err error) {
	if m.Branch != m.main {
		_ = os.Remove(m.awayFile()) // the person has gone back unaided, if there is one
	}
	if len(plan.merges) == 0 {
		return m.returnSteps(ctx), nil
	}
	holder, err := m.git.Run(ctx, "for-each-ref", "--format=%(worktreepath)", "refs/heads/"+m.main)
	if err != nil {
		return nil, err
	} else if holder != "" && m.Branch != m.main {
		return nil, refuse("%s is checked out in %s. Run %s there.", m.main, holder, m.Name)
	}
	inCheckout := m.Branch == m.main || m.hasMergeRules(ctx)
	if inCheckout {
		if err := m.readyFor(ctx, plan); err != nil {
			return nil, err
		}
	} else if m.Operation != "" {
		return nil, m.atRest()
	}
	for i, next := range plan.merges {
		title := fmt.Sprintf("Merge %s into %s", next.name, m.main)
		if next.tree == "" {
			title = fmt.Sprintf("Bring %s up to %s", m.main, next.name)
		}
		steps = append(steps, Step{Title: title, Writes: true, Do: func(ctx context.Context) error {
			if err := cmp.Or(m.unmoved(ctx), m.mainUnmoved(ctx)); err != nil {
				return err
			}
			message := fmt.Sprintf("Merge branch '%s' for %s", next.name, tag)
			if m.Branch != m.main && (next.tree == "" || !inCheckout) {
				return m.mergeAside(ctx, next, message)
			}
			if err := m.readyFor(ctx, merging{plan.tip, plan.merges[i:]}); err != nil {
				return err
			}
			return m.mergeInCheckout(ctx, next, message)
		}})
	}
	return append(steps, m.returnSteps(ctx)...), nil
}

// hasMergeRules tells whether the person has hooks or settings that only `git merge` itself follows.
func (m *release) hasMergeRules(ctx context.Context) bool {
	dir, err := m.read(ctx, "rev-parse", "--path-format=absolute", "--git-path", "hooks")
	return err != nil || m.isOn("merge.verifysignatures") || m.isOn("branch."+m.main+".mergeoptions") || slices.ContainsFunc(mergeHooks, func(hook string) bool {
		_, err := os.Stat(filepath.Join(dir, hook))
		return err == nil
	})
}

// readyFor refuses a checkout in which a merge could lose something. What a merge that was cut off has left is no loss.
func (m *release) readyFor(ctx context.Context, plan merging) error {
	var inTheWay errgroup.Group
	if m.Branch != m.main && m.mainTip != "" {
		inTheWay.Go(func() error { return m.clearFor(ctx, m.mainTip) })
	}
	inTheWay.Go(func() error { return m.clearFor(ctx, plan.tip) })
	changed, err := m.uncommitted(ctx, "no")
	blocked := inTheWay.Wait()
	if err != nil {
		return err
	}
	unstaged := slices.ContainsFunc(changed, func(line string) bool { return line[1] != ' ' })
	if next := plan.merges[0]; m.Branch == m.main && !unstaged && (m.Operation == "" || m.Operation == "merge") && len(changed) > 0 && m.indexIs(ctx, cmp.Or(next.tree, next.commit)) {
		m.cutOff = true
		return nil
	}
	if err := m.atRest(); err != nil {
		return err
	} else if len(changed) > 0 {
		return refuse("This merge needs the checkout, which has changes that are not committed:%s\nCommit or stash them, then run %s again.", indented(changed), m.Name)
	}
	return blocked
}

func (m *release) mergeFailed(ctx context.Context, err error) error {
	return refuse("git or one of its hooks refused the merge (%v). The checkout and %s are as they were. Put right what it says, then run %s again.%s",
		err, m.main, m.Name, m.signingAdvice(ctx, "commit.gpgsign"))
}

func (m *release) mergeAside(ctx context.Context, next merge, message string) (err error) {
	commit := next.commit
	if next.tree != "" {
		args := []string{"commit-tree", "-p", m.mainTip, "-p", next.commit, "-m", message, next.tree}
		if m.isOn("commit.gpgsign") {
			args = append(args, "-S")
		}
		commit, err = m.read(ctx, args...)
	}
	if err == nil {
		err = m.do(ctx, "", "update-ref", "-m", message, "refs/heads/"+m.main, commit, m.mainTip)
	}
	if err != nil {
		return m.mergeFailed(ctx, err)
	}
	m.mainTip = commit
	return nil
}

func (m *release) mergeInCheckout(ctx context.Context, next merge, message string) (err error) {
	home, tree := m.Branch, cmp.Or(next.tree, next.commit)
	if m.cutOff {
		m.cutOff, err = false, m.takeBack(ctx, tree)
	} else if home != m.main {
		if err = os.WriteFile(m.awayFile(), []byte(home), 0o644); err == nil {
			err = m.switchTo(ctx, m.main)
		}
	}
	if err == nil {
		how := map[bool]string{true: "--ff-only", false: "--no-ff"}[next.tree == ""]
		err = m.do(ctx, "", "merge", "--quiet", how, "--commit", "--no-squash", "--no-edit", "-m", message, next.commit)
	}
	ctx, cancel := cleaningUp(ctx)
	defer cancel()
	stuck := m.reread(ctx)
	if stuck == nil && m.Branch == m.main {
		if m.mainTip = m.Commit; err != nil {
			stuck = m.takeBack(ctx, tree)
		}
	}
	if stuck == nil && home != m.main {
		stuck = m.goBack(ctx, home)
	} else if stuck == nil {
		stuck = m.reread(ctx)
	}
	if stuck != nil {
		return refuse("git could not put the checkout back on %s as it was (%v). See `git status`, then run %s again.", home, stuck, m.Name)
	} else if err != nil {
		return m.mergeFailed(ctx, err)
	}
	return nil
}

func (r *checkout) switchTo(ctx context.Context, branch string) error {
	return r.do(ctx, "", "switch", "--quiet", "--no-guess", "--no-overwrite-ignore", "--", branch)
}

// awayFile names the person's branch for as long as a merge has the checkout on main.
func (m *release) awayFile() string { return filepath.Join(m.GitDir, "pitwall-merge-from") }

func (m *release) goBack(ctx context.Context, home string) error {
	err := m.switchTo(ctx, home)
	if unread := m.reread(ctx); unread != nil || m.Branch != home { // a post-checkout hook can fail a switch that is made
		return cmp.Or(err, unread)
	}
	return os.Remove(m.awayFile())
}

// returnSteps puts a checkout back that a dead server left on main, lest the person's next commits go there.
func (m *release) returnSteps(ctx context.Context) []Step {
	text, _ := os.ReadFile(m.awayFile())
	home := string(text)
	if home == "" || m.Branch != m.main || m.resolve(ctx, "refs/heads/"+home) == "" {
		return nil
	}
	return []Step{{Title: "Switch back to " + home + ", which an earlier merge left", Writes: true, Do: func(ctx context.Context) error {
		if err := m.unmoved(ctx); err != nil {
			return err
		} else if err := m.goBack(ctx, home); err != nil {
			return refuse("git could not switch to %s (%v). Put right what it says, then run %s again.", home, err, m.Name)
		}
		return nil
	}}}
}
