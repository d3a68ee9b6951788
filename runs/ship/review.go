package ship

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pitwall/gitiso/git"
	"pitwall/runs"
)

// The model is shown so much of a whole patch, of one file, and of one line.
const maxPatch, maxFilePatch, maxPatchLine = 48 << 10, 8 << 10, 400

var (
	hunkStart = regexp.MustCompile(`^@@ -\S+ \+(\d+)`)
	// random is a value that was generated rather than chosen, whatever its name.
	random = regexp.MustCompile(`^[\w+/=-]{20,}$`)
	digits = regexp.MustCompile(`\d\D+\d\D+\d`)
	// keyBody tells a key from a program that only names its header.
	keyBody = regexp.MustCompile(`[A-Za-z0-9+/]{40}|^\s*Proc-Type: `)
	// opaque tells a model nothing, and may be the middle of a key that is already committed.
	opaque = regexp.MustCompile(`[A-Za-z0-9+/=]{60,}`)
	// placeholder is what documentation and samples put in the place of a secret.
	placeholder = regexp.MustCompile(`(?i)example|x{8}|0{12}|^your[-_ ]|change[-_]?me|placeholder|^<.*>$|^\$`)
)

// scanner finds secrets in the lines that a patch adds.
type scanner struct {
	guarded []variable
	found   []string
	// header is where the header of a private key was seen, and since how many lines ago.
	header string
	since  int
}

// newScanner guards the person's own secrets, and those values of the project's .env files that look secret, unless the committed example shows them already.
func (r *checkout) newScanner(ctx context.Context, files []stagedFile) *scanner {
	dirs := []string{r.Root, r.Dir}
	for _, file := range files {
		for dir := filepath.Dir(file.path); dir != "."; dir = filepath.Dir(dir) {
			dirs = append(dirs, filepath.Join(r.Root, dir))
		}
	}
	slices.Sort(dirs)
	s, variables := &scanner{}, envVariables(dirs...)
	r.out.secrets.learn(variables)
	for _, v := range append(variables, ownSecrets(r.Env, r.homeDir())...) {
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
		example, _ := r.git.Run(ctx, "cat-file", "blob", "HEAD:.env.example")
		s.guarded = slices.DeleteFunc(s.guarded, func(v variable) bool { return strings.Contains(example, v.value) })
	}
	return s
}

// secretIn says what kind of secret a line holds, if any.
func (s *scanner) secretIn(line string) string {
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

func (s *scanner) scan(path string, number int, line string) {
	if kind := s.secretIn(line); kind != "" {
		s.found = append(s.found, fmt.Sprintf("%s:%d has %s", path, number, kind))
	}
	if strings.Contains(line, "PRIVATE KEY") {
		if at := keyStart.FindStringIndex(line); at != nil {
			s.header, s.since, line = fmt.Sprintf("%s:%d", path, number), 0, line[at[1]:]
		}
	}
	if s.since++; s.header != "" && s.since <= 5 && keyBody.MatchString(line) {
		s.found, s.header = append(s.found, s.header+" has a private key"), ""
	}
}

// review scans all of an index's patch, and gives as much of it as a model needs, without secrets.
func (r *checkout) review(ctx context.Context, g git.Git, base string, s *scanner) (string, error) {
	patch, into := io.Pipe()
	go func() {
		// With --text, an attribute cannot hide a file's lines.
		into.CloseWithError(g.Stream(ctx, nil, into, append(diffIndex, "--patch", "--text", "--irreversible-delete", "--no-prefix", base, "--")...))
	}()
	var excerpt strings.Builder
	var path string
	var number, room int
	for lines := bufio.NewReader(patch); ; {
		line, err := lines.ReadString('\n')
		if err == io.EOF {
			return excerpt.String(), nil
		} else if err != nil {
			return "", err
		}
		switch {
		case strings.HasPrefix(line, "diff --git "):
			number, room, s.header = -1, maxFilePatch, ""
		case number < 0 && strings.HasPrefix(line, "rename from ") && isEnvFile(strings.Trim(line[len("rename from "):], "\"\n")):
			room = 0 // the lines that it loses are values
		case number < 0 && strings.HasPrefix(line, "+++ "):
			path = strings.TrimRight(line[4:], "\t\n")
			if unquoted, err := strconv.Unquote(path); err == nil {
				path = unquoted
			}
		case strings.HasPrefix(line, "@@ "):
			number, _ = strconv.Atoi(hunkStart.FindStringSubmatch(line)[1])
		case number >= 0 && line[0] == '+':
			s.scan(path, number, line[1:])
			number++
		case number >= 0 && line[0] == ' ':
			number++
		}
		if strings.ContainsRune(line, 0) {
			room = 0
		}
		if room > 0 && excerpt.Len() < maxPatch {
			line = opaque.ReplaceAllString(r.out.secrets.mask(runs.Clip(line, maxPending)), hidden)
			line = runs.Clip(strings.TrimSuffix(line, "\n"), maxPatchLine)
			excerpt.WriteString(line + "\n")
			if room -= len(line) + 1; room <= 0 {
				excerpt.WriteString("[The rest of this file is left out.]\n")
			}
		}
	}
}
