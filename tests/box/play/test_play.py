"""What the table sees and hears during a match."""

from dataclasses import replace
from itertools import pairwise

import pytest

from ratscrew.clock import MS
from ratscrew.inputs.signals import Button, Gap, Report, Role
from ratscrew.match.player import Player, guest
from tests.box.support import Party


@pytest.fixture
def party():
    with Party(records=False, turn_ms=10) as party:
        yield party


def test_a_win_shows_its_pattern_and_a_photo_finish_that_stays(party):
    party.deal("2 8 8 4 5 / 9 3 6 7").lay(1, 2, 1, 2, 1).slap(2, 1, apart_ms=3.24)
    call, finish = party.scene.call, party.scene.photo_finish
    assert (call.headline, call.cards, call.marked) == ("SANDWICH!", ("8", "3", "8"), (0, 2))
    assert (finish.margin, [each.seat for each in finish.finishers]) == ("by 3.2 ms", [2, 1])
    assert party.pins.lit == {2}
    party.lay(2, 1)
    assert (party.scene.call, party.scene.photo_finish) == (None, finish)


def test_a_dead_heat_is_called_one(party):
    party.deal("5 2 3 / 5 3").lay(1, 2).slap(1, 2, apart_ms=0.05)
    assert (party.scene.call.headline, party.scene.photo_finish.margin) == ("DEAD HEAT", "dead heat: fewest cards")


def test_a_head_start_is_shown_openly(party):
    party.deal("5 2 / 5 3", players=(guest(1), replace(guest(2), head_start_ms=150))).lay(1, 2)
    finish = party.slap(1, 2, apart_ms=100).wait(100).scene.photo_finish
    assert (finish.margin, finish.finishers[0].head_start_ms) == ("by 50.0 ms with head start", 150)


def test_a_penalty_says_why_shows_the_card_and_blinks_slowly(party):
    party.deal("2 4 9 / 3 KH 6", "party").lay(1, 2).slap(2)
    assert (party.scene.call.headline, party.scene.burn.cards) == ("FALSE SLAP", ("KH",))
    lit = [2 in party.wait(10).pins.lit for _ in range(100)]
    assert sum(a != b for a, b in pairwise(lit)) == 4


def test_top_bottom_shows_the_first_card_and_marks_it(party):
    party.deal("5 2 8 9 / 3 7 5 9", "expert").lay(1, 2, 1, 2, 1)
    assert (party.scene.first_card, party.scene.pile) == ("5", ("3", "2", "7", "8"))
    party.lay(2)
    call = party.slap(1).scene.call
    assert [call.cards[index] for index in call.marked] == ["5", "5"]


def test_a_split_pile_shows_each_share(party):
    party.deal("2 4 7 9 / 3 6 7 9", "full-contact").lay(1, 2, 1, 2, 1, 2).slap(1, 2, apart_ms=50).wait(100)
    assert party.scene.sweep.shares == ((1, 4), (2, 2))
    assert [each.share for each in party.scene.photo_finish.finishers] == [4, 2]


def test_a_share_of_nothing_is_not_announced(party):
    party.deal("7 9 / 7 9", "full-contact").lay(1, 2).slap(1, 2, apart_ms=20).wait(100)
    assert party.scene.call.seat == 1 and party.scene.seats[1].mood != "glad"


def test_a_duellist_is_told_to_flip_for_the_cpu(party):
    party.deal("2 4 / 3 5", "duel", (guest(1), Player(2, "Anubis", "casual:reflex"))).lay(1)
    assert [(seat.on_turn, seat.status) for seat in party.scene.seats[:2]] == [(True, "Flip for Anubis"), (False, "")]


def test_a_short_games_clock_runs_from_the_first_card(party):
    party.deal("2 4 6 / 3 5 7", minutes=0.05)
    assert party.wait(2000).scene.clock.label == "0:03"
    assert party.lay(1).wait(1000).scene.clock.label == "0:02"
    assert party.wait(2000).scene.clock.label == "LAST PILE"


def test_nothing_but_the_cards_tells_of_a_pattern():
    def senses(second_card):
        with Party(records=False) as party:
            party.deal(f"5 2 / {second_card} 3").lay(1, 2)
            lamps = [party.wait(20).pins.lit for _ in range(250)]
            scenes = [replace(frame.scene, pile=()) for frame in party.desk.frames if hasattr(frame.scene, "pile")]
            return lamps, party.ear.heard, scenes

    assert senses(5) == senses(6)


def test_a_slap_is_judged_by_the_frame_and_the_screens_lag(party):
    party.box.controls.devices.screen_lag_ns = 400 * MS
    party.deal("5 2 / 5 3").lay(1).wait(1000).flip(2)
    assert party.scene.pile == ("5", "5")
    assert party.slap(1).scene.call.headline == "FALSE SLAP"
    assert party.wait(200).slap(2).scene.call.headline == "DOUBLE!"


def test_a_stalled_loop_gives_the_same_verdict(party):
    party.deal("5 2 / 5 3").lay(1, 2)
    party.press(Button(Role.SLAP, 1), after_ms=100.3)
    party.press(Button(Role.SLAP, 2), after_ms=100)
    party.clock.sleep(3000 * MS)
    assert party.wait(20).scene.photo_finish.margin == "by 0.3 ms"
    assert party.scene.call.seat == 2


def test_a_silent_input_pauses_the_game_and_the_moment_is_run_again(party, monkeypatch):
    party.deal("5 2 / 5 3").lay(1, 2)
    stopped_ns = party.clock.now_ns()
    monkeypatch.setattr(party.pins, "poll", lambda: Report([], stopped_ns))
    assert party.wait(9000).scene.veil.headline == "BUTTONS LOST"
    monkeypatch.undo()
    assert party.wait(50).scene.veil.headline == "AGAIN"
    assert party.until_playing().wait(200).slap(2).scene.call.headline == "DOUBLE!"


def test_a_rerun_whose_whole_wait_fell_in_a_stall_does_not_hang(party):
    party.deal("5 2 / 5 3").lay(1, 2)
    party.flow.match.referee.gap(Gap(party.clock.now_ns(), party.clock.now_ns() + MS))
    party.clock.sleep(3500 * MS)
    assert party.wait(100).slap(2).scene.call.headline == "DOUBLE!"


def test_a_held_button_wins_nothing_and_blocks_nobody(party):
    party.deal("5 2 / 5 3").press(Button(Role.SLAP, 1), hold_ms=60_000)
    assert party.wait(100).lay(1, 2).slap(2).scene.call.seat == 2
