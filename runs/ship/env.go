package ship

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"pitwall/agents/proc"
	"pitwall/gitiso/git"
	"pitwall/runs"
	"pitwall/runs/dotenv"
	"pitwall/runs/secrets"
)

var planOrApply = []string{"plan", "apply"}

func envCommands() []Command {
	return []Command{{
		Slash: "sc:config", Words: "env", Usage: "[plan|apply]", Example: "apply", Most: 1, Choices: planOrApply, Anywhere: true,
		Summary: "Add the keys that .env lacks from .env.example",
		Define: func(flags *pflag.FlagSet) Planner {
			example := flags.String("example", "", "take the keys from this `file` (default .env.example)")
			env := flags.String("env", "", "add them to this `file` (default .env beside the example)")
			return func(ctx context.Context, c *Call) (Plan, error) {
				plan, err := c.planEnv(ctx, *example, *env)
				return c.onlyOnApply(plan), err
			}
		},
	}}
}

// onlyOnApply turns the steps into text, unless the person asked to apply them.
func (c *Call) onlyOnApply(plan Plan) Plan {
	if c.Args[0] == "apply" || len(plan.Steps) == 0 {
		return plan
	}
	return Plan{Text: fmt.Sprintf("%s\nNothing was changed. `%s apply` carries this out.", plan.describe(), c.Name)}
}

// typedPath gives the file that a person means. No shell has expanded the ~ of a slash command.
func (c *Call) typedPath(name string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(name), "~/"); ok {
		return filepath.Join(c.homeDir(), rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.Dir, name)
}

func (c *Call) getenv(name string) string { return proc.Getenv(c.Env, name) }

func (c *Call) homeDir() string { return dotenv.Home(c.getenv) }

func (c *Call) planEnv(ctx context.Context, exampleName, envName string) (Plan, error) {
	examplePath, err := c.findExample(exampleName, envName)
	if err != nil {
		return Plan{}, err
	}
	path := filepath.Join(filepath.Dir(examplePath), ".env")
	if envName != "" {
		path = c.typedPath(envName)
	}
	target, err := c.envTarget(ctx, path)
	if err != nil {
		return Plan{}, err
	}
	example, err := dotenv.Read(examplePath)
	if err != nil {
		return Plan{}, err
	}
	file, err := dotenv.Read(target)
	if err != nil {
		return Plan{}, err
	}
	gap, err := file.Lacks(example)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Text: fmt.Sprintf("%s needs no key of %s.", path, examplePath)}
	if len(gap.Keys) > 0 {
		plan.Text = fmt.Sprintf("%s has keys that %s lacks: %s.", examplePath, filepath.Base(path), runs.Some(gap.Keys, 200))
		plan.Steps = []Step{{Title: fmt.Sprintf("Append %s to %s", runs.Count(len(gap.Keys), "key"), target), Do: func(context.Context) error {
			added, err := dotenv.Complete(target, example)
			if err == nil && len(added.Blank) > 0 {
				c.Say("Now give a value to: %s.", runs.Some(added.Blank, 200))
			}
			return err
		}}}
	}
	if len(gap.Recased) > 0 {
		plan.Text += fmt.Sprintf("\nThese are there in another letter case, and are not added. Correct their case: %s.", runs.Some(gap.Recased, 200))
	}
	return plan, nil
}

func (c *Call) findExample(exampleName, envName string) (string, error) {
	candidates := []string{c.typedPath(exampleName)}
	if exampleName == "" {
		dirs := []string{c.Dir, c.Root}
		if envName != "" {
			dirs = []string{filepath.Dir(c.typedPath(envName)), c.Dir, c.Root}
		}
		candidates = nil
		for _, dir := range dirs {
			candidates = append(candidates, filepath.Join(dir, ".env.example"), filepath.Join(dir, ".env.sample"), filepath.Join(dir, ".env.template"))
		}
	}
	for _, path := range candidates {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path, nil
		}
	}
	return "", runs.Errorf(runs.NotFound, "There is no file %s. Write one with the project's keys, or name another with --example.", candidates[0])
}

// envTarget gives the file behind the path, which need not exist.
func (c *Call) envTarget(ctx context.Context, path string) (string, error) {
	link, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path, nil
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", runs.Errorf(runs.Refused, "%s leads to no file (%v). Mend it, or name another file with --env.", path, err)
	}
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() {
		return "", runs.Errorf(runs.Refused, "%s is a folder or a pipe. Name a file with --env.", path)
	}
	// A cloned repository could otherwise add its lines to ~/.env, ~/.bashrc or a git hook.
	if link.Mode()&fs.ModeSymlink != 0 && c.tracks(ctx, path) && !c.isProjectEnv(target) {
		return "", runs.Errorf(runs.Refused, "%s is a link that came with the repository, and leads to %s. If you mean to change that file, name it with --env.", path, target)
	}
	return target, nil
}

func (c *Call) isProjectEnv(path string) bool {
	inside, err := filepath.Rel(c.Root, path)
	return err == nil && filepath.IsLocal(inside) && secrets.IsEnvFile(filepath.Base(inside))
}

func (c *Call) tracks(ctx context.Context, path string) bool {
	g, err := git.New(filepath.Dir(path), c.Env)
	if err == nil {
		_, err = g.Run(ctx, "ls-files", "--error-unmatch", "--", ":(literal)"+filepath.Base(path))
	}
	return err == nil
}
