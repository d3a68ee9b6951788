package engine

import (
	"strings"
	"testing"

	"pitwall/storage/config"
)

func TestTheQuestionOfTrustShowsEveryCommand(t *testing.T) {
	for want, commands := range map[string]config.Project{
		`copy: ".env"`: {Copy: []string{".env"}}, `setup: "a\rb"`: {Setup: "a\rb"}, `check: "c"`: {Check: "c"}, `deploy: "d"`: {Deploy: "d"},
	} {
		if question := (Project{Commands: commands}).Question(); !strings.Contains(question, want) {
			t.Errorf("%q lacks %s", question, want)
		}
	}
}
