// Package plan reads checklists into tasks, ticks their boxes, and decides which tasks are due. It runs nothing.
package plan

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"pitwall/runs"
)

// The limits of a plan.
const (
	MaxBytes = 2 << 20
	MaxTasks = 1000
	// maxDepth bounds the indentation and the brackets, on which both parsers recurse.
	maxDepth = 200
)

// Checklist is a plan's file, read.
type Checklist struct {
	Tasks  []runs.Task
	source []byte
	// boxes has, for each task, the edit that marks it as done.
	boxes []edit
}

// edit puts text in place of the bytes from start to end.
type edit struct {
	start, end int
	text       string
}

// reader gathers a file's tasks and all that is wrong with them.
type reader struct {
	Checklist
	// starts has the offset of each line.
	starts   []int
	problems problems
}

// Parse reads a checklist in either form, and checks its ids, needs and paths. The error lists each problem with its line.
func Parse(name string, source []byte) (Checklist, error) {
	r := read(source)
	if len(r.problems) == 0 && slices.ContainsFunc(r.boxes, func(e edit) bool { return e.start == e.end }) {
		// YAML has too many forms to be sure that a status can be put in, so that is tried before any task is paid for.
		if ticked := read(r.edited(r.boxes)); len(ticked.problems) > 0 || !slices.EqualFunc(r.Tasks, ticked.Tasks, isTicked) {
			r.problems.add(0, "Its tasks cannot be marked as done. Give each entry `status: pending`.")
		}
	}
	r.checkNeeds()
	return r.Checklist, r.problems.err(name)
}

func isTicked(was, now runs.Task) bool {
	was.Done, was.Line = true, now.Line
	return reflect.DeepEqual(was, now)
}

// Proposals reads what a model has proposed, passing over all that is wrong with it. Its keys are ids in lower case.
func Proposals(answer string) map[string]runs.Task {
	lines := slices.DeleteFunc(strings.Split(answer, "\n"), func(line string) bool { return strings.HasPrefix(line, "```") })
	found := map[string]runs.Task{}
	for _, task := range read([]byte(strings.Join(lines, "\n"))).Tasks {
		found[strings.ToLower(task.ID)] = task
	}
	return found
}

func read(source []byte) *reader {
	r := &reader{source: source, starts: []int{len(source) - len(bytes.TrimPrefix(source, []byte("\ufeff")))}}
	switch {
	case len(source) > MaxBytes:
		r.problems.add(0, "It is larger than the limit of %d MiB. Split it.", MaxBytes>>20)
		return r
	case !utf8.Valid(source) || bytes.IndexByte(source, 0) >= 0:
		r.problems.add(0, "It is not UTF-8 text. Save it as UTF-8.")
		return r
	}
	for line := range bytes.Lines(source[r.starts[0]:]) {
		if len(line)-len(bytes.TrimLeft(line, " \t>-*+.)0123456789[{?")) > maxDepth && len(bytes.Trim(line, " \t\r\n-*")) > 0 {
			r.problems.add(len(r.starts), "It is nested too deeply. Flatten it.")
			return r
		}
		r.starts = append(r.starts, r.starts[len(r.starts)-1]+len(line))
	}
	if body, isList := r.readFrontMatter(); !isList {
		r.readMarkdown(body)
	}
	switch {
	case len(r.Tasks) > MaxTasks:
		r.problems, r.Tasks = nil, nil
		r.problems.add(0, "It has more than the limit of %d tasks. Split it.", MaxTasks)
	case len(r.Tasks)+len(r.problems) == 0:
		r.problems.add(0, "It has no tasks. Write each as `- [ ] T1: what to do`, outside code blocks.")
	}
	r.name()
	return r
}

// lineAt gives the number of the line that holds an offset.
func (r *reader) lineAt(offset int) int {
	line, _ := slices.BinarySearch(r.starts, offset+1)
	return line
}

// Tick gives the file with one more box ticked, and nothing else changed.
func (c Checklist) Tick(id string) []byte {
	i := slices.IndexFunc(c.Tasks, func(t runs.Task) bool { return t.ID == id })
	if i < 0 || c.Tasks[i].Done {
		return c.source
	}
	return c.edited(c.boxes[i : i+1])
}

func (c Checklist) edited(edits []edit) []byte {
	var text []byte
	from := 0
	for _, e := range edits {
		text, from = append(append(text, c.source[from:e.start]...), e.text...), e.end
	}
	return append(text, c.source[from:]...)
}

// Digest stands for the whole file, whatever its ticks and line endings.
func (c Checklist) Digest() string {
	text := bytes.ReplaceAll(bytes.TrimPrefix(c.edited(c.boxes), []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

type problem struct {
	line int
	text string
}

type problems []problem

func (p *problems) add(line int, format string, args ...any) {
	*p = append(*p, problem{line, fmt.Sprintf(format, args...)})
}

func (p problems) err(name string) error {
	const shown = 20
	if len(p) == 0 {
		return nil
	}
	slices.SortStableFunc(p, func(a, b problem) int { return cmp.Compare(a.line, b.line) })
	lines := []string{"The plan cannot run, and nothing has started."}
	for _, one := range p[:min(len(p), shown)] {
		lines = append(lines, strings.TrimSuffix(fmt.Sprint(name, ":", one.line), ":0")+": "+one.text)
	}
	if len(p) > shown {
		lines = append(lines, fmt.Sprintf("And %d more.", len(p)-shown))
	}
	return runs.FieldErrorf("path", "%s", runs.Plain(strings.Join(lines, "\n")))
}
