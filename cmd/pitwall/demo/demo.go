// Package demo owns the demo's sample repository, and the parts that a scripted model plays in it.
// Everything else in a demo is real: the pi children, their tools, the worktrees and the landings.
package demo

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"pitwall/agents/scripted"
	"pitwall/gitiso/git"
	"pitwall/runs"
	"pitwall/runs/engine"
)

//go:embed sample
var sample embed.FS

// Settings are the demo's: few slots, so that a run has to wait for one.
const Settings = `{"slots": 4, "agentModels": {"scout": "scripted/small"}, "budgets": {"dayUsd": 5}}`

// Show is one playing of the demo.
type Show struct {
	// Repository is the sample's folder.
	Repository string
	// Speed multiplies the pace. At 1 the show takes about a minute.
	Speed float64
}

// Prepare makes the sample repository.
func (s Show) Prepare(ctx context.Context) error {
	files, err := fs.Sub(sample, "sample")
	if err == nil {
		err = os.CopyFS(s.Repository, files)
	}
	if err != nil {
		return fmt.Errorf("write the sample repository: %w", err)
	}
	g, err := git.New(s.Repository, os.Environ())
	if err != nil {
		return err
	}
	g = g.Config("user.name=Pitwall demo", "user.email=demo@example.com")
	for _, args := range [][]string{{"init", "--quiet", "--initial-branch=main"}, {"add", "."}, {"commit", "--quiet", "--message=Shorten links"}} {
		if _, err := g.Run(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

// Play dispatches each scene at its time, and calls begun once the first is under way.
func (s Show) Play(ctx context.Context, e *engine.Engine, begun func()) error {
	for i, scene := range scenes() {
		if !s.wait(ctx, scene.after) {
			return nil
		}
		var request runs.Request
		for _, p := range scene.parts {
			request.Tasks = append(request.Tasks, runs.Item{Agent: p.role, Task: p.task, Isolation: scene.isolation})
		}
		if _, err := e.Dispatch(ctx, engine.Caller{Cwd: s.Repository}, request); err != nil {
			return err
		}
		if i == 0 {
			begun()
		}
	}
	return nil
}

func (s Show) wait(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(s.scaled(d)):
		return true
	case <-ctx.Done():
		return false
	}
}

func (s Show) scaled(d time.Duration) time.Duration { return time.Duration(float64(d) / s.Speed) }

// Answer is the model's script.
func (s Show) Answer(ctx context.Context, r scripted.Request) scripted.Reply {
	next := nextStep(r)
	s.wait(ctx, cmp.Or(next.pause, 1200*time.Millisecond))
	// The figures are those of a larger repository, with a provider that caches the prompt.
	fresh := int64(900 + 9*len(r.Last())%5200)
	usage := runs.Usage{Input: fresh / 3, CacheWrite: fresh, CacheRead: int64(5200 + 3100*r.Turn), Output: int64(90 + len(fmt.Sprint(next))/2)}
	if r.Turn == 0 {
		usage.CacheWrite, usage.CacheRead = 5200, 0
	}
	return scripted.Reply{Thinking: next.thinks, Text: next.says, Calls: next.calls, Usage: &usage, Pace: s.scaled(70 * time.Millisecond)}
}

// nextStep follows the conversation's part to its end, and then answers each further message.
func nextStep(r scripted.Request) step {
	var asked string
	turn := 0
	for _, m := range r.Messages {
		switch m.Role {
		case "user":
			asked, turn = m.Text, 0
		case "assistant":
			turn++
		}
	}
	steps := improvised(asked, slices.Contains(r.Tools, "write"), len(r.Messages)-2*turn)
	if strings.Contains(asked, "conflict markers") && strings.Contains(asked, "src/config.js") {
		return resolution()[min(turn, len(resolution())-1)]
	}
	for _, scene := range scenes() {
		for _, p := range scene.parts {
			if len(r.Messages) > 0 && strings.Contains(r.Messages[0].Text, p.task) && r.Turn < len(p.steps) {
				return p.steps[r.Turn]
			}
		}
	}
	return steps[min(turn, len(steps)-1)]
}
