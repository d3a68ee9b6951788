package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"pitwall/runs"
)

const (
	pipedWidth = 160
	minLast    = 16
)

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

// say prints text that may hold a child's words.
func say(text string) { fmt.Println(runs.Plain(text)) }

func terminalWidth() int {
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		return width
	}
	return pipedWidth
}

// table lays out rows, the first being the heading. The last column is cut to fit the width,
// and while it has too little room the optional columns are left out, in their order.
func table(rows [][]string, width int, optional ...int) string {
	last := len(rows[0]) - 1
	widths := make([]int, last)
	room := width
	for column := range widths {
		for _, row := range rows {
			row[column] = runs.Line(row[column], 40)
			widths[column] = max(widths[column], ansi.StringWidth(row[column])+2)
		}
		room -= widths[column]
	}
	for _, column := range optional {
		if room < minLast {
			room, widths[column] = room+widths[column], 0
		}
	}
	var text strings.Builder
	for _, row := range rows {
		for column, columnWidth := range widths {
			if columnWidth > 0 {
				text.WriteString(row[column] + strings.Repeat(" ", columnWidth-ansi.StringWidth(row[column])))
			}
		}
		text.WriteString(runs.Line(row[last], max(room, minLast)) + "\n")
	}
	return text.String()
}
