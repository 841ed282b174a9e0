"""The Habits page: what your choices lose over all saved games, and what you tend to do."""

import re
from collections.abc import Callable, Iterable

import streamlit as st

from advisor.study.habits.matches import MatchMistake
from advisor.study.habits.report import Behaviour, Habits, by_player, families_in, habits_in
from advisor.table.controls import banner, note
from advisor.views.charts.habits import habits_figure
from advisor.views.html import habits as tables
from advisor.views.markup import card, prose, tag
from advisor.views.words import habits as words
from advisor.views.words.lessons import TEXTS
from dashboard import address
from dashboard.panels.markup import chart, show
from dashboard.questions import saved_reviews

_LUCK = (
    "The change in winning chance over each match, and what your own choices lost. The rest is "
    "the deal and the others' play, which a match's review tells apart where hands were shown."
)


def chosen(label: str, parameter: str, options: list[str], name: Callable[[str], str]) -> str:
    """With a menu, if there is a choice."""
    picked = address.chosen(parameter, options)
    if options[1:]:
        key = f"{parameter}-{options}"  # another player may have other games
        picked = st.selectbox(
            label, options, options.index(picked), name, key=key, filter_mode=None
        )
    address.keep(parameter, picked, options[0])
    return picked


def practise(habits: Habits, habit: str = "") -> None:
    """Open the quiz on the mistakes of this very report."""
    only = {"habit": habit}
    if habits.left_out or habits.other_players:
        only |= {"habit-game": habits.family}
        only |= {"habit-player": habits.player} if habits.other_players else {}
    address.go("quiz", **{"quiz-from": "habits"}, **only)


def examples_panel(name: str, title: str, examples: Iterable[MatchMistake]) -> None:
    name = re.sub(r"\W", "-", name)
    key = f"view-{name}"
    st.session_state.setdefault(f"habit-{name}", key in st.query_params)
    panel = st.expander(title, key=f"habit-{name}", on_change="rerun")
    address.keep(key, "open" if panel.open else "")
    with panel:
        for index, example in enumerate(examples if panel.open else ()):
            show(tables.example_html(example))
            if st.button("Open in Analyse", key=f"open-{name}-{index}"):
                place = f"{example.choice.round}.{example.choice.play}"
                source = {"id": example.match.key, "at": place}
                address.open_choice(source, address.Settings(), example.mistake.played)


def behaviour_panel(number: int, behaviour: Behaviour, habits: Habits) -> None:
    is_znif = habits.family.startswith("znif")
    name, lesson = behaviour.behaviour, "Lesson" if is_znif else "Znif lesson"
    show(card(f"{number}. {words.behaviour_title(behaviour)}", tag("p", prose(behaviour.text))))
    with st.container(horizontal=True, gap="xsmall"):
        if st.button(f"{lesson}: {TEXTS[behaviour.lesson].title}", key=f"lesson-{number}"):
            address.go("learn", lesson=behaviour.lesson)
        if st.button("Practise these", key=f"practise-{number}"):
            practise(habits, name)
    examples_panel(name, "The positions that show it", behaviour.examples)


def report(habits: Habits) -> None:
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        headline = f"{habits.rate.points:.2f} points lost a choice"
        detail = f"{words.rate_line(habits)} {words.placing_line(habits)}"
        show(banner(headline, detail, "answer"), note(words.scope_line(habits)))
        for number, behaviour in enumerate(habits.behaviours, 1):
            behaviour_panel(number, behaviour, habits)
        show(card("Your habits", tag("p", line)) for line in habits.notes)
        if habits.mistakes:
            examples_panel("worst", words.WORST_TITLE, habits.worst)
            if st.button("Quiz me on my mistakes", type="primary", width="stretch"):
                practise(habits)
        show(card("Beside the built-in players", tables.ladder_table(habits)))
    with right.container(gap="xsmall"):
        show(tag("h2", "Over time"))
        chart(habits_figure(habits), "habits")
        show(
            card(words.CAUSES_TITLE, tables.causes_table(habits)),
            card("By stage of the round", tables.stages_table(habits), note(words.STAGES_MEAN)),
            card("The deal or the play?", note(_LUCK), tables.matches_table(habits)),
        )


def main() -> None:
    matches, waiting = saved_reviews()
    if waiting:
        total = len(matches) + waiting
        show(banner("Reviewing your games…", "Each is reviewed once, and then kept.", "wait"))
        st.progress(len(matches) / total, f"{len(matches)} of {total}")
        return
    if not (players := by_player(matches)):
        remedy = "Follow a game, play one, or import records under Games. Habits show after a few."
        show(banner("No choices to judge yet", remedy))
        st.page_link(address.script_of("play"), label="Play a match")
        return
    with st.container(horizontal=True):
        player = chosen("Player", "view-player", list(players), words.player_name)
        family = chosen("Game", "view-game", families_in(players[player]), words.family_name)
    report(habits_in(matches, family=family, player=player))


main()
