package agents

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml"

	"pitwall/runs"
)

// maxValueBytes bounds the work of the YAML parser on one key.
const maxValueBytes = 32 << 10

// field is one top-level key. Real role files are often not valid YAML as a whole, mostly for
// a description with colons in it, so each key is read by itself.
type field struct {
	key  string
	line int
	// first is the rest of the key's line, and more are the lines up to the next key.
	first string
	more  []string
}

var (
	keyLine  = regexp.MustCompile(`^["']?(\pL[\pL\pN_ -]{0,63}?)["']?\s*:`)
	comment  = regexp.MustCompile(`(^|\s)#.*`)
	newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// splitFrontMatter gives the fields that it found even beside an error, so that a broken file keeps its name.
func splitFrontMatter(text string) (fields []field, body string, err error) {
	opened, indent, number := false, "", 0
	body = newlines.Replace(text)
	for line := range strings.Lines(body) {
		number++
		body = body[len(line):]
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		bare := strings.TrimSpace(line)
		switch {
		case !opened && bare == "":
			continue
		case !opened && bare != "---":
			return nil, "", errNoFrontMatter
		case !opened:
			opened = true
			continue
		case len(fields) == 0 && (bare == "" || bare[0] == '#'):
			continue
		case len(fields) == 0:
			indent = strings.TrimSuffix(line, bare)
		}
		if line = strings.TrimPrefix(line, indent); line == "---" || line == "..." {
			return fields, strings.TrimSpace(body), err
		}
		if key := keyLine.FindStringSubmatch(line); key != nil {
			fields = append(fields, field{key: key[1], line: number, first: strings.TrimSpace(line[len(key[0]):])})
			continue
		}
		if err == nil && (len(fields) == 0 || fields[len(fields)-1].swallows(line)) {
			err = fmt.Errorf(`line %d: %q is not a key; write it as "key: value", in line with the other keys`, number, runs.Line(line, 40))
		}
		if len(fields) > 0 && !strings.HasPrefix(line, "#") {
			last := &fields[len(fields)-1]
			last.more = append(last.more, line)
		}
	}
	if !opened {
		return nil, "", errNoFrontMatter
	}
	return fields, "", errors.New(`its front matter never ends; add a "---" line before the prompt`)
}

var strayKey = regexp.MustCompile(`^(?:([\w-]+)|[\s\pZ-]+([\w-]+)\s*:)`)

// swallows reports whether the line is a known key, mistyped or indented by accident. Taking it
// for more of this field's text would quietly drop a restriction.
func (f field) swallows(line string) bool {
	word := strayKey.FindStringSubmatch(line)
	if word == nil || keys[canonicalKey(word[1]+word[2])] == nil {
		return false
	}
	return word[1] != "" || f.plain()
}

// plain reports whether the value is bare text that starts on the key's line.
func (f field) plain() bool {
	return f.first != "" && !strings.ContainsAny(f.first[:1], `"'[{|>#`)
}

func (f field) joined() string {
	return strings.TrimSpace(f.first + "\n" + strings.Join(f.more, "\n"))
}

// value gives nil, a scalar, a []any or a map.
func (f field) value() (any, error) {
	if f.plain() {
		text := strings.Join(strings.Fields(comment.ReplaceAllString(f.joined(), "")), " ")
		if text == "~" || strings.EqualFold(text, "null") {
			return nil, nil //nolint:nilnil // YAML's null
		}
		return text, nil
	}
	var source strings.Builder
	source.WriteString("value: " + f.first)
	for _, line := range f.more {
		source.WriteString("\n " + strings.ReplaceAll(line, "\t", "  "))
	}
	if source.Len() > maxValueBytes || strings.Count(source.String(), "[")+strings.Count(source.String(), "{") > 200 {
		return nil, errors.New("its value is too large; keep it under 32 KiB and 200 brackets")
	}
	var document map[string]any
	if err := yaml.Unmarshal([]byte(source.String()), &document); err != nil {
		return nil, errors.New("its value is not valid YAML; check its quotes, brackets and indentation")
	}
	return document["value"], nil
}

func (f field) text() (string, error) {
	value, err := f.value()
	if err != nil {
		return "", err
	}
	return scalar(value)
}

func scalar(value any) (string, error) {
	switch value.(type) {
	case nil:
		return "", nil
	case []any, map[string]any:
		return "", errors.New("it has a list or map where a word belongs; write plain text there")
	}
	return strings.TrimSpace(fmt.Sprint(value)), nil
}

// prose keeps every character of bare text, colons and # included.
func (f field) prose() string {
	if !f.plain() {
		if text, err := f.text(); err == nil {
			return text
		}
	}
	return strings.Join(strings.Fields(f.joined()), " ")
}

// list takes a YAML list or a comma string, and never gives nil without an error.
func (f field) list() ([]string, error) {
	value, err := f.value()
	if err != nil {
		return nil, err
	}
	values, isList := value.([]any)
	if !isList {
		values = []any{value}
	}
	items := []string{}
	for _, value := range values {
		text, err := scalar(value)
		if err != nil {
			return nil, err
		}
		for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' }) {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
	}
	return items, nil
}
