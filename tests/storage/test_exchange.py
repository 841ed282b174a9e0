"""A game is one game, however it travels between libraries."""

import io
import random
import shutil
import sqlite3
import subprocess
import sys
import time
import zipfile
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest

import advisor
from advisor.editing.exchange import imported, shared_text
from advisor.editing.exercises.practice import new_match, played
from advisor.records import read
from advisor.records.game import Comment
from advisor.records.practice import match_of
from advisor.storage import history as stored
from advisor.storage import library as limits
from advisor.storage.database import Database
from advisor.storage.importing import Refused, import_file, import_text
from advisor.storage.library import Library
from advisor.storage.transfer import archive_of, stamped_text
from advisor.text.samples import sample_names, sample_text

MATCH = imported(sample_text("played-match"))[0].named("Club night")
RECORD = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\nleader: left\nplays: 4-4 4-2R 4-3L\n"


def opened(path):
    database = Database(path)
    return Library(database, database.owner_key)


@pytest.fixture
def computer(tmp_path):
    return opened(tmp_path / "computer.sqlite")


@pytest.fixture
def phone(tmp_path):
    return opened(tmp_path / "phone.sqlite")


def rounds(number):
    return replace(MATCH, rounds=MATCH.rounds[:number])


def push(library, game_id, game):
    with library.editing(library.game(game_id)) as history:
        history.push(game)


def download(library, game_id):
    return stamped_text(library.version(game_id))


def games(library):
    return [each.game for each in library.readable(library.games())]


def results(library, data, name="a.zip"):
    return [getattr(each, "result", each) for each in import_file(library, name, data)]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def after_a_move(game):
    match = match_of(game)
    return played(game, next(map(str, match.round.moves(match.held(match.round.turn))), "pass"))


def test_a_download_is_known_again_after_a_rename_more_play_and_a_deletion(computer):
    game_id = computer.add(rounds(1)).id
    text = download(computer, game_id)
    assert import_text(computer, text)[:2] == ("same", game_id)
    computer.rename(game_id, "Another")
    push(computer, game_id, replace(rounds(2), name="Another"))
    packed = archive_of(computer)
    assert import_text(computer, text)[:2] == ("older", game_id)
    computer.delete(game_id)
    assert (results(computer, packed), games(computer)) == (["deleted"], [])
    assert import_text(computer, text)[:2] == ("restored", game_id)
    assert (games(computer), computer.games(True)) == ([replace(rounds(2), name="Another")], [])


def test_the_later_version_wins_whatever_the_clocks_say_and_can_be_undone(
    computer, phone, monkeypatch
):
    here = computer.add(rounds(3)).id
    there = import_text(phone, download(computer, here)).id
    with monkeypatch.context() as patched:
        patched.setattr(time, "time", lambda: 1000.0)
        push(phone, there, rounds(2))
    assert results(phone, archive_of(computer)) == ["older"]
    computer.delete(here)
    assert results(computer, archive_of(phone)) == ["updated"]
    assert games(computer) == games(phone) == [rounds(2)]
    with computer.editing(computer.game(here)) as history:
        history.step(-1)
    assert (results(phone, archive_of(computer)), games(phone)) == (["updated"], [rounds(3)])


def test_where_both_changed_both_are_kept_and_named_so_until_one_is_deleted(computer, phone):
    here = computer.add(rounds(1)).id
    there = import_text(phone, download(computer, here)).id
    push(computer, here, rounds(2))
    push(phone, there, rounds(3))
    assert results(computer, archive_of(phone)) == ["both"]
    assert sorted(results(phone, archive_of(computer))) == ["both", "same"]
    assert results(computer, archive_of(phone)) == ["same", "same"]
    assert sorted(each.label for each in phone.games()) == [
        "Club night (version 1 of 2)",
        "Club night (version 2 of 2)",
    ]
    computer.delete(here)
    assert sorted(results(computer, archive_of(phone))) == ["deleted", "same"]
    assert ([each.versions for each in computer.games()], games(computer)) == ([1], [rounds(3)])


