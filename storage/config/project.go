package config

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"

	"pitwall/runs"
)

// Project is what a repository asks of its worktrees and of delivery. All but the branches count only once a person trusts it.
type Project struct {
	// Copy are ignored files to copy into a worktree: clean, slash-separated paths inside the project.
	Copy   []string `json:"copy,omitempty"`
	Setup  string   `json:"setup,omitempty"`
	Check  string   `json:"check,omitempty"`
	Deploy string   `json:"deploy,omitempty"`
	// Dev is the branch that /merge merges into Main.
	Dev  string `json:"dev,omitempty"`
	Main string `json:"main,omitempty"`
}

// ProjectPath gives the place of a project's settings file.
func ProjectPath(root string) string { return filepath.Join(root, ".pi", "pitwall.json") }

// LoadProject reads the settings of the project at root. With no file they are empty.
func LoadProject(root string) (Project, error) {
	var project Project
	members, err := readObject(ProjectPath(root))
	if err == nil {
		project, err = parseProject(members)
	}
	if err != nil {
		return Project{}, inFile(ProjectPath(root), err)
	}
	return project, nil
}

func parseProject(members object) (Project, error) {
	var p Project
	_, err := readers{
		"copy":   list(&p.Copy, strings.TrimSpace, `a list of paths, such as [".env"]`),
		"setup":  text(&p.Setup, `a command, such as "npm ci"`),
		"check":  text(&p.Check, `a command, such as "npm test"`),
		"deploy": text(&p.Deploy, `a command, such as "npm run deploy"`),
		"dev":    text(&p.Dev, `a branch, such as "develop"`),
		"main":   text(&p.Main, `a branch, such as "master"`),
	}.read("", members)
	if err != nil {
		return p, err
	}
	for i, path := range p.Copy {
		clean := filepath.ToSlash(filepath.Clean(path))
		top, _, _ := strings.Cut(clean, "/")
		if !filepath.IsLocal(path) || top == "." || top == "~" || strings.EqualFold(top, ".git") {
			return p, runs.FieldErrorf("copy", "copy names %q. Name a file or folder inside the project and outside .git, such as \".env\".", path)
		}
		p.Copy[i] = clean
	}
	return p, nil
}

// Empty reports whether the project asks nothing of its worktrees.
func (p Project) Empty() bool { return len(p.Copy) == 0 && p.Setup == "" && p.Check == "" }

// Digest identifies what a person trusts: the commands and the copy list, however the file is laid out.
func (p Project) Digest() string {
	commands := fmt.Appendf(nil, "%q %q %q", p.Copy, p.Setup, p.Check)
	if p.Deploy != "" { // digests are stored, so that of a project without it must stay
		commands = fmt.Appendf(commands, " %q", p.Deploy)
	}
	return fmt.Sprintf("%x", sha256.Sum256(commands))
}
