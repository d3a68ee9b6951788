package proc

import (
	"fmt"
	"hash/fnv"

	"github.com/shirou/gopsutil/v4/process"
	"golang.org/x/sys/unix"
)

// A daemon can clear its environment, or overwrite it with its title. Resource limits are
// inherited through both, and Linux has not enforced RLIMIT_LOCKS since 2.4, so that limit carries
// a hash of the tag as well.
func markOf(tag string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(tag))
	return hash.Sum64()>>4 | 1<<60
}

// Mark tags a running process, and what it starts from now on, where the system has a way.
func Mark(pid int, tag string) {
	// Where the hard limit is finite this fails, and the environment is the only tag.
	_ = unix.Prlimit(pid, unix.RLIMIT_LOCKS, &unix.Rlimit{Cur: markOf(tag), Max: unix.RLIM_INFINITY}, nil)
}

func carries(p *process.Process, tag string) bool {
	var limit unix.Rlimit
	if unix.Prlimit(int(p.Pid), unix.RLIMIT_LOCKS, nil, &limit) != nil {
		return false // gone, or not ours to kill
	}
	return limit.Cur == markOf(tag) || inEnvironment(p, tag)
}

// MarkingCommand is a line that makes a shell do to itself what Mark does.
func MarkingCommand(tag string) string {
	return fmt.Sprintf("ulimit -S -x %d 2>/dev/null", markOf(tag))
}
