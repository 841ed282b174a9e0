"""Playing whole matches between players, and keeping them as records, a file for each."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from advisor.disk import replacing
from advisor.errors import AdvisorError, refusing
from advisor.game import Heading, Match, Round, Rules, Seat
from advisor.records import load
from advisor.study.arena.players import LevelPlayer, Player, SinglePlayer, members_of
from advisor.study.runs.folder import at_home

Seating = dict[Seat, SinglePlayer]
Pair = tuple[int, int]  # places in the list of players

_MOST_ROUNDS = 5000
_LONGEST_NAME = 40  # characters of a player's name, in a title or a file's name


class MatchRow(NamedTuple):
    a: str
    b: str
    deal: int
    seats: str  # where a sat
    won: float  # a's share of the match
    lead: float  # a's points less b's; the mean of each one's sides, where it has several
    rounds: int


class PlayedMatch(NamedTuple):
    row: MatchRow
    end: Match
    seating: Seating


def _seating(rules: Rules, by_side: Sequence[Player], shift: int) -> Seating:
    """Clockwise from Bottom. An odd `shift` exchanges the seats of a mixed team."""
    players = {}
    for place, seat in enumerate(rules.clockwise):
        members = members_of(by_side[rules.side_of(seat)])
        players[seat] = members[(place // 2 + shift) % len(members)]
    return players


def turns(match: Match, by_side: Sequence[Player], shift: int = 0) -> Iterator[Match]:
    """The match after each step, to the end of the match.

    Random choices are seeded by the deal and the round, never by the players' names.
    """
    seated = {seat: copy(each) for seat, each in _seating(match.rules, by_side, shift).items()}
    for _ in range(_MOST_ROUNDS):
        rng = random.Random(f"{match.seed}/{match.round.number}/play")
        while seat := match.round.turn:
            if match.held(seat) & match.round.table.board.fits:
                player = seated[seat]
                remembers = isinstance(player, LevelPlayer) and player.level.learns_styles
                position = match.record(seat) if remembers else match.position(seat)
                match = match.play_unchecked(player.choose(position, rng).action)
            else:
                match = match.play_unchecked(match.when_stuck)
            yield match
        if match.winners:
            return
        match = match.next_round()
    raise AdvisorError("commands.arena.endless", rounds=_MOST_ROUNDS)


def _scored(end: Match) -> list[int]:
    """Each side's points, with those that broken streaks took back."""
    score = [*end.score]
    for match in (each for each in end.earlier if each.rules.streak and each.result.breaks_streak):
        for side, points in enumerate(match.round.score):
            score[side] += points + (match.result.bonus or 0) * (side == match.result.winner)
    return score


