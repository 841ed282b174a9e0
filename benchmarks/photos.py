"""How well photographs are read. `docs/photos.md` describes the folder and its labels.

python -m benchmarks.photos FOLDER      labelled photographs
python -m benchmarks.photos --drawn N   drawn games from a seat, on seeds that training did not see
"""

import argparse
import io
import json
import resource
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from PIL import Image

import advisor
from advisor.photo.host import OtherSetError
from tools.scenes.drawing import seat_scene

Labels = dict[str, Any]
ARMS = "line", "up", "down"
ALL_TILES = "Every tile, and none that is not there"
WRONG = "Wrong photographs that mark a doubt"
OTHER_SET = "Larger sets that are refused"
TAKEN = "Double-six sets that are taken for such"


def plain(tiles: list[str]) -> list[str]:
    return ["-".join(sorted(tile.split("-"), reverse=True)) for tile in tiles]


def has_all_and_no_more(read: list[str], wanted: list[str], may_add: int) -> bool:
    found, labelled = Counter(plain(read)), Counter(plain(wanted))
    return not labelled - found and (found - labelled).total() <= may_add


def shape(chain: Labels) -> set[frozenset[str]]:
    """The pairs of tiles that touch, which is the same whatever the arms are called."""
    rows = [chain["line"], *([chain["spinner"], *chain[arm]] for arm in ARMS[1:] if chain[arm])]
    pairs = {frozenset(pair) for row in map(plain, rows) for pair in pairwise(row)}
    return pairs or {frozenset(plain(chain["line"]))}


def judged(photo: bytes, labels: Labels) -> dict[str, bool]:
    """The questions that apply to one photograph, with their answers."""
    try:
        reading = advisor.read_photo(photo)
        read, has_doubts = reading.to_dict(), bool(reading.doubts)
    except OtherSetError:
        return (
            {OTHER_SET: True} if "set" in labels else {ALL_TILES: False, WRONG: True, TAKEN: False}
        )
    except advisor.AdvisorError:
        read, has_doubts = {"tiles": [], "hand": [], "line": [], "up": [], "down": []}, True
    if "set" in labels:
        return {OTHER_SET: False, WRONG: has_doubts}
    # A tile that the labels leave out as partly hidden may be read, if it is marked as doubtful.
    may_add = min(labels.get("partial", 0), sum(bool(tile["doubt"]) for tile in read["tiles"]))
    tiles = [tile["tile"] for tile in read["tiles"]]
    answers = {ALL_TILES: has_all_and_no_more(tiles, labels["tiles"], may_add), TAKEN: True}
    if "hand" in labels:
        answers["The hand"] = has_all_and_no_more(read["hand"], labels["hand"], may_add)
    if "seat" in labels.get("note", ""):
        answers["From a seat: every tile, and the hand"] = all(answers.values())
    if labels.get("legal") and not labels.get("branches"):
        answers["Legal chains without extra branches, joined rightly"] = shape(read) == shape(
            labels
        )
    if all(answers.values()):
        return answers | {"Right photographs that mark no doubt": not has_doubts}
    return answers | {WRONG: has_doubts}


def labelled(folder: Path) -> Iterator[tuple[bytes, Labels]]:
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        labels = json.loads(line)
        yield (folder / labels["file"]).read_bytes(), labels


def drawn(count: int, width: int, highest: int) -> Iterator[tuple[bytes, Labels]]:
    for seed in range(5000, 5000 + count):
        size = width, width * 3 // 4
        scene, table = seat_scene(seed, 1 + seed % 20, 1 + seed % 7, size, highest=highest)
        rows = {name: getattr(table, name) for name in (*ARMS, "hand")}
        labels: Labels = {name: [f"{a}-{b}" for a, b in row] for name, row in rows.items()}
        labels["tiles"] = [tile for name in rows for tile in labels[name]]
        if any(max(piece.halves) > 6 for piece in table.in_play):
            labels["set"] = f"double-{highest}"
        spinner = table.spinner and "-".join(map(str, table.spinner))
        yield scene.jpeg, labels | {"file": f"seed {seed}", "legal": True, "spinner": spinner}


def enlarged(photo: bytes) -> bytes:
    image, file = Image.open(io.BytesIO(photo)), io.BytesIO()
    size = (4000, 3000) if image.width >= image.height else (3000, 4000)
    image.convert("RGB").resize(size).save(file, "JPEG", quality=92)
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("folder", type=Path, nargs="?")
    choice.add_argument("--drawn", type=int)
    parser.add_argument("--width", type=int, default=1600, help="of a drawn game, in pixels")
    parser.add_argument("--highest", type=int, default=6, help="of a drawn set, up to 12")
    given = parser.parse_args()
    games = drawn(given.drawn, given.width, given.highest)
    photos = list(labelled(given.folder) if given.folder else games)
    asked, right = Counter[str](), Counter[str]()
    for photo, labels in photos:
        answers = judged(photo, labels)
        asked.update(answers.keys())
        right.update(question for question, is_so in answers.items() if is_so)
        if failed := [question for question, is_so in answers.items() if not is_so]:
            print(f"{labels['file']} fails: {'; '.join(failed)}")
    for question, count in asked.items():
        print(f"{question}: {right[question]} of {count}")

    readable = [each for each in photos if "set" not in each[1]]
    if readable:
        show_cost(enlarged(max(readable, key=lambda each: len(each[1]["tiles"]))[0]))


def show_cost(photo: bytes) -> None:
    start = time.process_time()
    advisor.read_photo(photo)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"The fullest at 12 megapixels: {seconds:.2f} s of CPU; peak memory {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
