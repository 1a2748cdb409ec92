"""Every screen is drawn whole in every language, on the smallest display."""

import re
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from ratscrew.box.lesson.lesson_mode import LessonMode
from ratscrew.box.party import rota
from ratscrew.box.party.night_state import Feats, Finish, Guest, Night
from ratscrew.box.play.twist_mode import TwistMode
from ratscrew.box.service import health_check, service_menu
from ratscrew.box.service.calibration_menu import open_calibration
from ratscrew.box.service.health_wording import GISTS
from ratscrew.box.service.key_test import KeyTest, rounds_for
from ratscrew.box.service.learn_buttons import LearnMode
from ratscrew.calibration.prompts import Step
from ratscrew.data_folder import home
from ratscrew.devices.board.ports import NoBoard
from ratscrew.devices.board.session import SessionEnd
from ratscrew.devices.board.trouble import lost, refused
from ratscrew.devices.key_map import STANDARD_KEYS
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.errors import RatscrewError
from ratscrew.formats.rules_file import PRESETS
from ratscrew.inputs.signals import START
from ratscrew.language import catalogue, language_in_use, languages, tr, use_language
from ratscrew.match.twists import FAST, SCRAMBLE
from ratscrew.practice.opponents import OPPONENTS
from ratscrew.records import writer
from ratscrew.setup.doctor import CHECKS
from ratscrew_display.events import Key
from ratscrew_display.painter import Painter
from ratscrew_display.scene import Frame, Play, Podium
from tests.box.laptop import Laptop
from tests.box.party.support import heat, planned
from tests.box.party.test_slap_off import tied
from tests.box.practice.support import react, taking
from tests.box.support import Party
from tests.box.test_made_up_language import HANDS, STARTS, work_keys
from tests.box.test_screens import evening
from tests.calibration.support import Bench, flip, slap
from tests.display.support import text_faults
from tests.product.support import eventually

ENGLISH_WORDS = re.compile(
    r"\b(the|and|is|of|to|with|not|you|your|for|it|cannot|seat|card|slap|wins?)\b", re.IGNORECASE
)


class Readers(Party):
    """People who are told in English which row to choose, and find it in their own language."""

    def choose(self, label, times=1, seat=None):
        shown = [row.label for row in self.wait(100).menu.rows]
        return super().choose(label if label in shown else tr(label), times, seat)

    def pause(self):
        self.start().until(lambda: getattr(self.scene, "title", "") == tr("Paused"), 4)
        return self

    def read_every_row(self):
        """Move the highlight all the way round, since each row has a note of its own."""
        for _ in self.wait(600).menu.rows:
            self.flip(1)
        return self


def an_evening():
    with Readers(seats=6, turn_ms=50) as party:
        party.box.controls.offers_language = True
        for _ in evening(party, 6):
            yield party.loop.frame


def menus():
    with Readers(turn_ms=50) as party:
        party.join(1, 2).read_every_row().custom().read_every_row().choose("Patterns").read_every_row()
        party.loop.mode = party.flow.service(party.flow.lobby)
        party.read_every_row().choose("Advanced").read_every_row().choose("Calibrate").read_every_row()
        party.start().choose("Set up buttons").hold_start().wait(4000).slap(1).wait(1000)
    return party.desk.frames


def briefings():
    for rules in PRESETS:
        with Readers(seats=6, turn_ms=50, records=False) as party:
            party.loop.mode = party.flow.start(1, ["1" if rules == "duel" else "5"], rules)
            yield party.wait(200).loop.frame
            yield party.wait(1500).loop.frame


def a_lesson():
    with Readers(seats=6, turn_ms=50, records=False) as party:
        party.join(1, 2).choose("How to play")
        while isinstance(party.wait(500).loop.mode, LessonMode):
            if party.scene.caption.endswith(tr("Slap it!")):
                party.slap(2)
            else:
                party.flip(*(seat.number for seat in party.scene.seats if seat.on_turn))
    return party.desk.frames


def the_ladder():
    with Readers(turn_ms=50) as party:
        party.join(1).box.progress.beat(party.box.people[1], len(OPPONENTS) - 2)
        party.choose("The ladder").wait(1600).read_every_row().slap(1)
        react(party, {1: taking(200)}).wait(2000)
    return party.desk.frames


def practice():
    with Readers(turn_ms=50) as party:
        party.join(1).choose("Practice").read_every_row().wait(1600).choose("Drill")
        react(party, {1: taking(300)}).wait(2000)
    return [frame for frame in party.desk.frames if not isinstance(frame.scene, Play)]


