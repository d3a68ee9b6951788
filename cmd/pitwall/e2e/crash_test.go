package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/world"
	"pitwall/runs"
)

var (
	kills     = flag.Int("kills", 8, "how often the crash test kills the server")
	crashSeed = flag.Uint64("crash-seed", 1, "the seed of the crash test")
)

// job is one run of the crash test, and what it should leave behind.
type job struct {
	name   string
	parent *world.Parent
	// files are what it writes, by path.
	files map[string]string
}

type crashTest struct {
	*world.World
	random  *rand.Rand
	parents []*world.Parent
	jobs    []job
	// hits counts the states that runs were in just before a kill.
	hits map[runs.State]int
}

// TestKillingTheServerAtRandomLosesNothing kills the server at random points of a mixed workload.
// Each round dispatches, kills, and resumes whatever was parked.
func TestKillingTheServerAtRandomLosesNothing(t *testing.T) {
	c := crashTest{World: start(t), random: rand.New(rand.NewPCG(*crashSeed, 0)), hits: map[runs.State]int{}}
	c.Configure(`{"slots": 3}`)
	c.Put("dirty.txt", "committed")
	c.Commit()
	c.Put("dirty.txt", "uncommitted")
	c.Put("staged.txt", "staged")
	c.Git("add", "staged.txt")
	index := c.Get(".git/index")
	c.parents = []*world.Parent{c.Parent(), c.Parent()}

	for range *kills {
		if c.resumeParked() < 3 {
			c.dispatch()
		}
		c.kill()
	}
	c.Until("every run to end", func() bool { return c.resumeParked() == 0 })
	delivered(c.World)

	all := c.Runs()
	equal(t, "runs", len(all), len(c.jobs))
	sessions := map[*world.Parent]string{}
	for _, p := range c.parents {
		p.Call("subagent_stop", args{"all": true})
		sessions[p] = c.Read(p.SessionFile())
	}
	var stored, served, reported runs.Usage
	for _, j := range c.jobs {
		v := all[slices.IndexFunc(all, func(v runs.View) bool { return strings.Contains(v.Task, "[["+j.name+"]]") })]
		equal(t, j.name+"'s state "+v.Reason, v.State, runs.Completed)
		for p, session := range sessions {
			equal(t, "deliveries of "+j.name, strings.Count(session, fmt.Sprintf("#%d %s completed", v.ID, v.Agent)), map[bool]int{true: 1}[p == j.parent])
		}
		c.checkEdits(t, j, v)
		sameUsage(t, j.name+"'s usage", v.Usage, c.Model.Served(j.name))
		stored, served = stored.Plus(v.Usage), served.Plus(c.Model.Served(j.name))
	}
	for _, p := range c.parents {
		reported = reported.Plus(totals(c.World, p).Minus(c.Model.Served(p.Script)))
	}
	sameUsage(t, "what the parents added to their totals", reported, served)
	equal(t, "the index", c.Get(".git/index") == index, true)
	equal(t, "the user's own files", c.Get("dirty.txt")+c.Get("staged.txt"), "uncommittedstaged")
	c.checkNothingIsLeft(t)
	t.Logf("%d kills, %d runs, %d recovery records, %s stored and %s served; runs hit by state: %v",
		*kills, len(all), len(c.Records()), runs.Dollars(stored.Cost), runs.Dollars(served.Cost), c.hits)
}

// dispatch has a parent start a reader, a shared writer and two worktree writers that may conflict.
func (c *crashTest) dispatch() {
	p := c.parents[c.random.IntN(len(c.parents))]
	contested := fmt.Sprintf("contested-%d.txt", len(c.jobs))
	var tasks []args
	for _, kind := range []string{"reader", "shared", "worktree", "worktree"} {
		j := job{name: fmt.Sprint(kind, len(c.jobs)), parent: p, files: map[string]string{}}
		task := args{"agent": "scout"}
		if kind != "reader" {
			task = args{"agent": "artisan", "isolation": kind}
			for n := range 1 + c.random.IntN(20) {
				j.files[fmt.Sprintf("%s/%d.txt", j.name, n)] = fmt.Sprint(j.name, " wrote ", n)
			}
		}
		if kind == "worktree" && c.random.IntN(2) == 0 {
			j.files[contested] = j.name + " won"
		}
		task["task"] = c.script(j)
		tasks, c.jobs = append(tasks, task), append(c.jobs, j)
	}
	// The call may be in flight, or waiting, when the server dies.
	p.Begin(scripted.Call{Tool: "subagent", Args: args{"tasks": tasks, "wait": c.random.IntN(2) == 0}})
}

