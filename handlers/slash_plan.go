package handlers

import "context"

// runPlan is /run-plan.
func (t talk) runPlan(context.Context) error { return nil }

// squash is /skill:squash.
func (t talk) squash(context.Context) error { return nil }
