package scripted

import (
	"encoding/json"
	"regexp"
	"strings"
	"time"
)

var scriptName = regexp.MustCompile(`\[\[([\w./-]+)\]\]`)

// content is a message's text, which arrives as a string or as a list of parts.
type content string

// UnmarshalJSON takes either form.
func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(c))
	}
	var parts []struct{ Text content }
	err := json.Unmarshal(data, &parts)
	for _, part := range parts {
		*c += part.Text
	}
	return err
}

func parseRequest(body []byte, at time.Time) (Request, error) {
	var sent struct {
		Model    string
		Effort   string `json:"reasoning_effort"`
		Tools    []struct{ Function struct{ Name string } }
		Messages []struct {
			Role    string
			Content content
		}
	}
	if err := json.Unmarshal(body, &sent); err != nil {
		return Request{}, err
	}
	r := Request{Model: sent.Model, Effort: sent.Effort, Bytes: len(body), At: at}
	for _, tool := range sent.Tools {
		r.Tools = append(r.Tools, tool.Function.Name)
	}
	var system []string
	for _, message := range sent.Messages {
		text := string(message.Content)
		switch message.Role {
		case "system", "developer":
			system = append(system, text)
			continue
		case "assistant":
			r.Turn++
		case "user":
			if name := scriptName.FindStringSubmatch(text); name != nil && r.Script == "" {
				r.Script = name[1]
			}
		}
		r.Messages = append(r.Messages, Message{message.Role, text})
	}
	r.System = strings.Join(system, "\n")
	return r, nil
}
