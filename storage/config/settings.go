// Package config owns the two settings files: the user's pi-subagents.json and a project's
// .pi/pitwall.json. It checks every value, and saves without losing what it does not know.
package config

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"pitwall/agents"
	"pitwall/runs"
)

// The values of Settings.Landing.
const (
	LandAuto   = "auto"
	LandReview = "review"
)

// The values of Settings.OnParentExit.
const (
	ExitContinue = "continue"
	ExitPark     = "park"
)

// MaxSlots is the most children that may run at once.
const MaxSlots = 256

// Settings are the user's settings, with defaults filled in. Role names are in lower case.
type Settings struct {
	// EnabledAgents is nil for all roles, and empty for none.
	EnabledAgents       []string          `json:"enabledAgents"`
	AgentModels         map[string]string `json:"agentModels"`
	AgentThinkingLevels map[string]string `json:"agentThinkingLevels"`
	MaxResultLines      int               `json:"maxResultLines"`
	// AgentScope is "user", "project" or "both".
	AgentScope     string  `json:"agentScope"`
	IdleTimeoutSec int     `json:"idleTimeoutSec"`
	Slots          int     `json:"slots"`
	Budgets        Budgets `json:"budgets"`
	Landing        string  `json:"landing"`
	OnParentExit   string  `json:"onParentExit"`
	// Ignored are the file's keys that Pitwall does not know.
	Ignored []string `json:"ignored,omitempty"`
}

// Budgets are caps in US dollars. Zero is no cap.
type Budgets struct {
	RunUSD float64 `json:"runUsd,omitempty"`
	DayUSD float64 `json:"dayUsd,omitempty"`
}

// Defaults gives the settings of a user with no file.
func Defaults() Settings {
	return Settings{
		AgentModels:         map[string]string{},
		AgentThinkingLevels: map[string]string{},
		MaxResultLines:      40,
		AgentScope:          "user",
		IdleTimeoutSec:      90,
		Slots:               min(max(runtime.NumCPU()/2, 4), 16),
		Landing:             LandAuto,
		OnParentExit:        ExitContinue,
	}
}

// Path gives the place of the settings file.
func Path(agentDir string) string { return filepath.Join(agentDir, "pi-subagents.json") }

// Load reads the settings. Beside an error it gives defaults that enable no role and land
// nothing unasked, so a broken file never allows more than it did when whole.
func Load(agentDir string) (Settings, error) {
	var settings Settings
	members, err := readObject(Path(agentDir))
	if err == nil {
		settings, err = parseSettings(members)
	}
	if err != nil {
		closed := Defaults()
		closed.EnabledAgents, closed.Landing = []string{}, LandReview
		return closed, inFile(Path(agentDir), err)
	}
	return settings, nil
}

// Enables reports whether the role may be dispatched.
func (s Settings) Enables(role string) bool {
	return s.EnabledAgents == nil || slices.ContainsFunc(s.EnabledAgents, func(name string) bool { return runs.Word(name) == runs.Word(role) })
}

// Describe words the model and the thinking level that a run of the role asks for when its call names neither.
func (s Settings) Describe(role agents.Role) (model, thinking string) {
	model = cmp.Or(s.AgentModels[role.Name], role.Model)
	if model == "" && role.Tier != "" {
		model = role.Tier + " tier"
	}
	return cmp.Or(model, "parent's model"), cmp.Or(s.Thinking(role), "parent's")
}

// Thinking gives the level that the settings or the role name, by itself or at the end of a model. It is empty for the parent's.
func (s Settings) Thinking(role agents.Role) string {
	choice, _ := runs.Choose([]runs.Wish{
		{Model: s.AgentModels[role.Name], Thinking: s.AgentThinkingLevels[role.Name]},
		{Model: role.Model, Thinking: role.Thinking},
		{Thinking: role.DefaultThinking},
	}, nil)
	return choice.Thinking
}

// ParseScope gives "user", "project" or "both". Blank text gives "", for the caller's default.
func ParseScope(text string) (string, error) {
	switch scope := runs.Word(text); scope {
	case "", "user", "project", "both":
		return scope, nil
	case "global":
		return "user", nil
	}
	return "", badValue("agentScope", []byte(strconv.Quote(text)), `"user", "project" or "both"`)
}

func parseSettings(members object) (Settings, error) {
	s := Defaults()
	var err error
	s.Ignored, err = readers{
		"enabledAgents":       list(&s.EnabledAgents, runs.Word, `a list of role names, such as ["scout", "artisan"]`),
		"agentModels":         byRole(s.AgentModels, func(model *string) reader { return text(model, `"provider/model"`) }),
		"agentThinkingLevels": byRole(s.AgentThinkingLevels, func(level *string) reader { return oneOf(level, runs.ThinkingLevels...) }),
		"maxResultLines":      whole(&s.MaxResultLines, 1, 100_000),
		"agentScope":          oneOf(&s.AgentScope, "user", "global", "project", "both"),
		"idleTimeoutSec":      whole(&s.IdleTimeoutSec, 0, 86_400),
		"slots":               whole(&s.Slots, 1, MaxSlots),
		"budgets":             s.Budgets.read,
		"landing":             oneOf(&s.Landing, LandAuto, LandReview),
		"onParentExit":        oneOf(&s.OnParentExit, ExitContinue, ExitPark),
	}.read("", members)
	if err == nil {
		s.AgentScope, err = ParseScope(s.AgentScope)
	}
	return s, err
}

// read refuses an unknown key, since a misspelt cap would be no cap.
func (b *Budgets) read(key string, value json.RawMessage) error {
	members, ok := parseObject(value)
	if !ok {
		return badValue(key, value, `an object such as {"runUsd": 2, "dayUsd": 20}`)
	}
	unknown, err := readers{"runUsd": dollars(&b.RunUSD), "dayUsd": dollars(&b.DayUSD)}.read(key+".", members)
	if len(unknown) > 0 {
		return runs.FieldErrorf(key, "%s has no cap called %q. Rename it to runUsd or dayUsd.", key, runs.Line(unknown[0], 60))
	}
	return err
}
