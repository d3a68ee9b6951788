// Package git is the only place that runs the git binary. It runs the git of the caller's own PATH, out of reach
// of hooks and of the settings that change what plumbing does, and turns every failing exit status into an error.
// Only AsUser, for what a person asks by name, leaves their hooks and settings in force.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"pitwall/runs"
)

// settings override the user's on every call.
var settings = []string{
	"core.hooksPath=" + os.DevNull,
	"core.fsmonitor=false",
	"core.splitIndex=false", // writing a private index would expire the shared part of the real one
	"core.ignoreStat=false",
	"core.safecrlf=false",
	"core.quotePath=false",
	"index.sparse=false",
	"submodule.recurse=false",
	"gc.auto=0",
	"maintenance.auto=false",
	"diff.suppressBlankEmpty=false",
	"merge.renames=true",
	"merge.directoryRenames=false",
	"merge.conflictStyle=merge",
	"merge.default=text",
}

// Git runs git in one directory. Its methods return changed copies, so a value can be shared.
type Git struct {
	binary, dir string
	env         []string
	settings    []string
}

// New finds git on the PATH of env, to be run in dir with that environment.
func New(dir string, env []string) (Git, error) {
	binary, err := find(env)
	if err != nil {
		return Git{}, err
	}
	env = slices.DeleteFunc(CleanEnv(env), func(entry string) bool { return named(entry, reinterpreting) })
	g := Git{binary: binary, dir: dir, env: env, settings: settings}
	return g.Env("GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "GIT_NO_REPLACE_OBJECTS=1"), nil
}

// In runs in another directory.
func (g Git) In(dir string) Git {
	g.dir = dir
	return g
}

// Env adds NAME=value variables.
func (g Git) Env(variables ...string) Git {
	g.env = slices.Concat(g.env, variables)
	return g
}

// Config adds key=value settings.
func (g Git) Config(pairs ...string) Git {
	g.settings = slices.Concat(g.settings, pairs)
	return g
}

// Index uses that file in place of the repository's own index.
func (g Git) Index(path string) Git { return g.Env("GIT_INDEX_FILE=" + path) }

// Error is an exit status other than zero.
type Error struct {
	Command string
	Status  int
	Stderr  string
}

func (e *Error) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("git %s: exit status %d", e.Command, e.Status)
	}
	return fmt.Sprintf("git %s: %s", e.Command, e.Stderr)
}

// Exited tells whether err is git ending with that status.
func Exited(err error, status int) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Status == status
}

// Stream runs git between stdin and stdout, either of which may be nil.
func (g Git) Stream(ctx context.Context, stdin io.Reader, stdout io.Writer, args ...string) error {
	var all []string
	for _, pair := range g.settings {
		all = append(all, "-c", pair)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, g.binary, append(all, args...)...)
	cmd.Dir, cmd.Env = g.dir, g.env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &stderr
	// On TERM git removes its lock files; the kill follows after WaitDelay.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 2 * time.Second
	cmd.SysProcAttr = tether()
	runtime.LockOSThread() // the tether is to this thread, which must outlive git
	err := cmd.Run()
	runtime.UnlockOSThread()
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return fmt.Errorf("git %s: %w", args[0], ctx.Err())
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &Error{args[0], exit.ExitCode(), strings.TrimSpace(runs.Plain(runs.Tail(stderr.String(), 2000)))}
	}
	return fmt.Errorf("git %s: %w", args[0], err)
}

// Run gives git's output without its last newline, also when git fails.
func (g Git) Run(ctx context.Context, args ...string) (string, error) {
	return g.Feed(ctx, nil, args...)
}

// Feed is Run with records on stdin, each ended by NUL, so that no list is too long for a command line.
func (g Git) Feed(ctx context.Context, records []string, args ...string) (string, error) {
	var stdin io.Reader
	if len(records) > 0 {
		stdin = strings.NewReader(strings.Join(records, "\x00") + "\x00")
	}
	var stdout strings.Builder
	err := g.Stream(ctx, stdin, &stdout, args...)
	return strings.TrimSuffix(stdout.String(), "\n"), err
}

// Records splits the output of a command given -z.
func Records(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}
