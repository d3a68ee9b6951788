package openproject

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pitwall/runs"
	"pitwall/runs/openproject/fake"
)

func connect(t *testing.T, tickets ...fake.Ticket) (*fake.Site, *Client) {
	t.Helper()
	site := fake.New(t, tickets...)
	c, err := New(site.URL+"/api/v3/", fake.Key)
	if err != nil {
		t.Fatal(err)
	}
	return site, c
}

// expect wants no error for "", and otherwise one that says so and holds neither key nor address.
func expect(t *testing.T, err error, want string) {
	t.Helper()
	text := fmt.Sprint(err)
	if (err == nil) != (want == "") || !strings.Contains(text, want) || strings.Contains(text, fake.Key) || strings.Contains(text, "127.0.0.1") || text != runs.Plain(text) {
		t.Errorf("got %q, want %q", text, want)
	}
}

func answer(body string) fake.Trap {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { fmt.Fprint(w, body) }
}

func idsOf(all []WorkPackage) (ids []int) {
	for _, wp := range all {
		ids = append(ids, wp.ID)
	}
	return ids
}

func TestFaultsAreExplainedWithoutTheKey(t *testing.T) {
	site, c := connect(t, fake.Ticket{ID: 1, Description: "the key is " + fake.Key})
	elsewhere := fake.New(t)
	for want, traps := range map[string][]fake.Trap{
		"":                        {fake.Throttle("0"), fake.Throttle("Mon, 02 Jan 2006 15:04:05 GMT")},
		"Try again in 1h0m0s":     {fake.Throttle("3600")},
		"limiting requests":       slices.Repeat([]fake.Trap{fake.Throttle("0")}, maxTries),
		"(403): no [key] for you": {fake.Fail(403, "no \x1b[2J"+fake.Key+"\nfor you")},
		"fault (503)":             {fake.Fail(503, "")},
		"not from OpenProject":    {answer("<html>Sign in</html>")},
		"site's own address":      {answer("{}")},
		"larger than 32 MiB":      {answer(strings.Repeat(" ", maxAnswerBytes+1))},
		"follows no redirect": {func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
			http.Redirect(w, r, elsewhere.URL+r.URL.Path, http.StatusTemporaryRedirect)
		}},
	} {
		site.Once("GET work_packages/1", traps...)
		wp, err := c.Get(t.Context(), 1)
		expect(t, err, want)
		if err == nil && wp.Description != "the key is [key]" {
			t.Errorf("description: %q", wp.Description)
		}
	}
	if got := elsewhere.Requests(""); len(got) > 0 {
		t.Errorf("the other site got %v", got)
	}
	_, err := c.Get(t.Context(), 2)
	if expect(t, err, "#2: "); runs.CodeOf(err) != runs.NotFound {
		t.Errorf("code %q", runs.CodeOf(err))
	}

	gone := httptest.NewServer(nil)
	gone.Close()
	for want, given := range map[string][2]string{"(401)": {site.URL, "wrong"}, "not from OpenProject": {site.URL + "/projects/demo", fake.Key}, "cannot be reached": {gone.URL, fake.Key}} {
		other, _ := New(given[0], given[1])
		expect(t, other.Close(t.Context(), 1), want)
	}

	site.Once("GET work_packages/1", fake.Hang)
	c.http.Timeout = 20 * time.Millisecond
	expect(t, c.Close(t.Context(), 1), "did not answer in time")
}

func TestRetryAfterIsWaitedForUnlessTheCallerLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		expect(t, pause(ctx, "7", 1), "")
		if err := pause(ctx, "7", 2); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("two waits of 7 s fitted into 10 s: %v", err)
		}
	})
}

