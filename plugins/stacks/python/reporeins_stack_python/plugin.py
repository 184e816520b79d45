"""What shows Python in a repository."""

from reporeins.api.stacks import Stack

stack = Stack(
    "python",
    __file__,
    clues=("pyproject.toml", "setup.py", "Pipfile", "requirements*.txt", "__init__.py", "./*.py"),
    areas={
        "back": (
            "pypi:fastapi",
            "pypi:django",
            "pypi:flask",
            "pypi:starlette",
            "pypi:litestar",
            "pypi:sanic",
            "pypi:quart",
            "pypi:falcon",
            "pypi:tornado",
            "pypi:celery",
        )
    },
    toolchain="reporeins_stack_python.toolchain",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
