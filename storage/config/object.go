package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pitwall/runs"
)

const maxFileBytes = 1 << 20

// object is a JSON object as it was written: in order, with any repeated key.
type object []member

type member struct {
	key   string
	value json.RawMessage
}

// readObject gives an empty object for a missing or blank file.
func readObject(path string) (object, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		if target, err := os.Readlink(path); err == nil {
			return nil, runs.Errorf(runs.Invalid, "it is a link to %s, which does not exist. Restore that file, or remove the link.", target)
		}
		return nil, nil
	case err != nil:
		return nil, unreadable(err)
	case !info.Mode().IsRegular():
		return nil, runs.Errorf(runs.Invalid, "it is not a regular file. Move it away.")
	case info.Size() > maxFileBytes:
		return nil, runs.Errorf(runs.Invalid, "it is larger than 1 MiB. Shorten it.")
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, unreadable(err)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, nil
	}
	var whole json.RawMessage
	if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &whole)); ok {
		line := 1 + bytes.Count(bytes.TrimRight(data[:broken.Offset], " \t\r\n"), []byte("\n"))
		return nil, runs.Errorf(runs.Invalid,
			"line %d is not valid JSON (%v). Correct it; JSON needs straight double quotes and has no comments or trailing commas.", line, broken)
	}
	members, ok := parseObject(whole)
	if !ok {
		return nil, runs.Errorf(runs.Invalid, `it must hold one JSON object. Write it as {"key": value}.`)
	}
	return members, nil
}

func unreadable(err error) error {
	return runs.Errorf(runs.Invalid, "it cannot be read (%v). Check its permissions.", err)
}

// inFile puts the file's path in front of an error about its content.
func inFile(path string, err error) error {
	if e, ok := errors.AsType[*runs.Error](err); ok {
		return &runs.Error{Code: e.Code, Field: e.Field, Message: path + ": " + e.Message}
	}
	return fmt.Errorf("%s: %w", path, err)
}

// parseObject takes valid JSON, and reports false unless it is an object or absent.
func parseObject(value json.RawMessage) (members object, ok bool) {
	if absent(value) {
		return nil, true
	}
	decoder := json.NewDecoder(bytes.NewReader(value))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return nil, false
	}
	for decoder.More() {
		token, err := decoder.Token()
		key, isKey := token.(string)
		m := member{key: key}
		if err != nil || !isKey || decoder.Decode(&m.value) != nil {
			return nil, false
		}
		members = append(members, m)
	}
	return members, true
}

func absent(value json.RawMessage) bool { return len(value) == 0 || string(value) == "null" }

// with sets a key in its place, or at the end. An absent value removes it.
func (o object) with(key string, value json.RawMessage, fold func(string) string) object {
	at := o.index(key, fold)
	switch {
	case absent(value) && at < 0:
		return o
	case absent(value):
		return slices.Delete(o, at, at+1)
	case at < 0:
		return append(o, member{key, value})
	}
	o[at].value = value
	return o
}

func (o object) index(key string, fold func(string) string) int {
	return slices.IndexFunc(o, func(m member) bool { return fold(m.key) == fold(key) })
}

// repeats reports whether the key is there twice.
func (o object) repeats(key string, fold func(string) string) bool {
	return o[o.index(key, fold)+1:].index(key, fold) >= 0
}

func (o object) encode() json.RawMessage {
	text := []byte{'{'}
	for i, m := range o {
		if i > 0 {
			text = append(text, ',')
		}
		key, _ := json.Marshal(m.key) // a string always encodes
		text = fmt.Appendf(text, "%s:%s", key, m.value)
	}
	return append(text, '}')
}
