"""A board that is given by its open ends, and the checks on it."""

from collections import Counter
from dataclasses import replace

from advisor.errors import AmbiguousError, IllegalError, NotationError
from advisor.game import Arm, Rules, Tile, mask_of
from advisor.game.dealing import joining_sets
from advisor.game.layout import ARMS, DOUBLE, EMPTY, PLAIN, SPINNER, Layout, Tip
from advisor.messages import say
from advisor.records.snapshot import End, Ends
from advisor.text.grammar import listed


def completed(given: Ends) -> Ends:
    """Without empty arms after the last end. A side of the line with no end shows the spinner."""
    ends: list[End] = [*given.ends]
    while ends and ends[-1] is None:
        ends.pop()
    if given.spinner and given.spinner not in ends and len(ends) <= 2:
        ends = [given.spinner if end is None else end for end in map(given.at, ARMS[:2])]
    return given._replace(ends=tuple(ends))


def layout_of_ends(given: Ends, rules: Rules, hand: tuple[Tile, ...], guessed: int) -> Layout:
    """The board, on which `guessed` tiles lie beside those entered."""
    given = completed(given)
    if rules.doubles == "branching":
        layout = _bag(given, guessed)
    elif isinstance(lone := given.at("L"), Tile) and given.ends[1:] in ((), (lone,)):
        if len(given.tiles) + guessed != 1:
            raise IllegalError("replay.ends.lone-double", tile=lone)
        layout = replace(Layout.empty(rules.mode).place(lone, "", lone.high), line=())
    else:
        layout = _arms(given, rules, guessed)
    _check_tiles_make_ends(layout, given.tiles, {*rules.tiles} - given.tiles - {*hand}, guessed)
    return layout


def _bag(given: Ends, guessed: int) -> Layout:
    numbers = tuple(end for end in given.ends if isinstance(end, int))
    if len(numbers) != len(given.ends):
        raise NotationError("replay.ends.not-numbers")
    # Every double but a led one adds two ends.
    doubles, branches = sum(tile.is_double for tile in given.tiles), len(numbers) // 2 - 1
    most = min(doubles + guessed, len(given.tiles) + guessed - 1, 7)
    if len(numbers) % 2 or not max(doubles - 1, 0) <= branches <= most:
        raise IllegalError("replay.ends.branches", count=len(numbers))
    for number in set(numbers):
        if numbers.count(number) > 8:
            raise IllegalError("replay.ends.too-many", number=number)
    return Layout.of_bag(numbers)


def _arms(given: Ends, rules: Rules, guessed: int) -> Layout:
    ends, most = given.ends, 4 if rules.doubles == "spinner" else 2
    if not 2 <= len(ends) <= most or None in ends[:2]:
        raise IllegalError("replay.ends.not-four" if most == 4 else "replay.ends.not-two")
    for double, times in Counter(end for end in ends if isinstance(end, Tile)).items():
        if times > 1:
            raise IllegalError("replay.ends.twice", tile=double)
    spinner = given.spinner or (_spinner(given, guessed) if most == 4 else None)
    if (spinner in ends[2:] and spinner) or (spinner in ends[:2] and len(ends) > 2):
        raise IllegalError("replay.ends.spinner-is-end", tile=spinner)
    tips: dict[Arm, Tip] = {}
    is_crossed = spinner and spinner not in ends
    for arm, end in zip(ARMS if is_crossed else ARMS[:2], (*ends, None, None), strict=False):
        if isinstance(end, Tile):
            tips[arm] = Tip(SPINNER if end == spinner else DOUBLE, end.high)
        elif end is not None:
            tips[arm] = Tip(PLAIN, end)
        elif spinner:
            tips[arm] = Tip(EMPTY, spinner.high)
    return Layout.of_tips(rules.mode, tips, spinner)


def _spinner(given: Ends, guessed: int) -> Tile | None:
    """Work out a spinner that was not named. Raises if there is more than one candidate."""
    doubles = sorted((tile for tile in given.tiles if tile.is_double), reverse=True)
    is_crossed = len(given.ends) > 2
    if not doubles and not is_crossed:
        return None
    candidates = [double for double in doubles if not (is_crossed and double in given.ends)]
    if len(candidates) == 1 and (not guessed or candidates[0] in given.ends):
        return candidates[0]
    choices = [*candidates, *([say("replay.ends.other-double")] if guessed else [])]
    if not choices:
        raise IllegalError("replay.ends.no-spinner")
    raise AmbiguousError("replay.ends.which-spinner", tiles=listed(choices, "or"))


def _check_tiles_make_ends(
    layout: Layout, entered: frozenset[Tile], unseen: set[Tile], guessed: int
) -> None:
    if len(joining_sets(layout, mask_of(entered), mask_of(unseen), guessed)):
        return
    count = len(entered) + guessed
    arms = [tip.number for tip in layout.tips.values() if tip.kind != EMPTY]
    needed = Counter(arms or layout.bag)
    if layout.spinner and "U" in layout.tips:
        needed[layout.spinner.high] += 2 + len(arms)  # its own halves, and one to begin each arm
    for number, times in needed.items():
        halves = sum(tile.count(number) for tile in entered)
        if times > halves + min(sum(tile.count(number) for tile in unseen), 2 * guessed):
            raise IllegalError("replay.ends.too-few", count=count, number=number)
    raise IllegalError("replay.ends.impossible", count=count)
