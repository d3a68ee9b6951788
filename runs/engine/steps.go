package engine

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"pitwall/runs"
	"pitwall/storage"
)

// beginWorkflow plans every step, so that a bad one is refused before any is paid for, and starts the first stage.
func (p *planner) beginWorkflow(ctx context.Context, key string, kind runs.Kind, items []runs.Item) (runs.Receipt, error) {
	flow := runs.Workflow{Kind: kind, State: runs.Running, Parent: p.caller.Session, Pi: p.caller.Pi, Width: 1, Length: len(items), CreatedAt: p.now}
	if kind == runs.Reduction {
		flow.Width = len(items) - 1
	}
	var first []storage.Candidate
	lease, seen := sha256.New(), map[string]bool{}
	for index, item := range items {
		p.batch = flow.Fans(index + 1)
		run, err := p.plan(ctx, item)
		if p.veto != nil {
			return runs.Receipt{}, p.veto
		}
		if err = errors.Join(err, checkMarks(flow, index, item.Task)); err != nil {
			return runs.Receipt{}, runs.FieldErrorf("steps", "Nothing started. Step %d (%s): %v", index+1, argument(flow, index), err)
		}
		run.Step, run.Conducted = index+1, true
		lease.Write([]byte(run.Lease()))
		if index < flow.Width {
			if seen[run.Lease()+run.Model] {
				return runs.Receipt{}, runs.FieldErrorf("steps", "Nothing started. Step %d repeats an earlier task. Take it out, or give it another model.", index+1)
			}
			seen[run.Lease()+run.Model] = true
			first = append(first, storage.Candidate{Index: index, Run: run, Variant: run.Model})
		} else {
			flow.Later = append(flow.Later, runs.Draft{Run: run, Orders: run.Orders})
		}
	}
	flow.Lease = hex.EncodeToString(lease.Sum(nil))
	stored, err := p.admit(ctx, p.caller, p.roster.Settings, key, first, nil, &flow)
	if err != nil {
		return runs.Receipt{}, err
	}
	return p.receipt(ctx, stored, p.warnings)
}

// checkMarks refuses a step that counts on an answer which it would not get.
func checkMarks(flow runs.Workflow, index int, task string) error {
	previous, results := strings.Contains(task, runs.PreviousMark), strings.Contains(task, runs.ResultsMark)
	switch {
	case index < flow.Width && previous:
		return runs.Errorf(runs.Invalid, "No step comes before it, so %s stands for nothing. Take that out.", runs.PreviousMark)
	case index < flow.Width:
	case flow.Kind == runs.Chain && results && !previous:
		return runs.Errorf(runs.Invalid, "A chain has no %s. Write %s for the answer of the step before.", runs.ResultsMark, runs.PreviousMark)
	case flow.Kind == runs.Reduction && previous && !results:
		return runs.Errorf(runs.Invalid, "reduce has no %s. Write %s for the answers of the tasks.", runs.PreviousMark, runs.ResultsMark)
	}
	return nil
}

// argument names the place of a step in the request.
func argument(flow runs.Workflow, index int) string {
	switch {
	case flow.Kind == runs.Chain:
		return fmt.Sprintf("chain[%d]", index)
	case index < flow.Width:
		return fmt.Sprintf("tasks[%d]", index)
	}
	return "reduce"
}
