"""What shows Node.js servers and tools in a repository."""

from reporeins.api.stacks import Containing, Stack

SERVERS = (
    "npm:express",
    "npm:fastify",
    "npm:koa",
    "npm:hono",
    "npm:@nestjs/core",
    "npm:@hapi/hapi",
    "npm:@apollo/server",
    "npm:@adonisjs/core",
)

stack = Stack(
    "node",
    __file__,
    clues=(*SERVERS, Containing("package.json", r'"bin"(?=\s*:\s*["{])'), "npm:@actions/core"),
    areas={"back": SERVERS},
    toolchain="reporeins.api.survey.npm",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
