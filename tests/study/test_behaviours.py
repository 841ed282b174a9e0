"""Players with a planted behaviour are told that one, and sound players none."""

import json
import random
from functools import cache, partial
from itertools import count, islice

import pytest

import advisor
from advisor.analysis.review.grading import judge
from advisor.game.match import Match
from advisor.study.arena.play import turns
from advisor.study.arena.players import player_for
from advisor.study.habits.behaviours import BEHAVIOURS, moves_following
from advisor.study.habits.matches import HABITS
from advisor.views.words.habits import habit_name
from tests.planted import FOLLOWED, ROUNDS, habits_after, judged
from tests.wording import says

PLANTED = {
    "takes any score": lambda move: move.points,
    "plays the heaviest": lambda move: move.tile.pips,
    "plays the lightest": lambda move: -move.tile.pips,
    "plays doubles first": lambda move: move.tile.is_double,
    "keeps doubles": lambda move: not move.tile.is_double,
}


@pytest.fixture(autouse=True)
def reviews_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("advisor.disk.CACHE", tmp_path)


@cache
def analysed():
    """Bottom's choices in 40 rounds: each as it is judged, and as another analysis ranks it."""
    players = [player_for("novice")] * 2
    states = (m for n in count() for m in turns(Match.begin(advisor.Rules(), n), players))
    ends = islice((match.position("bottom") for match in states if match.round.is_over), ROUNDS)
    positions = [end.at(play + 1) for end in ends for play in range(len(end.plays))]
    # A quick champion; `benchmarks.behaviours` has the full one as the judge.
    champion = partial(advisor.analyse, level="champion", rollouts=400, read_plays=False, threads=1)
    choices = (each for each in positions if each.legal_moves()[1:])
    return [(judged(champion(each)), champion(each, seed=1).moves) for each in choices]


def report_on(preference):
    """Of a player who goes by the preference four times in five, and by champion otherwise."""
    rng = random.Random(0)
    return habits_after(
        (choice, max(ranked, key=preference) if rng.random() < FOLLOWED else ranked[0])
        for choice, ranked in analysed()
    )


@pytest.mark.slow
@pytest.mark.parametrize("behaviour", PLANTED)
def test_a_planted_behaviour_is_told_first(behaviour):
    assert report_on(PLANTED[behaviour]).behaviours[0].behaviour == behaviour


def test_champion_is_told_none():
    assert report_on(lambda move: 0).behaviours == []


@pytest.mark.slow
def test_the_sentence_can_be_checked_against_the_reviews(tmp_path):
    def heaviest(position, move):
        return move.tile.pips

    advisor.tournament([heaviest, "greedy"], 2, records=tmp_path / "played")
    found = advisor.habits(tmp_path / "played", "beginner")
    records = [advisor.load(file) for file in (tmp_path / "played").iterdir()]
    reviews = (advisor.review(each, "beginner", others=False, face_up=False) for each in records)

    def is_wrong(choice):
        moves = choice.advice.moves
        most = max(move.tile.pips for move in moves)
        return all(judge(choice.advice, m).grade for m in moves if m.tile.pips == most)

    wrong = [choice for review in reviews for choice in review.choices if is_wrong(choice)]
    cost = sum(c.points_lost.size for c in wrong) / sum(len(r.earlier) + 1 for r in records)
    (told,) = json.loads(json.dumps(found.to_dict()))["behaviours"]
    assert told["behaviour"] == "plays the heaviest"
    assert (told["choices"], told["followed"]) == (len(wrong), len(wrong))
    assert told["cost"] == pytest.approx(cost, abs=0.02)
    assert says(
        told["text"], "habits.habit.plays-the-heaviest.text", choices=f"{len(wrong)} choices"
    )
    assert told["text"] in " ".join(str(found).split())
    assert told["text"] in found._repr_html_()
    for example in told["examples"]:
        position = advisor.parse(example["record"])
        assert (
            position.find_move(example["best"]).tile.pips
            < position.find_move(example["played"]).tile.pips
        )


@pytest.mark.slow
def test_blunders_that_lose_no_points_come_first():
    found = advisor.habits(advisor.sample("played-match"))
    worst = found.to_dict()["worst"]
    assert [each["points_lost"] < 0.01 for each in worst[:3]] == [True, True, False]
    assert worst[0]["win_lost"] > worst[1]["win_lost"]
    assert says(str(found), "habits.example.blunder", played="6-3R")


def test_one_round_is_too_little_evidence():
    found = advisor.habits(advisor.sample("played-match").earlier[0], "beginner")
    assert found.behaviours == []
    assert says(str(found), "habits.no-habit.few-rounds", rounds="1 round")


@pytest.mark.parametrize(
    ("behaviour", "hand", "plays", "moves"),
    [
        ("misses scores", "6-3 6-2 6-1 5-5 4-4 2-2 0-0", "6-6", "6-2L 6-1L"),
        ("allows scores", "6-2 6-1 3-1 3-2 6-3 2-2 0-0", "6-6", "6-1L"),
        ("ignores passes", "5-4 5-2 4-4 2-2 2-1 1-1 0-0", "4-4 pass 4-3L 5-3L", "5-2L 5-4R"),
        ("ignores partner's passes", "6-2 5-1 3-1 2-2 2-1 1-1 0-0", "6-4 pass 5-4R", "5-1R"),
        ("covers partner's number", "6-1 5-2 5-5 2-2 2-1 1-1 0-0", "6-4 6-5L 4-1R", "5-2L"),
        ("neglects long suits", "6-1 6-3 5-5 2-2 2-1 1-1 0-0", "6-6", "6-3L"),
        ("closes the board", "4-1 4-3 5-5 2-2 2-0 3-3 0-0", "4-2 2-1R", "4-1L 4-1R"),
        ("strands the last tiles", "6-1 6-3 3-2\nhand size: 3\nkeep: 22", "6-5", "6-1L"),
    ],
)
def test_which_moves_follow_a_behaviour(behaviour, hand, plays, moves):
    position = advisor.parse(f"hand: {hand}\nplays: {plays}")
    assert sorted(map(str, moves_following(behaviour, position))) == sorted(moves.split())


def test_every_behaviour_is_worded():
    assert len({*map(habit_name, HABITS)}) == len(HABITS)
    assert all("7" in habit_name(name, "text", choices=9, times=7) for name in BEHAVIOURS)
