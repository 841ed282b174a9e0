"""The Analyse page: a game or a position with its advice, and every way to enter and repair one."""

import ipaddress
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode, urlsplit

from advisor.analysis import LEVELS, Advice, usual_rank
from advisor.analysis.explanation.comparison import Comparison
from advisor.editing.editor import Editor
from advisor.editing.exchange import shared_text
from advisor.editing.taps import kinds
from advisor.editing.taps.kinds import AnyTap, Key
from advisor.editing.taps.plays import holders
from advisor.errors import AdvisorError
from advisor.game import STYLES, Position, Rules, Seat
from advisor.messages import say
from advisor.pages import exploring, photos, work
from advisor.pages.address import Redirect
from advisor.pages.arrival import arrive, is_too_long, link_parameters, parameters_of
from advisor.pages.controls import Board, Button, Columns, Copy, Download, Field, Group, Menu, Tabs
from advisor.pages.games import cures, import_report, paste_box
from advisor.pages.request import Request, naming, result_key
from advisor.pages.rules import cure_buttons, rules_panel
from advisor.storage.history import Saved
from advisor.storage.transfer import file_name, stamped_text
from advisor.table.analyse import KEYS, apply_in_analyse
from advisor.table.controls import banner, sentences
from advisor.table.entry import entry_controls, entry_table, player, rules_in_view
from advisor.table.live import live_table, wants_advice
from advisor.table.plays import plays_list
from advisor.text.grammar import LONGEST_NAME, listed
from advisor.views.blocks import Blocks, Chart, Fold, Items, Section, Text, note
from advisor.views.markup import tag
from advisor.views.results.advice import factor_meanings, factors_table, moves_table
from advisor.views.results.comparison import holdings_picture
from advisor.views.words import advice as words
from advisor.views.words import beliefs
from advisor.views.words.names import move_words, seat_name, side_name
from advisor.views.words.position import heading_line, rules_line

FIRST_LOOK = "beginner"  # the level of the ranking that a phone shows while champion thinks
TABS = ("moves", "why", "tiles", "players", "record", "setup")


def page(request: Request) -> Blocks:
    if request.given.get("new") == "photo":
        return [photos.first_page(request)]
    try:
        visit = request.visit(arrive)
    except AdvisorError as error:
        if not (text := request.given.get("snapshot") or request.given.get("record")):
            raise
        problem = banner(say("analyse.unreadable"), str(error), "problem")
        offers = cures(request, say("analyse.link.name"), error)
        return problem, offers, Group("paste", paste_box(request, text)), import_report(request)
    taps, saved = request.take_game_taps(visit, apply_in_analyse)
    if Key.REVIEW in taps:
        raise Redirect(request.link("review", "", False, **naming(saved)), is_onward=True)
    if Key.NEW in taps:
        raise Redirect(request.link("games"), is_onward=True)
    editor = Editor(saved.game, visit.view)
    request.show_in_address(visit, parameters_of(request.given, editor, saved))
    return (_entry if editor.step else _live)(request, editor, saved)


def _send(request: Request, tap: Callable[..., AnyTap], *arguments: object) -> None:
    request.tap(apply_in_analyse, tap(*arguments))


def _cures(request: Request, editor: Editor) -> Blocks:
    return cure_buttons(editor.cures, partial(_send, request, kinds.CureTap))


def _entry(request: Request, editor: Editor, saved: Saved) -> Blocks:
    shown, is_asking = rules_in_view(editor), bool(editor.cursor.unconfirmed)
    has_rules = shown != editor.game.rules if is_asking else editor.step == "rules"
    pictures = photos.marked(request, editor)
    camera = photos.camera(request, editor, bool(pictures))
    above, below = (camera, None) if camera and camera.is_next else (None, camera)
    blocks = (
        Board(entry_table(editor), KEYS),
        editor.asks_for_score and not is_asking and _score_fields(request, editor),
        _cures(request, editor),
        has_rules and rules_panel(request, shown, partial(_send, request, kinds.RulesTap)),
        not is_asking and entry_controls(editor, saved),
        editor.step == "hand" and not (editor.previous or is_asking) and _names(request, editor),
        below,
    )
    entry = [Group("entry", blocks)]
    return [Columns([pictures, above], entry)] if pictures else entry


