package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"pitwall/runs"
)

const (
	// withDigit is an id such as T1, AUTH-3, 2.1 or T4b.
	withDigit = `(?:(?i:task|step) |[A-Za-z]{0,12}[-_]?)\d+(?:[.-]\d+)*[a-z]?`
	separator = `\s*(?:[:.)]|[-–—])`
)

var (
	// leadingID needs a separator or markup to tell "S3: …" from "S3 buckets …". T1 needs neither.
	leadingID = regexp.MustCompile(`^(?:` +
		"(?:\\*\\*|__|[*`\\[(])\\[?(" + withDigit + ")[:.]?\\]?(?:\\*\\*|__|[*`\\])])(?:" + separator + `)?` +
		`|(?:\*\*)?(` + withDigit + `)` + separator + `|(?:\*\*)?(T\d+(?:\.\d+)*[a-z]?))(?:\s+|$)`)
	// leadingWord is an id only if another task needs it: "Docs: …" is otherwise just text.
	leadingWord = regexp.MustCompile("^[*_`]*([A-Za-z][\\w.-]*?)[*_`]*:[*_]*\\s+")
	// section is an id such as 2.1 with no separator. The capital tells it from "1.5 seconds".
	section  = regexp.MustCompile(`^(\d+(?:\.\d+)+) +\p{Lu}`)
	numbered = regexp.MustCompile(`(?i)\b(?:task|step) (\d)`)
	// soundID's Unicode classes are slow to compile, and most commands read no plan.
	soundID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`) })
)

// name takes each task's id from its text, and gives one by its place to a task that has none.
func (r *reader) name() {
	needed, taken := map[string]bool{}, map[string]int{}
	for _, task := range r.Tasks {
		for _, id := range task.Needs {
			needed[strings.ToLower(id)] = true
		}
	}
	for i := range r.Tasks {
		task := &r.Tasks[i]
		found := leadingID.FindStringSubmatch(task.Text)
		if word := leadingWord.FindStringSubmatch(task.Text); found == nil && word != nil && needed[strings.ToLower(word[1])] {
			found = word
		} else if number := section.FindStringSubmatch(task.Text); found == nil && number != nil {
			found = []string{number[1], number[1]}
		}
		if found != nil && task.ID == "" {
			task.ID, task.Text = cmp.Or(found[1:]...), task.Text[len(found[0]):]
			if strings.Count(found[0], "**") == 1 { // the id and the title were bold together
				task.Text = strings.Replace(task.Text, "**", "", 1)
			}
		}
		task.Text = strings.TrimPrefix(strings.TrimSpace(task.Text), "[P] ") // spec-kit's mark for what may run in parallel
		task.ID = numbered.ReplaceAllString(task.ID, "T$1")
		switch first, repeated := taken[strings.ToLower(task.ID)]; {
		case strings.TrimSpace(task.Text) == "" || len(task.Text) > runs.MaxTaskBytes/2:
			r.problems.add(task.Line, "Say what this task is to do, in at most %d KiB.", runs.MaxTaskBytes>>11)
		case task.ID == "":
		case repeated:
			r.problems.add(task.Line, "The id %s is already that of line %d. Give each task its own.", task.ID, first)
		case !soundID().MatchString(task.ID) || utf8.RuneCountInString(task.ID) > 64:
			r.problems.add(task.Line, "%q cannot be an id. Use up to 64 letters, digits, dots and hyphens.", runs.Line(task.ID, 70))
		default:
			taken[strings.ToLower(task.ID)] = task.Line
		}
	}
	for i := range r.Tasks {
		for task, suffix := &r.Tasks[i], ""; task.ID == ""; suffix += "b" {
			if id := fmt.Sprint("T", i+1, suffix); taken[strings.ToLower(id)] == 0 {
				task.ID = id
			}
		}
	}
}

// checkNeeds spells each need as its task does, and finds those that name nothing or go in a circle.
func (r *reader) checkNeeds() {
	index := map[string]int{}
	for i, task := range slices.Backward(r.Tasks) {
		index[strings.ToLower(task.ID)] = i + 1
	}
	needs := make([][]int, len(r.Tasks))
	for i := range r.Tasks {
		task := &r.Tasks[i]
		written := task.Needs
		task.Needs = nil
		for _, id := range written {
			key := strings.ToLower(id)
			if n := cmp.Or(index[key], index["t"+key], index[strings.TrimPrefix(key, "t")]) - 1; n < 0 {
				r.problems.add(task.Line, "%s needs %s, and no task has that id.", task.ID, runs.Line(id, 70))
			} else if !slices.Contains(needs[i], n) {
				needs[i], task.Needs = append(needs[i], n), append(task.Needs, r.Tasks[n].ID)
			}
		}
	}
	// place is a task's place on the path, counted from 1, or -1 once it is cleared.
	place, path := make([]int, len(r.Tasks)), []string{}
	var visit func(i int)
	visit = func(i int) {
		if task := r.Tasks[i]; place[i] > 0 {
			r.problems.add(task.Line, "These need each other, so none can start: %s. Take one need out.", runs.Some(path[place[i]-1:], 12))
		} else if place[i] == 0 {
			path = append(path, task.ID)
			place[i] = len(path)
			for _, n := range needs[i] {
				visit(n)
			}
			path, place[i] = path[:len(path)-1], -1
		}
	}
	for i := range r.Tasks {
		visit(i)
	}
}
