package handlers

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"pitwall/handlers/hub"
	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/runs/flow"
	"pitwall/web"
)

// shownWorkflows is how many of the latest are shown, beside the unfinished ones.
const shownWorkflows = 20

func (d *dashboard) workflows(t *tab) (draw, error) {
	var page web.Workflows
	var err error
	if page.All, err = d.Flows.List(t.Context(), shownWorkflows); err == nil && !hub.Wanted(t.Request) {
		page.Offer, err = d.dispatchOffer(t)
	}
	return still(page.Page()), err
}

// beginForm starts a workflow. Its button for another step asks for the page again, with what was typed.
func (d *dashboard) beginForm(r *http.Request) (sequel, error) {
	form := r.PostForm
	if form.Has("more") {
		return sequel{redraw: true}, nil
	} else if form.Has("plan") {
		return d.planForm(r)
	}
	var steps []runs.Item
	for i := range min(len(form["task"]), len(form["agent"])) {
		if task := form["task"][i]; strings.TrimSpace(task) != "" {
			steps = append(steps, runs.Item{Agent: form["agent"][i], Task: strings.ReplaceAll(task, "\r\n", "\n")})
		}
	}
	if len(steps) < 2 {
		return sequel{}, runs.Errorf(runs.Invalid, "A workflow needs a task in at least two steps. For one, use New run on the Overview.")
	}
	request := runs.Request{Cwd: strings.TrimSpace(form.Get("cwd")), Chain: steps}
	if last := len(steps) - 1; form.Get("kind") == string(runs.Reduction) {
		request.Chain, request.Tasks, request.Reduce = nil, steps[:last], steps[last]
	}
	if err := d.checkDemoDir(r, request.Cwd); err != nil {
		return sequel{}, err
	}
	receipt, err := d.Flows.Dispatch(r.Context(), person(r), request)
	if err != nil {
		return sequel{}, err
	}
	return sequel{done: "dispatch", subject: fmt.Sprint(receipt.Runs[0].ID)}, nil
}

// planForm draws up a plan, in the checkout that holds its file.
func (d *dashboard) planForm(r *http.Request) (sequel, error) {
	file := strings.TrimSpace(r.PostForm.Get("plan"))
	workers, _ := strconv.Atoi(strings.TrimSpace(r.PostForm.Get("workers")))
	var id int64
	err := d.checkDemoDir(r, filepath.Dir(file))
	if err == nil {
		id, err = d.Flows.Open(r.Context(), engine.Caller{Cwd: filepath.Dir(file)}, flow.PlanRequest{Path: filepath.Base(file), Workers: &workers})
	}
	if e, ok := errors.AsType[*runs.Error](err); ok && e.Field != "workers" {
		err = &runs.Error{Code: e.Code, Field: "plan", Message: e.Message}
	}
	return sequel{page: web.WorkflowURL(id)}, err
}

func (d *dashboard) workflowForm(r *http.Request) (sequel, error) {
	id, err := ParseWorkflowID(chi.URLParam(r, "id"))
	if err == nil {
		_, err = d.actOnWorkflow(r.Context(), chi.URLParam(r, "action"), id, Order{Digest: r.PostForm.Get("digest"), Caller: person(r)})
	}
	return sequel{}, err
}
