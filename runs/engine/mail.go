package engine

import (
	"context"
	"slices"
	"time"

	"pitwall/agents/pi"
	"pitwall/runs"
)

const (
	// postLimit is how long a sender waits for a worker that is busy starting or landing.
	postLimit = 20 * time.Second
	maxOwed   = 100
)

// Steer gives a live run a message, which the child reads after its current tool calls.
// Once this returns, the message outlasts a crash.
func (e *Engine) Steer(ctx context.Context, c Caller, id int64, text string) error {
	if done, err := e.repeated(ctx, c, id); done || err != nil {
		return err
	}
	if err := runs.CheckText("objective", text); err != nil {
		return err
	}
	return e.post(ctx, id, letter{text: text, key: c.Key}, "Resume it with the message as its objective.")
}

// Answer replies to a child's dialog.
func (e *Engine) Answer(ctx context.Context, id int64, answer runs.Answer) error {
	return e.post(ctx, id, letter{answer: &answer}, "Its question has lapsed.")
}

func (e *Engine) post(ctx context.Context, id int64, l letter, ifAtRest string) error {
	if w := e.crew.get(id); w != nil {
		reply := make(chan error, 1)
		l.reply = reply
		select {
		case w.mail <- l:
			return <-reply
		case <-time.After(postLimit):
			return runs.Errorf(runs.Refused, "Run #%d cannot take a message just now (%s). Try again shortly.", id, w.shown.Load().Activity)
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-w.rested:
		}
	}
	run, err := e.Store.Run(ctx, id)
	if err != nil {
		return err
	}
	return runs.Errorf(runs.Refused, "Run #%d is %s. %s", id, run.State, ifAtRest)
}

// open acts on a letter. child is nil while the run has none.
func (w *worker) open(l letter, child *pi.Driver) error {
	switch {
	case l.answer != nil:
		if !slices.ContainsFunc(w.dialogs, func(d runs.Dialog) bool { return d.ID == l.answer.Dialog }) {
			return runs.Errorf(runs.Refused, "That question of run #%d has lapsed or been answered.", w.run.ID)
		}
		w.answer(*child, *l.answer)
		return nil
	case w.run.State != runs.Queued && w.run.State != runs.Running:
		return runs.Errorf(runs.Refused, "Run #%d has finished its work. Wait for its result, then resume it with the message as its objective.", w.run.ID)
	case len(w.run.Thread.Owed) >= maxOwed:
		return runs.Errorf(runs.TooLarge, "Run #%d has %d messages unread. Wait until it has caught up.", w.run.ID, maxOwed)
	}
	thread, moments := w.run.Thread, w.moments
	w.run.Thread.Remember(l.key)
	w.owe(steerPrefix + l.text)
	w.happen(runs.Steer, l.text)
	if err := w.commit(nil); err != nil {
		w.run.Thread, w.moments = thread, moments
		return err
	}
	if child != nil {
		child.Steer(steerPrefix + l.text)
	}
	return nil
}

// ask shows a child's dialog if anyone is there to see it.
func (l *listener) ask(r pi.Record) {
	dialog, asks := r.Dialog(dialogPatience)
	if !asks {
		return
	}
	l.dialogs = append(l.dialogs, dialog)
	if l.watchers.Load() == 0 {
		l.expire(l.child, dialog)
	}
	l.show()
}

func (w *worker) answer(child pi.Driver, a runs.Answer) {
	child.Answer(a)
	w.dialogs = slices.DeleteFunc(w.dialogs, func(d runs.Dialog) bool { return d.ID == a.Dialog })
	w.show()
}

func (w *worker) expire(child pi.Driver, d runs.Dialog) {
	w.answer(child, runs.Answer{Dialog: d.ID, Cancelled: true})
	w.note("An extension asked \"" + runs.Line(d.Title, 120) + "\", and was refused because nobody answered on the dashboard.")
}

func (w *worker) expireDialogs(child pi.Driver) {
	for _, d := range slices.Clone(w.dialogs) {
		if !d.Expires.After(time.Now()) {
			w.expire(child, d)
		}
	}
}

// cancelDialogs comes before an abort, which would otherwise wait for them.
func (w *worker) cancelDialogs(child pi.Driver) {
	for len(w.dialogs) > 0 {
		w.answer(child, runs.Answer{Dialog: w.dialogs[0].ID, Cancelled: true})
	}
}
