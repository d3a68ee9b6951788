package main

import (
	"fmt"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"
)

// version is Go's stamp: the commit's tag, or else its time and hash, with "+dirty" if files were changed since.
func version() string {
	info, _ := debug.ReadBuildInfo()
	return info.Main.Version
}

// releaseTime gives the time of the commit, for a binary that is built as `make dist` does it.
func releaseTime(build *debug.BuildInfo) (time.Time, bool) {
	settings := map[string]string{}
	for _, s := range build.Settings {
		settings[s.Key] = s.Value
	}
	committed, err := time.Parse(time.RFC3339, settings["vcs.time"])
	return committed, err == nil && settings["-trimpath"] == "true" && settings["vcs.modified"] == "false"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Example: "  pitwall version", Args: takes(0, 0),
		Run: func(*cobra.Command, []string) { fmt.Println("pitwall", version()) },
	}
}
