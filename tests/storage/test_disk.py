"""A file that is written over is replaced whole, or left as it was."""

import errno
import os
import stat

import pytest

from advisor.disk import replacing


def fill_the_disk(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    (page := tmp_path / "page.html").write_text("old")
    fill_the_disk(monkeypatch)
    with pytest.raises(OSError) as caught, replacing(page) as file:
        file.write(b"new")
    assert caught.value.errno == errno.ENOSPC
    assert ([*tmp_path.iterdir()], page.read_text()) == ([page], "old")


def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    (page := tmp_path / "page.html").touch(0o600)
    (link := tmp_path / "link.html").symlink_to(page)
    with replacing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), page.read_text()) == (True, "new")
    assert stat.S_IMODE(page.stat().st_mode) == 0o600


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with replacing(pipe) as file:
        file.write(b"new")
    assert (os.read(reader, 9), pipe.is_fifo()) == (b"new", True)
    os.close(reader)
