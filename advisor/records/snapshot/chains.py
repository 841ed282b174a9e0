"""A board given as it lies: `line`, `up` and `down`, or four arms from the spinner."""

import re
from itertools import product

from advisor.errors import AmbiguousError, IllegalError
from advisor.game.layout import Chain, Layout
from advisor.game.moves import Arm
from advisor.game.notation import Halves
from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.records.sections import Entry, Section
from advisor.records.values import halves_under, spinner_of
from advisor.text.grammar import listed

Written = list[tuple[Halves, Entry]]

_ARMS = ("left", "right", "up", "down")


def layout_of_chains(section: Section, rules: Rules) -> Layout:
    """An arm is read from the spinner outward, or towards it if only that fits."""
    written = {key: halves_under(section, key) for key in ("line", *_ARMS)}
    named, refusals = spinner_of(section, rules) or _marked_spinner(section, rules), []
    for steps in product((1, -1), repeat=len(_ARMS)):
        turned = {key: written[key][::step] for key, step in zip(_ARMS, steps, strict=True)}
        try:
            return _layout(written | turned, named, rules)
        except IllegalError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _marked_spinner(section: Section, rules: Rules) -> Tile | None:
    """The one double of the line that stands in braces."""
    marked = re.findall("{([0-6]).?([0-6])}", " ".join(e.text for e in section.given("line")))
    is_marked = rules.doubles == "spinner" and len(marked) == 1 and len(set(marked[0])) == 1
    return Tile(*map(int, marked[0])) if is_marked else None


def _layout(written: dict[str, Written], named: Tile | None, rules: Rules) -> Layout:
    if written["line"] and rules.doubles == "branching":
        raise IllegalError(
            "A branching board has no line", remedy="give its 'ends' instead", key="line"
        )
    line = _line(written["line"])
    if named and (written["left"] or written["right"]):
        left, right = (_chain(written[key], named.high) for key in ("left", "right"))
        line = (*((outer, inner) for inner, outer in reversed(left)), named, *right)
    spinner = _spinner(line, named, written, rules)
    up, down = (_chain(written[key], spinner.high) if spinner else () for key in ("up", "down"))
    return laid_out(rules, line, up, down, spinner)


def laid_out(rules: Rules, line: Chain, up: Chain, down: Chain, spinner: Tile | None) -> Layout:
    """The board of chains whose tiles are known to match."""
    layout = Layout.empty(rules.mode)
    if not line:
        return layout
    # Laid outward from the spinner, which makes it the first double.
    first = line.index(spinner) if spinner else 0
    layout = layout.place(Tile.of(*line[first]), "", line[first][0])
    left = tuple((b, a) for a, b in reversed(line[:first]))
    arms: dict[Arm, Chain] = {"L": left, "R": line[first + 1 :], "U": up, "D": down}
    for arm, chain in arms.items():
        for halves in chain:
            layout = layout.place(Tile.of(*halves), arm, halves[0])
    return layout


def _chain(written: Written, number: int) -> Chain:
    """The tiles turned so that each touches the last, starting from `number`."""
    chain = []
    for halves, entry in written:
        if number not in halves:
            raise IllegalError(
                f"{halves[0]}-{halves[1]} does not match the {number} before it",
                entry.line,
                entry.key,
                remedy="check the order, and look for a missing tile",
            )
        chain.append((number, sum(halves) - number))
        number = chain[-1][1]
    return tuple(chain)


def _line(written: Written) -> Chain:
    if not written:
        return ()
    left, right = written[0][0]
    turned = len(written) > 1 and right not in written[1][0] and left in written[1][0]
    return _chain(written, right if turned else left)


def _spinner(
    line: Chain, named: Tile | None, written: dict[str, Written], rules: Rules
) -> Tile | None:
    doubles = [Tile(*halves) for halves in line if halves[0] == halves[1]]
    if rules.doubles != "spinner":
        doubles = []
    if named and named not in doubles:
        raise IllegalError(
            f"The spinner {named} is not in the line", remedy="correct one", key="spinner"
        )
    candidates = [named] if named else doubles
    for key in ("up", "down"):
        if written[key]:
            candidates = _bearing(written[key], key, candidates, line)
    if len(candidates) > 1:
        raise AmbiguousError(
            f"The spinner can be {listed(candidates, 'or')}",
            written["line"][0][1].line,
            "spinner",
            remedy=f"name the double that was played first, as in 'spinner: {candidates[0]}'",
        )
    return candidates[0] if candidates else None


def _bearing(arm: Written, key: str, doubles: list[Tile], line: Chain) -> list[Tile]:
    """The doubles that this arm can start from."""
    if not doubles:
        raise IllegalError(
            f"There is no spinner for the {key} arm to start from",
            remedy="put its tiles in 'line'",
            key=key,
        )
    matching = [double for double in doubles if double.high in arm[0][0]] or doubles[:1]
    covered = [double for double in matching if double in line[1:-1]]
    if not covered:
        raise IllegalError(
            f"The {key} arm is not open until the spinner {matching[0]} has a tile on both sides",
            remedy="put its tiles in 'line'",
            key=key,
        )
    if len(arm) > 1:  # the second tile tells which way round the first lies
        return [d for d in covered if sum(arm[0][0]) - d.high in arm[1][0]] or covered[:1]
    return covered
