package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/charmbracelet/x/ansi"

	"pitwall/runs"
)

const progressEvery = 250 * time.Millisecond

// showProgress keeps one line of a terminal's standard error up to date, until done takes it away. Elsewhere it does nothing.
func showProgress(ctx context.Context, line func(context.Context) string) (done func()) {
	if widthOf(os.Stderr) == 0 || os.Getenv("TERM") == "dumb" {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	cleared := make(chan struct{})
	go func() {
		defer close(cleared)
		defer fmt.Fprint(os.Stderr, "\r"+ansi.EraseLineRight)
		spinner := []rune("⠋⠙⠸⠴⠦⠇")
		for frame, tick := 0, time.Tick(progressEvery); ; frame++ {
			select {
			case <-tick:
			case <-ctx.Done():
				return
			}
			text := fmt.Sprintf("%c %s", spinner[frame%len(spinner)], line(ctx))
			fmt.Fprint(os.Stderr, "\r"+runs.Line(text, widthOf(os.Stderr)-1)+ansi.EraseLineRight)
		}
	}()
	return func() { cancel(); <-cleared }
}

// awaitResult waits for the result of the run or workflow at the API's path, and shows meanwhile how that stands.
func awaitResult[T any](ctx context.Context, path string, describe func(T) string) (T, error) {
	defer showProgress(ctx, func(ctx context.Context) string {
		var now T
		h, _ := findHome()
		// Only the wait itself may start a server.
		if a, ok := h.address(); !ok || !h.served() || (client{home: h, address: a}).send(ctx, http.MethodGet, path, "", nil, &now) != nil {
			return "Waiting for the server"
		}
		return describe(now)
	})()
	return ask[T](ctx, path+"/result", nil)
}

func describeRun(v runs.View) string {
	return fmt.Sprintf("#%d %s %s %s %s", v.ID, v.State, v.Elapsed(time.Now()).Round(time.Second), runs.Dollars(v.Usage.Cost), v.Doing())
}
