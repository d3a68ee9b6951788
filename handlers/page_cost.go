package handlers

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"pitwall/runs"
	"pitwall/web"
)

const defaultDays, maxDays = 30, 3660

func daysAsked(r *http.Request) (int, error) {
	days, err := queryNumber(r, "days", defaultDays, maxDays)
	if err != nil || days == 0 {
		return 0, runs.FieldErrorf("days", "days must be a whole number from 1 to %d.", maxDays)
	}
	return int(days), nil
}

// costs answers the API and the page alike.
func (s *Server) costs(r *http.Request, _ none) (runs.Costs, error) {
	days, err := daysAsked(r)
	if err != nil {
		return runs.Costs{}, err
	}
	return s.Engine.Store.Costs(r.Context(), days)
}

func (d *dashboard) cost(t *tab) (draw, error) {
	costs, err := d.costs(t.Request, none{})
	settings, _ := d.Engine.Settings() // saving a budget reports a broken file
	return still(web.Cost{Costs: costs, Budgets: settings.Budgets}.Page()), err
}

func (d *dashboard) sendExpenses(w http.ResponseWriter, r *http.Request) error {
	days, err := daysAsked(r)
	if err != nil {
		return err
	}
	expenses, err := d.Engine.Store.Expenses(r.Context(), days)
	if err != nil {
		return err
	}
	attach(w, "text/csv", "pitwall-cost.csv")
	fmt.Fprint(w, "\uFEFF") // without it, Excel takes the file for a legacy encoding
	out := csv.NewWriter(w)
	defer out.Flush()
	// A write fails only when the browser has gone.
	_ = out.Write([]string{"day", "run", "project", "role", "model", "outcome", "input", "output", "cache_read", "cache_write", "usd", "task"})
	for _, e := range expenses {
		_ = out.Write([]string{
			e.Day, fmt.Sprint(e.Run), cell(e.Project), cell(e.Agent), cell(e.Model), e.Outcome, fmt.Sprint(e.Input), fmt.Sprint(e.Output),
			fmt.Sprint(e.CacheRead), fmt.Sprint(e.CacheWrite), strconv.FormatFloat(e.Cost, 'f', 6, 64), cell(e.Task),
		})
	}
	return nil
}

// cell keeps a spreadsheet from taking text for a formula, also where it splits cells at semicolons.
func cell(text string) string {
	pieces := strings.Split(runs.Line(text, 1000), ";")
	for i, piece := range pieces {
		if strings.IndexAny(strings.TrimLeft(piece, ` "`), "=+-@＝＋－＠") == 0 {
			pieces[i] = "'" + piece
		}
	}
	return strings.Join(pieces, ";")
}

func attach(w http.ResponseWriter, kind, name string) {
	w.Header().Set("Content-Type", kind+"; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}
