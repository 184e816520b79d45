"""A bounded loop over the backlog, and worktrees for independent slices of it."""
