package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/cmd/pitwall/world"
)

// doctor gives "status: text" by the name of each check, and all checks that did not pass as "name=status".
func doctor(t *testing.T, w *world.World) (said map[string]string, unwell string) {
	t.Helper()
	out, err := w.Try("pitwall", "doctor", "--json")
	var findings []struct{ Name, Status, Text string }
	w.Must(json.Unmarshal([]byte(out), &findings))
	said = map[string]string{}
	for _, f := range findings {
		said[f.Name] = f.Status + ": " + f.Text
		// How much room this machine has is not the test's to choose.
		if f.Status != "ok" && f.Name != "disk" {
			unwell += fmt.Sprintf("%s=%s ", f.Name, f.Status)
		}
	}
	equal(t, "it exits 1", err != nil, strings.Contains(unwell, "=fail"))
	return said, strings.TrimSpace(unwell)
}

// program puts a stand-in that only tells its version in the folder.
func program(w *world.World, dir, name, version string) {
	w.Write(filepath.Join(dir, name), "#!/bin/sh\necho "+name+" version "+version+"\n")
	w.Must(os.Chmod(filepath.Join(dir, name), 0o755))
}

func TestDoctorPassesASoundSetUpAndChangesNothing(t *testing.T) {
	w := start(t)
	w.Env = append(w.Env, "ANTHROPIC_API_KEY=never-shown")
	program(w, filepath.Join(w.AgentDir, "bin"), "fd", "10.1.0")
	w.Install()
	w.Pitwall("run", "scout", w.Child("a"), "--wait")
	said, unwell := doctor(t, w)
	equal(t, fmt.Sprint(said), unwell, "")
	has(t, said["port"]+said["database"]+said["fd"], w.Server().URL, "1 run,", "10.1.0, at "+w.AgentDir)

	w.Pitwall("shutdown")
	files := func() string {
		return w.Run("find", w.Home, w.Repo, "-type", "f", "-exec", "cksum", "{}", "+")
	}
	before := files()
	out := w.Pitwall("doctor")
	has(t, out, "ok    pi ", "ok    credentials", "is free")
	lacks(t, out+fmt.Sprint(said), "never-shown", "\x1b")
	equal(t, "the files", files(), before)
	equal(t, "processes", len(w.Processes("")), 0)
}

func TestDoctorNamesEachFaultWithItsFix(t *testing.T) {
	w := start(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	w.Must(err)
	defer taken.Close()
	w.Env = append(w.Env, "PITWALL_ADDR="+taken.Addr().String())
	w.Install()
	w.Write(filepath.Join(w.AgentDir, "extensions", "pitwall", "prompts", "explain.md"), "stale")
	w.Write(filepath.Join(w.AgentDir, "extensions", "rival.js"), "export default (pi) => {"+strings.Replace(pokeTool, "poke", "subagent", 1)+"}")
	w.Must(os.Remove(filepath.Join(w.AgentDir, "models.json")))
	w.Configure(`{"slots": "many"}`)
	w.Write(w.Data("pitwall.db"), strings.Repeat("not a database ", 1000))
	program(w, filepath.Join(w.AgentDir, "bin"), "fd", "8.6.0")
	said, unwell := doctor(t, w)
	equal(t, "the verdicts", unwell, "fd=warn extension=warn subagent=fail credentials=fail settings=fail port=fail database=fail")
	for name, fix := range map[string]string{
		"fd": "8.7 or later", "extension": "pitwall install", "subagent": "rival.js", "credentials": "/login",
		"settings": "slots", "port": "PITWALL_ADDR", "database": "move it",
	} {
		has(t, said[name], fix)
	}
}

func TestDoctorWorksOnAMachineWithNothing(t *testing.T) {
	w := start(t)
	tools := filepath.Join(w.Root, "tools")
	program(w, tools, "node", "20.1.0")
	program(w, tools, "git", "2.30.1")
	w.Env = append(w.Env, "PATH="+filepath.Dir(world.Binary())+string(os.PathListSeparator)+tools)
	said, unwell := doctor(t, w)
	equal(t, "the verdicts", unwell, "pi=fail node=fail git=fail rg=warn fd=warn extension=fail subagent=skip credentials=skip")
	has(t, said["pi"]+said["node"]+said["git"]+said["disk"], "npm install", "Node 26", "git 2.39", " free")
	_, err := os.Stat(w.Data())
	equal(t, "the data folder is not made", os.IsNotExist(err), true)

	w.Write(filepath.Join(w.AgentDir, "extensions", "pitwall", "manifest.json"), `{"binary": "/gone/pitwall", "surface": {}}`)
	said, _ = doctor(t, w)
	has(t, said["extension"], "fail: It starts /gone/pitwall", "pitwall install")
}
