package handlers

import (
	"pitwall/runs"
	"pitwall/runs/engine"
)

// operation describes a public route. Its body and answer are zero values of their types, or nil for none.
type operation struct {
	route, id, summary string
	body, answer       any
	parameters         []parameter
}

type parameter struct {
	Name        string `json:"name"`
	In          string `json:"in"`
	Required    bool   `json:"required,omitempty"`
	Description string `json:"description,omitempty"`
	Schema      object `json:"schema"`
}

type object = map[string]any

// lines is an answer of one JSON value a line.
type lines struct{ each any }

func number(name, description string, usual, least, most int64) parameter {
	return parameter{name, "query", false, description, object{"type": "integer", "default": usual, "minimum": least, "maximum": most}}
}

func actions(description string, names ...string) parameter {
	return parameter{"action", "path", true, description, object{"type": "string", "enum": names}}
}

var (
	aRun      = parameter{"id", "path", true, "", object{"type": "integer", "minimum": 1}}
	aWorkflow = parameter{"id", "path", true, "Such as w3, or 3.", object{"type": "string"}}
	retryKey  = parameter{KeyHeader, "header", false, "Makes a dispatch, a resume, a fork or a steering message safe to send again.", object{"type": "string"}}
	latest    = number("limit", "How many of the latest. Older ones are listed too while unfinished.", defaultListed, 0, maxListed)
)

// operations are the public API. After a change here or in their types, `make generate` writes docs/openapi.yaml anew.
var operations = []operation{
	{"GET /runs", "listRuns", "List runs, newest first", nil, []runs.View{}, []parameter{latest}},
	{"POST /runs", "dispatch", "Start a run, a batch, a chain or a reduction, in the full path cwd", Dispatch{}, Dispatched{}, []parameter{retryKey}},
	{"POST /runs/stop", "stopAll", "Stop every live and parked run, and give their ids", Order{}, []int64{}, nil},
	{"GET /runs/{id}", "showRun", "Show a run", nil, Detail{}, []parameter{aRun}},
	{"GET /runs/{id}/result", "awaitRun", "Show a run, once it is at rest", nil, Detail{}, []parameter{aRun}},
	{"GET /runs/{id}/diff", "showDiff", "Show a run's edits", nil, Diff{}, []parameter{aRun}},
	{"GET /runs/{id}/transcript", "showTranscript", "Read a run's conversation", nil, Transcript{}, []parameter{
		aRun, number("offset", "The last answer's next.", 0, 0, 1<<53),
		{"wait", "query", false, "With any value, answer only once there is more or the run is at rest.", object{"type": "string"}},
	}},
	{"POST /runs/{id}/{action}", "actOnRun", "Act on a run, and give it or its fork", Order{}, runs.View{}, []parameter{
		aRun, retryKey, actions("steer, resume and fork take objective, answer takes answer, and apply takes markers.",
			"steer", "answer", "park", "stop", "resume", "fork", "apply", "resolve", "discard", "undo"),
	}},
	{"GET /recovery", "listRecovery", "List the open recovery records", nil, []runs.Recovery{}, nil},
	{"GET /cost", "showCost", "Sum up the spend", nil, runs.Costs{}, []parameter{number("days", "Today included.", defaultDays, 1, maxDays)}},

	{"GET /workflows", "listWorkflows", "List chains, reductions and plans, newest first", nil, []runs.Progress{}, []parameter{latest}},
	{"GET /workflows/{id}", "showWorkflow", "Show a workflow", nil, runs.Progress{}, []parameter{aWorkflow}},
	{"GET /workflows/{id}/result", "awaitWorkflow", "Show a workflow, once it is at rest", nil, runs.Progress{}, []parameter{aWorkflow}},
	{"POST /workflows/{id}/{action}", "actOnWorkflow", "Act on a workflow", Order{}, runs.Progress{}, []parameter{
		aWorkflow, retryKey, actions("steer and resume take objective. approve, which takes digest, and decline are for plans.",
			"steer", "park", "stop", "resume", "approve", "decline"),
	}},
	{"POST /plans", "openPlan", "Open a plan in the caller's checkout, to be approved as a workflow", PlanOrder{}, runs.Progress{}, nil},
	{"POST /plans/status", "showPlan", "Show the plan of the caller's checkout", PlanOrder{}, runs.Progress{}, nil},
	{"POST /plans/abort", "abortPlan", "Abort the plan of the caller's checkout, and keep its commits", PlanOrder{}, runs.Progress{}, nil},

	{"GET /commands", "listCommands", "List the delivery commands that were run, newest first", nil, []runs.CommandRecord{}, []parameter{
		number("limit", "", defaultListed, 0, maxCommandsListed), number("before", "Only those with a lower id.", 0, 0, 1<<53),
	}},
	{"POST /commands", "runCommand", "Run a delivery command, which ends if the connection does", Errand{}, lines{Step{}}, nil},
	{"POST /commands/answer", "answerCommand", "Answer a delivery command's question", Answer{}, none{}, nil},

	{"POST /agents", "listAgents", "List the roles in reach of the caller's directory", AgentsQuery{}, []Agent{}, nil},
	{"GET /trust", "showTrust", "Show a project's commands, and whether it is trusted", nil, engine.Project{}, []parameter{
		{"dir", "query", true, "The full path of a directory in the project.", object{"type": "string"}},
	}},
	{"POST /trust", "trust", "Trust a project, or take that back", Trust{}, engine.Project{}, nil},
	{"POST /links", "newLink", "Make a link that signs one browser in", LinkOrder{}, Link{}, nil},
	{"POST /shutdown", "shutdown", "Park every live run and stop the server", nil, none{}, nil},
}

// schemaNames are for the types whose own names are taken, or say nothing outside their package.
var schemaNames = map[string]string{
	"handlers.none": "Nothing", "handlers.Answer": "CommandAnswer", "handlers.question": "CommandQuestion", "handlers.Step": "CommandLine",
	"config.Project": "ProjectCommands", "runs.View": "RunView", "handlers.Detail": "RunDetail", "runs.Progress": "WorkflowProgress",
}
