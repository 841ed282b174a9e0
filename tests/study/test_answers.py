"""What is worked out from a study's rows, checked against plain loops over the hands."""

import re
from collections import Counter
from dataclasses import replace
from statistics import mean

import numpy as np
import pytest

import advisor
from advisor.records import read_tiles
from advisor.study.openings import answers
from advisor.views.charts import study_figure
from advisor.views.results.study import tiles_table
from advisor.views.words.study import duel_line, gives_way_line, loss_line, way_words
from tests.wording import check_wording, refused

STUDY = advisor.load_study()
COLUMNS = ("expected", "half_a", "half_b")


def by_hand(study):
    hands = {}
    for row in study.rows.itertuples():
        hands.setdefault(row.hand, {})[row.lead] = row
    return hands


def longest_suit(tiles):
    return max(Counter(number for tile in tiles for number in set(tile)).values())


def test_the_columns_describe_the_hand():
    for row in STUDY.rows.head(700).itertuples():
        tiles, (tile,) = read_tiles(row.hand), read_tiles(row.tile)
        assert (row.is_double, row.tile_pips) == (tile.is_double, tile.pips)
        assert row.doubles == sum(each.is_double for each in tiles)
        assert row.longest_suit == longest_suit(tiles)
        assert row.hand_pips == sum(each.pips for each in tiles)


def test_a_filter_keeps_exactly_the_hands_that_fit():
    def fits(tiles):
        doubles = sum(tile.is_double for tile in tiles)
        return {(6, 6), (3, 2)} <= {*tiles} and doubles in (1, 2) and longest_suit(tiles) == 4

    kept = STUDY.where("66 2-3", doubles=[1, 2], suit=4)
    wanted = {hand for hand in STUDY.rows["hand"].unique() if fits(read_tiles(hand))}
    assert set(kept.rows["hand"]) == wanted != set()
    assert kept.where(doubles=1).rows.equals(STUDY.where("6-6 3-2", 1, 4).rows)
    with refused():
        STUDY.where(doubles=9)


def test_a_filter_that_keeps_nothing_still_prints():
    empty = STUDY.where(doubles=7)
    assert (len(empty.table()), empty.rules_of_thumb.rules) == (0, ())
    assert "0 hands" in str(empty)
    assert "0 hands" in empty._repr_html_()


def test_two_leads_are_compared_within_the_hands_that_hold_both():
    hands = by_hand(STUDY.where("6-6 3-2")).values()
    gaps = [h["6-6"].expected - h["3-2"].expected for h in hands if h["6-6"].suit_behind == 2]
    duel = STUDY.compare("6-6", "3-2", behind=2)
    assert (duel.hands, duel.gap) == (len(gaps), pytest.approx(mean(gaps)))
    assert duel.share == pytest.approx(mean(gap > 0 for gap in gaps))
    assert duel.share > 0.9
    with refused():
        STUDY.compare("6-6", "66")


def test_a_double_overtakes_a_score_as_its_suit_grows():
    table = STUDY.score_or_double().set_index(["tile", "behind"])["gap"]
    for tile in ("6-4", "3-2", "4-1"):
        assert table[tile].is_monotonic_decreasing
        assert table[tile, 0] > 0 > table[tile, 3]


def test_a_lead_tells_of_the_suit_behind_it():
    held = [hand["4-4"] for hand in by_hand(STUDY.where("4-4")).values()]
    told = STUDY.tells("4-4").set_index("behind").loc[2]
    assert told["chosen"] == pytest.approx(mean(row.suit_behind >= 2 for row in held if row.best))
    assert told["held"] == pytest.approx(mean(row.suit_behind >= 2 for row in held))


def test_rules_of_thumb_find_a_rule_that_was_planted():
    rows = STUDY.rows.head(7 * 600)
    value = 5.0 * (rows["tile"] == "6-4") + rows["suit_behind"] / 10 + rows["tile_pips"] / 200
    found = answers.rules_of_thumb(rows.assign(**dict.fromkeys(COLUMNS, value)))
    assert (found.rules[0], found.hands) == (
        way_words(answers.Way("scoring_tile", tile="6-4")),
        300,
    )
    check_wording(*found.rules)

    def step(row):
        """The other scores each take a step of the ladder too, which loses a little."""
        is_backed = row.is_double and row.suit_behind >= 2
        applies = row.tile == "6-4", is_backed * (1 + row.tile_pips), row.tile == "5-0"
        return *applies, row.tile == "5-5", row.tile in ("3-2", "4-1"), row.value

    fresh = [
        [*hand.itertuples()] for _, hand in rows.assign(value=value).groupby("hand", sort=False)
    ][1::2]
    lost = (max(row.value for row in hand) - max(hand, key=step).value for hand in fresh)
    assert found.losses[0].loss == pytest.approx(mean(lost))
    scores_first = rows.assign(**dict.fromkeys(COLUMNS, value + 2 * rows["points"]))
    assert answers.rules_of_thumb(scores_first).losses[0].loss == pytest.approx(0)
    alone = rows.assign(points=rows["points"] * (rows["tile"] == "6-4"))
    found = answers.rules_of_thumb(alone.assign(**dict.fromkeys(COLUMNS, value)))
    assert (len(found.rules), found.losses[0].loss) == (2, pytest.approx(0))


