package runs

import "time"

// Spend is the model requests of one day, project, role, model or outcome.
type Spend struct {
	Name     string `json:"name"`
	Requests int64  `json:"requests"`
	Usage
}

// Costs is the spend of a span of local days, cut five ways. Days has every day of the span,
// oldest first; the other lists have the dearest first.
type Costs struct {
	Total    Spend   `json:"total"`
	Days     []Spend `json:"days"`
	Projects []Spend `json:"projects"`
	Roles    []Spend `json:"roles"`
	Models   []Spend `json:"models"`
	// Outcomes are among landed, answered, kept, discarded, failed, stopped and unfinished.
	Outcomes []Spend `json:"outcomes"`
}

// Expense is what one run spent on one model in one day.
type Expense struct {
	Day                                  string
	Run                                  int64
	Project, Agent, Model, Outcome, Task string
	Usage
}

// Pulse is what one run used in a short stretch of time that begins At.
type Pulse struct {
	Run int64
	At  time.Time
	Usage
}

// CacheHits gives the share of the prompts' tokens that came from the provider's cache, from 0 to 1.
func (u Usage) CacheHits() float64 {
	return float64(u.CacheRead) / float64(max(1, u.Input+u.CacheRead+u.CacheWrite))
}
