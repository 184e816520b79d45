"""The only code that changes the user's files: ledger, targets, plan, transaction."""
