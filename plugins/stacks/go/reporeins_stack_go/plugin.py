"""What shows Go in a repository."""

from reporeins.api.stacks import Containing, Stack

stack = Stack(
    "go",
    __file__,
    clues=("go.mod", "go.work"),
    areas={
        "back": (
            "golang:github.com/gin-gonic/gin",
            "golang:github.com/labstack/echo*",
            "golang:github.com/go-chi/chi*",
            "golang:github.com/gofiber/fiber*",
            "golang:github.com/gorilla/mux",
            "golang:github.com/jackc/pgx*",
            "golang:gorm.io/gorm",
            "golang:connectrpc.com/connect",
            Containing("main.go", r"\bListenAndServe\w*|grpc\.NewServer"),
        )
    },
    toolchain="reporeins_stack_go.toolchain",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
