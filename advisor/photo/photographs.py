"""From one or two photographs to a reading."""

from collections.abc import Callable, Collection, Coroutine, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from advisor.game import SET, Rules, Tile
from advisor.photo import boxes, runtime
from advisor.photo.entry import doubted_game, game_of
from advisor.photo.fitting.chances import check_set
from advisor.photo.fitting.table import Table, fit, fit_hand
from advisor.photo.host import Photo, PhotoError, Run, Source
from advisor.photo.reader import Face, read_faces
from advisor.photo.reading import Corners, PhotoReading, Picture, SeenTile
from advisor.records import read_rules

PICTURE_SIDE = 1000
MARGIN = 4  # around the tiles in a picture, in widths of a tile

Read = Callable[[Photo, Run], Coroutine[None, None, PhotoReading]]


def read_photo(
    photo: Source, other: Source | None = None, *, rules: str | Rules = "znif"
) -> PhotoReading:
    """The chain and the hand in a photograph, or in one of each, given as paths or bytes."""
    rules = rules if isinstance(rules, Rules) else read_rules(str(rules))
    photos = _opened([photo] if other is None else [photo, other])
    return _finished(position_in(photos[0], runtime.run, rules, *photos[1:]))


def read_with(read: Read, photo: Source) -> PhotoReading:
    """On a computer, as by `hand_in` or `board_in`."""
    return _finished(read(_opened([photo])[0], runtime.run))


def _opened(sources: list[Source]) -> list[Photo]:
    """Every file is opened before any is read, so that a bad one is refused at once."""
    from advisor.photo.images import open_photo  # a browser has no Pillow

    photos: list[Photo] = []
    for index, source in enumerate(sources):
        with _naming(index, len(sources)):
            photos.append(open_photo(source))
    return photos


def _finished(reading: Coroutine[None, None, PhotoReading]) -> PhotoReading:
    """On a computer nothing waits, so no event loop is needed. A notebook would refuse a second."""
    try:
        while True:
            reading.send(None)
    except StopIteration as end:
        return end.value


async def position_in(photo: Photo, run: Run, rules: Rules, *others: Photo) -> PhotoReading:
    """The chain and the hand in one photograph, or in one of each."""
    faces = await _faces(photos := (photo, *others), run)
    tables = [fit(faces[index], each.size, rules.doubles) for index, each in enumerate(photos)]
    if others:
        board, hand = (1, 0) if len(tables[1].chain.laid) > len(tables[0].chain.laid) else (0, 1)
        laid = {Tile.of(*each.halves) for each in tables[board].chain.laid}
        tables[hand] = fit_hand(faces[hand], photos[hand].size, laid)
        tables[board] = tables[board].without_hand(tables[hand].held)
    return await _reading(photos, tables, rules)


async def hand_in(photo: Photo, run: Run, elsewhere: Set[Tile], rules: Rules) -> PhotoReading:
    """A photograph of a hand, which cannot have the tiles that are known to be `elsewhere`."""
    [faces] = await _faces([photo], run)
    table = fit_hand(faces, photo.size, {*SET} - {*rules.tiles} | {*elsewhere})
    return await _reading([photo], [table], rules)


async def board_in(photo: Photo, run: Run, held: Collection[Tile], rules: Rules) -> PhotoReading:
    """A photograph of the board, for a hand that is known."""
    [faces] = await _faces([photo], run)
    table = fit(faces, photo.size, rules.doubles).without_hand(held)
    if not table.chain.line:
        raise PhotoError("photo.no-chain")
    return await _reading([photo], [table], rules)


async def _faces(photos: Sequence[Photo], run: Run) -> list[list[Face]]:
    found = []
    for index, photo in enumerate(photos):
        found.append(faces := await read_faces(photo, run))
        with _naming(index, len(photos)):
            check_set(faces)
            if not any(face.odds > 0 for face in faces):
                raise PhotoError("photo.no-tiles")
    return found


@contextmanager
def _naming(index: int, count: int) -> Iterator[None]:
    try:
        yield
    except PhotoError as error:
        if count == 1:
            raise
        id = "photo.second" if index else "photo.first"
        raise type(error)(id, remedy=error.remedy, cause=error.cause) from None


async def _reading(photos: Sequence[Photo], tables: list[Table], rules: Rules) -> PhotoReading:
    """At most one of the tables has a chain, and one a hand."""
    chain = max((table.chain for table in tables), key=lambda chain: len(chain.laid))
    held = tuple(tile for table in tables for tile in table.held)
    tiles = tuple(
        SeenTile(seen.tile, round(seen.confidence, 3), _corners(photo, seen.face), at, seen.doubt)
        for at, (photo, table) in enumerate(zip(photos, tables, strict=True))
        for seen in table.sightings.values()
    )
    pictures = tuple([await _picture(*each) for each in zip(photos, tables, strict=True)])
    (line, spinner, up, down), game = chain.as_entered, game_of(chain, held, rules)
    reading = PhotoReading(tiles, line, up, down, spinner, held, pictures, game)
    return replace(reading, game=doubted_game(reading))


def _corners(photo: Photo, face: Face) -> Corners:
    return tuple((x, y) for x, y in (boxes.corners(face.box) * photo.scale).round(1).tolist())


async def _picture(photo: Photo, table: Table) -> Picture:
    faces = [*(seen.face for seen in table.sightings.values()), *table.suspects]
    corners = np.concatenate([boxes.corners(face.box) for face in faces])
    margin = MARGIN * max(boxes.tile_width(face.box) for face in faces)
    left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int).tolist()
    right, bottom = np.minimum(corners.max(axis=0) + margin, photo.size).astype(int).tolist()
    jpeg = await photo.jpeg((left, top, right, bottom), PICTURE_SIDE)
    x, y, width, height = (side * photo.scale for side in (left, top, right - left, bottom - top))
    suspects = tuple(_corners(photo, face) for face in table.suspects)
    return Picture(jpeg, (x, y, width, height), suspects)
