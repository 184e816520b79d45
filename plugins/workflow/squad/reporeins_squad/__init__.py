"""A squad of agents, their protocols and workflows, and the routing of models."""
