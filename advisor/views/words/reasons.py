"""A reason as one sentence: a fact at the table, then its measured consequence."""

from advisor.analysis.explanation.claims import Event, is_good
from advisor.analysis.explanation.facts import Facts
from advisor.analysis.explanation.reasons import Reason
from advisor.display import as_words
from advisor.game.tiles import Tile
from advisor.text.grammar import counted, listed
from advisor.views.words.names import chance, number_word, sentence, short_name, suits
from advisor.views.words.players import subject

_FEW = 3  # tiles: so many are named, and more are counted


@as_words.register(Reason)
def reason_text(reason: Reason) -> str:
    return sentence(_Writer(reason).text())


class _Writer:
    """`better` names the move that the reason speaks for, and `worse` the other."""

    def __init__(self, reason: Reason) -> None:
        position, moves = reason.advice.position, (reason.move, reason.other)
        self.reason, self.claim, self.position = reason, reason.claim, position
        self.better, self.worse = (short_name(move, moves) for move in moves)
        self.facts, self.worse_facts = (Facts.after(position, move) for move in moves)
        self.you, self.who = subject(position, position.seat), subject(position, *self.claim.seats)
        self.seat = self.claim.seats[0]
        self.is_next = self.seat == position.rules.seats_after(position.seat)[0]
        self.stuck = "draw" if position.round.draws_remain else "pass"

    def text(self) -> str:
        if self.claim.number is not None:
            return self.control(self.claim.number)
        by_event = {
            "scores now": self.scores_now,
            "scores next turn": self.scores_next_turn,
            "scores with": self.scores_with,
            "kept tile scores": self.kept_tile_scores,
            "stuck next turn": self.stuck_next_turn,
            "left with": self.left_with,
            "goes out": self.goes_out,
            "wins block": self.wins_block,
            "wins match": self.wins_match,
        }
        return by_event[self.claim.event]()

    @property
    def after_better(self) -> str:
        """How often the event happens, for a sentence about the better move."""
        return _how_often(self.reason.chance, self.reason.other_chance, self.after(self.worse))

    @property
    def after_worse(self) -> str:
        return _how_often(self.reason.other_chance, self.reason.chance, self.after(self.better))

    def after(self, name: str) -> str:
        """For a move's second mention: "after 6-3", or "on the 6" if both play the same tile."""
        tile = self.reason.move.tile
        return name.removeprefix(f"{tile} ") if tile == self.reason.other.tile else f"after {name}"

    def scores_now(self) -> str:
        points, other = self.reason.move.points, self.reason.other.points
        less = f"only {other}" if other else "nothing"
        if self.reason.move.tile == self.reason.other.tile:
            return f"{self.better} scores {points} now, and {less} {self.after(self.worse)}"
        return f"{self.better} scores {points} now, and {self.worse} {less}"

    def scores_next_turn(self) -> str:
        tile, reason = self.claim.tile, self.reason
        mostly = f", mostly with {listed(reason.tiles, 'or')}," if reason.tiles and not tile else ""
        scores = f"{self.who.verb('score')}{f' with {tile}' if tile else ''} next turn{mostly}"
        if self.claim.kind == "score":
            return f"{self.suit_kept(tile)} {self.who} {scores} {self.after_better}"
        if self.claim.kind == "feed":
            often = self.after_better if reason.other_chance else _share(reason.chance)
            return f"{self.better} sets up {self.who}, who {scores} {often}"
        if not self.is_next:
            return f"{self.opened_for(tile)} {self.who} {scores} {self.after_worse}"
        what = f"{self.reply_points(tile)} with {tile}" if tile else f"straight back{mostly}"
        often = self.after_worse if reason.chance else _share(reason.other_chance)
        return f"{self.worse} lets {self.who} score {what} {often}"

    def reply_points(self, tile: Tile) -> int:
        after = self.position.round.play_unchecked(self.reason.other.action)
        return max((move.points for move in after.moves(tile.mask)), default=0)

    def suit_kept(self, tile: Tile | None) -> str:
        """The opening of a sentence about a tile of the mover's own side."""
        for number in self.more_open(self.facts, self.worse_facts, tile):
            ends, held = self.facts.ends_showing(number), self.facts.held_with(number)
            leaves = f"{self.better} leaves {suits(number, ends)} open"
            if held > 1 and self.claim.kind == "score":
                return f"{leaves} while {self.you.does('hold')} {number_word(held)} more:"
            return f"{leaves}:"
        return f"after {self.better},"

    def opened_for(self, tile: Tile | None) -> str:
        """The opening of a sentence about an opponent's tile."""
        for number in self.more_open(self.worse_facts, self.facts, tile):
            return (
                f"{self.worse} leaves {suits(number, self.worse_facts.ends_showing(number))} open:"
            )
        return f"after {self.worse},"

    @staticmethod
    def more_open(facts: Facts, other: Facts, tile: Tile | None) -> list[int]:
        return [n for n in tile or () if facts.ends_showing(n) > other.ends_showing(n)]

    def scores_with(self) -> str:
        tile = self.claim.tile
        if self.claim.kind == "score":
            then = f"{self.who.whose} {tile} later scores"
            return f"{self.suit_kept(tile)} {then} {self.after_better}"
        then = f"{self.who.does('score')} with {tile} sooner or later"
        if self.claim.kind == "feed":
            return f"{self.suit_kept(tile)} {then} {self.after_better}"
        return f"{self.opened_for(tile)} {then} {self.after_worse}"

    def kept_tile_scores(self) -> str:
        reason = self.reason
        other = f"scores in {chance(reason.other_chance)}" if reason.other_chance else "never does"
        return (
            f"{self.better} saves {self.you.whose} {reason.other.tile}, which scores later "
            f"{_share(reason.chance)}; a saved {reason.move.tile} {other}"
        )

    def stuck_next_turn(self) -> str:
        must = f"must {self.stuck} next turn"
        if self.claim.kind == "control":
            fit, fewer = (len(f.fitting(f.hand)) for f in (self.facts, self.worse_facts))
            return (
                f"{self.better} leaves {number_word(fit)} of {self.you.whose} tiles playable, and "
                f"{self.worse} {number_word(fewer)}: {self.who} {must} {self.after_better}"
            )
        forces = self.claim.kind == "force"
        facts, move = (self.facts, self.better) if forces else (self.worse_facts, self.worse)
        often = self.after_better if forces else self.after_worse
        numbers, playable = facts.layout.numbers, facts.playable_by(self.seat)
        only = f"{move} leaves only {listed(f'{number}s' for number in numbers)} open"
        lacked = facts.open_and_lacked(self.seat)
        if len(lacked) == len(numbers):
            return f"{only}, and {self.who.does('have')} none: {self.who} {must} {often}"
        if lacked:
            has_no = f"{self.who.does('have')} no {listed((f'{n}s' for n in lacked), 'or')}"
            return f"{has_no}, which {move} leaves open: {self.who} {must} {often}"
        if self.is_next and 0 < len(playable) <= _FEW:
            needs = f"{self.who.does('need')} {listed(playable, 'or')}"
            return f"{only}, so {needs}, and {must} {often}"
        if len(numbers) < min(len((self.worse_facts if forces else self.facts).layout.numbers), 3):
            return f"{only}: {self.who} {must} {often}"
        if self.is_next:
            more = len(self.worse_facts.playable_by(self.seat))
            if len(playable) < more:
                could = f"{self.who} could play {len(playable)} of the unseen tiles, not {more}"
                return f"after {move} {could}, and {must} {often}"
        return f"after {move}, {self.who} {must} {often}"

    def control(self, number: int) -> str:
        held, unseen = self.facts.held_with(number), self.facts.unseen_with(number)
        if unseen:
            fact = (
                f"{self.better} leaves {number}s open, and {self.you.does('hold')} "
                f"{number_word(held)} of the last {number_word(held + unseen)}"
            )
        else:
            last = f"the last {number_word(held)} {number}s" if held > 1 else f"the last {number}"
            where = "that end" if self.facts.ends_showing(number) == 1 else "those ends"
            holds = f"{self.you.does('hold')} {last}"
            fact = f"after {self.better} {holds}, so nobody else can play on {where}"
        event: dict[Event, str] = {
            "goes out": f"{self.who.does('go')} out",
            "stuck": f"{self.who.does('have')} to {self.stuck} at some point",
        }
        return f"{fact}: {event[self.claim.event]} {self.after_better}"

    def left_with(self) -> str:
        tile, left = self.claim.tile, f"{self.you.does('are')} left with it"
        assert tile
        if tile != self.reason.move.tile:
            opens = f"{self.better} opens an end for {self.you.whose} {tile}"
            return f"{opens}: {left} {self.after_better}"
        what = "a double that may not fit again" if tile.is_double else f"{tile.pips} pips"
        often = _share(self.reason.other_chance)
        return f"{self.better} gets rid of {what}: after {self.worse} {left} {often}"

    def goes_out(self) -> str:
        is_own = self.seat == self.position.seat
        size = self.position.tiles[self.seat] - is_own
        tiles = f"{number_word(size)} tile{'' if size == 1 else 's'}"
        fact = f"{self.who.does('are')} down to {tiles}"
        if is_good(self.position, self.claim):
            return f"{fact}, and after {self.better} {self.who.verb('go')} out {self.after_better}"
        return f"{fact}, and after {self.worse} {self.who.verb('go')} out {self.after_worse}"

    def wins_block(self) -> str:
        is_ours = is_good(self.position, self.claim)
        facts, move = (self.facts, self.better) if is_ours else (self.worse_facts, self.worse)
        numbers, fitting = facts.layout.numbers, facts.fitting(facts.unseen + facts.hand)
        fact = f"after {move},"
        if len(numbers) <= 2 or len(fitting) <= _FEW:
            ends = f"leaves only {listed(f'{n}s' for n in numbers)} open"
            ends = f"makes every end a {numbers[0]}" if len(numbers) == 1 else ends
            left = f"only {listed(fitting)}" if fitting else "no tile"
            fact = f"{move} {ends}{f', with {left} left to play' if len(fitting) <= _FEW else ''}:"
        often = self.after_better if is_ours else self.after_worse
        pips = f"{self.you.name} would hold {counted(facts.pips, 'pip')} at most"
        wins = f"the round blocks and {self.who.does('win')} it {often}"
        return f"{fact} {wins}. {sentence(pips)}" if len(fitting) <= _FEW else f"{fact} {wins}"

    def wins_match(self) -> str:
        rules, score = self.position.rules, self.position.score
        side = max((rules.side_of(seat) for seat in self.claim.seats), key=score.__getitem__)
        short = rules.target - score[side]
        fact = f"{self.who.does('need')} {counted(short, 'point')}"
        if short <= 0:
            fact = f"{self.who.does('have')} reached {rules.target}"
        wins = f"{self.who.verb('win')} the match this round"
        if is_good(self.position, self.claim):
            return f"{fact}, and after {self.better} {wins} {self.after_better}"
        return f"{fact}, and after {self.worse} {wins} {self.after_worse}"


def _share(value: float) -> str:
    return "in every deal" if value > 1 - 1e-9 else f"in {chance(value)} of deals"


def _how_often(here: float, there: float, after_other: str) -> str:
    against = f"against {chance(there)}" if there else "and never"
    return f"{_share(here)}, {against} {after_other}"
