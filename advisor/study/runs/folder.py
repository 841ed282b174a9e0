"""A folder of results that survives being killed at any moment.

Each batch is one Parquet file, which appears whole or not at all. The settings lie beside them
under a name that begins with an underscore, so `pandas.read_parquet(folder)` skips it.

No file of results is ever rewritten. A run that grows keeps its batches, a short last one too,
and numbers the new ones after them, so the settings list every size that it has had.
"""

import hashlib
import json
import logging
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from advisor.analysis.models import engine_version
from advisor.disk import replacing, source_digest
from advisor.display import DataFrame
from advisor.errors import AdvisorError, refusing
from advisor.game import Rules
from advisor.messages import say

FORMAT = 1
SETTINGS = "_settings.json"

_SIZE_KEYS = {"arena": "matches", "openings": "hands"}  # the setting by which each kind can grow
_EARLIER = "earlier sizes"
_STAMP = "stamp"  # a digest of the first settings, which each file of results carries too
_PACKAGE = Path(__file__).parents[2]
_ENGINE = ("core", "game", "records", "analysis", "study")  # the layers that a result depends on

_log = logging.getLogger(__name__)


@cache
def engine_stamp(*more_layers: str) -> str:
    """The release, with digests of its weights and its code. Results mix only where it agrees."""
    code = " ".join(source_digest(_PACKAGE / layer) for layer in (*_ENGINE, *more_layers))
    return f"{engine_version()}.{hashlib.sha256(code.encode()).hexdigest()[:8]}"


def at_home(path: str | Path) -> Path:
    """With a leading ~ as the home folder, since only a shell would have put that in."""
    return Path(os.path.expanduser(path))  # noqa: PTH111, as pathlib's raises for an unknown user


def _read_settings(path: Path) -> dict[str, Any]:
    try:
        settings = json.loads((path / SETTINGS).read_text(encoding="utf-8"))
        is_later = settings["format"] > FORMAT
    except (OSError, ValueError, LookupError, TypeError):
        raise AdvisorError("analysis.study.no-settings", path=path, file=SETTINGS) from None
    if is_later:
        raise AdvisorError("analysis.study.later-release", path=path)
    with suppress(KeyError, TypeError, ValueError):
        sizes = _sizes(settings)
        is_named = settings["kind"] == "openings" and sizes in (["all"], ["shortcut"], ["own"])
        if is_named or sizes == sorted({size for size in sizes if type(size) is int and size > 0}):
            # A setting that is newer than the folder has its default.
            return settings | {"rules": Rules.preset(**settings["rules"]).to_dict()}
    raise AdvisorError("analysis.study.edited", path=path / SETTINGS)


def _sizes(settings: Mapping[str, Any]) -> list[Any]:
    return [*settings.get(_EARLIER, ()), settings[_SIZE_KEYS[settings["kind"]]]]


def _difference(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> str | None:
    for key, value in wanted.items():
        old = stored.get(key)
        if isinstance(old, dict) and isinstance(value, dict) and old != value:
            return _difference(old, value)
        if old != value:
            return f"other {key}" if len(f"{old}{value}") > 200 else f"{key} {old}, not {value}"
    return None


class Folder:
    """The folder of a run that has begun."""

    def __init__(self, path: str | Path) -> None:
        self.path = at_home(path)
        self._stored = _read_settings(self.path)

    @staticmethod
    def for_run(
        path: str | Path, settings: dict[str, Any], own: Mapping[str, Any] = {}
    ) -> "Folder":
        """Open or start a run. A folder with the results of any other, but in size, is refused.

        `own` has further settings, which are stored here and compared by the caller.
        """
        path = at_home(path)
        with refusing("analysis.unwritable.results", path):
            path.mkdir(parents=True, exist_ok=True)
            names = {file.name for file in path.iterdir() if not file.name.startswith(".")}
        if names and SETTINGS not in names:
            raise AdvisorError("commands.run.other-files", path=path)
        stored = _read_settings(path) if names else {}
        if names <= {SETTINGS}:  # there are no results to mix, as when a strategy failed at once
            stored = {"format": FORMAT, **settings, **own, "version": engine_stamp()}
            stamp = hashlib.sha256(json.dumps(stored).encode()).hexdigest()[:12]
            _write_settings(path, stored | {_STAMP: stamp})
        size = _SIZE_KEYS[settings["kind"]]
        if isinstance(stored.get(size), int) and isinstance(settings[size], int):
            stored[size] = settings[size]
        if difference := _difference(stored, settings):
            raise AdvisorError("commands.run.other-settings", path=path, difference=difference)
        return Folder(path)

    @property
    def settings(self) -> dict[str, Any]:
        """They are the same whether or not the run has grown."""
        return {key: value for key, value in self._stored.items() if key not in (_EARLIER, _STAMP)}

    @property
    def sizes(self) -> list[Any]:
        """Each size that the run has had, in order: numbers, or the one name of a set of hands."""
        return _sizes(self._stored)

    @property
    def is_current(self) -> bool:
        """Whether this very engine began it."""
        return self._stored.get("version") == engine_stamp()

    def _check_current(self) -> None:
        if not self.is_current:
            raise AdvisorError("commands.run.other-engine", path=self.path)

    def grow(self, size: int | str) -> None:
        if isinstance(size, int) and size > self.sizes[-1]:
            self._check_current()
            self._stored |= {_SIZE_KEYS[self._stored["kind"]]: size, _EARLIER: self.sizes}
            _write_settings(self.path, self._stored)

    def missing(self, batches: Iterable[int]) -> list[int]:
        """Those that have yet to be made, which only the engine that began the run may do."""
        if found := [batch for batch in batches if not self.has(batch)]:
            self._check_current()
        elif not self.is_current:
            _log.warning(say("commands.notice.other-engine", path=self.path))
        return found

    def _part(self, batch: int) -> Path:
        return self.path / f"part-{batch:06}.parquet"

    def has(self, batch: int) -> bool:
        return self._part(batch).exists()

    def save(self, batch: int, rows: DataFrame) -> None:
        rows.attrs = {_STAMP: self._stored[_STAMP]} if _STAMP in self._stored else {}
        part = self._part(batch)
        with refusing("analysis.unwritable.results", self.path), replacing(part) as file:
            rows.to_parquet(file, index=False, compression="zstd")

    def read(self, batch: int, fits: Callable[[DataFrame], bool]) -> DataFrame:
        """`fits` says whether rows are those of this batch, and not a copy of another's."""
        import pandas as pd

        part = self._part(batch)
        try:
            rows = pd.read_parquet(part)
            is_ours = rows.attrs.pop(_STAMP, None) in (None, self._stored.get(_STAMP))
            if is_ours and fits(rows):
                return rows
            fault = "other-part"
        except (OSError, ValueError, LookupError):
            fault = "damaged-part"
        raise AdvisorError(f"analysis.study.{fault}", path=part)

    def report_strays(self, batches: int) -> None:
        """Warn of Parquet files that are none of the run's `batches`. They are never read."""
        ours = {self._part(batch).name for batch in range(batches)}
        found = {file.name for file in self.path.glob("[!._]*.parquet*")}
        if strays := sorted(found - ours):
            names = ", ".join(strays[:3] + ["..."] * bool(strays[3:]))
            said = say("commands.notice.strays", count=len(strays), path=self.path, names=names)
            _log.warning(said)


def _write_settings(path: Path, settings: Mapping[str, Any]) -> None:
    with refusing("analysis.unwritable.results", path), replacing(path / SETTINGS) as file:
        file.write(json.dumps(settings, indent=2).encode() + b"\n")
