package plan

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"pitwall/runs"
)

var (
	frontMatter = regexp.MustCompile(`\A---[ \t]*\r?\n((?s:.*?)\n)(?:---|\.\.\.)[ \t]*(?:\r?\n|\z)`)
	todoKey     = regexp.MustCompile(`(?im)^["']?todos?["']?\s*:`)
	// plainValue is a status as it stands after its key.
	plainValue = regexp.MustCompile(`^["']?\w+["']?[ \t]*:[ \t]*("[\w -]*"|'[\w -]*'|\w+(?:[ -]\w+)*)`)

	doneWords = []string{"done", "completed", "complete", "finished", "x", "true", "skipped", "cancelled", "canceled"}
	openWords = []string{"", "pending", "todo", "open", "new", "ready", "inprogress", "notstarted", "doing", "blocked", "false"}
)

// readFrontMatter reads a todo list, if the front matter has one. It gives where the body starts.
func (r *reader) readFrontMatter() (body int, isList bool) {
	start := r.starts[0]
	found := frontMatter.FindSubmatchIndex(r.source[start:])
	if found == nil {
		return start, false
	}
	head := r.source[start+found[2] : start+found[3]]
	if !todoKey.Match(head) {
		return start + found[1], false
	}
	if nesting(head) > maxDepth {
		r.problems.add(1, "The front matter is nested too deeply. Flatten it.")
		return 0, true
	}
	// The first newline stands for the opening fence, so that line numbers are the file's.
	file, err := parser.ParseBytes(append([]byte("\n"), bytes.ReplaceAll(head, []byte("\r\n"), []byte("\n"))...), 0)
	if err != nil {
		line, cause := 1, err.Error()
		if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
			line, cause = located.GetToken().Position.Line, located.GetMessage()
		}
		r.problems.add(line, "The front matter is not valid YAML: %s. Text with a colon in it needs quotes.", runs.Line(cause, 200))
		return 0, true
	}
	if top, ok := file.Docs[0].Body.(*ast.MappingNode); ok {
		for _, pair := range top.Values {
			if list, ok := pair.Value.(*ast.SequenceNode); ok && todoKey.MatchString(pair.Key.String()+":") {
				for _, item := range list.Values {
					r.readEntry(item)
				}
				return 0, true
			}
		}
	}
	return start + found[1], false
}

// nesting gives the greatest number of brackets that are open at once.
func nesting(text []byte) (deepest int) {
	depth := 0
	for _, c := range text {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		}
		deepest = max(deepest, depth)
	}
	return deepest
}

func (r *reader) readEntry(item ast.Node) {
	entry, ok := item.(*ast.MappingNode)
	if !ok || len(entry.Values) == 0 {
		r.problems.add(item.GetToken().Position.Line, "Write each entry of todo as {id: T1, task: what to do, status: pending}.")
		return
	}
	first := entry.Values[0].Key.GetToken()
	task, at := runs.Task{Line: first.Position.Line}, r.offsetOf(first)
	if at < 0 {
		r.problems.add(task.Line, "This entry's box cannot be found. Give each of its keys a line of its own.")
		return
	}
	tick := edit{at, at, "status: done, "}
	if !entry.IsFlowStyle {
		tick.text = "status: done" + r.lineEnding() + strings.Repeat(" ", first.Position.Column-1)
	}
	var keys []string
	for _, pair := range entry.Values {
		key := strings.ToLower(pair.Key.GetToken().Value)
		values, ok := scalars(pair.Value)
		switch text := strings.TrimSpace(strings.Join(values, "\n")); {
		case slices.Contains(keys, key) || !ok && (key == "status" || key == "task" || termName(key) != ""):
			r.problems.add(pair.Key.GetToken().Position.Line, "Give %s once, as text or a list. Text that starts with * or & needs quotes.", runs.Line(key, 20))
		case key == "status":
			task.Done, tick = r.readStatus(pair.Key.GetToken(), text)
		case slices.Contains([]string{"task", "title", "content", "description", "details"}, key):
			task.Text = strings.TrimSpace(task.Text + "\n" + text)
		default:
			for _, value := range values {
				r.setTerm(&task, termName(key), value)
			}
		}
		keys = append(keys, key)
	}
	if len(r.boxes) > 0 && tick.start < r.boxes[len(r.boxes)-1].end {
		r.problems.add(task.Line, "This entry's box cannot be found. Give each of its keys a line of its own.")
		return
	}
	r.Tasks, r.boxes = append(r.Tasks, task), append(r.boxes, tick)
}

func (r *reader) readStatus(key *token.Token, status string) (done bool, tick edit) {
	word := runs.Key(status)
	done = slices.Contains(doneWords, word)
	if at := r.offsetOf(key); at >= 0 && (done || slices.Contains(openWords, word)) {
		if found := plainValue.FindSubmatchIndex(r.source[at:]); found != nil && strings.Trim(string(r.source[at+found[2]:at+found[3]]), `"' `) == status {
			return done, edit{at + found[2], at + found[3], "done"}
		}
	}
	r.problems.add(key.Position.Line, "%q is no status. Write `status: pending` or `status: done`.", runs.Line(status, 40))
	return false, edit{len(r.source), len(r.source), ""}
}

// offsetOf gives where a key starts in the file, or -1 if it is not where the parser says.
func (r *reader) offsetOf(key *token.Token) int {
	line, column := key.Position.Line, key.Position.Column
	if line < 1 || line >= len(r.starts) {
		return -1
	}
	for at := range string(r.source[r.starts[line-1]:r.starts[line]]) {
		if column--; column == 0 {
			if at += r.starts[line-1]; bytes.HasPrefix(bytes.TrimLeft(r.source[at:], `"'`), []byte(key.Value)) {
				return at
			}
		}
	}
	return -1
}

func (r *reader) lineEnding() string {
	if bytes.HasSuffix(r.source[:r.starts[1]], []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// scalars gives a value, or each of a list, as it was written: 1.10 is an id, not a number.
func scalars(node ast.Node) (values []string, ok bool) {
	switch n := node.(type) {
	case *ast.NullNode:
		return nil, true
	case *ast.LiteralNode:
		return []string{n.Value.Value}, true
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return []string{n.GetToken().Value}, true
	case *ast.SequenceNode:
		for _, item := range n.Values {
			more, ok := scalars(item)
			if values = append(values, more...); !ok {
				return nil, false
			}
		}
		return values, true
	}
	return nil, false
}