def test_an_edit_that_is_undone_is_a_change_only_if_it_was_sent(computer, phone):
    here = computer.add(rounds(1)).id
    there = import_text(phone, download(computer, here)).id
    for number, is_sent, result in ((2, False, "updated"), (3, True, "both")):
        push(computer, here, rounds(4))
        if is_sent:
            download(computer, here)
        with computer.editing(computer.game(here)) as history:
            history.step(-1)
        push(phone, there, rounds(number))
        assert results(computer, archive_of(phone)) == [result]


def test_a_changed_game_can_be_downloaded_when_nothing_can_be_written(computer, phone, monkeypatch):
    here = computer.add(rounds(1)).id
    results(phone, archive_of(computer))
    push(computer, here, rounds(2))
    with monkeypatch.context() as full:
        full.setattr(stored, "keep_lineage", Mock(side_effect=sqlite3.OperationalError("full")))
        archive = archive_of(computer)
    assert (results(phone, archive), games(phone)) == (["updated"], [rounds(2)])


def test_a_backup_that_is_put_back_and_played_on_has_changed_too(computer, phone, tmp_path):
    game_id = computer.add(rounds(1)).id
    shutil.copy(computer.database.path, tmp_path / "backup.sqlite")
    push(computer, game_id, rounds(2))
    results(phone, archive_of(computer))
    restored = opened(tmp_path / "backup.sqlite")
    for number in (3, 4):
        push(restored, game_id, rounds(number))
    assert results(phone, archive_of(restored)) == ["both"]


def test_an_edit_by_hand_is_a_change_but_another_encoding_is_none(computer):
    game_id = computer.add(imported(RECORD)[0]).id
    text = download(computer, game_id)
    assert results(computer, text.replace("\n", " \r\n").encode("utf-16"), "a.txt") == ["same"]
    assert import_text(computer, text.replace("# znif ", "# znif\n")).result == "same"
    once, twice = (text + more for more in ("3-3\n", "3-3 2-2\n"))
    taken = [import_text(computer, each).result for each in (once, once, twice, once, text)]
    assert taken == ["updated", "same", "updated", "older", "older"]
    assert [len(game.rounds[0].plays) for game in games(computer)] == [5]
    computer.rename(game_id, "Mine")
    assert import_text(computer, text.replace(" 4-3L", "")).result == "both"


def test_a_typed_record_is_one_game_on_every_device(computer, phone):
    (here,), (there,) = (
        import_file(each, "club.txt", RECORD.encode()) for each in (computer, phone)
    )
    push(phone, there.id, imported(f"name: no title\n{RECORD} 3-3")[0].named("Renamed"))
    assert import_text(phone, RECORD)[:2] == ("older", there.id)
    assert import_file(computer, "a.zip", archive_of(phone))[0][:2] == ("updated", here.id)
    assert import_text(computer, f"title: Another night\n{RECORD}").result == "added"


@pytest.mark.parametrize("stamp", ['{"id":"a', '{"id":"<b>","lineage":{}}', '{"a":' * 9999])
def test_a_record_with_a_broken_stamp_is_an_ordinary_one(computer, stamp):
    assert (
        import_text(computer, f"{RECORD}# znif {stamp}").game.rounds == imported(RECORD)[0].rounds
    )


def test_dates_and_order_travel_and_every_download_reads_as_its_record(computer, phone):
    for name in sample_names():
        game_id = computer.add(imported(sample_text(name))[0].named(name)).id
        position = advisor.parse(download(computer, game_id))
        assert (position, position.warnings) == (advisor.sample(name), ())
    computer.mark_used(computer.games()[4].id)
    computer.add(read("hand: 6-4 5-0\nplays: 6-6 5-5"))  # which no typed record could be
    results(phone, archive_of(computer))
    here, there = ([(e.name, e.changed) for e in each.games()] for each in (computer, phone))
    assert (here, games(computer)) == (there, games(phone))


def test_an_unfinished_practice_match_can_be_played_on_and_hides_its_seed(computer, phone):
    game = after_a_move(after_a_move(new_match(advisor.Rules.preset(), "9f3a61c0", "novice")))
    text = download(computer, computer.add(game).id)
    assert game.seed not in text
    assert not imported(text)[0].is_practice  # as when it is opened from a link
    there = import_text(phone, text).id
    push(phone, there, after_a_move(phone.game(there).game))
    assert results(computer, archive_of(phone)) == ["updated"]
    assert ([e.kind for e in computer.games()], games(computer)) == (
        ["practice"],
        [after_a_move(game)],
    )
    assert import_text(computer, shared_text(game)).result == "older"
    assert isinstance(import_text(phone, text.replace("plays:", "plays: pass")), Refused)


