package plan

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"pitwall/runs"
)

// blocks leaves inline markup alone: a task's text goes to its child as it was written.
var blocks = parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))

var (
	box = regexp.MustCompile(`^\[[ xX]\]([^(\[]|$)`)
	// Passing over these would silently leave a task out.
	oddBox   = regexp.MustCompile(`^\[(\s*[xX]?\s*|[^\w\s])\](\s|$)`)
	looseBox = regexp.MustCompile(`^([-*+]|\d+[.)])\s*\[[ xX]\]\s`)
	labelled = regexp.MustCompile("^[*_`]*([A-Za-z][A-Za-z _-]{0,11}?)[*_`]*\\s*:(?:\\*\\*|__)?\\s*(.*)$")
)

// markdown reads the tasks of a Markdown body, which starts at offset in the file.
type markdown struct {
	*reader
	offset int
	// open is true while nothing but its own terms has followed the last task.
	open bool
	// pending is a term whose value is on the lines below it.
	pending string
	text    []string
}

func (r *reader) readMarkdown(offset int) {
	m := markdown{reader: r, offset: offset}
	m.findTasks(blocks.Parse(text.NewReader(r.source[offset:])))
	m.close()
}

type sourceLine struct {
	text   string
	offset int
}

// lines gives a block's lines, without the space at their ends.
func (m *markdown) lines(block ast.Node) []sourceLine {
	var lines []sourceLine
	for _, segment := range block.Lines().Sliced(0, block.Lines().Len()) {
		start := m.offset + segment.Start
		lines = append(lines, sourceLine{strings.TrimRight(string(m.source[start:m.offset+segment.Stop]), " \t\r\n"), start})
	}
	return lines
}

func isProse(n ast.Node) bool {
	return n != nil && (n.Kind() == ast.KindParagraph || n.Kind() == ast.KindTextBlock || n.Kind() == ast.KindHeading) && n.Lines().Len() > 0
}

func (m *markdown) findTasks(parent ast.Node) {
	for n := parent.FirstChild(); n != nil && len(m.Tasks) <= MaxTasks; n = n.NextSibling() {
		switch n.Kind() {
		case ast.KindList:
			m.findTasks(n)
		case ast.KindListItem:
			m.readItem(n)
		default:
			if m.close(); isProse(n) {
				for _, line := range m.lines(n) {
					m.refuseLooseBox(line)
				}
			}
		}
	}
}

func (m *markdown) refuseLooseBox(line sourceLine) {
	if looseBox.MatchString(line.text) {
		m.problems.add(m.lineAt(line.offset), "Markdown does not read this as a list item. Write `- [ ] `, with the spaces, after a blank line.")
	}
}

func (m *markdown) readItem(item ast.Node) {
	var first sourceLine
	if isProse(item.FirstChild()) {
		first = m.lines(item.FirstChild())[0]
	}
	switch name, _ := term(first.text); {
	case box.MatchString(first.text):
		m.close()
		m.Tasks = append(m.Tasks, runs.Task{Line: m.lineAt(first.offset), Done: first.text[1] != ' '})
		m.boxes = append(m.boxes, edit{first.offset + 1, first.offset + 2, "x"})
		m.open = true
		m.readBody(item, "", "")
	case oddBox.MatchString(first.text):
		m.problems.add(m.lineAt(first.offset), "This box is neither `[ ]` nor `[x]`. Make it one of those, or take it out.")
	case m.open && name != "": // indented too little to be inside its task, as happens under "1."
		m.readBody(item, "", "")
	default:
		m.close()
		m.findTasks(item)
	}
}

// term gives the name and the value of a line such as "files: a, b", and no name for any other.
func term(line string) (name, value string) {
	if found := labelled.FindStringSubmatch(line); found != nil {
		return termName(found[1]), found[2]
	}
	return "", ""
}

// readBody takes the terms out of an item, and keeps the rest as the task's text.
func (m *markdown) readBody(item ast.Node, indent, bullet string) {
	task := &m.Tasks[len(m.Tasks)-1]
	inherited := m.pending
	for n := item.FirstChild(); n != nil; n = n.NextSibling() {
		switch {
		case isProse(n):
			for _, line := range m.lines(n) {
				m.readLine(task, line, indent, bullet, inherited)
				bullet = strings.Repeat(" ", len(bullet))
			}
		case n.Kind() == ast.KindList:
			for child := n.FirstChild(); child != nil; child = child.NextSibling() {
				m.readBody(child, indent+strings.Repeat(" ", len(bullet)), "- ")
			}
		case n.Kind() == ast.KindBlockquote:
			m.readBody(n, indent, "> ")
		case n.Kind() != ast.KindHTMLBlock:
			var code []string
			for _, line := range m.lines(n) {
				code = append(code, line.text)
			}
			if m.pending != "" {
				m.setTerm(task, m.pending, strings.Join(code, "\n"))
			} else if len(code) > 0 {
				m.text = append(append(append(m.text, "```"), code...), "```")
			}
		}
	}
	m.pending = inherited
}

func (m *markdown) readLine(task *runs.Task, line sourceLine, indent, bullet, inherited string) {
	m.refuseLooseBox(line)
	switch name, value := term(line.text); {
	case m.lineAt(line.offset) == task.Line:
		m.text = append(m.text, strings.TrimSpace(line.text[3:]))
	case box.MatchString(line.text) && leadingID.MatchString(strings.TrimSpace(line.text[3:])):
		m.problems.add(m.lineAt(line.offset), "This task is inside the one on line %d. Move it out, and give the order with `needs`.", task.Line)
	case name != "" && value == "":
		m.pending = name
	case name != "":
		m.pending = inherited
		m.setTerm(task, name, value)
	case m.pending != "" && (inherited != "" || m.pending != "checks"):
		m.setTerm(task, m.pending, line.text)
	default:
		m.pending = ""
		m.text = append(m.text, indent+bullet+line.text)
	}
}

// close ends the last task.
func (m *markdown) close() {
	if m.open {
		m.Tasks[len(m.Tasks)-1].Text = strings.TrimSpace(strings.Join(m.text, "\n"))
	}
	m.open, m.text = false, nil
}
