//go:build !linux

package git

import "syscall"

func tether() *syscall.SysProcAttr { return nil }
