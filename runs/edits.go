package runs

import "time"

// Fate is what has become of a run's edits.
type Fate string

// The fates.
const (
	NoEdits   Fate = "none"
	Direct    Fate = "direct"  // made in the shared checkout
	Pending   Fate = "pending" // in the worktree of a live or parked run
	Landed    Fate = "landed"
	Kept      Fate = "kept" // an open recovery record
	Discarded Fate = "discarded"
)

// Cause is why edits were kept and not landed.
type Cause string

// The causes.
const (
	Conflict      Cause = "conflict"
	BranchChanged Cause = "branch-changed"
	GitBusy       Cause = "git-busy" // a rebase, merge, cherry-pick, revert or bisect is under way
	IgnoredFile   Cause = "ignored-file"
	Submodule     Cause = "submodule"
	MassDeletion  Cause = "mass-deletion"
	CheckFailed   Cause = "check-failed"
	OutOfBounds   Cause = "outside-contract"
	Unfinished    Cause = "unfinished" // the child says that its task is not done
	Unproven      Cause = "unproven"   // a bug's test does not fail without the fix
	Secret        Cause = "secret"
	PlanChanged   Cause = "plan-changed"
	HooksChanged  Cause = "hooks-changed"
	Review        Cause = "review"
	RunStopped    Cause = "stopped"
	RunFailed     Cause = "failed"
	Undone        Cause = "undone"
	LandingError  Cause = "error"
)

// FileChange is one path of a patch.
type FileChange struct {
	Path string `json:"path"`
	// Status is "added", "modified" or "deleted".
	Status  string `json:"status"`
	Added   int    `json:"added"`
	Deleted int    `json:"deleted"`
	Binary  bool   `json:"binary,omitempty"`
}

// Edits are the changes that a run made, and where they are.
type Edits struct {
	Fate  Fate         `json:"fate"`
	Files []FileChange `json:"files,omitempty"`
	// Base tells a person what the worktree started from, such as "main at 1a2b3c4".
	Base  string `json:"base,omitempty"`
	Cause Cause  `json:"cause,omitempty"`
	// Detail explains the cause and the next step.
	Detail string `json:"detail,omitempty"`
	// Blocked are the paths that the cause is about.
	Blocked []string `json:"blocked,omitempty"`
	// Patch is the path of a file that `git apply` takes, and Bytes its size.
	Patch    string `json:"patch,omitempty"`
	Bytes    int64  `json:"bytes,omitempty"`
	Ref      string `json:"ref,omitempty"`
	Worktree string `json:"worktree,omitempty"`
	// Commit is set for edits that landed as a task of a plan.
	Commit string `json:"commit,omitempty"`
	// Since is when the edits met their fate.
	Since time.Time `json:"since,omitzero"`
}

// Recovery is a run's kept or discarded edits, as a record of their own.
type Recovery struct {
	Run     int64  `json:"run"`
	Agent   string `json:"agent"`
	Task    string `json:"task"`
	Project string `json:"project"`
	Reason  Cause  `json:"reason"`
	Edits
}

// Recovery gives the run's edits as a record.
func (r Run) Recovery() Recovery {
	return Recovery{Run: r.ID, Agent: r.Agent, Task: r.Task, Project: r.Project, Reason: r.Edits.Cause, Edits: r.Edits}
}

// Paths lists the paths of the changes.
func Paths(files []FileChange) []string {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.Path
	}
	return paths
}
