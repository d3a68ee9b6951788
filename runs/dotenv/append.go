package dotenv

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"

	"pitwall/runs"
)

var (
	closed = regexp.MustCompile(`^` + quoted)
	// appending keeps two commands from adding the same keys.
	appending sync.Mutex
)

// Gap is what a file lacks of an example.
type Gap struct {
	// Keys are in the example's order. Blank are those of them to which it gives no value.
	Keys, Blank []string
	// Recased are the keys that the file has only in another letter case. They are not added, since
	// the example's value would beat the user's wherever case does not count.
	Recased []string

	lines []string
}

// Lacks compares the file with an example.
func (f File) Lacks(example File) (gap Gap, err error) {
	for _, file := range []File{f, example} {
		for _, e := range file.entries {
			if strings.IndexAny(e.value, `"'`) == 0 && !closed.MatchString(e.value) {
				return Gap{}, runs.Errorf(runs.Invalid, "%s in %s has a quote that is not closed, which would swallow the keys after it. Close it.", e.key, file.Path)
			}
		}
	}
	last := map[string]entry{}
	for _, e := range example.entries {
		if !e.bare {
			last[e.key] = e
		}
	}
	has, hasRecased := map[string]bool{}, map[string]bool{}
	for _, e := range f.entries {
		has[e.key] = true
		if _, own := last[e.key]; !own { // http_proxy and HTTP_PROXY may both be meant
			hasRecased[strings.ToUpper(e.key)] = true
		}
	}
	for _, first := range example.entries {
		e, ok := last[first.key]
		if !ok || has[e.key] {
			continue
		}
		if has[e.key] = true; hasRecased[strings.ToUpper(e.key)] {
			gap.Recased = append(gap.Recased, e.key)
			continue
		}
		gap.Keys, gap.lines = append(gap.Keys, e.key), append(gap.lines, e.lines)
		if value, err := example.decode(e); value == "" && err == nil {
			gap.Blank = append(gap.Blank, e.key)
		}
	}
	return gap, nil
}

// addition gives the bytes that close the gap, in the file's own line ends and encoding.
func (f File) addition(gap Gap) ([]byte, error) {
	text := strings.Join(gap.lines, "\n") + "\n"
	if own := newlines.Replace(f.text); own != "" && !strings.HasSuffix(own, "\n\n") {
		text = "\n" + text
		if !strings.HasSuffix(own, "\n") {
			text = "\n" + text
		}
	}
	if strings.Contains(f.text, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
		if bytes.HasPrefix(f.data, []byte(mark)) {
			if len(f.data)%2 != 0 {
				return nil, runs.Errorf(runs.Invalid, "%s is UTF-16 with a stray byte, so new keys could not be read. Save it as UTF-8.", f.Path)
			}
			return unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().Bytes([]byte(text))
		}
	}
	return []byte(text), nil
}

// Complete appends what the file at the path lacks of the example. The file stays the same file, so
// its links, owner and mode stay too. A new one is for its owner's eyes only.
func Complete(path string, example File) (Gap, error) {
	appending.Lock()
	defer appending.Unlock()
	file, err := Read(path)
	if err != nil {
		return Gap{}, err
	}
	gap, err := file.Lacks(example)
	if err != nil || len(gap.Keys) == 0 {
		return gap, err
	}
	addition, err := file.addition(gap)
	if err == nil {
		err = write(path, os.O_APPEND, addition)
	}
	return gap, err
}

// Seed makes a file with the keys and no values, unless anything is at the path.
func Seed(path string, keys []string) error {
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	return write(path, os.O_EXCL, []byte(strings.Join(keys, "=\n")+"=\n"))
}

func write(path string, flag int, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o600)
	if err == nil {
		var written int
		written, err = file.Write(data)
		if info, statErr := file.Stat(); err != nil && statErr == nil {
			_ = os.Truncate(path, info.Size()-int64(written)) // half a value would pass for a whole one
		}
		err = errors.Join(err, file.Close())
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return runs.Errorf(runs.Refused, "%s cannot be written (%v), and is as it was. Check its permissions, its folder and the free space, then try again.", path, cause.Err)
	}
	return err
}
