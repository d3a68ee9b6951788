//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

var shell = []string{"/bin/sh", "-c"}

// Detach gives the command a session of its own, with no terminal.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func sameName(a, b string) bool { return a == b }
