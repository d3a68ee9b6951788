package pi

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"pitwall/agents/proc"
)

const (
	// PlacementVar set to "process" gives each child a new process of its own.
	PlacementVar = "PITWALL_PLACEMENT"

	// maxWarm bounds the hosts and spares together.
	maxWarm = 6
	// A warm process with nothing to do ends after heldLife while its parent is there, and otherwise after idleLife.
	heldLife = 15 * time.Minute
	idleLife = time.Minute
	// shunLife is how long children stay away from hosts of a kind that has failed.
	shunLife = 10 * time.Minute
)

// Pool is the placement that picks the quickest right place for each child: a shared host for one
// with built-in tools only, else a spare process that has already booted, else a new one.
type Pool struct {
	own OwnProcess
	id  string
	// reclaimed gives a channel that is closed once the last server's hosts are gone.
	reclaimed func() <-chan struct{}
	stop      context.CancelFunc
	ending    sync.WaitGroup

	mu      sync.Mutex
	berths  [maxWarm]*berth
	held    map[string]int       // by kinship, the parents that are connected
	shunned map[string]time.Time // by key, or by the tag of a displaced run
	closed  bool
}

// berth is one warm process. Its place in the pool is its tag, so that a later server can find it.
type berth struct {
	key, kin string
	host     *host
	spare    *ownChild
	users    int
	// retired takes no more children, and is evicted with its last.
	retired, evicted bool
	used             time.Time
	timer            *time.Timer
}

// NewPool makes a pool. id tells its processes from those of other data folders.
func NewPool(sources, id string) *Pool {
	ctx, stop := context.WithCancel(context.Background())
	p := &Pool{own: OwnProcess{sources}, id: id, stop: stop, held: map[string]int{}, shunned: map[string]time.Time{}}
	p.reclaimed = sync.OnceValue(func() <-chan struct{} {
		done := make(chan struct{})
		p.ending.Go(func() {
			defer close(done)
			for place := range maxWarm {
				reclaim(ctx, p.tag(place))
			}
		})
		return done
	})
	return p
}

func (p *Pool) tag(place int) string { return fmt.Sprintf("%s-warm%d", p.id, place) }

// kinship is the same for all children of one pi program, as installed now, and one environment and directory.
func (s Spec) kinship() string {
	program := s.Parent.program()
	facts := slices.Concat(program, []string{stamp(program[len(program)-1]), s.home()}, s.Env)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(facts, "\x00"))))
}

func (s Spec) poolable() bool {
	return proc.Getenv(s.Env, PlacementVar) != "process" && runtime.GOOS != "windows"
}

// hostable leaves out children with tools that may lean on their process, and with a key that only a command line can give.
func (s Spec) hostable() bool {
	return !slices.ContainsFunc(s.Tools, func(tool string) bool { return slices.Contains(s.Parent.Added, tool) }) &&
		!slices.Contains(s.Parent.inheritedFlags(), "--api-key")
}

// Open never fails for a reason that a new process would not.
func (p *Pool) Open(ctx context.Context, spec Spec) (Child, error) {
	if spec.Session == "" || !spec.poolable() {
		return p.own.Open(ctx, spec)
	}
	if b := p.boardHost(spec); b != nil {
		child, err := b.host.open(ctx, spec, func(lost bool) { p.leave(b, spec.Tag, lost) })
		if err == nil || ctx.Err() != nil {
			return child, err
		}
		slog.Debug("a child runs in a process of its own", "tag", spec.Tag, "why", err)
	}
	defer p.keepSpare(spec)
	if spare := p.takeSpare(spec); spare != nil {
		if spare.move(ctx, spec) == nil {
			return spare, nil
		}
		_ = spare.Close()
	}
	return p.own.Open(ctx, spec)
}

// Warm starts a host for a parent, and a spare if the parent has tools that its children cannot have in a host.
func (p *Pool) Warm(spec Spec) (release func()) {
	if !spec.poolable() {
		return func() {}
	}
	kin := spec.kinship()
	p.hold(kin, 1)
	if b := p.boardHost(spec); b != nil {
		p.ending.Go(func() {
			if b.host.await(context.Background()) == nil {
				_ = b.host.send(hostLine{0, opening("warm", spec)})
			}
			p.leave(b, "", false)
		})
	}
	heir := spec // a child that gets all its parent's tools
	heir.Tools = slices.DeleteFunc(slices.Clone(spec.Parent.Tools), func(tool string) bool { return strings.HasPrefix(tool, "subagent") })
	if !heir.hostable() {
		p.keepSpare(heir)
	}
	return func() { p.hold(kin, -1) }
}

func (p *Pool) hold(kin string, change int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.held[kin] += change; p.held[kin] == 0 {
		delete(p.held, kin)
	}
	for _, b := range p.berths {
		if b != nil && b.kin == kin {
			p.wind(b)
		}
	}
}

// Reclaim waits for the last server's hosts, since the child may have been in one.
func (p *Pool) Reclaim(ctx context.Context, tag string) {
	select {
	case <-p.reclaimed():
	case <-ctx.Done():
	}
	reclaim(ctx, tag)
}

// Close ends the warm processes. No child may be open.
func (p *Pool) Close() {
	p.stop()
	p.mu.Lock()
	p.closed = true
	for _, b := range p.berths {
		if b != nil {
			p.evict(b)
		}
	}
	p.mu.Unlock()
	p.ending.Wait()
}
