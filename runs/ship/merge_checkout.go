package ship

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"
)

// mergeHooks need the merge to be in the checkout when they run.
var mergeHooks = []string{"pre-merge-commit", "prepare-commit-msg", "commit-msg", "post-merge"}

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
func (m *release) returnSteps(ctx context.Context) (steps []Step) {
	if m.Branch != m.main {
		_ = os.Remove(m.awayFile()) // the person has gone back unaided, if there is one
		return nil
	}
	step := func(title string, do func(context.Context) error) {
		steps = append(steps, Step{Title: title, Writes: true, Do: func(ctx context.Context) error {
			if err := m.unmoved(ctx); err != nil {
				return err
			} else if err := do(ctx); err != nil {
				return refuse("git could not put the checkout back (%v). Put right what it says, then run %s again.", err, m.Name)
			}
			return m.reread(ctx)
		}})
	}
	// git forgets a merge only after its post-merge hook.
	if m.Operation == "merge" && m.resolve(ctx, "MERGE_HEAD") == m.resolve(ctx, "HEAD^2") {
		step("End the earlier merge, which is committed", func(ctx context.Context) error { return m.do(ctx, "", "merge", "--quit") })
	}
	if home, _ := os.ReadFile(m.awayFile()); len(home) > 0 && m.resolve(ctx, "refs/heads/"+string(home)) != "" {
		step(fmt.Sprintf("Switch back to %s, which an earlier merge left", home), func(ctx context.Context) error { return m.goBack(ctx, string(home)) })
	}
	return steps
}
