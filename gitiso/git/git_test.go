package git_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pitwall/gitiso/git"
)

func open(t *testing.T, env ...string) git.Git {
	t.Helper()
	dir := t.TempDir()
	g, err := git.New(dir, append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}, env...))
	if err == nil {
		_, err = g.Run(t.Context(), "init", "-q")
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestOnlyAnAbsoluteEntryOfTheCallersPathCounts(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	if err := os.WriteFile(filepath.Join(dir, "git"), []byte("#!/bin/sh\necho \"$MINE\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, env := range [][]string{nil, {"PATH=.:"}} {
		if _, err := git.New(dir, env); err == nil || !strings.Contains(err.Error(), "Install git") {
			t.Errorf("%v: got %v", env, err)
		}
	}
	g, err := git.New(dir, []string{"PATH=" + dir, "MINE=yes"})
	if err != nil {
		t.Fatal(err)
	}
	if out, err := g.Run(t.Context(), "version"); out != "yes" || err != nil {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestCleanEnv(t *testing.T) {
	got := git.CleanEnv([]string{"GIT_DIR=x", "GIT_DIRECTORY=x", "GIT_INDEX_FILE=x", "GIT_WORK_TREE=x", "GIT_SSH=x"})
	if want := []string{"GIT_DIRECTORY=x", "GIT_SSH=x"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestOurSettingsBeatTheEnvironments(t *testing.T) {
	g := open(t, "GIT_CONFIG_PARAMETERS='core.hooksPath=a'", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=core.hooksPath", "GIT_CONFIG_VALUE_0=b")
	if out, err := g.Run(t.Context(), "config", "core.hooksPath"); out != os.DevNull || err != nil {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestFailuresAreErrors(t *testing.T) {
	g := open(t)
	_, err := g.Run(t.Context(), "cat-file", "-p", "nothing")
	if !git.Exited(err, 128) || !strings.HasPrefix(err.Error(), "git cat-file: fatal: ") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Run(ctx, "status"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
