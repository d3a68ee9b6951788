package runs

import "time"

// State is where a run is in its life.
type State string

// The states.
const (
	Queued    State = "queued"
	Running   State = "running"
	Landing   State = "landing"
	Parked    State = "parked"
	Completed State = "completed"
	Failed    State = "failed"
	Stopped   State = "stopped"
)

// States lists every state.
var States = []State{Queued, Running, Landing, Parked, Completed, Failed, Stopped}

// Live reports whether a run in this state goes on by itself.
func (s State) Live() bool { return s == Queued || s == Running || s == Landing }

// Ended reports whether a run in this state has given up its lease.
func (s State) Ended() bool { return !s.Live() && s != Parked }

// Event is something that happens to a run and is kept in its history.
type Event string

// The events that change a run's state.
const (
	Start    Event = "start" // a child took up the run; again for each further attempt
	Land     Event = "land"  // the child is done and its edits are to be checked and landed
	Complete Event = "complete"
	Fail     Event = "fail"
	Stop     Event = "stop"
	Park     Event = "park"
	Resume   Event = "resume"
)

// The events that are only history.
const (
	Dispatch Event = "dispatch"
	Wait     Event = "wait"  // Detail is the WaitReason
	Admit    Event = "admit" // the run holds its slot or, when landing, its lane
	Steer    Event = "steer"
	Remark   Event = "remark"
)

// Next is the one transition function. It reports false when the event cannot happen in the state.
func Next(from State, event Event) (State, bool) {
	switch event {
	case Start:
		return Running, from == Queued || from == Running
	case Land:
		return Landing, from == Queued || from == Running // from Queued when it was parked with its answer given
	case Complete:
		return Completed, from.Live()
	case Fail:
		return Failed, !from.Ended()
	case Stop:
		return Stopped, !from.Ended()
	case Park:
		return Parked, from.Live()
	case Resume:
		return Queued, !from.Live()
	default:
		return from, true
	}
}

// Moment is one line of a run's history.
type Moment struct {
	Run     int64     `json:"run"`
	At      time.Time `json:"at"`
	Event   Event     `json:"event"`
	Attempt int       `json:"attempt"`
	// Detail is the model for Start, the reason for Fail, Stop and Park, and the text for Steer, Resume and Remark.
	Detail string `json:"detail,omitempty"`
	// Blocker is, for Wait, the run that held the thing when the wait began.
	Blocker int64 `json:"blocker,omitempty"`
}
