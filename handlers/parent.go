package handlers

import (
	"context"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"pitwall/agents"
	"pitwall/agents/pi"
	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/runs/feed"
	"pitwall/runs/outbox"
	"pitwall/storage/config"
)

const (
	anyChange = feed.Stored | feed.Streamed
	// newsInterval is the least time between two looks at the runs for one listener.
	newsInterval = 50 * time.Millisecond
	// boardDelay spares pi the drawing of a run that is over at once.
	boardDelay = 200 * time.Millisecond
	// exitPatience is how long a pi whose stream has closed is watched, to tell an exit from a reload.
	exitPatience = 10 * time.Second
)

// parentRoutes are for the extension alone, and change with it.
func (s *Server) parentRoutes(r chi.Router) {
	r.Post("/listen", s.listen)
	r.Post("/briefing", endpoint(s.briefing))
	r.Post("/tool", endpoint(s.callTool))
	r.Post("/await", endpoint(func(r *http.Request, p parent) (outcome, error) {
		ids, err := s.await(r.Context(), p.wait)
		if err != nil {
			return outcome{}, err
		}
		return s.collect(r.Context(), p, ids)
	}))
	r.Post("/take", endpoint(func(r *http.Request, p parent) (outbox.Delivery, error) {
		return s.Outbox.Take(r.Context(), p.Reader, p.IDs)
	}))
	r.Post("/acknowledge", endpoint(func(_ *http.Request, p parent) (none, error) {
		return none{}, s.Outbox.Acknowledge(p.Reader, p.IDs)
	}))
	r.Post("/command", s.runCommand)
	r.Post("/answer", endpoint(s.answerQuestion))
}

// parent is what the extension says with a request.
type parent struct {
	Reader outbox.Reader `json:"reader"`
	Env    []string      `json:"env"`
	Facts  pi.Facts      `json:"facts"`
	Key    string        `json:"key"`
	Cwd    string        `json:"cwd"`
	// HasUI is false in print and JSON mode, where pi exits after its turn and no follow-up can reach it.
	HasUI bool     `json:"hasUI"`
	IDs   []string `json:"ids"`
	wait
}

func (p parent) caller() engine.Caller {
	return engine.Caller{Session: p.Reader.Session, Pi: p.Reader.Pi, Cwd: p.Facts.Cwd, Key: p.Key, Env: p.Env, Facts: &p.Facts}
}

type news struct {
	Board     *board       `json:"board,omitempty"`
	Mail      *outbox.Mail `json:"mail,omitempty"`
	Directive string       `json:"directive,omitempty"`
	Roles     []string     `json:"roles,omitempty"`
	Warnings  []string     `json:"warnings,omitempty"`
	Notice    string       `json:"notice,omitempty"`
	Farewell  *string      `json:"farewell,omitempty"`
	Closed    bool         `json:"closed,omitempty"`
}

// listen streams a session's runs and mail for as long as its pi is there.
func (s *Server) listen(w http.ResponseWriter, r *http.Request) {
	var p parent
	if err := decode(r.Body, &p); err != nil {
		fail(w, r, err)
		return
	}
	ctx, send := r.Context(), stream(w)
	changed, stop := s.Engine.Feed.Listen(anyChange)
	defer stop()
	defer s.noticeExit(p)
	defer s.Outbox.Join(p.Reader)()
	greeting := s.greet(ctx, p)
	// A pi in print mode is often one of many in a script, and seldom delegates.
	defer s.Engine.Attach(p.caller(), p.HasUI && greeting.Directive != "" && p.Facts.Rival == nil)()

	_ = send(greeting)
	var last news
	for {
		latest, recheck, err := s.news(ctx, p)
		if err != nil {
			latest = news{Notice: "Pitwall: " + err.Error()}
		}
		if !reflect.DeepEqual(latest, last) && send(latest) != nil {
			return
		}
		last = latest
		if !s.pause(ctx, changed, recheck) {
			_ = send(news{Closed: !s.Replaced()})
			return
		}
	}
}

// pause waits for a change or for the alarm, but at least newsInterval. It reports false when there is no point in going on.
func (s *Server) pause(ctx context.Context, changed <-chan struct{}, alarm <-chan time.Time) bool {
	rested := time.After(newsInterval)
	select {
	case <-changed:
	case <-alarm:
	case <-ctx.Done():
		return false
	case <-s.Closing:
		return false
	}
	<-rested
	return true
}

