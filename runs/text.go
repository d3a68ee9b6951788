package runs

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Plain makes untrusted text safe for a terminal or a page: no escape sequence, no control
// character but newline and tab, and nothing that reorders a line.
func Plain(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if strings.Contains(text, "\x1b") {
		// A sequence that never ends would take the rest of the text with it, so none reaches past its line.
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			lines[i] = ansi.Strip(line)
		}
		text = strings.Join(lines, "\n")
	}
	return WithoutControls(text)
}

// WithoutControls drops the characters that Plain drops, and leaves the rest of an escape sequence as text.
func WithoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, text)
}

// Word spells a name, or one of a fixed set of words, as Pitwall does: trimmed, and in lower case.
func Word(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// Key makes "enabledAgents", " Enabled-Agents" and "enabled_agents" one key of a file.
func Key(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

// Line gives untrusted text as one plain line of at most width columns.
func Line(text string, width int) string {
	// The first cut keeps a huge text from being scanned whole.
	return ansi.Truncate(strings.Join(strings.Fields(Plain(Clip(text, 16*width+256))), " "), width, "…")
}

// Clip gives at most the first limit bytes of the text, in whole characters.
func Clip(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}

// Tail gives at most the last limit bytes of the text, in whole characters.
func Tail(text string, limit int) string {
	return strings.ToValidUTF8(text[max(0, len(text)-limit):], "")
}

// Some lists the first few names and counts the rest.
func Some(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
}

// Count gives "1 file" or "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// ShortTokens gives a count as 950, 1.2k, 34k or 1.5M.
func ShortTokens(n int64) string {
	switch {
	case n < 1000:
		return fmt.Sprint(n)
	case n < 9_950:
		return fmt.Sprintf("%.1fk", float64(n)/1e3)
	case n < 999_500:
		return fmt.Sprintf("%.0fk", float64(n)/1e3)
	}
	return fmt.Sprintf("%.1fM", float64(n)/1e6)
}

// Dollars shows small sums finely enough that a request never looks free.
func Dollars(usd float64) string {
	if usd > 0 && usd < 1 {
		return fmt.Sprintf("$%.4f", usd)
	}
	return fmt.Sprintf("$%.2f", usd)
}

// Flow gives the tokens as "↑1.2k ↓300 R40k W2.0k", without the cache figures that are zero.
func (u Usage) Flow() string {
	text := "↑" + ShortTokens(u.Input) + " ↓" + ShortTokens(u.Output)
	if u.CacheRead > 0 {
		text += " R" + ShortTokens(u.CacheRead)
	}
	if u.CacheWrite > 0 {
		text += " W" + ShortTokens(u.CacheWrite)
	}
	return text
}