@pytest.mark.slow
def test_a_library_of_over_a_thousand_twins_imports_whole(computer, phone):
    results(computer, zipped({f"{n}.txt": f"title: {n}\n{RECORD}" for n in range(1001)}))
    for _ in range(2):
        computer.add(rounds(1))
    assert results(phone, archive_of(computer)) == ["added"] * 1003


def test_a_backup_leaves_out_no_game_in_silence_when_the_file_is_busy(computer, monkeypatch):
    computer.add(rounds(1))

    def busy(_):
        raise advisor.errors.StorageError("Busy")

    monkeypatch.setattr(computer, "version", busy)
    with pytest.raises(advisor.errors.StorageError):
        archive_of(computer)


def test_a_visitor_at_the_limit_still_gets_later_versions(computer, phone, monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_GAMES", 1)
    visitor, game_id = Library(phone.database, "a key"), computer.add(rounds(1)).id
    results(visitor, archive_of(computer))
    computer.add(rounds(3))
    push(computer, game_id, rounds(2))
    refused, updated = results(visitor, archive_of(computer))
    assert (type(refused.error), updated) == (advisor.errors.StorageError, "updated")


def test_a_browser_that_becomes_the_owners_doubles_no_game(computer):
    visitor, game_id = Library(computer.database, "a key"), computer.add(rounds(1)).id
    push(visitor, import_text(visitor, download(computer, game_id)).id, rounds(2))
    computer.take_over(visitor)
    computer.take_over(computer)
    assert games(computer) == [rounds(2)]


def test_games_of_one_name_are_told_apart_also_once_deleted(computer):
    first, second, third = (computer.add(replace(MATCH, name="Game")).id for _ in range(3))
    computer.delete(second)
    labels = {each.id: each.label for each in (*computer.games(), *computer.games(True))}
    assert labels == {first: "Game", second: "Game #2", third: "Game #3"}


@pytest.mark.parametrize("method", [0, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_no_damage_to_a_zip_escapes_or_changes_a_record(computer, method):
    rng, whole = random.Random(method), zipped({"é.txt": RECORD}, method)
    for index in range(len(whole)):
        data = bytearray(whole)
        data[index] = rng.choice([0, 128, 255, rng.randrange(256)])
        assert import_file(computer, "a.zip", bytes(data))
    assert [game.rounds for game in games(computer)] == [imported(RECORD)[0].rounds]


def test_one_damaged_file_in_a_zip_does_not_stop_the_others(computer):
    data = zipped({"a.txt": RECORD, "b.txt": f"title: B\n{RECORD}"}, zipfile.ZIP_STORED)
    refused, added = results(computer, data.replace(b"title: B", b"title: C"))
    assert (refused.name, added) == ("b.txt", "added")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("ערב שישי", "utf-8"),
        ("Año", "utf-8"),
        ("Año", "cp850"),
        ("משחק", "cp862"),
        ("Партия", "cp866"),
    ],
)
def test_a_name_packed_without_its_encoding_is_read(computer, name, encoding):
    packed = name.encode(encoding)
    data = zipped({f"games/{'x' * len(packed)}.txt": RECORD, "__MACOSX/._a.txt": "\0"})
    assert results(computer, data.replace(b"x" * len(packed) + b".", packed + b".")) == ["added"]
    assert computer.games()[0].name == name


WITHOUT_FRONT_END = """
import sys
sys.modules.update(dict.fromkeys(["streamlit", "pandas", "pyarrow", "PIL", "plotly"]))
from advisor.storage import database, importing, library, transfer
from advisor.views.words.games import imported_lines
mine = library.Library(database.Database(database.usual_path()), "a key")
importing.import_text(mine, sys.argv[1])
taken = importing.import_file(mine, "a.zip", transfer.archive_of(mine))
print(taken[0].result, len(imported_lines(taken)))
"""


def test_games_are_exchanged_without_the_dashboards_packages():
    command = [sys.executable, "-c", WITHOUT_FRONT_END, RECORD]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2]).split() == [
        b"same",
        b"1",
    ]


