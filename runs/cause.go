package runs

import "slices"

// ChildsFault reports whether only other edits can remove the cause.
func (c Cause) ChildsFault() bool {
	return slices.Contains([]Cause{CheckFailed, IgnoredFile, Submodule, OutOfBounds, Unfinished, Unproven, Secret}, c)
}
