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

	"github.com/shirou/gopsutil/v4/process"

	"pitwall/agents/proc"
)

const (
	exitGrace = time.Second      // for each of: the end of input, SIGTERM
	sendLimit = 10 * time.Second // for a child that has stopped reading
	// orphanGrace is a little more than the child extension gives its last request.
	orphanGrace = 32 * time.Second
)

// OwnProcess is the placement that gives each child a `pi --mode rpc` to itself.
type OwnProcess struct {
	// Extension is the path of the child extension.
	Extension string
}

// Open starts the process and does not wait for it to boot.
func (p OwnProcess) Open(_ context.Context, spec Spec) (Child, error) {
	argv := append(spec.commandLine(), "--extension", p.Extension)
	c := &child{cmd: exec.Command(argv[0], argv[1:]...), tag: spec.Tag, records: make(chan Record, 64), exited: make(chan struct{})}
	// Our own pipes, because those of exec.Cmd have no deadlines and are closed by Wait with output unread.
	childIn, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childIn.Close()
	stdout, childOut, err := os.Pipe()
	if err != nil {
		stdin.Close()
		return nil, err
	}
	defer childOut.Close()
	c.stdin = stdin
	c.cmd.Dir, c.cmd.Env, c.cmd.Stdin, c.cmd.Stdout, c.cmd.Stderr = spec.Dir, spec.Env, childIn, childOut, &c.stderr
	if err := proc.Start(c.cmd, spec.Tag); err != nil {
		stdin.Close()
		stdout.Close()
		return nil, fmt.Errorf("start pi: %w", err)
	}
	go c.read(stdout)
	go func() {
		_ = c.cmd.Wait() // Close reports the status
		proc.Sweep(c.tag)
		_ = stdout.SetReadDeadline(time.Now().Add(exitGrace)) // in case a process that we may not kill holds the pipe
		close(c.exited)
	}()
	return c, nil
}

// Warm does nothing.
func (OwnProcess) Warm(Spec) func() { return func() {} }

// Reclaim lets an orphaned pi finish the request that is already paid for, then sweeps.
func (OwnProcess) Reclaim(ctx context.Context, tag string) {
	ctx, cancel := context.WithTimeout(ctx, orphanGrace)
	defer cancel()
	isPi := func(p *process.Process) bool {
		title, _ := p.Cmdline() // empty for a zombie
		return title == "pi" || title == "pi-rpc"
	}
	for ctx.Err() == nil && slices.ContainsFunc(proc.Tagged(tag), isPi) {
		time.Sleep(20 * time.Millisecond) // not our child, so there is nothing to wait on
	}
	proc.Sweep(tag)
}

type child struct {
	cmd     *exec.Cmd
	tag     string
	stdin   *os.File
	stderr  proc.Tail
	records chan Record
	exited  chan struct{}
	closing sync.Once
}

func (c *child) Records() <-chan Record { return c.records }

func (c *child) Send(command any) error {
	_ = c.stdin.SetWriteDeadline(time.Now().Add(sendLimit)) // Windows pipes have none
	return json.NewEncoder(c.stdin).Encode(command)
}

func (c *child) read(stdout *os.File) {
	defer close(c.records)
	defer stdout.Close()
	for line := range lines(bufio.NewReaderSize(stdout, 64<<10)) {
		if record, ok := parseRecord(line); ok {
			c.records <- record
		}
	}
}

func (c *child) Close() error {
	c.closing.Do(func() {
		c.stdin.Close()
		term := time.AfterFunc(exitGrace, func() { _ = c.cmd.Process.Signal(syscall.SIGTERM) })
		kill := time.AfterFunc(2*exitGrace, func() { _ = c.cmd.Process.Kill() })
		defer term.Stop()
		defer kill.Stop()
		for range c.records { //nolint:revive // pi stalls unless its output is drained
		}
		<-c.exited
	})
	return c.stderr.Explain(fmt.Errorf("pi ended (%s)", c.cmd.ProcessState))
}
