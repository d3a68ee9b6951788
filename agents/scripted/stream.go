package scripted

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"pitwall/runs"
)

const maxRequestBytes = 64 << 20

func (m *Model) complete(w http.ResponseWriter, r *http.Request) {
	at := time.Now()
	var request Request
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err == nil {
		request, err = parseRequest(body, at)
	}
	if err != nil {
		refuse(w, http.StatusBadRequest, "not a chat request: "+err.Error())
		return
	}
	reply := m.admit(request)(r.Context(), request)
	if reply.Status != 0 {
		refuse(w, reply.Status, cmp.Or(reply.Text, http.StatusText(reply.Status)))
		return
	}
	calls, err := m.toolCalls(reply.Calls)
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}

	w.Header().Set("Content-Type", "text/event-stream")
	out := stream{w: w, model: request.Model}
	out.delta(object{"role": "assistant"})
	out.words(r.Context(), "reasoning_content", reply.Thinking, reply.Pace)
	out.words(r.Context(), "content", reply.Text, reply.Pace)
	finish := "stop"
	if len(calls) > 0 {
		out.delta(object{"tool_calls": calls})
		finish = "tool_calls"
	}
	if reply.Cut || r.Context().Err() != nil {
		_ = out.flush() // the socket is dropped either way
		panic(http.ErrAbortHandler)
	}

	// The charge comes first, so that whoever sees pi finish finds it in Served.
	usage := *cmp.Or(reply.Usage, &runs.Usage{Input: 1000, Output: 100})
	m.charge(request.Script, usage)
	if out.end(finish, usage) != nil {
		m.charge(request.Script, runs.Usage{}.Minus(usage))
	}
}

func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"error": object{"message": message}}) // pi has hung up
}

func (m *Model) toolCalls(calls []Call) ([]object, error) {
	encoded := make([]object, len(calls))
	for i, call := range calls {
		if call.Args == nil {
			call.Args = object{}
		}
		args, err := json.Marshal(call.Args)
		if err != nil {
			return nil, fmt.Errorf("the script's arguments for %s: %w", call.Tool, err)
		}
		encoded[i] = object{
			"index": i, "id": fmt.Sprint("call_", m.callIDs.Add(1)), "type": "function",
			"function": object{"name": call.Tool, "arguments": string(args)},
		}
	}
	return encoded, nil
}

// stream writes server-sent events. A failed write shows at the next flush.
type stream struct {
	w     http.ResponseWriter
	model string
}

func (s stream) event(choice, usage object) {
	chunk, _ := json.Marshal(object{ // of strings and numbers only
		"id": "scripted", "object": "chat.completion.chunk", "model": s.model, "choices": []object{choice}, "usage": usage,
	})
	fmt.Fprintf(s.w, "data: %s\n\n", chunk)
}

func (s stream) delta(delta object) { s.event(object{"index": 0, "delta": delta}, nil) }

func (s stream) flush() error { return http.NewResponseController(s.w).Flush() }

func (s stream) words(ctx context.Context, field, text string, pace time.Duration) {
	if text == "" {
		return
	}
	if pace <= 0 {
		s.delta(object{field: text})
		return
	}
	for i, word := range strings.SplitAfter(text, " ") {
		if i > 0 {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pace):
			}
		}
		if s.delta(object{field: word}); s.flush() != nil {
			return
		}
	}
}

func (s stream) end(finish string, u runs.Usage) error {
	s.event(object{"index": 0, "delta": object{}, "finish_reason": finish}, object{
		"prompt_tokens":         u.Input + u.CacheRead + u.CacheWrite,
		"prompt_tokens_details": object{"cached_tokens": u.CacheRead, "cache_write_tokens": u.CacheWrite},
		"completion_tokens":     u.Output,
		"total_tokens":          u.Tokens(),
	})
	fmt.Fprint(s.w, "data: [DONE]\n\n")
	return s.flush()
}
