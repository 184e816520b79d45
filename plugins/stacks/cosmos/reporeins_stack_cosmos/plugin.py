"""What shows Azure Cosmos DB in a repository."""

from reporeins.api.stacks import Containing, Stack

CLIENTS = (
    "npm:@azure/cosmos",
    "pypi:azure-cosmos",
    "nuget:microsoft.azure.cosmos",
    "nuget:microsoft.entityframeworkcore.cosmos",
    "maven:com.azure:azure-cosmos",
    "maven:com.azure:azure-spring-data-cosmos",
    "golang:github.com/azure/azure-sdk-for-go/sdk/data/azcosmos",
    "cargo:azure_data_cosmos",
)

stack = Stack(
    "cosmos",
    __file__,
    clues=(
        *CLIENTS,
        Containing("*.bicep", r"Microsoft\.DocumentDB/databaseAccounts"),
        Containing("*.tf", r"azurerm_cosmosdb_sql_\w+"),
    ),
    areas={"back": CLIENTS},
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
