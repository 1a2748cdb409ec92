"""A newcomer's first ten minutes, and a child's first game of Snap, as presses.

Each journey yields the name of every screen while it is up, so that its pictures can be drawn in order.
"""

import re
from dataclasses import replace

import pytest

from ratscrew.box.lesson.lesson_mode import LessonMode
from ratscrew.clock import SECOND
from ratscrew.match.player import Player
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Briefing, Ladder, Lobby, Play, Winner
from tests.box.laptop import Laptop
from tests.box.support import Party
from tests.display.support import said, text_faults


def first_run():
    return Laptop(turn_ms=50, first=lambda flow: flow.start(lesson=True))


def follow_the_lesson(laptop, keys):
    """Half a second after reading a sentence, press the key that it names, if it is one of `keys`."""
    while isinstance(laptop.loop.mode, LessonMode):
        caption = laptop.scene.caption
        if getattr(laptop.wait(500).scene, "caption", "") == caption:
            laptop.tap(*(key for key in keys if f"Press {key.upper()}" in caption))
    return laptop


def play(table, flip, slap, until=lambda: False):
    """Play seat 1 until the match is over, slapping each pattern after about half a second."""
    while (match := table.flow.match) and not until():
        if match.game.patterns_at(match.referee.seen):
            table.wait(400)
            slap()
        elif match.game.turn == 1:
            flip()
        table.wait(150)
    return table


def first_ten_minutes(laptop):
    keys = (lambda: laptop.tap("f")), (lambda: laptop.tap("space"))
    yield "lesson", laptop.wait(500)
    yield "meeting Dozy", follow_the_lesson(laptop, ["f", "space"]).wait(500)
    yield "its rules", laptop.tap("space").wait(2000)
    yield "the game", play(laptop.until_playing(), *keys, lambda: laptop.game.piles_taken == 2).wait(500)
    yield "pause", laptop.tap("escape").until_paused()
    yield "Dozy beaten", play(laptop.tap("escape").until_playing(), *keys).wait(2000)
    yield "the next game", laptop.tap("space").until_playing()
    yield "Crumb beaten", play(laptop, *keys).wait(2000)
    yield "lobby", laptop.tap("escape").wait(500)


def snap(party):
    buttons = (lambda: party.flip(1)), (lambda: party.slap(1))
    yield "lobby", party.join(1).choose("Kids", times=0)
    yield "kids", party.slap(1).wait(500)
    yield "rules", party.slap(1).wait(2000)
    yield "the game", play(party.until_playing(), *buttons, lambda: party.game.piles_taken == 3).wait(500)
    yield "pause", party.pause()
    yield "the end", play(party.start().until_playing(), *buttons).wait(2500)
    yield "rematch", party.slap(1).wait(500)
    yield "the second game", play(party.until_playing(), *buttons, lambda: party.game.piles_taken == 1).wait(500)
    yield "lobby again", party.pause().choose("End the match").choose("Yes, end it").wait(500)


def test_the_lesson_leads_to_dozy_and_one_slap_leads_on_to_each_next_game():
    with first_run() as laptop:
        began_ns = laptop.clock.now_ns()
        seen = {name: laptop.scene for name, _ in first_ten_minutes(laptop)}
        assert laptop.clock.now_ns() - began_ns < 600 * SECOND
        assert laptop.value("The ladder") == "Beat Inky"
    assert [type(scene) for scene in seen.values()][:4] == [Play, Ladder, Briefing, Play]
    assert [seat.name for seat in seen["the game"].seats] == ["Player 1", "Dozy"]
    assert "Someone is leaving" not in [row.label for row in seen["pause"].rows]
    assert seen["Dozy beaten"].menu.title == "You beat Dozy!"
    assert [seat.name for seat in seen["the next game"].seats] == ["Player 1", "Crumb"]
    assert seen["Crumb beaten"].menu.title == "You beat Crumb!"


