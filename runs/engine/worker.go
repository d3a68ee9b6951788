package engine

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"pitwall/agents/pi"
	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/feed"
	"pitwall/storage"
	"pitwall/storage/config"
)

// worker owns one run for a while. Other goroutines may use only the first group of fields.
type worker struct {
	*Engine
	cancel context.CancelCauseFunc // with a *halt
	// hurry ends patience, and so the wait for an answer that is paid for.
	hurry  context.CancelFunc
	mail   chan letter
	rested chan struct{} // closed once the run's result is stored
	done   chan struct{} // closed once the run is free for another worker
	shown  atomic.Pointer[runs.View]
	// moving is set while a new state is being stored. The store may then have it before shown does.
	moving atomic.Bool
	// orphan is set for a run that a dead server left running. It takes no orders, and is about to park.
	orphan bool

	ctx      context.Context
	patience context.Context
	caller   Caller
	settings config.Settings
	since    time.Time
	bell     chan struct{}

	// run is ahead of saved by the moments and charges that the next commit stores.
	run, saved runs.Run
	moments    []runs.Moment
	charges    []runs.Charge

	reply    pi.Reply
	activity string
	draft    string
	warning  string
	dialogs  []runs.Dialog
	// dir is where the child works, and worktree the top of that if it is one.
	dir, worktree string
	// metered is true while the child asks before each model request.
	metered bool
	// turns counts the requests that it was allowed.
	turns int
	// child is kept past the result when ending it could change nothing.
	child pi.Child
}

// halt is an order to bring a live run to rest.
type halt struct {
	event   runs.Event
	reason  string
	urgency runs.Urgency
}

func (h *halt) Error() string { return h.reason }

// letter is a steering message or the answer to a dialog.
type letter struct {
	text   string
	key    string
	answer *runs.Answer
	reply  chan<- error
}

func (e *Engine) newWorker(run runs.Run, c Caller, settings config.Settings) *worker {
	w := &worker{
		Engine: e, run: run, saved: run, caller: c, settings: settings, since: time.Now(),
		mail: make(chan letter), rested: make(chan struct{}), done: make(chan struct{}), bell: make(chan struct{}, 1),
	}
	w.ctx, w.cancel = context.WithCancelCause(context.Background())
	w.patience, w.hurry = context.WithCancel(context.Background())
	w.shown.Store(&runs.View{Run: run})
	return w
}

// interrupt gives the worker an order. The first counts, but a stop also cuts short a park that is under way.
func (w *worker) interrupt(order *halt) {
	if w.cancel(order); order.event == runs.Stop {
		w.hurry()
	}
}

func (w *worker) atRest() bool {
	select {
	case <-w.rested:
		return true
	default:
		return false
	}
}

func (w *worker) job() gitiso.Job {
	job := gitiso.Job{Run: w.run.ID, Root: w.run.Project, Env: w.caller.Env}
	if contract := w.run.Orders.Contract; contract != nil {
		job.Committed, job.Hidden = true, contract.Path
	}
	return job
}

// happen applies an event to the run, for the next commit.
func (w *worker) happen(event runs.Event, detail string) {
	state, legal := runs.Next(w.run.State, event)
	if !legal {
		panic(fmt.Sprintf("run #%d: %s cannot follow %s", w.run.ID, event, w.run.State))
	}
	w.run.State = state
	w.moments = append(w.moments, runs.Moment{Run: w.run.ID, At: time.Now(), Event: event, Attempt: w.run.Attempt, Detail: detail})
}

// note adds to the run's history something that its result should also say.
func (w *worker) note(text string) {
	if !slices.Contains(w.run.Notes, text) {
		w.run.Notes = append(slices.Clip(w.run.Notes), text)
		w.happen(runs.Remark, text)
	}
}

// owesWork reports whether the child has yet to answer something.
func (w *worker) owesWork() bool { return !w.run.Thread.Answered || len(w.run.Thread.Owed) > 0 }

// owe adds a message for the child.
func (w *worker) owe(message string) {
	w.run.Thread.Owed = append(slices.Clip(w.run.Thread.Owed), message)
}

// commit stores the run as it is now. After an error, the next commit stores what this one could not.
func (w *worker) commit(result *runs.Result) error {
	w.moving.Store(w.run.State != w.saved.State)
	defer w.moving.Store(false)
	err := w.Store.Commit(storage.Change{Was: w.saved, Run: w.run, Moments: w.moments, Charges: w.charges, Result: result})
	if err != nil {
		return err
	}
	w.saved, w.moments, w.charges = w.run, nil, nil
	w.announce()
	return nil
}

func (w *worker) announce() {
	w.show()
	w.Feed.Publish(feed.Stored)
}

// show publishes the stored run with what it is doing now.
func (w *worker) show() {
	view := &runs.View{Run: w.saved}
	if w.saved.State.Live() {
		view.Activity, view.Draft, view.Warning = w.activity, w.draft, w.warning
		if len(w.dialogs) > 0 {
			view.Dialog = new(w.dialogs[0])
		}
	}
	w.shown.Store(view)
	w.Feed.Publish(feed.Streamed)
}

// view gives the run to another goroutine, never in an older state than the store has given.
func (w *worker) view() runs.View {
	moving, shown := w.moving.Load(), *w.shown.Load()
	if moving {
		if stored, err := w.Store.Run(context.Background(), shown.ID); err == nil && stored.State != shown.State {
			return runs.View{Run: stored}
		}
	}
	return shown
}

func (w *worker) doing(activity string) {
	w.activity = activity
	w.show()
}
