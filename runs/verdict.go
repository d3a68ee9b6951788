package runs

// Trouble is how an attempt ended without an answer.
type Trouble int

// The troubles.
const (
	NoStart     Trouble = iota // pi died or hung before it was given any prompt
	ModelFailed                // the model is missing, or its provider refused, failed or fell silent
	Displaced                  // the place where the child ran was lost
	ChildFailed                // pi died, or a tool hung, in the middle of the work
)

// Verdict is what to do after a troubled attempt.
type Verdict int

// The verdicts.
const (
	GiveUp Verdict = iota
	StartAgain
	FallBack
)

// MaxStarts is how often a child that will not start is tried.
const MaxStarts = 3

// Judge decides what follows a trouble. failedStarts counts those in a row, this one included.
func Judge(trouble Trouble, failedStarts int, fallback string) Verdict {
	switch {
	case (trouble == NoStart || trouble == Displaced) && failedStarts < MaxStarts:
		return StartAgain
	case trouble == ModelFailed && fallback != "":
		return FallBack
	}
	return GiveUp
}
