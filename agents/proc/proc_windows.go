package proc

import (
	"os/exec"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

var shell = []string{"cmd.exe", "/c"}

// Detach gives the command a process group of its own, with no window.
func Detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

func sameName(a, b string) bool { return strings.EqualFold(a, b) }
