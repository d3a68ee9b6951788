package fake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

type object = map[string]any

var types = []string{"Task", "Bug", "User story"}

func typeID(name string) int { return 21 + slices.Index(types, name) }

func problem(message string) object { return object{"_type": "Error", "message": message} }

func link(collection string, id int, title string) object {
	if id == 0 {
		return object{"href": nil}
	}
	return object{"href": fmt.Sprintf("/api/v3/%s/%d", collection, id), "title": title}
}

func collection(elements []object) object {
	return object{"_type": "Collection", "total": len(elements), "count": len(elements), "_embedded": object{"elements": append([]object{}, elements...)}}
}

// input is the body of any request.
type input struct {
	LockVersion          *int
	Description, Comment *struct{ Raw string }
	Links                struct{ Status *struct{ Href string } } `json:"_links"`
}

type endpoint func(r *http.Request, t *Ticket, in input) (int, object)

func (s *Site) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, answer := range map[string]endpoint{
		"GET statuses": s.listStatuses, "GET types": listTypes, "GET work_packages": s.list,
		"GET work_packages/{id}": s.get, "PATCH work_packages/{id}": s.patch, "POST work_packages/{id}/form": s.form,
		"GET work_packages/{id}/activities": activities, "POST work_packages/{id}/activities": comment,
	} {
		mux.HandleFunc(strings.Replace(pattern, " ", " /api/v3/", 1), func(w http.ResponseWriter, r *http.Request) {
			status, body := s.admit(r, answer)
			write(w, status, body)
		})
	}
	return mux
}

