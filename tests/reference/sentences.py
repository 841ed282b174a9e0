"""Checks the sentences of an explanation that are not reasons, and reads them all in turn."""

import re

from tests.reference.game import ReferenceRound
from tests.reference.reader import Reader, checks
from tests.reference.reasons import wins_at_once
from tests.reference.scene import reads_as, tiles_in
from tests.reference.search import after, is_sure

WHO, CHANCE, AMOUNT = r"(\S+)", r"((?:under |over )?\d+%)", r"(\d+\.\d+)"
BONUSES = [f"{kind} bonus" for kind in ("both ends", "double", "blank", "all pass", "lead pass")]


def is_written(text, value):
    """Whether a figure is this value, to the decimals that it has, and not a mere 0.00."""
    places = len(text.partition(".")[2])
    return float(text) > 0 and abs(float(text) - value) <= 0.5001 * 10**-places


@checks(
    "verdicts",
    "same",
    "nearly",
    "close",
    "points",
    "slight",
    "best play",
    "hand",
    "slight hand",
    "match",
    "better",
)
def _(r):
    (points, win), (other_points, other_win) = (r.scene.values[n] for n in (r.better, r.worse))
    assert [tiles_in(r.gaps[gap])[0] for gap in ("better", "worse")] == [r.a.tile, r.b.tile]
    assert "points" not in r.gaps or is_written(r.gaps["points"], points - other_points)
    assert r.key != "same" or min(abs(points - other_points), abs(win - other_win)) < 1e-9
    assert r.key != "better" or points > other_points or win > other_win
    assert "more" not in r.gaps or float(r.gaps["more"][:-1]) > float(r.gaps["fewer"][:-1])
    if r.key == "match":
        assert [r.gaps["more"], r.gaps["fewer"]] == [f"{each:.1%}" for each in (win, other_win)]
    for gap, name in (("more", r.better), ("fewer", r.worse)) if "hand" in r.key else ():
        found = r.scene.rollouts and r.chance(name, lambda each: each.wins_round(r.own))
        assert not r.scene.rollouts or abs(float(r.gaps[gap][:-1]) - 100 * found) <= 0.5001


@checks("verdicts", "worth it")
def _(r):
    assert is_written(r.gaps["points"], r.scene.values[r.worse][0] - r.scene.values[r.better][0])


@checks("verdicts", "level moves")
def _(r):
    assert {*re.split(", | and ", r.gaps["moves"])} <= r.scene.level


@checks("verdicts", "close behind")
def _(r):
    (best, _), (close, _), (worse, _) = (
        r.scene.values[n] for n in (r.better, r.gaps["moves"], r.worse)
    )
    assert best - close < (best - worse) / 2
    r.equals.add(r.gaps["moves"])


@checks("verdicts", "either wins", "either goes out")
def _(r):
    assert all(wins_at_once(b.round) if "wins" in r.key else not b.hand for b in (r.a, r.b))


@checks("verdicts", "same aim")
def _(r):
    """The last idea holds for each of them, with the same figures."""
    (key, gaps), names = r.aim, re.split(", | and ", r.gaps["moves"])
    gaps = {gap: words for gap, words in gaps.items() if gap not in ("move", "other")}
    assert {*names} <= r.equals
    for name in names:
        r.against("ideas", key, gaps, name, r.worse)


@checks("verdicts", "no reason")
def _(r):
    assert r.scene.values[r.better] != r.scene.values[r.worse]


def check_match_move(scene, text, better, worse):
    """The move that is named can be a third one, of which the scene has no figures."""
    own, rival = scene.values[better][1], scene.values[worse][1]
    assert tiles_in(text)[0] in scene.round.hands[scene.round.turn]
    for more, fewer in re.findall(rf"{AMOUNT}% against {AMOUNT}%", text):
        assert float(more) > float(fewer) and fewer == f"{100 * own:.1f}"
        assert more == f"{100 * rival:.1f}" or text.find(f"But {worse} (") < 0


