package ship

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"pitwall/runs"
)

// The trailers of a rollback's commit. From them a second run knows not to revert it, and which note is owed.
const revertsTrailer, workPackageTrailer = "Pitwall-Reverts", "Pitwall-Work-Package"

const glanceLimit = 3 * time.Second

var rollbackMessage = regexp.MustCompile(`(?s)^(?:Reason: (.*?)\n\n)?This reverts commit .*\n` + revertsTrailer + `: ([0-9a-f]+)(?:\n` + workPackageTrailer + `: ([\w-]+))?`)

// rollback is the revert of one commit, and the note about it.
type rollback struct {
	*checkout
	reason, workPackage string
	reverted            logEntry
	// before is its first parent, or the empty tree.
	before string
}

func defineRollback(flags *pflag.FlagSet) Planner {
	b := &rollback{}
	flags.StringVar(&b.reason, "reason", "", "why, as `text` for the commit and the note")
	flags.StringVar(&b.workPackage, "wp", "", "note the rollback on the work package with this `id`")
	return func(ctx context.Context, c *Call) (plan Plan, err error) {
		if b.checkout, err = c.checkout(ctx); err != nil {
			return plan, err
		} else if flags.Changed("wp") && strings.TrimSpace(b.workPackage) == "" {
			return plan, runs.Errorf(runs.Invalid, "--wp is empty. Give the id of a work package.")
		}
		b.reason = strings.TrimSpace(c.out.secrets.Hide(runs.Plain(b.reason)))
		return b.plan(ctx)
	}
}

func (b *rollback) plan(ctx context.Context) (Plan, error) {
	if b.Commit == "" {
		return Plan{}, refuse("There is no commit to roll back.")
	}
	last, err := b.log(ctx, "--max-count=1", b.Commit)
	if err != nil {
		return Plan{}, err
	}
	if made := rollbackMessage.FindStringSubmatch(last[0].body); made != nil {
		b.reverted = logEntry{id: made[2], subject: strings.TrimSuffix(strings.TrimPrefix(last[0].subject, `Revert "`), `"`)}
		b.reason, b.workPackage = cmp.Or(b.reason, made[1]), cmp.Or(b.workPackage, made[3])
		note, err := b.noteSteps(ctx)
		return Plan{Steps: note, Text: fmt.Sprintf("The last commit is the rollback of %s, so nothing more is reverted. `git revert <commit>` reverts an earlier one, and `git revert HEAD` takes this one back.", short(made[2]))}, err
	}
	if b.reverted, b.before = last[0], b.resolve(ctx, b.Commit+"^1"); b.before == "" {
		if b.before, err = b.treeOf(ctx, ""); err == nil {
			err = b.needHistory(ctx)
		}
	}
	if err == nil {
		_, err = b.ready(ctx)
	}
	if err != nil {
		return Plan{}, err
	} else if _, differs := b.git.Run(ctx, "diff-tree", "--quiet", b.before, b.Commit); differs == nil {
		return Plan{}, refuse("The last commit, %s, changes no file, so there is nothing to revert.", short(b.Commit))
	}
	text := "This reverts the last commit:" + listCommits(last)
	if b.resolve(ctx, b.Commit+"^2") != "" {
		brought, err := b.log(ctx, "--no-merges", b.Commit, "--not", b.Commit+"^1")
		if err != nil {
			return Plan{}, err
		}
		text = "This reverts the last merge:" + listCommits(last) + "\nWhat it brought in stays out of later merges, until the revert is reverted:" + listCommits(brought)
	}
	note, err := b.noteSteps(ctx)
	revert := Step{Title: fmt.Sprintf("Revert %s with a new commit on %s, which is not pushed", short(b.Commit), b.Branch), Writes: true, Do: b.revert}
	return Plan{Text: text, Steps: append([]Step{revert}, note...)}, err
}

// ready refuses a checkout in which the revert could lose something. staged tells that one was cut off before its commit.
func (b *rollback) ready(ctx context.Context) (staged bool, err error) {
	if b.Operation == "revert" && b.resolve(ctx, "REVERT_HEAD") == b.Commit && b.indexIs(ctx, b.before) {
		return true, nil
	} else if err := b.atRest(); err != nil {
		return false, err
	} else if !b.indexIs(ctx, b.Commit) {
		return false, refuse("There are staged changes, which would become part of the rollback. Commit or unstage them, then run %s again.", b.Name)
	}
	return false, b.clearFor(ctx, b.before)
}

func (b *rollback) message() string {
	text := `Revert "` + b.reverted.subject + "\"\n\n"
	if b.reason != "" {
		text += "Reason: " + b.reason + "\n\n"
	}
	text += "This reverts commit " + b.reverted.id + ".\n\n" + revertsTrailer + ": " + b.reverted.id
	if b.workPackage != "" {
		text += "\n" + workPackageTrailer + ": " + b.workPackage
	}
	return text
}

// revert commits in a step of its own, since `git revert` would pass over the person's pre-commit and commit-msg hooks.
func (b *rollback) revert(ctx context.Context) error {
	if err := b.unmoved(ctx); err != nil {
		return err
	}
	staged, err := b.ready(ctx)
	if err != nil {
		return err
	}
	if !staged && b.do(ctx, "", "revert", "--no-commit", "--mainline=1", b.Commit) != nil {
		err = refuse("git could not revert %s. If it names changes that are not committed, commit or stash them. Then run %s again.", short(b.Commit), b.Name)
	} else {
		err = b.commitIndex(ctx, b.message())
	}
	ctx, cancel := cleaningUp(ctx)
	defer cancel()
	if failure := b.reread(ctx); failure != nil || err == nil || b.Operation != "revert" {
		return cmp.Or(err, failure)
	}
	if b.takeBack(ctx, b.before) != nil {
		return fmt.Errorf("%w The revert is still staged, since its files have changed: see `git status`", err)
	}
	return err
}

// noteSteps gives the step that notes the rollback on the work package, if one is named and has no such note.
func (b *rollback) noteSteps(ctx context.Context) ([]Step, error) {
	if b.workPackage == "" {
		return nil, nil
	}
	site, err := tracker(b.Call)
	if err != nil {
		return nil, err
	}
	id, err := site.ParseID(b.workPackage)
	if err != nil {
		return nil, err
	}
	b.workPackage = id
	title := fmt.Sprintf("Note the rollback of %s on work package %s", short(b.reverted.id), id)
	if done, err := b.Engine.Store.StepDone(ctx, b.Root, b.out.secrets.Hide(title)); err != nil || done && b.Commit != b.reverted.id {
		return nil, err
	}
	// A wrong id is refused before anything is changed, but a site that is down must not hold up a rollback.
	glance, cancel := context.WithTimeout(ctx, glanceLimit)
	defer cancel()
	if _, err := site.Find(glance, id); runs.CodeOf(err) == runs.NotFound {
		return nil, err
	}
	return []Step{{Title: title, Do: func(ctx context.Context) error {
		note := fmt.Sprintf("Rolled back %s (%s) on %s, with commit %s.", short(b.reverted.id), b.reverted.subject, b.Branch, short(b.Commit))
		if b.reason != "" {
			note += "\n\nReason: " + b.reason
		}
		wp, err := site.Find(ctx, id)
		if err == nil {
			err = site.Comment(ctx, wp.ID, b.out.secrets.Hide(note))
		}
		if err != nil {
			return refuse("The rollback is committed, but its note was not made. %s\nRun %s again for the note; it reverts nothing more.", err, b.Name)
		}
		return nil
	}}}, nil
}