func (s *Site) admit(r *http.Request, answer endpoint) (int, object) {
	if user, key, _ := r.BasicAuth(); user != "apikey" || key != Key {
		return http.StatusUnauthorized, problem("You did not provide the correct credentials.")
	}
	var in input
	if r.Method != http.MethodGet {
		if r.Header.Get("Content-Type") != "application/json" {
			return http.StatusUnsupportedMediaType, problem("The body must be JSON.")
		}
		if json.NewDecoder(r.Body).Decode(&in) != nil {
			return http.StatusBadRequest, problem("The body is not one JSON object.")
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	id, _ := strconv.Atoi(r.PathValue("id"))
	for _, t := range s.tickets {
		if t.DisplayID != "" && t.DisplayID == r.PathValue("id") {
			id = t.ID
		}
	}
	if r.PathValue("id") != "" && s.tickets[id] == nil {
		return http.StatusNotFound, problem("There is no such work package.")
	}
	return answer(r, s.tickets[id], in)
}

func (s *Site) listStatuses(*http.Request, *Ticket, input) (int, object) {
	var elements []object
	for i, status := range s.Statuses {
		elements = append(elements, object{
			"_type": "Status", "id": status.ID, "name": status.Name, "position": i + 1,
			"isClosed": status.Closed, "isDefault": i == 0, "excludedFromTotals": status.Excluded,
		})
	}
	return http.StatusOK, collection(elements)
}

func listTypes(*http.Request, *Ticket, input) (int, object) {
	var elements []object
	for _, name := range types {
		elements = append(elements, object{"_type": "Type", "id": typeID(name), "name": name})
	}
	return http.StatusOK, collection(elements)
}

func (s *Site) statusOf(t *Ticket) Status {
	return s.Statuses[slices.IndexFunc(s.Statuses, func(status Status) bool { return status.Name == s.filled(t).Status })]
}

func (s *Site) get(_ *http.Request, t *Ticket, _ input) (int, object) {
	kind, status := s.filled(t).Type, s.statusOf(t)
	return http.StatusOK, object{
		"_type": "WorkPackage", "id": t.ID, "displayId": cmp.Or(t.DisplayID, strconv.Itoa(t.ID)), "lockVersion": t.LockVersion, "subject": t.Subject,
		"description": object{"format": "markdown", "raw": t.Description},
		"_links": object{
			"self": link("work_packages", t.ID, t.Subject), "parent": link("work_packages", t.Parent, ""),
			"status": link("statuses", status.ID, status.Name), "type": link("types", typeID(kind), kind),
			"project": link("projects", 3, "Demo"), "priority": link("priorities", 8, "Normal"), "assignee": link("users", 0, ""),
		},
	}
}

func (s *Site) list(r *http.Request, _ *Ticket, _ input) (int, object) {
	query := r.URL.Query()
	var filters []map[string]struct {
		Operator string
		Values   []string
	}
	if json.Unmarshal([]byte(cmp.Or(query.Get("filters"), `[{"status":{"operator":"o"}}]`)), &filters) != nil {
		return http.StatusBadRequest, problem("The filters are not valid.")
	}
	ids := slices.Sorted(maps.Keys(s.tickets))
	if query.Get("sortBy") == `[["id","desc"]]` {
		slices.Reverse(ids)
	}
	for _, filter := range filters {
		for name, condition := range filter {
			has := func(id int) bool { return slices.Contains(condition.Values, strconv.Itoa(id)) }
			passes := map[string]func(*Ticket) bool{
				"status o": func(t *Ticket) bool { return !s.statusOf(t).Closed },
				"parent =": func(t *Ticket) bool { return has(t.Parent) },
				"type =":   func(t *Ticket) bool { return has(typeID(s.filled(t).Type)) },
			}[name+" "+condition.Operator]
			if passes == nil {
				return http.StatusBadRequest, problem("There is no such filter.")
			}
			ids = slices.DeleteFunc(ids, func(id int) bool { return !passes(s.tickets[id]) })
		}
	}
	number, _ := strconv.Atoi(query.Get("offset"))
	size, _ := strconv.Atoi(query.Get("pageSize"))
	number, size = max(number, 1), min(cmp.Or(size, 20), s.MaxPage)
	var elements []object
	for _, id := range ids[min((number-1)*size, len(ids)):min(number*size, len(ids))] {
		_, element := s.get(r, s.tickets[id], input{})
		elements = append(elements, element)
	}
	page := collection(elements)
	page["total"], page["offset"], page["pageSize"] = len(ids), number, size
	if number*size < len(ids) {
		query.Set("offset", strconv.Itoa(number+1))
		query.Set("pageSize", strconv.Itoa(size))
		page["_links"] = object{"nextByOffset": object{"href": r.URL.Path + "?" + query.Encode()}}
	}
	return http.StatusOK, page
}

// allowed gives the links of the statuses that the work package may have next, its own among them.
func (s *Site) allowed(t *Ticket) (links []object) {
	own := s.statusOf(t)
	next, limited := s.Workflow[own.Name]
	for _, status := range s.Statuses {
		if !limited || status == own || slices.Contains(next, status.Name) {
			links = append(links, link("statuses", status.ID, status.Name))
		}
	}
	return links
}

func (s *Site) form(_ *http.Request, t *Ticket, in input) (int, object) {
	if in.LockVersion != nil && *in.LockVersion != t.LockVersion {
		return http.StatusConflict, problem("The work package was changed meanwhile.")
	}
	status := object{"type": "Status", "writable": true}
	if !s.Terse {
		status["_links"] = object{"allowedValues": s.allowed(t)}
	}
	return http.StatusOK, object{"_type": "Form", "_embedded": object{"schema": object{"status": status}}}
}

func (s *Site) patch(r *http.Request, t *Ticket, in input) (int, object) {
	if in.LockVersion == nil || *in.LockVersion != t.LockVersion {
		return http.StatusConflict, problem("The work package was changed meanwhile.")
	}
	if in.Links.Status != nil {
		allowed := s.allowed(t)
		i := slices.IndexFunc(allowed, func(l object) bool { return l["href"] == in.Links.Status.Href })
		if i < 0 {
			return http.StatusUnprocessableEntity, problem("The workflow has no such transition.")
		}
		t.Status = fmt.Sprint(allowed[i]["title"])
		if parent := s.tickets[t.Parent]; parent != nil {
			parent.LockVersion++ // its progress is derived from its children
		}
	}
	if in.Description != nil {
		t.Description = in.Description.Raw
	}
	t.LockVersion++
	return s.get(r, t, in)
}

func activities(_ *http.Request, t *Ticket, _ input) (int, object) {
	var elements []object
	for _, text := range t.Comments {
		elements = append(elements, object{"_type": "Activity::Comment", "comment": object{"format": "markdown", "raw": text}})
	}
	return http.StatusOK, collection(elements)
}

func comment(_ *http.Request, t *Ticket, in input) (int, object) {
	if in.Comment == nil {
		return http.StatusBadRequest, problem("The comment is missing.")
	}
	t.Comments = append(t.Comments, in.Comment.Raw)
	return http.StatusCreated, object{"_type": "Activity::Comment"}
}