// script has a child repeat its one step until it has seen it succeed, as a model would after an interruption.
func (c *crashTest) script(j job) string {
	step := world.Reads("README.md")
	if len(j.files) > 0 {
		command := "(setsid sleep 900 > /dev/null 2>&1 &); mkdir -p " + j.name
		for path, text := range j.files {
			command += fmt.Sprintf(" && printf %q > %s", text, path)
		}
		step = world.Shell(command + " && sleep 0.1 && echo '#' sample")
	}
	task := c.Child(j.name)
	c.Model.Script(j.name, func(ctx context.Context, r scripted.Request) scripted.Reply {
		if r.Count("# sample") == 0 {
			return step(ctx, r)
		}
		return scripted.Reply{Text: "DONE-" + j.name + " after some words", Pace: 10 * time.Millisecond}
	})
	return task
}

// kill waits for a random moment, or for the start of a short phase that chance alone would seldom hit.
func (c *crashTest) kill() {
	pid := c.Server().PID
	aim := []runs.State{"", "", runs.Running, runs.Landing, runs.Landing, runs.Completed}[c.random.IntN(6)]
	delay := time.Duration(c.random.IntN(40)) * time.Millisecond
	if aim == "" {
		delay *= 30
	}
	in := func(state runs.State) int {
		return count(c.World, "SELECT count(*) FROM runs WHERE state = '"+string(state)+"'")
	}
	for before, limit := in(aim), time.Now().Add(4*time.Second); aim != "" && in(aim) <= before && time.Now().Before(limit); {
		time.Sleep(2 * time.Millisecond)
	}
	time.Sleep(delay)
	for _, state := range []runs.State{runs.Queued, runs.Running, runs.Landing} {
		c.hits[state] += in(state)
	}
	server, err := os.FindProcess(pid)
	c.Must(err)
	c.Must(server.Kill())
}

// resumeParked gives the number of runs that have not ended.
func (c *crashTest) resumeParked() (unfinished int) {
	all := c.Runs()
	for _, v := range all {
		if v.State == runs.Parked {
			c.Pitwall("resume", v.ID)
		}
		if !v.State.Ended() {
			unfinished++
		}
	}
	return unfinished + len(c.jobs) - len(all)
}

func (c *crashTest) checkEdits(t *testing.T, j job, v runs.View) {
	t.Helper()
	for path, text := range j.files {
		switch got := c.Get(path); {
		case v.Edits.Fate == runs.Kept:
			equal(t, j.name+"'s cause "+v.Edits.Detail, v.Edits.Cause, runs.Conflict)
			equal(t, path+" of a run that did not land", got == text, false)
			has(t, c.Read(v.Edits.Patch), "+"+text)
			equal(t, path+" under the ref", c.Git("show", v.Edits.Ref+":"+path), text)
		case strings.HasPrefix(path, "contested"):
			has(t, got, " won") // a later run that started from this one's file may have replaced it
		default:
			equal(t, path, got, text)
		}
	}
}

func (c *crashTest) checkNothingIsLeft(t *testing.T) {
	t.Helper()
	c.Until("the children to end", func() bool { return len(c.Children()) == 0 })
	c.Until("every registered worktree to belong to a record", func() bool {
		return strings.Count(c.Git("worktree", "list", "--porcelain"), "\nworktree ") == len(c.Records())
	})
	for _, record := range c.Records() {
		equal(t, "a record's worktree", c.Read(filepath.Join(record.Worktree, "dirty.txt")), "uncommitted")
	}
	for line := range strings.SplitSeq(strings.TrimSpace(c.Git("--no-optional-locks", "status", "--porcelain", "--ignored")), "\n") {
		if !slices.ContainsFunc([]string{"dirty.txt", "staged.txt", "?? shared", "?? worktree", "?? contested-"}, func(known string) bool { return strings.Contains(line, known) }) {
			t.Errorf("the checkout has a stray file: %s", line)
		}
	}
	c.Git("fsck", "--no-dangling")
}
