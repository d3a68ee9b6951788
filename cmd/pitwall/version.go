package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func version() string {
	info, _ := debug.ReadBuildInfo()
	return info.Main.Version
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Example: "  pitwall version", Args: takes(0, 0),
		Run: func(*cobra.Command, []string) { fmt.Println("pitwall", version()) },
	}
}
