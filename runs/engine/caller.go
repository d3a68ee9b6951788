package engine

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/agents"
	"pitwall/agents/pi"
	"pitwall/agents/proc"
	"pitwall/gitiso/git"
	"pitwall/runs"
)

// Caller is who asks. It lives in memory only, because its environment holds secrets.
// The zero value is a person at the dashboard.
type Caller struct {
	// Session is the parent's session, and Pi tells apart the pi processes that have it open. Both are empty for a person.
	Session string `json:"session"`
	Pi      string `json:"pi"`
	Cwd     string `json:"cwd"`
	// Key is the same when a request is sent again.
	Key string `json:"-"`
	// Env is the server's own when absent.
	Env []string `json:"env"`
	// Facts are those of the pi on Env's PATH when absent.
	Facts *pi.Facts `json:"facts"`
	// Conducts is true for a workflow, which takes the result of a step that it resumes.
	Conducts bool `json:"-"`
	// loan is set when the caller is a run that consults.
	loan *loan
}

// Attach lets a person resume a connected parent's runs with that parent's environment and model.
// With warm, it also gets a place ready for the parent's children.
func (e *Engine) Attach(c Caller, warm bool) (detach func()) {
	e.parents.Store(c.Session, &c)
	release := func() {}
	if dir, err := c.Resolve(""); warm && err == nil && len(c.Facts.Argv) > 0 {
		release = e.Place.Warm(pi.Spec{Parent: *c.Facts, Env: e.childEnv(c), Dir: dir, InheritTrust: true})
	}
	return func() {
		e.parents.CompareAndDelete(c.Session, &c)
		release()
	}
}

// childEnv gives the environment for a caller's children and git commands. It is sorted and names each variable
// once, so that callers with the same variables share what is kept warm for them.
func (e *Engine) childEnv(c Caller) []string {
	if c.Env == nil {
		c.Env = os.Environ()
	}
	env := slices.DeleteFunc(git.CleanEnv(c.Env), func(entry string) bool {
		return strings.Contains(entry, e.Token) || strings.HasPrefix(entry, proc.TagVar+"=")
	})
	env = (&exec.Cmd{Env: append(env, "PI_CODING_AGENT_DIR="+e.AgentDir)}).Environ()
	slices.Sort(env)
	return env
}

// refuseChild stops a child that calls the pitwall command from its shell.
func (e *Engine) refuseChild(c Caller, deed string) error {
	if strings.HasPrefix(proc.Getenv(c.Env, proc.TagVar), e.Store.ID+"-") {
		return runs.Errorf(runs.Refused, "A sub-agent cannot %s. Do what you can without, and say in your answer what is left.", deed)
	}
	return nil
}

// know fills in the caller's environment and facts, and refuses a caller that can have no children.
func (e *Engine) know(ctx context.Context, c Caller) (Caller, error) {
	if err := e.refuseChild(c, "start runs"); err != nil {
		return c, err
	}
	c.Env = e.childEnv(c)
	if c.Facts == nil {
		facts, err := e.prober.Facts(ctx, c.Cwd, c.Env, true)
		if err != nil {
			return c, err
		}
		c.Facts = &facts
	}
	return c, checkFacts(*c.Facts)
}

func checkFacts(facts pi.Facts) error {
	if len(facts.Argv) == 0 {
		return runs.Errorf(runs.Invalid, "The caller's facts name no pi program. Leave facts out to use the pi on PATH.")
	}
	if len(facts.Models) == 0 {
		return runs.Errorf(runs.Refused, "pi has no model with credentials. Open pi and use /login, or set a provider's API key, then try again.")
	}
	return nil
}

// Facts tells what pi offers to a person at the dashboard.
func (e *Engine) Facts(ctx context.Context) (pi.Facts, error) {
	home, _ := os.UserHomeDir()
	facts, err := e.prober.Facts(ctx, home, e.childEnv(Caller{}), false)
	if err != nil {
		return facts, err
	}
	return facts, checkFacts(facts)
}

// Tier gives the model of the role's tier: by the project's .env, or else by that of the caller's home.
func (c Caller) Tier(role agents.Role, project string) (runs.Wish, error) {
	home, _ := os.UserHomeDir()
	return role.TierWish(project, cmp.Or(proc.Getenv(c.Env, "HOME"), home))
}

// Resolve gives the real path of a directory that the caller named.
func (c Caller) Resolve(dir string) (string, error) {
	if rest, ok := strings.CutPrefix(dir, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, _ := os.UserHomeDir()
		dir = home + rest
	}
	if !filepath.IsAbs(dir) {
		if !filepath.IsAbs(c.Cwd) {
			return "", runs.FieldErrorf("cwd", "Name the directory to work in by its full path.")
		}
		dir = filepath.Join(c.Cwd, dir)
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil || !isDir(resolved) {
		return "", runs.FieldErrorf("cwd", "There is no directory %s. Name one that exists.", runs.Line(dir, 300))
	}
	return resolved, nil
}
