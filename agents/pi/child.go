// Package pi drives child pi sessions: it starts them, speaks pi's RPC protocol with them, and
// reads their session files.
package pi

import (
	"context"
	"errors"
	"strconv"

	"pitwall/runs"
)

// Facts are what a pi says about itself, so that its children can be made in its image.
type Facts struct {
	// Argv is the runtime, pi's script and pi's arguments.
	Argv    []string `json:"argv"`
	Version string   `json:"version"`
	Cwd     string   `json:"cwd"`
	// Model is "provider/model", or empty when pi has none.
	Model    string       `json:"model"`
	Thinking string       `json:"thinking"`
	Models   []runs.Model `json:"models"`
	Tools    []string     `json:"tools"`
	// Added are the tools that extensions and MCP servers provide, in place of a built-in one or beside them.
	Added []string `json:"added"`
	// Trusted is nil where the project has nothing for pi to gate.
	Trusted *bool `json:"trusted"`
	// Rival is the other extension that has a tool named subagent, if any.
	Rival *Source `json:"rival"`
}

// Source is where pi found an extension.
type Source struct {
	Path string `json:"path"`
	// Package is as `pi remove` takes it; empty for a loose file.
	Package string `json:"package"`
	// Local says that the package is in the project's settings.
	Local bool `json:"local"`
}

// Complaint names a rival extension, with the way to remove it.
func (s Source) Complaint() string {
	way := "Move that out of pi's extensions"
	if s.Package != "" {
		way = "Remove it with `pi remove " + map[bool]string{true: "-l "}[s.Local] + strconv.Quote(s.Package) + "`"
	}
	return "Another extension owns the subagent tool, so Pitwall's tools are off: " + s.Path + ". " + way + ", then restart pi."
}

// Spec says what child to open.
type Spec struct {
	Parent Facts
	Env    []string
	// Tag marks every process of the child.
	Tag string
	Dir string
	// Session is the session file; empty for none.
	Session string
	// InheritTrust passes the parent's verdict on its project to the child.
	InheritTrust bool
	Tools        []string
}

// Child is a stream of pi's RPC records, wherever the session runs.
type Child interface {
	// Send writes one command.
	Send(command any) error
	// Records is closed when the child has gone.
	Records() <-chan Record
	// Close ends the child and every process that it started, and tells how the child went.
	// The error is never nil. Close can be called again.
	Close() error
}

// ErrDisplaced is how a child went that was lost with the place where it ran, through no fault of its own.
// The next child opened for its run goes elsewhere.
var ErrDisplaced = errors.New("the shared host was lost")

// Placement is somewhere that children run.
type Placement interface {
	Open(ctx context.Context, spec Spec) (Child, error)
	// Warm gets ready for children like the one in spec, until release is called.
	Warm(spec Spec) (release func())
	// Reclaim ends whatever a dead server left of a child, once that has saved its session.
	Reclaim(ctx context.Context, tag string)
}