def test_the_rules_for_the_lead_agree_with_the_table_of_scores_and_doubles():
    rules, table = STUDY.rules_of_thumb.rules, STUDY.score_or_double()
    doubles = [way_words(answers.Way("heaviest_double", least)) for least in range(4)]
    for tile, behind, gap in table[["tile", "behind", "gap"]].itertuples(index=False):
        scores_at = next(place for place, rule in enumerate(rules) if tile in rule)
        assert (scores_at < rules.index(doubles[min(behind, 3)])) == (gap > 0), (tile, behind)
    assert STUDY.gives_way == {"6-4": 3, "5-5": 3, "3-2": 2, "4-1": 1, "5-0": 0}
    assert gives_way_line(STUDY) in " ".join(str(STUDY).split())


@pytest.mark.slow
@pytest.mark.parametrize("hands", [1, 3, 25, 45, 60, 120])
def test_a_small_study_says_only_what_its_hands_show(hands):
    excuses = set()
    for start in range(0, 7 * 1200, 7 * 200):
        small = replace(STUDY, _rows=STUDY.rows[start : start + 7 * hands])
        text, (rules, losses, _) = str(small), small.rules_of_thumb
        assert "nan" not in text + small._repr_html_()
        assert not rules or losses[0].loss < losses[-1].loss
        assert loss_line(small) in " ".join(text.split())
        if not rules:
            excuses.add(re.sub(r"\d+", "N", loss_line(small)))
        assert hands > 25 or "%" not in text.replace("95% intervals", "")
    for excuse in sorted(excuses):
        check_wording(excuse)


def test_rules_that_are_no_better_than_chance_are_not_offered():
    rng, rows = np.random.default_rng(1), STUDY.rows.head(7 * 200)
    found = answers.rules_of_thumb(rows.assign(**dict.fromkeys(COLUMNS, rng.random(1400))))
    assert found.rules == ()


def test_a_comparison_has_its_unit_and_no_share_of_a_few_hands():
    duel = STUDY.compare("6-6", "3-2")
    assert f"±{duel.gap_ci:.2f} points" in duel_line(STUDY, duel)
    few = duel_line(STUDY, duel._replace(hands=3))
    assert "%" not in few
    check_wording(duel_line(STUDY, duel._replace(one="6-6"), "4+"), few)


def test_the_loss_of_the_rules_is_not_flattered_by_noise():
    """Where all leads are worth the same, no way of choosing loses anything."""
    rng, rows = np.random.default_rng(0), STUDY.rows.head(7 * 2000)
    a, b = rng.normal(size=(2, len(rows)))
    found = answers.rules_of_thumb(rows.assign(half_a=a, half_b=b, expected=(a + b) / 2))
    assert all(abs(loss.loss) < 2 * loss.ci for loss in found.losses)


@pytest.mark.parametrize(
    "way",
    [
        answers.Way("heaviest_double", 2),
        answers.Way("tile", 1, "6-4"),
        answers.Way("backed_double", 1),
        answers.Way("backed_double", 3),
    ],
)
def test_a_rule_is_worded(way):
    check_wording(way_words(way))


def test_the_sentence_on_giving_way_leaves_out_what_the_table_contradicts():
    study = advisor.load_study(lead="6-4")
    cells = study.score_or_double().query("tile == '6-1'")
    assert (study.gives_way["6-1"], (cells["gap"] < 0).any()) == (None, True)
    assert "6-1" not in gives_way_line(study)
    check_wording(gives_way_line(STUDY))


def test_no_interval_of_a_share_passes_its_limits():
    table = STUDY.table().head(3).assign(best=[1, 0.5, 0], best_ci=0.04)
    shown = [best.remark for *_, best in tiles_table(table)[0].rows]
    assert [re.findall(r"[\d.]+%", each) for each in shown] == [["96.0%"], ["4.0%"], ["4.0%"]]
    check_wording(*shown)
    bars = study_figure(table, "best").data[0].error_x
    assert (bars.array, bars.arrayminus) == ((0, 0.04, 0.04), (0.04, 0.04, 0))
