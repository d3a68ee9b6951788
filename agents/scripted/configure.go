package scripted

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"pitwall/runs"
)

// Provider is the name under which pi knows the model.
const Provider = "scripted"

// Dollars for a million tokens.
const (
	inputPrice      = 3
	outputPrice     = 15
	cacheReadPrice  = 0.3
	cacheWritePrice = 3.75
)

type object = map[string]any

func priced(u runs.Usage) runs.Usage {
	u.Cost = (float64(u.Input)*inputPrice + float64(u.Output)*outputPrice +
		float64(u.CacheRead)*cacheReadPrice + float64(u.CacheWrite)*cacheWritePrice) / 1e6
	return u
}

// Configure makes this the only provider in a scratch agent directory, with the models "main"
// (the default), "small" and "plain" (which does not reason). Other settings there stay.
func (m *Model) Configure(agentDir string) error {
	var models []object
	for _, id := range []string{"main", "small", "plain"} {
		models = append(models, object{
			"id": id, "reasoning": id != "plain", "contextWindow": 200_000,
			"cost": object{"input": inputPrice, "output": outputPrice, "cacheRead": cacheReadPrice, "cacheWrite": cacheWritePrice},
		})
	}
	provider := object{"baseUrl": m.url, "api": "openai-completions", "apiKey": "none", "models": models}
	err := errors.Join(
		os.MkdirAll(agentDir, 0o700),
		setKeys(filepath.Join(agentDir, "models.json"), object{"providers": object{Provider: provider}}),
		setKeys(filepath.Join(agentDir, "settings.json"), object{"defaultProvider": Provider, "defaultModel": "main"}),
		// Otherwise pi makes it as it starts, and the server takes that for a login and starts pi again.
		setKeys(filepath.Join(agentDir, "auth.json"), nil),
	)
	if err != nil {
		return fmt.Errorf("configure pi for the scripted model: %w", err)
	}
	return nil
}

func setKeys(path string, keys object) error {
	content := object{}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &content)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", path, err)
	}
	maps.Copy(content, keys)
	if data, err = json.MarshalIndent(content, "", "  "); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}
