"""Another window, a player who walks away, and a machine that stands still."""

import pytest
from click.testing import CliRunner

from ratscrew.cli.replay import command as replay
from ratscrew.clock import SECOND
from ratscrew.match.player import Player, guest
from ratscrew.match.state import MatchState
from ratscrew.records.reading import read_match
from ratscrew.referee.facts import Hidden
from ratscrew_display.events import Focus, Key
from ratscrew_display.scene import Play
from tests.box.laptop import Laptop
from tests.box.support import Party

ME_AND_CPU = (guest(1), Player(2, "CPU", "sharp:reflex"))
NO_PATTERNS = " / ".join(["2 4 6 8 " * 4, "3 5 7 9 " * 4])


@pytest.fixture
def laptop():
    with Laptop() as laptop:
        yield laptop


@pytest.fixture
def race(laptop):
    """A double has just appeared, and the CPU's hand is on its way."""
    laptop.deal("5 2 3 4 / 5 3 4 6", players=ME_AND_CPU, minutes=2).tap("f")
    laptop.until(lambda: laptop.flow.match.referee.seen == 2)
    return laptop


def test_another_window_pauses_the_match_and_coming_back_does_not_resume_it(laptop):
    laptop.deal(NO_PATTERNS, players=ME_AND_CPU).tap("f").send(Focus(False)).until_paused()
    assert laptop.menu.note == "You switched to another window."
    assert laptop.send(Focus(True)).wait(5000).menu.title == "Paused"
    assert laptop.tap("return").until_playing().tap("escape").until_paused().menu.note == ""


def test_leaving_in_the_countdown_after_a_pause_goes_back_to_the_pause(laptop):
    laptop.deal(NO_PATTERNS).tap("escape").until_paused().tap("escape")
    assert laptop.scene.veil.headline == "3"
    assert laptop.send(Focus(False)).menu.title == "Paused"


def test_a_match_that_begins_behind_another_window_lays_no_card(laptop):
    laptop.deal(NO_PATTERNS, players=ME_AND_CPU[::-1]).send(Focus(False)).until_paused()
    assert laptop.game.cards_laid == 0


def test_a_box_plays_on_whatever_window_is_in_front():
    with Party() as party:
        party.deal(NO_PATTERNS).desk.events.append(Focus(False))
        assert isinstance(party.wait(3000).scene, Play)


def test_the_screen_says_when_it_is_flipping_for_you_until_you_flip(laptop):
    assert laptop.deal(NO_PATTERNS, players=ME_AND_CPU).wait(3000).scene.caption == ""
    assert laptop.wait(2000).scene.caption == "Flipping for you"
    assert laptop.tap("f").scene.caption == ""


def test_among_several_it_says_for_whom_and_plays_on(laptop):
    assert laptop.deal(NO_PATTERNS).tap("f").wait(5000).scene.caption == f"Flipping for {guest(2).name}"
    assert isinstance(laptop.wait(25_000).scene, Play)


def test_a_lone_player_who_walks_away_comes_back_to_a_pause(laptop):
    laptop.deal(NO_PATTERNS, players=ME_AND_CPU).tap("f").until_paused(seconds=20)
    assert laptop.menu.note == "Nobody was playing."
    assert isinstance(laptop.tap("return").wait(10_000).scene, Play)


@pytest.mark.parametrize("rules", ["party", "snap"])
def test_someone_who_never_flips_may_wait_for_a_pattern(laptop, rules):
    laptop.deal(NO_PATTERNS, rules, ME_AND_CPU)
    assert laptop.wait(20_000).scene.caption == "Flipping for you"


def test_so_may_someone_who_gives_up_flipping_and_goes_on_slapping(laptop):
    laptop.deal(NO_PATTERNS, "snap", ME_AND_CPU).tap("f").wait(8000).tap("space")
    assert laptop.wait(20_000).scene.caption == "Flipping for you"


def test_someone_who_never_presses_anything_comes_back_to_a_pause(laptop):
    laptop.deal(f"{'5 ' * 20}/{' 5' * 20}", players=ME_AND_CPU).until_paused(seconds=30)
    assert laptop.menu.note == "Nobody was playing."


def test_someone_whose_cards_are_dealt_for_them_may_wait_for_a_pattern(laptop):
    laptop.box.settings.override(automatic_dealing=True)
    assert laptop.deal(NO_PATTERNS, players=ME_AND_CPU).wait(20_000).scene.caption == ""


def test_but_not_let_race_after_race_go_by(laptop):
    laptop.box.settings.override(automatic_dealing=True)
    laptop.deal(f"{'5 ' * 20}/{' 5' * 20}", players=ME_AND_CPU).until_paused(seconds=20)


@pytest.mark.parametrize("stall_s", [0.3, 3, 600])
def test_a_stall_runs_the_race_again_and_uses_none_of_the_clock(race, home, stall_s):
    clock = race.scene.clock
    race.clock.sleep(round(stall_s * SECOND))
    race.tap("space")  # pressed at some time in the stall
    assert (race.scene.veil.headline, race.scene.call, race.scene.clock) == ("AGAIN", None, clock)
    call = race.until_playing().wait(140).tap("space").scene.call
    assert (call.headline, call.seat) == ("DOUBLE!", 1)

    race.box.records.flush()
    stored = read_match(home)
    assert [fact.lost for fact in stored.facts if isinstance(fact, Hidden)] == [True]
    assert MatchState.after(stored.setup, stored.entries).played_ns(stored.facts[-1].at_ns) < 2 * SECOND
    exported = CliRunner().invoke(replay, ["--export"])
    assert (exported.exit_code, exported.stderr) == (0, "")
    assert " lost" in exported.stdout


def test_a_slow_frame_is_no_stall(race):
    race.clock.sleep(SECOND // 10)
    assert race.send(Key("space", True), wait_ms=20).scene.veil is None


def test_a_stall_does_not_eat_the_countdown(laptop):
    laptop.deal(NO_PATTERNS).tap("escape").until_paused().tap("return")
    laptop.clock.sleep(60 * SECOND)
    assert laptop.wait(100).scene.veil.headline == "3"


def test_on_a_box_a_stall_is_run_again_only_if_someone_is_on_the_keyboard():
    with Party() as party:
        party.deal("5 2 / 5 3").lay(1).desk.events += [Key("left", True), Key("left", False)]
        party.wait(1500).clock.sleep(3 * SECOND)
        assert party.wait(20).scene.veil.headline == "AGAIN"
