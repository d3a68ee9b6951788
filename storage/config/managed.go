package config

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"pitwall/runs"
)

// Managed is a settings file of which a manifest sets a part.
type Managed struct {
	Path string
	// Name is the manifest's key for it.
	Name string

	desired object
	fold    func(string) string
	lock    func(context.Context) (unlock func(), err error)
	check   func(object) error
}

func piSettings(agentDir string) Managed {
	path := filepath.Join(agentDir, "settings.json")
	return Managed{
		Path: path, Name: "settings",
		fold:  func(key string) string { return key },
		lock:  func(ctx context.Context) (func(), error) { return lockAsPi(ctx, path) },
		check: func(object) error { return nil },
	}
}

func ownSettings(agentDir string) Managed {
	return Managed{
		Path: Path(agentDir), Name: "pitwall", fold: runs.Key,
		lock: func(context.Context) (func(), error) {
			lock, err := lockSettings(agentDir)
			return func() { _ = lock.Close() }, err
		},
		check: func(members object) error {
			_, err := parseSettings(members)
			return err
		},
	}
}

// lockAsPi takes pi's own lock: a folder beside the file, which counts as abandoned after ten seconds.
func lockAsPi(ctx context.Context, path string) (unlock func(), err error) {
	lock := path + ".lock"
	for {
		if err = os.Mkdir(lock, 0o700); !errors.Is(err, fs.ErrExist) {
			return func() { _ = os.Remove(lock) }, err
		}
		if info, err := os.Stat(lock); err == nil && time.Since(info.ModTime()).Abs() > 10*time.Second {
			if err := os.Remove(lock); err != nil {
				return nil, fmt.Errorf("remove pi's abandoned lock: %w", err)
			}
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Merge is what bringing a file in line with the manifest comes to.
type Merge struct {
	Differences []Difference
	// Applied is the ledger's next entry for the file. Noted is true if the ledger has it already.
	Applied json.RawMessage
	Noted   bool

	content object
	changed bool
}

// Plan merges the file three ways, and writes nothing. With accept, the manifest beats the user's edits.
func (f Managed) Plan(applied json.RawMessage, accept bool) (Merge, error) {
	was, _ := parseObject(applied)
	if len(was)+len(f.desired) == 0 {
		return Merge{Noted: true}, nil
	}
	current, err := readObject(f.Path)
	if err != nil {
		return Merge{}, inFile(f.Path, err)
	}
	m := merger{fold: f.fold, accept: accept}
	content, ledger := m.objects("", 0, was, current, f.desired)
	if m.err == nil {
		m.err = f.check(content)
	}
	if m.err != nil {
		return Merge{}, inFile(f.Path, m.err)
	}
	return Merge{
		Differences: m.differences, Applied: ledger.encode(), Noted: sameValue(ledger.encode(), was.encode()),
		content: content, changed: !sameValue(content.encode(), current.encode()),
	}, nil
}

// Apply saves the merge, if its differences are still those that were shown, and gives the ledger's next entry.
func (f Managed) Apply(ctx context.Context, applied json.RawMessage, accept bool, shown []Difference) (json.RawMessage, error) {
	unlock, err := f.lock(ctx)
	if err != nil {
		return nil, inFile(f.Path, err)
	}
	defer unlock()
	merge, err := f.Plan(applied, accept)
	switch {
	case err != nil:
		return nil, err
	case !slices.Equal(merge.Differences, shown):
		return nil, runs.Errorf(runs.Refused, "%s changed after the steps were shown, and was left as it is. Run the command again.", f.Path)
	case merge.changed:
		if err := save(f.Path, merge.content); err != nil {
			return nil, inFile(f.Path, err)
		}
	}
	return merge.Applied, nil
}
