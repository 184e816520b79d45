name: safe-migrations
version: 1.0.0
