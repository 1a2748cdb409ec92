"""Menus by the keyboard, the mouse and a D-pad."""

from random import Random

import pytest

from ratscrew.box.menus import Item, MenuMode, Page, Question
from ratscrew.box.mode import Exit
from ratscrew.clock import SECOND
from ratscrew_display.events import Click, Focus, Key, Navigate, Point, Target, Text, Wheel
from ratscrew_display.scene import Guide, Lobby, Play, Sheet
from tests.box.laptop import Laptop
from tests.box.support import Party

HANDS = "2 4 6 / 3 5 7 / 8 9 10"


@pytest.fixture
def paused():
    with Laptop() as laptop:
        yield laptop.deal(HANDS).tap("escape").until_paused()


@pytest.fixture
def lobby():
    with Laptop() as laptop:
        yield laptop.tap("space").wait(700)


def showing(mode):
    return Laptop(first=lambda flow: mode(flow.box.controls))


def long_menu(controls):
    return MenuMode(controls, "Long", lambda: [Item(str(n), Exit) for n in range(40)], Exit)


def test_up_and_down_wrap_and_quit_is_the_last_row_and_quits_at_once(paused):
    assert paused.tap("up").row == "Quit"
    assert paused.tap("down").row == "Resume"
    assert paused.tap("up", "return").loop.mode is None


def test_left_and_right_step_a_value_and_do_nothing_elsewhere(paused):
    assert paused.tap("right", "left").row == "Resume"
    assert paused.tap("up", "up", "up", "left", "left", "right").value("Volume") == "6 of 10"
    assert paused.legend["← → / SLAP"] == "Change"


def test_a_click_chooses_the_row_under_it_or_steps_its_value(paused):
    assert paused.click("Volume", "less").value("Volume") == "6 of 10"
    assert paused.click("Volume", "more").click("Volume", "more").value("Volume") == "8 of 10"
    assert paused.click("Quit").loop.mode is None


def test_a_click_beside_the_rows_does_nothing(paused):
    assert paused.wait(500).send(Click("pile", 0, True), Click("pile", 0, False), wait_ms=200).menu.title == "Paused"


def test_the_legend_can_be_clicked_in_a_menu_and_in_play(paused):
    assert isinstance(paused.click_hint("Resume").scene, Play)
    paused.until_playing().click_hint("Pause").until_paused()


def test_a_d_pad_moves_and_does_nothing_in_play(paused):
    up = Navigate("up", True), Navigate("up", False)
    assert paused.send(*up).row == "Quit"
    assert paused.tap("escape").until_playing().send(*up, wait_ms=1000).game.cards_laid == 0


def test_flip_slap_and_start_still_work_a_menu(paused):
    assert paused.wait(500).tap("f").row != "Resume"
    for _ in paused.menu.rows[1:]:
        paused.tap("f")
    assert isinstance(paused.tap("space").scene, Play)


def test_holding_enter_is_holding_start_and_chooses_nothing(paused):
    assert paused.send(Key("return", True), wait_ms=3100).send(Key("return", False)).menu.title == "Service"


def test_the_enter_that_pauses_does_not_also_resume():
    with Laptop() as laptop:
        laptop.deal(HANDS).send(Key("return", True)).until_paused()
        assert laptop.send(Key("return", False), wait_ms=200).menu.title == "Paused"
        laptop.tap("return").until_playing().tap("return").until_paused()  # so start was let go


def test_a_key_pressed_before_enter_is_up_comes_after_it(paused):
    paused.send(Point(Target("row", [row.label for row in paused.menu.rows].index("End the match"))))
    assert paused.send(Key("return", True), Key("down", True), Key("return", False)).row == "Yes, end it"


def test_a_held_arrow_runs_until_it_is_let_go_or_the_window_is_left():
    with showing(long_menu) as laptop:
        assert laptop.send(Key("down", True), wait_ms=300).row == "1"
        assert laptop.wait(600).send(Key("down", False), wait_ms=1000).row == "6"
        assert laptop.send(Key("up", True)).send(Focus(False), wait_ms=1000).row == "5"


def test_a_tapped_arrow_moves_one_row_however_slow_its_sound_is_to_load():
    with showing(long_menu) as laptop:

        def load_slowly(cue):
            laptop.desk.events.append(Key("down", False))
            laptop.box.clock.sleep(SECOND)

        laptop.box.sound.play = load_slowly
        assert laptop.send(Key("down", True), wait_ms=1500).row == "1"


