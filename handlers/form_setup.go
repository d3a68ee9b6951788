package handlers

import (
	"cmp"
	"maps"
	"math"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"pitwall/agents"
	"pitwall/agents/extension"
	"pitwall/runs"
	"pitwall/runs/engine"
	"pitwall/web"
)

// edited gives the fields that a person changed. It refuses one whose setting has also changed since the form was drawn.
func edited(form url.Values, now map[string]string) (map[string]string, error) {
	changed := map[string]string{}
	for _, field := range slices.Sorted(maps.Keys(now)) {
		typed, was := strings.TrimSpace(form.Get(field)), form.Get("was."+field)
		switch {
		case !form.Has(field) || typed == was || typed == now[field]:
		case was != now[field]:
			return nil, &runs.Error{Code: runs.Refused, Field: field, Message: "Nothing was saved: since you opened this page, " + field +
				" has been changed to " + cmp.Or(now[field], "its default") + ". Save again to replace that."}
		default:
			changed[field] = typed
		}
	}
	return changed, nil
}

// settingValue gives typed text as the JSON value that it looks like. The settings say what is wrong with it.
func settingValue(typed string) any {
	if typed == "" {
		return nil
	}
	if n, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimPrefix(typed, "$")), 64); err == nil && !math.IsNaN(n) && !math.IsInf(n, 0) {
		return n
	}
	return typed
}

func (d *dashboard) settingsForm(r *http.Request) (sequel, error) {
	settings, err := d.Engine.Settings()
	if err != nil {
		return sequel{}, err
	}
	fields, err := edited(r.PostForm, web.SettingValues(settings))
	if err != nil {
		return sequel{}, err
	}
	changes := map[string]any{}
	for key, typed := range fields {
		changes[key] = settingValue(typed)
	}
	return sequel{done: "save"}, d.Engine.Configure(changes)
}

func (d *dashboard) roleSettingsForm(r *http.Request) (sequel, error) {
	roster, err := d.Engine.Roster(r.Context(), "", "user")
	if err != nil {
		return sequel{}, err
	}
	role, err := roster.Find(r.URL.Query().Get("name"))
	if err != nil {
		return sequel{}, err
	}
	fields, err := edited(r.PostForm, web.RoleValues(roster.Settings, role.Name))
	if err == nil {
		err = d.checkLevel(cmp.Or(r.PostForm.Get("model"), role.Model, d.machine.last().Model), r.PostForm.Get("thinking"))
	}
	if err != nil {
		return sequel{}, err
	}
	changes := map[string]any{}
	for field, key := range map[string]string{"model": "agentModels.", "thinking": "agentThinkingLevels."} {
		if typed, ok := fields[field]; ok {
			changes[key+role.Name] = settingValue(typed)
		}
	}
	if typed, ok := fields["enabled"]; ok {
		changes["enabledAgents"] = d.Engine.Switch(r.Context(), roster, role.Name, typed == "on")
	}
	return sequel{done: "save"}, d.Engine.Configure(changes)
}

func (d *dashboard) roleFileForm(r *http.Request) (sequel, error) {
	name, action := r.URL.Query().Get("name"), chi.URLParam(r, "action")
	file, err := agents.OpenRoleFile(d.Engine.AgentDir, name)
	if err != nil {
		return sequel{}, err
	}
	switch digest := r.PostForm.Get("digest"); action {
	case "save":
		return sequel{done: action}, file.Save(r.PostForm.Get("text"), digest)
	case "reset":
		return sequel{done: action, subject: file.Name}, file.Reset(digest)
	case "restore":
		return sequel{done: action}, agents.RestoreRoleFile(d.Engine.AgentDir, file.Name)
	}
	return sequel{}, runs.Errorf(runs.NotFound, "A role's file can be saved, reset or restored.")
}

func (d *dashboard) connectForm(*http.Request) (sequel, error) {
	return sequel{done: "connect"}, extension.Install(d.Engine.AgentDir, d.Binary)
}

func (d *dashboard) trustForm(r *http.Request) (sequel, error) {
	_, err := d.Engine.Trust(r.Context(), engine.Caller{}, r.PostForm.Get("root"), r.PostForm.Get("digest"))
	return sequel{page: "/setup#trust", done: "trust"}, err
}

func (d *dashboard) distrustForm(r *http.Request) (sequel, error) {
	return sequel{page: "/setup#trust", done: "distrust"}, d.Engine.Distrust(r.PostForm.Get("root"))
}

func (d *dashboard) demoForm(r *http.Request) (sequel, error) {
	if d.StartDemo == nil {
		return sequel{}, runs.Errorf(runs.Refused, "This is the demo already.")
	}
	link, err := d.StartDemo(r.Context())
	if err != nil {
		return sequel{}, err
	}
	address, err := url.Parse(link)
	if err != nil {
		return sequel{}, err
	}
	// From localhost to 127.0.0.1 is a move to another site, on which a browser would hold the demo's cookie back.
	if host := (&url.URL{Host: r.Host}).Hostname(); strings.EqualFold(host, "localhost") {
		address.Host = net.JoinHostPort(host, address.Port())
	}
	return sequel{away: address.String()}, nil
}
