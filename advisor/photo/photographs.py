"""From one or two photographs to a reading."""

import io
from collections.abc import Collection, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.photo import boxes
from advisor.photo.entry import doubted_game, game_of
from advisor.photo.fitting.chain import Chain, halves_of
from advisor.photo.fitting.chances import check_set
from advisor.photo.fitting.table import Table, fit, fit_hand
from advisor.photo.images import PhotoError, Source, open_photo
from advisor.photo.reader import Face, read_faces
from advisor.photo.reading import Corners, PhotoReading, Picture, SeenTile
from advisor.records import read_rules

PICTURE_SIDE = 1000
MARGIN = 4  # around the tiles in a picture, in widths of a tile


@dataclass(frozen=True)
class _Shot:
    image: Image.Image
    scale: float
    faces: list[Face]


def read_photo(
    photo: Source, other: Source | None = None, *, rules: str | Rules = "znif"
) -> PhotoReading:
    """The chain and the hand in a photograph, or in one of each, given as paths or bytes."""
    rules = rules if isinstance(rules, Rules) else read_rules(str(rules))
    shots = _shots([photo] if other is None else [photo, other])
    tables = [fit(shot.faces, shot.image.size, rules.doubles) for shot in shots]
    if other is None:
        return _reading(shots, tables, tables[0].chain, tables[0], rules)
    board = int(len(tables[1].chain.laid) > len(tables[0].chain.laid))
    hand = 1 - board
    tables[hand] = fit_hand(shots[hand].faces, shots[hand].image.size, tables[board].chain_tiles)
    tables[board] = tables[board].without_hand(tables[hand].held)
    return _reading(shots, tables, tables[board].chain, tables[hand], rules)


def read_hand(photo: Source, elsewhere: Set[Tile], rules: Rules) -> PhotoReading:
    """A photograph of a hand, which cannot have the tiles that are known to be `elsewhere`."""
    [shot] = _shots([photo])
    table = fit_hand(shot.faces, shot.image.size, elsewhere)
    return _reading([shot], [table], Chain(), table, rules)


def read_board(photo: Source, held: Collection[Tile], rules: Rules) -> PhotoReading:
    """A photograph of the board, for a hand that is known."""
    [shot] = _shots([photo])
    table = fit(shot.faces, shot.image.size, rules.doubles).without_hand(held)
    if not table.chain.line:
        remedy = "photograph the tiles that have been played, or lay them under Board"
        raise PhotoError("No chain was found in the photo", remedy=remedy)
    return _reading([shot], [table], table.chain, table, rules)


def _shots(sources: list[Source]) -> list[_Shot]:
    """Every file is opened before any is read, so that a bad one is refused at once."""
    names = ["First photo", "Second photo"] if len(sources) > 1 else [""]
    opened, shots = [], []
    for name, source in zip(names, sources, strict=True):
        with _naming(name):
            opened.append(open_photo(source))
    for name, (image, scale) in zip(names, opened, strict=True):
        shots.append(_Shot(image, scale, read_faces(image)))
        with _naming(name):
            check_set(shots[-1].faces)
            if not any(face.odds > 0 for face in shots[-1].faces):
                remedy = "take it from closer, in even light, with the tiles face up"
                raise PhotoError("No tiles were found in the photo", remedy=remedy)
    return shots


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except PhotoError as error:
        if not name:
            raise
        raise type(error)(f"{name}: {error.cause}", remedy=error.remedy) from None


def _reading(
    shots: list[_Shot], tables: list[Table], chain: Chain, hand: Table, rules: Rules
) -> PhotoReading:
    held = hand.held
    tiles = tuple(
        SeenTile(seen.tile, round(seen.confidence, 3), _corners(shot, seen.face), at, seen.doubt)
        for at, (shot, table) in enumerate(zip(shots, tables, strict=True))
        for seen in table.sightings.values()
    )
    line, up, down = (halves_of(row) for row in (chain.line, chain.up, chain.down))
    spinner = Tile.of(*chain.spinner.halves) if chain.spinner else None
    pictures = tuple(map(_picture, shots, tables))
    game = game_of(chain, held, rules)
    reading = PhotoReading(tiles, line, up, down, spinner, held, pictures, game)
    return replace(reading, game=doubted_game(reading))


def _corners(shot: _Shot, face: Face) -> Corners:
    return tuple((x, y) for x, y in (boxes.corners(face.box) * shot.scale).round(1).tolist())


def _picture(shot: _Shot, table: Table) -> Picture:
    faces = [*(seen.face for seen in table.sightings.values()), *table.suspects]
    corners = np.concatenate([boxes.corners(face.box) for face in faces])
    margin = MARGIN * max(boxes.tile_width(face.box) for face in faces)
    left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int).tolist()
    right, bottom = np.minimum(corners.max(axis=0) + margin, shot.image.size).astype(int).tolist()
    part, file = shot.image.crop((left, top, right, bottom)), io.BytesIO()
    part.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
    part.save(file, "JPEG", quality=80)
    x, y, width, height = (side * shot.scale for side in (left, top, right - left, bottom - top))
    suspects = tuple(_corners(shot, face) for face in table.suspects)
    return Picture(file.getvalue(), (x, y, width, height), suspects)