def play_deal(rules: Rules, a: Player, b: Player, seed: int, deal: int) -> Iterator[PlayedMatch]:
    """One match, and the same tiles again with the players' places swapped."""
    for swapped in (0, 1):
        # Three sides cannot be shared equally, so the single seat moves on with each deal.
        a_sides = [s for s in range(rules.sides) if (s + deal) % rules.sides % 2 == swapped]
        by_side = [a if side in a_sides else b for side in range(rules.sides)]
        for match in turns(Match.begin(rules, f"{seed}/{deal}"), by_side, deal // 2):  # noqa: B007
            pass
        score, winners = _scored(match), match.winners
        ours = sum(score[side] for side in a_sides)
        row = MatchRow(
            a=a.name,
            b=b.name,
            deal=deal,
            seats=" ".join(seat for seat in rules.clockwise if rules.side_of(seat) in a_sides),
            won=sum(side in a_sides for side in winners) / len(winners),
            lead=ours / len(a_sides) - (sum(score) - ours) / (rules.sides - len(a_sides)),
            rounds=len(match.earlier) + 1,
        )
        yield PlayedMatch(row, match, _seating(rules, by_side, deal // 2))


def _title(a: str, b: str, number: int, seed: int) -> str:
    return f"{_plain(a)} v {_plain(b)}, match {number + 1} of seed {seed}"


def _plain(name: str) -> str:
    """Without what would end a name in a record, or begin a comment."""
    return " ".join(re.sub(r"[^\w.+:=/()-]", " ", name)[:_LONGEST_NAME].split()) or "player"


def _moved(rules: Rules, seat: Seat, to_bottom: Seat) -> Seat:
    """Where a seat is once the table is turned."""
    return rules.seats[rules.seats.index(seat) - rules.seats.index(to_bottom)]


def _turned(end: Match, to_bottom: Seat) -> Match:
    """The same match with the table turned, as only Bottom is spoken to as "you"."""
    rules, shift = end.rules, end.rules.seats.index(to_bottom)
    side, matches = rules.side_of(to_bottom), list[Match]()
    for match in (*end.earlier, end):
        start = match.round.start
        leader = _moved(rules, start.leader, to_bottom)
        score = start.score[side:] + start.score[:side]
        round_ = Round.begin(rules, leader, score, start.number, start.opens_as_first)
        for step in match.round.steps:
            round_ = round_.play_unchecked(step.action)
        dealt = match.dealt[shift:] + match.dealt[:shift]
        drawn = match.drawn[shift:] + match.drawn[:shift]
        matches.append(replace(match, round=round_, dealt=dealt, drawn=drawn))
    return replace(matches[-1], earlier=tuple(matches[:-1]))


def record_of(match: PlayedMatch, number: int, seed: int) -> str:
    """With the pair's first player as Bottom, and every hand shown at each round's end."""
    row, end, seating = match
    own = next(seat for seat in seating if seat in row.seats.split())
    names = {_moved(end.rules, seat, own): _plain(player.name) for seat, player in seating.items()}
    in_order = tuple((seat, names[seat]) for seat in end.rules.clockwise)
    heading = Heading(_title(row.a, row.b, number, seed), "", in_order)
    return replace(_turned(end, own).record("bottom"), heading=heading).to_text()


class RecordFolder:
    """It never changes a file, so a record of another run stops this one."""

    def __init__(
        self, path: str | Path, players: Sequence[Player], rules: Rules, seed: int
    ) -> None:
        if not isinstance(path, str | PathLike):
            raise AdvisorError("commands.arena.no-folder")
        self.path, self._players, self._rules, self._seed = at_home(path), players, rules, seed
        stems = [re.sub(r"\W+", "-", _plain(p.name)).strip("-").lower() for p in players]
        uses = Counter(stems)
        self._stems = [s if s and uses[s] == 1 else f"{s}.{n}" for n, s in enumerate(stems, 1)]
        with refusing("analysis.unwritable.results", self.path):
            self.path.mkdir(parents=True, exist_ok=True)

    def _file(self, pair: Pair, number: int) -> Path:
        a, b = (self._stems[place] for place in pair)
        return self.path / f"{a}-v-{b}-{number + 1:05}.txt"

    def has(self, pair: Pair, numbers: range) -> bool:
        """Whether these matches, counted from 0, are all kept."""
        if not all(self._file(pair, number).exists() for number in numbers):
            return False
        file, (a, b) = self._file(pair, numbers[0]), (self._players[place] for place in pair)
        with suppress(AdvisorError):
            found, title = load(file), _title(a.name, b.name, numbers[0], self._seed)
            if (found.title, found.rules) == (title, self._rules):
                return True
        raise AdvisorError("commands.arena.other-record", file=file)

    def keep(self, pair: Pair, number: int, record: str) -> None:
        file, data = self._file(pair, number), record.encode()
        with refusing("analysis.unwritable.results", self.path):
            if not file.exists():
                with replacing(file) as opened:
                    opened.write(data)
            elif file.read_bytes() != data:
                raise AdvisorError("commands.arena.other-record", file=file)
