"""What a study of many hands says. Every choice on it is kept in the address."""

import io
import os
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from advisor.errors import AdvisorError
from advisor.game import SET
from advisor.messages import say
from advisor.pages.controls import Button, Columns, Field, Group, Menu, Panel, Upload
from advisor.pages.request import Request
from advisor.study.openings import results as studies
from advisor.study.openings.answers import FEWEST_HANDS
from advisor.study.openings.results import OpeningStudy
from advisor.table.controls import banner
from advisor.text.grammar import listed
from advisor.views.blocks import Blocks, Chart, Fold, Section, Text, note
from advisor.views.charts import charted, study_figure
from advisor.views.markup import tag
from advisor.views.results import study as tables
from advisor.views.words.study import duel_line, situation_name, study_line
from dashboard.state import session

_MOST_MEGABYTES = 20
_SUITS = {"any": None, "0": (0,), "1": (1,), "2": (2,), "3": (3,), "4+": (4, 5, 6)}
_EVERY = [str(tile) for tile in reversed(SET)]
_DOUBLES = {str(tile) for tile in SET if tile.is_double}
_FILTERS = {"study-holds": _EVERY, "study-doubles": range(6), "study-longest": range(2, 8)}


def study_page(request: Request) -> Blocks:
    names = {name: situation_name(each) for name, each in studies.shipped_situations().items()}
    names["own"] = say("openings.study.own")
    menu = request.menu(say("openings.study.menu"), "study", names)
    top = menu, menu.value == "own" and _sources(request)
    try:
        whole = _own_study(request) if menu.value == "own" else studies.shipped_study(menu.value)
        if whole is None or whole.rows.empty:  # a folder is read here, and may be refused
            return [Columns(top, ())]
    except AdvisorError as error:
        return [Columns((top, banner(say("openings.study.refused"), str(error), "problem")), ())]
    session().studied = whole.rules
    narrowing, study = _filtered(request, whole)
    if study.rows.empty:
        nothing = note(say("openings.filter.nothing"))
        return [Columns([top, narrowing, nothing], ())]
    figures = [_duel(request, whole, study), _each_tile(request, study)]
    if study.rules_of_thumb.rules:
        figures.append([Fold(say("openings.losses.fold"), [tables.losses_table(study)])])
    scope = note(f"{study_line(study)} {say('openings.intervals')}")
    return [Columns([top, narrowing, tables.answers(study)], [figures, scope])]


@lru_cache(maxsize=4)
def _uploaded(name: str, data: bytes) -> OpeningStudy:
    return studies.study_in_file(io.BytesIO(data), name)


def _sources(request: Request) -> Blocks:
    """Only the owner may name a folder, since it is one on the server."""
    keep_folder, folder = partial(request.keep, "study-folder"), _folder(request)

    def upload(files: list[tuple[str, bytes]]) -> None:
        if len(files[0][1]) > _MOST_MEGABYTES * 2**20:
            raise AdvisorError("openings.too-large", megabytes=_MOST_MEGABYTES)
        session().study = files[0]
        keep_folder("")

    label, refusal = say("openings.study.file"), say("openings.study.refused")
    yield Upload(label, upload, refusal=refusal, megabytes=_MOST_MEGABYTES)
    if request.library.is_owner:
        yield Field(say("openings.study.folder"), keep_folder, folder)
    if not folder and (file := session().study):
        yield note(say("openings.study.showing", file=file[0]))


def _folder(request: Request) -> str:
    return request.given.get("study-folder", "").strip(" \"'") if request.library.is_owner else ""


def _own_study(request: Request) -> OpeningStudy | None:
    if folder := _folder(request):
        home = Path(os.environ.get("ZNIF_FOLDER", "."))  # where znif was started
        return studies.load_study(folder if folder.startswith("~") else home / folder)
    return _uploaded(*file) if (file := session().study) else None


