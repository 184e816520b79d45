"""The stack of Azure Cosmos DB."""
