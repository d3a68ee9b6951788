package ship

import (
	"context"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pitwall/gitiso/git"
	"pitwall/runs"
	"pitwall/runs/secrets"
)

// The model is shown so much of a whole patch, of one file, and of one line.
const maxPatch, maxFilePatch, maxPatchLine = 48 << 10, 8 << 10, 400

// opaque tells a model nothing, and may be the middle of a key that is already committed.
var opaque = regexp.MustCompile(`[A-Za-z0-9+/=]{60,}`)

// newScanner guards the person's own secrets, and those of the .env files where they are and above the files.
func (r *checkout) newScanner(ctx context.Context, files []stagedFile) *secrets.Scanner {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.path
	}
	variables := secrets.InEnvFiles(append([]string{r.Dir}, secrets.Above(r.Root, paths)...)...)
	r.out.secrets.Learn(variables)
	return secrets.NewScanner(append(variables, secrets.Own(r.Env)...), func() string {
		example, _ := r.git.Run(ctx, "cat-file", "blob", "HEAD:.env.example")
		return example
	})
}

// review scans all of an index's patch, and gives as much of it as a model needs, without secrets.
func (r *checkout) review(ctx context.Context, g git.Git, base string, s *secrets.Scanner) (string, error) {
	var excerpt strings.Builder
	var room int
	err := s.Patch(func(patch io.Writer) error {
		return g.Stream(ctx, nil, patch, slices.Concat(diffIndex, secrets.PatchOptions, []string{base, "--"})...)
	}, func(line string) {
		if from, renamed := strings.CutPrefix(line, "rename from "); renamed && secrets.IsEnvFile(strings.Trim(from, "\"\n")) {
			room = 0 // the lines that it loses are values
		} else if strings.HasPrefix(line, "diff --git ") {
			room = maxFilePatch
		} else if strings.ContainsRune(line, 0) {
			room = 0
		}
		if room > 0 && excerpt.Len() < maxPatch {
			line = opaque.ReplaceAllString(r.out.secrets.Hide(runs.Clip(line, maxPending)), secrets.Hidden)
			line = runs.Clip(strings.TrimSuffix(line, "\n"), maxPatchLine)
			excerpt.WriteString(line + "\n")
			if room -= len(line) + 1; room <= 0 {
				excerpt.WriteString("[The rest of this file is left out.]\n")
			}
		}
	})
	return excerpt.String(), err
}

// hideEveryEnvFile also hides the values of the .env files further down, which a project's own command may print.
func (c *Call) hideEveryEnvFile(ctx context.Context) error {
	g, err := git.New(c.Root, c.Env)
	if err != nil {
		return err
	}
	// A folder with nothing tracked, such as node_modules, is listed whole, and only its top is read.
	out, err := g.Run(ctx, "ls-files", "-z", "--others", "--directory")
	var dirs []string
	for _, name := range git.Records(out) {
		if strings.HasSuffix(name, "/") || secrets.IsEnvFile(name) {
			dirs = append(dirs, filepath.Join(c.Root, path.Dir(name)))
		}
	}
	c.out.secrets.Learn(secrets.InEnvFiles(dirs...))
	return err
}
