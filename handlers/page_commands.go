package handlers

import (
	"math"

	"pitwall/runs"
	"pitwall/web"
)

// How many delivery commands History shows above the runs, and on a page of their own.
const latestCommands, commandsPage = 3, 25

func (d *dashboard) latestCommands(t *tab) ([]runs.CommandRecord, error) {
	if len(withoutNotice(t.URL).Query()) > 0 {
		return nil, nil
	}
	return d.Engine.Store.Commands(t.Context(), 0, latestCommands)
}

func (d *dashboard) commandHistory(t *tab) (draw, error) {
	before, err := queryNumber(t.Request, "before", 0, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	var page web.Commands
	if page.Records, err = d.Engine.Store.Commands(t.Context(), before, commandsPage+1); len(page.Records) > commandsPage {
		page.Records = page.Records[:commandsPage]
		page.Older = page.Records[commandsPage-1].ID
	}
	return still(page.Page()), err
}
