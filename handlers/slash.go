package handlers

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"slices"

	"pitwall/runs"
)

// slashCall is a slash command that a person typed in pi.
type slashCall struct {
	parent
	Command string `json:"command"`
	Args    string `json:"args"`
	// Conversation is the end of the session, for the commands that ask for it.
	Conversation string `json:"conversation"`
}

// Step is one line of a command's answer: something to show, or a question to put.
type Step struct {
	Say   string    `json:"say,omitempty"`
	Error string    `json:"error,omitempty"`
	Ask   *question `json:"ask,omitempty"`
	// Done ends a command that has succeeded.
	Done bool `json:"done,omitempty"`
}

type question struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Options []string `json:"options"`
	// Fork asks nobody: pi is to fork its session, and answer with the new one's id.
	Fork bool `json:"fork,omitempty"`
}

// talk is a command's exchange with the person at a pi.
type talk struct {
	*Server
	slashCall
	send func(any) error
}

var errCancelled = errors.New("cancelled")

func (s *Server) runCommand(w http.ResponseWriter, r *http.Request) {
	t := talk{Server: s}
	if err := decode(r.Body, &t.slashCall); err != nil {
		fail(w, r, err)
		return
	}
	t.send = stream(w)
	var err error
	switch t.Command {
	case "subagents":
		err = t.subagents(r.Context())
	case "subagents-setup":
		err = t.setUp(r.Context())
	case "run-agent":
		err = t.runAgent(r.Context())
	case "run-plan":
		err = t.runPlan(r.Context())
	case "skill:squash":
		err = t.squash(r.Context())
	default:
		err = t.slashDelivery(r.Context())
	}
	t.end(r, err)
}

func (t talk) end(r *http.Request, err error) {
	last := Step{Done: true}
	if err != nil && !errors.Is(err, errCancelled) {
		_, failure := explain(r, err)
		last = Step{Error: failure.Error}
	}
	_ = t.send(last) // the person has left
}

func (t talk) say(text string) error { return t.send(Step{Say: runs.Plain(text) + "\n"}) }

// choose gives the index of the option that the person picks, or errCancelled.
func (t talk) choose(ctx context.Context, title string, options ...string) (int, error) {
	if !t.HasUI {
		return 0, runs.Errorf(runs.Refused, "/%s asks questions, so it needs an interactive pi.", t.Command)
	}
	q := question{Title: runs.Plain(title)}
	for _, option := range options {
		q.Options = append(q.Options, runs.Plain(option))
	}
	if index := slices.Index(q.Options, t.ask(ctx, q)); index >= 0 {
		return index, nil
	}
	return 0, errCancelled
}

// ask gives the answer to a question, or nothing if none comes.
func (t talk) ask(ctx context.Context, q question) string {
	q.ID = rand.Text()
	answer := make(chan string, 1)
	t.questions.Store(q.ID, answer)
	defer t.questions.Delete(q.ID)
	if err := t.send(Step{Ask: &q}); err != nil {
		return ""
	}
	select {
	case choice := <-answer:
		return choice
	case <-ctx.Done():
	case <-t.Closing:
	}
	return ""
}

// Answer is the option that a person chose for a question.
type Answer struct {
	ID     string `json:"id"`
	Choice string `json:"choice"`
}

func (s *Server) answerQuestion(_ *http.Request, a Answer) (none, error) {
	if answer, open := s.questions.LoadAndDelete(a.ID); open {
		answer.(chan string) <- a.Choice
	}
	return none{}, nil
}
