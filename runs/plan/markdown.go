package plan

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"pitwall/runs"
	"pitwall/runs/blocks"
)

var (
	box = regexp.MustCompile(`^\[[ xX]\]([^(\[]|$)`)
	// Passing over these would silently leave a task out.
	oddBox   = regexp.MustCompile(`^\[(\s*[xX]?\s*|[^\w\s])\](\s|$)`)
	looseBox = regexp.MustCompile(`^([-*+•]|\d+[.)])[\s\xa0]*\[[ xX]\][\s\xa0]`)
	bareBox  = regexp.MustCompile(`^\s*([-*+•]|\d+[.)])?[\s\xa0]*\[[ xX]\][\s\xa0]`)
	labelled = regexp.MustCompile("^[*_`]*([A-Za-z][A-Za-z _-]{0,15}?)[*_`]*\\s*:(?:\\*\\*|__)?\\s*(.*)$")
	// inline is a term on its task's own line, as in "(depends on T1)" or "— files: a.go".
	inline = regexp.MustCompile(`(?i)\s+\(depends on ((?:[a-z-]*\d[\w.-]*(?:,? and |, ?)?)+)\)|\s+\(((?:files|needs|check): .*)\)$|\s+[–—|] ((?:files|needs|check): .*)$`)
	// nextTerm starts a further term on that line.
	nextTerm = regexp.MustCompile(`(?i)\s*[,;|–—]\s+(files|needs|check): `)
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
	m.findTasks(blocks.Parse(r.source[offset:]))
	m.close()
}

type sourceLine struct {
	text   string
	offset int
}

// lines gives a block's lines, without the space at their ends.
func (m *markdown) lines(block ast.Node) []sourceLine {
	var lines []sourceLine
	for _, segment := range blocks.Lines(block) {
		start := m.offset + segment.Start
		lines = append(lines, sourceLine{strings.TrimRight(string(m.source[start:m.offset+segment.Stop]), " \t\r\n"), start})
	}
	return lines
}

func isProse(n ast.Node) bool {
	return n != nil && (n.Kind() == ast.KindParagraph || n.Kind() == ast.KindHeading) && len(blocks.Lines(n)) > 0
}

func (m *markdown) findTasks(parent ast.Node) {
	for n := parent.FirstChild(); n != nil && len(m.Tasks) <= MaxTasks; n = n.NextSibling() {
		switch html, _ := n.(*ast.HTMLBlock); {
		case n.Kind() == ast.KindList:
			m.findTasks(n)
		case n.Kind() == ast.KindListItem:
			m.readItem(n)
		case m.open && n.Kind() == ast.KindParagraph && isProse(n) && isWholeTerm(m.lines(n)[0].text): // not indented at all
			m.readLines(n, "", "", "")
		default:
			if m.close(); isProse(n) || html != nil && html.HTMLBlockKind >= ast.HTMLBlockKind6 { // such as <details>
				for _, line := range m.lines(n) {
					m.refuseBox(bareBox, line)
				}
			}
		}
	}
}

func isWholeTerm(line string) bool {
	name, value := term(line)
	return name != "" && value != ""
}

func (m *markdown) refuseBox(misplaced *regexp.Regexp, line sourceLine) {
	if misplaced.MatchString(line.text) {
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
		if label := strings.ToLower(found[1]); (label == "verify" || label == "verification") && codeSpan.FindString(found[2]) == found[2] && found[2] != "" {
			return "checks", found[2] // with anything but one command, these are prose
		}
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
			m.readLines(n, indent, bullet, inherited)
			bullet = strings.Repeat(" ", len(bullet))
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

// readLines reads a paragraph of the last task. A term goes on to the next line after a comma or a backslash,
// and a check also after its bare label.
func (m *markdown) readLines(paragraph ast.Node, indent, bullet, inherited string) {
	for lines := m.lines(paragraph); len(lines) > 0; bullet = strings.Repeat(" ", len(bullet)) {
		line := lines[0]
		name, value := term(line.text)
		parts := []string{line.text}
		for lines = lines[1:]; name != "" && len(lines) > 0; lines = lines[1:] {
			next := strings.TrimSpace(lines[0].text)
			wraps := strings.HasSuffix(value, ",") || name == "checks" && (value == "" || strings.HasSuffix(value, `\`) || strings.HasSuffix(value, "&&"))
			if other, _ := term(next); other != "" || !wraps {
				break
			}
			parts[len(parts)-1] = strings.TrimSpace(strings.TrimSuffix(parts[len(parts)-1], `\`))
			parts, value = append(parts, next), next
		}
		line.text = strings.Join(parts, " ")
		m.readLine(&m.Tasks[len(m.Tasks)-1], line, indent, bullet, inherited)
	}
}

// readTitle takes the terms out of a task's first line.
func (m *markdown) readTitle(task *runs.Task, title string) {
	if strings.HasPrefix(title, "~~") && strings.HasSuffix(title, "~~") && !task.Done {
		m.problems.add(task.Line, "This task is struck out, but its box is empty. Tick it, or take it out.")
	}
	for _, found := range inline.FindAllStringSubmatch(title, -1) {
		m.setTerm(task, "needs", found[1])
		for written := range strings.SplitSeq(nextTerm.ReplaceAllString(found[2]+found[3], "\n$1: "), "\n") {
			name, value := term(written)
			m.setTerm(task, name, value)
		}
	}
	m.text = append(m.text, strings.TrimPrefix(inline.ReplaceAllString(title, ""), "* ")) // a star marks a task as optional
}

func (m *markdown) readLine(task *runs.Task, line sourceLine, indent, bullet, inherited string) {
	m.refuseBox(looseBox, line)
	switch name, value := term(line.text); {
	case m.lineAt(line.offset) == task.Line:
		m.readTitle(task, strings.TrimSpace(line.text[3:]))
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
