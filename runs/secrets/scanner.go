package secrets

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	hunkStart = regexp.MustCompile(`^@@ -\S+ \+(\d+)`)
	// random is a value that was generated rather than chosen, whatever its name.
	random = regexp.MustCompile(`^[\w+/=-]{20,}$`)
	digits = regexp.MustCompile(`\d\D+\d\D+\d`)
	// keyBody tells a key from a program that only names its header.
	keyBody = regexp.MustCompile(`[A-Za-z0-9+/]{40}|^\s*Proc-Type: `)
	// placeholder is what documentation and samples put in the place of a secret.
	placeholder = regexp.MustCompile(`(?i)example|x{8}|0{12}|^your[-_ ]|change[-_]?me|placeholder|^<.*>$|^\$`)
)

// Scanner finds secrets in the lines that a commit would add.
type Scanner struct {
	// Found says where each is and of what kind, without its value.
	Found   []string
	guarded []Variable
	// header is where the header of a private key was seen, and since how many lines ago.
	header string
	since  int
}

// NewScanner guards those values that look secret, unless the committed .env.example shows them already.
// It asks for that file only if there is such a value.
func NewScanner(variables []Variable, example func() string) *Scanner {
	s := &Scanner{}
	for _, v := range variables {
		if v.password() != "" {
			v.value = v.password()
		} else if !secretName.MatchString(v.name) && (!random.MatchString(v.value) || !digits.MatchString(v.value)) {
			continue
		}
		if len(v.value) >= minHidden && !placeholder.MatchString(v.value) && !plainWord.MatchString(v.value) {
			s.guarded = append(s.guarded, v)
		}
	}
	if len(s.guarded) > 0 {
		public := example()
		s.guarded = slices.DeleteFunc(s.guarded, func(v Variable) bool { return strings.Contains(public, v.value) })
	}
	return s
}

// Kind says what kind of secret a line holds, if any.
func (s *Scanner) Kind(line string) string {
	for _, v := range s.guarded {
		if strings.Contains(line, v.value) {
			return "the value of " + v.name
		}
	}
	for _, shape := range shapes {
		if shape.mayBeIn(line) && slices.ContainsFunc(shape.pattern.FindAllString(line, -1), func(token string) bool { return !placeholder.MatchString(token) }) {
			return shape.name
		}
	}
	return ""
}

// Line scans the next line of a file.
func (s *Scanner) Line(path string, number int, line string) {
	if kind := s.Kind(line); kind != "" {
		s.Found = append(s.Found, fmt.Sprintf("%s:%d has %s", path, number, kind))
	}
	if strings.Contains(line, "PRIVATE KEY") {
		if at := keyStart.FindStringIndex(line); at != nil {
			s.header, s.since, line = fmt.Sprintf("%s:%d", path, number), 0, line[at[1]:]
		}
	}
	if s.since++; s.header != "" && s.since <= 5 && keyBody.MatchString(line) {
		s.Found, s.header = append(s.Found, s.header+" has a private key"), ""
	}
}

// PatchOptions make git write a patch for Patch. With --text, an attribute cannot hide a file's lines.
var PatchOptions = []string{"--patch", "--text", "--find-renames", "--irreversible-delete", "--no-prefix"}

// Patch scans the added lines of the patch that write gives, and passes every line on to see.
func (s *Scanner) Patch(write func(io.Writer) error, see func(line string)) error {
	patch, into := io.Pipe()
	go func() { into.CloseWithError(write(into)) }()
	var path string
	var number int
	for lines := bufio.NewReader(patch); ; {
		line, err := lines.ReadString('\n')
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		switch {
		case strings.HasPrefix(line, "diff --git "):
			number, s.header = -1, ""
		case number < 0 && strings.HasPrefix(line, "+++ "):
			path = strings.TrimRight(line[4:], "\t\n")
			if unquoted, err := strconv.Unquote(path); err == nil {
				path = unquoted
			}
		case strings.HasPrefix(line, "@@ "):
			number, _ = strconv.Atoi(hunkStart.FindStringSubmatch(line)[1])
		case number >= 0 && line[0] == '+':
			s.Line(path, number, line[1:])
			number++
		case number >= 0 && line[0] == ' ':
			number++
		}
		see(line)
	}
}
