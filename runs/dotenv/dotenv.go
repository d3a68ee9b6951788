// Package dotenv reads .env files, and adds keys to them. No error of it holds a value.
package dotenv

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pitwall/runs"
)

const (
	maxBytes = 1 << 20
	// A quoted value may span lines, if nothing but a comment follows its end.
	quoted = `(?:"(?:\\(?s:.)|[^"\\])*"|'[^']*'|` + "`[^`]*`)"
)

var (
	// The groups are the comments above, the key, and what follows the sign, if there is one.
	assignment = regexp.MustCompile(`(?m)^((?:[ \t]*#.*\n)*)[ \t]*(?:export[ \t]+)?([A-Za-z_][\w.-]*)[ \t]*(?:[=:][ \t]*(` + quoted + `[ \t]*(?:#.*)?|.*))?$`)
	newlines   = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// File is a .env file as it was read. A line that is no assignment breaks nothing.
type File struct {
	Path    string
	data    []byte // as on disk
	text    string // decoded
	entries []entry
}

type entry struct {
	key, value string // the value as written, with its quotes and comment
	bare       bool   // a key alone, which passes a variable on
	lines      string // the whole assignment, with the comments above it
}

// Home gives the directory of the user's own .env, by the user's environment.
func Home(getenv func(string) string) string { return cmp.Or(getenv("HOME"), getenv("USERPROFILE")) }

// Read gives an empty File where there is no regular file: .env is often a Python environment, or a
// secret manager's pipe.
func Read(path string) (File, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return File{Path: path}, nil
	}
	if info.Size() > maxBytes {
		return File{}, runs.Errorf(runs.TooLarge, "%s is larger than 1 MiB. Shorten it.", path)
	}
	data, err := os.ReadFile(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return File{}, runs.Errorf(runs.Refused, "%s cannot be read (%v). Check its permissions.", path, cause.Err)
	}
	return parse(path, data), err
}

func parse(path string, data []byte) File {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad bytes are replaced, not refused
	file := File{Path: path, data: data, text: string(decoded)}
	text := newlines.Replace(file.text)
	for _, at := range assignment.FindAllStringSubmatchIndex(text, -1) {
		e := entry{key: text[at[4]:at[5]], lines: text[at[0]:at[1]], bare: at[6] < 0}
		if !e.bare {
			e.value = text[at[6]:at[7]]
		}
		file.entries = append(file.entries, e)
	}
	return file
}

// Get gives the key's last value, whatever the key's letter case, or "". It expands no variable from elsewhere.
func (f File) Get(key string) (string, error) {
	for _, e := range slices.Backward(f.entries) {
		if !e.bare && strings.EqualFold(e.key, key) {
			return f.decode(e)
		}
	}
	return "", nil
}

func (f File) decode(e entry) (string, error) {
	if strings.HasPrefix(e.value, "#") {
		return "", nil
	}
	values, err := godotenv.Unmarshal("V=" + e.value)
	if err != nil {
		return "", runs.Errorf(runs.Invalid, "%s in %s cannot be read. Close its quote, and write nothing after that.", e.key, f.Path)
	}
	return strings.TrimSpace(values["V"]), nil
}
