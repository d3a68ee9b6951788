// Package runs owns the words that every other package shares: a run, its states, its usage and
// its edits, with the pure rules that decide about them. It does no I/O.
package runs

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"
)

// Isolation says where a writer's edits go while it works.
type Isolation string

// The two isolations.
const (
	Shared   Isolation = "shared"
	Worktree Isolation = "worktree"
)

// Run is one delegated task: a pi session that lasts through any number of attempts.
type Run struct {
	ID    int64  `json:"id"`
	Agent string `json:"agent"`
	Task  string `json:"task"`
	// Cwd is in the user's checkout even when the child works in a worktree.
	Cwd string `json:"cwd"`
	// Project is the top of the checkout, or Cwd outside git. It names the lane.
	Project   string    `json:"project"`
	Isolation Isolation `json:"isolation"`
	Tools     []string  `json:"tools"`
	// Parent is the pi session that gets the results; empty for the command line and the dashboard.
	Parent string `json:"parent"`
	// ForkOf is the run whose session this one began as a copy of.
	ForkOf int64 `json:"forkOf,omitempty"`
	// Caller is the run that consulted this one, and gets its result.
	Caller int64 `json:"caller,omitempty"`
	// Workflow has this run as its Step, counted from 1. While the run is Conducted, its result goes to the workflow.
	Workflow  int64 `json:"workflow,omitempty"`
	Step      int   `json:"step,omitempty"`
	Conducted bool  `json:"conducted,omitempty"`

	State State `json:"state"`
	// Reason says why the run is parked, failed or stopped.
	Reason  string `json:"reason,omitempty"`
	Attempt int    `json:"attempt"`
	Choice
	Usage   Usage   `json:"usage"`
	Context Context `json:"context"`
	Edits   Edits   `json:"edits"`
	// Notes are what the reader of the result should know, such as a change of model.
	Notes []string `json:"notes,omitempty"`
	// Unresumable says why the run can never go on.
	Unresumable string `json:"unresumable,omitempty"`

	CreatedAt time.Time `json:"createdAt"`
	StartedAt time.Time `json:"startedAt,omitzero"`
	EndedAt   time.Time `json:"endedAt,omitzero"`

	Orders Orders `json:"-"`
	Thread Thread `json:"-"`
}

// Orders are fixed at dispatch, so that no later edit, a child's included, changes a run's rules.
type Orders struct {
	RolePrompt string   `json:"rolePrompt"`
	Copy       []string `json:"copy,omitempty"`
	Setup      string   `json:"setup,omitempty"`
	Check      string   `json:"check,omitempty"`
	Review     bool     `json:"review,omitempty"`
	// MaxTurns is how many model requests the run may make after each dispatch or resume; zero for no limit.
	MaxTurns int `json:"maxTurns,omitempty"`
	// Diff has the child handed the uncommitted changes with its task.
	Diff bool `json:"diff,omitempty"`
	// Consults names the roles that the child may call. Team holds those, and the ones that they may call.
	Consults []string         `json:"consults,omitempty"`
	Team     map[string]Draft `json:"team,omitempty"`
	// Delegates is true when one of Consults writes. Its edits are then this run's.
	Delegates bool `json:"delegates,omitempty"`
	// Contract is set for a task of a plan, whose edits land as a commit.
	Contract *Contract `json:"contract,omitempty"`
}

// Draft is a run that is settled at dispatch and may start later: a step or a consult.
type Draft struct {
	Run    Run    `json:"run"`
	Orders Orders `json:"orders"`
	// About is the description of a consult's role.
	About string `json:"about,omitempty"`
}

// Thread is how far the run's record has followed the child's session file.
type Thread struct {
	// Offset counts the bytes, after the header, whose usage is stored.
	Offset int64 `json:"offset"`
	// Owed are the messages for the child that its session does not hold yet, oldest first.
	Owed []string `json:"owed,omitempty"`
	// Answered is true while the session ends in a finished answer.
	Answered bool `json:"answered,omitempty"`
	// Checked is true once the project's check has passed on the edits that are being landed.
	Checked bool `json:"checked,omitempty"`
	// These name the attempt whose edits have been proven to fix their bug, given their turn to merge, and approved by a person.
	Proven   int `json:"proven,omitempty"`
	Cleared  int `json:"cleared,omitempty"`
	Reviewed int `json:"reviewed,omitempty"`
	// Fallback is the parent's model, while the run is on another.
	Fallback string `json:"fallback,omitempty"`
	// Keys are those of the latest requests to steer or resume, so that a retry does nothing.
	Keys []string `json:"keys,omitempty"`
	// Pi names the pi process that last asked for the run, among those with its session open.
	Pi string `json:"pi,omitempty"`
	// Consulting is the consult whose result the child has not been given.
	Consulting int64 `json:"consulting,omitempty"`
}

// Context is how full the child's context window was at its last request.
type Context struct {
	Tokens int64 `json:"tokens"`
	Window int64 `json:"window"`
}

// Writer reports whether the run can change files, itself or through a consult.
func (r Run) Writer() bool { return Writes(r.Tools) || r.Orders.Delegates }

// Resumable reports whether the run can be continued now.
func (r Run) Resumable() bool { return !r.State.Live() && r.Unresumable == "" && r.Caller == 0 }

// Belonging names the run's caller or workflow, if it has one.
func (r Run) Belonging() string {
	switch {
	case r.Caller != 0:
		return fmt.Sprintf("run #%d, as a consult", r.Caller)
	case r.Workflow != 0:
		return fmt.Sprintf("workflow w%d, as step %d", r.Workflow, r.Step)
	}
	return ""
}

// Lease is what an unfinished run owns: its task, whitespace collapsed, in its directory.
func (r Run) Lease() string {
	sum := sha256.Sum256([]byte(r.Cwd + "\x00" + strings.Join(strings.Fields(r.Task), " ")))
	return hex.EncodeToString(sum[:16])
}

// Elapsed is the time from the run's latest start to its end, or to now while it is live.
func (r Run) Elapsed(now time.Time) time.Duration {
	switch {
	case r.StartedAt.IsZero():
		return 0
	case r.State.Live():
		return now.Sub(r.StartedAt)
	}
	return r.EndedAt.Sub(r.StartedAt)
}

// IDs lists the runs' ids.
func IDs(all []Run) []int64 {
	ids := make([]int64, len(all))
	for i, run := range all {
		ids[i] = run.ID
	}
	return ids
}

// Attempt is one child's turn at a run, on one model.
type Attempt struct {
	Number    int       `json:"number"`
	Model     string    `json:"model"`
	Usage     Usage     `json:"usage"`
	StartedAt time.Time `json:"startedAt"`
}

// Remember keeps the key of a request that was carried out.
func (t *Thread) Remember(key string) {
	const kept = 8
	if key != "" {
		t.Keys = append([]string{key}, t.Keys[:min(len(t.Keys), kept-1)]...)
	}
}
