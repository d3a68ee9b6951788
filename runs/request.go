package runs

import (
	"cmp"
	"slices"
	"strings"
)

// The limits of a dispatch.
const (
	MaxTaskBytes = 256 << 10
	MaxBatch     = 1000
	MaxChain     = 100
	MaxLive      = 10_000
)

// Item asks for one run. An empty field is an absent one.
type Item struct {
	Agent     string    `json:"agent"`
	Task      string    `json:"task"`
	Cwd       string    `json:"cwd"`
	Isolation Isolation `json:"isolation"`
	Model     string    `json:"model"`
	Thinking  string    `json:"thinking"`
}

// Request is the arguments of the subagent tool. The embedded Item is either the one run asked
// for, or options for every item.
type Request struct {
	Item
	Tasks      []Item `json:"tasks"`
	Reduce     Item   `json:"reduce"`
	Chain      []Item `json:"chain"`
	Wait       bool   `json:"wait"`
	AgentScope string `json:"agentScope"`
	// Conversation is handed to the child after its task, and is no part of that.
	Conversation string `json:"-"`
	// NoTools keeps a child to what its task holds, whatever its role may read.
	NoTools bool `json:"-"`
}

func (i Item) tidy() Item {
	return Item{
		Agent: strings.TrimSpace(i.Agent), Task: strings.TrimSpace(i.Task), Cwd: strings.TrimSpace(i.Cwd),
		Isolation: Isolation(Word(string(i.Isolation))), Model: strings.TrimSpace(i.Model), Thinking: Word(i.Thinking),
	}
}

func (i Item) asks() bool { return i.Agent != "" || i.Task != "" }

// Tidy trims every field, and drops the lists that a model filled with blanks.
func (r Request) Tidy() Request {
	tidyAll := func(items []Item) []Item {
		tidied := make([]Item, len(items))
		for n, item := range items {
			tidied[n] = item.tidy()
		}
		if !slices.ContainsFunc(tidied, Item.asks) {
			return nil
		}
		return tidied
	}
	r.Item, r.Reduce, r.Tasks, r.Chain = r.tidy(), r.Reduce.tidy(), tidyAll(r.Tasks), tidyAll(r.Chain)
	r.AgentScope = Word(r.AgentScope)
	return r
}

// Kind gives the kind of workflow that a tidy request asks for, or "" for plain runs.
func (r Request) Kind() Kind {
	switch {
	case r.Chain != nil:
		return Chain
	case r.Reduce.asks():
		return Reduction
	}
	return ""
}

// Items checks that a tidy request has exactly one form, and gives the runs that it asks for.
func (r Request) Items() ([]Item, error) {
	var forms []string
	for form, used := range map[string]bool{"agent and task": r.asks(), "tasks": r.Tasks != nil, "chain": r.Chain != nil} {
		if used {
			forms = append(forms, form)
		}
	}
	slices.Sort(forms)
	switch {
	case len(forms) == 0:
		return nil, FieldErrorf("task", "Nothing to run. Give agent and task, or a list of them in tasks.")
	case len(forms) > 1:
		return nil, Errorf(Invalid, "This call has more than one form (%s). Use exactly one, and leave the others out.", strings.Join(forms, "; "))
	case r.Reduce.asks() && r.Tasks == nil:
		return nil, FieldErrorf("reduce", "reduce runs after tasks, and this call has none. Add tasks, or leave reduce out.")
	case len(r.Chain) > MaxChain:
		return nil, Errorf(TooLarge, "A chain has at most %d steps, and this one has %d. Split it.", MaxChain, len(r.Chain))
	case r.Chain != nil:
		return r.Chain, nil
	case len(r.Tasks) > MaxBatch:
		return nil, Errorf(TooLarge, "A batch holds at most %d tasks, and this one has %d. Split it.", MaxBatch, len(r.Tasks))
	case r.Reduce.asks():
		return append(slices.Clip(r.Tasks), r.Reduce), nil
	case r.Tasks != nil:
		return r.Tasks, nil
	}
	return []Item{r.Item}, nil
}

// Check fills in the call's directory and isolation, and refuses what is wrong in the item itself.
func (i Item) Check(call Item) (Item, error) {
	i.Cwd, i.Isolation = cmp.Or(i.Cwd, call.Cwd), cmp.Or(i.Isolation, call.Isolation)
	if i.Agent == "" {
		return i, FieldErrorf("agent", "No role is named. Give agent, such as scout.")
	}
	if i.Isolation != "" && i.Isolation != Shared && i.Isolation != Worktree {
		return i, FieldErrorf("isolation", "%q is no isolation. Use shared or worktree, or leave it out.", Line(string(i.Isolation), 40))
	}
	if level := cmp.Or(i.Thinking, call.Thinking); level != "" && !slices.Contains(ThinkingLevels, level) {
		return i, FieldErrorf("thinking", "%q is no thinking level. Use one of %s.", Line(level, 40), strings.Join(ThinkingLevels, ", "))
	}
	return i, CheckText("task", i.Task)
}

// CheckText refuses a task or an objective that is blank or too long.
func CheckText(field, text string) error {
	if strings.TrimSpace(text) == "" {
		return FieldErrorf(field, "The %s is blank. Say what the agent is to do.", field)
	}
	if len(text) > MaxTaskBytes {
		return FieldErrorf(field, "The %s is longer than the limit of %d KiB. Put the material in a file and name that.", field, MaxTaskBytes>>10)
	}
	return nil
}

// Isolate decides where a run works: by the call, then the role, then what is safe for a batch.
func Isolate(call, role Isolation, writer, batch bool) (Isolation, error) {
	switch asked := cmp.Or(call, role); {
	case asked == Worktree && !writer:
		return "", FieldErrorf("isolation", "This role only reads, so it takes no worktree. Leave isolation out, or choose a role that writes.")
	case asked != "":
		return asked, nil
	case writer && batch:
		return Worktree, nil
	}
	return Shared, nil
}

// Rejection is an item of a batch that did not start.
type Rejection struct {
	Index int    `json:"index"`
	Error string `json:"error"`
}
