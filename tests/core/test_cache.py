"""A cache that is damaged, or cannot be written, only means making the thing again."""

import errno
from gettext import GNUTranslations
from io import BytesIO

import pytest

from advisor import disk, messages


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "CACHE", tmp_path / "cache")
    return disk.CACHE


def is_loaded(depends_on=""):
    made = []
    assert disk.kept("thing", lambda: made.append(1) or b"code" * 50, depends_on) == b"code" * 50
    return not made


def test_it_is_made_once_for_each_thing_that_it_depends_on():
    assert [is_loaded(1), is_loaded(2), is_loaded(1)] == [False, False, True]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:100], lambda data: data.replace(b"code", b"cod!", 1)],
)
def test_a_damaged_file_is_made_again(folder, damage):
    assert [is_loaded(), is_loaded()] == [False, True]
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [is_loaded(), is_loaded()] == [False, True]


def test_on_a_full_disk_it_is_made_each_time_and_nothing_is_left(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert [is_loaded(), is_loaded()] == [False, False]
    assert not list(folder.iterdir())


def test_with_a_folder_in_the_files_place_it_is_made_each_time(folder):
    is_loaded()
    (file,) = folder.iterdir()
    file.unlink()
    file.mkdir()
    assert [is_loaded(), is_loaded()] == [False, False]


def test_a_catalogue_is_compiled_once_and_again_after_an_edit(tmp_path, monkeypatch):
    def said(word):
        (tmp_path / "xx.po").write_text(f'msgid "tile"\nmsgstr "{word}"\n', "utf-8")
        return GNUTranslations(BytesIO(messages.compiled("xx"))).gettext("tile")

    monkeypatch.setattr(messages, "CATALOGUES", tmp_path)
    assert [said("ficha"), said("pedra")] == ["ficha", "pedra"]
    monkeypatch.delattr("babel.messages.pofile.read_po")
    assert said("ficha") == "ficha"
