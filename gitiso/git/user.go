package git

import "os/exec"

// AsUser gives the command that a person would type: their hooks, signing and settings all apply.
// It opens no editor and no pager. The caller runs it.
func (g Git) AsUser(args ...string) *exec.Cmd {
	cmd := exec.Command(g.binary, args...)
	cmd.Dir, cmd.Env = g.dir, g.Env("GIT_EDITOR=:", "GIT_PAGER=cat").env
	return cmd
}
