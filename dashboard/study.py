"""What a study of many hands says. Every choice on it is kept in the address."""

import io
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from advisor.editing.exercises.opening import OpeningView
from advisor.errors import AdvisorError
from advisor.game import SET, Rules
from advisor.pages.request import Request
from advisor.study.openings import results as studies
from advisor.study.openings.explorer import Opening, opening
from advisor.study.openings.results import OpeningStudy
from advisor.table.controls import banner
from advisor.text.grammar import listed
from advisor.views.blocks import Blocks, Chart, Fold, Section, Text, note
from advisor.views.charts.study import charted, study_figure
from advisor.views.markup import tag
from advisor.views.results import study as tables
from advisor.views.words.study import MORE_HANDS, duel_line, situation_name, study_line
from dashboard.state import session
from dashboard.widgets import Screen, pick, show

_OWN = "own"
_MOST_MEGABYTES = 20
_MEASURES = {"best": "How often best", "worth": "Worth"}
_KINDS = {"all": "All", "doubles": "Doubles", "scoring": "Scoring", "others": "Others"}
_SUITS = {"any": None, "0": (0,), "1": (1,), "2": (2,), "3": (3,), "4+": (4, 5, 6)}
_EVERY = [str(tile) for tile in reversed(SET)]
_DOUBLES = {str(tile) for tile in SET if tile.is_double}
_WORTH = (
    "Worth is the mean score difference in points after that tile, over all hands that can play "
    "it. Those differ from tile to tile, so to choose between two, compare them above."
)


def _choice(
    request: Request, label: str, parameter: str, names: Mapping[str, str], default: str = ""
) -> str:
    """With no default, the options stand side by side, and the first is the default."""
    first = default or next(iter(names))
    menu = replace(request.menu(label, parameter, names, first), look="" if default else "short")
    key = f"{parameter}-{first}-{len(names)}"  # another study may have other options
    if (picked := pick(menu, key) or menu.value) != menu.value:
        menu.act(picked)
    return str(picked)


def _several(
    request: Request,
    widget: Any,
    label: str,
    parameter: str,
    options: Iterable[object],
    **more: str,
) -> list[str]:
    names = [str(option) for option in options]
    first = [name for name in names if name in st.query_params.get(parameter, "").split()]
    picked: list[str] = widget(label, names, default=first, key=parameter, **more)
    request.keep(parameter, " ".join(picked))
    return picked


@st.cache_resource(max_entries=100, show_spinner=False, hash_funcs={OpeningView: repr})
def explored(view: OpeningView, level: str) -> Opening:
    where: dict[str, Any] = {"after": " ".join(view.then), "score": view.score or None}
    return opening(view.hand, view.lead, view.rules, level, first_round=view.is_forced, **where)


@st.cache_resource(max_entries=4, show_spinner=False)
def _uploaded(data: bytes, name: str) -> OpeningStudy:
    return studies.study_in_file(io.BytesIO(data), name)


def _own_study(request: Request) -> OpeningStudy | None:
    """Only the owner may name a folder, since it is one on the server."""
    tab, label = session(), "A file made by znif openings --out DIR --save FILE"

    def keep_upload() -> None:  # the widget forgets its file as soon as it is out of view
        file = st.session_state["study-file"]
        tab.study = file and (file.name, file.getvalue())

    file = st.file_uploader(
        label, key="study-file", on_change=keep_upload, max_upload_size=_MOST_MEGABYTES
    )
    folder = ""
    if request.library.is_owner:
        label = "Or the study's folder on this computer"
        first = request.given.get("study-folder", "")
        folder = st.text_input(label, first, key="study-folder").strip(" \"'")
        request.keep("study-folder", folder)
    if folder and not file:
        home = Path(os.environ.get("ZNIF_FOLDER", "."))  # where znif was started
        return studies.load_study(folder if folder.startswith("~") else home / folder)
    if not tab.study:
        return None
    name, data = tab.study
    if len(data) > _MOST_MEGABYTES * 2**20:
        raise AdvisorError(f"This file is over {_MOST_MEGABYTES} MB", remedy="save fewer hands")
    show(None if file else note(f"Showing {name}."))
    return _uploaded(data, name)


def _chosen_study(request: Request) -> OpeningStudy | None:
    names = {name: situation_name(each) for name, each in studies.shipped_situations().items()}
    name = _choice(
        request, "Study", "study", names | {_OWN: "A study of my own…"}, next(iter(names))
    )
    return _own_study(request) if name == _OWN else studies.shipped_study(name)


def _clear_filter() -> None:
    for parameter in ("study-holds", "study-doubles", "study-longest"):
        st.session_state[parameter] = []


