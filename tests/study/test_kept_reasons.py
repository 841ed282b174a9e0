"""A kept review serves a reader in any language, and losses are in the game's own unit."""

import re
from gettext import NullTranslations

import pytest

import advisor
from advisor import messages
from advisor.analysis.review.grading import judge
from advisor.views.results.comparison import comparison_blocks
from advisor.views.terminal import plain_text
from advisor.views.words.lines import ledger_headings, ledger_rows
from advisor.views.words.review import reason_line
from tests.evening import played_out


class Capitals(NullTranslations):
    def pgettext(self, _, text):
        return re.sub(r"{.*?}|[a-z]", lambda m: m[0] if m[0][1:] else m[0].upper(), text)

    def npgettext(self, id, one, several, count):
        return self.pgettext(id, one if count == 1 else several)


@pytest.mark.slow
@pytest.mark.parametrize(("maker", "reader"), [("en", "xx"), ("xx", "en")])
def test_kept_reasons_are_said_in_the_readers_language(maker, reader, monkeypatch, tmp_path):
    monkeypatch.setitem(messages.translations, "xx", Capitals())
    monkeypatch.setattr("advisor.disk.CACHE", tmp_path)
    record, told = played_out(advisor.Rules.preset(), 1, rounds=2).record("bottom"), []
    with messages.speaking(maker):
        made = advisor.habits(record, "beginner")
    with messages.speaking(reader):
        kept = advisor.habits(record, "beginner", progress=lambda *done: told.append(done))
        anew = advisor.review(record, "beginner", others=False, face_up=False)
        reasons = [each.mistake.reason for each in kept.mistakes]
        assert reasons == [*map(reason_line, anew.mistakes)] != []
        assert all(each.isupper() == (reader == "xx") for each in reasons)
    assert (told, kept.rate) == ([], made.rate)


def test_the_ledger_has_a_line_for_a_bonus_that_a_move_scores():
    rules, found = advisor.Rules.preset("dominican"), None
    for seed in range(99):
        end = played_out(rules, seed, rounds=1).record("bottom")
        for step, play in enumerate(end.plays):
            if play.seat == "bottom" and play.bonuses and len(end.before(step).legal_moves()) > 1:
                found = end.before(step), play.move
        if found:
            break
    position, move = found
    comparison = judge(advisor.analyse(position, "beginner", rollouts=50), move).compared()
    now = [line for line in comparison.ledger if line.part == "now" and line.first]
    best = comparison.moves[0]
    assert [(*line.bonuses, line.first) for line in now] == [*best.bonuses] != []
    assert sum(line.first for line in comparison.ledger) == pytest.approx(best.expected)


@pytest.mark.parametrize("sample", ["jamaican-six-love", "brazilian-both-ends"])
def test_the_ledger_speaks_of_hands_where_those_are_counted(sample):
    comparison = advisor.explain(advisor.analyse(advisor.sample(sample), "beginner", rollouts=50))
    names = [*ledger_headings(comparison), *(row[0] for row in ledger_rows(comparison))]
    assert not re.search("point|end bonus", " ".join(names), re.IGNORECASE)
    assert names[0] in plain_text(comparison_blocks(comparison, is_whole=True))
