package proc

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// grace is how long a process has to clean up, as git does with its lock files.
const grace = 2 * time.Second

// Script gives the command that runs a project's command line.
func Script(line string) *exec.Cmd {
	return exec.Command(shell[0], append(slices.Clone(shell[1:]), line)...)
}

// Attend runs a person's program to its end, with no terminal to prompt on. Only if the context ends does it end
// what the program has started, since that may be meant to stay: a key agent, or a server that was deployed.
func Attend(ctx context.Context, cmd *exec.Cmd, tag string) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := Start(cmd, tag); err != nil {
		return err
	}
	cmd.WaitDelay = grace // what it printed last must not be lost on a busy machine
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	var err error
	select {
	case err = <-ended:
	case <-ctx.Done():
		End(tag)
		if err = <-ended; err != nil {
			return context.Cause(ctx)
		}
	}
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	return err
}

// End asks every process that carries the tag to exit, and kills those that have not after a moment.
func End(tag string) {
	asked := map[int32]bool{}
	for deadline := time.Now().Add(grace); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		left := Living(tag)
		if len(left) == 0 {
			break
		}
		for _, p := range left {
			asked[p.Pid] = asked[p.Pid] || p.Terminate() == nil
		}
	}
	Sweep(tag)
}

// Living is Tagged without the processes that have ended and only wait to be reaped.
func Living(tag string) []*process.Process {
	return slices.DeleteFunc(Tagged(tag), func(p *process.Process) bool {
		status, _ := p.Status()
		return slices.Contains(status, process.Zombie)
	})
}
