"""What the first release stored and offered still works.

The fixtures were made by that release. Add to them when a release adds something; never edit them.
"""

import json
import pickle
import runpy
import shutil
from pathlib import Path

import pytest

import advisor
from advisor.study.bench import bench
from tests.released.commands import flags, key_paths, printed_json

FIXTURES = Path(__file__).parent / "fixtures"
RECORDS = [json.loads(line) for line in (FIXTURES / "records.jsonl").read_text().splitlines()]
FLAGS, KEYS, FOLDERS = (
    json.loads((FIXTURES / f"{name}.json").read_text())
    for name in ("flags", "json_keys", "folders")
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_includes(data, released):
    """Later releases may add keys."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert_includes(data[key], value)
    elif isinstance(released, list):
        for item, value in zip(data, released, strict=True):
            assert_includes(item, value)
    else:
        assert data == pytest.approx(released)


@pytest.mark.parametrize("record", RECORDS, ids=range(len(RECORDS)))
def test_a_record_opens_whole(record):
    position = advisor.parse(record["text"])
    assert_includes(position.to_dict(), record["show"])
    assert position.to_text() == record["text"]


def test_a_pickled_position_and_report_load():
    position, habits, as_json = pickle.loads((FIXTURES / "values.pickle").read_bytes())
    again = advisor.sample("tempting-score")
    assert advisor.analyse(position, "beginner") == advisor.analyse(again, "beginner")
    assert_includes(habits.to_dict()["rate"], as_json["rate"])
    assert habits.mistakes[0].to_dict() == as_json["habits"][0]["examples"][0]


def test_an_arena_folder_opens_with_nothing_played_again():
    folder = Path(shutil.copytree(FIXTURES / "arena", "arena"))
    done = []
    result = advisor.tournament(
        ["greedy", "beginner/4"], 10, "diederich", 5, out=folder, progress=lambda *a: done.append(a)
    )
    assert done == [(10, 10)]
    assert_includes(result.to_dict(), FOLDERS["arena"])


def test_an_arena_folder_is_extended():
    folder, told = Path(shutil.copytree(FIXTURES / "arena", "arena")), []
    arguments = ["greedy", "beginner/4"], 12, "diederich", 5
    result = advisor.tournament(*arguments, out=folder, progress=lambda *a: told.append(a))
    assert told == [(10, 12), (12, 12)]
    assert [match.deal for match in result.matches] == [n // 2 for n in range(12)]


def test_a_folder_of_another_engine_opens_but_does_not_grow():
    folder = Path(shutil.copytree(FIXTURES / "arena", "arena"))
    settings = folder / "_settings.json"
    settings.write_text(settings.read_text().replace("92e6a5dd", "00000000"))
    players = ["greedy", "beginner/4"]
    assert_includes(
        advisor.tournament(players, 10, "diederich", 5, out=folder).to_dict(), FOLDERS["arena"]
    )
    with pytest.raises(advisor.AdvisorError, match="nothing can be added"):
        advisor.tournament(players, 12, "diederich", 5, out=folder)


def test_a_study_folder_is_extended():
    folder, told = Path(shutil.copytree(FIXTURES / "study", "study")), []
    study = advisor.study_openings(
        3, folder, level="beginner", seed=5, rollouts=20, progress=lambda *a: told.append(a)
    )
    assert told == [(2, 3), (3, 3)]
    assert study.rows["hand"].nunique() == 3


def test_a_study_folder_opens():
    assert len(advisor.load_study(FIXTURES / "study").rows) == 14
    assert_includes(printed_json(["openings", "--out", str(FIXTURES / "study")]), FOLDERS["study"])


@pytest.mark.parametrize("command", KEYS)
def test_the_json_keeps_its_keys(command):
    data = bench(lambda *_: None, 0.002) if command == "bench" else printed_json(command.split())
    assert set(KEYS[command]) - key_paths(data) == set()


def test_every_flag_is_kept_with_its_default():
    assert_includes(flags(), FLAGS)


def test_a_program_that_uses_the_whole_api_runs():
    assert runpy.run_path(str(FIXTURES / "program.py"))["calls"]