def _live(request: Request, editor: Editor, saved: Saved) -> Blocks:
    asked, position = request.settings, editor.position
    advice = first_look = comparison = None
    if wants_advice(editor):
        is_ready = result_key((work.analysis, (position, asked))) in request.session.results
        if request.is_phone and LEVELS[asked.level].learned and not is_ready:
            first_look = request.later(work.analysis, position, asked._replace(level=FIRST_LOOK))
        advice = request.later(work.analysis, position, asked) or first_look
    if advice and advice.best:
        comparison = request.later(work.explained, position, asked, editor.cursor.move)
    regions = live_table(editor, saved, advice, comparison)
    if first_look:
        remark = tag("small", say("analyse.first-look"))
        regions["banner"] = tag("div.first-look", regions["banner"], remark)

    def tab(name: str) -> Blocks:
        if name == "record":
            return _share(request, editor, saved)
        if name == "setup":
            return settings(request, position.rules)
        names = name == "players" and _names(request, editor)
        if editor.hides_advice:
            return names, note(say("analyse.hidden"))
        if name == "players":
            return names, _players(request, position, None if first_look else advice)
        is_shown_early = comparison or (request.is_phone and name == "moves" and advice)
        if request.pending and not is_shown_early:
            return [note(say("tap.thinking"))]
        if advice and name == "tiles":
            return tiles(request, advice)
        if advice and advice.best and name == "moves":
            return moves(request, advice, saved)
        if comparison:
            return _why(request, comparison)
        return [note(say("analyse.no-move"))]

    game, ending = editor.game, list[object]()
    if editor.is_ending and not game.is_practice:
        pictures = photos.marked(request, editor)
        fields = _ending_fields(request, editor), _cures(request, editor)
        ending = [fields, pictures, photos.camera(request, editor, True)]
    under = plays_list(editor), note(heading_line(game.heading)), note(f"{rules_line(game.rules)}.")
    table = Board(regions, KEYS), Group("ending", ending)
    tabs = Tabs("tab", {name: say(f"analyse.tab.{name}") for name in TABS}, tab)
    return (table, tabs, under) if request.is_phone else [Columns((table, under), [tabs])]


def moves(request: Request, advice: Advice, saved: Saved | None = None) -> Blocks:
    """Every move: its value, and its factors."""
    if sample := saved and naming(saved).get("sample"):
        yield Text(say(f"samples.lesson.{sample}"), say("analyse.moves.sample"), "note")
    against = beliefs.against_line(advice, request.later(work.against, advice) or ())
    remarks = words.disagreements(advice), against, beliefs.style_lines(advice)
    yield Section("", [moves_table(advice), remarks])
    factors = note(say("analyse.moves.about-factors")), factors_table(advice.position, advice.moves)
    yield Section(say("analyse.moves.factors"), factors), factor_meanings(advice.position)
    yield Fold(say("analyse.moves.weights"), exploring.weights(request, advice)), Chart(advice.plot)
    legend = advice.estimates and say("analyse.moves.legend")
    yield note(sentences(words.method_line(advice), legend))


def _why(request: Request, comparison: Comparison) -> Blocks:
    advice, visit = comparison.advice, request.session.visit
    assert visit

    def ask(move: str) -> None:
        visit.view = replace(visit.view, move=move)

    if len(advice.moves) > 2:
        rival = next(str(move) for move in comparison.moves[::-1] if move != advice.best)
        names = {str(move): str(move) for move in advice.moves[1:]}
        yield Menu(say("analyse.moves.against"), ask, rival, options=names, look="pills")
    yield exploring.why(request, comparison)
    yield Fold(say("analyse.moves.what-if"), exploring.what_if(request, advice))


def tiles(request: Request, advice: Advice) -> Blocks:
    """Who holds each unseen tile, and what reading the plays changed."""
    changes, unread = beliefs.reading_changes(advice), None
    if advice.read_plays and advice.best:
        settings = request.settings._replace(reading="off")
        unread = request.later(work.analysis, advice.position, settings)
    if unread and unread.best:
        id = "analyse.tiles.same" if unread.best == advice.best else "analyse.tiles.other"
        changes = [say(id, move=move_words(unread.best)), *changes]
    yield changes and Section(say("analyse.tiles.changed"), [Items(changes)])
    arrows = advice.read_plays and say("analyse.tiles.arrows")
    legend = note(sentences(say("analyse.tiles.legend"), arrows))
    yield Section(say("analyse.tiles.who"), [holdings_picture(advice), legend])


def _players(request: Request, position: Position, advice: Advice | None) -> Blocks:
    if advice and advice.best and (against := request.later(work.against, advice)):
        same = say("analyse.players.same", move=move_words(advice.best))
        line = beliefs.against_line(advice, against) or same
        yield Section(say("analyse.players.against"), [line])
    rules, read = position.rules, request.later(work.styles, position, request.settings)
    lines = {each.seat: beliefs.style_line(position, each) for each in read or ()}
    names = {style: say(f"analyse.style.{style}") for style in ("auto", *STYLES)}
    for seat in position.lacks:
        label, style = seat_name(position, seat), position.styles.get(seat, "auto")
        if rules.side_of(seat) == rules.side_of(position.seat):
            label = say("analyse.players.partner", name=label)
        choose = partial(_send, request, kinds.StyleTap, seat)
        yield Menu(label, choose, style, key="style", options=names, look="pills")
        yield note(lines.get(seat))
    yield note(sentences(say("analyse.players.auto"), beliefs.style_meanings(rules)))


