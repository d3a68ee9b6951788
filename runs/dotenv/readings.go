package dotenv

import (
	"iter"
	"regexp"
	"strings"
)

var wrapping = regexp.MustCompile("(?s)^(?:\"(.*)\"|'(.*)'|`(.*)`|[\"'`]?(.*?))(?:[ \t]+#[^\n]*)?[ \t]*$")

// Readings gives each key with every value that a program might take it to have: as decoded and as written, also
// where it is set twice or its quote is not closed. It is for keeping values out of sight.
func (f File) Readings() iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for _, e := range f.entries {
			if strings.HasPrefix(e.value, "#") {
				continue
			}
			decoded, _ := f.decode(e)
			written := strings.Join(wrapping.FindStringSubmatch(e.value)[1:], "")
			if !yield(e.key, decoded) || written != decoded && !yield(e.key, written) {
				return
			}
		}
	}
}
