package secrets

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Hidden stands for a secret that has no name.
const Hidden = "[hidden]"

// A value is hidden from this length on, or from the shorter one if its name says that it is a secret.
const minHidden, minHiddenSecret = 8, 4

var (
	urlUser     = regexp.MustCompile(`(?i)(https?://)[^\s/"'<>]+@|(://)[^\s/:@"'<>]*:[^\s/"'<>]+@`)
	jsonString  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	keyMaterial = regexp.MustCompile(`^\S*\s*$|[A-Za-z0-9+/]{40}|^[\w-]+: `)
)

// Mask keeps values from being shown or stored. It is safe for concurrent use.
type Mask struct {
	mu       sync.Mutex
	values   []Variable
	replacer *strings.Replacer
}

// NewMask makes a mask that knows the variables.
func NewMask(variables ...[]Variable) *Mask {
	m := &Mask{}
	m.Learn(slices.Concat(variables...))
	return m
}

// Learn spares only the values whose hiding would garble ordinary text, such as 8080 or production.
func (m *Mask) Learn(variables []Variable) {
	for _, v := range variables {
		if len(v.value) >= minHidden && !plainWord.MatchString(v.value) || len(v.value) >= minHiddenSecret && secretName.MatchString(v.name) && !isSwitch(v.value) {
			m.add(v.name, v.value)
		}
		if len(v.password()) >= minHidden {
			m.add(v.name, v.password())
		}
	}
}

func isSwitch(value string) bool {
	return slices.Contains([]string{"true", "false", "null", "none"}, strings.ToLower(value))
}

func (m *Mask) add(name, value string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	forms := []string{value}
	if len(value) >= minHidden {
		forms = append(forms, encodings(value)...)
	}
	slices.Sort(forms)
	for _, form := range slices.Compact(forms) {
		m.values, m.replacer = append(m.values, Variable{name, form}), nil
	}
}

func (m *Mask) replace(text string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.replacer == nil {
		// The longest goes first, or the rest of it would show beside a shorter one.
		slices.SortStableFunc(m.values, func(a, b Variable) int { return cmp.Compare(len(b.value), len(a.value)) })
		var pairs []string
		for _, v := range m.values {
			pairs = append(pairs, v.value, "["+v.name+"]")
		}
		m.replacer = strings.NewReplacer(pairs...)
	}
	return m.replacer.Replace(text)
}

// Hide takes known values, tokens, private keys and the credentials of URLs out of a text.
func (m *Mask) Hide(text string) string {
	text, _ = WithoutKeys(text, false)
	text = m.replace(text)
	for _, shape := range shapes {
		if shape.mayBeIn(text) {
			text = shape.pattern.ReplaceAllLiteralString(text, Hidden)
		}
	}
	if strings.Contains(text, "@") {
		text = urlUser.ReplaceAllString(text, "$1$2"+Hidden+"@")
	}
	return text
}

// HideJSON masks each string of a value on its own, so that the result is still JSON.
func (m *Mask) HideJSON(value any) (string, error) {
	text, err := json.MarshalIndent(value, "", "  ")
	return string(jsonString.ReplaceAllFunc(text, func(quoted []byte) []byte {
		var plain string
		_ = json.Unmarshal(quoted, &plain) // it has just been marshalled
		quoted, _ = json.Marshal(m.Hide(plain))
		return quoted
	})), err
}

// WithoutKeys leaves out private keys. inKey says whether the text starts, and then whether it ends, within one.
func WithoutKeys(text string, inKey bool) (string, bool) {
	if !inKey && !strings.Contains(text, "PRIVATE KEY") {
		return text, false
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if start := keyStart.FindStringIndex(line); start != nil {
			kept.WriteString(line[:start[0]] + "[a private key]\n")
			inKey = true
		} else if inKey = inKey && (keyMaterial.MatchString(line) || keyEnd.MatchString(line)); !inKey {
			kept.WriteString(line)
		}
		inKey = inKey && !keyEnd.MatchString(line)
	}
	return kept.String(), inKey
}
