package git

import "syscall"

// tether ends git when the server is killed, so that it cannot write into what the next start is cleaning up.
func tether() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM} }
