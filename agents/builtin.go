package agents

import (
	"embed"
	"fmt"
	"sync"
)

//go:embed roles/*.md
var builtInFiles embed.FS

// builtInNames are in the order in which roles are listed.
var builtInNames = []string{scout, "artisan", "steward"}

var builtIns = sync.OnceValue(func() []Role {
	roles := make([]Role, len(builtInNames))
	for i, name := range builtInNames {
		text, err := builtInFiles.ReadFile("roles/" + name + ".md")
		file := parse(name, string(text))
		if err != nil || file.err != nil {
			panic(fmt.Sprint("built-in role ", name, ": ", err, file.err))
		}
		role := file.role
		// A built-in's level ranks below the parent's, where a user's file ranks above it.
		role.DefaultThinking, role.Thinking, role.Source = role.Thinking, "", FromBuiltIn
		roles[i] = role
	}
	return roles
})
