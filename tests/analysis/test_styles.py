"""Styles of play: set by the user, worked out through a match, and played in rollouts."""

import numpy as np
import pytest

import advisor
from advisor import analyse, parse
from advisor.analysis.levels import LEVELS
from advisor.analysis.simulation.opposition import KIND_OF, PRIOR, Opposition, priors_for
from advisor.core.search.dealing import draw_deals
from advisor.game.match import Match
from advisor.study.arena.play import turns
from advisor.study.arena.players import player_for
from advisor.views.words.advice import notes
from tests.tapping import User
from tests.wording import refused, says

ZNIF = advisor.Rules.preset(target=300)
TEMPTING = advisor.sample("tempting-score")


def likeliest(style):
    return max(style.chances, key=style.chances.get)


def after_rounds(*opponents, seed="styles"):
    """Bottom's first choice after one round against each of these players."""
    match = Match.begin(ZNIF, seed)
    for number, opponent in enumerate((*opponents, opponents[-1])):
        for match in turns(match, [player_for("novice"), player_for(opponent)]):  # noqa: B020
            position = match.record("bottom")
            if number == len(opponents) and len(position.legal_moves()) > 1:
                return position
            if match.round.is_over:
                break
        match = match.next_round()
    raise AssertionError("Bottom had no choice")


@pytest.mark.parametrize(
    "given",
    [
        {"opponents": "greedy", "partner": "random"},
        "opponents=greedy, top: Random",
        ["all=random", "left and right are greedy"],
        "others greedy; partner auto; top is random.",
    ],
)
def test_ways_to_give_styles(given):
    styles = {"left": "greedy", "top": "random", "right": "greedy"}
    assert TEMPTING.with_styles(given).styles == styles


@pytest.mark.parametrize(
    "given",
    [
        "left=gredy",
        "greedy",
        {"north": "greedy"},
        {"left": 3},
        7,
        "me=greedy",
    ],
)
def test_bad_styles(given):
    with refused():
        analyse(TEMPTING, "novice", styles=given)


def test_a_record_keeps_its_styles_and_the_caller_has_the_last_word():
    position = parse(TEMPTING.to_text() + "styles: opponents greedy\n  partner random")
    assert position != TEMPTING
    assert parse(position.to_text()).styles == parse(str(position)).styles == position.styles
    assert position.at(3).styles == position.styles
    advice = analyse(position, "novice", styles={"left": "auto"})
    assert advice.to_dict()["styles"] == {"top": "random", "right": "greedy"}
    with refused():
        parse("rules: bones\nstyles: partner random\nhand: 6-5 5-4 4-3 4-2 4-0 3-1 0-0")


def test_styles_are_saved_with_a_game_and_can_be_undone():
    user = User.of(TEMPTING).send("style:left=greedy")
    assert user.position.styles == dict(user.game.styles) == {"left": "greedy"}
    assert user.send("undo").position.styles == {}


def test_a_greedy_seat_takes_every_score_in_the_rollouts():
    def scores(style):
        advice = analyse(TEMPTING, "legend", styles={"left": style})
        return np.array([advice.find(move).reply.scores for move in TEMPTING.legal_moves()])

    deals = draw_deals(TEMPTING.dealer, 1, 0, 2000)[:, 0]
    deals = (deals & ~TEMPTING.round.table.played).tolist()
    holds = [
        np.mean([any(m.points for m in TEMPTING.play(move).round.moves(hand)) for hand in deals])
        for move in TEMPTING.legal_moves()[:2]
    ]
    greedy = scores("greedy")
    assert greedy[:2] == pytest.approx(holds, abs=0.05)
    assert (greedy >= scores("heuristic")).all()
    assert greedy.sum() > 1.3 * scores("random").sum()


def test_a_style_changes_how_plays_are_read():
    position, tile = advisor.sample("reading-the-plays"), advisor.Tile(6, 6)
    greedy, at_random = (
        analyse(position, "champion", rollouts=0, styles={"others": s})
        for s in ("greedy", "random")
    )
    assert greedy.holdings[tile]["right"] < 0.05
    assert at_random.holdings[tile]["right"] > 0.15


