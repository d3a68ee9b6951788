package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"pitwall/agents/pi"
	"pitwall/runs"
)

// troubleError is an attempt that ended without an answer.
type troubleError struct {
	trouble runs.Trouble
	error
}

func troublef(trouble runs.Trouble, format string, args ...any) error {
	return troubleError{trouble, fmt.Errorf(format, args...)}
}

// converse makes attempts until the child has answered all that it was asked, or the verdict is to give up.
func (w *worker) converse() error {
	for failedStarts := 0; w.owesWork(); {
		err := w.attempt()
		failure, troubled := errors.AsType[troubleError](err)
		if !troubled || w.ctx.Err() != nil {
			return err
		}
		if errors.Is(failure.error, pi.ErrDisplaced) {
			failure.trouble = runs.Displaced
		}
		if failedStarts++; failure.trouble != runs.NoStart && failure.trouble != runs.Displaced {
			failedStarts = 0
		}
		switch runs.Judge(failure.trouble, failedStarts, w.run.Thread.Fallback) {
		case runs.GiveUp:
			return err
		case runs.FallBack:
			w.note(fmt.Sprintf("Fell back to the parent's model, %s, in the same session: %s", w.run.Thread.Fallback, runs.Line(err.Error(), 300)))
			w.run.Model, w.run.ModelFrom, w.run.Thread.Fallback = w.run.Thread.Fallback, runs.FromParent+", as a fallback", ""
		case runs.StartAgain:
			w.happen(runs.Remark, runs.Line(err.Error(), 300))
			select {
			case <-time.After(time.Duration(failedStarts-1) * 500 * time.Millisecond):
			case <-w.ctx.Done():
				return context.Cause(w.ctx)
			}
		}
	}
	return nil
}

// attempt has one child work on the run's session, with one model.
func (w *worker) attempt() error {
	if err := w.finishConsult(); err != nil {
		return err
	}
	w.doing("starting pi")
	w.metered = w.capped() || w.run.Orders.MaxTurns > 0
	child, err := pi.Start(w.ctx, w.Place, w.spec(), w.brief())
	if err != nil {
		return troublef(runs.NoStart, "pi did not start: %w", err)
	}
	if err = w.begin(child); err == nil {
		err = w.follow(child)
	}
	w.draft = ""
	if err == nil && !w.run.Writer() {
		w.child = child
		return nil
	}
	// A writer's processes must be gone before its edits are read, and any child before its last usage is.
	w.cancelDialogs(child)
	if order, halted := errors.AsType[*halt](err); halted && order.event == runs.Park {
		w.doing("finishing its request, to park")
		child.Finish(w.patience)
	}
	if err != nil {
		child.Interrupt()
	}
	_ = child.Close()
	return cmp.Or(err, w.sync())
}

// begin records the attempt, and only then lets the child spend money.
func (w *worker) begin(child pi.Driver) error {
	thinking, window, err := child.Use(w.ctx, w.run.Model, w.run.Thinking)
	if _, refused := errors.AsType[*pi.Refused](err); refused {
		return troublef(runs.ModelFailed, "the child's pi cannot use %s (%w)", w.run.Model, err)
	} else if err != nil {
		return troublef(runs.NoStart, "pi did not start: %w", err)
	}
	if w.run.State == runs.Queued {
		w.run.StartedAt = time.Now()
	}
	w.run.Attempt++
	w.run.Thinking, w.run.Context.Window, w.activity = thinking, window, "waiting for the model"
	w.happen(runs.Start, w.run.Model)
	if len(w.run.Thread.Owed) == 0 {
		w.owe(goOn)
	}
	if err := w.commit(nil); err != nil {
		return err
	}
	w.prompt(child)
	return nil
}

func (w *worker) prompt(child pi.Driver) {
	w.reply = pi.Reply{} // if the session stops growing, an old answer must not pass for a new one
	child.Prompt(w.run.Thread.Owed)
}

// sync stores what the session file has gained. Usage and the offset commit together, so nothing is counted twice.
func (w *worker) sync() error {
	thread := &w.run.Thread
	gained, err := w.session(w.run.ID).Read(thread.Offset, w.reply)
	if err != nil || gained.Offset == thread.Offset {
		return err
	}
	w.reply = gained.Reply
	thread.Offset, thread.Answered = gained.Offset, gained.Reply.Final()
	thread.Owed = thread.Owed[min(gained.Heard, len(thread.Owed)):]
	w.run.Context.Tokens = cmp.Or(gained.Context, w.run.Context.Tokens)
	for _, charge := range gained.Charges {
		charge.Model = cmp.Or(charge.Model, w.run.Model)
		w.run.Usage = w.run.Usage.Plus(charge.Usage)
		w.charges = append(w.charges, charge)
	}
	if gained.CutOff {
		w.note("A model request was cut off. Its provider may bill tokens that the usage lacks.")
	} else if len(gained.Charges) == 0 {
		return nil
	}
	return w.commit(nil)
}

// judge reads the outcome of a child that has settled. Errors that pi recovered from do not count.
func (w *worker) judge() error {
	switch w.reply.Stop {
	case "stop":
		return nil
	case "length":
		w.note("The answer was cut off at the model's output limit.")
		return nil
	case "error":
		w.coolDown(w.reply.Error, 0)
		return troublef(runs.ModelFailed, "%s failed: %s", w.run.Model, runs.Clip(w.reply.Error, 2000))
	case "":
		return troublef(runs.ChildFailed, "pi saved no answer in %s. Check that the disk is not full", w.session(w.run.ID))
	}
	return troublef(runs.ChildFailed, "the child's turn was ended before it answered, perhaps by one of pi's extensions")
}
