package handlers

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"pitwall/runs"
)

const (
	runAgentUsage = "Use /run-agent [--model provider/id] [--thinking level] [--scope user|project|both] <agent> [task]."
	// impliedTask stands in where a person names only the role. It names that, so that two roles do not count as duplicates.
	impliedTask     = "As %s, do what the end of the conversation calls for."
	maxConversation = 24 << 10
)

var (
	firstWord = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)'|([^\s\pZ]*))`)
	option    = regexp.MustCompile(`^--([\w-]+)=?`)
)

// parseRunAgent takes options before and just after the role. The rest is the task, exactly as it was typed.
func parseRunAgent(line string) (request runs.Request, err error) {
	next := func() string {
		line = strings.TrimSpace(line)
		found := firstWord.FindStringSubmatch(line)
		line = strings.TrimSpace(line[len(found[0]):])
		return found[1] + found[2] + found[3]
	}
	options := map[string]*string{"model": &request.Model, "thinking": &request.Thinking, "scope": &request.AgentScope}
	for line = strings.TrimSpace(line); line != ""; {
		switch found := option.FindStringSubmatch(line); {
		case found != nil && options[strings.ToLower(found[1])] != nil:
			line = line[len(found[0]):]
			value := next()
			if strings.TrimSpace(value) == "" || strings.HasPrefix(value, "--") {
				return request, runs.Errorf(runs.Invalid, "--%s needs a value. %s", found[1], runAgentUsage)
			}
			*options[strings.ToLower(found[1])] = value
		case request.Agent != "":
			request.Task, line = line, ""
		case found != nil:
			return request, runs.Errorf(runs.Invalid, "There is no option --%s. %s", runs.Line(found[1], 40), runAgentUsage)
		default:
			request.Agent = next()
		}
	}
	if request.Agent == "" {
		return request, runs.Errorf(runs.Invalid, "No role is named. %s /subagents lists the roles.", runAgentUsage)
	}
	return request, nil
}

// runAgent is /run-agent.
func (t talk) runAgent(ctx context.Context) error {
	request, err := parseRunAgent(t.Args)
	if err != nil {
		return err
	}
	if request.Conversation = runs.Tail(t.Conversation, maxConversation); request.Task == "" && request.Conversation != "" {
		request.Task = fmt.Sprintf(impliedTask, runs.Line(request.Agent, 64))
	}
	c := t.caller()
	role, err := t.Engine.Rehearse(ctx, c, request)
	if err != nil {
		return err
	}
	// The fork comes first, so that the result is its own and is delivered like any other.
	if role.SessionStrategy == "fork-at" && t.HasUI && request.Conversation != "" {
		if c.Session = t.ask(ctx, question{Fork: true}); c.Session == "" {
			return runs.Errorf(runs.Refused, "%s posts its result on a fork of this session, and pi did not make one. Nothing started.", role.Name)
		}
	}
	receipt, err := t.Engine.Dispatch(ctx, c, request)
	if err != nil {
		return err
	}
	if err := t.say(strings.TrimSpace(receipt.Started() + "\n" + receipt.Problems())); err != nil || t.HasUI {
		return err
	}
	// In print mode pi exits as soon as the command returns.
	if err := t.Engine.Await(ctx, receipt.IDs()); err != nil {
		return err
	}
	done, err := t.collect(ctx, t.parent, receipt.IDs())
	if err != nil {
		return err
	}
	return t.say(done.Text)
}
