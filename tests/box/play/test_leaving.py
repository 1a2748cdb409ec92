"""People come and go. Wins, head starts and awards go with the person, and nobody is thrown out unasked."""

from dataclasses import replace

import pytest

from ratscrew.box.gesture_mode import IDLE_NS
from ratscrew.clock import MS
from ratscrew.match.player import guest
from ratscrew.records.excerpt import excerpt
from ratscrew.records.reading import read_match
from ratscrew.records.transcript import transcript
from ratscrew_display.scene import Briefing, Lobby, Winner
from tests.box.support import Party


def leave(party, seat):
    party.pause().choose("Someone is leaving", seat=seat).choose(f"Player {seat}", seat=seat)
    return party.start().until_playing()


def to_the_winner(party):
    party.until(lambda: isinstance(party.scene, Winner))
    return party


@pytest.fixture
def series():
    """Player 3 has won the first game of a series."""
    with Party(turn_ms=50) as party:
        yield to_the_winner(party.deal("5 2 / 5 3 / 4", piles=1, best_of=3).lay(1, 2).slap(3))


def test_a_series_is_called_first_to_two(series):
    assert series.scene.detail == "Game 1: 1 win, first to 2"
    assert series.start().scene.title.startswith("Game 2, first to 2")


def test_a_latecomer_does_not_inherit_the_wins_of_whoever_sat_there(series):
    assert series.start().until_playing().scene.seats[2].wins == 1
    leave(series, 3)
    while not series.game.patterns_at(series.flow.match.referee.seen):
        series.wait(100)
    assert to_the_winner(series.wait(200).slap(3)).scene.detail == "Game 1: 1 win, first to 2"


def test_nor_after_a_power_cut():
    with Party(turn_ms=50) as party:
        to_the_winner(party.deal("5 2 / 5 3 / 4", piles=1, best_of=3).lay(1, 2).slap(3)).start().until_playing()
        leave(party, 3)
    with Party() as party:
        assert party.start().scene.title.startswith("Game 1, first to 2")


def test_start_in_the_countdown_asks_before_it_drops_a_series(series):
    assert series.start().wait(1100).start().scene.title == "Give up the series?"
    assert isinstance(series.choose("No").scene, Briefing)
    assert series.until_playing().scene.seats[2].wins == 1


def test_the_service_menu_and_a_long_rest_leave_a_series_as_it_was(series):
    series.hold_start().start()
    series.clock.sleep(IDLE_NS + MS)
    assert series.wait(100).start().scene.title.startswith("Game 2")


class TestSomeoneElseSaysThatTheLeaderIsLeaving:
    @pytest.fixture
    def party(self):
        with Party(turn_ms=50) as party:
            party.deal("2 / 4 5 6 7 / 8").pause().choose("Someone is leaving").choose("Player 2").wait(500)
            assert (party.scene.title, party.scene.facing, party.pins.lit) == ("Player 2 leaves in 10", 2, {2})
            yield party

    def test_one_slap_keeps_them_in(self, party):
        assert party.slap(2).wait(15_000).scene.title == "Paused"
        assert list(party.box.people) == [1, 2, 3]

    def test_nobody_else_can_confirm_it(self, party):
        party.wait(4100).flip(1).slap(1)
        assert list(party.box.people) == [1, 2, 3]

    def test_they_may_confirm_it(self, party):
        assert list(party.choose("I am leaving", seat=2).box.people) == [1, 3]

    def test_if_they_have_gone_already_the_wait_runs_out(self, party):
        assert list(party.wait(9000).box.people) == [1, 2, 3]
        assert list(party.wait(1000).box.people) == [1, 3]


def test_the_cards_of_a_leaver_who_held_them_all_are_dealt_to_those_who_remain():
    with Party() as party:
        leave(party.deal("2 3 4 6 / / "), 1)
        assert [seat.cards for seat in party.scene.seats] == [0, 2, 2, 0]
        assert not isinstance(party.lay(2).scene, Lobby)


def test_strikes_outlast_leaving_and_slapping_in_again():
    with Party() as party:
        leave(party.deal("2 5 9 / 3 5 9 / ", strikes=1).lay(1).slap(3), 3).lay(2, 1, 2).slap(3)
        assert (party.scene.seats[2].cards, party.scene.seats[2].strikes) == (0, 1)


def test_the_closest_finish_counts_the_head_start_of_a_runner_up_who_left(home):
    players = (guest(1), guest(2), replace(guest(3), head_start_ms=150))
    with Party(turn_ms=10) as party:
        party.deal("5 7 2 / 5 7 3 / 9", players=players, piles=2).lay(1, 2).slap(1, 3, apart_ms=160).wait(200)
        to_the_winner(leave(party, 3).lay(1, 2).slap(1))
        assert ("Closest finish", "by 10.0 ms") in [(award.title, award.value) for award in party.scene.awards]
    match = read_match(home)
    assert "Closest finish: Player 1, by 10.0 ms" in list(transcript(match, excerpt(match)))


def test_two_people_who_swap_seats_keep_their_own_head_starts():
    with Party() as party:
        people = party.join(1, 2).box.people
        people.rename(1, "ANA", 300)
        people.give_head_start(2, 75)
        while party.flip(2).scene.seats[1].choice != "ANA":
            pass
        party.slap(2)
        assert [(p.seat, p.name, p.head_start_ms) for p in people.values()] == [(1, "Player 1", 75), (2, "ANA", 300)]
