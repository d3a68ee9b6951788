package handlers

import (
	"context"
	"os"
	"reflect"
	"strings"
	"sync"
	"time"

	"golang.org/x/mod/semver"

	"pitwall/agents/proc"
	"pitwall/gitiso/git"
	"pitwall/runs/feed"
	"pitwall/web"
)

// slow is a value that takes too long to find for a page to wait. A page gets the last one found.
type slow[T any] struct {
	mu      sync.Mutex
	value   T
	known   bool
	finding bool
	// due is when the value is worth finding again.
	due time.Time
}

// get starts finding the value if the last is old, and tells the feed when that gives another.
func (s *slow[T]) get(changes *feed.Feed, find func() T) (value T, known bool) {
	// It is kept for this many times as long as it took to find.
	const keptFor = 20
	s.mu.Lock()
	defer s.mu.Unlock()
	if began := time.Now(); !s.finding && began.After(s.due) {
		s.finding = true
		go func() {
			found := find()
			s.mu.Lock()
			defer s.mu.Unlock()
			if !s.known || !reflect.DeepEqual(found, s.value) {
				changes.Publish(feed.Stored)
			}
			s.value, s.known, s.finding, s.due = found, true, false, time.Now().Add(max(2*time.Second, keptFor*time.Since(began)))
		}()
	}
	return s.value, s.known
}

// last gives the value without looking for a newer one.
func (s *slow[T]) last() T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.value
}

// pi gives what was last learnt of pi and git, and asks again if that is old.
func (d *dashboard) pi() web.Pi {
	known, _ := d.machine.get(d.Engine.Feed, func() web.Pi {
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		p := web.Pi{Known: true}
		p.Git, p.GitProblem = GitVersion(ctx)
		_, p.Found = proc.Find("pi", os.Environ())
		facts, err := d.Engine.Facts(ctx)
		if p.Version, p.Model, p.Models = facts.Version, facts.Model, facts.Models; err != nil {
			p.Problem = err.Error()
		}
		if facts.Rival != nil {
			p.Rival = facts.Rival.Complaint()
		}
		return p
	})
	return known
}

// GitVersion is the verdict on git, for the Setup page and `pitwall doctor`.
func GitVersion(ctx context.Context) (version, problem string) {
	g, err := git.New("", os.Environ())
	if err == nil {
		version, err = g.Run(ctx, "version")
	}
	if err != nil {
		return "", err.Error()
	}
	version = strings.TrimPrefix(version, "git version ")
	major, rest, _ := strings.Cut(version, ".")
	minor, _, _ := strings.Cut(rest, ".")
	if semver.Compare("v"+major+"."+minor, "v2.39") < 0 {
		problem = "Version " + version + " is too old for worktrees. Install git 2.39 or later."
	}
	return version, problem
}

// diskUse gives the bytes in worktrees and patches, or -1 while that is not known.
func (d *dashboard) diskUse() int64 {
	used, known := d.disk.get(d.Engine.Feed, func() int64 {
		used, err := d.Engine.Yard.DiskUse()
		if err != nil {
			return -1
		}
		return used
	})
	if !known {
		return -1
	}
	return used
}