def _filtered(request: Request, study: OpeningStudy) -> tuple[Blocks, OpeningStudy]:
    count, cleared = request.noted("cleared", 0)  # a new key makes new, empty widgets

    def several(key: str, options: Iterable[object]) -> Menu:
        label = say(f"openings.filter.{key}")
        names, given = {str(each): str(each) for each in options}, request.given.get(key, "")
        picked = [name for name in dict.fromkeys(given.split()) if name in names]
        menu = Menu(label, lambda new: request.keep(key, " ".join(new)), picked, options=names)
        return replace(menu, key=f"{key}-{cleared}", look="several")

    def clear(_: object) -> None:
        request.write_address({**request.given, **dict.fromkeys(_FILTERS, "")})
        count(cleared + 1)

    menus = [several(*each) for each in _FILTERS.items()]
    panel = Panel(say("openings.filter.title"), menus)
    holds, doubles, suit = (each.value for each in menus)
    parts = [listed(holds)] if holds else []
    if doubles:
        numbers = listed(doubles, "or")
        parts.append(say("openings.filter.doubles", numbers=numbers, count=int(doubles[-1])))
    parts += [say("openings.filter.suit", numbers=listed(suit, "or"))] if suit else []
    if not parts:
        return [panel], study
    only = Text(lead=say("openings.filter.only", conditions="; ".join(parts)), look="note")
    study = study.where(" ".join(holds), [*map(int, doubles)], [*map(int, suit)])
    return [panel, only, Button(say("openings.filter.clear"), clear)], study


def _behind(request: Request, label: str, key: str) -> Menu:
    names = {each: each for each in _SUITS} | {"any": say("openings.duel.any")}
    return request.menu(label, key, names)


def _duel(request: Request, whole: OpeningStudy, study: OpeningStudy) -> Blocks:
    """The tiles are those of the whole study, so that a filter leaves the choice as it is."""
    found = set(whole.rows["tile"].unique())
    tiles = {tile: tile for tile in _EVERY if tile in found}
    if len(tiles) < 2:
        return
    usual = ["6-6", "3-2" if study.rules.scores_plays else "5-5"]
    usual = usual if {*usual} <= found and not study.situation.plays else list(tiles)
    menus = (
        request.menu(say("openings.duel.this"), "study-this", tiles, usual[0]),
        _behind(request, say("openings.duel.behind"), "study-behind"),
        request.menu(say("openings.duel.against"), "study-against", tiles, usual[1]),
    )
    yield tag("h2", say("openings.duel.title")), Group("duel", menus, look="even")
    one, behind, other = (menu.value for menu in menus)
    try:
        duel = study.compare(one, other, _SUITS[behind])
    except AdvisorError as error:
        remedy = "allow-more" if study is not whole or _SUITS[behind] else "others"
        why_not = error.with_remedy(say(f"openings.duel.{remedy}")).message
        yield note(why_not if one != other else say("openings.duel.pick"))
    else:
        yield Section("", [duel_line(study, duel, behind if _SUITS[behind] else "")])


def _each_tile(request: Request, study: OpeningStudy) -> Blocks:
    ids = ["all", "doubles", *["scoring"] * study.rules.scores_plays, "others"]
    names = {id: say(f"openings.kind.{id}") for id in ids}
    measures = {id: say(f"openings.measure.{id}") for id in ("best", "worth")}
    menus = (
        request.menu(say("openings.tiles.show"), "study-by", measures),
        request.menu(say("openings.tiles.kind"), "study-tiles", names),
        _behind(request, say("openings.tiles.behind"), "study-suit"),
    )
    yield tag("h2.section", say("openings.tiles.title")), [replace(m, look="short") for m in menus]
    measure, kind, behind = (menu.value for menu in menus)
    scoring = set(study.rows.loc[study.rows["points"] > 0, "tile"])
    kinds = {"doubles": _DOUBLES, "scoring": scoring, "others": {*_EVERY} - _DOUBLES - scoring}
    tiles, table = kinds.get(kind, {*_EVERY}), study.table(suit_behind=_SUITS[behind])

    def by_suit() -> Blocks:
        rows = charted(study.table(by_suit=True), measure)
        if not (rows := rows[rows["lead"].isin(tiles)]).empty:
            yield Chart(partial(study_figure, rows, measure))
        yield tables.tiles_table(table)

    if (table := table[table["lead"].isin(tiles)]).empty:
        yield note(say("openings.tiles.none"))
    elif (enough := charted(table, measure)).empty:
        has_worth = measure == "best" or study.settings["rollouts"]
        id = "openings.more-hands" if has_worth else "openings.tiles.no-worth"
        yield note(say(id, fewest=FEWEST_HANDS))
    else:
        yield measure == "worth" and note(say("openings.tiles.worth"))
        yield Chart(partial(study_figure, enough, measure))
        yield Fold(say("openings.tiles.by-suit"), by_suit())
