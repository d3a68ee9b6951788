package config

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"pitwall/agents"
	"pitwall/runs"
)

const lockWait = 10 * time.Second

// Update saves changes, each a key and its new value; nil removes the key. A key such as
// "agentModels.scout" changes one entry. The rest of the file stays, and nothing is written
// unless the outcome is valid.
func Update(agentDir string, changes map[string]any) error {
	if err := update(agentDir, changes); err != nil {
		return inFile(Path(agentDir), err)
	}
	return nil
}

func update(agentDir string, changes map[string]any) error {
	lock, err := lockSettings(agentDir)
	if err != nil {
		return err
	}
	defer lock.Close()

	members, err := readObject(Path(agentDir))
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		value, err := json.Marshal(changes[key])
		if err != nil {
			return runs.FieldErrorf(key, "%s cannot be saved (%v). Give it another value.", key, err)
		}
		if members, err = members.changed(key, value); err != nil {
			return err
		}
	}
	if _, err := parseSettings(members); err != nil {
		return err
	}
	return save(Path(agentDir), members)
}

func lockSettings(agentDir string) (*flock.Flock, error) {
	dir := filepath.Join(agentDir, "pitwall")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("lock: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(dir, "settings.lock"))
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, runs.Errorf(runs.Refused, "another Pitwall process is saving it. Try again.")
	} else if err != nil {
		return nil, fmt.Errorf("lock: %w", err)
	}
	return lock, nil
}

// changed cuts the key at its first dot only, since a role's name may hold one.
func (o object) changed(key string, value json.RawMessage) (object, error) {
	outer, inner, nested := strings.Cut(key, ".")
	if o.repeats(outer, runs.Key) {
		return nil, repeated(outer)
	}
	if !nested {
		return o.with(key, value, runs.Key), nil
	}
	var entries object
	if at := o.index(outer, runs.Key); at >= 0 {
		var ok bool
		if entries, ok = parseObject(o[at].value); !ok {
			return nil, badValue(outer, o[at].value, "an object")
		}
	}
	fold := agents.OwnName
	if runs.Key(outer) == "budgets" {
		fold = runs.Key
	}
	if entries.repeats(inner, fold) {
		return nil, repeated(key)
	}
	if entries = entries.with(inner, value, fold); len(entries) == 0 {
		return o.with(outer, nil, runs.Key), nil
	}
	return o.with(outer, entries.encode(), runs.Key), nil
}

func save(path string, members object) error {
	var content bytes.Buffer
	if err := json.Indent(&content, members.encode(), "", "  "); err != nil {
		return fmt.Errorf("encode: %w", err)
	}
	if content.WriteByte('\n'); content.Len() > maxFileBytes {
		return runs.Errorf(runs.TooLarge, "it would grow past 1 MiB. Save less.")
	}
	// A rename onto a link would replace the link, and cut the file off from the user's dotfiles.
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		target, err = path, nil
	}
	if err == nil {
		err = atomic.WriteFile(target, &content)
	}
	if err != nil {
		return runs.Errorf(runs.Refused, "it cannot be saved (%v). Check the permissions and free space of its folder.", err)
	}
	return nil
}
