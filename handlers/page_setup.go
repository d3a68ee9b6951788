package handlers

import (
	"errors"
	"slices"

	"pitwall/agents"
	"pitwall/agents/extension"
	"pitwall/handlers/hub"
	"pitwall/runs/engine"
	"pitwall/web"
)

func (d *dashboard) setup(t *tab) (draw, error) {
	ctx, e := t.Context(), d.Engine
	page := web.Setup{Pi: d.pi()}
	_, page.Connected = extension.Installed(e.AgentDir)
	var err error
	page.Trusted, err = e.ProjectRoles(ctx)
	projects, projectsErr := e.Store.Projects(ctx)
	page.Projects, page.HasRun = projects, len(projects) > 0
	var broken error
	if page.Settings, broken = e.Settings(); broken != nil {
		page.Problem = broken.Error()
	}
	page.Catalog = d.library.Discover(agents.Search{AgentDir: e.AgentDir})
	if dir := t.URL.Query().Get("dir"); dir != "" && !hub.Wanted(t.Request) {
		if project, err := e.Project(ctx, engine.Caller{}, dir); err != nil {
			page.Asked.Problem = err.Error()
		} else {
			page.Asked = web.TrustQuestion{Root: project.Root, Text: project.Question(), Digest: project.Digest}
		}
	}
	return still(page.Page()), errors.Join(err, projectsErr)
}

func (d *dashboard) role(t *tab) (draw, error) {
	file, err := agents.OpenRoleFile(d.Engine.AgentDir, t.URL.Query().Get("name"))
	if err != nil {
		return nil, err
	}
	page := web.Role{File: file, Pi: d.pi()}
	page.Settings, _ = d.Engine.Settings() // saving reports a broken file
	catalog := d.library.Discover(agents.Search{AgentDir: d.Engine.AgentDir})
	if page.Loaded, err = catalog.Find(file.Name); err != nil {
		if i := slices.IndexFunc(catalog.Problems, func(p agents.Problem) bool { return p.Name == file.Name }); i >= 0 {
			page.Problem = catalog.Problems[i].Cause
		}
	}
	return still(page.Page()), nil
}
