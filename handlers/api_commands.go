package handlers

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/runs/ship"
)

const maxCommandsListed = 200

func (s *Server) commandRoutes(r chi.Router) {
	r.Get("/", endpoint(s.listCommands))
	r.Post("/", s.deliver)
	r.Post("/answer", endpoint(s.answerQuestion))
}

// Errand is a delivery command as `pitwall` gives it.
type Errand struct {
	// Command is its words, such as "openproject info".
	Command string        `json:"command"`
	Args    []string      `json:"args"`
	Caller  engine.Caller `json:"caller"`
	// Asks is true when a person is there to answer.
	Asks bool `json:"asks"`
}

func (s *Server) listCommands(r *http.Request, _ none) ([]runs.CommandRecord, error) {
	limit, limitErr := queryNumber(r, "limit", defaultListed, maxCommandsListed)
	before, beforeErr := queryNumber(r, "before", 0, 1<<53)
	if err := errors.Join(limitErr, beforeErr); err != nil {
		return nil, err
	}
	return s.Engine.Store.Commands(r.Context(), before, int(max(limit, 1)))
}

func (s *Server) deliver(w http.ResponseWriter, r *http.Request) {
	var e Errand
	err := decode(r.Body, &e)
	command, known := ship.Find(e.Command)
	if err == nil && !known {
		err = runs.Errorf(runs.NotFound, "This server has no command %q. If it is older than your pitwall, run `pitwall shutdown` first.", runs.Line(e.Command, 40))
	}
	if err != nil {
		fail(w, r, err)
		return
	}
	t := talk{Server: s, send: stream(w), HasUI: e.Asks}
	t.end(r, t.ship(r.Context(), ship.Request{Command: command, Name: "pitwall " + command.Words, Args: e.Args, Caller: e.Caller}))
}

// slashDelivery is the slash form of any delivery command.
func (t talk) slashDelivery(ctx context.Context) error {
	command, known := ship.Find(t.Command)
	if !known || command.Slash != t.Command {
		return runs.Errorf(runs.NotFound, "This server has no /%s. Use /reload to update the extension.", t.Command)
	}
	if !t.HasUI {
		return runs.Errorf(runs.Refused, "/%s does not run in print or JSON mode. In a script, use `pitwall %s`.", t.Command, command.Words)
	}
	args, err := ship.Split(t.Args)
	if err != nil {
		return err
	}
	c := t.caller()
	// gpg would ask for a passphrase on the terminal that pi is drawing on.
	c.Env = slices.DeleteFunc(c.Env, func(entry string) bool { return strings.HasPrefix(entry, "GPG_TTY=") })
	if err = t.ship(ctx, ship.Request{Command: command, Name: "/" + t.Command, Args: args, Caller: c}); errors.Is(err, ship.ErrDeclined) {
		return t.say(err.Error())
	}
	return err
}

// ship runs a command until it ends, its person leaves or the server exits.
func (t talk) ship(ctx context.Context, request ship.Request) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		select {
		case <-t.Closing:
			cancel(ship.ErrShutDown)
		case <-ctx.Done():
		}
	}()
	request.Show = func(text string) { _ = t.say(text) } // a person who has left cancels the context
	if t.HasUI {
		request.Agrees = func(ctx context.Context, title string) bool {
			choice, _ := t.choose(ctx, title, "No", Yes)
			return choice == 1
		}
	}
	return t.Shipper.Run(ctx, request)
}

// Yes is the answer that lets a delivery command go ahead.
const Yes = "Yes"
