package runs

import "time"

// Outcome is how far a delivery command, or one of its steps, has come.
type Outcome string

// The outcomes.
const (
	NotBegun  Outcome = "not begun"
	UnderWay  Outcome = "running"
	Done      Outcome = "done"
	Broke     Outcome = "failed"
	Cancelled Outcome = "cancelled"
	CutOff    Outcome = "interrupted" // the server died or was shut down
)

// CommandStep is one effect of a delivery command.
type CommandStep struct {
	Title   string  `json:"title"`
	Outcome Outcome `json:"outcome"`
}

// CommandRecord is what a delivery command did. It holds no secret.
type CommandRecord struct {
	ID int64 `json:"id"`
	// Line is the command and its arguments, such as "rollback --wp=12".
	Line    string        `json:"line"`
	Project string        `json:"project"`
	Outcome Outcome       `json:"outcome"`
	Steps   []CommandStep `json:"steps"`
	// Output is the end of what was shown.
	Output    string    `json:"output"`
	Error     string    `json:"error,omitempty"`
	StartedAt time.Time `json:"startedAt"`
	EndedAt   time.Time `json:"endedAt,omitzero"`
	// Tag is on its processes.
	Tag string `json:"-"`
}

// End gives the outcome to the command and to the step that is under way.
func (r *CommandRecord) End(outcome Outcome) {
	r.Outcome = outcome
	for i, step := range r.Steps {
		if step.Outcome == UnderWay {
			r.Steps[i].Outcome = outcome
		}
	}
}