def a_party_night():
    with Readers(seats=6, turn_ms=50) as party:
        planned(party, 8).read_every_row().start().start().read_every_row().choose("Call the night off")
        heat(tied(party))
        names = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")
        feats = [Feats("Ana", 200), Feats("Bo", 0, 9), Feats("Cy", 0, 0, 9), Feats("Di", seconds=4)]
        party.box.night_store.keep(Night(6, 1, guests=tuple(map(Guest, names)), feats=tuple(feats)))
        while not isinstance(party.scene, Podium):
            party.loop.mode = party.flow.party.go_on()
            night = party.wait(100).box.night_store.night
            if night.called:
                party.box.night_store.keep(
                    rota.finish(night, [Finish(p.name, p.seat, p.seat, 9) for p in night.called])
                )
        party.wait(9000)
    return party.desk.frames


def a_laptop():
    rng = Random(1)
    # A random key may land on the Language row, and the tour must stay in its own language.
    with patch.object(service_menu, "step_language"), Laptop(records=False, turn_ms=50) as laptop:
        for start in STARTS.values():
            laptop.loop.mode = start(laptop)
            for _ in range(12):
                if laptop.loop.mode:
                    work_keys(laptop.wait(450), rng)
                    yield laptop.loop.frame


def answer(bench, *labels):
    """Answer calibration's questions in turn. Returns every scene up to the next question, with its hints."""
    for label in labels:
        choices = bench.until().scene.choices
        for _ in range((choices.index(tr(label)) - bench.scene.cursor) % len(choices)):
            bench.press(flip(1))
        bench.press(START)
    bench.until().turn()
    return bench.scenes


def one_of_each_kind(scenes):
    """Scenes that differ only in their figures are of one kind."""
    kinds = {re.sub(r"[-+\d.]+", "", repr((s.title, s.lines, s.choices))): (s, hints) for s, hints in scenes}
    return [Frame(scene, hints, "table", 6) for scene, hints in kinds.values()]


def calibration():
    crossed = {slap(2): [flip(2)], flip(2): [slap(2)], slap(3): [slap(3), slap(4)]}
    steps = ("Go on without them", "Measure", "Measure with the light sensor", "Run the self-test", "They are off")
    return one_of_each_kind(answer(Bench((0, 0, 2, 0, 4, 0), crossed, travel_mm=(0, 0, 0, 0, 0, 1)), *steps))


def calibration_going_wrong():
    def hold_every_slap(box):
        for seat in (1, 2, 3):
            box.drive(slap(seat), True, 0)

    def leave_a_jumper_off(box):
        box.set_test_output = lambda closed: box.drive(slap(1), closed, no_jumper.clock.now_ns())

    swapped = {slap(1): [slap(2)], slap(2): [slap(1)]}
    no_jumper = Bench(only=Step.SELF_TEST, before=leave_a_jumper_off)
    blind = Bench(only=Step.SCREEN)
    blind.hand.act = lambda *_: None
    return one_of_each_kind(
        [
            *answer(Bench(arrives={slap(2): []}), "Go on without them", "Go on", "Choose a typical screen"),
            *answer(Bench((0, 0, 0), before=hold_every_slap, adopts=True)),
            *answer(Bench(arrives=swapped, adopts=True)),
            *answer(Bench(closing_ms=45)),
            *answer(Bench(only=Step.SEATS, strike_speed=0.3, slow_speed=0.2), "Measure"),
            *answer(blind, "Measure with the light sensor", "Give a number"),
            *answer(no_jumper, "Run the self-test"),
        ]
    )


def people():
    with Readers(turn_ms=50) as party:
        party.hold_start().choose("People").start()
        party.box.records.roster.change(lambda roster: roster.seat({1: "Maximiliane", 2: "Bo"}))
        party.box.records.flush()
        party.choose("People").choose("Maximiliane").read_every_row().choose("Rename").wait(500).flip(1).slap(1).start()
        party.choose("Forget").hold_start().wait(500)
    return party.desk.frames


def health():
    assert {name for name, _ in GISTS} == set(CHECKS)
    with Readers(turn_ms=50) as party:
        party.hold_start()
        for status in ("ok", "warn", "fail"):
            found = {name: {"status": status, "detail": "It is not well.", "mend": "Mend it."} for name in CHECKS}
            with patch.object(health_check, "ask_doctor", return_value=found):
                party.choose("Health check")
                eventually(lambda: party.wait(50).scene.title != tr("Checking the box"))
            for row in getattr(party.scene, "rows", ())[:-1]:
                party.choose(row.label).wait(500).start()
            party.wait(500).start()
        for row in ("Login console", "Shut down"):
            with patch("subprocess.run", side_effect=OSError):
                party.choose(row).hold_start().wait(500).start()
    return party.desk.frames


