package ship

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	hidden = "[hidden]"
	// A value is hidden from this length on, or from the shorter one if its name says that it is a secret.
	minHidden, minHiddenSecret = 8, 4
)

var (
	urlUser     = regexp.MustCompile(`(?i)(https?://)[^\s/"'<>]+@|(://)[^\s/:@"'<>]*:[^\s/"'<>]+@`)
	jsonString  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	keyStart    = regexp.MustCompile(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----`)
	keyEnd      = regexp.MustCompile(`-----END [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----`)
	keyMaterial = regexp.MustCompile(`^\S*\s*$|[A-Za-z0-9+/]{40}|^[\w-]+: `)
)

// shape is how the tokens of one service look. Each has one of the marks, which are far quicker to look for.
type shape struct {
	name    string
	marks   []string
	pattern *regexp.Regexp
}

var shapes = []shape{
	{"an AWS access key", []string{"AKIA", "ASIA"}, regexp.MustCompile(`\b(AKIA|ASIA)[A-Z2-7]{16}\b`)},
	{"a GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, regexp.MustCompile(`\b(gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{50,})`)},
	{"a GitLab token", []string{"glpat-", "gldt-", "glrt-"}, regexp.MustCompile(`\bgl(pat|dt|rt)-[\w.-]{20,}`)},
	{"a Slack token", []string{"xox", "hooks.slack.com"}, regexp.MustCompile(`\bxox[abeprs]-\d[\w-]{20,}|hooks\.slack\.com/services/T\w+/B\w+/\w{20,}`)},
	{"a model provider's key", []string{"sk-"}, regexp.MustCompile(`\bsk-((ant|proj|svcacct|admin|or)-[\w-]{40,}|[A-Za-z0-9]{32,})`)},
	{"a Google API key", []string{"AIza"}, regexp.MustCompile(`\bAIza[\w-]{35}`)},
	{"a Stripe key", []string{"k_live_"}, regexp.MustCompile(`\b[sr]k_live_[A-Za-z0-9]{20,}`)},
	{"an npm token", []string{"npm_"}, regexp.MustCompile(`\bnpm_[A-Za-z0-9]{36}\b`)},
	{"a PyPI token", []string{"pypi-AgE"}, regexp.MustCompile(`\bpypi-AgE[\w-]{50,}`)},
	{"a Hugging Face token", []string{"hf_"}, regexp.MustCompile(`\bhf_[A-Za-z0-9]{34}\b`)},
	{"a SendGrid key", []string{"SG."}, regexp.MustCompile(`\bSG\.[\w-]{22}\.[\w-]{43}`)},
}

func (s shape) mayBeIn(text string) bool {
	return slices.ContainsFunc(s.marks, func(mark string) bool { return strings.Contains(text, mark) })
}

// secrets are the values that are never shown or stored.
type secrets struct {
	mu       sync.Mutex
	values   []variable
	replacer *strings.Replacer
}

func newSecrets(variables ...[]variable) *secrets {
	s := &secrets{}
	s.learn(slices.Concat(variables...))
	return s
}

// learn spares only the values whose hiding would garble ordinary text, such as 8080 or production.
func (s *secrets) learn(variables []variable) {
	for _, v := range variables {
		if len(v.value) >= minHidden && !plainWord.MatchString(v.value) || len(v.value) >= minHiddenSecret && secretName.MatchString(v.name) && !isSwitch(v.value) {
			s.add(v.name, v.value)
		}
		if len(v.password()) >= minHidden {
			s.add(v.name, v.password())
		}
	}
}

func isSwitch(value string) bool {
	return slices.Contains([]string{"true", "false", "null", "none"}, strings.ToLower(value))
}

func (s *secrets) add(name, value string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if value != "" {
		s.values, s.replacer = append(s.values, variable{name, value}), nil
	}
}

func (s *secrets) replace(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.replacer == nil {
		// The longest goes first, or the rest of it would show beside a shorter one.
		slices.SortStableFunc(s.values, func(a, b variable) int { return cmp.Compare(len(b.value), len(a.value)) })
		var pairs []string
		for _, v := range s.values {
			pairs = append(pairs, v.value, "["+v.name+"]")
		}
		s.replacer = strings.NewReplacer(pairs...)
	}
	return s.replacer.Replace(text)
}

// mask takes known values, tokens, private keys and the credentials of URLs out of a text.
func (s *secrets) mask(text string) string {
	text, _ = withoutKeys(text, false)
	text = s.replace(text)
	for _, shape := range shapes {
		if shape.mayBeIn(text) {
			text = shape.pattern.ReplaceAllLiteralString(text, hidden)
		}
	}
	if strings.Contains(text, "@") {
		text = urlUser.ReplaceAllString(text, "$1$2"+hidden+"@")
	}
	return text
}

// maskJSON masks each string of a value on its own, so that the result is still JSON.
func (s *secrets) maskJSON(value any) (string, error) {
	text, err := json.MarshalIndent(value, "", "  ")
	return string(jsonString.ReplaceAllFunc(text, func(quoted []byte) []byte {
		var plain string
		_ = json.Unmarshal(quoted, &plain) // it has just been marshalled
		quoted, _ = json.Marshal(s.mask(plain))
		return quoted
	})), err
}

// withoutKeys leaves out private keys. inKey says whether the text starts, and then whether it ends, within one.
func withoutKeys(text string, inKey bool) (string, bool) {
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
