// Package hub owns the dashboard's websockets. A tab gets a frame only once it has asked for the
// next, and a frame is drawn from the present, so nothing queues up behind a slow or sleeping tab.
package hub

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"nhooyr.io/websocket"

	"pitwall/runs/feed"
)

const (
	// beat is how often a tab is drawn when nothing happens, for its clocks and charts.
	beat = time.Second
	// patience is how long a tab may take to ask for the next frame. It connects again when it wakes.
	patience = 2 * time.Minute
	// A tab rests for these multiples of the time that it took to load and to draw, which bounds its share of a core.
	loadRest, drawRest = 10, 2
)

// Tab is what one browser tab shows.
type Tab interface {
	// Load reads what is stored.
	Load(ctx context.Context) error
	// Draw gives what has changed since the last frame, or nil, and the least time until the next.
	Draw(ctx context.Context) (frame []byte, rest time.Duration, err error)
}

// Wanted reports whether the request asks for a socket.
func Wanted(r *http.Request) bool { return strings.EqualFold(r.Header.Get("Upgrade"), "websocket") }

// Serve keeps a tab current until it goes, or until closing is closed.
func Serve(w http.ResponseWriter, r *http.Request, changes *feed.Feed, closing <-chan struct{}, tab Tab) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	var background sync.WaitGroup
	defer background.Wait()
	defer conn.CloseNow()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	s := socket{conn, make(chan struct{}, 1)}
	background.Go(func() { s.listen(ctx); cancel() })
	background.Go(func() {
		select {
		case <-closing:
			cancel()
		case <-ctx.Done():
		}
	})
	if err := s.follow(ctx, changes, tab); err != nil && ctx.Err() == nil {
		slog.Warn("a page could not be kept current", "path", r.URL.Path, "err", err)
	}
}

type socket struct {
	conn *websocket.Conn
	// asked is ready when the tab wants another frame.
	asked chan struct{}
}

func (s socket) listen(ctx context.Context) {
	s.conn.SetReadLimit(64)
	for {
		if _, _, err := s.conn.Read(ctx); err != nil {
			return
		}
		select {
		case s.asked <- struct{}{}:
		default:
		}
	}
}

func (s socket) follow(ctx context.Context, changes *feed.Feed, tab Tab) error {
	stored, stopStored := changes.Listen(feed.Stored)
	defer stopStored()
	streamed, stopStreamed := changes.Listen(feed.Streamed)
	defer stopStreamed()
	var loaded, mayLoad time.Time
	for stale := true; ; {
		select {
		case <-stored:
			stale = true
		default:
		}
		if now := time.Now(); (stale || now.Sub(loaded) >= beat) && !now.Before(mayLoad) {
			if err := tab.Load(ctx); err != nil {
				return err
			}
			stale, loaded, mayLoad = false, now, time.Now().Add(min(3*beat, loadRest*time.Since(now)))
		}
		began := time.Now()
		frame, rest, err := tab.Draw(ctx)
		if err != nil {
			return err
		}
		rested := time.After(max(rest, min(beat, drawRest*time.Since(began))))
		if frame != nil && !s.deliver(ctx, frame) {
			return nil
		}
		due := loaded.Add(beat)
		if stale || mayLoad.After(due) {
			due = mayLoad
		}
		select {
		case <-stored:
			stale = true
		case <-streamed:
		case <-time.After(time.Until(due)):
		case <-ctx.Done():
			return nil
		}
		<-rested
	}
}

// deliver sends a frame, and reports whether the tab then asked for another.
func (s socket) deliver(ctx context.Context, frame []byte) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if s.conn.Write(ctx, websocket.MessageText, frame) != nil {
		return false
	}
	select {
	case <-s.asked:
		return true
	case <-ctx.Done():
		return false
	}
}
