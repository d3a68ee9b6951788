package ship

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"pitwall/runs/openproject/fake"
)

func deskAtSite(t testing.TB, tickets ...fake.Ticket) (*desk, *fake.Site) {
	d, site := newDesk(t), fake.New(t, tickets...)
	d.put("~/.env", strings.Join(site.Env(), "\n"))
	return d, site
}

func TestTicketsAreShownAsText(t *testing.T) {
	t.Parallel()
	tickets := []fake.Ticket{
		{ID: 1, Subject: "Re\x1b[2Jtry\r\n\u202eit", Description: "Use " + fake.Key + "\x1b]0;title\x07\r\nDone.\u009b"},
		{ID: 2, Parent: 1, Subject: "Crash", Type: "Bug"}, {ID: 3, Parent: 1, Subject: "Old", Status: "Closed"},
	}
	for i := range maxTicketsListed {
		tickets = append(tickets, fake.Ticket{ID: 1000 + i})
	}
	d, site := deskAtSite(t, tickets...)
	d.gives("openproject:info #1", "#1 Retry it\n", "Status    New", "│ Use [key]\n│ Done.\n", "Children:\n#2  Bug  New  Demo  Crash", "!Old", "!\x1b")
	d.gives("openproject:info --parent "+site.URL+"/work_packages/1/activity --all", "#3", "Closed", "#2")
	d.gives("openproject:info --type BUG", "#2 ", "!#1")
	d.gives("openproject:info --parent 2", "No open work package")
	d.gives("openproject:info", "#1199", "#1000", "newest 200 of 202")
	var info ticketInfo
	if err := json.Unmarshal([]byte(d.gives("openproject:info 1 --json --all", "!\u202e", "!\u009b")), &info); err != nil || info.WorkPackage.ID != 1 || !info.List[0].Closed {
		t.Errorf("got %+v, %v", info, err)
	}

	d.gives("openproject:info 1 --parent 1", "FAILED", "not both")
	d.gives("openproject:info --parent 9", "FAILED: #9", "404")
	site.Once("GET work_packages", fake.Fail(502, ""))
	d.gives("openproject:info --type bug", "FAILED", "502")
	d.gives("openproject:info --type bug", "Crash")

	before, other := len(site.Requests("")), fake.New(t)
	d.gives("openproject:close 1 two", "FAILED", `"two" is not a work package`)
	d.put(".env", "OPENPROJECT_URL="+other.URL)
	d.gives("openproject:info 1", "FAILED", "the key is not sent")
	if len(site.Requests("")) > before || len(other.Requests("")) > 0 {
		t.Errorf("a refused command made requests: %v, %v", site.Requests("")[before:], other.Requests(""))
	}
}

func TestStartingATicket(t *testing.T) {
	t.Parallel()
	d, site := deskAtSite(t, fake.Ticket{ID: 1, Subject: "Retry"}, fake.Ticket{ID: 2, Status: "On hold"}, fake.Ticket{ID: 3, Status: "Closed"})
	site.Statuses[2].Name, site.Workflow = "In Bearbeitung", map[string][]string{"On hold": {"New"}}
	d.gives("openproject:start 1 --dry-run", `Move #1 "Retry" from New to In Bearbeitung`)
	d.gives("openproject:start 3 --dry-run", "opens it again")
	d.gives("openproject:start 2", "FAILED", "allows only: New.", "!Steps")
	site.Once("PATCH work_packages/1", fake.Drop)
	d.gives("openproject:start 1", "FAILED", "cannot be reached")
	d.gives("openproject:start 1", "is In Bearbeitung already", "!Steps")
	if got := site.Requests("PATCH"); len(got) != 1 {
		t.Errorf("got %v", got)
	}
	d.env = append(d.env, "OPENPROJECT_STATUS_STARTED=on hold")
	d.gives("openproject:start 3", "to On hold", "Done.")
}