def keys():
    with Laptop(records=False, turn_ms=50) as laptop:
        lobby, controls = laptop.flow.lobby, laptop.box.controls
        laptop.loop.mode = open_calibration(controls, lobby)
        laptop.wait(100).tap(*["down"] * 6).click(tr("Use the standard keys")).wait(500).tap("escape")
        laptop.wait(500).click(tr("Test the keys"))
        for outcome in ("blocked", "skipped", "sound"):
            laptop.wait(500).loop.mode = KeyTest(controls, 4, lobby)
            for hold, tap in rounds_for(STANDARD_KEYS, 4):
                laptop.wait(50).send(*(Key(key, True) for key in hold))
                laptop.wait(8200) if outcome == "blocked" else laptop.tap(*(tap if outcome == "sound" else ["return"]))
                laptop.send(*(Key(key, False) for key in hold))
        laptop.wait(500).loop.mode = LearnMode(controls, lobby)
        for key in ("return", "space", "space", "caps lock", "left", "right", "up", "return", "down"):
            laptop.wait(200).tap(key)
    return laptop.desk.frames


def twists():
    with Readers(seats=6, records=False) as party:
        for twist in (FAST, SCRAMBLE, *BUILT_IN):
            party.loop.mode = TwistMode(party.box.controls, twist, False, party.flow.lobby)
            yield party.wait(40).loop.frame


def mishaps():
    """Faulty files, a timing board that is lost in mid-play, and records that cannot be kept."""
    (home() / "rules").mkdir(parents=True)
    files = {"settings": "volum = 3", "keys": "start = 1", "practice": "people = 1", "rules/wrong": "deks = 2"}
    for name, text in (files | {"rules/never": 'patterns = ["joker"]'}).items():
        (home() / f"{name}.toml").write_text(text)
    with Readers(seats=6, turn_ms=100) as party:
        party.join(1, 2)
        for name in ("wrong", "never"):
            party.box.settings.override(rules=name)
            party.box.planner.rules()
        assert len({frame.notice for frame in party.wait(32_000).desk.frames} - {""}) == len(files) + 1
        for notice in (writer.READ_ONLY, writer.BUSY, writer.FAILING, writer.UNKNOWN_FORMAT, writer.BUG):
            party.box.notices.add(tr(notice))
            party.wait(6100)
        party.deal(HANDS)
        poll = party.pins.poll
        for trouble in (*(lost(end, "COM3") for end in SessionEnd), *map(refused, (NoBoard(), RatscrewError("")))):
            party.pins.poll = lambda words=trouble.words: poll()._replace(trouble=words)
            party.wait(300)
            yield replace(party.loop.frame, notice=trouble.words)
    yield from party.desk.frames


TOURS = [an_evening, menus, briefings, a_lesson, the_ladder, practice, a_party_night, a_laptop, calibration]
TOURS += [calibration_going_wrong, people, health, keys, twists, mishaps]


def screens(frames):
    """The frames that differ in what they show. Of the table in play, one with each caption is enough."""
    found = {}
    for frame in frames:
        scene = frame.scene
        in_play = isinstance(scene, Play) and (scene.caption, scene.call and scene.call.headline, scene.veil)
        found[repr((in_play or scene, frame.notice))] = frame
    return found.values()


def left_in_english(painter):
    """Drawn texts that have a translation which was not used, or words that only English has."""
    texts = {text.words.text for text in painter.texts}
    return [
        f"in English: {text!r}"
        for text in texts
        if ENGLISH_WORDS.search(text) or (" " in text and catalogue().gettext(text) != text)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
@pytest.mark.parametrize("code", sorted(languages().keys() - {"en"}))
def test_no_text_is_cut_overlapping_or_english(installed, code, tour):
    use_language(code)
    painter, faults, frames = Painter((800, 480)), set(), screens(tour())
    assert language_in_use() == code
    for layout in ("table", "tv"):
        for frame in frames:
            painter.paint(replace(frame, layout=layout), 0)
            faults.update(
                f"{type(frame.scene).__name__} on {layout}: {fault}"
                for fault in text_faults(painter) + left_in_english(painter)
            )
    assert len(frames) > 5 and not faults, "\n".join(sorted(faults))
