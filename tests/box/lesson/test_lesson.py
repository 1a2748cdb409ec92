"""The first lesson, played by doing what each sentence says; and the tips of a first match."""

import re
from random import Random

import pytest
from click.testing import CliRunner

from ratscrew.box.flow import Flow
from ratscrew.box.lesson.lesson_mode import LessonMode
from ratscrew.box.mode import Exit
from ratscrew.cli.play import command
from ratscrew.clock import SECOND
from ratscrew.match.player import Player
from ratscrew_display.events import Key
from ratscrew_display.scene import Briefing, Ladder, Play
from tests.box.support import Party
from tests.box.test_mishaps import mash


def in_lesson(party):
    return isinstance(party.loop.mode, LessonMode)


def lesson_for(*seats, **options):
    party = Party(seats=6, turn_ms=50, **options)
    return party.join(*seats).choose("How to play")


def follow(party, seats):
    """Do as told, half a second after reading it. Returns every sentence."""
    said = []
    while in_lesson(party):
        caption = party.scene.caption
        said += [caption] * (said[-1:] != [caption])
        if in_lesson(party.wait(500)) and party.scene.caption == caption:
            if "Slap it" in caption:
                party.slap(*seats)
            elif "press flip" in caption.lower():
                party.flip(next(seat.number for seat in party.scene.seats if seat.on_turn))
    return said


def test_one_person_flips_slaps_holds_back_and_wins_and_loses_a_challenge_in_about_a_minute():
    with lesson_for(2) as party:
        began_ns = party.clock.now_ns()
        said = follow(party, [2])
        assert 40 < (party.clock.now_ns() - began_ns) / SECOND < 75
        assert isinstance(party.scene, Ladder) and list(party.box.people) == [2]
        assert party.box.records.open_match() is None
    lessons = ["lay your top card", "double", "Player 2 slapped first", "sandwich", "hold back", "Well held"]
    lessons += ["two chances", "so Player 2 takes", "one chance", "lost, and Dozy takes", "Win every card"]
    assert re.search(".*".join(lessons), " ".join(said))
    assert max(map(len, said)) <= 66


@pytest.mark.parametrize("seats", [(1, 2), (1, 3, 4), (1, 2, 3, 4, 5, 6)])
def test_a_whole_table_learns_at_once_and_everybody_flips(seats):
    with lesson_for(*seats) as party:
        said = " ".join(follow(party, seats))
        assert all(f"Player {seat}, press flip to lay" in said for seat in seats)
        assert "Win every card" in said
        assert any(
            len(frame.scene.photo_finish.finishers) == len(seats)
            for frame in party.desk.frames
            if getattr(frame.scene, "photo_finish", None)
        )


def test_a_name_is_never_part_of_a_template():
    with Party(turn_ms=50) as party:
        party.box.settings.override(automatic_dealing=True)
        party.deal("2 4 6 / 3 5 7", players=(Player(1, "Ana :-}"), Player(2, "{0}"))).pause().choose("How to play")
        said = follow(party, [1])
    assert {"It is Ana :-}'s turn.", "It is {0}'s turn.", "Ana :-} slapped first, and takes the pile."} <= set(said)


def test_its_cards_and_slaps_are_heard():
    with lesson_for(1) as party:
        follow(party, [1])
        assert {"lay", "win", "challenge", "collect"} <= {cue.name for cue in party.ear.heard}


def test_a_seat_with_one_button_is_dealt_for_and_only_slaps():
    with lesson_for(1, flips=False) as party:
        said = " ".join(follow(party, [1]))
        assert "flip" not in said and "Win every card" in said


@pytest.mark.parametrize("flips", [True, False])
def test_it_opens_with_the_aim_and_leaves_time_to_read_it(flips):
    with lesson_for(1, flips=flips) as party:
        assert "Win every card" in party.wait(4000).scene.veil.detail
        shown = party.flip(1).wait(200) if flips else party.wait(1500)
        assert (shown.scene.veil, shown.scene.pile) == (None, ("3C",))


def test_it_counts_its_steps_and_ends_on_a_summary_and_not_on_the_lost_challenge():
    with lesson_for(1) as party:
        follow(party, [1])
        frames = [frame for frame in party.desk.frames if isinstance(frame.scene, Play) and not frame.scene.attract]
    assert [*dict.fromkeys(frame.legend[-1].action for frame in frames)] == [
        f"Skip the lesson ({n} of 5)" for n in range(1, 6)
    ]
    last = frames[-1].scene
    assert "a king three, an ace four" in last.veil.detail
    assert last.call is None and not any(seat.status for seat in last.seats)


