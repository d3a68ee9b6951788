package secrets

import (
	"encoding/base64"
	"net/url"
	"strconv"
	"strings"
)

// encodings gives a value as programs pass it on: in a URL, in a quoted string, and in base64, as in an Authorization header.
func encodings(value string) []string {
	query, quoted := url.QueryEscape(value), strconv.Quote(value)
	forms := []string{query, strings.ReplaceAll(query, "+", "%20"), url.PathEscape(value), quoted[1 : len(quoted)-1]}
	for _, alphabet := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		// What comes before shifts the value's bits, and has a part in its first character, as what follows has in its last.
		for before := range 3 {
			text := alphabet.EncodeToString(append(make([]byte, before), value...))
			forms = append(forms, text[(8*before+5)/6:8*(before+len(value))/6])
		}
	}
	return forms
}
