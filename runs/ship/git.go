package ship

import "context"

func gitCommands() []Command {
	return []Command{
		{Slash: "commit", Words: "commit", Summary: "Commit what is staged, or else every change", Example: `-m "fix: retry on 429"`, Define: defineCommit},
		{Slash: "push", Words: "push", Summary: "Push the current branch", Example: "--dry-run", Define: flagless(onBranch(planPush))},
		{Slash: "ship", Words: "ship", Summary: "Run the project's check, commit and push", Define: defineShip},
		{Slash: "pr", Words: "pr", Summary: "Push the current branch and open a pull request", Example: "--base dev --draft", Define: definePullRequest},
		{Slash: "merge", Words: "merge", Summary: "Merge dev into main, tag the next version, push and publish the release", Example: "--dry-run", Define: defineMerge},
		{Slash: "deploy", Words: "deploy", Summary: "Run the project's deploy command", Define: flagless(planDeploy)},
		{Slash: "rollback", Words: "rollback", Summary: "Revert the last commit or merge with a new commit", Example: `--reason "Breaks the login" --wp 42`, Define: defineRollback},
		{
			Slash: "worktrees", Words: "worktrees", Usage: "[list|sweep]", Summary: "List the repository's worktrees, or remove Pitwall's unused ones",
			Example: "sweep", Most: 1, Choices: []string{"list", "sweep"}, Lists: true, Define: flagless(planWorktrees),
		},
	}
}

// onBranch makes a planner of one that needs a branch at rest.
func onBranch(plan func(context.Context, *checkout) (Plan, error)) Planner {
	return func(ctx context.Context, c *Call) (Plan, error) {
		r, err := c.checkout(ctx)
		if err == nil {
			err = r.atRest()
		}
		if err != nil {
			return Plan{}, err
		}
		return plan(ctx, r)
	}
}