func TestListsArePagedFilteredAndBounded(t *testing.T) {
	site, c := connect(t,
		fake.Ticket{ID: 1}, fake.Ticket{ID: 2, Parent: 1, Status: "Closed"}, fake.Ticket{ID: 3, Parent: 2, Type: "User story"},
		fake.Ticket{ID: 4, Parent: 1}, fake.Ticket{ID: 5, Type: "Bug", Status: "Rejected"})
	site.MaxPage = 2
	list := func(filter Filter, limit int, want string) {
		t.Helper()
		found, total, err := c.List(t.Context(), filter, limit)
		if got := fmt.Sprint(idsOf(found), total, err); !strings.Contains(got, want) {
			t.Errorf("%+v gives %s, want %s", filter, got, want)
		}
	}
	list(Filter{}, 9, "[4 3 1] 3 <nil>")
	list(Filter{All: true}, 9, "[5 4 3 2 1] 5 <nil>")
	list(Filter{All: true}, 3, "[5 4 3] 5 <nil>")
	list(Filter{Parents: []int{1}}, 9, "[4] 1 <nil>")
	list(Filter{Type: "user STORY"}, 9, "[3] 1 <nil>")
	list(Filter{Type: "bug"}, 9, "[] 0 <nil>")
	list(Filter{Type: "Epic"}, 9, "Task, Bug, User story")
	if below, err := c.Descendants(t.Context(), 1); err != nil || !slices.Equal(idsOf(below), []int{3, 2, 4}) {
		t.Errorf("descendants: %v, %v", idsOf(below), err)
	}

	elsewhere := fake.New(t)
	empty := answer(`{"total":3,"_embedded":{"elements":[]},"_links":{"nextByOffset":{"href":"` + elsewhere.URL + `/api/v3/work_packages?offset=2"}}}`)
	site.Once("GET work_packages", empty)
	list(Filter{}, 9, "[4] 3 <nil>")
	site.Once("GET work_packages", answer(`{"total":3,"_embedded":{"elements":[{"id":4},{"id":3}]},"_links":{"nextByOffset":{"href":"?offset=1"}}}`))
	list(Filter{}, 9, "[4 3 1] 3 <nil>")
	site.Once("GET work_packages", slices.Repeat([]fake.Trap{empty}, maxPages)...)
	list(Filter{}, 9, "more than 200 pages")
	if got := elsewhere.Requests(""); len(got) > 0 {
		t.Errorf("the other site got %v", got)
	}
}

func TestTreesAreBounded(t *testing.T) {
	tickets := []fake.Ticket{{ID: 1, Parent: 2}, {ID: 2, Parent: 1}}
	for i := range maxDepth + 1 {
		tickets = append(tickets, fake.Ticket{ID: 101 + i, Parent: 100 + i})
	}
	for i := range MaxTree + 1 {
		tickets = append(tickets, fake.Ticket{ID: 1001 + i, Parent: 1000})
	}
	site, c := connect(t, tickets...)
	site.MaxPage = pageSize
	for id, want := range map[int]string{1: "", 101: "", 100: "50 levels", 1000: "more than 1000"} {
		_, err := c.Descendants(t.Context(), id)
		expect(t, err, want)
	}
}

