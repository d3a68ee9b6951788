package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"pitwall/runs"
)

// MaxBugs bounds a squash, whose bugs one scout reads together.
const MaxBugs = 50

var (
	bullet  = regexp.MustCompile(`^\s*(?:[-*+]|\d+[.)])\s+(?:\[ \]\s+)?`)
	heading = regexp.MustCompile(`^#{1,6} `)
	// clause runs up to a semicolon that is not in brackets, quotes or backticks.
	clause = regexp.MustCompile("(?:`[^`]*`|\"[^\"]*\"|\\([^()]*\\)|[^;])+")
	ticket = regexp.MustCompile(`^(?:(?i:op)?#|https?://\S+/(?:work_packages|wp|details)/)?([A-Za-z]\w{0,31}-)?0*([1-9]\d{0,8})(?:[/?]\S*)?$`)
)

// Bugs reads a list of bugs: one to a line, bullet or semicolon. An entry of only ids or addresses names work packages.
func Bugs(list string) ([]runs.Task, error) {
	var entries []string
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(list, "\r\n", "\n")), "\n")
	if len(lines) == 1 {
		lines = clause.FindAllString(strings.Join(strings.Fields(lines[0]), " "), -1)
	}
	bulleted := slices.ContainsFunc(lines, bullet.MatchString)
	for _, line := range lines {
		switch indented := strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t"); {
		case strings.TrimSpace(line) == "" || heading.MatchString(line):
		case bulleted && len(entries) == 0 && !bullet.MatchString(line): // a heading
		case len(entries) > 0 && (indented || bulleted && !bullet.MatchString(line)):
			entries[len(entries)-1] += "\n" + line
		default:
			entries = append(entries, strings.TrimSpace(bullet.ReplaceAllString(line, "")))
		}
	}
	entries = slices.DeleteFunc(entries, func(entry string) bool { return entry == "" || strings.HasPrefix(strings.ToLower(entry), "[x] ") })
	var bugs []runs.Task
	for _, entry := range entries[:min(len(entries), MaxBugs+1)] {
		words := strings.Fields(strings.ReplaceAll(entry, ",", " "))
		if slices.ContainsFunc(words, func(word string) bool { return !ticket.MatchString(word) }) {
			bugs = append(bugs, runs.Task{ID: fmt.Sprint("B", len(bugs)+1), Text: entry})
			continue
		}
		for _, word := range words[:min(len(words), MaxBugs+1)] {
			found := ticket.FindStringSubmatch(word)
			if id := cmp.Or(strings.ToUpper(found[1]), "OP-") + found[2]; !slices.ContainsFunc(bugs, func(b runs.Task) bool { return b.ID == id }) {
				bugs = append(bugs, runs.Task{ID: id, Text: "Work package " + strings.TrimPrefix(id, "OP-"), Ticket: word})
			}
		}
	}
	switch {
	case len(bugs) == 0:
		return nil, runs.FieldErrorf("bugs", "No bug is named. Give OpenProject ids, such as `12 15`, or describe each bug on a line or between semicolons.")
	case len(bugs) > MaxBugs || len(list) > runs.MaxTaskBytes/2:
		return nil, runs.Errorf(runs.TooLarge, "A squash takes at most %d bugs, in %d KiB. Split the list.", MaxBugs, runs.MaxTaskBytes>>11)
	}
	return bugs, nil
}

// Cluster orders the bugs so that each cluster's stand together, and the clusters as they were first named.
func Cluster(bugs []runs.Task) {
	place := map[string]int{}
	for i, bug := range slices.Backward(bugs) {
		place[bug.Cluster] = i
	}
	slices.SortStableFunc(bugs, func(a, b runs.Task) int { return place[a.Cluster] - place[b.Cluster] })
}

// A quotation is quoteWords words in a row, or a whole line of at least shortestQuote.
const quoteWords, shortestQuote = 6, 3

// Unquote takes out of a brief what it quotes from tickets, whose words must not reach a child that has a shell.
func Unquote(brief, tickets string) string {
	wordPattern := regexp.MustCompile(`\p{Han}|\p{Hiragana}|\p{Katakana}|[\pL\pN]+`)
	quotes := map[string]bool{}
	note := func(text string, length int) {
		words := wordPattern.FindAllString(strings.Map(unicode.ToLower, text), -1)
		for i, n := 0, min(length, len(words)); n >= shortestQuote && i+n <= len(words); i++ {
			quotes[strings.Join(words[i:i+n], " ")] = true
		}
	}
	note(tickets, quoteWords)
	for line := range strings.Lines(tickets) {
		note(line, quoteWords)
	}
	places, words := wordPattern.FindAllStringIndex(brief, -1), wordPattern.FindAllString(brief, -1)
	kept, from := "", 0
	for i := range words {
		for n := shortestQuote; n <= quoteWords && i+n <= len(words); n++ {
			if quotes[strings.Map(unicode.ToLower, strings.Join(words[i:i+n], " "))] {
				if places[i][0] >= from {
					kept += brief[from:places[i][0]] + "[…]"
				}
				from = max(from, places[i+n-1][1])
			}
		}
	}
	return kept + brief[from:]
}
