"""The `reporeins` program, and `python -m reporeins`."""

import gc
import os
import sys


def _restart_in_utf8() -> None:
    """Names in a repository are UTF-8 whatever the locale, or clones would compile differently."""
    arguments = [
        os.fsencode(word) if os.path.lexists(word) else word.encode("utf-8", "surrogateescape")
        for word in sys.orig_argv[1:]
    ]
    os.execv(sys.executable, [os.fsencode(sys.executable), b"-Xutf8", *arguments])


def run() -> None:
    if (
        os.name == "posix"
        and sys.getfilesystemencoding() != "utf-8"
        and "utf8" not in sys._xoptions
    ):
        _restart_in_utf8()
    # A run makes many objects and few cycles: collecting as often as usual costs a tenth of it.
    gc.set_threshold(500_000)
    from reporeins.cli.main import main

    try:
        main(prog_name="reporeins")
    finally:
        gc.freeze()  # spares the full collections at exit


if __name__ == "__main__":
    run()
