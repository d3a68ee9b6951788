package ship

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"pitwall/runs"
	"pitwall/runs/feed"
)

// saveInterval is how far a record may lag behind the output.
const saveInterval = 500 * time.Millisecond

// carryOut records each step before it begins, and the outcome after the last.
func (c *Call) carryOut(ctx context.Context, line string, steps []Step) error {
	record := runs.CommandRecord{Line: strings.TrimSpace(line), Project: c.Root, Tag: c.tag, Outcome: runs.UnderWay, StartedAt: time.Now()}
	lastWriter := -1
	for i, step := range steps {
		record.Steps = append(record.Steps, runs.CommandStep{Title: c.out.secrets.Hide(runs.Plain(step.Title)), Outcome: runs.NotBegun})
		if step.Writes {
			lastWriter = i
		}
	}
	var err error
	var release func()
	for i, step := range steps {
		if err = context.Cause(ctx); err == nil && step.Writes && release == nil {
			release, err = c.Engine.HoldLane(ctx, c.Root)
		}
		if err == nil {
			err = c.take(ctx, step, &record.Steps[i], &record)
		}
		if release != nil && (err != nil || i == lastWriter) {
			release()
			release = nil
		}
		if err != nil {
			break
		}
	}
	return c.conclude(ctx, &record, err)
}

func (c *Call) take(ctx context.Context, step Step, state *runs.CommandStep, record *runs.CommandRecord) error {
	c.Say("%s", stepMark+step.Title)
	state.Outcome = runs.UnderWay
	if err := c.save(record); err != nil {
		return err
	}
	done := make(chan struct{})
	var saving sync.WaitGroup
	saving.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(saveInterval):
			}
			if record.Output != c.out.recorded() {
				_ = c.save(record) // the save after the step reports it
			}
		}
	})
	err := func() error {
		defer saving.Wait()
		defer close(done)
		return step.Do(ctx)
	}()
	if err == nil {
		state.Outcome = runs.Done
	}
	return err
}

func (c *Call) conclude(ctx context.Context, record *runs.CommandRecord, err error) error {
	switch {
	case err == nil:
		record.End(runs.Done)
		c.Say("Done.")
	case errors.Is(context.Cause(ctx), ErrShutDown):
		record.End(runs.CutOff)
		err = runs.Errorf(runs.Refused, "The Pitwall server was shut down. Run %s again to finish.", c.Name)
	case ctx.Err() != nil:
		record.End(runs.Cancelled)
		err = runs.Errorf(runs.Refused, "Cancelled. Run %s again to finish.", c.Name)
	default:
		record.End(runs.Broke)
	}
	if record.EndedAt = time.Now(); err != nil {
		record.Error = runs.Clip(c.out.secrets.Hide(runs.Plain(err.Error())), maxRecorded)
	}
	return errors.Join(err, c.save(record))
}

func (c *Call) save(record *runs.CommandRecord) error {
	defer c.Engine.Feed.Publish(feed.Stored)
	record.Output = c.out.recorded()
	return c.Engine.Store.SaveCommand(record)
}
