package agents

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"pitwall/runs"
)

// These bound the work of the YAML parser on one key, which grows with the square of its nesting.
const (
	maxValueBytes  = 32 << 10
	maxValueTokens = 1000
)

// field is one top-level key. Real role files are often not valid YAML as a whole, mostly for
// a description with colons in it, so each key is read by itself.
type field struct {
	key  string
	line int
	// first is the rest of the key's line, and more are the lines up to the next key.
	first string
	more  []string
	// holdsKey is whether one of those lines looks like a known key.
	holdsKey bool
}

var (
	// keyLine's count makes it slow to compile, and most commands read no role.
	keyLine  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^["']?(\pL[\pL\pN_ -]{0,63}?)["']?\s*:`) })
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
		line = strings.TrimRightFunc(runs.Plain(line), unicode.IsSpace)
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
		if key := keyLine().FindStringSubmatch(line); key != nil {
			fields = append(fields, field{key: key[1], line: number, first: strings.TrimSpace(line[len(key[0]):])})
			continue
		}
		if err == nil && (len(fields) == 0 || stray(line) && !fields[len(fields)-1].nests(line)) {
			err = fmt.Errorf(`line %d: %q is not a key; write it as "key: value", in line with the other keys`, number, runs.Line(line, 40))
		}
		if len(fields) > 0 && !strings.HasPrefix(line, "#") {
			last := &fields[len(fields)-1]
			last.more, last.holdsKey = append(last.more, line), last.holdsKey || stray(line)
		}
	}
	if !opened {
		return nil, "", errNoFrontMatter
	}
	return fields, "", errors.New(`its front matter never ends; add a "---" line before the prompt`)
}

var strayKey = regexp.MustCompile(`^(?:(\w[\w-]*)|[^\pL#]+(\w[\w-]*)[^\pL:]*:)`)

// stray reports whether a line is a known key, mistyped or indented by accident. Taking it for
// more text of the key above would quietly drop a restriction.
func stray(line string) bool {
	word := strayKey.FindStringSubmatch(line)
	return word != nil && keys[canonicalKey(word[1]+word[2])] != nil
}

// nests reports whether the line is part of a block, list or map that the field opened.
func (f field) nests(line string) bool {
	return strings.IndexAny(line, " \t-") == 0 && (f.first == "" || strings.IndexAny(f.first, "[{|>#") == 0)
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
			return nil, nil
		}
		return text, nil
	}
	var source strings.Builder
	source.WriteString("value: " + f.first)
	for _, line := range f.more {
		source.WriteString("\n " + strings.ReplaceAll(line, "\t", "  "))
	}
	return decodeValue(source.String())
}

func decodeValue(source string) (any, error) {
	tokens := lexer.Tokenize(source[:min(len(source), maxValueBytes)])
	switch {
	case len(source) > maxValueBytes || len(tokens) > maxValueTokens:
		return nil, errors.New("its value is too large; keep it under 32 KiB and 400 items")
	case slices.ContainsFunc(tokens, func(t *token.Token) bool { return t.Type == token.AliasType }):
		// A few lines of aliases can expand to gigabytes.
		return nil, errors.New("YAML aliases are not supported; write the value out, with quotes around text that starts with *")
	}
	var document map[string]any
	if err := yaml.Unmarshal([]byte(source), &document); err != nil {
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
func (f field) prose() (string, error) {
	if !f.plain() {
		if text, err := f.text(); err == nil || f.holdsKey {
			return text, err
		}
	}
	return strings.Join(strings.Fields(f.joined()), " "), nil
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