def check_belief(scene, text):
    who, tile, now = re.match(rf"{WHO} .*? (\d-\d) \(\w+ from .* to {CHANCE}\)", text).groups()
    (tile,) = tiles_in(tile)
    assert reads_as(now, scene.holdings[tile][scene.seat(who)])
    clue = rf"{WHO} could have scored (\d+) with it at play (\d+), and (?:did not|took only (\d+))"
    clues = re.findall(clue, text)
    kept = re.findall(rf"{WHO} could have played it at play (\d+), and chose (\d-\d)", text)
    assert clues or kept or "hunch" in text
    for who, play, chosen in kept:
        before, played, _ = scene.history[int(play) - 1]
        assert before.turn == scene.seat(who) and before.board.places(tile)
        assert sorted(played) == sorted(tiles_in(chosen)[0])
    for who, could, play, took in clues:
        before, played, place = scene.history[int(play) - 1]
        assert before.turn == scene.seat(who)

        def points(tile, place, before=before):
            return before.points_for(before.board.with_tile(tile, place).total(), 0)

        if any(value for key, value in before.settings.items() if key in BONUSES):
            continue  # they depend on the rest of a hand that is only supposed
        assert max(points(tile, each) for each in before.board.places(tile)) == int(could)
        assert points(played, place) == int(took or 0) < int(could)


def check_hinge(scene, text, better, worse):
    found = re.search(rf"(\d-\d).*? {WHO} holds (?:it )?in {CHANCE}", text)
    tile, who, chance = found.groups()
    held = scene.holdings[tiles_in(tile)[0]][scene.seat(who)]
    assert reads_as(chance, held)
    cases = re.findall(rf"If (?:so|not), ([^.]*?) is better by {AMOUNT}(%?)", text)
    if (
        len(cases) == 2 and scene.round.settings["end bonus"] != "hand won"
    ):  # the two must make up the gap
        first, second = (float(size) * (1 if name == better else -1) for name, size, _ in cases)
        measure = 1 if cases[0][2] else 0
        gap = (scene.values[better][measure] - scene.values[worse][measure]) * 100**measure
        assert abs(held * first + (1 - held) * second - gap) < 0.051


@checks("sure", "safe round", "safe hand")
def _(r):
    assert r.name == r.worse and r.scene.values[r.better][0] > r.scene.values[r.worse][0]
    assert not r.scene.rollouts or r.chance(r.better, lambda each: each.wins_round(r.own)) < 1
    r.key = r.key.removeprefix("safe ")
    is_sure_to_win(r)


@checks("sure", "round", "hand", "match")
def is_sure_to_win(r):
    scene, name, board, own, prize = r.scene, r.name, r.a, r.own, r.key.replace("hand", "round")
    assert r.key == "match" or (r.key == "hand") == (r.settings["end bonus"] == "hand won")
    if not scene.rollouts:
        return
    deals = {repr(each.start.hands): each.start for each in scene.rollouts(name)}.values()
    move = next(m for m in scene.round.moves() if _leads_to(after(scene.round, m), board.round))
    rounds = [after(each, move) for each in deals]
    assert is_sure(rounds, own, lambda end: wins(scene.round, end, prize))


@checks("sure", "line")
def _(r):
    """Some rollout goes just so."""
    turns = [
        (r.own if who == "You" else r.scene.seat(who), next(iter(tiles_in(play)), None))
        for who, play in (each.split(" ", 1) for each in r.gaps["plays"].split(", "))
        if not play.startswith("draw")
    ]
    turns = [(seat, tile and (max(tile), min(tile))) for seat, tile in turns]
    found = r.scene.rollouts(r.name) if r.scene.rollouts else ()
    alike = [each for each in found if [(t.seat, t.tile) for t in each.turns] == turns]
    assert not found or alike


def _leads_to(one: ReferenceRound, other: ReferenceRound):
    return (one.hands, one.board.shape()) == (other.hands, other.board.shape())


def wins(round_, settlement, prize):
    side, target = round_.side(round_.turn), round_.settings["target"]
    if prize == "round":
        return settlement.winner == side
    others = [points for other, points in enumerate(settlement.score) if other != side]
    return settlement.score[side] > max(others) and settlement.score[side] >= target


def check_sentences(scene, tables, sentences, better, worse):
    reader = Reader(scene, tables, better, worse)
    for text in sentences:
        try:
            if text.startswith("But "):
                check_match_move(scene, text, better, worse)
            elif re.search(r"\((up|down) from", text):
                check_belief(scene, text)
            elif text.startswith(("Careful, ", "It turns most")):
                check_hinge(scene, text, better, worse)
            else:
                reader.read(text)
        except AssertionError as error:
            raise AssertionError(f"{text} {error}") from error
