//go:build !linux

package proc

import "github.com/shirou/gopsutil/v4/process"

// Mark tags a running process, and what it starts from now on, where the system has a way.
func Mark(int, string) {}

func carries(p *process.Process, tag string) bool { return inEnvironment(p, tag) }

// MarkingCommand is a line that makes a shell do to itself what Mark does.
func MarkingCommand(string) string { return "" }
