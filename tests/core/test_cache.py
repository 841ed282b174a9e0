"""A cache of kernels that is damaged, or cannot be written, only means compiling."""

import errno

import pytest
from numba.core.caching import IndexDataCacheFile

from advisor.core import jit


def doubled(number):
    return 2 * number


def is_loaded():
    """Whether a kernel, as a new process would make it, comes from the cache."""
    kernel = jit.kernel(doubled)
    assert kernel(21) == 42
    return bool(kernel.stats.cache_hits)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "CACHE", tmp_path / "cache")
    return jit.CACHE


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_file_that_was_cut_short_is_made_again(cache, suffix, share):
    assert [is_loaded(), is_loaded()] == [False, True]
    (file,) = cache.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[: int(share * file.stat().st_size)])
    assert [is_loaded(), is_loaded()] == [False, True]


def test_a_full_disk_compiles_each_time(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full)
    assert [is_loaded(), is_loaded()] == [False, False]


def test_a_folder_in_a_files_place_compiles_each_time(cache):
    is_loaded()
    (index,) = cache.rglob("*.nbi")
    index.unlink()
    index.mkdir()
    assert [is_loaded(), is_loaded()] == [False, False]