@pytest.mark.parametrize("at_first", [["space"], []], ids=["Space for F", "nothing for F"])
def test_someone_who_only_presses_space_finishes_the_lesson_and_plays_with_one_button(at_first):
    with first_run() as laptop:
        began_ns = laptop.clock.now_ns()
        follow_the_lesson(laptop.wait(1000).tap(*at_first), ["space"])
        assert laptop.clock.now_ns() - began_ns < 120 * SECOND
        assert laptop.menu.title == "Play with one button?"
        laptop.wait(500).tap("space").wait(500).tap("space").until_playing()
        assert laptop.wait(3000).game.cards_laid >= 3, "and no turn waits for a flip"


def test_a_table_that_has_had_the_lesson_is_offered_the_quick_game():
    with Party(turn_ms=50) as party:
        party.join(1, 2).choose("How to play")
        while not isinstance(party.wait(500).scene, Lobby):
            if "Slap it" in party.scene.caption:
                party.slap(1)
        assert party.menu.rows[party.menu.cursor].label == "Quick game"
        assert not party.box.settings.current.automatic_dealing


def test_a_child_reaches_snap_and_a_rematch_by_slapping_and_meets_no_number():
    with Party(turn_ms=50) as party:
        party.box.people.join(1)
        party.box.names.give(1, "Mia")
        frames = {name: party.loop.frame for name, _ in snap(party)}
    assert [row.label for row in frames["kids"].scene.rows if row.tile] == ["Snap", "Even match"]
    assert isinstance(frames["the end"].scene, Winner) and isinstance(frames["rematch"].scene, Briefing)
    assert frames["the game"].scene.pictures and frames["the second game"].scene.pictures
    assert not any(place.seat.head_start_ms for place in frames["lobby again"].scene.seats)
    painter = Painter((800, 480))
    for name in ("kids", "the game", "the end", "the second game"):
        painter.paint(frames[name], 0)
        assert not re.search(r"\d|\bms\b", said(painter)), name


@pytest.mark.parametrize("flips", [True, False])
def test_once_hands_have_rested_a_players_slap_is_the_rematch(flips):
    with Party(flips=flips) as party:
        party.deal("5 / 5", players=(Player(1, "Ana"), Player(2, "Bo")))
        party.flip(1).wait(1000).flip(2) if flips else None
        party.until(lambda: len(party.scene.pile) == 2)
        party.wait(300).slap(1).until(lambda: isinstance(party.scene, Winner))
        assert isinstance(party.slap(2).wait(2100).slap(4).scene, Winner), "not a hand in the air, or an empty seat"
        assert isinstance(party.slap(2).scene, Briefing)


@pytest.mark.parametrize(
    ("key", "next_scene"), [("space", Briefing), ("right", Briefing), ("f", Lobby), ("left", Lobby)]
)
def test_the_player_on_the_arrow_keys_can_leave_the_winner_screen_as_the_other_can(key, next_scene):
    with Laptop() as laptop:
        laptop.deal("5 / 5").tap("f").wait(1000).tap("left").wait(500).tap("right")
        laptop.until(lambda: isinstance(laptop.scene, Winner))
        assert isinstance(laptop.wait(2100).tap(key).wait(100).scene, next_scene)


def test_the_first_games_rules_stay_up_long_enough_to_read():
    """They are not the lesson's: there are no challenges, and a false slap costs three cards."""
    with first_run() as laptop:
        briefing = follow_the_lesson(laptop, ["f", "space"]).wait(500).tap("space").scene
        assert laptop.wait(7000).scene.lines == briefing.lines


@pytest.mark.slow
@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)])
@pytest.mark.parametrize(("table", "journey"), [(first_run, first_ten_minutes), (lambda: Party(turn_ms=50), snap)])
def test_every_screen_of_both_journeys_is_drawn_whole(table, journey, size):
    with table() as table:
        frames = {name: table.loop.frame for name, _ in journey(table)}
    for layout in ("table", "tv"):
        painter = Painter(size)
        for name, frame in frames.items():
            painter.paint(replace(frame, layout=layout), 0)
            assert text_faults(painter) == [], (name, layout)
