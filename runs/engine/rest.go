package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pitwall/agents/pi"
	"pitwall/runs"
)

// rest ends a worker's work, however that went, in exactly one result.
func (w *worker) rest(outcome error) {
	defer close(w.rested)
	end := &halt{runs.Complete, "", runs.Routine}
	if order, halted := errors.AsType[*halt](context.Cause(w.ctx)); outcome != nil && halted {
		end = order
	} else if order, halted := errors.AsType[*halt](outcome); halted {
		end = order
	} else if outcome != nil {
		end = &halt{runs.Fail, sentence(outcome), runs.Urgent}
	}
	w.settleEdits(end.event)
	result := w.conclude(end)
	err := w.commit(result)
	w.gate.release(w.run.ID)
	for ; err != nil; err = w.commit(result) {
		w.doing("cannot store its result: " + err.Error())
		if w.isClosed() {
			slog.Error("a run's result is not stored; the next start parks it", "run", w.run.ID, "err", err)
			return
		}
		time.Sleep(time.Second)
	}
}

func (e *Engine) isClosed() bool {
	e.admitting.Lock()
	defer e.admitting.Unlock()
	return e.closed
}

// settleEdits decides the fate of edits that have none yet, for a run that is about to have this event.
func (w *worker) settleEdits(event runs.Event) {
	fate := w.run.Edits.Fate
	// A run that is landing has its checkpoint.
	if w.run.State != runs.Landing && (fate == runs.Pending || fate == runs.Direct && w.run.State == runs.Running) && w.checkpoint() != nil {
		return
	}
	switch {
	case fate != runs.Pending || event == runs.Park:
	case !w.hasEdits():
		w.run.Edits = runs.Edits{Fate: runs.NoEdits, Base: w.run.Edits.Base}
	case event == runs.Stop:
		w.keep(runs.RunStopped, "The run was stopped, so its edits may be unfinished.", nil)
	default:
		w.keep(runs.RunFailed, "The run failed, so its edits may be unfinished.", nil)
	}
}

// conclude applies the last event, and words the result.
func (w *worker) conclude(end *halt) *runs.Result {
	if end.event != runs.Park {
		w.endConsults()
	}
	w.run.Reason, w.run.EndedAt = runs.Plain(end.reason), time.Now()
	w.happen(end.event, w.run.Reason)
	answer, path := w.lastAnswer(), w.answerFile(w.run)
	if answer != "" && os.WriteFile(path, []byte(answer), 0o600) != nil {
		path = string(w.session(w.run.ID))
	}
	result := &runs.Result{
		ID: rand.Text(), Run: w.run.ID, Parent: w.run.Parent, Pi: w.run.Thread.Pi, State: w.run.State, Model: w.run.Model,
		Text: w.withConsults().Report(answer, path, w.settings.MaxResultLines), Urgency: end.urgency, At: w.run.EndedAt,
		Inner: w.run.Caller != 0 || w.run.Conducted,
	}
	if result.Urgency == runs.Routine && !w.run.Succeeded() {
		result.Urgency = runs.Urgent
	}
	return result
}

func (w *worker) lastAnswer() string {
	if w.reply == (pi.Reply{}) && w.run.Attempt > 0 && len(w.run.Thread.Owed) == 0 {
		whole, _ := w.session(w.run.ID).Read(0, pi.Reply{}) // the answer is an earlier worker's
		w.reply = whole.Reply
	}
	return w.reply.Text
}

func (e *Engine) answerFile(run runs.Run) string {
	return filepath.Join(e.runDir(run.ID), fmt.Sprintf("result-%d.md", run.Attempt))
}

// WholeAnswer gives the last answer of a run at rest, and the file that holds it.
func (e *Engine) WholeAnswer(run runs.Run) (answer, path string, err error) {
	if text, err := os.ReadFile(e.answerFile(run)); err == nil {
		return string(text), e.answerFile(run), nil
	}
	if run.Unresumable == transcriptSwept {
		return "", "", runs.Errorf(runs.Refused, "The answer of run #%d is gone: %s. Dispatch the work again.", run.ID, transcriptSwept)
	}
	whole, err := e.session(run.ID).Read(0, pi.Reply{})
	return whole.Reply.Text, string(e.session(run.ID)), err
}

// tidy gives back what a run at rest no longer needs. Clean-up tries again where this fails.
func (w *worker) tidy() {
	if w.child != nil {
		_ = w.child.Close()
	}
	run := w.saved
	if !run.Writer() || run.Caller != 0 || run.State.Live() || run.Edits.Fate == runs.Kept || run.Edits.Fate == runs.Pending {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), checkpointLimit)
	defer cancel()
	if err := w.Yard.Release(ctx, w.job()); err != nil {
		slog.Warn("a worktree was not released", "run", run.ID, "err", err)
	}
}

// sentence gives an error as text that ends in a full stop, unless it ends in a program's output.
func sentence(err error) string {
	text := strings.TrimSpace(err.Error())
	if strings.Contains(text, "\n") || strings.HasSuffix(text, ".") {
		return text
	}
	return text + "."
}
