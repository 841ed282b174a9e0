"""Checks the sentences of an explanation that are not reasons."""

import re

from tests.reference.game import ReferenceRound
from tests.reference.reader import PARTS
from tests.reference.reasons import check_reason, wins_at_once
from tests.reference.scene import reads_as, tiles_in
from tests.reference.search import after, is_sure

WHO, CHANCE = PARTS["WHO"], PARTS["CHANCE"]
AMOUNT = r"(\d+\.\d+)"


def is_written(text, value):
    """Whether a figure is this value, to the decimals that it has, and not a mere 0.00."""
    places = len(text.partition(".")[2])
    return float(text) > 0 and abs(float(text) - value) <= 0.5001 * 10**-places


def check_verdict(scene, text, better, worse):
    (points, win), (other_points, other_win) = scene.values[better], scene.values[worse]
    gap = points - other_points
    assert tiles_in(text)[0] == scene.boards[better].tile
    for figure in re.findall(rf"{AMOUNT} points (?:better|ahead)", text):
        assert is_written(figure, gap)
    for figure in re.findall(rf"{AMOUNT} points it gives up", text):
        assert is_written(figure, -gap)
    for here, there in re.findall(rf"{AMOUNT}% against {AMOUNT}%", text):
        assert [here, there] == [f"{100 * each:.1f}" for each in (win, other_win)]
    assert "more often" not in text or win > other_win
    assert "to the same" not in text or min(abs(gap), abs(win - other_win)) < 1e-9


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
    assert reads_as(now, scene.holdings[tile][scene.seats(who)[0]])
    clue = rf"{WHO} could have scored (\d+) with it at play (\d+), and (?:did not|took only (\d+))"
    clues = re.findall(clue, text)
    kept = re.findall(rf"{WHO} could have played it at play (\d+), and chose (\d-\d)", text)
    assert clues or kept or "hunch" in text
    for who, play, chosen in kept:
        before, played, _ = scene.history[int(play) - 1]
        assert [before.turn] == scene.seats(who) and before.board.places(tile)
        assert sorted(played) == sorted(tiles_in(chosen)[0])
    for who, could, play, took in clues:
        before, played, place = scene.history[int(play) - 1]
        assert [before.turn] == scene.seats(who)

        def points(tile, place, before=before):
            return before.points_for(before.board.with_tile(tile, place).total())

        assert max(points(tile, each) for each in before.board.places(tile)) == int(could)
        assert points(played, place) == int(took or 0) < int(could)


def check_hinge(scene, text, better, worse):
    tile, who, chance = re.search(rf"(\d-\d)[^:]*: if {WHO} holds it \({CHANCE}\)", text).groups()
    held = scene.holdings[tiles_in(tile)[0]][scene.seats(who)[0]]
    assert reads_as(chance, held)
    cases = re.findall(rf"(?:\), |if not, )(?:([^;]*?) is better )?by {AMOUNT}(%?)", text)
    if len(cases) == 2:  # the two must make up the gap
        first, second = (
            float(size) * (1 if (name or cases[0][0]) == better else -1) for name, size, _ in cases
        )
        measure = 1 if cases[0][2] else 0
        gap = (scene.values[better][measure] - scene.values[worse][measure]) * 100**measure
        assert abs(held * first + (1 - held) * second - gap) < 0.051


def check_sure(scene, text):
    name, who, prize = re.search(rf"[Aa]fter (.*), {WHO} can win the (round|match)", text).groups()
    own, board = scene.round.turn, scene.boards[name]
    assert own in scene.seats(who)
    if not scene.rollouts:
        return
    deals = {repr(each.start.hands): each.start for each in scene.rollouts(name)}.values()
    move = next(m for m in scene.round.moves() if _leads_to(after(scene.round, m), board.round))
    rounds = [after(each, move) for each in deals]
    assert is_sure(rounds, own, lambda end: wins(scene.round, end, prize))


def _leads_to(one: ReferenceRound, other: ReferenceRound):
    return (one.hands, one.board.shape()) == (other.hands, other.board.shape())


def wins(round_, settlement, prize):
    side, target = round_.side(round_.turn), round_.settings["target"]
    if prize == "round":
        return settlement.winner == side
    others = [points for other, points in enumerate(settlement.score) if other != side]
    return settlement.score[side] > max(others) and settlement.score[side] >= target


def check_sentences(scene, sentences, better, worse, ledger):
    """`ledger` has what each of its lines adds to the better move's lead, by name."""
    check_verdict(scene, sentences[0], better, worse)
    for text in sentences[1:]:
        try:
            _check(
                scene,
                re.sub("^(On the other hand: )?Your ", r"\1your ", text),
                better,
                worse,
                ledger,
            )
        except AssertionError as error:
            raise AssertionError(f"{text} {error}") from error


def _check(scene, text, better, worse, ledger):
    if text == "Either move wins the match at once.":
        assert all(wins_at_once(board.round) for board in scene.boards.values())
    elif text.startswith("But "):
        check_match_move(scene, text, better, worse)
    elif text.startswith(("No simple reason", "That is only part")):
        for name, size in re.findall(rf"(?: in|\) and) (?:the )?([\w' ]+?) \({AMOUNT}\)", text):
            assert is_written(size, ledger[name.lower()])
    elif re.search(r"\((up|down) from", text):
        check_belief(scene, text)
    elif text.startswith(("Careful, ", "It turns most")):
        check_hinge(scene, text, better, worse)
    elif "whatever" in text:
        check_sure(scene, text)
    else:
        speaks_for = check_reason(scene, text)
        assert speaks_for == worse or not text.startswith("On the other hand")
