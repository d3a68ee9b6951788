package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"pitwall/agents/proc"
	"pitwall/handlers"
	"pitwall/runs/engine"
)

const (
	logName    = "server.log"
	maxLog     = 4 << 20
	startLimit = 30 * time.Second
)

// direct never uses a proxy, which would be handed the token and the caller's environment.
var direct = &http.Client{Transport: &http.Transport{}}

// client speaks to one server's API.
type client struct {
	home    home
	address address
}

// refusalError is an answer from the server, as opposed to a failure to reach it.
type refusalError struct{ handlers.Failure }

func (e refusalError) Error() string { return e.Failure.Error }

func pause(ctx context.Context) error {
	select {
	case <-time.After(4 * time.Millisecond):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// connect finds the server, and starts one when there is none or an older one makes way.
func connect(ctx context.Context) (client, error) {
	h, err := findHome()
	if err != nil {
		return client{}, err
	}
	self, err := ownBinary()
	if err != nil {
		return client{}, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, startLimit, fmt.Errorf(
		"the server has not answered within %s. See %s; its process id is in %s", startLimit, h.data(logName), h.addressFile()))
	defer cancel()
	var starting <-chan error
	for {
		if served := h.served(); !served && starting == nil {
			if starting, err = startServer(h, self); err != nil {
				return client{}, err
			}
		} else if a, ok := h.address(); served && ok {
			var welcome handlers.Welcome
			c := client{h, a}
			if c.send(ctx, http.MethodPost, "hello", "", handlers.Hello{Built: self.built}, &welcome) == nil && !welcome.MakingWay {
				return c, nil
			}
		}
		select {
		case err := <-starting:
			if starting = nil; err != nil {
				return client{}, err
			}
		default:
		}
		if err := pause(ctx); err != nil {
			return client{}, err
		}
	}
}

// startServer starts a detached server. The channel gets an error if that gives up, and nil if it ends in any other way.
func startServer(h home, self binary) (<-chan error, error) {
	if err := h.prepare(); err != nil {
		return nil, err
	}
	var logged int64
	if info, err := os.Stat(h.data(logName)); err == nil && info.Size() < maxLog {
		logged = info.Size()
	} else {
		_ = os.Rename(h.data(logName), h.data(logName+".1"))
	}
	log, err := os.OpenFile(h.data(logName), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, h.explain(err)
	}
	defer log.Close()
	server := exec.Command(self.path, "serve", "--detached")
	server.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, proc.TagVar+"=") }), "PI_CODING_AGENT_DIR="+string(h))
	server.Dir, server.Stdout, server.Stderr = h.data(), log, log
	proc.Detach(server)
	if err := server.Start(); err != nil {
		return nil, fmt.Errorf("start the server: %w", err)
	}
	ended := make(chan error, 1)
	go func() {
		if _ = server.Wait(); server.ProcessState.ExitCode() <= 0 {
			ended <- nil
			return
		}
		text, _ := os.ReadFile(h.data(logName))
		_, reason, _ := bytes.Cut(text[min(logged, int64(len(text))):], []byte("pitwall: "))
		if reason, _, _ = bytes.Cut(reason, []byte("\npitwall: ")); len(reason) == 0 {
			ended <- fmt.Errorf("the server did not start, and its log %s does not say why. The disk may be full; `pitwall serve` shows the cause", h.data(logName))
			return
		}
		ended <- errors.New(string(bytes.TrimSpace(reason)))
	}()
	return ended, nil
}

// open makes a call, and gives the body of an answer that is no refusal.
func (c client) open(ctx context.Context, method, path, key string, in any) (io.ReadCloser, error) {
	var body bytes.Buffer
	if in != nil {
		_ = json.NewEncoder(&body).Encode(in)
	}
	request, err := http.NewRequestWithContext(ctx, method, c.address.URL+"/api/v1/"+path, &body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.address.Token)
	request.Header.Set(handlers.KeyHeader, key)
	response, err := direct.Do(request)
	if err != nil {
		return nil, err
	} else if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusServiceUnavailable {
		return nil, errors.New("the server is being replaced")
	}
	refusal := refusalError{handlers.Failure{Error: "the server answered " + response.Status}}
	_ = json.NewDecoder(response.Body).Decode(&refusal.Failure)
	return nil, refusal
}

func (c client) send(ctx context.Context, method, path, key string, in, out any) error {
	body, err := c.open(ctx, method, path, key, in)
	if err != nil {
		return err
	}
	defer body.Close()
	if out == nil {
		return nil
	}
	return json.NewDecoder(body).Decode(out)
}

// ask makes one call of the API, and repeats it under the same key if the server dies meanwhile. Without a body it is a GET.
func ask[T any](ctx context.Context, path string, body any) (out T, err error) {
	method, key := http.MethodGet, rand.Text()
	if body != nil {
		method = http.MethodPost
	}
	for range 5 {
		var c client
		if c, err = connect(ctx); err != nil {
			return out, err
		}
		err = c.send(ctx, method, path, key, body, &out)
		if _, refused := errors.AsType[refusalError](err); err == nil || refused || ctx.Err() != nil {
			break
		}
	}
	return out, err
}

// caller is the person at this terminal.
func caller() engine.Caller {
	cwd, _ := os.Getwd()
	return engine.Caller{Cwd: cwd, Env: os.Environ()}
}

func connectCommand() *cobra.Command {
	return &cobra.Command{
		Use: "connect", Short: "Start the server if need be, and print its address for the extension", Hidden: true, Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := connect(cmd.Context())
			if err != nil {
				return err
			}
			return printJSON(c.address)
		},
	}
}
