# Installs the programs that tests use beside the real clients, and says where they are.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/reporeins-tools

conda_tool() {
    local name=$1
    shift
    [ -d "$tools/$name/bin" ] || micromamba create --quiet --yes --prefix "$tools/$name" \
        --override-channels --channel conda-forge "$@"
}

# The vendored runtime runs on the oldest and the newest Python.
conda_tool python3.9 python=3.9 actionlint
conda_tool python3.15 python=3.15
# OpenCode loads no skill without ripgrep.
conda_tool search ripgrep
export PATH=$PATH:$tools/search/bin
export REPOREINS_PYTHONS=$tools/python3.9/bin/python:$tools/python3.15/bin/python
export REPOREINS_ACTIONLINT=$tools/python3.9/bin/actionlint

# The dashboard's page is tested in a browser.
if ! command -v chromium >/dev/null && command -v apt-get >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes \
        --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
