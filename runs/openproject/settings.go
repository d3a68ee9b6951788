package openproject

import (
	"cmp"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"pitwall/runs"
	"pitwall/runs/dotenv"
)

const (
	urlVar = "OPENPROJECT_URL"
	keyVar = "OPENPROJECT_API_KEY"
)

var variables = []string{urlVar, keyVar, string(Started), string(Done)}

func missing(variable string) error {
	return runs.Errorf(runs.Refused, "%s is not set. Set %s and %s in your environment, the project's .env or ~/.env.", variable, urlVar, keyVar)
}

// Open makes a client from the caller's environment, the .env in the project's directory and ~/.env,
// in that order. A key goes only to the address that stands beside it; one with no address beside it
// goes to any but an address that only the project gives, since a cloned repository could collect it.
func Open(getenv func(string) string, projectDir string) (*Client, error) {
	own := map[string]string{}
	for _, name := range variables {
		own[name] = strings.TrimSpace(getenv(name))
	}
	project, err := settingsIn(projectDir)
	if err != nil {
		return nil, err
	}
	home, err := settingsIn(dotenv.Home(getenv))
	if err != nil {
		return nil, err
	}
	chosen := map[string]string{}
	for _, name := range variables {
		chosen[name] = cmp.Or(own[name], project[name], home[name])
	}
	names := func(place map[string]string) bool { return sameSite(place[urlVar], chosen[urlVar]) }
	// A tool such as direnv copies the project's address into the environment, so being there proves nothing.
	usersOwn := !names(project) || names(home)
	keyOf := func(place map[string]string) string {
		if names(place) || place[urlVar] == "" && usersOwn {
			return place[keyVar]
		}
		return ""
	}
	if chosen[urlVar] == "" {
		return nil, missing(urlVar)
	}
	if key := cmp.Or(keyOf(own), keyOf(project), keyOf(home)); key != "" || chosen[keyVar] == "" {
		c, err := New(chosen[urlVar], key)
		if err == nil {
			c.named = map[Goal]string{Started: chosen[string(Started)], Done: chosen[string(Done)]}
			c.http.Transport = transport(getenv)
		}
		return c, err
	}
	where := "your environment"
	if names(project) {
		where = filepath.Join(projectDir, ".env")
	}
	return nil, runs.Errorf(runs.Refused,
		"%s is set in %s, but %s only elsewhere, so the key is not sent there. If you trust that address, set the two in the same place.", urlVar, where, keyVar)
}

// transport uses the caller's proxy, as their git does, and not the one that the server was started with.
func transport(getenv func(string) string) *http.Transport {
	either := func(name string) string { return cmp.Or(getenv(name), getenv(strings.ToLower(name))) }
	proxy := (&httpproxy.Config{HTTPProxy: either("HTTP_PROXY"), HTTPSProxy: either("HTTPS_PROXY"), NoProxy: either("NO_PROXY")}).ProxyFunc()
	t := http.DefaultTransport.(*http.Transport).Clone()
	t.Proxy = func(r *http.Request) (*url.URL, error) { return proxy(r.URL) }
	return t
}

func settingsIn(dir string) (map[string]string, error) {
	settings := map[string]string{}
	if dir == "" {
		return settings, nil
	}
	file, err := dotenv.Read(filepath.Join(dir, ".env"))
	for _, name := range variables {
		if err == nil {
			settings[name], err = file.Get(name)
		}
	}
	return settings, err
}

func sameSite(a, b string) bool {
	one, errOne := siteAt(a)
	other, errOther := siteAt(b)
	return a == b || errOne == nil && errOther == nil && *one == *other
}
