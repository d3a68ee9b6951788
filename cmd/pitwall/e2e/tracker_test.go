package e2e

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/runs/openproject/fake"
)

func TestTicketAndSetUpCommandsWorkInPiAndLeaveNoSecretAnywhere(t *testing.T) {
	w := childless(t)
	site := fake.New(t, fake.Ticket{ID: 12, Subject: "Retry uploads", Description: "TICKET-TEXT " + fake.Key}, fake.Ticket{ID: 13, Parent: 12, Subject: "Add a test"})
	const own = "# mine\r\nexport PIN='7q z'\r\nOPENPROJECT_API_KEY=" + fake.Key
	w.Write(filepath.Join(w.Home, ".env"), site.Env()[0])
	w.Put(".env", own)
	w.Put(".env.example", "PIN=\nNEW=9x y\n")
	w.Put("my notes/task.md", "# Retry\n")
	p := w.Parent()

	answer(p, "/sc:config")
	answer(p, "/sc:config apply", "No")
	equal(t, ".env after a no", w.Get(".env"), own)
	answer(p, "/sc:config apply", "Yes")
	equal(t, ".env", w.Get(".env"), own+"\r\n\r\nNEW=9x y\r\n")

	answer(p, "/openproject:info #12")
	has(t, p.Shows("TICKET-TEXT"), "#12 Retry uploads", "#13")
	site.Once("PATCH work_packages/12", func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		fake.Fail(http.StatusUnprocessableEntity, "Echo: "+r.Header.Get("Authorization")+" "+fake.Key)(rw, r, next)
	})
	answer(p, "/openproject:start "+site.URL+"/work_packages/12/activity", "Yes")
	p.Shows("(422): Echo")
	answer(p, "/openproject:start 12 --force")
	equal(t, "the status", site.Ticket(12).Status, "In progress")
	answer(p, `/openproject:sync 12 --file "my notes/task.md"`, "Yes")
	equal(t, "the description", site.Ticket(12).Description, "# Retry")
	answer(p, "/openproject:close 12")
	p.Shows("Add --recursive")
	site.Once("PATCH work_packages/13", fake.Drop)
	answer(p, "/openproject:close 12 --recursive", "Yes")
	p.Shows("cannot be reached")

	printed := w.Refused("openproject", "close", 12) + w.Pitwall("openproject", "close", 12, "--force") + w.Pitwall("openproject", "info", "--all", "--json") + w.Pitwall("env")
	equal(t, "the statuses", site.Ticket(12).Status+" "+site.Ticket(13).Status, "Closed Closed")
	w.Write(filepath.Join(w.AgentDir, "bootstrap.json"), `{"settings": {"theme": "light"}}`)
	printed += w.Pitwall("bootstrap", "apply", "--force")
	has(t, w.Read(filepath.Join(w.AgentDir, "settings.json")), `"theme": "light"`)
	lacks(t, fmt.Sprint(p.Turn().Messages), "TICKET-TEXT", "Retry uploads")
	equal(t, "records", count(w, "SELECT count(*) FROM commands"), 7)

	for _, event := range p.Events() {
		printed += event.Line
	}
	secrets := []string{fake.Key, base64.StdEncoding.EncodeToString([]byte("apikey:" + fake.Key)), "7q z", "9x y"}
	lacks(t, printed, append(secrets, site.URL)...)
	w.Must(filepath.WalkDir(w.AgentDir, func(path string, _ fs.DirEntry, _ error) error {
		text := w.Read(path)
		for _, secret := range append(secrets, site.URL) {
			if strings.Contains(text, secret) {
				t.Errorf("%s holds %s", path, secret)
			}
		}
		return nil
	}))
}
