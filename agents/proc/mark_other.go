//go:build !linux

package proc

import "github.com/shirou/gopsutil/v4/process"

func mark(int, string) {}

func carries(p *process.Process, tag string) bool { return inEnvironment(p, tag) }
