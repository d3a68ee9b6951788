// Package secrets knows what must not be shown or committed: the values of .env files, tokens and private keys.
package secrets

import (
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pitwall/agents/proc"
	"pitwall/runs/dotenv"
)

var (
	secretName = regexp.MustCompile(`(?i)SECRET|PASSWORD|PASSWD|(KEY|TOKEN|PASS|PASSPHRASE|_PWD|_PAT|CREDENTIALS?|SALT|_AUTH)` +
		`(_?V?\d+|_(PROD|PRODUCTION|LIVE|STAGING|DEV|TEST|OLD|NEW|RO|RW|B64|BASE64))?$`)
	// plainWord is a value such as "postgres", which is also an ordinary word of a program or its output.
	plainWord = regexp.MustCompile(`^[a-z]{1,11}$`)
)

// Variable is a name and its value.
type Variable struct{ name, value string }

// IsEnvFile tells a file of a machine's own settings from one that only shows which there are, or is encrypted.
func IsEnvFile(name string) bool {
	parts := strings.Split(strings.ToLower(path.Base(name)), ".")
	if len(parts) < 2 || parts[0]+"."+parts[1] != ".env" && parts[len(parts)-1] != "env" {
		return false
	}
	return !slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains([]string{"example", "sample", "template", "dist", "defaults", "schema", "tpl", "enc", "gpg", "age", "vault"}, part)
	})
}

// InEnvFiles reads the .env files in the directories.
func InEnvFiles(dirs ...string) (found []Variable) {
	for _, dir := range slices.Compact(dirs) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if !IsEnvFile(entry.Name()) {
				continue
			}
			file, _ := dotenv.Read(filepath.Join(dir, entry.Name())) // what cannot be read, the person's programs cannot print
			for name, value := range file.Readings() {
				if !secretName.MatchString(name) && strings.Contains(dir, value) {
					continue // such as the project's name, without which no path could be shown
				}
				// Output passes line by line, so each line of a value counts on its own.
				for line := range strings.Lines(value) {
					found = append(found, Variable{name, strings.TrimSpace(line)})
				}
			}
		}
	}
	return found
}

// Above gives the directories whose .env files apply to the paths, which are from the top of a checkout.
func Above(root string, paths []string) []string {
	dirs := map[string]bool{root: true}
	for _, p := range paths {
		for dir := path.Dir(p); dir != "."; dir = path.Dir(dir) {
			dirs[filepath.Join(root, dir)] = true
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}

// password gives the password in a value that is a URL.
func (v Variable) password() string {
	address, err := url.Parse(v.value)
	if err != nil {
		return ""
	}
	password, _ := address.User.Password()
	return password
}

// Own gives the variables of the person's environment and ~/.env whose names say that they are secret.
func Own(env []string) []Variable {
	found := InEnvFiles(dotenv.Home(func(name string) string { return proc.Getenv(env, name) }))
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		found = append(found, Variable{name, value})
	}
	return slices.DeleteFunc(found, func(v Variable) bool {
		return len(v.value) < minHidden || !secretName.MatchString(v.name) || filepath.IsAbs(v.value)
	})
}
