package openproject

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"pitwall/runs"
)

const (
	projectPrefix = `[A-Za-z]\w{0,31}-`
	anyID         = `(` + projectPrefix + `)?0*([1-9]\d{0,8})`
)

var (
	projectID = regexp.MustCompile(`^` + projectPrefix + `\d{1,9}$`)
	typedID   = regexp.MustCompile(`^(?i:(?:op)?#)?` + anyID + `$`)
	pastedID  = regexp.MustCompile(`/(?:work_packages|wp|details)/` + anyID + `(?:/|$)`)
)

// ParseID reads 12, #12, proj-12 or the address of a work package, and gives "12" or "PROJ-12". An address on
// another site is refused, since the same id means another ticket here.
func (c *Client) ParseID(text string) (string, error) {
	text = strings.TrimSpace(text)
	match := typedID.FindStringSubmatch(text)
	if address, err := url.Parse(text); err == nil && address.Host != "" {
		if !strings.EqualFold(address.Hostname(), c.site.Hostname()) {
			return "", runs.Errorf(runs.Invalid, "That address is not on the site that %s names. Give a work package of that site.", urlVar)
		}
		match = pastedID.FindStringSubmatch(address.Path)
	}
	if match == nil {
		return "", runs.Errorf(runs.Invalid, "%q is not a work package. Give its id, as 12, #12 or PROJ-12, or its address.", runs.Line(text, 80))
	}
	return strings.ToUpper(match[1]) + match[2], nil
}

func named(id string) string {
	if projectID.MatchString(id) {
		return id
	}
	return "#" + id
}

func at[ID int | string](id ID) string { return fmt.Sprint("work_packages/", id) }

// about names the work package in an error.
func about[ID int | string](id ID, err error) error {
	if e, ok := errors.AsType[*runs.Error](err); ok {
		return runs.Errorf(e.Code, "%s: %s", named(fmt.Sprint(id)), e.Message)
	}
	return err
}
