package ship

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"pitwall/runs"
	"pitwall/runs/openproject"
)

const maxTicketsListed = 200

type ticketQuery struct {
	openproject.Filter
	parent string
}

// ticketInfo is what --json shows. With a work package, the list is of its children.
type ticketInfo struct {
	WorkPackage *openproject.WorkPackage  `json:"workPackage,omitempty"`
	List        []openproject.WorkPackage `json:"list"`
	Total       int                       `json:"total"`
}

func (q *ticketQuery) plan(ctx context.Context, t tickets) (Plan, error) {
	info := ticketInfo{List: []openproject.WorkPackage{}}
	switch {
	case len(t.given) > 0 && q.parent != "":
		return Plan{}, runs.Errorf(runs.Invalid, "Give an id or --parent, not both. An id shows its children too.")
	case len(t.given) > 0:
		info.WorkPackage, q.Parents = new(plainTicket(t.given[0])), []int{t.given[0].ID}
	case q.parent != "":
		id, err := t.site.ParseID(q.parent)
		if err != nil {
			return Plan{}, err
		}
		parent, err := t.site.Find(ctx, id)
		if err != nil {
			return Plan{}, err
		}
		q.Parents = []int{parent.ID}
	}
	list, total, err := t.site.List(ctx, q.Filter, maxTicketsListed)
	for _, wp := range list {
		info.List = append(info.List, plainTicket(wp))
	}
	info.Total = total
	return Plan{Text: info.describe(q.All), Data: info}, err
}

func plainTicket(wp openproject.WorkPackage) openproject.WorkPackage {
	for _, field := range []*string{&wp.Subject, &wp.Type, &wp.Status, &wp.Project, &wp.Assignee, &wp.Priority} {
		*field = runs.Line(*field, 600)
	}
	wp.Description = runs.Plain(wp.Description)
	return wp
}

func (info ticketInfo) describe(all bool) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if wp := info.WorkPackage; wp != nil {
		fmt.Fprintf(&text, "%s %s\n", wp.Name(), wp.Subject)
		for _, row := range [][2]string{{"Type", wp.Type}, {"Status", wp.Status}, {"Project", wp.Project}, {"Priority", wp.Priority}, {"Assignee", wp.Assignee}} {
			if row[1] != "" {
				fmt.Fprintf(&text, "%-10s%s\n", row[0], row[1])
			}
		}
		if wp.Parent != 0 {
			fmt.Fprintf(&text, "%-10s#%d\n", "Parent", wp.Parent)
		}
		fmt.Fprintf(&text, "\n%s\n", quotation(wp.Description, 1000))
		if len(info.List) == 0 {
			return text.String()
		}
		text.WriteString("Children:\n")
	}
	for _, wp := range info.List {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", wp.Name(), runs.Line(wp.Type, 20), runs.Line(wp.Status, 20), runs.Line(wp.Project, 24), runs.Line(wp.Subject, 100))
	}
	_ = table.Flush() // it writes to memory
	switch {
	case len(info.List) == 0 && all:
		text.WriteString("No work package matches.")
	case len(info.List) == 0:
		text.WriteString("No open work package matches. --all lists the closed ones too.")
	case info.Total > len(info.List):
		fmt.Fprintf(&text, "These are the newest %d of %d. Narrow the list with --parent or --type.", len(info.List), info.Total)
	}
	return text.String()
}

// quotation sets a ticket's text off, so that no line of it passes for one of ours.
func quotation(text string, maxLines int) string {
	if text = strings.TrimSpace(runs.Plain(text)); text == "" {
		return "(no description)\n"
	}
	lines := strings.SplitN(text, "\n", maxLines+1)
	rest := ""
	if len(lines) > maxLines {
		lines, rest = lines[:maxLines], fmt.Sprintf("(and %s)\n", runs.Count(strings.Count(lines[maxLines], "\n")+1, "more line"))
	}
	return "│ " + strings.Join(lines, "\n│ ") + "\n" + rest
}
