package engine

import (
	"io"
	"slices"

	"pitwall/gitiso"
	"pitwall/runs"
	"pitwall/runs/plan"
	"pitwall/runs/secrets"
)

// refuseSecrets holds a task to what /commit would refuse: nobody reads its commit first, and no hook runs.
func (w *worker) refuseSecrets(c runs.Contract) error {
	dirs := secrets.Above(w.run.Project, runs.Paths(w.run.Edits.Files))
	s := secrets.NewScanner(append(secrets.InEnvFiles(dirs...), secrets.Own(w.caller.Env)...), func() string {
		tip, err := gitiso.ReadTip(w.ctx, w.run.Project, w.caller.Env)
		if err != nil {
			return ""
		}
		example, _ := tip.File(w.ctx, ".env.example")
		return string(example)
	})
	for _, file := range w.run.Edits.Files {
		// A person has approved one that the contract names, or has committed it before.
		if file.Status == "added" && secrets.IsEnvFile(file.Path) && !slices.Contains(c.Task.Files, file.Path) {
			s.Found = append(s.Found, file.Path+" is a .env file")
		}
	}
	// A checklist's own words are committed already.
	if kind := s.Kind(plan.Message(c)); kind != "" && c.Path == "" {
		s.Found = append(s.Found, "the bug's description has "+kind)
	}
	err := s.Patch(func(patch io.Writer) error { return w.Yard.Patch(w.ctx, w.job(), patch, secrets.PatchOptions...) }, func(string) {})
	if err != nil || len(s.Found) == 0 {
		return err
	}
	return refusal(runs.Secret, nil, "Its commit would publish a secret: %s. If that is none, apply the edits and commit them yourself.", runs.Some(s.Found, 12))
}
