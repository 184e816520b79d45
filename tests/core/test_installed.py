"""Our reading of entry points agrees with the standard library's."""

from importlib import metadata

from reporeins import installed

POINTS = """\
[console_scripts]
house = house:main

[reporeins]
# old = house.old
house = house.plugin
garden=house.plugin : Garden.hooks [extra]

[reporeins.other]
shed = house.shed
"""


def test_entry_points_are_those_of_importlib(tmp_path, monkeypatch):
    for folder, file, text in (
        ("late/house_rules-1.dist-info", "METADATA", "[reporeins]\nshadowed = house\n"),
        ("early/House_Rules-2.dist-info", "METADATA", POINTS.replace("\n", "\r\n")),
        ("egg/yard.egg-info", "PKG-INFO", "[reporeins]\nyard = yard"),
    ):
        info = tmp_path / folder
        info.mkdir(parents=True)
        name = info.stem.partition("-")[0]
        (info / file).write_text(f"Name: {name}\nVersion: 2\n\nName: in the description\n")
        (info / "entry_points.txt").write_bytes(text.encode())
        monkeypatch.syspath_prepend(info.parent)
    ours = installed.entry_points.__wrapped__()
    monkeypatch.setattr(installed, "entry_points", lambda: ours)
    theirs = metadata.entry_points(group="reporeins")
    assert {"house", "garden", "yard", "claude"} <= ours.keys() == theirs.names
    for point in theirs:
        assert ours[point.name].target == ":".join(filter(None, (point.module, point.attr)))
        version = point.dist.version.removesuffix("+all")
        assert installed.distribution(point.name) == (point.dist.name, version)
