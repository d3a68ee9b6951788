package gitiso

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
)

// Patch writes the last checkpoint's patch, as git makes it with these options.
func (y *Yard) Patch(ctx context.Context, job Job, to io.Writer, options ...string) error {
	return y.with(ctx, job, func(t *task) error {
		r, err := openRepo(t.Root, t.Env)
		if err != nil {
			return err
		}
		return r.git.Stream(ctx, nil, to, diffTree(t.Base.Tree, t.Work.Tree, options...)...)
	})
}

// Diff gives the last checkpoint's patch without binary data, in whole lines of at most limit bytes in all.
// It reads the patch file, so it waits for no lock and works when the repository is gone.
func (y *Yard) Diff(_ context.Context, job Job, limit int) (patch string, cut bool, err error) {
	s, err := y.load(job.Run)
	if err == nil && !s.edited() && s.Past != nil && s.Bay == "" && !s.Watching {
		s.round = *s.Past
	}
	if err != nil || len(s.Changes) == 0 {
		return "", false, err
	}
	file, err := os.Open(y.patchFile(job.Run, s.Number))
	if err != nil {
		return "", false, err
	}
	defer file.Close()
	var text []byte
	reader := bufio.NewReader(file)
	for binary, start := false, 0; ; {
		piece, err := reader.ReadSlice('\n')
		if errors.Is(err, io.EOF) {
			return string(text), false, nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return "", false, err
		}
		if start == len(text) && string(piece) == "GIT binary patch\n" {
			binary, piece = true, []byte("Binary files differ\n")
		} else if binary = binary && !strings.HasPrefix(string(piece), "diff --git "); binary {
			continue
		}
		if text = append(text, piece...); len(text) > limit {
			return string(text[:start]), true, nil
		}
		if err == nil {
			start = len(text)
		}
	}
}
