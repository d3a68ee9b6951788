package agents

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pitwall/runs"
)

// keys are the front-matter keys that mean something, in canonical spelling.
var keys = map[string]func(*draft, field) error{
	"name":            readName,
	"description":     func(d *draft, f field) (err error) { d.Description, err = f.prose(); return err },
	"role":            func(d *draft, f field) (err error) { d.Kind, err = f.prose(); return err },
	"tags":            func(d *draft, f field) (err error) { d.Tags, err = f.list(); return err },
	"consults":        readConsults,
	"tools":           readTools,
	"deny":            readDeny,
	"model":           readModel,
	"tier":            readTier,
	"thinking":        readThinking,
	"isolation":       readIsolation,
	"sessionstrategy": readSessionStrategy,
	"parallelsafe":    func(d *draft, f field) (err error) { d.ParallelSafe, err = f.flag(true); return err },

	// Other tools' restrictions that Pitwall can keep.
	"enabled":           turnsOff(false),
	"disabled":          turnsOff(true),
	"readonly":          caps(runs.ReadTools),
	"isolated":          caps(builtInTools),
	"permissionmode":    readPermissionMode,
	"extensions":        readExtensions,
	"excludeextensions": readExcludeExtensions,
	"runner":            readRunner,
	"maxturns":          readMaxTurns,

	// And those that it cannot.
	"hooks":         unenforceable("move the guard into a pi extension"),
	"permissions":   unenforceable("use tools or disallowedTools"),
	"sandbox":       unenforceable("run pi itself in the sandbox"),
	"launcher":      unenforceable("run pi itself in the sandbox"),
	"machine":       unenforceable("let the role run on this machine"),
	"toolbudget":    unenforceable(useBudget),
	"timeoutms":     unenforceable(useBudget),
	"tooltimeoutms": unenforceable(useBudget),
}

const useBudget = "set maxTurns, or budgets.runUsd in the settings"

var (
	synonyms = map[string]string{
		"tool": "tools", "allowedtools": "tools", "allowtools": "tools",
		"disallowedtools": "deny", "excludetools": "deny", "excludedtools": "deny", "denytools": "deny", "deniedtools": "deny",
		"permission": "permissions",
	}
	yesWords = []string{"true", "yes", "on"}
	noWords  = []string{"false", "no", "off", "none"}
)

func canonicalKey(key string) string {
	key = runs.Key(key)
	return cmp.Or(synonyms[key], key)
}

// word gives the value in lower case: blank, one of the allowed, or one of the other spellings.
func (f field) word(allowed []string, spellings ...string) (string, error) {
	text, err := f.text()
	word := runs.Word(text)
	if err == nil && word != "" && !slices.Contains(allowed, word) && !slices.Contains(spellings, word) {
		err = fmt.Errorf("%q is not allowed; use one of %s", runs.Line(text, 40), strings.Join(allowed, ", "))
	}
	return word, err
}

func (f field) flag(whenBlank bool) (bool, error) {
	word, err := f.word([]string{"true", "false"}, slices.Concat(yesWords, noWords)...)
	return slices.Contains(yesWords, word) || word == "" && whenBlank, err
}

// unset reports whether the value asks for nothing.
func (f field) unset() bool {
	text, err := f.text()
	return f.joined() == "[]" || f.joined() == "{}" || err == nil && (text == "" || text == "0" || slices.Contains(noWords, runs.Word(text)))
}

func readName(d *draft, f field) error {
	// The key's own line names even a file whose next line is broken.
	if name, err := (field{first: f.first}).text(); err == nil && validName(name) {
		d.Name = OwnName(name)
	}
	name, err := f.text()
	switch {
	case err != nil || name == "":
		return err
	case !validName(name) || f.plain() && OwnName(name) != d.Name:
		return fmt.Errorf("%q cannot name a role; use one line of at most 64 letters, digits, spaces, dots, dashes and underscores", runs.Line(name, 70))
	}
	d.Name = OwnName(name)
	return nil
}

