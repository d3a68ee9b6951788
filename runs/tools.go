package runs

import "slices"

// ReadTools are the tools that change nothing. A role can name them whatever its parent has.
var ReadTools = []string{"read", "grep", "find", "ls"}

// Writes reports whether any of the tools is beyond the four that only read.
func Writes(tools []string) bool {
	return slices.ContainsFunc(tools, func(tool string) bool { return !slices.Contains(ReadTools, tool) })
}
