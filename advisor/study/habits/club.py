"""A club's matches summed up by name: every player and pair, wherever they sat."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from advisor.analysis import family_of
from advisor.display import Displayed
from advisor.game import FORMAT, json_of
from advisor.study.habits.matches import Played, ReviewedMatch
from advisor.study.habits.report import Habits, by_name

_TELLING = 8  # tiles in a round, whose order then tells its match from any other


class Member(NamedTuple):
    """A player, or a pair. A pair's rounds are counted for each of the two."""

    names: tuple[str, ...]
    matches: int
    won: int
    rounds: int
    judged: int  # the rounds in which the hand is known
    habits: Habits | None  # None with no choice to judge


@dataclass(frozen=True)
class Club(Displayed, view="habits:club_blocks"):
    family: str
    level: str
    matches: int
    unfinished: int
    unnamed: int  # seats
    left_out: int  # records of other families, or with no names
    players: tuple[Member, ...]  # the most wins first
    pairs: tuple[Member, ...]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `znif habits --club`."""
        return {"format": FORMAT} | json_of(self, " ".join(vars(self)))


def named_seats(played: Iterable[Played]) -> dict[str, list[Played]]:
    """By family, the most played first. Two of one name at a table cannot be told apart."""
    found = defaultdict(list)
    for match in played:
        uses = Counter(map(str.casefold, match.record.names.values()))
        for seat, name in match.record.names.items():
            if uses[name.casefold()] == 1:
                other = None if seat == match.record.seat else seat
                found[family_of(match.record.rules)].append(match._replace(other=other))
    return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))


def once(matches: Sequence[ReviewedMatch]) -> list[ReviewedMatch]:
    """Records are of one match if they share a round. The one that tells the most counts."""
    seen, counted = set[object](), set()
    for match in sorted(matches, key=lambda m: (m.won is None, -len(m.review.choices))):
        counted |= {id(match)} if seen.isdisjoint(match.rounds) else set()
        seen.update(tiles for tiles in match.rounds if len(tiles) >= _TELLING)
    return [match for match in matches if id(match) in counted]


def _members(
    own: dict[str, list[ReviewedMatch]], size: int, family: str, level: str
) -> tuple[Member, ...]:
    """The players or the pairs: the most wins first, and then the least lost."""
    found = []
    for names in combinations(sorted(own), size):
        side = {*map(str.casefold, names)}
        seats = [m for name in names for m in own[name] if side <= {*map(str.casefold, m.side)}]
        chosen, wins = tuple(m for m in seats if m.review.choices), [m.won for m in once(seats)]
        rounds = sum(len(m.rounds) for m in seats), sum(m.review.rounds for m in seats)
        habits = Habits(family, level, chosen, 0, "+".join(names)) if chosen else None
        found += [Member(names, len(wins), wins.count(True), *rounds, habits)] if seats else []
    found.sort(key=lambda m: (-m.won, not m.habits, m.habits and m.habits.rate.points))
    return tuple(found)


def club_in(seats: Sequence[ReviewedMatch], level: str, played: Sequence[Played]) -> Club:
    """From the reviews of one family's named seats, among all that were `played`."""
    family, whole = seats[0].review.family, once(seats)
    own = {name: once(matches) for name, matches in by_name(seats).items()}
    players, pairs = (_members(own, size, family, level) for size in (1, 2))
    places = {each[:2]: each.record.rules.players for each in played}
    unnamed = max(sum(places[m[:2]] for m in whole) - sum(each.matches for each in players), 0)
    unfinished = sum(match.won is None for match in whole)
    left_out = len(played) - len({seat[:2] for seat in seats})
    return Club(family, level, len(whole), unfinished, unnamed, left_out, players, pairs)
