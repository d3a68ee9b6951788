package gitiso

import "context"

// Position is where a checkout stands.
type Position struct {
	GitDir string
	// Branch is empty when HEAD is detached, and Commit before the first one.
	Branch, Commit string
	// Operation is what git is in the middle of, such as "rebase".
	Operation string
}

// PositionOf reads the position of the checkout whose top is root.
func PositionOf(ctx context.Context, root string, env []string) (Position, error) {
	r, err := openRepo(root, env)
	if err != nil {
		return Position{}, err
	}
	head, err := r.head(ctx)
	if err != nil {
		return Position{}, err
	}
	branch, err := r.branch(ctx)
	return Position{r.gitDir, branch, head.Commit, r.operation()}, err
}
