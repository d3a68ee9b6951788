package ship

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"pitwall/agents/proc"
	"pitwall/runs"
)

const (
	github, gitlab = "gh", "glab"
	// maxNotes keeps a description within what every system allows on a command line.
	maxNotes = 24 << 10
)

var (
	scpLike = regexp.MustCompile(`^(?:[^@/]+@)?([^:/]{2,}):(?:([^/].*)|/([^/].*))$`)
	// publicHost also takes the names that people give these hosts in their ssh settings, such as github.com-work.
	publicHost = regexp.MustCompile(`^(?:ssh\.|altssh\.|www\.)?(github|gitlab)(?:\.com)?(?:[-_][\w-]*)?$`)
)

// forge is a repository on GitHub or GitLab, and the program that speaks to it. The zero value is none.
type forge struct {
	*Call
	program, host, path string
	// binary is where the program is.
	binary string
}

// parseForge knows a host by its name, or from the variable with which gh or glab is told of it.
func parseForge(address string, env []string) forge {
	if match := scpLike.FindStringSubmatch(address); match != nil {
		address = "ssh://" + match[1] + "/" + match[2] + match[3]
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return forge{}
	}
	f := forge{host: strings.ToLower(u.Host), path: strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git")}
	if !strings.HasPrefix(u.Scheme, "http") {
		f.host = strings.ToLower(u.Hostname()) // the port is ssh's
	}
	f.host = publicHost.ReplaceAllString(f.host, "$1.com")
	named := func(variable string) bool {
		return strings.EqualFold(path.Base(proc.Getenv(env, variable)), f.host) // a name, or an address
	}
	switch {
	case !strings.Contains(f.path, "/"):
		return forge{}
	case named("GH_HOST"):
		f.program = github
	case named("GITLAB_HOST"), strings.Contains(f.host, "gitlab"):
		f.program = gitlab
	case strings.Contains(f.host, "github"), strings.HasSuffix(f.host, ".ghe.com"):
		f.program = github
	default:
		return forge{}
	}
	return f
}

// forgeOf gives the forge of a remote, and refuses if its program is missing.
func (r *checkout) forgeOf(ctx context.Context, remote string) (f forge, err error) {
	if f = parseForge(cmp.Or(r.settings["remote."+remote+".pushurl"], r.settings["remote."+remote+".url"]), r.Env); f.program == "" {
		expanded, _ := r.git.Run(ctx, "remote", "get-url", "--", remote) // the address may be a short form of the person's own
		f = parseForge(expanded, r.Env)
	}
	if f.Call = r.Call; f.program != "" {
		f.binary, err = r.Program(f.program)
	}
	return f, err
}

// address has the form in which each program keeps the host: gh drops the port of a URL, and glab takes a bare name for a group.
func (f forge) address() string {
	if f.program == gitlab {
		return "https://" + f.host + "/" + f.path
	}
	return f.host + "/" + f.path
}

func (f forge) command(args ...string) *exec.Cmd {
	return exec.Command(f.binary, append(args, "--repo="+f.address())...)
}

func (f forge) ask(ctx context.Context, args ...string) (string, error) {
	out, err := f.Ask(ctx, f.command(args...))
	if err != nil {
		return "", refuse("`%s %s %s` failed: %v\nPut that right (`%[1]s auth status` shows whether you are signed in), then run %[5]s again.", f.program, args[0], args[1], err, f.Name)
	}
	return out, nil
}

// pullRequest asks to merge a branch of a repository, which may be a fork, into the base branch.
type pullRequest struct {
	from                      forge
	branch, base, title, body string
	draft                     bool
}

func (p pullRequest) owner() string { return strings.Split(p.from.path, "/")[0] }

// openRequest gives the address of the open request for these branches, or "".
func (f forge) openRequest(ctx context.Context, p pullRequest) (string, error) {
	args := []string{"pr", "list", "--head=" + p.branch, "--base=" + p.base, "--json=url,headRepositoryOwner"}
	if f.program == gitlab {
		args = []string{"mr", "list", "--source-branch=" + p.branch, "--target-branch=" + p.base, "--output=json"}
	}
	out, err := f.ask(ctx, args...)
	if err != nil {
		return "", err
	}
	var open []struct {
		URL    string                 `json:"url"`
		Owner  struct{ Login string } `json:"headRepositoryOwner"`
		WebURL string                 `json:"web_url"`
		Source int64                  `json:"source_project_id"`
		Target int64                  `json:"target_project_id"`
	}
	if out != "" && json.Unmarshal([]byte(out), &open) != nil {
		return "", refuse("%s listed the open requests in a form that Pitwall does not know. Update it, then run %s again.", f.program, f.Name)
	}
	for _, request := range open {
		// Another person's fork may have a branch of the same name.
		if strings.EqualFold(request.Owner.Login, p.owner()) || f.program == gitlab && (request.Source == request.Target) == (p.from.path == f.path) {
			return request.URL + request.WebURL, nil
		}
	}
	return "", nil
}

func (f forge) request(ctx context.Context, p pullRequest) error {
	head, body := p.branch, runs.Clip(p.body, maxNotes)
	if p.from.path != f.path {
		head = p.owner() + ":" + head
	}
	args := []string{"pr", "create", "--head=" + head, "--base=" + p.base, "--body=" + body}
	if f.program == gitlab {
		args = []string{"mr", "create", "--head=" + p.from.address(), "--source-branch=" + p.branch, "--target-branch=" + p.base, "--description=" + body, "--yes"}
	}
	if p.draft {
		args = append(args, "--draft")
	}
	out, err := f.ask(ctx, append(args, "--title="+p.title)...)
	if err == nil {
		f.Say("%s", out)
	}
	return err
}

// published tells whether a tag has its release. Its error shows that the program cannot do its work.
func (f forge) published(ctx context.Context, tag string) (bool, error) {
	_, err := f.ask(ctx, "release", "view", tag)
	if err != nil && slices.ContainsFunc([]string{"release not found", "release does not exist", "404 not found"}, func(words string) bool {
		return strings.Contains(strings.ToLower(err.Error()), words)
	}) {
		return false, nil
	}
	return err == nil, err
}

func (f forge) publish(ctx context.Context, tag, notes string) error {
	args := []string{"release", "create", tag, "--notes-file=-"}
	switch {
	case f.program == gitlab:
		args = append(args, "--name="+tag)
	case strings.Contains(tag, "-"):
		args = append(args, "--prerelease")
		fallthrough
	default:
		args = append(args, "--title="+tag, "--verify-tag")
	}
	cmd := f.command(args...)
	cmd.Stdin = strings.NewReader(notes)
	if err := f.Attend(ctx, cmd); err != nil {
		return refuse("%s is pushed, but %s did not publish its release (%v). Put right what it says, then run %s again.", tag, f.program, err, f.Name)
	}
	return nil
}
