package ship

import (
	"cmp"
	"context"
	"fmt"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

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
