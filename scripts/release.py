"""`release.py TAG FOLDER` builds every member's wheel and source archive.

The bundle is left out: it has core's name, and a local version that PyPI does not take.
"""

import sys
from pathlib import Path

from bundle import ROOT, members
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder


def build(tag: str, folder: Path) -> list[str]:
    """The files built. It exits unless every member has the tag's version."""
    found = members()
    if others := [name for name, file in found.items() if f"v{file['project']['version']}" != tag]:
        sys.exit(f"These packages do not have the version of {tag}: {', '.join(others)}")
    return [
        file
        for name in found
        for builder in (SdistBuilder(str(ROOT / name)), WheelBuilder(str(ROOT / name)))
        for file in builder.build(directory=str(folder.absolute()), versions=["standard"])
    ]


if __name__ == "__main__":
    print(f"Built {len(build(sys.argv[1], Path(sys.argv[2])))} files.")
