package engine

// Vouch gives the real directory and the environment of a caller who asks for what only a person may.
func (e *Engine) Vouch(c Caller, deed string) (dir string, env []string, err error) {
	if err := e.refuseChild(c, deed); err != nil {
		return "", nil, err
	}
	dir, err = c.Resolve("")
	return dir, e.childEnv(c), err
}
