// Package openproject is a client of OpenProject's API v3. It sends the key to one site only, and
// neither the key nor the site's address is in any error. Text from the site is untrusted.
package openproject

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"pitwall/runs"
)

const (
	requestTimeout = 30 * time.Second
	maxAnswerBytes = 32 << 20
	maxTries       = 4 // of one request that meets 429, and of one change that meets 409
	maxPause       = 30 * time.Second
)

var errConflict = runs.Errorf(runs.Refused, "The work package keeps changing in OpenProject. Try again in a moment.")

// Client talks to one site. Several goroutines may use it.
type Client struct {
	site  *url.URL
	key   string
	http  *http.Client
	named map[Goal]string // the user's own names for statuses

	mu    sync.Mutex
	known []Status
}

// New makes a client for the site at the address, which is https unless it says otherwise.
func New(address, key string) (*Client, error) {
	site, err := siteAt(address)
	if err != nil {
		return nil, err
	}
	if key = strings.TrimSpace(key); key == "" {
		return nil, missing(keyVar)
	}
	return &Client{
		site: site,
		key:  key,
		http: &http.Client{
			Timeout:       requestTimeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

func siteAt(address string) (*url.URL, error) {
	if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
		address = "https://" + address
	}
	site, err := url.Parse(address)
	if err != nil || site.Hostname() == "" || site.User != nil || site.RawQuery != "" || (site.Scheme != "https" && site.Scheme != "http") {
		return nil, runs.Errorf(runs.Invalid, "%s is not a site's address. Write it as https://example.openproject.com, with no user or query.", urlVar)
	}
	path := strings.TrimSuffix(strings.TrimRight(site.Path, "/"), "/api/v3")
	return &url.URL{Scheme: site.Scheme, Host: strings.ToLower(site.Host), Path: path}, nil
}

// call makes one request below /api/v3, and waits where the site asks for that.
func (c *Client) call(ctx context.Context, method, path string, body, into any) error {
	var content []byte
	if body != nil {
		var err error
		if content, err = json.Marshal(body); err != nil {
			return fmt.Errorf("encode a request: %w", err)
		}
	}
	for try := 1; ; try++ {
		status, header, answer, err := c.send(ctx, method, path, content)
		switch {
		case errors.Is(ctx.Err(), context.Canceled):
			return context.Cause(ctx)
		case err != nil:
			return c.unreachable(err)
		case len(answer) > maxAnswerBytes:
			return runs.Errorf(runs.TooLarge, "OpenProject's answer is larger than %d MiB. Use the site itself for this.", maxAnswerBytes>>20)
		case status == http.StatusTooManyRequests:
			if err := pause(ctx, header.Get("Retry-After"), try); err != nil {
				return err
			}
			continue
		case status/100 != 2:
			return refusal(status, c.hide(answer))
		case into == nil:
			return nil
		case json.Unmarshal(c.hide(answer), into) != nil:
			return errForeign
		}
		return nil
	}
}

func (c *Client) send(ctx context.Context, method, path string, content []byte) (status int, header http.Header, answer []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, method, c.site.String()+"/api/v3/"+path, bytes.NewReader(content))
	if err != nil {
		return 0, nil, nil, err
	}
	request.SetBasicAuth("apikey", c.key)
	request.Header.Set("Accept", "application/hal+json")
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return 0, nil, nil, err
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
	return response.StatusCode, response.Header, answer, err
}

// hide takes the key out of an answer: a proxy may echo it, and a ticket may hold it.
func (c *Client) hide(answer []byte) []byte {
	for _, secret := range []string{base64.StdEncoding.EncodeToString([]byte("apikey:" + c.key)), c.key} {
		if len(secret) >= 8 { // anything shorter is no key, and would match plain text
			answer = bytes.ReplaceAll(answer, []byte(secret), []byte("[key]"))
		}
	}
	return answer
}

func pause(ctx context.Context, retryAfter string, try int) error {
	wait := time.Duration(try) * time.Second
	if seconds, err := strconv.ParseUint(retryAfter, 10, 32); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(retryAfter); err == nil {
		wait = time.Until(at)
	}
	if try == maxTries || wait > maxPause {
		return runs.Errorf(runs.Refused, "OpenProject is limiting requests (429). Try again in %s.", max(wait, time.Second).Round(time.Second))
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

var errForeign = runs.Errorf(runs.Refused, "The answer is not from OpenProject's API. Set %s to the site's own address, without a project or page.", urlVar)

// unreachable gives only the innermost cause, since the outer ones hold the address.
func (c *Client) unreachable(err error) error {
	if slow, ok := errors.AsType[net.Error](err); ok && slow.Timeout() {
		return runs.Errorf(runs.Refused, "OpenProject did not answer in time. Try again: what it has already done is not done twice.")
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		err = errors.New(lookup.Err)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	cause := strings.ReplaceAll(string(c.hide([]byte(err.Error()))), c.site.Hostname(), "the site")
	return runs.Errorf(runs.Refused, "OpenProject cannot be reached (%s). Check %s and the connection, then try again.", runs.Line(cause, 200), urlVar)
}

func refusal(status int, answer []byte) error {
	var problem struct {
		Message  string
		Embedded struct{ Errors []struct{ Message string } } `json:"_embedded"`
	}
	_ = json.Unmarshal(answer, &problem) // a proxy's page has no message
	for _, part := range problem.Embedded.Errors {
		problem.Message += " " + part.Message
	}
	reason := runs.Line(problem.Message, 400)
	switch {
	case status/100 == 3:
		return runs.Errorf(runs.Refused, "OpenProject redirects elsewhere (%d), and the key follows no redirect. Set %s to the address that your browser ends at.", status, urlVar)
	case status == http.StatusUnauthorized:
		return runs.Errorf(runs.Refused, "OpenProject does not accept the key (401). Make an API token under Account settings > Access tokens, and set %s to it.", keyVar)
	case status == http.StatusConflict:
		return errConflict
	case status >= http.StatusInternalServerError:
		return runs.Errorf(runs.Refused, "OpenProject has a fault (%d). Try again later.", status)
	case reason == "":
		return errForeign
	case status == http.StatusNotFound:
		return runs.Errorf(runs.NotFound, "OpenProject does not have it, or the key may not see it (404). Check the id.")
	case status == http.StatusForbidden:
		return runs.Errorf(runs.Refused, "OpenProject refuses (403): %s Ask the project's administrator for the permission.", reason)
	}
	return runs.Errorf(runs.Refused, "OpenProject refuses (%d): %s Put that right on the site, then try again.", status, reason)
}
