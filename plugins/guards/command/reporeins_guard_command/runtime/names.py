"""What a path is, by its name and where it lies. Paths here have forward slashes."""

from __future__ import annotations

from reporeins_runtime.rulebook import word_set
from reporeins_runtime.shell.model import UNKNOWN
from reporeins_runtime.shell.places import home, whole

GENERATED = word_set(
    """node_modules bower_components __pycache__ __pypackages__ .venv venv .tox .nox .eggs .cache
    .pytest_cache .mypy_cache .ruff_cache .hypothesis .pytype .pyre .ipynb_checkpoints htmlcov .next
    .nuxt .output .svelte-kit .astro .angular .vite .turbo .parcel-cache .docusaurus .expo
    .nyc_output .sass-cache .eslintcache .stylelintcache .pnpm-store .gradle .dart_tool .build
    .terraform .terragrunt-cache .serverless .aws-sam cdk.out .stack-work dist-newstyle .zig-cache
    cmakefiles cmakecache.txt deriveddata .ds_store thumbs.db nohup.out .coverage .benchmarks"""
)
"""Names that only tools create, wherever they are."""

OUTPUT = word_set(
    """build _build builddir dist out output target obj bin coverage cover cache tmp temp .tmp logs
    log site _site public vendor deps pods env generated gen scratch sandbox reports test-results
    test-output playwright-report storybook-static zig-out artifacts wheelhouse debug release"""
)
"""Names that tools usually create. Such a folder is output unless git tracks a file in it."""

WORK = word_set(
    """src source lib app apps packages services components modules pkg cmd internal api server
    client backend frontend test tests spec docs migrations infra config scripts assets"""
)
DATA = word_set("data datasets db database pgdata uploads storage backup backups secrets")
"""Names of what git ignores but no tool can make again."""

LITTER = tuple(
    word_set(
        """.pyc .pyo .o .obj .class .gcda .gcno .log .tmp .temp .bak .orig .rej .swp .swo ~ .pid
    .prof .egg-info .tsbuildinfo .sock .cache"""
    )
)
SOURCE = tuple(
    word_set(
        """.py .js .jsx .ts .tsx .go .rs .java .kt .rb .php .cs .c .h .cpp .swift .vue .sql .md
    .yml .yaml .tf"""
    )
)
SYSTEM = word_set(
    """bin boot dev etc lib lib32 lib64 opt proc sbin srv sys usr var home root users system library
    applications private volumes mnt media windows programdata"""
) | {"program files"}
SYSTEM_FILES = ("/etc/", "/private/etc/", "/boot/", "/bin/", "/sbin/", "/lib/", "/usr/", "/system/")
HOME_CACHES = (
    "/.cache/",
    "/.npm/",
    "/.gradle/caches/",
    "/.m2/repository/",
    "/.cargo/registry/",
    "/go/pkg/mod/",
    "/library/caches/",
    "/library/developer/xcode/deriveddata/",
)
SYSTEM_CACHES = ("/var/cache/", "/var/lib/apt/lists/")
DISKS = tuple(
    "/dev/" + name
    for name in word_set("sd hd vd xvd nvme mmcblk disk rdisk md dm- mapper/ loop root mem")
)


def is_cache(path: str) -> bool:
    starts = (*(home().lower() + cache for cache in HOME_CACHES), *SYSTEM_CACHES)
    lowered = path.lower()
    return (lowered + "/").startswith(starts) and whole(lowered) != home().lower() + "/.cache"


def is_vital(path: str) -> bool:
    """A disk's root, a system folder or a home folder."""
    parts = [part for part in path.lower().split("/") if part]
    if parts and parts[0].endswith(":"):
        parts = parts[1:]
    if not parts or path == home():
        return True
    return parts[0] in SYSTEM and len(parts) <= (2 if parts[0] in ("home", "users") else 1)


def is_generated(path: str) -> bool:
    """It is, or lies in, something that only tools create."""
    return any(
        part in GENERATED or part.endswith(LITTER) or part.startswith((".coverage.", ".venv"))
        for part in (part.strip("*") for part in path.lower().split("/"))
    )


def is_output(path: str) -> bool:
    """It is, or lies in, a folder with the name of build output, such as `build-arm`."""
    parts = path.lower().replace(UNKNOWN, "").split("/")
    return any(
        part.rstrip("*") in OUTPUT
        or part.startswith(("build-", "dist-", "cmake-build-", "bazel-", "tmp", "temp_", "temp-"))
        for part in parts
    )


def named(path: str, names: frozenset[str]) -> bool:
    return not names.isdisjoint(path.lower().split("/"))
