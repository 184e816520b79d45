"""Runs this project's hooks and commands with nothing installed. Written by `reporeins compile`.

Try `python3 .reporeins/run.py --help`. The code is in `runtime/`, beside this file.
"""

from __future__ import annotations

import marshal
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

HERE = os.path.dirname(os.path.abspath(__file__))
RUNTIME = os.path.join(HERE, "runtime")
CACHE = os.path.join(HERE, "local", "cache", str(sys.implementation.cache_tag))


class Vendored(SourceFileLoader):
    """Imports from `runtime/`. Python's own cache trusts a clock; this one compares the source."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        base = os.path.join(RUNTIME, *name.split("."))
        for file in (base + ".py", os.path.join(base, "__init__.py")):
            if os.path.isfile(file):
                spec = ModuleSpec(name, cls(name, file), origin=file)
                spec.has_location = True
                spec.submodule_search_locations = None if file == base + ".py" else [base]
                return spec
        return None

    def get_code(self, fullname: str) -> CodeType:
        key = (sys.hexversion, self.path, self.get_data(self.path))
        cache = os.path.join(CACHE, fullname)
        try:
            cached: tuple[object, CodeType] = marshal.loads(self.get_data(cache))
            if cached[0] == key:
                return cached[1]
        except (OSError, EOFError, ValueError, TypeError, LookupError):
            pass
        code = compile(key[2], self.path, "exec", dont_inherit=True)
        self.set_data(cache, marshal.dumps((key, code)))
        return code


if __name__ == "__main__":
    sys.meta_path.insert(0, Vendored)
    try:
        from reporeins_runtime.main import main
    except Exception as error:
        cause = f"cannot start ({error!r}). It needs Python 3.9+ and an intact .reporeins/runtime"
        print(f"reporeins {cause}: run `reporeins compile --force`.", file=sys.stderr)
        sys.exit(2 if "before_tool" in sys.argv else 1)  # to a client, 2 means "stop this call"
    sys.exit(main(os.path.dirname(HERE), sys.argv[1:]))
