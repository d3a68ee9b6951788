package main

import (
	"bytes"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// home is pi's agent directory. It has at most one server.
type home string

func findHome() (home, error) {
	dir := strings.TrimSpace(os.Getenv("PI_CODING_AGENT_DIR"))
	if dir == "" {
		dir = filepath.Join("~", ".pi", "agent")
	}
	if dir == "~" || strings.HasPrefix(filepath.ToSlash(dir), "~/") {
		user, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("%w. Set PI_CODING_AGENT_DIR to pi's folder", err)
		}
		dir = user + dir[1:]
	}
	dir, err := filepath.Abs(dir)
	return home(dir), err
}

func (h home) data(name ...string) string {
	return filepath.Join(string(h), "pitwall", filepath.Join(name...))
}

// sources is the server's own copy of the extension, which children load.
func (h home) sources() string { return h.data("child") }

// prepare makes the data folder, for its owner's eyes only.
func (h home) prepare() error {
	err := os.MkdirAll(h.data(), 0o700)
	if info, _ := os.Stat(h.data()); err == nil && info.Mode().Perm()&0o077 != 0 {
		err = os.Chmod(h.data(), info.Mode().Perm()&0o700)
	}
	// Many people keep pi's folder in a dotfiles repository, and this one holds a token and transcripts.
	if _, missing := os.Stat(h.data(".gitignore")); err == nil && missing != nil {
		err = atomic.WriteFile(h.data(".gitignore"), strings.NewReader("*\n"))
	}
	return h.explain(err)
}

func (h home) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write in %s (%w). Make that folder writable, or free some disk space, and try again", h.data(), err)
}

func (h home) lock() *flock.Flock { return flock.New(h.data("server.lock")) }

// served reports whether a server holds the lock. Without one, server.json may name a stranger's port.
func (h home) served() bool {
	lock := h.lock()
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// address is the content of server.json.
type address struct {
	URL   string `json:"url"`
	Token string `json:"token"`
	PID   int    `json:"pid"`
}

func (h home) addressFile() string { return h.data("server.json") }

func (h home) publish(a address) error {
	text, _ := json.Marshal(a)
	return h.explain(atomic.WriteFile(h.addressFile(), bytes.NewReader(text)))
}

func (h home) address() (a address, ok bool) {
	text, err := os.ReadFile(h.addressFile())
	ok = err == nil && json.Unmarshal(text, &a) == nil
	return a, ok
}

// binary is a pitwall executable. Of two, the one built later serves.
type binary struct {
	path  string
	built time.Time
}

func ownBinary() (binary, error) {
	path, err := os.Executable()
	if err != nil {
		return binary{}, fmt.Errorf("find the pitwall binary: %w", err)
	}
	return binaryAt(path), nil
}

// binaryAt gives the zero time for a binary that is gone. One from a release counts as built when its
// commit was made, since unpacking and copying give a file any time at all.
func binaryAt(path string) binary {
	info, err := os.Stat(path)
	if err != nil {
		return binary{path: path}
	}
	if build, err := buildinfo.ReadFile(path); err == nil {
		if committed, ok := releaseTime(build); ok {
			return binary{path, committed}
		}
	}
	return binary{path, info.ModTime()}
}
