"""The single tracker of features, bugs and debt, shared by every agent."""