func TestClosingNeverRejects(t *testing.T) {
	closed := func(id int, name string) fake.Status { return fake.Status{ID: id, Name: name, Closed: true} }
	for name, c := range map[string]struct {
		statuses     []fake.Status
		next         []string
		terse        bool
		named        string
		want, refuse string
	}{
		"usual":        {want: "Closed"},
		"translated":   {statuses: []fake.Status{closed(2, "Abgelehnt"), closed(3, "GESCHLOSSEN")}, want: "GESCHLOSSEN"},
		"renamed":      {statuses: []fake.Status{{ID: 2, Name: "Binned", Closed: true, Excluded: true}, closed(3, "Shipped")}, want: "Shipped"},
		"not closed":   {statuses: []fake.Status{{ID: 2, Name: "Done"}, closed(3, "Shipped")}, want: "Shipped"},
		"unclear":      {statuses: []fake.Status{closed(2, "Binned"), closed(3, "Shipped")}, refuse: "one of: Binned, Shipped"},
		"named":        {statuses: []fake.Status{closed(2, "Binned"), closed(3, "Shipped")}, named: "paid, shipped", want: "Shipped"},
		"misnamed":     {named: "Shipped", refuse: string(Done)},
		"its workflow": {statuses: []fake.Status{closed(2, "Closed"), closed(3, "Done")}, next: []string{"Done"}, want: "Done"},
		"forbidden":    {next: []string{"Rejected"}, refuse: "allows only: Rejected"},
		"422":          {next: []string{"Rejected"}, terse: true, refuse: "(422): The workflow"},
	} {
		t.Run(name, func(t *testing.T) {
			site, client := connect(t, fake.Ticket{ID: 1})
			if c.statuses != nil {
				site.Statuses = append(site.Statuses[:1], c.statuses...)
			}
			if c.next != nil {
				site.Workflow = map[string][]string{"New": c.next}
			}
			site.Terse, client.named = c.terse, map[Goal]string{Done: c.named}
			for range 2 {
				expect(t, client.Close(t.Context(), 1), c.refuse)
			}
			if got := site.Ticket(1); (c.want != "" && got.Status != c.want) || (got.LockVersion == 1) != (c.want != "") {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestAConflictIsRetriedOnlyIfOurFieldIsUnchanged(t *testing.T) {
	for want, c := range map[string]struct {
		edit  func(*fake.Ticket)
		times int
		err   string
	}{
		"Closed":   {func(t *fake.Ticket) { t.Description += "more" }, 2, ""},
		"New":      {func(t *fake.Ticket) { t.Description += "more" }, maxTries, "keeps changing"},
		"On hold":  {func(t *fake.Ticket) { t.Status = "On hold" }, 1, "changed the status of #1"},
		"Rejected": {func(t *fake.Ticket) { t.Status = "Rejected" }, 1, ""},
	} {
		site, client := connect(t, fake.Ticket{ID: 1})
		for range c.times {
			site.Once("PATCH work_packages/1", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				site.Edit(1, c.edit)
				next.ServeHTTP(w, r)
			})
		}
		expect(t, client.Close(t.Context(), 1), c.err)
		if got := site.Ticket(1).Status; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestACommentWhoseAnswerWasLostIsNotMadeTwice(t *testing.T) {
	site, c := connect(t, fake.Ticket{ID: 1})
	site.Once("POST work_packages/1/activities", fake.Drop)
	expect(t, c.Comment(t.Context(), 1, "one"), "cannot be reached")
	expect(t, c.Comment(t.Context(), 1, "one"), "")
	expect(t, c.Comment(t.Context(), 1, "two"), "")
	if got := site.Ticket(1).Comments; !slices.Equal(got, []string{"one", "two"}) {
		t.Errorf("got %q", got)
	}
}

func TestIDsAreReadAsPeopleGiveThem(t *testing.T) {
	c, _ := New("op.example", "key")
	for want, texts := range map[string][]string{
		"A_1-12": {"A_1-12", "#a_1-12", "https://op.example/wp/A_1-12"},
		"12": {
			"12", " #12 ", "OP#12", "https://OP.example/wp/12", "https://op.example/projects/7/work_packages/12/activity?x=1#activity-3",
			"https://op.example/projects/a/work_packages/details/12/overview", "https://op.example/projects/a/boards/3/details/12",
		},
		"": {"", "0", "A-0", "../A-1", "-1", "1.5", "12x", "99999999999", "https://other.example/wp/12", "https://op.example/projects/12"},
	} {
		for _, text := range texts {
			if id, err := c.ParseID(text); id != want || (err == nil) != (want != "") {
				t.Errorf("%q gives %s, %v", text, id, err)
			}
		}
	}
}

func TestAKeyGoesOnlyWhereItsOwnerSendsIt(t *testing.T) {
	lines := strings.NewReplacer("U=", urlVar+"=", "K=", keyVar+"=", " ", "\r\n")
	for _, c := range []struct{ own, project, home, want string }{
		{"U=a K=own", "U=b K=project", "U=c K=home", "https://a own"},
		{"", "U=b K=project", "U=c K=home", "https://b project"},
		{"K=own", "U=b K=project", "", "https://b project"},
		{"K=own", "", "U=c", "https://c own"},
		{"U=a", "", "K=home", "https://a home"},
		{"", "K=project", "U=c K=home", "https://c project"},
		{"", "U= K=", "U=c K=home", "https://c home"},
		{"", "U=https://C/", "U=c K=home", "https://c home"},
		{"K=own", "U=b", "", "not sent"},
		{"", "U=b", "K=home", "not sent"},
		{"", "U=b", "U=c K=home", "not sent"},
		{"", "U=http://c", "U=c K=home", "not sent"},
		{"U=b", "U=b", "K=home", "not sent"},
		{"U=a", "", "U=c K=home", "not sent"},
		{"K=own", "U=b K=${" + keyVar + "}", "", "not sent"},
		{"K=own", "", "", urlVar + " is not set"},
		{"", "U=b", "", keyVar + " is not set"},
		{"U=https://me:hush@a K=own", "", "", "not a site's address"},
		{"", "U=b K='hush", "", "Close its quote"},
	} {
		project, home := t.TempDir(), t.TempDir()
		for dir, text := range map[string]string{project: c.project, home: c.home} {
			if err := os.WriteFile(filepath.Join(dir, ".env"), []byte(lines.Replace(text)), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		env := map[string]string{"HOME": home}
		for entry := range strings.FieldsSeq(lines.Replace(c.own)) {
			name, value, _ := strings.Cut(entry, "=")
			env[name] = value
		}
		client, err := Open(func(name string) string { return env[name] }, project)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(client.site, " ", client.key)
		}
		if !strings.Contains(got, c.want) || strings.Contains(got, "hush") {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestTheProxyIsTheCallers(t *testing.T) {
	env := map[string]string{urlVar: "op.example", keyVar: "key", "https_proxy": "proxy.example:3128"}
	for exempt, want := range map[string]string{"": "http://proxy.example:3128", "op.example": "<nil>"} {
		env["NO_PROXY"] = exempt
		c, err := Open(func(name string) string { return env[name] }, "")
		expect(t, err, "")
		if proxy, _ := c.http.Transport.(*http.Transport).Proxy(&http.Request{URL: c.site}); fmt.Sprint(proxy) != want {
			t.Errorf("with NO_PROXY=%s it is %v", exempt, proxy)
		}
	}
}
