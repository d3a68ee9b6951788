package agents

import (
	"fmt"
	"path/filepath"
	"strings"

	"pitwall/runs"
	"pitwall/runs/dotenv"
)

var tiers = []string{"orchestrator", "execution", "bulk", "trivial"}

// TierWish gives the model of the role's tier, from the first .env in the directories that names one.
func (r Role) TierWish(dirs ...string) (runs.Wish, error) {
	if r.Tier == "" || r.Model != "" {
		return runs.Wish{}, nil
	}
	variable := "KEYSTONE_" + strings.ToUpper(r.Tier) + "_MODEL"
	for _, dir := range dirs {
		file, err := dotenv.Read(filepath.Join(dir, ".env"))
		if err != nil {
			return runs.Wish{}, err
		}
		model, err := file.Get(variable)
		if err != nil {
			return runs.Wish{}, err
		}
		if model != "" {
			return runs.Wish{From: fmt.Sprintf("%s in %s", variable, file.Path), Model: model}, nil
		}
	}
	return runs.Wish{}, nil
}
