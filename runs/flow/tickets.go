package flow

import (
	"context"
	"fmt"

	"pitwall/agents/proc"
	"pitwall/runs/openproject"
)

func (k *walk) tracker() (*openproject.Client, error) {
	return openproject.Open(func(name string) string { return proc.Getenv(k.own.caller.Env, name) }, k.w.Plan.Root)
}

// closeTickets closes the work package of each fix that is committed.
func (k *walk) closeTickets(ctx context.Context) (failure error) {
	for i := range k.w.Plan.Tasks {
		if bug := &k.w.Plan.Tasks[i]; bug.Done && bug.Ticket != "" && !bug.Closed {
			err := k.closeTicket(ctx, bug.Ticket)
			if bug.Closed = err == nil; err != nil && failure == nil {
				failure = fmt.Errorf("%s is committed, but its work package is not closed: %w", bug.ID, err)
			}
		}
	}
	return failure
}

func (k *walk) closeTicket(ctx context.Context, written string) error {
	tracker, err := k.tracker()
	if err != nil {
		return err
	}
	ticket, err := find(ctx, tracker, written)
	if err != nil {
		return err
	}
	return tracker.Close(ctx, ticket.ID)
}

func find(ctx context.Context, tracker *openproject.Client, written string) (openproject.WorkPackage, error) {
	id, err := tracker.ParseID(written)
	if err != nil {
		return openproject.WorkPackage{}, err
	}
	return tracker.Find(ctx, id)
}
