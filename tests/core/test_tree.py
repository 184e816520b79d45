"""A file that changes between being located and being read."""

import pytest

from reporeins.api.tree import Tree


@pytest.mark.parametrize("later", [b"", b"1", b"1234", b"12345" * 9, None])
def test_it_is_read_as_it_is_then(tmp_path, later):
    file, tree = tmp_path / "file", Tree(tmp_path)
    file.write_bytes(b"123")
    assert tree.locate("file") == "file"
    if later is None:
        file.unlink()
    else:
        file.write_bytes(later)
    assert tree.read("file") == later
