package ship

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"pitwall/runs"
)

// ledger is what bootstrap has done on this machine.
type ledger struct {
	// Settings has, by the manifest's key, the values last applied.
	Settings map[string]json.RawMessage `json:"settings"`
	// Sources has, by folder, the source last installed there: a clone does not say which tag it is at.
	Sources map[string]string `json:"sources"`
	// Begun has the installations that have not ended well, whatever their files say. One is true if its folder can be made anew.
	Begun map[string]bool `json:"begun"`
}

type ledgerFile string

func (f ledgerFile) read() (ledger, error) {
	l := ledger{Settings: map[string]json.RawMessage{}, Sources: map[string]string{}, Begun: map[string]bool{}}
	text, err := os.ReadFile(string(f))
	if err == nil {
		err = json.Unmarshal(text, &l)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) || l.Settings == nil || l.Sources == nil || l.Begun == nil {
		return l, runs.Errorf(runs.Refused, "%s cannot be read. Delete it; every setting that differs from the manifest then counts as your edit.", f)
	}
	return l, nil
}

func (f ledgerFile) save(l *ledger) error {
	text, err := json.MarshalIndent(l, "", "  ")
	if err == nil {
		err = atomic.WriteFile(string(f), bytes.NewReader(text))
	}
	if err != nil {
		return runs.Errorf(runs.Refused, "%s cannot be saved (%v). Check the free space, then run the command again.", f, err)
	}
	return nil
}

// change saves the ledger after a change that succeeds, and keeps other bootstraps out meanwhile.
func (f ledgerFile) change(change func(*ledger) error) error {
	lock := flock.New(string(f) + ".lock")
	defer lock.Close()
	if free, err := lock.TryLock(); err != nil {
		return fmt.Errorf("lock the ledger: %w", err)
	} else if !free {
		return runs.Errorf(runs.Refused, "Another bootstrap is under way. Run this one again when that has ended.")
	}
	l, err := f.read()
	if err == nil {
		err = change(&l)
	}
	if err != nil {
		return err
	}
	return f.save(&l)
}
