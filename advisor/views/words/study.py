"""Openings in a player's words."""

from math import isnan

from advisor.display import as_words
from advisor.game.rules import Rules
from advisor.game.tiles import Tile
from advisor.study.openings.answers import MOST_BEHIND, Duel, Way, WayKind
from advisor.study.openings.explorer import Opening
from advisor.study.openings.results import OpeningStudy, load_study
from advisor.study.openings.situation import Situation
from advisor.text.grammar import counted
from advisor.views.words.names import number_word, percent, signed
from advisor.views.words.position import rules_line

BEHIND = (
    "A tile is behind a play if it is in the same hand and carries a number that it leaves open."
)
_SEATS = {2: "second", 3: "third", 4: "fourth"}
_WAYS: dict[WayKind, str] = {
    "top_score": "the tile that scores most",
    "heaviest_double": "the heaviest double",
    "score": "a tile that scores",
    "backed": "a tile",
    "backed_double": "the double with most behind it",
    "on_spinner": "a tile on the spinner",
    "off_spinner": "a tile that does not go on the spinner",
    "most_behind": "the tile with most behind it, and the heaviest of equals",
    "found_rules": "these rules",
    "heuristic": "the eleven factors",
    "random": "any tile at random",
}


@as_words.register(Way)
def way_words(way: Way) -> str:
    """Such as "the heaviest double with two or more behind it"."""
    name = way.tile or _WAYS[way.kind]
    if not way.behind:
        return name
    several = f"{number_word(way.behind)} or more"
    if way.kind == "backed_double":
        return f"{name}, if {'any' if way.behind == 1 else several}"
    return f"{name} with {'a tile' if way.behind == 1 else several} behind it"


def situation_name(situation: Situation) -> str:
    """Such as "The reply to 5-5" or "The third seat after the forced 6-6"."""
    after = f"the forced {situation.after}" if situation.is_forced else situation.after
    name = f"The {_SEATS.get(situation.turn)} seat after {after}"
    if situation.turn <= 2:
        name = f"The reply to {after}" if situation.plays else "The lead"
    return f"{name} at {'–'.join(map(str, situation.score))}" if situation.score else name


def standing_line(opening: Opening) -> str:
    situation = opening.situation
    among = f"that play after {situation.after}" if situation.turn > 2 else "on lead"
    among = f"that reply to {opening.lead}" if situation.turn == 2 else among
    return f"This hand is better than about {opening.better_than:.0%} of hands {among}."


def swap_line(before: Opening, after: Opening) -> str:
    """What exchanging one tile changed."""
    hands = [set(opening.advice.position.hand) for opening in (before, after)]
    (old,), (new,) = hands[0] - hands[1], hands[1] - hands[0]
    was, now = before.advice.best, after.advice.best
    changes = [f"the hand's standing goes from {before.better_than:.0%} to {after.better_than:.0%}"]
    if was and now:
        same = was.move == now.move
        changes.append(f"{now} stays best" if same else f"the best move is {now}, not {was}")
        if was.expected is not None and now.expected is not None:
            changes.append(f"its value is {signed(now.expected)}, not {signed(was.expected)}")
    return f"With {new} for {old}, {'; '.join(changes)}."


def tell_line(situation: Situation) -> str | None:
    """What a freely chosen lead in Znif says of the leader's hand, from the study that ships."""
    lead = situation.lead
    if not lead or situation.is_forced or situation.score or situation.rules != Rules.preset():
        return None
    shares = load_study().tells(lead)
    if shares.empty:
        return f"{lead} is hardly ever the best lead, so it tells little."
    behind, chosen, held = shares.loc[(shares["chosen"] - shares["held"]).idxmax()]
    if chosen - held < 0.05:
        return f"{lead} is led from almost any hand that holds it, so it tells little."
    return (
        f"A led {lead} has {_tiles_behind(lead, int(behind))} behind it in {percent(chosen)} of "
        f"hands, against {percent(held)} of all hands that hold it."
    )


def _tiles_behind(lead: Tile, count: int) -> str:
    what = f"{lead.high}" if lead.is_double else "tile"
    tiles = f"at least {number_word(count)} more {what}{'s' if count > 1 else ''}"
    return tiles if lead.is_double else f"{tiles} of one of its numbers"


def in_measure(study: OpeningStudy, value: float, is_signed: bool = False) -> str:
    """Points, or winning chance in a study at a score."""
    text = signed(100 * value, 1) + "%" if study.ranks_by_win else signed(value, 2)
    return text if is_signed else text.removeprefix("+")


def loss_line(study: OpeningStudy) -> str:
    """What the rules of thumb cost."""
    _, losses, hands = study.rules_of_thumb
    if not losses:
        return "Rules of thumb need a study with rollouts, and more hands that have a choice."
    unit = "of winning chance" if study.ranks_by_win else "points"
    own, at_random = losses[0], losses[-1]
    verdict = f"lose {in_measure(study, own.loss)} ±{in_measure(study, own.ci)} {unit} against"
    if own.loss <= 0:  # the engine's choice is sampled, and can be wrong too
        verdict = "do no worse than"
    return (
        f"These {verdict} the engine's choice, on {hands:,} hands that did not help to find them. "
        f"A tile at random loses {in_measure(study, at_random.loss)}."
    )


def duel_line(study: OpeningStudy, duel: Duel) -> str:
    better, worse = (duel.one, duel.other) if duel.gap >= 0 else (duel.other, duel.one)
    share = duel.share if duel.gap >= 0 else 1 - duel.share
    gap = f"{in_measure(study, abs(duel.gap))} ±{in_measure(study, duel.gap_ci)}"
    doubt = ", which is too close to call" if abs(duel.gap) <= duel.gap_ci else ""
    return (
        f"In {counted(duel.hands, 'hand')} that can play both, {better} is ahead of {worse} by "
        f"{gap}{doubt}. It is the better in {percent(share)} of them."
    )


def study_line(study: OpeningStudy) -> str:
    """What a study covers."""
    hands, settings = counted(study.rows["hand"].nunique(), "hand"), study.settings
    return (
        f"{situation_name(study.situation)}: {hands} at level {settings['level']}, "
        f"{settings['rollouts']:,} rollouts a move. {rules_line(study.rules)}."
    )


def score_or_double_rows(study: OpeningStudy) -> tuple[list[str], list[list[str]]]:
    """The header and the rows. Above zero, score."""
    table = study.score_or_double()
    if table["behind"].nunique() < 2:
        return [], []
    gaps = table.pivot(index="tile", columns="behind", values="gap")
    header = [f"{behind}+" if behind == MOST_BEHIND else str(behind) for behind in gaps]
    rows = [
        [str(tile), *("" if isnan(gap) else _rounded(study, gap) for gap in row)]
        for tile, row in gaps.sort_values(gaps.columns[0], ascending=False).iterrows()
    ]
    return ["Score with", *header], rows


def _rounded(study: OpeningStudy, gap: float) -> str:
    return in_measure(study, gap, is_signed=True) if study.ranks_by_win else signed(gap)


SCORE_OR_DOUBLE = (
    "The scoring tile's value less the double's, in the same hand, by the tiles behind the double. "
    "Above zero, score."
)
