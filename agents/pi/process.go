package pi

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"

	ps "github.com/shirou/gopsutil/v4/process"

	"pitwall/agents/proc"
)

const (
	exitGrace = time.Second      // for each of: the end of input, SIGTERM
	sendLimit = 10 * time.Second // for a pi that has stopped reading
	// orphanGrace is a little more than the extension gives an orphan's last request.
	orphanGrace = 32 * time.Second
)

// process is a running pi that speaks in lines.
type process struct {
	cmd    *exec.Cmd
	stdin  *os.File
	stderr proc.Tail
	// gone is closed when it has exited, its output has been read and all that it started has been swept.
	gone chan struct{}

	mu   sync.Mutex
	tags []string
}

// spawn does not wait for pi to boot. It gives each line of output to see, on a goroutine of its own.
func spawn(argv []string, dir string, env []string, tag string, see func(line []byte)) (*process, error) {
	// Our own pipes, because those of exec.Cmd have no deadlines and are closed by Wait with output unread.
	childIn, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childIn.Close()
	stdout, childOut, err := os.Pipe()
	if err != nil {
		_ = stdin.Close()
		return nil, err
	}
	defer childOut.Close()
	p := &process{cmd: exec.Command(argv[0], argv[1:]...), stdin: stdin, gone: make(chan struct{}), tags: []string{tag}}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = dir, env, childIn, childOut, &p.stderr
	if err := proc.Start(p.cmd, tag); err != nil {
		_ = stdin.Close()
		_ = stdout.Close()
		return nil, fmt.Errorf("start pi: %w", err)
	}
	go func() {
		defer close(p.gone)
		defer stdin.Close()
		defer stdout.Close()
		var reading sync.WaitGroup
		defer reading.Wait()
		reading.Go(func() {
			for line := range lines(bufio.NewReaderSize(stdout, 64<<10)) {
				see(line)
			}
		})
		_ = p.cmd.Wait() // end reports the status
		p.sweep()
		_ = stdout.SetReadDeadline(time.Now().Add(exitGrace)) // in case a process that we may not kill holds the pipe
	}()
	return p, nil
}

// retag makes the process, and what it starts from now on, a run's.
func (p *process) retag(tag string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.tags = append(p.tags, tag)
	proc.Mark(p.cmd.Process.Pid, tag)
}

func (p *process) sweep() {
	p.mu.Lock()
	tags := p.tags
	p.mu.Unlock()
	for _, tag := range tags {
		proc.Sweep(tag)
	}
}

// send writes one line. It is safe for concurrent use, since a file takes one Write at a time.
func (p *process) send(line any) error {
	_ = p.stdin.SetWriteDeadline(time.Now().Add(sendLimit)) // Windows pipes have none
	return json.NewEncoder(p.stdin).Encode(line)
}

// end asks, then insists, and tells how the process went.
func (p *process) end() error {
	_ = p.stdin.Close()
	term := time.AfterFunc(exitGrace, func() { _ = p.cmd.Process.Signal(syscall.SIGTERM) })
	kill := time.AfterFunc(2*exitGrace, p.kill)
	defer term.Stop()
	defer kill.Stop()
	<-p.gone
	return p.stderr.Explain(fmt.Errorf("pi ended (%s)", p.cmd.ProcessState))
}

func (p *process) kill() { _ = p.cmd.Process.Kill() }

// reclaim lets an orphaned pi finish the requests that are already paid for, then sweeps.
func reclaim(ctx context.Context, tag string) {
	ctx, cancel := context.WithTimeout(ctx, orphanGrace)
	defer cancel()
	isPi := func(p *ps.Process) bool {
		title, _ := p.Cmdline() // empty for a zombie
		status, _ := p.Status()
		return (title == "pi" || title == "pi-rpc") && !slices.Contains(status, ps.Stop)
	}
	for ctx.Err() == nil && slices.ContainsFunc(proc.Tagged(tag), isPi) {
		time.Sleep(20 * time.Millisecond) // not our child, so there is nothing to wait on
	}
	proc.Sweep(tag)
}
