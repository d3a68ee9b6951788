// Package outbox decides which pi gets which results, and when.
//
// Delivery is at least once on the wire: a result stays pending until a pi acknowledges that its
// session holds it, and a pi never adds a result that its session already has.
package outbox

import (
	"bytes"
	"context"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"pitwall/runs"
	"pitwall/runs/feed"
	"pitwall/storage"
)

const (
	// A park, or a success while other runs are live, waits for the next result: for lull after the latest, and patience in all.
	lull     = 400 * time.Millisecond
	patience = 2 * time.Second
	// settling is how long after a start the parents have to reconnect, and interrupted runs to be parked.
	settling = 2 * time.Second
	// maxDelivery bounds the text of one message. A waited call is not bounded, since it has no next message.
	maxDelivery = 256 << 10
)

// Reader is one pi process with a session open.
type Reader struct {
	Session string `json:"session"`
	// Pi is its process id, a dash, and the time at which it started.
	Pi string `json:"pi"`
	// File is the session's file, if it has one.
	File string `json:"file"`
}

// Alive reports whether the process of a pi still runs.
func Alive(pi string) bool {
	number, _, _ := strings.Cut(pi, "-")
	pid, _ := strconv.ParseInt(number, 10, 32)
	exists, _ := process.PidExists(int32(pid))
	status, _ := (&process.Process{Pid: int32(pid)}).Status()
	return exists && !slices.Contains(status, process.Zombie)
}

// Outbox is safe for concurrent use.
type Outbox struct {
	store   *storage.Store
	feed    *feed.Feed
	settled time.Time

	mu      sync.Mutex
	readers []*Reader // oldest first
}

// New makes the outbox of a server that has just started.
func New(store *storage.Store, changes *feed.Feed) *Outbox {
	return &Outbox{store: store, feed: changes, settled: time.Now().Add(settling)}
}

// Join makes a reader eligible for its session's results.
func (o *Outbox) Join(r Reader) (leave func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.readers = append(o.readers, &r)
	return func() {
		o.mu.Lock()
		o.readers = slices.DeleteFunc(o.readers, func(other *Reader) bool { return other == &r })
		o.mu.Unlock()
		o.feed.Publish(feed.Stored) // its results pass to another reader
	}
}

// Present lists the pi processes that have the session open, oldest first.
func (o *Outbox) Present(session string) (pis []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, r := range o.readers {
		if r.Session == session {
			pis = append(pis, r.Pi)
		}
	}
	return pis
}

// Mail is what waits for a reader.
type Mail struct {
	// Pending are the ids that the session has not acknowledged, and Due those of them to be taken now.
	Pending []string `json:"pending"`
	Due     []string `json:"due"`
	// Recheck is when more falls due if nothing changes; zero for never.
	Recheck time.Time `json:"-"`
}

// Check looks at a reader's mail. more says that its session has live runs.
func (o *Outbox) Check(ctx context.Context, r Reader, more bool) (Mail, error) {
	pending, err := o.store.Pending(ctx, r.Session)
	if err != nil {
		return Mail{}, err
	}
	return sortMail(pending, r.Pi, o.Present(r.Session), more, o.settled, time.Now()), nil
}

func sortMail(pending []runs.Result, pi string, present []string, more bool, settled, now time.Time) Mail {
	mail := Mail{Pending: ids(pending), Due: []string{}}
	var mine []runs.Result
	for _, result := range pending {
		// One pi is the consumer: the one last handed the result, else the one that asked, else the oldest.
		claimants := slices.DeleteFunc([]string{result.OfferedTo, result.Pi}, func(c string) bool { return !slices.Contains(present, c) })
		switch {
		case now.Before(settled) && (result.State == runs.Parked || len(claimants) == 0 && (Alive(result.Pi) || Alive(result.OfferedTo))):
			mail.Recheck = settled
		case append(append(claimants, present...), pi)[0] == pi:
			mine = append(mine, result)
		}
	}
	// Each message costs the parent a request, and a crash or the day's budget parks many runs.
	cannotWait := func(r runs.Result) bool { return r.State != runs.Parked && (!more || r.Urgency == runs.Urgent) }
	if len(mine) > 0 && !slices.ContainsFunc(mine, cannotWait) {
		due := slices.MinFunc([]time.Time{mine[len(mine)-1].At.Add(lull), mine[0].At.Add(patience)}, time.Time.Compare)
		if now.Before(due) {
			mail.Recheck = due
			return mail
		}
	}
	mail.Due = ids(mine)
	return mail
}