CHANGES = count()


@dataclass
class Device:
    """A library, and for each of its games the set of all the changes that led to it."""

    library: Library
    pasts: dict = field(default_factory=dict)
    exchanged: dict = field(default_factory=dict)  # each game as it last came or went

    def past(self, key, game):
        return self.pasts[key] | (set() if game == self.exchanged.get(key) else {next(CHANGES)})

    def everything(self):
        mine = self.library
        return {s.id: s.game for gone in (0, 1) for s in mine.readable(mine.games(gone), gone)}

    def take(self, text, game, past):
        """Import it, and check the result against what the sets say."""
        before = self.everything()
        kin = {k: self.past(k, before[k]) for k, old in self.pasts.items() if min(old) == min(past)}
        (taken,) = import_file(self.library, "a.zip", zipped({"a.txt": text}))
        after = self.everything()
        if any(past <= old for old in kin.values()):
            assert after == before
        elif any(old < past or before[key] == game for key, old in kin.items()):
            assert kin[taken.id] < past or before[taken.id] == game
            assert after == before | {taken.id: game}
        else:
            assert taken.id not in before
            assert after == before | {taken.id: game}
        if after[taken.id] == game and not past <= kin.get(taken.id, set()):
            self.pasts[taken.id], self.exchanged[taken.id] = kin.get(taken.id, past) | past, game
        return taken.result


def with_note(game, note):
    return game.with_round(0, game.rounds[0].with_notes(comments=(Comment(0, f"note {note}"),)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_random_edits_and_exchanges_lose_nothing_and_double_nothing(seed, tmp_path):
    rng, changes, files, seen = random.Random(seed), CHANGES, [], set()
    devices = [Device(opened(tmp_path / f"{n}.sqlite")) for n in range(2 + seed % 2)]
    starts = [rounds(1), new_match(advisor.Rules.preset(), "7", "novice")]
    for device, game in zip(devices, starts, strict=False):
        device.pasts[device.library.add(game).id] = {next(changes)}

    def sent(device, game_id):
        version = device.library.version(game_id)
        device.pasts[game_id] = device.past(game_id, version.game)
        device.exchanged[game_id] = version.game
        return stamped_text(version), version.game, device.pasts[game_id]

    for change in (next(changes) for _ in range(150)):
        device = rng.choice(devices)
        mine, action = device.library, rng.choice("eeruRddddiiiiiihxbsE")
        game_id = mine.games() and rng.choice(mine.games()).id
        before = game_id and mine.game(game_id).game
        if action == "i" and files:
            seen.add(device.take(*rng.choice(files[-6:])))
        elif action == "s":
            device.library = opened(mine.database.path)
        elif action == "b" and mine.games(True):
            mine.restore(mine.games(True)[0].id)
        elif action == "E":
            mine.erase_deleted()
            device.pasts = {each.id: device.pasts[each.id] for each in mine.games()}
        elif not game_id:
            continue
        elif action == "e":
            push(mine, game_id, with_note(before, change))
        elif action == "r":
            mine.rename(game_id, f"Name {change}")
        elif action in "uR":
            with mine.editing(mine.game(game_id)) as history:
                history.step(-1 if action == "u" else 1)
        elif action == "d":
            files.append(sent(device, game_id))
        elif action == "h":
            text, game, past = sent(device, game_id)
            game = with_note(game, change)
            files.append((shared_text(game) + text.splitlines()[-1], game, past | {change}))
        elif action == "x":
            mine.delete(game_id)
    assert seen >= {"same", "older", "updated", "both"}
    for _ in range(2):
        for device in devices:
            for other in devices:
                for each in other.library.games():
                    device.take(*sent(other, each.id))
    for device in devices:
        before = device.everything()
        zips = [archive_of(other.library) for other in devices if other.library.games()]
        again = {result for each in zips for result in results(device.library, each)}
        assert again <= {"same", "older", "deleted"}
        assert device.everything() == before
