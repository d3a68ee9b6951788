package secrets

import (
	"regexp"
	"slices"
	"strings"
)

var (
	keyStart = regexp.MustCompile(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----`)
	keyEnd   = regexp.MustCompile(`-----END [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----`)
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
