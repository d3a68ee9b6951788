package gitiso

import (
	"context"
	"os"
	"strings"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// Abandon discards the run's edits: the next Prepare starts afresh. The ref and the patch stay until Forget.
func (y *Yard) Abandon(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error {
		if !t.open() {
			return nil
		}
		// A discard must work when a checkpoint cannot. Release then keeps the whole worktree.
		_ = t.checkpoint(ctx)
		t.Abandoned = true
		return t.save()
	})
}

// Restore takes back Abandon.
func (y *Yard) Restore(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error {
		if err := t.recall(ctx, func(r round) bool { return r.Abandoned }); err != nil {
			return err
		}
		if t.Number == 0 {
			return runs.Errorf(runs.NotFound, "Run #%d has no edits to restore.", t.Run)
		}
		t.Abandoned = false
		return t.save()
	})
}

// recall goes back to the past round if that is the one wanted, provided that the run has made no edits since.
func (t *task) recall(ctx context.Context, wanted func(round) bool) error {
	if wanted(t.round) || t.Past == nil || !wanted(*t.Past) {
		return nil
	}
	if err := t.checkpoint(ctx); err != nil {
		return err
	}
	if t.edited() {
		return runs.Errorf(runs.Refused, "Run #%d has made newer edits since. The earlier ones are in %s.", t.Run, t.patchFile(t.Run, t.Past.Number))
	}
	if err := t.vacate(ctx); err != nil {
		return err
	}
	t.round, t.Past = *t.Past, nil
	return nil
}

// Forget removes all that the Yard has of a run: worktree, refs, patches and rescued files.
func (y *Yard) Forget(ctx context.Context, job Job) error {
	return y.with(ctx, job, func(t *task) error {
		if journal := t.journalFile(t.Run); exists(journal) {
			if err := t.withCheckout(ctx, t.Root, func() error { return nil }); err != nil && exists(t.Root) {
				return err
			}
			if err := os.RemoveAll(journal); err != nil {
				return err
			}
		}
		b, err := t.held()
		if err == nil && b != nil {
			err = t.demolish(ctx, b)
		}
		if err == nil && t.Rounds > 0 {
			err = t.dropRefs(ctx)
		}
		if err != nil {
			return err
		}
		return removeAll(t.runDir(t.Run))
	})
}

func (t *task) dropRefs(ctx context.Context) error {
	r, err := t.objects()
	if runs.CodeOf(err) == runs.NotFound {
		return nil
	} else if err != nil {
		return err
	}
	out, err := r.git.Run(ctx, "for-each-ref", "--format=delete %(refname)%00%00", t.refs())
	if err != nil || out == "" {
		return err
	}
	_, err = r.git.Feed(ctx, git.Records(strings.ReplaceAll(out, "\n", "")), "update-ref", "-z", "--stdin")
	return err
}

// Fork makes the next Prepare of run `to` start from a copy of from's unlanded work, if it has any.
func (y *Yard) Fork(ctx context.Context, from Job, to int64) error {
	source, err := y.on(ctx, from, func(t *task) (state, error) {
		if !t.open() {
			return state{}, nil
		}
		err := t.checkpoint(ctx)
		return t.state, err
	})
	if err != nil || len(source.Changes) == 0 {
		return err
	}
	return y.with(ctx, Job{Run: to, Root: from.Root, Env: from.Env}, func(t *task) error {
		if t.Rounds > 0 {
			return nil
		}
		t.Common = source.Common
		r, err := t.objects()
		if err != nil {
			return err
		}
		t.begin(r, source.Origin)
		t.Base, t.Marked, t.Strayed = source.Base, source.Marked, source.Strayed
		return t.record(ctx, r, source.Work.Tree)
	})
}
