package web

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pitwall/runs"
)

// A chart's paths are drawn in a box of this size, which is then stretched to fit.
const boxWidth, boxHeight = 1000.0, 100.0

// chart is ready to be drawn.
type chart struct {
	label string
	// y has the axis's labels from the top, and x from the left.
	y, x   []string
	layers []layer
	// tips give the value of each column, for the pointer.
	tips []string
}

type layer struct{ class, path string }

// tokenKinds are in the order in which they are stacked.
var tokenKinds = []struct {
	class, label string
	of           func(runs.Usage) int64
}{
	{"output", "Output", func(u runs.Usage) int64 { return u.Output }},
	{"input", "Input", func(u runs.Usage) int64 { return u.Input }},
	{"written", "Cache write", func(u runs.Usage) int64 { return u.CacheWrite }},
	{"cached", "Cache read", func(u runs.Usage) int64 { return u.CacheRead }},
}

// ceiling gives a round number, whose half is round too, that is at least the value.
func ceiling(value, least float64) float64 {
	value = max(value, least)
	unit := math.Pow(10, math.Floor(math.Log10(value)))
	for _, step := range []float64{1, 2, 3, 4, 6, 8} {
		if step*unit >= value {
			return step * unit
		}
	}
	return 10 * unit
}

func tokenAxis(top float64) []string {
	short := func(n float64) string { return strings.Replace(runs.ShortTokens(int64(n)), ".0", "", 1) }
	return []string{short(top), short(top / 2), "0"}
}

func dollarAxis(top float64) []string {
	short := func(usd float64) string {
		if usd == math.Trunc(usd) {
			return fmt.Sprintf("$%.0f", usd)
		}
		text := fmt.Sprintf("$%.3f", usd)
		return strings.TrimSuffix(text, "0")
	}
	return []string{short(top), short(top / 2), "$0"}
}

// bars draws a bar for each value on top of what is beneath it, and adds the values to that.
func bars(values, beneath []float64, top float64) string {
	var path strings.Builder
	pitch := boxWidth / float64(len(values))
	for i, value := range values {
		if value > 0 {
			height := value / top * boxHeight
			fmt.Fprintf(&path, "M%.1f %.1fh%.1fv%.1fh%.1fz", (float64(i)+.14)*pitch, boxHeight-beneath[i]/top*boxHeight, .72*pitch, -max(height, .8), -.72*pitch)
			beneath[i] += value
		}
	}
	return path.String()
}

// tokenChart stacks the four kinds of token, each divided by per.
func tokenChart(label string, columns []runs.Usage, per float64) chart {
	most := 0.0
	for _, u := range columns {
		most = max(most, float64(u.Tokens())/per)
	}
	top := ceiling(most, 10)
	c := chart{label: label, y: tokenAxis(top)}
	beneath := make([]float64, len(columns))
	for _, kind := range tokenKinds {
		values := make([]float64, len(columns))
		for i, u := range columns {
			values[i] = float64(kind.of(u)) / per
		}
		c.layers = append(c.layers, layer{kind.class, bars(values, beneath, top)})
	}
	return c
}

// trace draws the values as a line from edge to edge, over a tinted area.
func trace(values []float64, top float64) []layer {
	var path strings.Builder
	for i, value := range values {
		fmt.Fprintf(&path, "L%.0f %.1f", boxWidth*float64(i)/float64(max(1, len(values)-1)), boxHeight-value/top*boxHeight)
	}
	line := "M" + strings.TrimPrefix(path.String(), "L")
	return []layer{{"area", line + "V100H0z"}, {"line", line}}
}

func sparkline(values []float64) []layer { return trace(values, max(1, slices.Max(values))) }

// share gives a length in percent, as SVG takes it.
func share(part, whole float64) string {
	if whole <= 0 {
		return "0%"
	}
	return fmt.Sprintf("%.2f%%", 100*min(1, max(0, part/whole)))
}
