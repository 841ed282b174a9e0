"""From a file, bytes or text to a position, with its first problem and its warnings."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from math import inf
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from advisor.errors import AdvisorError, NotationError
from advisor.game import SETTINGS, Position, read_plays
from advisor.messages import say
from advisor.records.cures import with_cures
from advisor.records.game import Game
from advisor.records.positions import as_first_round
from advisor.records.reading.keys import Record
from advisor.records.reading.reader import record_and_game
from advisor.records.reading.sorting import heading_of
from advisor.records.reading.statements import statements_in
from advisor.records.replay.rounds import last_position, replay
from advisor.records.writer import write
from advisor.text.grammar import quoted
from advisor.text.samples import sample_text

MAX_BYTES = 1_000_000
_MOST_WARNINGS = 5  # on titles and comments

# A record is mostly digits and punctuation, which the library would reject as noise, so there is
# no threshold. cp1256 has a character for every byte, so some encoding always fits.
_UNICODE = [f"utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")]
_ENCODINGS = ["utf_8", *_UNICODE, "cp1252", "cp1255", "cp1256"]
_FAULTS: dict[type, str] = {FileNotFoundError: "missing", PermissionError: "forbidden"}
_FILE_NAME = re.compile(r"(?:[a-z]:)?[^:=#\n]{1,250}\.[a-z]{2,5}", re.IGNORECASE)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise NotationError("reading.file.too-large")


def decode(data: bytes) -> str:
    """The text of a record saved as UTF-8, UTF-16 or in a Windows code page."""
    _check_size(len(data))
    if b"\0" not in data:  # what is valid UTF-8 is not guessed at, as one short name can mislead
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes  # slow to import

    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf).best())
    if "\0" in text:
        raise NotationError("reading.file.not-text")
    return text


class Examined(NamedTuple):
    """A text, read and replayed."""

    game: Game
    problem: AdvisorError | None  # the first, with its line, but without its cures
    warnings: tuple[str, ...]  # on the text; the position has its own as well
    keys: frozenset[str]  # that the text has

    @property
    def position(self) -> Position:
        """The one at its end. Raises any problem, with its cures, which are slow to find."""
        if self.problem:
            raise with_cures(self.problem, self.game, self.keys)
        position = last_position(self.game)
        assert position
        return replace(position, warnings=position.warnings + self.warnings)


def parse(text: str | bytes) -> Position:
    """The position at the end of a record. Its `earlier` has the match's previous rounds."""
    return examine(text).position


def load(path: str | PathLike[str]) -> Position:
    """The position in a record file."""
    return parse(bytes_of(path))


def examine(text: str | bytes, is_saved: bool = False) -> Examined:
    """Typed text that seems to state more than was read is refused.

    A saved game must keep its meaning, so it gets warnings instead. A download is known by its
    form, but a link can hold any text, and needs `is_saved`.
    """
    if isinstance(text, bytes | bytearray):
        text = decode(bytes(text))
    elif isinstance(text, str):
        _check_size(len(text[: MAX_BYTES + 1].encode(errors="replace")))
        if _FILE_NAME.fullmatch(text.strip()):
            raise NotationError("reading.file.name", path=quoted(text.strip(), longest=200))
    else:
        raise NotationError("commands.record.not-text", type=type(text).__name__)
    record, game = record_and_game(text)
    is_saved = is_saved or _is_download(text, game)
    game, warnings = _with_first_round(game, is_saved)
    problem = _problem(game, record)
    for error in statements_in(record, game.rules, last_position(game)):
        may_explain_problem = error.key in ("rules", *SETTINGS)
        if not is_saved and (may_explain_problem or not problem):
            raise error
        warnings.append(str(error))
    warnings = warnings[:_MOST_WARNINGS] + heading_of(record, game.rules)[1]
    return Examined(game, problem, tuple(warnings), record.keys)


def _is_download(text: str, game: Game) -> bool:
    """Whether it ends in a download's stamp, or is spelled out just as a saved game is."""
    text, first = text.lstrip("\ufeff").strip(), game.rounds[0]
    is_spelled_out = bool(first.snapshot or not (first.stated.has_no_leader or first.stated.score))
    is_stamped = text.splitlines()[-1].startswith("# znif {")
    return is_stamped or (is_spelled_out and text.split() == write(game).split())


def _with_first_round(game: Game, is_saved: bool) -> tuple[Game, list[str]]:
    """Taken as round 1 only if the score is given. With a sentence on what holds, or would."""
    entry = game.rounds[0]
    if not (first := as_first_round(game)):
        return game, []
    tile = max(entry.hand, key=game.rules.lead_rank, default=None)
    if (entry.score or entry.stated.score) and not (is_saved or entry.stated.turn):
        return first, [] if entry.plays else [say("reading.warning.first-round", tile=tile)]
    said = say("reading.warning.maybe-first-round", tile=tile)
    return game, [said] if tile == game.rules.opening_tile and not entry.plays else []


def _problem(game: Game, record: Record) -> AdvisorError | None:
    *before, last = replay(game)
    is_only_begun = not (last.entry.hand or last.entry.plays or game.rounds[len(before) + 1 :])
    if not last.problem or (before and before[-1].is_over and is_only_begun):
        return None
    error, section = copy(last.problem), record.sections[len(before)]
    if error.play is not None:
        plays = section.items(last.entry.plays_key, lambda text: read_plays(text, game.rules))
        error.key, _, error.line = plays[error.play][1]
    section.locate(error)
    return error


def bytes_of(path: str | PathLike[str]) -> bytes:
    """No more of a file than a record can be."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        is_folder = os.path.isdir(path)  # noqa: PTH112  # unlike `Path.is_dir`, it never raises
        fault = "folder" if is_folder else _FAULTS.get(type(error), "unreadable")
        raise AdvisorError(f"reading.file.fault.{fault}", path=quoted(path, 200)) from None


def record_files(paths: Iterable[str | PathLike[str]]) -> Iterator[Path]:
    """The paths, with each folder's `.txt` files in its place, in order of name."""
    for path in map(Path, paths):
        if not path.is_dir():
            yield path
        elif files := sorted(path.glob("[!.]*.[tT][xX][tT]")):
            yield from files
        else:
            raise AdvisorError("reading.file.no-records", path=quoted(path, 200))


def sample(name: str) -> Position:
    """A sample position by name, such as "tempting-score"."""
    return parse(sample_text(name))
