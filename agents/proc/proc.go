// Package proc starts programs for a run under a tag, and later ends every process that carries
// the tag, however far it has detached itself.
package proc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"pitwall/runs"
)

// TagVar is the environment variable that holds the tag. The extension does nothing in a pi that has it.
const TagVar = "PITWALL_RUN"

// Start starts the command under the tag, in a process group of its own, so that Ctrl-C in the
// server's terminal misses it.
func Start(cmd *exec.Cmd, tag string) error {
	cmd.Env = append(slices.Clip(cmd.Env), TagVar+"="+tag)
	cmd.WaitDelay = 200 * time.Millisecond // a detached descendant may hold the pipes for ever
	Detach(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	Mark(cmd.Process.Pid, tag)
	return nil
}

// Tagged lists the other processes that carry the tag.
func Tagged(tag string) []*process.Process {
	pids, _ := process.Pids()
	var found []*process.Process
	for _, pid := range pids {
		if p := (&process.Process{Pid: pid}); int(pid) != os.Getpid() && carries(p, tag) {
			found = append(found, p)
		}
	}
	return found
}

func inEnvironment(p *process.Process, tag string) bool {
	env, _ := p.Environ()
	return slices.Contains(env, TagVar+"="+tag)
}

// Sweep kills every process that carries the tag, and those that they fork meanwhile.
func Sweep(tag string) {
	killed := map[int32]bool{}
	for before := -1; len(killed) > before; {
		before = len(killed)
		for _, p := range Tagged(tag) {
			if !killed[p.Pid] && p.Kill() == nil {
				killed[p.Pid] = true
			}
		}
	}
}

// Shell runs a project's command line to its end, and leaves nothing of it running. Its error ends
// with the last of what the command printed.
func Shell(ctx context.Context, tag, dir string, env []string, line string) error {
	var output Tail
	cmd := exec.CommandContext(ctx, shell[0], append(shell[1:], line)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, env, &output, &output
	if err := Start(cmd, tag); err != nil {
		return err
	}
	defer Sweep(tag)
	err := cmd.Wait()
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return output.Explain(err)
}

// Getenv reads a variable from an environment other than ours.
func Getenv(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if key, value, _ := strings.Cut(entry, "="); sameName(key, name) {
			return value
		}
	}
	return ""
}

// Find looks for a program on the PATH of the given environment.
func Find(program string, env []string) (string, bool) {
	for _, dir := range filepath.SplitList(Getenv(env, "PATH")) {
		if path, err := exec.LookPath(filepath.Join(dir, program)); err == nil && filepath.IsAbs(path) {
			return path, true
		}
	}
	return "", false
}

// Tail is a writer that keeps the last 2 KiB.
type Tail struct {
	mu   sync.Mutex
	text string
}

func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = runs.Tail(t.text+string(p), 2<<10)
	return len(p), nil
}

// Explain adds what was written to the error.
func (t *Tail) Explain(err error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if text := strings.TrimSpace(runs.Plain(t.text)); text != "" {
		return fmt.Errorf("%w: %s", err, text)
	}
	return err
}
