"""The result of reading photographs."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from advisor.display import Displayed
from advisor.game import Position, Tile, json_of
from advisor.photo.fitting.table import Doubt
from advisor.records import Game, Row, parse, write_row
from advisor.text.grammar import counted

Corners = tuple[tuple[float, float], ...]  # four points, in the pixels of the upright photograph


class SeenTile(NamedTuple):
    tile: Tile
    confidence: float
    corners: Corners
    photo: int  # 0, or 1 in the second photograph
    doubt: Doubt | None


@dataclass(frozen=True)
class Picture:
    """A small copy of the part of a photograph that has the tiles."""

    jpeg: bytes = field(repr=False)
    region: tuple[float, float, float, float]  # left, top, width and height in the photograph
    suspects: tuple[Corners, ...]  # what may be tiles, but was left out


@dataclass(frozen=True, repr=False)
class PhotoReading(Displayed, view="photo:photo_blocks"):
    """The tiles in one or two photographs, and the game that they show."""

    tiles: tuple[SeenTile, ...]
    line: Row
    up: Row
    down: Row
    spinner: Tile | None
    hand: tuple[Tile, ...]
    pictures: tuple[Picture, ...]
    game: Game

    @property
    def position(self) -> Position:
        """Raises if the photographs show no legal chain and hand."""
        return parse(self.to_text())

    @property
    def doubts(self) -> tuple[str, ...]:
        """What to check against the table, as sentences."""
        from advisor.views.results.photo import doubt_sentences

        return doubt_sentences(self)

    def to_text(self) -> str:
        """A record, with the doubts and whatever is missing as comments."""
        return f"{self}\n"

    def to_dict(self) -> dict[str, Any]:
        text = self.to_text()
        rows = {name: write_row(getattr(self, name)).split() for name in ("line", "up", "down")}
        return json_of(self, "tiles", **rows) | json_of(self, "spinner hand doubts", record=text)

    def __repr__(self) -> str:
        return f"<PhotoReading {counted(len(self.tiles), 'tile')}, {len(self.hand)} in hand>"
