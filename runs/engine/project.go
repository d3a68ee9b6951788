package engine

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/feed"
	"pitwall/storage"
	"pitwall/storage/config"
)

// Standing is whether a person trusts a project.
type Standing string

// The standings.
const (
	Untrusted Standing = "untrusted"
	Trusted   Standing = "trusted"
	Changed   Standing = "changed" // trusted once, with other commands
)

// Project is a checkout, or a directory outside git, with what it asks Pitwall to run.
type Project struct {
	Root     string         `json:"root"`
	Commands config.Project `json:"commands"`
	// Digest stands for the commands. Trust takes it back, to show that these are the ones a person saw.
	Digest string   `json:"digest"`
	Trust  Standing `json:"trust"`
}

// Question asks a person whether to trust the project, and shows all that it would run.
func (p Project) Question() string {
	text := "Trust " + p.Root + "? Its roles in .pi/ will count"
	listed := ""
	for _, line := range [][2]string{
		{"copy", strings.Join(p.Commands.Copy, ", ")}, {"setup", p.Commands.Setup}, {"check", p.Commands.Check}, {"deploy", p.Commands.Deploy},
	} {
		if line[1] != "" {
			listed += "\n  " + line[0] + ": " + strconv.Quote(line[1]) // so that no control character hides a part
		}
	}
	if listed == "" {
		return text + "."
	}
	return text + ", and so will these:" + listed
}

// Root gives the top of the checkout that holds dir, or dir itself.
func (e *Engine) Root(ctx context.Context, dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	checkout, _, _ := locate(ctx, dir, e.childEnv(Caller{}))
	return cmp.Or(checkout.Root, dir)
}

// locate gives the checkout that holds dir. Outside git, its Root is dir and inGit is false.
func locate(ctx context.Context, dir string, env []string) (checkout gitiso.Checkout, inGit bool, err error) {
	checkout, err = gitiso.Locate(ctx, dir, env)
	if errors.Is(err, gitiso.ErrNoRepository) {
		return gitiso.Checkout{Root: dir}, false, nil
	}
	return checkout, true, err
}

// Project describes the project that holds dir.
func (e *Engine) Project(ctx context.Context, c Caller, dir string) (Project, error) {
	dir, err := c.Resolve(dir)
	if err != nil {
		return Project{}, err
	}
	checkout, _, err := locate(ctx, dir, e.childEnv(c))
	if err != nil {
		return Project{}, err
	}
	commands, err := config.LoadProject(checkout.Root)
	if err != nil {
		return Project{}, err
	}
	p := Project{Root: checkout.Root, Commands: commands, Digest: commands.Digest(), Trust: Untrusted}
	trusted, err := e.Store.Trusted(ctx)
	if i := slices.IndexFunc(trusted, func(t storage.Trust) bool { return t.Project == p.Root }); i >= 0 {
		if p.Trust = Changed; trusted[i].Digest == p.Digest {
			p.Trust = Trusted
		}
	}
	return p, err
}

// Trust records a person's approval of the project whose commands had this digest when they looked.
func (e *Engine) Trust(ctx context.Context, c Caller, dir, digest string) (Project, error) {
	if err := e.refuseChild(c, "trust a project"); err != nil {
		return Project{}, err
	}
	p, err := e.Project(ctx, c, dir)
	if err != nil {
		return p, err
	}
	if digest != p.Digest {
		return p, runs.Errorf(runs.Refused, "%s has changed since you looked. Read it again before you trust it.", config.ProjectPath(p.Root))
	}
	defer e.Feed.Publish(feed.Stored)
	p.Trust = Trusted
	return p, e.Store.Trust(storage.Trust{Project: p.Root, Digest: p.Digest})
}

// Distrust takes back the approval of the project with this root.
func (e *Engine) Distrust(root string) error {
	defer e.Feed.Publish(feed.Stored)
	return e.Store.Distrust(root)
}
