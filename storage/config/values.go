package config

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"pitwall/runs"
)

// reader checks the value of the named key and stores it.
type reader func(key string, value json.RawMessage) error

// readers are the known keys of one object.
type readers map[string]reader

// read passes each known key to its reader and gives the other keys. Prefix leads the keys in messages.
func (r readers) read(prefix string, members object) (unknown []string, err error) {
	stem := func(key string) string { return strings.TrimSuffix(runs.Key(key), "s") }
	known := map[string]string{}
	for key := range r {
		known[stem(key)] = key
	}
	seen := map[string]bool{}
	for _, m := range members {
		key, ok := known[stem(m.key)]
		switch {
		case !ok:
			unknown = append(unknown, m.key)
			continue
		case runs.Key(key) != runs.Key(m.key):
			return nil, runs.FieldErrorf(prefix+key, "%q is not a setting. Rename it to %s.", m.key, key)
		case seen[key]:
			return nil, repeated(prefix + key)
		}
		seen[key] = true
		if absent(m.value) {
			continue
		}
		if err := r[key](prefix+key, m.value); err != nil {
			return nil, err
		}
	}
	return unknown, nil
}

func repeated(key string) error {
	return runs.FieldErrorf(key, "%s is set twice. Keep only one.", key)
}

func badValue(key string, value []byte, want string) error {
	return runs.FieldErrorf(key, "%s is %s. Set it to %s, or remove it.", key, runs.Line(string(value), 60), want)
}

func text(into *string, want string) reader {
	return func(key string, value json.RawMessage) error {
		if json.Unmarshal(value, into) != nil {
			return badValue(key, value, want)
		}
		*into = strings.TrimSpace(*into)
		return nil
	}
}

// oneOf leaves the default in place for a blank word.
func oneOf(into *string, words ...string) reader {
	return func(key string, value json.RawMessage) error {
		var word string
		err := json.Unmarshal(value, &word)
		switch word = runs.Word(word); {
		case slices.Contains(words, word):
			*into = word
		case err != nil || word != "":
			return badValue(key, value, `one of "`+strings.Join(words, `", "`)+`"`)
		}
		return nil
	}
}

// list gives an empty list, not nil, for []. It drops blank items.
func list(into *[]string, tidy func(string) string, want string) reader {
	return func(key string, value json.RawMessage) error {
		var items []string
		if json.Unmarshal(value, &items) != nil {
			return badValue(key, value, want)
		}
		*into = []string{}
		for _, item := range items {
			if item = tidy(item); item != "" {
				*into = append(*into, item)
			}
		}
		return nil
	}
}

// number also takes a number in quotes.
func number(value json.RawMessage) (float64, bool) {
	var n *float64
	if json.Unmarshal([]byte(strings.Trim(string(value), `"`)), &n) != nil || n == nil {
		return 0, false
	}
	return *n, true
}

func whole(into *int, least, most int) reader {
	return func(key string, value json.RawMessage) error {
		n, ok := number(value)
		if !ok || n != math.Trunc(n) || n < float64(least) || n > float64(most) {
			return badValue(key, value, fmt.Sprintf("a whole number from %d to %d", least, most))
		}
		*into = int(n)
		return nil
	}
}

// dollars refuses 0, which could mean either no cap or no spending.
func dollars(into *float64) reader {
	return func(key string, value json.RawMessage) error {
		n, ok := number(value)
		if !ok || n <= 0 {
			return badValue(key, value, "a number of dollars above 0, such as 2.50")
		}
		*into = n
		return nil
	}
}

// byRole reads an object of one text for each role. It drops blank entries.
func byRole(into map[string]string, each func(*string) reader) reader {
	return func(key string, value json.RawMessage) error {
		members, ok := parseObject(value)
		if !ok {
			return badValue(key, value, `an object with an entry for each role, such as {"scout": "…"}`)
		}
		seen := map[string]bool{}
		for _, m := range members {
			role, entry := runs.Word(m.key), ""
			field := key + "." + runs.Line(role, 64)
			if seen[role] {
				return repeated(field)
			}
			seen[role] = true
			if err := each(&entry)(field, m.value); err != nil {
				return err
			}
			if entry != "" {
				into[role] = entry
			}
		}
		return nil
	}
}