def test_it_waits_for_the_flip_of_someone_who_has_found_that_button_and_for_the_slap():
    with lesson_for(1) as party:
        assert party.wait(9000).scene.pile == ()
        assert len(party.flip(1).wait(20_000).scene.pile) == 2
        party.flip(1).wait(3000)
        assert party.flip(1).wait(20_000).scene.pile[-2:] == ("7H", "7S")


def test_a_wrong_slap_is_explained_and_the_step_is_played_again():
    with lesson_for(1) as party:
        party.flip(1).wait(500).slap(1)
        assert (party.scene.caption, party.scene.seats[0].cards) == ("No pattern there, so that slap cost a card.", 24)
        assert (party.wait(2700).scene.pile, party.scene.seats[0].cards) == ((), 26)


def test_on_a_box_whoever_presses_first_is_the_learner():
    with Party(turn_ms=50, first=lambda flow: flow.start(lesson=True)) as party:
        assert [seat.kind for seat in party.flip(3).scene.seats] == ["cpu", "empty", "person", "empty"]


def test_a_laptop_names_its_keys_and_one_press_skips_to_the_game():
    with Party(mock=True, first=lambda flow: flow.start(lesson=True)) as party:
        assert party.scene.caption == "Press F to lay your top card."
        party.desk.events += [Key("return", True), Key("return", False)]
        assert isinstance(party.wait(200).scene, Briefing)


@pytest.mark.parametrize(
    ("options", "played_before", "lesson"), [([], False, True), (["--seed", "1"], False, False), ([], True, False)]
)
def test_only_a_plain_command_with_an_empty_data_folder_begins_with_it(
    home, monkeypatch, options, played_before, lesson
):
    home.mkdir()
    if played_before:
        (home / "settings.toml").write_text("volume = 3")
    first, start = [], Flow.start
    monkeypatch.setattr("ratscrew_display.window.window._UNSEEN", ())
    monkeypatch.setattr(Flow, "start", lambda *args, **kwargs: first.append(start(*args, **kwargs)) or Exit())
    CliRunner().invoke(command, options, catch_exceptions=False)
    assert isinstance(first[0], LessonMode) == lesson


def test_from_the_pause_menu_it_leaves_the_match_as_it_was():
    with Party(turn_ms=50) as party:
        party.deal("2 4 6 / 3 5 7", minutes=1).lay(1, 2).pause().choose("How to play")
        assert in_lesson(party)
        party.wait(500).flip(1).wait(9000).start().start().until_playing()
        assert (party.scene.pile, party.scene.clock.label) == (("2", "3"), "0:59")


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 10))])
def test_mashing_leaves_a_lesson_that_can_be_finished(seed, monkeypatch):
    with lesson_for(1, 2) as party:
        with monkeypatch.context() as patch:
            patch.setattr(LessonMode, "steer", lambda *_: None)  # start would skip it
            mash(party, Random(seed), 100)
        assert in_lesson(party) and "Win every card" in follow(party, [1])[-1]


def test_the_lesson_sounds_like_a_game():
    with lesson_for(2) as party:
        party.ear.heard.clear()
        follow(party, [2])
        assert {"lay", "win", "challenge"} <= {cue.name for cue in party.ear.heard}


def captions(party):
    return [text for text in dict.fromkeys(getattr(frame.scene, "caption", "") for frame in party.desk.frames) if text]


def test_the_tip_that_a_late_slap_is_free_gives_way_to_a_slap_that_is_not():
    with Party(turn_ms=10) as party:
        party.deal("5 7 9 2 / 5 8 3 4", players=(Player(1, "ANN"), Player(2, "BO")))
        party.lay(1, 2).flip(1).until(lambda: party.scene.pile[-1] == "7")
        assert "costs nothing" in party.slap(2).wait(100).scene.caption
        assert party.wait(1000).slap(1).wait(100).scene.caption == ""


def test_a_first_match_explains_each_kind_of_event_once_and_the_next_match_nothing():
    ann_and_bo = (Player(1, "ANN"), Player(2, "BO"))
    for tips in (["Lay J, Q, K or A, or lose the pile"], []):
        with Party(turn_ms=50) as party:
            party.deal("5 7 J 2 / 5 7 3 4", players=ann_and_bo, piles=3).desk.frames.clear()
            party.lay(1, 2).slap(1).wait(2000).lay(1, 2).slap(1).wait(2000)
            assert party.scene.caption == ""
            party.lay(1, 2).wait(1500)
            assert captions(party) == tips