func readConsults(d *draft, f field) error {
	names, err := f.list()
	for _, name := range names {
		d.Consults = append(d.Consults, OwnName(name))
	}
	return err
}

func readModel(d *draft, f field) error {
	model, err := f.text()
	if name, level, _ := strings.Cut(runs.Word(model), ":"); name == "inherit" {
		if slices.Contains(runs.ThinkingLevels, level) {
			d.Thinking = cmp.Or(d.Thinking, level)
		}
		return err
	}
	d.Model = model
	return err
}

// readTier passes over other values, since other tools use the key for labels of their own.
func readTier(d *draft, f field) error {
	if tier, err := f.word(tiers); err == nil {
		d.Tier = tier
	} else {
		d.ignore(f.key)
	}
	return nil
}

func readThinking(d *draft, f field) error {
	level, err := f.word(runs.ThinkingLevels, append([]string{"inherit"}, noWords...)...)
	if slices.Contains(noWords, level) {
		level = "off"
	}
	if level != "" && level != "inherit" {
		d.Thinking = level
	}
	return err
}

func readIsolation(d *draft, f field) error {
	word, err := f.word([]string{string(runs.Shared), string(runs.Worktree)}, noWords...)
	if d.Isolation = runs.Isolation(word); slices.Contains(noWords, word) {
		d.Isolation = runs.Shared
	}
	return err
}

func readSessionStrategy(d *draft, f field) error {
	word, err := f.word([]string{"inline", "fork-at"})
	d.SessionStrategy = cmp.Or(word, d.SessionStrategy)
	return err
}

func turnsOff(when bool) func(*draft, field) error {
	return func(_ *draft, f field) error {
		flag, err := f.flag(!when)
		if err == nil && flag == when {
			return errors.New("it turns the role off; remove it to use the role")
		}
		return err
	}
}

func caps(ceiling []string) func(*draft, field) error {
	return func(d *draft, f field) error {
		flag, err := f.flag(false)
		if flag {
			d.ceilings = append(d.ceilings, ceiling)
		}
		return err
	}
}

func readPermissionMode(d *draft, f field) error {
	mode, err := f.text()
	switch runs.Word(mode) {
	case "plan":
		d.ceilings = append(d.ceilings, runs.ReadTools)
	case "", "default", "acceptedits", "auto", "bypasspermissions":
		d.ignore(f.key)
	default:
		return unenforceable("use tools or disallowedTools")(d, f)
	}
	return err
}

func readExtensions(d *draft, f field) error {
	if f.unset() {
		d.ceilings = append(d.ceilings, builtInTools)
		return nil
	}
	names, err := f.list()
	if !slices.ContainsFunc(names, func(name string) bool { return name == "*" || slices.Contains(yesWords, runs.Word(name)) }) {
		d.picksExtensions = f.key
	}
	d.ignore(f.key)
	return err
}

func readExcludeExtensions(d *draft, f field) error {
	if !f.unset() {
		d.picksExtensions = f.key
	}
	d.ignore(f.key)
	return nil
}

func readRunner(d *draft, f field) error {
	value, err := f.value()
	if runner, ok := value.(map[string]any); ok && runner["type"] == "pi" {
		return err
	}
	return unenforceable("let the role run in pi")(d, f)
}

func readMaxTurns(d *draft, f field) error {
	text, err := f.text()
	if err != nil || f.unset() {
		return err
	}
	if d.MaxTurns, err = strconv.Atoi(text); err != nil || d.MaxTurns < 0 {
		return fmt.Errorf("%q is no number of turns; write a whole number, such as 30", runs.Line(text, 40))
	}
	return nil
}

func unenforceable(instead string) func(*draft, field) error {
	return func(d *draft, f field) error {
		if !f.unset() {
			return fmt.Errorf("it is a restriction that Pitwall cannot enforce; remove it, and %s", instead)
		}
		d.ignore(f.key)
		return nil
	}
}
