"""What a language needs besides its catalogue."""

import pytest

import advisor
from advisor import messages
from advisor.messages import for_scripts, languages, name_of, said_again, say, speaking
from advisor.records import read_score
from advisor.text.grammar import listed, seat_word


@pytest.mark.parametrize(
    "text",
    [
        *("Ana e Izquierda", "Ana e Hilda", "Ana y Hierro", "Ana y Olga", "Ana y Íñigo e Inés"),
        *("Ana u Olga", "Ana u Hortensia", "Ana o Inés", "7 u 8", "10 u 11", "100 o 110"),
    ],
)
def test_a_spanish_conjunction_goes_by_the_sound_after_it(text):
    first, word, last = text.rsplit(" ", 2)
    with speaking("es"):
        assert listed([first, last], "and" if word in "ye" else "or") == text


def test_it_does_so_in_any_sentence_and_when_said_again():
    pair = listed(["Ana", seat_word("left")])
    with speaking("es"):
        assert said_again(pair) == "Ana e Izquierda"
        assert " e Inés" in say("reading.key.twice.cause", key="names", a="Ana", b="Inés")


def test_a_score_with_that_conjunction_reads_back():
    score = read_score("abajo y arriba 3, derecha e izquierda 5", advisor.Rules.preset(), "bottom")
    assert score == (3, 5)


def test_languages_are_named_without_their_catalogues(monkeypatch):
    names = [for_scripts(code)["name"] for code in languages()]
    monkeypatch.setattr(messages, "translations", {"en": messages.translations["en"]})
    monkeypatch.setattr(messages, "compiled", pytest.fail)
    name_of.cache_clear()
    assert [*map(name_of, languages())] == names
