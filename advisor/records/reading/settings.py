"""The rules of a record: a preset, and the settings changed on top of it."""

import re
from collections.abc import Iterator

from advisor.errors import IllegalError, NotationError
from advisor.game import BONUSES, SETTINGS, TILE, Rules, Tile, Value, tidy
from advisor.game.names import game_named
from advisor.game.notation import halves_of
from advisor.records.reading.keys import Entry, Section, keyed, no_key_in
from advisor.records.reading.respelling import setting_in_english
from advisor.text.grammar import quoted, suggestion

_OTHER_WORDS = {"anticlockwise": "counterclockwise", "true": "yes", "false": "no"}


def write_value(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def write_rules(rules: Rules) -> str:
    """On one line, as `read_rules` takes it."""
    settings = (f"{key}: {write_value(value)}" for key, value in rules.changes.items())
    return ", ".join([rules.name, *settings])


def _bare(text: str) -> str:
    """A value without the spaces and hyphens between its words."""
    bare = re.sub("(?<=[a-z])[ _-]+(?=[a-z])", "", text.rstrip(".").replace("&", "and"))
    return _OTHER_WORDS.get(bare, bare)


def _setting(entry: Entry) -> Value:
    """What is none of the setting's values is left for `Rules` to refuse."""
    if "1-1" in SETTINGS[entry.key] and re.fullmatch(TILE, text := entry.text.rstrip(".")):
        return str(Tile.of(*halves_of(text)))
    bare = re.sub("^[+0]+(?=[0-9])", "", _bare(entry.text))
    if bare in ("no", "none", "off") and entry.key.removesuffix(" bonus") in BONUSES:
        return 0
    return next((v for v in SETTINGS[entry.key] if _bare(write_value(v)) == bare), entry.text)


def rules_of(section: Section, inherited: Rules | None = None) -> Rules:
    """A later round may repeat the match's rules, but not change them."""
    name = section.value("rules", lambda text: Rules.preset(text).name)
    changes = {
        key: _setting(entries[0])
        for key, entries in section.entries.items()
        if key in SETTINGS and entries[0].text
    }
    if inherited is None:
        return Rules.preset(name or "znif", **changes)
    settled = {"rules": inherited.name, **inherited.settings}
    for key, value in {"rules": name or inherited.name, **changes}.items():
        if value != settled[key]:
            raise IllegalError("reading.rules.changed", key=key)
    return inherited


def rule_entries(text: str, line: int | None) -> Iterator[Entry]:
    """From "muggins, players: 3", or as `znif show` has it: "Znif to 51, end bonus in fifths"."""
    text = ", ".join(setting_in_english(tidy(part)) for part in re.split("[,;\n]", text))
    text = re.sub("(?<=[a-z]) to exactly (?=[0-9])", ", finish: exact, target: ", text)
    text = re.sub("(?<=[a-z]) to (?=[0-9])", ", target: ", text)
    text = text.replace("one round", "target: 0").replace("end bonus in ", "end bonus: ")
    text = text.replace("one point for going out", "end bonus: one point")
    text = text.replace("counted in hands won", "end bonus: hand won")
    for part in filter(None, map(str.strip, text.split(","))):
        is_setting = re.search("[:=]", part) or part.startswith(tuple(SETTINGS))
        is_game = not is_setting or game_named(part)
        key, value = ("rules", part) if is_game else (keyed(part) or (None, ""))
        if key is None:
            raise no_key_in(part, line)
        if key != "rules" and key not in SETTINGS:
            remedy = suggestion(key, SETTINGS)
            raise NotationError("reading.rules.no-setting", line, remedy=remedy, name=key)
        yield Entry(key, value, line)


def read_rules(text: str) -> Rules:
    """Rules on one line: "muggins", or "muggins, players: 3, target: 100"."""
    section = Section(None)
    for entry in rule_entries(text, None):
        if entry.key in section.entries:
            raise NotationError("reading.rules.twice", text=quoted(entry.text), name=entry.key)
        section.add(entry)
    return rules_of(section)
