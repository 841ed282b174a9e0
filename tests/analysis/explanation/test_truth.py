"""Every sentence of an explanation is true, by the plain reference."""

import random
import re
from collections import Counter
from functools import cache

import pytest

import advisor
from advisor.messages import messages_of
from advisor.views.words.names import name_of
from tests.random_play import KINDS, rules_for, states_of
from tests.reference.reader import CHECKS
from tests.scenes import TABLES, check_explanation
from tests.wording import check_wording


@cache
def explained(kind):
    """Positions from every stage, with the last choices of each round among them."""
    found = []
    for seed in range(4):
        rng = random.Random(f"{kind}/{seed}")
        states = [m for m in states_of(rules_for(kind, rng), seed, 3) if m.round.turn]
        choices = [m for m in states if len(m.position(m.round.turn).legal_moves()) > 1]
        for match in rng.sample(choices[:-1], min(3, len(choices[:-1]))) + choices[-1:]:
            level = "legend" if seed == 3 else "champion"
            position, rank = match.position(match.round.turn), "win" if seed == 2 else "points"
            advice = advisor.analyse(position, level, rollouts=100, threads=1, rank=rank)
            found.append((match, advisor.explain(advice, advice.moves[-1])))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_no_sentence_is_false(kind):
    for index, (match, comparison) in enumerate(explained(kind)):
        check_explanation(match, comparison, replays=index % 2 == 0)


def test_the_positions_bring_out_most_kinds_of_reason():
    kinds = Counter(r.kind for kind in KINDS for _, each in explained(kind) for r in each.reasons)
    assert len(kinds) >= 8, kinds


def test_the_reference_notices_a_wrong_figure():
    """Two more of whatever an explanation counts or measures makes it false."""
    figure = re.compile(r"(?<![-\d.])\d+(?=%| now| for| pips| unseen)(?!-)")
    tried = 0
    for match, comparison in explained("znif")[:5] + explained("block")[:6]:
        told = comparison.sentences
        for index, text in list(enumerate(told))[1:]:
            for found in figure.finditer(text):
                wrong = f"{text[: found.start()]}{int(found[0]) + 2}{text[found.end() :]}"
                with pytest.raises(AssertionError):
                    check_explanation(match, comparison, sentences=(*told[:index], wrong))
                tried += 1
    assert tried > 8


def test_every_sentence_has_a_check():
    assert {name: {*table} for name, table in TABLES.items()} == {
        name: {*checks} for name, checks in CHECKS.items()
    }


def test_each_check_was_written_for_this_wording():
    """The reference goes by ids. Before renewing, see that each new wording's check fits."""
    told = messages_of("reasons").items()
    check_wording(*(f"{id}: {text}" for id, text in told if id.count(".") > 1))


def test_nine_sentences_in_ten_are_short():
    told = [text for kind in KINDS for _, each in explained(kind) for text in each.sentences]
    assert sum(len(text.split()) <= 20 for text in told) >= 0.9 * len(told)


@pytest.mark.parametrize("kind", KINDS)
def test_a_reason_opens_with_its_own_move_and_none_mirrors_another(kind):
    for _, comparison in explained(kind):
        assert len(comparison.reasons) <= 2
        for reason in comparison.reasons:
            name = name_of(comparison.advice.position, reason.move)
            assert reason.text.startswith(name)
        told = [(claim.idea, claim.number) for claim in comparison.case]
        assert len({*told}) == len(told)
