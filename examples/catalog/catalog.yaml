name: safe-migrations
version: 1.1.0
