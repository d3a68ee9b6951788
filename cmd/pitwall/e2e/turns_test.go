package e2e

import "testing"

func TestARunAndAConsultParkAtTheirRolesTurns(t *testing.T) {
	w := start(t)
	addRole(w, "brief", "tools: read\nmax_turns: 2\nconsults: brief")
	task := w.Child("a", append(reads(2), consults("brief", w.Child("b", reads(2)...)))...)
	has(t, w.Refused("run", "brief", task, "--wait"), "parked", "2 model requests")
	equal(t, "requests", len(w.Model.Requests("a")), 2)
	has(t, w.Refused("resume", 1, "--wait"), "its consult #2 is parked", "maxTurns")
	has(t, w.Pitwall("resume", 1, "--wait"), "DONE-a")
	equal(t, "requests", []int{len(w.Model.Requests("a")), len(w.Model.Requests("b"))}, []int{4, 3})
}
