package ship

import (
	"context"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pitwall/gitiso/git"
	"pitwall/runs/dotenv"
)

var (
	secretName = regexp.MustCompile(`(?i)SECRET|PASSWORD|PASSWD|(KEY|TOKEN|PASS|PASSPHRASE|_PWD|_PAT|CREDENTIALS?|SALT|_AUTH)` +
		`(_?V?\d+|_(PROD|PRODUCTION|LIVE|STAGING|DEV|TEST|OLD|NEW|RO|RW|B64|BASE64))?$`)
	// plainWord is a value such as "postgres", which is also an ordinary word of a program or its output.
	plainWord = regexp.MustCompile(`^[a-z]{1,11}$`)
)

// variable is a name and its value.
type variable struct{ name, value string }

// isEnvFile tells a file of a machine's own settings from one that only shows which there are, or is encrypted.
func isEnvFile(name string) bool {
	parts := strings.Split(strings.ToLower(path.Base(name)), ".")
	if len(parts) < 2 || parts[0]+"."+parts[1] != ".env" && parts[len(parts)-1] != "env" {
		return false
	}
	return !slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains([]string{"example", "sample", "template", "dist", "defaults", "schema", "tpl", "enc", "gpg", "age", "vault"}, part)
	})
}

// envVariables reads the .env files in the directories.
func envVariables(dirs ...string) (found []variable) {
	for _, dir := range slices.Compact(dirs) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if !isEnvFile(entry.Name()) {
				continue
			}
			file, _ := dotenv.Read(filepath.Join(dir, entry.Name())) // what cannot be read, the person's programs cannot print
			for name, value := range file.Readings() {
				if !secretName.MatchString(name) && strings.Contains(dir, value) {
					continue // such as the project's name, without which no path could be shown
				}
				// Output passes line by line, so each line of a value counts on its own.
				for line := range strings.Lines(value) {
					found = append(found, variable{name, strings.TrimSpace(line)})
				}
			}
		}
	}
	return found
}

// password gives the password in a value that is a URL.
func (v variable) password() string {
	address, err := url.Parse(v.value)
	if err != nil {
		return ""
	}
	password, _ := address.User.Password()
	return password
}

// ownSecrets gives the variables of the person's environment and ~/.env whose names say that they are secret.
func ownSecrets(env []string, home string) []variable {
	found := envVariables(home)
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		found = append(found, variable{name, value})
	}
	return slices.DeleteFunc(found, func(v variable) bool {
		return len(v.value) < minHidden || !secretName.MatchString(v.name) || filepath.IsAbs(v.value)
	})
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
		if strings.HasSuffix(name, "/") || isEnvFile(name) {
			dirs = append(dirs, filepath.Join(c.Root, path.Dir(name)))
		}
	}
	c.out.secrets.learn(envVariables(dirs...))
	return err
}