def settings(request: Request, rules: Rules) -> Blocks:
    """The advisor's. They live in the address, so that a link carries them."""
    level, rank, _ = request.settings
    yield request.levels()
    if LEVELS[level].rollouts:
        ranks = {each: say(f"analyse.setting.{each}") for each in ("points", "win")}
        keep, rank = partial(request.keep, "rank"), rank or usual_rank(rules)
        yield Menu(say("analyse.setting.rank"), keep, rank, options=ranks, look="short")
        yield note(say("analyse.setting.about-rank"))
    if LEVELS[level].reads_plays:
        names = {each: say(f"analyse.setting.{each}") for each in ("on", "off")}
        yield replace(request.menu(say("analyse.setting.reading"), "reading", names), look="short")
        yield note(say("analyse.setting.about-reading"))


def reach_of(host: str) -> str:
    """Who can open an address on this host; empty if anyone may."""
    try:
        number = ipaddress.ip_address(host)
        is_here, is_near = number.is_loopback or number.is_unspecified, not number.is_global
    except ValueError:
        is_here = host.rpartition(".")[2] == "localhost"
        is_near = "." not in host or host.endswith((".local", ".lan", ".home", ".internal"))
    where = "computer" if is_here else "network" * is_near
    return where and say(f"analyse.share.{where}")


def _share(request: Request, editor: Editor, saved: Saved) -> Blocks:
    reach = reach_of(urlsplit(request.base).hostname or "")
    what = say("analyse.share.round" if is_too_long(editor) else "analyse.share.game")
    yield note(sentences(what, reach))
    yield Copy("link", request.base + urlencode(link_parameters(editor, request.settings)))
    text = stamped_text(request.library.version(saved.id)) if saved.id else shared_text(editor.game)
    yield Copy("record", text), Download("record", file_name(saved), lambda: text)


def _field(
    request: Request, label: str, tap: Callable[[str], AnyTap], value: object, usual: object = ""
) -> Field:
    """For a number. It takes text: what is typed is kept, and the table says if it is wrong."""
    return Field(label, partial(_send, request, tap), str(value), placeholder=str(usual))


def _numbers(*rows: list[Field]) -> Group:
    return Group("numbers", [Group("fields", row, str(n), "even") for n, row in enumerate(rows)])


def _names(request: Request, editor: Editor) -> Blocks:
    names, fields = dict(editor.game.heading.names), []
    for seat in editor.game.rules.clockwise:
        label = say("analyse.name.own" if seat == editor.entry.seat else f"analyse.name.{seat}")
        send = partial(_send, request, kinds.NameTap, seat)
        fields.append(Field(label, send, names.get(seat, ""), longest=LONGEST_NAME))
    return [Group("fields", fields[at : at + 2], f"names-{at}", "even") for at in (0, 2)]


def _score_fields(request: Request, editor: Editor) -> Group:
    rules, entry, fields = editor.game.rules, editor.entry, []
    for side in range(rules.sides):
        names = (player(editor, seat) for seat in rules.clockwise if rules.side_of(seat) == side)
        label = say("analyse.field.score", names=listed(names))
        points = (entry.score and entry.score[side]) or ""
        fields.append(_field(request, label, partial(kinds.ScoreTap, side), points, 0))
    return _numbers(fields)


def _ending_fields(request: Request, editor: Editor) -> Blocks:
    """The pips left, the opponents' first, or else the score that the round ended on."""
    end, typed, pips = editor.position, editor.entry.end.score, dict(editor.entry.end.pips)

    def pips_of(side: tuple[Seat, ...]) -> Field:
        label = say("analyse.field.pips", names=listed(seat_name(end, seat) for seat in side))
        return _field(request, label, partial(kinds.PipsTap, side), pips.get(side, ""))

    def score_of(side: int, before: int) -> Field:
        label = say("analyse.field.final", side=side_name(end, side))
        final = typed[side] if typed and typed[side] != before else ""
        return _field(request, label, partial(kinds.FinalTap, side), final, before)

    left = [*map(pips_of, dict.fromkeys([*holders(end), *pips]))]
    show, differs = request.noted(("sheet", editor.here), False)
    if editor.round.final_score and not (typed or differs):
        return pips and _numbers(left), Button(say("analyse.field.sheet"), show, True)
    return [_numbers(left, [score_of(*each) for each in enumerate(editor.due_score)])]