func TestSyncingSendsNoSecretAndOverwritesNothingUnseen(t *testing.T) {
	t.Parallel()
	d, site := deskAtSite(t, fake.Ticket{ID: 12, Description: "old"})
	d.put(".env", "DB_PASSWORD=hunter2!\nAPP_URL=https://app.example\nPG_PASSWORD=postgres")
	d.put("tasks/120.md", "another")
	d.put("~/private.md", "private")
	d.must(os.Symlink(d.path("~/private.md"), d.path("tasks/12.md")))
	d.gives("openproject:sync 12", "FAILED", "no 12.md", "--file")
	d.gives("openproject:sync 12 --file .env", "FAILED", "never sent")
	const document = "docs/tasks/WP-12-retry.md"
	for text, want := range map[string]string{
		"a\nlog in with hunter2!": ":2 has the value of DB_PASSWORD", fake.Key: ":1 has the value of OPENPROJECT_API_KEY", "ghp_" + strings.Repeat("a1", 18): "GitHub token",
		"a\nb\n-----BEGIN RSA PRIVATE" + " KEY-----\n" + strings.Repeat("Ab", 32): ":3 has a private key",
		" \r\n": "is empty", "caf\xe9": "not UTF-8", strings.Repeat("a", maxTaskDocument+1): "larger",
	} {
		d.put(document, text)
		d.gives("openproject:sync 12 --force", "FAILED", want, "!hunter2", "!"+fake.Key)
	}
	d.put(document, "\ufeff# Retry\r\n\r\nSee postgres at https://app.example\r\n")
	d.meanwhile = func() { site.Edit(12, func(t *fake.Ticket) { t.Description = "theirs" }) }
	d.gives("openproject:sync 12", "│ old", "│ # Retry", "FAILED", "changed the description")
	if got := site.Ticket(12); got.Description != "theirs" || got.LockVersion != 1 {
		t.Fatalf("got %+v", got)
	}
	d.meanwhile = func() {
		site.Edit(12, func(t *fake.Ticket) { t.Subject = "renamed" })
		d.put(document, "what nobody was shown")
	}
	d.gives("openproject:sync 12", "│ theirs", "Done.")
	if got := site.Ticket(12).Description; got != "# Retry\n\nSee postgres at https://app.example" {
		t.Errorf("got %q", got)
	}
	d.put("tasks/12-b.md", site.Ticket(12).Description)
	d.gives("openproject:sync 12", "FAILED", "Several documents")
	d.gives("openproject:sync 12 --file tasks/12-b.md", "already", "!Steps")
}

func TestClosingGoesChildrenFirstAndCanBeFinished(t *testing.T) {
	t.Parallel()
	d, site := deskAtSite(t,
		fake.Ticket{ID: 1}, fake.Ticket{ID: 2, Parent: 1, Status: "Rejected"}, fake.Ticket{ID: 3, Parent: 2}, fake.Ticket{ID: 4, Parent: 1},
		fake.Ticket{ID: 5, Parent: 4}, fake.Ticket{ID: 6, Status: "On hold"})
	site.Workflow = map[string][]string{"On hold": {"Rejected"}}
	d.gives("openproject:close 1 4", "FAILED", "#3, #5", "--recursive")
	d.gives("openproject:close 5 6", "FAILED: #6 cannot go from On hold to Closed")
	d.gives("openproject:close 5 9", "FAILED: #9")
	d.gives("openproject:close 4 5 #5 2 3 --dry-run", "is Rejected already", "1. Move #5", "2. Move #4", "3. Move #3", "!4. ")
	site.Once("PATCH work_packages/5", fake.Throttle("0"))
	site.Once("PATCH work_packages/4", fake.Fail(503, ""))
	d.gives("openproject:close 1 --recursive", "FAILED: #4", "503")
	d.gives("openproject:close 1 --recursive", "1. Move #4", "2. Move #1", "Done.")
	d.gives("openproject:close 1", "is Closed already", "!Steps")
	order := strings.ReplaceAll(strings.Join(slices.Compact(site.Requests("PATCH")), " "), "PATCH work_packages/", "")
	if order != "3 5 4 1" || site.Ticket(1).Status != "Closed" || site.Ticket(2).Status != "Rejected" {
		t.Errorf("closed in the order %s: %+v, %+v", order, site.Ticket(1), site.Ticket(2))
	}
}

// BenchmarkDeskCommands includes the loopback site's answers and, where there are steps, the record.
func BenchmarkDeskCommands(b *testing.B) {
	d, site := deskAtSite(b, fake.Ticket{ID: 1})
	d.put(".env.example", "A=1")
	d.put("tasks/1.md", "text")
	d.put("~/.pi/agent/bootstrap.json", `{"settings":{"theme":"dark"}}`)
	for _, line := range []string{"openproject:info 1", "openproject:start 1", "openproject:sync 1", "openproject:close 1", "sc:config apply", "bootstrap apply"} {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				site.Edit(1, func(t *fake.Ticket) { t.Status, t.Description = "", "" })
				d.put(".env", "")
				d.put("~/.pi/agent/settings.json", "")
				d.put("~/.pi/agent/pitwall/bootstrap-ledger.json", "{}")
				d.gives(line)
			}
		})
	}
}

func TestIDsThatGoByProject(t *testing.T) {
	t.Parallel()
	d, site := deskAtSite(t, fake.Ticket{ID: 12, DisplayID: "OP-3"}, fake.Ticket{ID: 40, DisplayID: "OP-12", Parent: 12})
	d.put("tasks/op-12-retry.md", "Retry.")
	d.gives("openproject:info --parent op-3", "OP-12")
	d.gives("openproject:start OP-13", "FAILED", "OP-13: ", "404")
	d.gives("openproject:sync OP-3", "FAILED", "no OP-3.md")
	d.gives("openproject:sync OP-12", "Done.")
	d.gives("openproject:close '#OP-12'", "Move OP-12", "Done.")
	if got := site.Ticket(40); got.Description != "Retry." || got.Status != "Closed" || site.Ticket(12).Status != "New" {
		t.Fatalf("got %+v", got)
	}
}
