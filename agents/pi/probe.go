package pi

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"pitwall/agents/proc"
	"pitwall/runs"
)

const probeLife = 10 * time.Minute

// Prober learns the facts of the pi on a caller's PATH, for dispatches that no pi makes.
// It remembers them until pi's own files change.
type Prober struct {
	Place    Placement
	AgentDir string
	// Flags are added to pi's command line.
	Flags  []string
	asking singleflight.Group
	known  sync.Map // a hash of all that the facts depend on, to Facts
}

// Facts gives what pi would say of itself if started in dir with this environment.
// With warm, a place for a child starts meanwhile, so that the child need not wait for a second start.
func (p *Prober) Facts(ctx context.Context, dir string, env []string, warm bool) (Facts, error) {
	program, found := proc.Find("pi", env)
	if !found {
		return Facts{}, runs.Errorf(runs.Refused, "pi is not on PATH. Install it with `npm install -g @earendil-works/pi-coding-agent` (Node 26 or later).")
	}
	key := p.key(program, dir, env)
	if facts, ok := p.known.Load(key); ok {
		return facts.(Facts), nil
	}
	facts, err, _ := p.asking.Do(key, func() (any, error) {
		spec := Spec{Parent: Facts{Argv: append([]string{program, ""}, p.Flags...), Cwd: dir}, Env: env, Dir: dir, Tag: "probe-" + rand.Text()}
		if warm {
			defer p.Place.Warm(spec)()
		}
		d, facts, err := boot(context.WithoutCancel(ctx), p.Place, spec, nil)
		if err != nil {
			return Facts{}, runs.Errorf(runs.Refused, "pi does not start: %v\nRun `pi` in %s to see why; if it has no model, use /login there or set a provider's API key.", err, dir)
		}
		_ = d.Close()
		facts.Argv, facts.Cwd = []string{program}, dir
		p.known.Store(key, facts)
		time.AfterFunc(probeLife, func() { p.known.Delete(key) })
		return facts, nil
	})
	return facts.(Facts), err
}

func (p *Prober) key(program, dir string, env []string) string {
	hash := sha256.New()
	fmt.Fprintln(hash, program, dir, strings.Join(env, "\x00"))
	files := []string{program, filepath.Join(dir, ".pi"), filepath.Join(dir, ".pi", "settings.json")}
	for _, name := range []string{"auth.json", "models.json", "settings.json", "trust.json", "mcp.json", "extensions"} {
		files = append(files, filepath.Join(p.AgentDir, name))
	}
	for _, file := range files {
		fmt.Fprintln(hash, stamp(file))
	}
	return string(hash.Sum(nil))
}

// stamp changes when the file does.
func stamp(file string) string {
	info, err := os.Stat(file)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size())
}
