package config

import (
	"encoding/json"
	"reflect"
	"slices"
)

// maxMergeDepth is how far down objects are merged key by key. Anything deeper, like a list, is one value.
const maxMergeDepth = 16

// Difference is a setting in which a file and a manifest disagree.
type Difference struct {
	// Key is a path such as "retry.maxRetries".
	Key string
	// Desired is the manifest's value, or empty if the manifest has dropped the setting.
	Desired string
	// Edited is true if the file's value is the user's own, and not the one last applied.
	Edited bool
}

// merger merges three ways: what was last applied, what the file has, and what is desired.
type merger struct {
	fold func(string) string
	// accept takes the desired side where the user has edited.
	accept      bool
	differences []Difference
	err         error
}

// objects gives the file's new content, and what counts as applied from then on.
func (m *merger) objects(prefix string, depth int, applied, current, desired object) (merged, ledger object) {
	merged = slices.Clone(current)
	seen := map[string]bool{}
	for _, setting := range slices.Concat(desired, applied) {
		key := setting.key
		if seen[m.fold(key)] {
			continue
		}
		seen[m.fold(key)] = true
		if current.repeats(key, m.fold) {
			m.err = repeated(prefix + key)
		}
		own := current.at(key, m.fold)
		value, entry := m.values(prefix+key, depth, applied.at(key, m.fold), own, desired.at(key, m.fold))
		if !sameValue(value, own) {
			merged = merged.with(key, value, m.fold)
		}
		ledger = ledger.with(key, entry, m.fold)
	}
	return merged, ledger
}

func (m *merger) values(key string, depth int, applied, current, desired json.RawMessage) (merged, ledger json.RawMessage) {
	was, wasObject := parseObject(applied)
	has, hasObject := parseObject(current)
	wants, wantsObject := parseObject(desired)
	switch {
	case depth < maxMergeDepth && hasObject && wantsObject && (wasObject || !absent(current) && !absent(desired)):
		kept, noted := m.objects(key+".", depth+1, was, has, wants)
		if len(kept) > 0 || len(has) == 0 && !absent(current) {
			merged = kept.encode()
		}
		if len(noted) > 0 {
			ledger = noted.encode()
		}
		return merged, ledger
	case sameValue(current, desired):
		return current, desired
	case absent(applied) && absent(desired):
		return current, nil
	}
	edited := !sameValue(current, applied)
	difference := Difference{Key: key, Edited: edited}
	if !absent(desired) {
		compact, _ := json.Marshal(desired) // it has been parsed
		difference.Desired = string(compact)
	}
	switch m.differences = append(m.differences, difference); {
	case !edited || m.accept:
		return desired, desired
	case absent(desired):
		return current, nil // it is the user's alone from now on
	}
	return current, applied
}

func (o object) at(key string, fold func(string) string) json.RawMessage {
	if i := o.index(key, fold); i >= 0 {
		return o[i].value
	}
	return nil
}

func sameValue(a, b json.RawMessage) bool {
	var one, other any
	_, _ = json.Unmarshal(a, &one), json.Unmarshal(b, &other) // an absent value stays nil, as null does
	return reflect.DeepEqual(one, other)
}
