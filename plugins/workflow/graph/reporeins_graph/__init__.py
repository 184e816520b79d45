"""How files, modules, decisions, features and debt relate, and a codemap from it."""
