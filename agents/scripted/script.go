package scripted

import (
	"context"
	"strings"
	"time"

	"pitwall/runs"
)

// Script answers one request. Its context ends when pi hangs up or the model closes.
// It may be called for many conversations at once.
type Script func(ctx context.Context, r Request) Reply

// Request is what pi sent to the model.
type Request struct {
	// Script is the first [[name]] in the user messages, or "".
	Script string
	// Model is the id without the provider, such as "main".
	Model string
	// Turn counts the assistant messages so far.
	Turn   int
	Tools  []string
	System string
	// Messages leave out the system prompt.
	Messages []Message
	// Effort is the reasoning effort, or "" when none was asked for.
	Effort string
	// Bytes is the size of the request's body.
	Bytes int
	At    time.Time
}

// Message is one of "user", "assistant" or "tool".
type Message struct{ Role, Text string }

// Last gives the text of the last message.
func (r Request) Last() string {
	if len(r.Messages) == 0 {
		return ""
	}
	return r.Messages[len(r.Messages)-1].Text
}

// Count gives the number of messages that hold the text.
func (r Request) Count(text string) (n int) {
	for _, m := range r.Messages {
		if strings.Contains(m.Text, text) {
			n++
		}
	}
	return n
}

// Call asks pi to run a tool. Args must encode as a JSON object; nil is an empty one.
type Call struct {
	Tool string
	Args any
}

// Reply is the model's answer.
type Reply struct {
	Text, Thinking string
	Calls          []Call
	// Status, when set, makes the reply an HTTP error with Text as its message.
	Status int
	// Usage gives the tokens; its cost is not read. Nil is 1,000 in and 100 out.
	Usage *runs.Usage
	// Pace is the time between streamed words. Zero sends them all at once.
	Pace time.Duration
	// Cut drops the socket after the text, before the reply is complete.
	Cut bool
}
