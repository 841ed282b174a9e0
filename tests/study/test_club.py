"""A club's evening: players and pairs by name, and a page for each."""

import re
from functools import cache

import pytest

import advisor
from advisor.analysis import no_progress
from advisor.study.arena.play import _turned
from advisor.study.habits import matches, running
from advisor.study.habits.evidence import likeliest
from advisor.study.habits.matches import Option, Played, ReviewedChoice
from advisor.views.results.habits import club_page, page_name
from tests.evening import NAMES, played_out, recorded

LEVEL, RULES = "beginner", advisor.Rules.preset("block", target=5)
FIRST, SECOND = NAMES[:4], (NAMES[4], "ana", NAMES[5], NAMES[2])


@cache
def match(seed):
    return played_out(RULES, seed)


@pytest.fixture(scope="module", autouse=True)
def reviews_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("advisor.disk.CACHE", tmp_path_factory.mktemp("reviews"))
        yield


def club_of(*records, progress=no_progress):
    played = [Played(str(n), f"Table {n}", "", each) for n, each in enumerate(records)]
    return running.habits_of(played, running.FileStore(), LEVEL, None, 1, progress, is_club=True)


def by_name(members):
    return {member.names: member for member in members}


@pytest.mark.slow
def test_players_and_pairs_are_followed_across_seats_and_their_reviews_are_kept():
    records, told = (recorded(match(1), FIRST), recorded(match(2), SECOND)), []
    club = club_of(*records)
    wins = [0 in match(1).winners, 1 in match(2).winners]
    assert (club.matches, club.unfinished, club.unnamed, len(club.players)) == (2, 0, 0, 6)
    assert by_name(club.players)["Ana",][1:3] == (2, sum(wins))
    pair = by_name(club.pairs)["*x* [red]", "Ana"]
    assert (len(club.pairs), pair.matches, pair.won) == (3, 2, sum(wins))
    assert club_of(*records, progress=lambda *done: told.append(done)) == club
    assert told == []
    assert club.to_dict()["players"][0]["habits"]["rate"]["choices"] > 0


def test_another_seat_is_judged_as_its_own_record_would_be():
    (theirs,) = by_name(club_of(recorded(match(1), FIRST)).players)[FIRST[1],].habits.matches
    own = advisor.habits(recorded(match(1), FIRST, "left"), LEVEL).matches[0]
    assert theirs.review.choices == own.review.choices != ()
    alone = advisor.habits(recorded(match(1), FIRST), LEVEL, player=FIRST[1].upper())
    assert alone.matches[0].review == theirs.review


def test_a_match_that_two_players_recorded_counts_once():
    turned = recorded(_turned(match(1), "left"), (*FIRST[1:], FIRST[0]))
    club = club_of(recorded(match(1), FIRST), turned)
    assert (club.matches, club.left_out, club.unnamed) == (1, 0, 0)
    assert {(m.matches, len(m.habits.matches)) for m in club.players} == {(1, 1)}
    assert sorted((m.matches, m.won) for m in club.pairs) == [(1, 0), (1, 1)]


def test_a_player_alone_is_counted_as_in_the_club():
    turned = recorded(_turned(match(1), "left"), (*FIRST[1:], FIRST[0]))
    alone = advisor.habits([recorded(match(1), FIRST), turned], LEVEL, player=FIRST[2])
    assert len(alone.matches) == 1


def test_a_partner_with_an_opponents_name_makes_no_second_row():
    club = club_of(recorded(match(1), ("Ana", "Luis", "luis", "Rosa")))
    assert (sorted(m.names for m in club.players), club.pairs) == ([("Ana",), ("Rosa",)], ())


def test_a_hand_that_is_not_known_is_not_judged_nor_a_seat_with_no_name_of_its_own():
    end = recorded(match(1), FIRST)
    club = club_of(end.before(9))
    judged = {member.names[0]: (member.judged, bool(member.habits)) for member in club.players}
    assert judged == dict.fromkeys(FIRST, (0, False)) | {"Ana": (1, True)}
    assert club.unfinished == 1
    club = club_of(recorded(match(1), ("Ana", "Luis", "", "luis")), end.named(()))
    assert (len(club.players), club.pairs, club.unnamed, club.left_out) == (1, (), 3, 1)
    with pytest.raises(advisor.AdvisorError):
        club_of(end.named(()))


def test_a_review_is_not_kept_under_an_old_name():
    played = Played("", "", "", recorded(match(1), FIRST), "left")
    club_of(played.record)
    assert matches.kept(played, LEVEL, running.FileStore())
    renamed = played._replace(record=recorded(match(1), NAMES[4:]))
    assert not matches.kept(renamed, LEVEL, running.FileStore())


def test_each_page_stands_alone_with_names_as_text_and_a_safe_file_name():
    club = club_of(recorded(match(1), FIRST), recorded(match(2), SECOND))
    members = (*club.players, *club.pairs)
    page = club_page(club, members, has_table=True)
    assert page.count('class="znif sheet"') == 1 + len(members)
    assert page.count("<article") == sum(min(len(m.habits.mistakes), 3) for m in members) > 0
    assert "&lt;b&gt;Luis" in page
    assert not re.search(r"<b>Luis|<script|src=|href=|url\(", page)
    odd = [members[0]._replace(names=(name,)) for name in ("..", "/", "CON", "é" * 200)]
    names = {page_name(member) for member in (*members, *odd)}
    assert len(names) == len(members) + len(odd)
    assert all(re.fullmatch(r"(player|pair)-[\w-]{6,60}\.html", name) for name in names)


def test_a_provisional_theme_is_what_was_done_most_of_the_time_and_more_than_once():
    def choice(did):
        wrong = Option(("keeps doubles",), 1, 3.0, False, False, did)
        options = wrong, Option((), 0, 0.0, True, True, not did)
        return ReviewedChoice(1, 1, "middle", 3.0 * did, 0.0, None, options)

    counts = likeliest([*map(choice, [True] * 5 + [False] * 4)])["keeps doubles"]
    assert (len(counts.followed), counts.choices) == (5, 9)
    assert not likeliest([choice(True)])
    assert not likeliest([*map(choice, [True] * 2 + [False] * 7)])
