package pi

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// boardHost gives the host for a child, started if need be, or nil when the child is to go elsewhere. The caller must leave it.
func (p *Pool) boardHost(spec Spec) *berth {
	if !spec.hostable() {
		return nil
	}
	select {
	case <-p.reclaimed():
	case <-time.After(exitGrace / 2):
		return nil // an orphan is still receiving an answer, and its sweep would hit a host with its tag
	}
	key := spec.kinship()
	p.mu.Lock()
	defer p.mu.Unlock()
	b := p.find(key)
	if b != nil && !p.keep(b) {
		b = nil
	}
	maps.DeleteFunc(p.shunned, func(_ string, until time.Time) bool { return time.Now().After(until) })
	if !p.shunned[key].IsZero() || !p.shunned[spec.Tag].IsZero() {
		return nil
	}
	if b == nil {
		b = p.add(&berth{key: key, kin: key}, func(b *berth, tag string) (err error) {
			b.host, err = startHost(p.own.Sources, tag, spec)
			return err
		})
	}
	if b != nil {
		b.users++
		b.timer.Stop()
	}
	return b
}

// leave notes that a child has left its host. A child that was lost there does not come back to one.
func (p *Pool) leave(b *berth, tag string, lost bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if lost {
		p.shunned[tag] = time.Now().Add(shunLife)
	}
	if b.users--; p.keep(b) {
		p.wind(b)
	}
}

// spareKey holds all that a spare fixes as it boots.
func spareKey(spec Spec) string {
	spec.Session = ""
	return fmt.Sprint(spec.kinship(), spec.commandLine())
}

func (p *Pool) takeSpare(spec Spec) *ownChild {
	p.mu.Lock()
	defer p.mu.Unlock()
	b := p.find(spareKey(spec))
	if b == nil {
		return nil
	}
	b.timer.Stop()
	p.berths[slices.Index(p.berths[:], b)] = nil
	return b.spare
}

// keepSpare boots a process for the next child like this one, if its parent is still there to ask for one.
func (p *Pool) keepSpare(spec Spec) {
	b := &berth{key: spareKey(spec), kin: spec.kinship()}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.held[b.kin] == 0 || p.find(b.key) != nil {
		return
	}
	p.add(b, func(b *berth, _ string) (err error) {
		// Its tag is not the berth's, which it leaves while it lives on. With no server, it exits by itself.
		spec.Session, spec.Dir, spec.Tag = "", spec.home(), fmt.Sprintf("%s-spare%d", p.id, time.Now().UnixNano())
		b.spare, err = p.own.open(spec)
		return err
	})
}

// The methods below need p.mu.

func (p *Pool) find(key string) *berth {
	for _, b := range p.berths {
		if b != nil && b.key == key && !b.retired {
			return b
		}
	}
	return nil
}

// keep retires a host that can take no more children, and reports whether it can.
func (p *Pool) keep(b *berth) bool {
	if b.host.tainted.Load() {
		p.shunned[b.key] = time.Now().Add(shunLife)
	}
	if b.retired || !b.host.usable() {
		p.retire(b)
	}
	return !b.retired
}

// add starts a berth's process if there is room. When there is none, it makes some for next time.
func (p *Pool) add(b *berth, start func(b *berth, tag string) error) *berth {
	place := slices.Index(p.berths[:], nil)
	if place < 0 {
		idle := slices.DeleteFunc(slices.Clone(p.berths[:]), func(b *berth) bool { return b.users > 0 || b.retired })
		if len(idle) > 0 {
			p.retire(slices.MinFunc(idle, func(a, b *berth) int { return a.used.Compare(b.used) }))
		}
		return nil
	}
	if p.closed || start(b, p.tag(place)) != nil {
		return nil
	}
	p.berths[place] = b
	b.timer = time.AfterFunc(heldLife, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if slices.Contains(p.berths[:], b) {
			p.retire(b)
		}
	})
	p.wind(b)
	return b
}

// wind starts an idle berth's clock.
func (p *Pool) wind(b *berth) {
	if b.used = time.Now(); b.users > 0 || b.retired {
		return
	}
	if p.held[b.kin] > 0 {
		b.timer.Reset(heldLife)
	} else {
		b.timer.Reset(idleLife)
	}
}

func (p *Pool) retire(b *berth) {
	if b.retired = true; b.users == 0 {
		p.evict(b)
	}
}

// evict ends a berth's process. Its place stays taken until then, because its sweep would hit a successor with the same tag.
func (p *Pool) evict(b *berth) {
	if b.evicted {
		return
	}
	b.retired, b.evicted = true, true
	b.timer.Stop()
	p.ending.Go(func() {
		if b.host != nil {
			_ = b.host.end()
		} else {
			_ = b.spare.Close()
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		if place := slices.Index(p.berths[:], b); place >= 0 {
			p.berths[place] = nil
		}
	})
}