func (s *Server) greet(ctx context.Context, p parent) news {
	var notices []string
	if p.Facts.Rival != nil {
		notices = append(notices, p.Facts.Rival.Complaint())
	}
	directive, roles, err := s.directive(ctx, p.Facts.Cwd)
	if err != nil {
		notices = append(notices, err.Error())
	}
	if records, _ := s.Engine.Recoveries(ctx, ""); len(records) > 0 {
		notices = append(notices, describeRecords(records))
	}
	return news{Directive: directive, Roles: roles, Notice: runs.Plain(strings.Join(notices, "\n"))}
}

// directive also gives the names of the roles, for completion.
func (s *Server) directive(ctx context.Context, cwd string) (text string, roles []string, err error) {
	roster, err := s.Engine.Roster(ctx, cwd, "")
	enabled := roster.Enabled()
	for _, role := range enabled {
		roles = append(roles, role.Name)
	}
	return agents.Directive(enabled), roles, err
}

func describeRecords(records []runs.Recovery) string {
	names := make([]string, len(records))
	for i, record := range records {
		names[i] = fmt.Sprintf("#%d (%s)", record.Run, record.Reason)
	}
	return fmt.Sprintf("Pitwall has %s with edits that did not land: %s. `pitwall recovery` lists them.",
		runs.Count(len(records), "recovery record"), runs.Some(names, 5))
}

func (s *Server) liveOf(session string) []runs.View {
	return slices.DeleteFunc(s.Engine.Live(), func(v runs.View) bool { return v.Parent != session })
}

func (s *Server) news(ctx context.Context, p parent) (n news, recheck <-chan time.Time, err error) {
	live := s.liveOf(p.Reader.Session)
	mail, err := s.Outbox.Check(ctx, p.Reader, len(live) > 0)
	shown := slices.DeleteFunc(slices.Clone(live), func(v runs.View) bool { return time.Since(v.CreatedAt) < boardDelay })
	if len(shown) < len(live) {
		recheck = time.After(newsInterval)
	} else if !mail.Recheck.IsZero() {
		recheck = time.After(time.Until(mail.Recheck))
	}
	n = news{Board: new(newBoard(shown)), Mail: &mail, Farewell: new(s.farewell(p, live))}
	for _, v := range live {
		if v.Warning != "" && !slices.Contains(n.Warnings, v.Warning) {
			n.Warnings = append(n.Warnings, v.Warning)
		}
	}
	return n, recheck, err
}

// farewell is what pi prints if it quits now.
func (s *Server) farewell(p parent, live []runs.View) string {
	// In print mode pi waits for a plan, and then quits before it can hear that the last task has ended.
	live = slices.DeleteFunc(slices.Clone(live), func(v runs.View) bool { return !p.HasUI && v.Orders.Contract != nil })
	if len(live) == 0 {
		return ""
	}
	fate := "will go on"
	if settings, _ := s.Engine.Settings(); settings.OnParentExit == config.ExitPark {
		fate = "will be parked"
	}
	return fmt.Sprintf("Pitwall: %s %s. Results wait until you open this session again; `pitwall ls` shows the runs.", runs.Count(len(live), "sub-agent run"), fate)
}

// noticeExit parks a parent's runs, if the settings say so, once its pi is seen to have gone.
func (s *Server) noticeExit(p parent) {
	if settings, _ := s.Engine.Settings(); settings.OnParentExit != config.ExitPark {
		return
	}
	for deadline := time.Now().Add(exitPatience); time.Now().Before(deadline) && len(s.Outbox.Present(p.Reader.Session)) == 0; {
		if !outbox.Alive(p.Reader.Pi) {
			s.Flows.ParkAll(context.Background(), p.Reader.Pi)
			return
		}
		select {
		case <-time.After(newsInterval):
		case <-s.Closing:
			return
		}
	}
}

// briefing is what the model is told before a turn.
type briefing struct {
	Directive string   `json:"directive"`
	Roles     []string `json:"roles"`
	Records   string   `json:"records"`
	Due       []string `json:"due"`
}

func (s *Server) briefing(r *http.Request, p parent) (b briefing, err error) {
	if b.Directive, b.Roles, err = s.directive(r.Context(), p.Cwd); err != nil {
		return b, err
	}
	if records, _ := s.Engine.Recoveries(r.Context(), s.Engine.Root(r.Context(), p.Cwd)); len(records) > 0 {
		b.Records = describeRecords(records) + " Mention this to the user if it bears on their request."
	}
	mail, err := s.Outbox.Check(r.Context(), p.Reader, false)
	b.Due = mail.Due
	return b, err
}
