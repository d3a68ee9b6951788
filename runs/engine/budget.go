package engine

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"pitwall/agents/pi"
	"pitwall/runs"
	"pitwall/storage/config"
)

// capped reports whether any budget is set. Without one, nothing here costs a run any time.
func (e *Engine) capped() bool { return *e.budgets.Load() != config.Budgets{} }

// afford gives a halt once the day, or the run that pays for this one, has reached its cap. Near a cap, it warns.
func (w *worker) afford() error {
	if !w.capped() {
		return nil
	}
	_, _ = w.Settings() // a cap may have been raised or lowered
	ctx, caps, payer := context.WithoutCancel(w.ctx), *w.budgets.Load(), w.payer()
	year, month, date := time.Now().Date()
	midnight := time.Date(year, month, date, 0, 0, 0, 0, time.Local)
	today, dayErr := w.Store.CostSince(ctx, midnight)
	own, runErr := w.Store.RunUsage(ctx, payer)
	if err := cmp.Or(dayErr, runErr); err != nil {
		return err
	}
	w.warning = ""
	for _, budget := range []struct {
		key, spender string
		spent, limit float64
	}{
		{"runUsd", fmt.Sprintf("run #%d", payer), own.Cost, caps.RunUSD},
		{"dayUsd", "today's work", today, caps.DayUSD},
	} {
		named := fmt.Sprintf("its budget of %s (budgets.%s)", runs.Dollars(budget.limit), budget.key)
		if runs.Reaches(budget.spent, 1, budget.limit) {
			return &halt{runs.Park, fmt.Sprintf("%s has cost %s, which reaches %s. A person must raise that in %s before it can be resumed.",
				budget.spender, runs.Dollars(budget.spent), named, config.Path(w.AgentDir)), runs.Urgent}
		}
		if runs.Reaches(budget.spent, runs.WarnAt, budget.limit) {
			w.warning = fmt.Sprintf("Warning: %s has used %.0f%% of %s.", budget.spender, 100*runs.WarnAt, named)
			w.note(w.warning)
			w.show()
		}
	}
	return nil
}

// payer is the run whose budget this one spends.
func (w *worker) payer() int64 {
	if w.caller.loan != nil {
		return w.caller.loan.payer
	}
	return w.run.ID
}

// permit answers a child that is about to ask its model. Over a limit it gives no answer, and the attempt ends.
func (l *listener) permit(id string, plea pi.Plea) error {
	if err := l.sync(); err != nil {
		return err
	}
	if plea.For == pi.ForRequest {
		if limit := l.run.Orders.MaxTurns; limit > 0 && l.turns >= limit {
			return &halt{runs.Park, fmt.Sprintf("it has made the %s that its role allows (maxTurns). A resume allows as many again.", runs.Count(limit, "model request")), runs.Urgent}
		}
		l.turns++
	}
	switch err := l.afford(); {
	case err == nil:
		l.child.Grant(id, "")
	case plea.For == pi.ForCompaction && !l.owesWork():
		l.child.Deny(id, "") // the answer is given, and needs no more money
	default:
		return err
	}
	return nil
}

// coolDown keeps other runs from a provider whose error says that it limits the rate.
func (w *worker) coolDown(message string, pause time.Duration) {
	if pause = runs.CoolDown(message, pause); pause > 0 {
		w.gate.cool(w.run.Provider(), w.run.ID, pause)
	}
}
