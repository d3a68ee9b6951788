package agents

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"pitwall/runs"
)

const (
	blankRole = "---\nname: %s\ndescription: Says in one line when the main agent should use this role.\ntools: read, grep, find, ls\n---\n" +
		"Say what the agent is for, how it works, and what its last message must hold.\n"
	// setAside is added, with the time, to the name of a file that was reset. No role is loaded from such a file.
	setAside = ".reset-"
)

// RoleFile is the user's own file for a role, whether or not it exists yet.
type RoleFile struct {
	Name, Path string
	Exists     bool
	// Text is the file's or, while there is none, that of the role which it would override.
	Text string
	// Digest stands for the file as it was read.
	Digest string
}

// OpenRoleFile finds the user's file for the role of this name, which may be a new or a broken one.
func OpenRoleFile(agentDir, name string) (RoleFile, error) {
	if name = OwnName(name); !validName(name) {
		return RoleFile{}, runs.FieldErrorf("name", "%q cannot name a role. Use up to 64 letters, digits, dots and dashes.", runs.Line(name, 70))
	}
	f := RoleFile{Name: name, Path: filepath.Join(agentDir, "agents", name+".md"), Text: fmt.Sprintf(blankRole, name)}
	if text, err := builtInFiles.ReadFile("roles/" + name + ".md"); err == nil {
		f.Text = string(text)
	}
	var library Library
	if role, err := library.Discover(Search{AgentDir: agentDir}).Find(name); err == nil && role.Source == FromPackage {
		if text, err := os.ReadFile(role.Path); err == nil {
			f.Text = string(text)
		}
	}
	own := false
	for _, files := range library.layersIn(agentDir) {
		for _, file := range files {
			if file.role.Name == name {
				f.Path, own = file.role.Path, true
			}
		}
	}
	info, err := os.Stat(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	} else if err == nil && !own {
		return f, runs.FieldErrorf("name", "%s holds a role of another name. Choose another name, or rename that file.", f.Path)
	}
	var text []byte
	if err == nil {
		text, err = readText(f.Path, info)
	}
	if err != nil {
		return f, runs.Errorf(runs.Refused, "%s cannot be read (%v). Mend or remove it.", f.Path, err)
	}
	f.Exists, f.Text, f.Digest = true, string(text), fmt.Sprintf("%x", sha256.Sum256(text))
	return f, nil
}

func (f RoleFile) unchanged(digest string) error {
	if digest == f.Digest {
		return nil
	}
	return &runs.Error{Code: runs.Refused, Field: "text", Message: f.Path + " has changed since you opened it, so nothing was done. Compare the two, then try again."}
}

// Save writes the text, if it is a sound role of this name and the file still has the digest that its editor saw.
func (f RoleFile) Save(text, digest string) error {
	if err := f.unchanged(digest); err != nil {
		return err
	}
	// A browser sends CRLF whatever was typed.
	if text = strings.ReplaceAll(text, "\r\n", "\n"); strings.Contains(f.Text, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if len(text) > maxFileBytes {
		return runs.FieldErrorf("text", "A role's file holds at most %d KiB. Shorten it.", maxFileBytes>>10)
	}
	switch file := parse(stem(f.Path), text); {
	case file.err != nil:
		return runs.FieldErrorf("text", "Not saved: %v.", file.err)
	case file.role.Name != f.Name:
		return runs.FieldErrorf("text", "Not saved: its name must stay %s. To get another name, add a new role.", f.Name)
	case !file.declared && filepath.Base(filepath.Dir(f.Path)) == "prompts":
		return runs.FieldErrorf("text", "Not saved: a prompt is a role only with both a name and a description.")
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o700); err != nil {
		return err
	}
	target, _ := filepath.EvalSymlinks(f.Path) // a link into the user's dotfiles stays one
	return atomic.WriteFile(cmp.Or(target, f.Path), strings.NewReader(text))
}

// Reset sets the file aside, beside where it was, so that the role beneath it counts again.
func (f RoleFile) Reset(digest string) error {
	if !f.Exists {
		return runs.Errorf(runs.Refused, "You have no file of your own for %s, so there is nothing to reset.", f.Name)
	}
	if err := f.unchanged(digest); err != nil {
		return err
	}
	return os.Rename(f.Path, f.Path+setAside+time.Now().UTC().Format("20060102T150405.000000"))
}

// RestoreRoleFile puts back the role's file that was last set aside.
func RestoreRoleFile(agentDir, name string) error {
	var latest, path, stamp string
	for _, folder := range []string{"prompts", "agents"} {
		// The separator makes the walk follow a folder that is a link. One that cannot be read has nothing to restore.
		_ = filepath.WalkDir(filepath.Join(agentDir, folder)+string(filepath.Separator), func(aside string, _ fs.DirEntry, _ error) error {
			if was, at, ok := strings.Cut(filepath.Base(aside), setAside); ok && at > stamp {
				if file := new(Library).read(aside); file.role.Name == OwnName(name) || OwnName(stem(was)) == OwnName(name) {
					latest, path, stamp = aside, filepath.Join(filepath.Dir(aside), was), at
				}
			}
			return nil
		})
	}
	if latest == "" {
		return runs.Errorf(runs.NotFound, "No file of the role %s has been set aside.", runs.Line(name, 70))
	}
	if _, err := os.Lstat(path); err == nil {
		return runs.Errorf(runs.Refused, "%s exists again, so the earlier file stays at %s.", path, latest)
	}
	return os.Rename(latest, path)
}