// Delivery is results as one message.
type Delivery struct {
	Text string `json:"text"`
	// Results are those that the session must acknowledge and add to its totals.
	Results []Receipt `json:"results"`
	// Wake says that the model should answer.
	Wake bool `json:"wake"`
}

// Receipt is a result without its text.
type Receipt struct {
	ID    string     `json:"id"`
	Run   int64      `json:"run"`
	Model string     `json:"model"`
	Usage runs.Usage `json:"usage"`
}

// Take hands a reader those of the results that are due to it, as a follow-up.
func (o *Outbox) Take(ctx context.Context, r Reader, wanted []string) (Delivery, error) {
	pending, err := o.store.Pending(ctx, r.Session)
	if err != nil {
		return Delivery{}, err
	}
	due := sortMail(pending, r.Pi, o.Present(r.Session), false, o.settled, time.Now()).Due
	size := 0
	pending = slices.DeleteFunc(pending, func(result runs.Result) bool {
		if size > maxDelivery || !slices.Contains(wanted, result.ID) || !slices.Contains(due, result.ID) {
			return true
		}
		size += len(result.Text)
		return false
	})
	if pending, err = o.dropWritten(r, pending); err != nil {
		return Delivery{}, err
	}
	d, offered, err := o.offer(r, pending)
	d.Text = join(offered)
	return d, err
}

// dropWritten acknowledges what another pi wrote to the session's file before it died. This pi's copy of the session lacks it.
func (o *Outbox) dropWritten(r Reader, results []runs.Result) ([]runs.Result, error) {
	session := sync.OnceValue(func() []byte {
		text, _ := os.ReadFile(r.File)
		return text[:bytes.LastIndexByte(text, '\n')+1]
	})
	var written []string
	results = slices.DeleteFunc(results, func(result runs.Result) bool {
		if result.OfferedTo == "" || result.OfferedTo == r.Pi || !bytes.Contains(session(), []byte(`{"id":"`+result.ID+`"`)) {
			return false
		}
		written = append(written, result.ID)
		return true
	})
	if len(written) == 0 {
		return results, nil
	}
	return results, o.Acknowledge(r, written)
}

// Collect gives the latest result of each of the runs, for a call that waited for them.
func (o *Outbox) Collect(ctx context.Context, r Reader, runIDs []int64) (Delivery, error) {
	latest, err := o.store.Latest(ctx, runIDs)
	if err != nil {
		return Delivery{}, err
	}
	own := slices.DeleteFunc(slices.Clone(latest), func(result runs.Result) bool { return result.Parent != r.Session })
	d, _, err := o.offer(r, own)
	d.Text = join(latest)
	return d, err
}

func (o *Outbox) offer(r Reader, results []runs.Result) (d Delivery, offered []runs.Result, err error) {
	pending, err := o.store.Offer(ids(results), r.Pi)
	d.Results = []Receipt{}
	for _, result := range results {
		if slices.Contains(pending, result.ID) {
			offered = append(offered, result)
			d.Results = append(d.Results, Receipt{result.ID, result.Run, result.Model, result.Usage})
			d.Wake = d.Wake || result.Urgency != runs.Quiet
		}
	}
	return d, offered, err
}

// Acknowledge ends the delivery of results that the reader's session holds.
func (o *Outbox) Acknowledge(r Reader, resultIDs []string) error {
	defer o.feed.Publish(feed.Stored)
	return o.store.Acknowledge(r.Session, resultIDs)
}

func ids(results []runs.Result) []string {
	all := make([]string, len(results))
	for i, result := range results {
		all[i] = result.ID
	}
	return all
}

func join(results []runs.Result) string {
	texts := make([]string, len(results))
	for i, result := range results {
		texts[i] = result.Text
	}
	return strings.Join(texts, "\n\n---\n\n")
}