def test_the_wheel_stops_at_the_ends_and_a_list_keeps_still_under_the_mouse():
    with showing(long_menu) as laptop:
        assert laptop.send(Wheel(-3)).row == "0"
        assert laptop.send(Wheel(20)).send(Point(Target("row", 23)), Point(Target("row", 22))).row == "22"
        assert laptop.menu.anchor == 20
        assert (laptop.send(Wheel(99)).row, laptop.menu.anchor) == ("39", None)


def test_escape_takes_a_questions_way_out():
    taken = []
    answers = [Item(word, lambda word=word: taken.append(word)) for word in ("Yes", "Maybe", "Stop")]
    with showing(lambda controls: Question(controls, Guide("Well?", ()), answers)) as laptop:
        laptop.tap("down", "return", "escape", "left", "return")
    assert taken == ["Maybe", "Stop", "Yes"]


def test_a_long_sheet_has_pages():
    sheet = Sheet("Scores", ("Place",), tuple((str(n),) for n in range(20)), marked=(9,))
    with showing(lambda controls: Page(controls, sheet, Exit)) as laptop:
        scene = laptop.tap("down").scene
        assert (scene.rows[0], len(scene.rows), scene.marked, scene.page) == (("8",), 8, (1,), "2 of 3")
        assert laptop.send(Wheel(1), Wheel(1)).scene.rows == sheet.rows[16:]
        assert laptop.wait(1000).tap("f").scene.page == "1 of 3"
        assert laptop.tap("escape").loop.mode is None


def test_no_key_of_a_menu_seats_a_player_or_deals(lobby):
    lobby.tap("right", "left", "down", "up", "escape", "escape", "right").wait(200)
    assert (type(lobby.scene), list(lobby.box.people)) == (Lobby, [1])


def test_the_arrows_go_the_way_that_they_point_among_the_lobbys_pictures(lobby):
    rows = [lobby.tap(key).row for key in ("right", "left", "down", "right", "left", "left")]
    assert rows == ["The ladder", "Quick game", "Your name", "The ladder", "Quick game", "Quit"]


def test_the_second_player_is_told_how_to_join(lobby):
    assert lobby.scene.seats[1].seat.status == "CPU. Press 2 to join"
    assert list(lobby.tap("2").send(Click("hand", 4, True), Click("hand", 4, False)).box.people) == [1, 2, 4]


def test_while_a_name_is_typed_no_key_is_a_button(lobby):
    assert lobby.click("Your name").loop.frame.typing
    for key, text in [("w", "W"), ("o", "O"), ("space", " "), ("2", "2"), ("f", "F")]:
        lobby.send(Key(key, True), Text(text), Key(key, False))
    assert [player.name for player in lobby.tap("backspace", "return").box.people.values()] == ["WO 2"]
    assert not lobby.loop.frame.typing


def test_on_a_box_a_sleeve_on_the_screen_works_no_menu():
    with Party() as party:
        party.deal(HANDS).pause().desk.events += [Point(Target("row", 0), True), Point(Target("hint", 2), True)]
        assert party.wait(200).menu.title == "Paused"


def test_a_menu_faces_the_seat_that_opened_it():
    with Party() as party:
        menu = party.deal(HANDS).pause().choose("End the match", seat=3).menu
        assert (menu.title, menu.facing) == ("End the match?", 3)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_screen_breaks_under_random_keys_and_clicks_and_no_arrow_seats_anyone(seed):
    rng, arrows = Random(seed), ["up", "down", "down", "left", "right"]
    with Laptop(seed=seed) as laptop:
        for _ in range(500):
            laptop.loop.mode = laptop.loop.mode or laptop.flow.lobby()  # after Quit
            seated, in_menu = len(laptop.box.people), isinstance(laptop.loop.mode, MenuMode)
            if rng.random() < 0.4:
                laptop.tap(rng.choice(arrows))
                assert not in_menu or len(laptop.box.people) <= seated
            elif rng.random() < 0.6:
                laptop.tap(rng.choice(["return"] * 5 + ["escape", "backspace", "space", "f", "w", "1", "2", "6"]))
            else:
                point = Point(Target(rng.choice(["row", "less", "more", "hint"]), rng.randrange(9)), rng.random() < 0.7)
                others = [Wheel(rng.choice([-2, 1])), Text(rng.choice("aЖ \"'😀")), Focus(rng.random() < 0.8)]
                laptop.send(rng.choice([point] * 4 + others), wait_ms=rng.choice([40, 700]))
