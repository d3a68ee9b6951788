package runs

import (
	"fmt"
	"slices"
	"strings"
)

// ThinkingLevels are pi's levels, lowest first.
var ThinkingLevels = []string{"off", "minimal", "low", "medium", "high", "xhigh", "max"}

// Model is one that pi has credentials for.
type Model struct {
	// ID is "provider/model".
	ID string `json:"id"`
	// Levels are the thinking levels that it supports.
	Levels []string `json:"levels"`
}

// Choice is a run's model and thinking level, and which source named each.
type Choice struct {
	Model        string `json:"model"`
	ModelFrom    string `json:"modelFrom"`
	Thinking     string `json:"thinking"`
	ThinkingFrom string `json:"thinkingFrom"`
}

// Provider is the first part of the model's id.
func (c Choice) Provider() string {
	provider, _, _ := strings.Cut(c.Model, "/")
	return provider
}

// FromParent is the source of last resort.
const FromParent = "the parent"

// Wish is what one source asks for. Model may end in ":level".
type Wish struct{ From, Model, Thinking string }

// Choose takes the first model on offer and the first thinking level that the wishes name.
// It also gives a note for each model passed over. The child clamps the level to the model.
func Choose(wishes []Wish, offered []Model) (choice Choice, passedOver []string) {
	for _, wish := range wishes {
		name, level := splitLevel(wish.Model, offered)
		if wish.Thinking != "" {
			level = wish.Thinking
		}
		if choice.Model == "" && name != "" {
			if id, ok := findModel(name, offered); ok {
				choice.Model, choice.ModelFrom = id, wish.From
			} else {
				passedOver = append(passedOver, fmt.Sprintf("pi has no model %q (named by %s), so it was passed over.", name, wish.From))
			}
		}
		if choice.Thinking == "" && level != "" {
			choice.Thinking, choice.ThinkingFrom = level, wish.From
		}
	}
	return choice, passedOver
}

// splitLevel leaves alone an id that has a colon of its own.
func splitLevel(name string, offered []Model) (model, level string) {
	model, level, _ = strings.CutLast(name, ":")
	level = strings.ToLower(level)
	if _, whole := findModel(name, offered); whole || !slices.Contains(ThinkingLevels, level) {
		return name, ""
	}
	return model, level
}

// findModel takes a full id, or a bare one that only one provider has. It never guesses from a
// part of a name, since the wrong model costs money.
func findModel(name string, offered []Model) (string, bool) {
	var bare []string
	for _, m := range offered {
		if strings.EqualFold(m.ID, name) {
			return m.ID, true
		}
		if _, id, _ := strings.Cut(m.ID, "/"); strings.EqualFold(id, name) {
			bare = append(bare, m.ID)
		}
	}
	if len(bare) != 1 {
		return "", false
	}
	return bare[0], true
}