def _filtered(request: Request, study: OpeningStudy) -> OpeningStudy:
    with st.expander("Only some hands"):
        holds = _several(
            request, st.multiselect, "That hold", "study-holds", _EVERY, placeholder="Any tiles"
        )
        pills = partial(_several, request, st.pills, selection_mode="multi")
        doubles = pills("With so many doubles", "study-doubles", range(6))
        suit = pills("With a longest suit of", "study-longest", range(2, 8))
    parts = [listed(holds)] if holds else []
    kind = "double" if doubles == ["1"] else "doubles"
    parts += [f"{listed(doubles, 'or')} {kind}"] if doubles else []
    parts += [f"a longest suit of {listed(suit, 'or')}"] if suit else []
    if not parts:
        return study
    show(Text(lead=f"Only hands with {'; '.join(parts)}.", look="note"))
    st.button("Show all hands", on_click=_clear_filter)
    return study.where(" ".join(holds), [*map(int, doubles)], [*map(int, suit)])


def _duel(request: Request, whole: OpeningStudy, study: OpeningStudy) -> None:
    """The tiles are those of the whole study, so that a filter leaves the choice as it is."""
    found = set(whole.rows["tile"].unique())
    tiles = {tile: tile for tile in _EVERY if tile in found}
    if len(tiles) < 2:
        return
    usual = ["6-6", "3-2" if study.rules.scores_plays else "5-5"]
    usual = usual if {*usual} <= found and not study.situation.plays else list(tiles)
    show(tag("h2", "Compare two tiles"))
    with st.container(horizontal=True, wrap=False):
        one = _choice(request, "This", "study-this", tiles, usual[0])
        behind = _choice(
            request, "Behind it", "study-behind", {s: s.title() for s in _SUITS}, "any"
        )
        other = _choice(request, "Against", "study-against", tiles, usual[1])
    try:
        duel = study.compare(one, other, _SUITS[behind])
    except AdvisorError as error:
        remedy = "allow more hands" if study is not whole or _SUITS[behind] else "compare others"
        show(note(f"{error.cause}; {remedy}." if one != other else "Pick two tiles."))
    else:
        show(Section("", [duel_line(study, duel, behind if _SUITS[behind] else "")]))


def _each_tile(screen: Screen, study: OpeningStudy) -> None:
    request, has_scores = screen.request, study.rules.scores_plays
    show(tag("h2.section", "Each tile"))
    measure = _choice(request, "Show", "study-by", _MEASURES)
    names = {key: name for key, name in _KINDS.items() if key != "scoring" or has_scores}
    kind = _choice(request, "Tiles", "study-tiles", names)
    behind = _SUITS[
        _choice(request, "Tiles behind it", "study-suit", {s: s.title() for s in _SUITS})
    ]
    scoring = set(study.rows.loc[study.rows["points"] > 0, "tile"])
    kinds = {"doubles": _DOUBLES, "scoring": scoring, "others": {*_EVERY} - _DOUBLES - scoring}
    tiles, table = kinds.get(kind, {*_EVERY}), study.table(suit_behind=behind)
    table = table[table["lead"].isin(tiles)]
    if table.empty:
        show(note("No hand of this study can play such a tile."))
        return
    if (enough := charted(table, measure)).empty:
        has_worth = measure == "best" or study.settings["rollouts"]
        show(note(MORE_HANDS if has_worth else "A study without rollouts has no worth to show."))
        return
    show(note(_WORTH) if measure == "worth" else None)
    screen.draw(Chart(partial(study_figure, enough, measure)))

    def by_suit() -> Blocks:
        rows = charted(study.table(by_suit=True), measure)
        if not (rows := rows[rows["lead"].isin(tiles)]).empty:
            yield Chart(partial(study_figure, rows, measure))
        yield tables.tiles_table(table)

    screen.draw(Fold("By the tiles behind it, and the figures", by_suit()))


def study_panel(screen: Screen) -> Rules | None:
    """Returns the rules of the study that it shows."""
    request, (left, right) = screen.request, st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        try:
            whole = _chosen_study(request)
            study = whole and _filtered(request, whole)
        except AdvisorError as error:
            show(banner("This study cannot be opened", str(error), "problem"))
            return None
        if whole is None or study is None:
            return None
        if study.rows.empty:
            show(note("No hand of this study fits; allow more under Only some hands."))
            return whole.rules
        show(tables.answers(study))
    with right.container(gap="xsmall"):
        _duel(request, whole, study)
        _each_tile(screen, study)
        if study.rules_of_thumb.rules:
            screen.draw(Fold("What other ways of choosing lose", [tables.losses_table(study)]))
        show(note(f"{study_line(study)} Bars and ± are 95% intervals."))
    return whole.rules
