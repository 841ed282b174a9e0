import shutil

import pytest

from advisor.study.runs import folder as folders


@pytest.fixture
def change_engine(tmp_path, monkeypatch):
    """A function that adds a line to one file, in a copy of the package that stands for it."""
    copy = shutil.copytree(
        folders._PACKAGE, tmp_path / "advisor", ignore=lambda _, names: {"shipped"} & {*names}
    )
    monkeypatch.setattr(folders, "_PACKAGE", copy)

    def change(file):
        with (copy / file).open("a") as source:
            source.write("CHANGED = True\n")
        folders.engine_stamp.cache_clear()

    yield change
    folders.engine_stamp.cache_clear()
