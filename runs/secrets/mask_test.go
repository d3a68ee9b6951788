package secrets

import (
	"encoding/base64"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAValueIsHiddenHoweverItIsEncoded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[A-Z][ -~é]{7,40}`).Draw(t, "value")
		around := rapid.StringMatching(`[a-z:]{0,7}`)
		text := around.Draw(t, "before") + value + around.Draw(t, "after")
		mask := NewMask(Own([]string{"API_KEY=" + value}))
		for _, encoded := range []string{
			text, url.QueryEscape(text), url.PathEscape(text), strconv.Quote(text),
			base64.StdEncoding.EncodeToString([]byte(text)), base64.URLEncoding.EncodeToString([]byte(text)),
		} {
			if shown := mask.Hide(encoded); !strings.Contains(shown, "[API_KEY]") {
				t.Fatalf("%q is shown as %q", encoded, shown)
			}
		}
	})
}

func TestABasicHeaderKeepsOnlyItsUser(t *testing.T) {
	mask := NewMask(Own([]string{"API_KEY=hunter2-hunter2"}))
	header := "> Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("admin:hunter2-hunter2"))
	if got := mask.Hide(header); got != "> Authorization: Basic YWRtaW46[API_KEY]" {
		t.Error(got)
	}
}
