package engine

import (
	"context"
	"time"

	"pitwall/runs"
	"pitwall/runs/sched"
)

// lanePatience is how long a person's action waits for the lane. A landing is quicker; a shared writer is not.
const lanePatience = 10 * time.Second

// HoldLane keeps runs from writing in the checkout at root until release is called. It is for what a person asks,
// so it refuses rather than wait long.
func (e *Engine) HoldLane(ctx context.Context, root string) (release func(), err error) {
	id, bell := e.gate.guests.Add(-1), make(chan struct{}, 1)
	release = func() { e.gate.release(id) }
	e.gate.ask(claim{sched.Need{Run: id, Lane: root}, bell})
	for patience := time.After(lanePatience); err == nil && e.gate.waiting(id).WaitReason != ""; {
		select {
		case <-bell:
		case <-ctx.Done():
			err = context.Cause(ctx)
		case <-patience:
			err = runs.Errorf(runs.Refused, "Another command is writing in %s. Try again when it has finished.", root)
			if blocker := e.gate.waiting(id).Blocker; blocker != 0 {
				err = runs.Errorf(runs.Refused, "Run #%d is writing in %s. Try again when it has finished, or park it.", blocker, root)
			}
		}
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}
