package engine

import (
	"context"
	"slices"
	"sync"
	"time"

	"pitwall/agents/pi"
	"pitwall/gitiso"
	"pitwall/runs"
)

const (
	// toolLimit is how long a tool or a compaction may be silent.
	toolLimit = 30 * time.Minute
	// dialogPatience is how long a question waits for a person.
	dialogPatience = 2 * time.Minute
	// checkpointDelay gathers a burst of edits into one checkpoint.
	checkpointDelay = time.Second
	maxDraft        = 16 << 10
)

// listener is a worker while its child is at work.
type listener struct {
	*worker
	child pi.Driver
	// open holds the tool calls and the compaction that are under way, by id.
	open map[string]string
	// deadline is when silence ends the attempt.
	deadline time.Time
	edited   chan struct{}
	// plea is the id under which the child waits for its consult.
	plea string
}

// follow handles the child's records, and the run's mail, until the child has settled for good.
func (w *worker) follow(child pi.Driver) error {
	l := &listener{worker: w, child: child, open: map[string]string{}, edited: make(chan struct{}, 1)}
	l.heard(0)
	defer w.parkConsult()
	ctx, cancel := context.WithCancel(w.ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer cancel()
	checkpoints := make(chan gitiso.Work)
	job := w.job()
	background.Go(func() { w.keepCheckpoints(ctx, job, l.edited, checkpoints) })
	alarm := time.NewTimer(0)
	defer alarm.Stop()
	for {
		alarm.Reset(time.Until(l.nextAlarm()))
		var settled bool
		var err error
		select {
		case record, alive := <-child.Records():
			if !alive {
				return troubleError{runs.ChildFailed, child.Close()}
			}
			settled, err = l.take(record)
		case letter := <-w.mail:
			letter.reply <- w.open(letter, &child)
			l.heard(0)
		case <-w.consulted():
			err = l.relay()
		case work := <-checkpoints:
			w.adopt(work)
			err = w.commit(nil)
		case <-alarm.C:
			err = l.ring()
		case <-ctx.Done():
			err = context.Cause(w.ctx)
		}
		if settled || err != nil {
			return err
		}
	}
}

// keepCheckpoints saves the child's edits a moment after each signal. It runs beside the worker, and so uses none of its fields.
func (e *Engine) keepCheckpoints(ctx context.Context, job gitiso.Job, edited <-chan struct{}, saved chan<- gitiso.Work) {
	var due <-chan time.Time
	for {
		select {
		case <-edited:
			if due == nil {
				due = time.After(checkpointDelay)
			}
		case <-due:
			due = nil
			// The last checkpoint of the attempt reports any error that lasts.
			if work, err := e.Yard.Checkpoint(ctx, job); err == nil {
				select {
				case saved <- work:
				case <-ctx.Done():
				}
			}
		case <-ctx.Done():
			return
		}
	}
}

// take acts on one record, and reports whether it was the attempt's last.
func (l *listener) take(r pi.Record) (settled bool, err error) {
	if reason, refused := r.Refusal(); refused {
		return true, troublef(runs.ModelFailed, "pi refused the prompt for %s: %s", l.run.Model, reason)
	}
	switch r.Type {
	case pi.Response:
		return false, nil
	case pi.UIRequest:
		if plea, ours := r.Plea(); ours && plea.For == pi.ForConsult {
			return false, l.consult(r.ID, plea)
		} else if ours {
			return false, l.permit(r.ID, plea)
		}
		l.ask(r) // an extension that only updates its status is no sign of life
		return false, nil
	case pi.TurnStart:
		if !l.metered { // for a budget that was set after the child started
			err = l.afford()
		}
	case pi.MessageUpdate:
		l.stream(r)
	case pi.ToolStart:
		l.open[r.Call], l.draft = r.Tool, ""
		l.doing(runs.Line(r.Tool+" "+r.Args.Summary(), 160))
		err = l.sync()
	case pi.ToolEnd:
		delete(l.open, r.Call)
		l.noticeEdits(r.Tool)
	case pi.CompactionStart:
		l.open[pi.CompactionStart] = "a compaction"
		l.doing("compacting its context")
	case pi.CompactionEnd, pi.TurnEnd:
		clear(l.open)
		l.draft = ""
		l.doing("waiting for the model")
		err = l.sync()
	case pi.RetryStart:
		l.doing(runs.Line("retrying after "+r.ErrorMessage, 160))
		l.coolDown(r.ErrorMessage, time.Duration(r.DelayMs)*time.Millisecond)
		// One retry is cheaper than a change of model, which loses the provider's cache.
		if r.Attempt > 1 && l.run.Thread.Fallback != "" {
			l.child.SkipRetries()
		}
	case pi.Settled:
		return l.settle()
	}
	l.heard(time.Duration(r.DelayMs) * time.Millisecond)
	return false, err
}

func (l *listener) stream(r pi.Record) {
	switch r.Update.Type {
	case "text_delta":
		l.draft = runs.Tail(l.draft+r.Update.Delta, maxDraft)
		l.doing("writing")
	case "thinking_start":
		l.doing("thinking")
	case "toolcall_start":
		l.doing("preparing a tool call")
	}
}

func (l *listener) noticeEdits(tool string) {
	if runs.Writes([]string{tool}) && l.run.Writer() && l.run.Caller == 0 {
		select {
		case l.edited <- struct{}{}:
		default:
		}
	}
}

func (l *listener) settle() (bool, error) {
	if err := l.sync(); err != nil {
		return true, err
	}
	if err := l.judge(); err != nil || len(l.run.Thread.Owed) == 0 {
		_ = l.afford() // for its warning: a finished answer is never parked
		return true, err
	}
	l.prompt(l.child) // a steering message came too late for that turn
	l.heard(0)
	return false, nil
}

// heard winds the idle clock. pause is a silence that pi has announced.
func (l *listener) heard(pause time.Duration) {
	limit := l.idleLimit()
	if len(l.open) > 0 {
		limit = max(limit, toolLimit)
	}
	l.deadline = time.Now().Add(limit + pause)
}

func (l *listener) idleLimit() time.Duration {
	if l.settings.IdleTimeoutSec == 0 || l.run.Thread.Consulting != 0 { // a consult has its own clock
		return 100 * 365 * 24 * time.Hour
	}
	return time.Duration(l.settings.IdleTimeoutSec) * time.Second
}

// nextAlarm is when the first dialog expires; the idle clock rests while there is one.
func (l *listener) nextAlarm() time.Time {
	if len(l.dialogs) == 0 {
		return l.deadline
	}
	return slices.MinFunc(l.dialogs, func(a, b runs.Dialog) int { return a.Expires.Compare(b.Expires) }).Expires
}

func (l *listener) ring() error {
	if len(l.dialogs) > 0 {
		l.expireDialogs(l.child)
		l.heard(0)
		return nil
	}
	for _, what := range l.open {
		return troublef(runs.ChildFailed, "%s gave no output for %s", runs.Line(what, 60), max(l.idleLimit(), toolLimit))
	}
	return troublef(runs.ModelFailed, "%s was idle: no output for %s (idleTimeoutSec)", l.run.Model, l.idleLimit())
}
