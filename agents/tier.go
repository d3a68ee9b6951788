package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/joho/godotenv"

	"pitwall/runs"
)

var (
	tiers    = []string{"orchestrator", "execution", "bulk", "trivial"}
	tierLine = regexp.MustCompile(`(?im)^[ \t]*(?:export[ \t]+)?KEYSTONE_(\w+)_MODEL[ \t]*[=:](.*)$`)
)

// TierWish gives the model of the role's tier, from the first .env in the directories that names one.
// Only that variable's lines are parsed, so the file's secrets reach no message and its other lines break nothing.
func (r Role) TierWish(dirs ...string) (runs.Wish, error) {
	if r.Tier == "" || r.Model != "" {
		return runs.Wish{}, nil
	}
	variable := "KEYSTONE_" + strings.ToUpper(r.Tier) + "_MODEL"
	for _, dir := range dirs {
		path := filepath.Join(dir, ".env")
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() { // often a Python environment, or a secret manager's pipe
			continue
		}
		text, err := readText(path, info)
		if err != nil {
			return runs.Wish{}, runs.Errorf(runs.Refused, "%s may set %s, but cannot be read (%v). Mend it.", path, variable, err)
		}
		model := ""
		for _, line := range tierLine.FindAllStringSubmatch(string(text), -1) {
			if !strings.EqualFold(line[1], r.Tier) {
				continue
			}
			values, err := godotenv.Unmarshal(variable + "=" + line[2])
			if err != nil {
				return runs.Wish{}, runs.Errorf(runs.Invalid, "%s in %s cannot be read. Write it as %[1]s=provider/model.", variable, path)
			}
			model = strings.TrimSpace(values[variable])
		}
		if model != "" && model[0] != '#' {
			return runs.Wish{From: fmt.Sprintf("%s in %s", variable, path), Model: model}, nil
		}
	}
	return runs.Wish{}, nil
}
