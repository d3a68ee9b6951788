//go:build forges

package ship

import (
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// forgeSite serves a clone's remote, and as much of the APIs of GitHub and GitLab as gh and glab ask for.
type forgeSite struct {
	mu sync.Mutex
	// request and release are the bodies that made them.
	request, release string
}

func (s *forgeSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	raw, _ := io.ReadAll(r.Body)
	body, asked, home := string(raw), r.Method+" "+r.URL.Path, "https://"+r.Host+"/o/r"
	request := `{"id": 1, "iid": 1, "state": "opened", "source_project_id": 1, "target_project_id": 1, "web_url": "` + home + `/requests/1"}`
	pull := `{"id": "1", "number": 1, "url": "` + home + `/requests/1", "headRepositoryOwner": {"login": "o"}}`
	if asked == "POST /api/graphql" {
		asked = regexp.MustCompile(`(query|mutation) \w+`).FindString(body)
	}
	answer := ""
	switch asked {
	case "query RepositoryInfo":
		answer = `{"data": {"repository": {"id": "1", "name": "r", "owner": {"login": "o"}, "viewerPermission": "WRITE", "defaultBranchRef": {"name": "main"}}}}`
	case "query PullRequestList", "query PullRequestForBranch":
		answer = `{"data": {"repository": {"pullRequests": {"nodes": [` + map[bool]string{true: pull}[s.request != ""] + `]}}}}`
	case "mutation PullRequestCreate":
		s.request, answer = body, `{"data": {"createPullRequest": {"pullRequest": `+pull+`}}}`
	case "query Issue_fields":
		answer = `{"data": {}}`
	case "query RepositoryFindRef":
		answer = `{"data": {"repository": {"ref": {"id": "1"}}}}`
	case "query RepositoryReleaseByTag":
		answer = `{"data": {"repository": {"release": null}}}`
	case "GET /api/v4/projects/o/r":
		answer = `{"id": 1, "path_with_namespace": "o/r", "default_branch": "main", "merge_requests_enabled": true, "merge_requests_access_level": "enabled", "web_url": "` + home + `"}`
	case "GET /api/v4/projects/o/r/merge_requests":
		answer = "[" + map[bool]string{true: request}[s.request != ""] + "]"
	case "POST /api/v4/projects/o/r/merge_requests":
		s.request, answer = body, request
	case "GET /api/v4/projects/o/r/repository/tags/v1.3.0":
		answer = `{"name": "v1.3.0"}`
	case "POST /api/v3/repos/o/r/releases", "POST /api/v4/projects/o/r/releases":
		s.release = body
		fallthrough
	case "GET /api/v3/repos/o/r/releases/tags/v1.3.0", "GET /api/v4/projects/o/r/releases/v1.3.0":
		if s.release != "" {
			answer = `{"id": 1, "tag_name": "v1.3.0", "created_at": "2027-01-01T00:00:00Z", "published_at": "2027-01-01T00:00:00Z", "released_at": "2027-01-01T00:00:00Z", "html_url": "` + home + `/v1.3.0", "_links": {"self": "` + home + `/v1.3.0"}}`
		}
	}
	w.Header().Set("Content-Type", "application/json")
	if answer == "" {
		w.WriteHeader(http.StatusNotFound)
		answer = fmt.Sprintf(`{"message": "404 Not Found", "asked": %q}`, asked)
	}
	fmt.Fprint(w, answer)
}

func TestTheRealPrograms(t *testing.T) {
	for program, variable := range map[string]string{github: "GH_HOST", gitlab: "GITLAB_HOST"} {
		t.Run(program, func(t *testing.T) {
			c, site, mux := newRelease(t), &forgeSite{}, http.NewServeMux()
			mux.Handle("/", site)
			mux.Handle("/o/r.git/", &cgi.Handler{
				Path: c.sh("git --exec-path") + "/git-http-backend", Root: "/o/r.git",
				Env: []string{"GIT_PROJECT_ROOT=" + c.remote, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=test"},
			})
			server := httptest.NewTLSServer(mux)
			defer server.Close()
			// gh sends all its requests to this socket, whatever host it means.
			socket, err := net.Listen("unix", c.path("~/gh"))
			c.must(err)
			defer socket.Close()
			go func() { _ = http.Serve(socket, mux) }() // until the socket closes
			c.put("~/.config/gh/config.yml", fmt.Sprintf("version: \"1\"\nhttp_unix_socket: %q\n", c.path("~/gh")))
			c.put("~/ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
			c.env = append(c.env, variable+"="+server.Listener.Addr().String(), "SSL_CERT_FILE="+c.path("~/ca.pem"), "GIT_SSL_CAINFO="+c.path("~/ca.pem"),
				"GH_ENTERPRISE_TOKEN=not-a-token", "GITLAB_TOKEN=not-a-token",
				// Whatever is meant for another host ends here too.
				"HTTPS_PROXY="+server.URL, "HTTP_PROXY="+server.URL, "NO_PROXY=127.0.0.1",
				"GH_NO_UPDATE_NOTIFIER=1", "GH_TELEMETRY=false", "DO_NOT_TRACK=1", "GLAB_CHECK_UPDATE=false", "GLAB_SEND_TELEMETRY=false")
			c.sh("git remote set-url origin " + server.URL + "/o/r.git")

			c.gives("pr --draft", "/requests/1", "Done.")
			c.gives("pr", "open already: "+server.URL+"/o/r/requests/1")
			c.gives("merge", "→ Publish", server.URL+"/o/r/v1.3.0", "Done.")
			c.gives("merge", "nothing to release")
			c.released("v1.3.0")
			site.mu.Lock()
			defer site.mu.Unlock()
			for _, want := range []string{`feat: a thing"`, `"dev"`, `"main"`, `raft`, `"### Added\n- A thing."`, `"tag_name":"v1.3.0"`} {
				if sent := site.request + site.release; !strings.Contains(sent, want) {
					t.Errorf("want %s in %s", want, sent)
				}
			}
		})
	}
}
