package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"pitwall/runs"
)

const (
	pipedWidth = 160
	// These are in columns of the terminal.
	gap, minCell, maxCell, minLast = 2, 8, 40, 16
)

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

// say prints text that may hold a child's words.
func say(text string) { fmt.Println(runs.Plain(text)) }

// widthOf gives zero for a file that is no terminal.
func widthOf(file *os.File) int {
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return width
}

func terminalWidth() int { return cmp.Or(widthOf(os.Stdout), pipedWidth) }

// colourful follows https://no-color.org.
func colourful() bool {
	return widthOf(os.Stdout) > 0 && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// wrap breaks lines only at spaces, so that a path or a flag can still be copied.
func wrap(text string, width int) string {
	const hyphen = "\u2011" // the library also breaks at an ordinary one
	return strings.ReplaceAll(ansi.Wordwrap(strings.ReplaceAll(text, "-", hyphen), max(width, minLast), ""), hyphen, "-")
}

// table lays out rows, the first being the heading. The last column is cut to fit the width. While it has too
// little room the optional columns are left out, in their order, and then the widest of the others is cut.
func table(rows [][]string, width int, optional ...int) string {
	last := len(rows[0]) - 1
	widths := make([]int, last)
	room, need := width, 0
	for _, row := range rows {
		for column := range widths {
			widths[column] = max(widths[column], ansi.StringWidth(runs.Line(row[column], maxCell))+gap)
		}
		need = max(need, ansi.StringWidth(runs.Line(row[last], minLast)))
	}
	for _, columnWidth := range widths {
		room -= columnWidth
	}
	for _, column := range optional {
		if room < need {
			room, widths[column] = room+widths[column], 0
		}
	}
	for ; room < need && last > 0 && slices.Max(widths) > minCell+gap; room++ {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	var text strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for column, columnWidth := range widths {
			if columnWidth > 0 {
				cell := runs.Line(row[column], columnWidth-gap)
				line.WriteString(cell + strings.Repeat(" ", columnWidth-ansi.StringWidth(cell)))
			}
		}
		text.WriteString(ansi.Truncate(line.String()+runs.Line(row[last], width), width, "…") + "\n")
	}
	return text.String()
}
