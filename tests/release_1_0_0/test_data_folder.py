"""Every version opens the data folder that 1.0.0 wrote. Never remake `data`, or `printed`, which is what 1.0.0 printed.

Matches 1 to 3 have every kind of fact between them. In 4 someone leaves, and 5 is a duel with a flip before its start.
6 and 7 are a best of three, in which ABC has a head start; 7 is open. The rules files and the pin map were typed.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from ratscrew.cli.main import main
from ratscrew.devices.key_map import STANDARD_KEYS, KeyMap
from ratscrew.devices.pin_map import SeatPins, find_pin_map
from ratscrew.inputs.signals import PIN_TIMING, Button, Role
from ratscrew.records.reading import read_match, read_roster, read_standings
from ratscrew.referee.facts import Barred, Fact, HeadStartSet
from ratscrew.scripts.export import comparable_facts
from ratscrew.scripts.parse import parse_script
from ratscrew.scripts.run import run_script
from ratscrew.storage.calibration import load_tuning
from ratscrew.storage.keys_file import load_keys
from ratscrew.storage.settings import SettingsStore
from tests.box.support import Party

HERE = Path(__file__).parent
PRINTED = json.loads((HERE / "printed" / "commands.json").read_text(encoding="utf-8"))
MATCHES, EARLY_DUEL = range(1, 8), 5


@pytest.fixture(autouse=True)
def data_folder(home, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "data", home))


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(line):
        with pytest.raises(SystemExit) as exit:
            main(line.split())
        out, err = capsys.readouterr()
        assert (exit.value.code, err) == (0, "")
        return out

    return run


def less_new_keys(now, then):
    if isinstance(then, dict):
        return {key: less_new_keys(now[key], then[key]) for key in then}
    if isinstance(then, list) and len(now) == len(then):
        return list(map(less_new_keys, now, then))
    return now


@pytest.mark.parametrize("command", PRINTED)
def test_json_says_what_it_said(run, command):
    then = {key: value for key, value in PRINTED[command].items() if key != "words"}  # sentences may be reworded
    assert less_new_keys(json.loads(run(f"{command} --json")), then) == then


@pytest.mark.parametrize("number", MATCHES)
def test_its_export_and_todays_both_play_out_as_the_match_did(run, home, number):
    scripts = [run(f"replay {number} --export")]
    if number != EARLY_DUEL:  # 1.0.0 wrote a negative time, which it could not read itself
        scripts.append((HERE / "printed" / f"export-{number}.txt").read_text(encoding="utf-8"))
        assert replace(parse_script(scripts[0], "today"), format=1) == parse_script(scripts[1], "then")
    for text in scripts:
        played = run_script(parse_script(text, "export"))
        assert comparable_facts(played.facts) == comparable_facts(read_match(home, number).facts)


def test_the_matches_hold_every_kind_of_fact(home):
    kinds = {type(fact) for number in MATCHES for fact in read_match(home, number).facts}
    assert kinds == set(Fact.__args__) - {Barred, HeadStartSet}  # which came with format 2


def test_settings_keys_pins_and_calibration_open_whole(home):
    notices = []
    settings, (notice,) = SettingsStore(notices.append).current, notices
    assert (settings.rules, settings.pace, settings.best_of, settings.cpu) == ("expert", "fast", 3, "casual:reflex")
    assert (settings.layout, settings.volume, notice) == ("tv", 4, "")
    assert [read_roster(home).find(name).head_start for name in ("ABC", "Zoë")] == [150, 75]
    assert load_keys() == (KeyMap({**STANDARD_KEYS, Button(Role.SLAP, 2): "f5"}, by_place=False), "")
    pins = find_pin_map(home)
    assert (pins.seats, pins.start) == ((SeatPins(17, 4, 12), SeatPins(27)), 26)
    loaded = load_tuning(SimpleNamespace(timing=PIN_TIMING, wiring=pins.wiring))
    assert (loaded.tuning.delay_ns, loaded.notice) == ({Button(Role.SLAP, 2): 1_500_000}, "")


def test_the_open_match_resumes_and_its_win_takes_the_series(home):
    with Party(turn_ms=50) as party:
        party.start().until_playing()
        assert [(seat.name, seat.cards) for seat in party.scene.seats[:2]] == [("Player 1", 29), ("ABC", 23)]
        assert party.scene.seats[1].head_start_ms == 150
        party.play_out(quickest=2)
        assert (party.scene.seat, [seat.wins for seat in party.scene.seats[:2]]) == (2, [0, 2])
    assert read_match(home, 7).state == "finished"
    assert [row.matches for row in read_standings(home)[1] if row.name == "ABC"] == [3]
    assert not list(home.glob("*damaged*"))