@pytest.mark.parametrize("player", ["greedy", "random"])
def test_champion_works_out_a_style_through_the_match(player):
    advice = analyse(after_rounds(*[player] * 5), "champion", rollouts=100)
    opponents = [each for each in advice.styles if each.seat != "top"]
    assert [(likeliest(each), each.is_simulated) for each in opponents] == [(player, True)] * 2
    assert all((each.took_most == each.choices) == (player == "greedy") for each in opponents[:1])
    if player == "greedy":
        line = f"Left has taken the most points in {opponents[0].choices} of {opponents[0].choices}"
        assert any(note.startswith(line) and "greedily" in note for note in notes(advice))


def test_champion_recognises_a_club_player():
    advice = analyse(after_rounds(*["club"] * 5), "champion", rollouts=100)
    assert [each.seat for each in advice.styles if likeliest(each) == "club"] == ["left", "right"]
    assert any(says(note, "advice.style.read.club") for note in notes(advice))


def test_a_player_may_change():
    kept, changed = (
        priors_for(after_rounds(*["greedy"] * 4, *[later] * 5))[[1, 3], KIND_OF["greedy"]]
        for later in ("greedy", "random")
    )
    assert kept.min() > 0.5 > 0.2 > changed.max()


def test_without_evidence_or_reading_every_seat_is_skilled():
    lead, against_greedy = advisor.sample("opening-lead"), after_rounds("greedy", "greedy")
    assert Opposition(lead, LEVELS["champion"], 0, 1).styled == []
    assert (priors_for(lead) == PRIOR).all()
    assert analyse(against_greedy, "champion", rollouts=50, read_plays=False).styles == ()
    assert analyse(against_greedy, "beginner").styles == ()


def test_styles_are_drawn_as_often_as_they_are_believed():
    position = after_rounds("greedy", "greedy")
    opposition = Opposition(position, LEVELS["champion"], 0, 1)
    deals = draw_deals(position.dealer, 0, 0, 20_000)
    weights = opposition.inference.weights(deals) if opposition.inference else None
    opposition.assign_styles(deals, np.random.default_rng(0))
    assert opposition.styled
    for seat in opposition.styled:
        drawn = np.bincount((deals[:, -1] >> 3 * seat) & 7, weights, len(PRIOR))
        assert drawn / drawn.sum() == pytest.approx(opposition.chances[seat], abs=0.04)


def test_drawn_styles_give_one_answer_on_any_threads_and_never_an_exact_one():
    position = advisor.sample("reading-the-plays").with_styles("left=random")
    one, three = (analyse(position, "champion", threads=threads) for threads in (1, 3))
    assert one.to_dict() == three.to_dict()
    assert not one.exact
    assert analyse(position, "champion", styles="left=heuristic").exact


def test_the_advice_says_which_move_is_best_against_whom():
    advice = analyse(TEMPTING, "champion")
    moves = {each.style: each.move for each in advice.against}
    assert moves["skilled"] == advice.best != moves["greedy"]
    told = analyse(TEMPTING, "champion", styles="opponents=greedy")
    assert told.gap(moves["greedy"], advice.best).size > 0
    assert any(says(note, "advice.against.better.greedy") for note in notes(advice))
    assert analyse(TEMPTING, "beginner").against == ()


@pytest.mark.slow
def test_a_mixed_team_plays_between_its_members():
    def first(position, move):
        seats.add(position.seat)

    seats = set()
    players = ["novice", "novice+random", "random"]
    strong, _, weak = advisor.tournament(players, 40).results
    assert min(strong.margin - strong.margin_ci, weak.margin - weak.margin_ci) > 0
    assert advisor.tournament([(first, "greedy"), "greedy"], 2).results[0].a == "first+greedy"
    assert seats == {"bottom", "left"}
    with refused():
        advisor.tournament(players, 2, "muggins")
