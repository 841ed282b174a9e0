"""Bring the catalogues up to date with the English: `python -m tools.languages [NEW_CODE]`."""

import sys
from collections.abc import Iterator
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from advisor.disk import replacing
from advisor.messages import CATALOGUES, ENGLISH, messages_of

UNTRANSLATED = "commands"  # the area of what only the terminal's other commands and programs meet


def template() -> Catalog:
    """Every message that a player can read, with its id as its context."""
    catalogue = Catalog(project="Znif Advisor")
    for area in sorted({path.stem for path in ENGLISH.glob("*.toml")} - {UNTRANSLATED}):
        for id, english in messages_of(area).items():
            catalogue.add(english if isinstance(english, str) else tuple(english), context=id)
    return catalogue


def read(code: str) -> Catalog:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(code: str, catalogue: Catalog) -> None:
    with replacing(CATALOGUES / f"{code}.po") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_previous=True)


def gaps_in(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def _forms(text: object) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


def _has_gaps(forms: tuple[str, ...], english: tuple[str, ...], optional: set[str]) -> bool:
    """A gap that only one of the English forms has need only be in one of these."""
    own, wanted = ([gaps_in(form) - optional for form in each] for each in (forms, english))
    is_whole = set.intersection(*own) >= set.intersection(*wanted)
    return is_whole and set.union(*own) == set.union(*wanted)


def faults(catalogue: Catalog) -> Iterator[tuple[str, str]]:
    """The id of each message that is missing, stale or has other gaps than its English, and why.

    A plural form may leave out `count`, as in "one tile".
    """
    found = {message.context: message for message in catalogue if message.id}
    for source in template():
        if not source.id:
            continue
        id, message = str(source.context), found.pop(source.context, None)
        optional = {"count"} if source.pluralizable else set()
        if not message or not all(forms := _forms(message.string)):
            yield id, "missing"
        elif message.fuzzy or _forms(message.id) != _forms(source.id):
            yield id, "stale"
        elif not _has_gaps(forms, _forms(source.id), optional):
            yield id, "gaps"
        elif source.pluralizable and len(forms) != catalogue.num_plurals:
            yield id, "plurals"
    yield from ((str(id), "unused") for id in found)


def updated(code: str) -> Catalog:
    """A translation whose English has changed is kept, and marked fuzzy."""
    is_new = not (CATALOGUES / f"{code}.po").exists()
    catalogue = Catalog(code, header_comment="", fuzzy=False) if is_new else read(code)
    # Babel fills a field that is not set with a placeholder, such as a made-up address.
    catalogue.project, catalogue.version, catalogue.revision_date = "Znif Advisor", "", ""
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
    before = {message.context: message for message in catalogue}
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        old = before.get(message.context)
        if message.id and old and old.id != message.id and old.pluralizable == message.pluralizable:
            message.string, message.previous_id = old.string, list(_forms(old.id))
            message.flags.add("fuzzy")
    return catalogue


if __name__ == "__main__":
    for code in sys.argv[1:] or sorted(path.stem for path in CATALOGUES.glob("*.po")):
        write(code, catalogue := updated(code))
        for id, fault in faults(catalogue):
            print(code, fault, id)
