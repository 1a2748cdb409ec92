"""No behaviour depends on a word: the same presses do the same things in another language."""

from contextlib import nullcontext
from dataclasses import replace
from random import Random

import pytest

from ratscrew.box.mode import Exit
from ratscrew.match.narrator import Narrator
from ratscrew.match.state import MatchState
from ratscrew_display.events import Key, Point, Target
from ratscrew_display.painter import Painter
from tests.box.laptop import Laptop
from tests.box.support import Party
from tests.made_up_language import MARK, in_made_up_language
from tests.match.test_announcements import DOUBLE, played

HANDS = "5H 7C JD 2S 9C / 5S 7D 3C 4H 9D"
STARTS = {
    "lobby": lambda table: table.flow.lobby([1, 2]),
    "lesson": lambda table: table.flow.lesson(table.flow.lobby),
    "service": lambda table: table.flow.service(table.flow.lobby),
    "match": lambda table: table.deal(HANDS, piles=2).loop.mode,
}


def work_buttons(party, rng):
    seat = rng.choice([1, 1, 1, 2])
    rng.choice([lambda: party.flip(seat)] * 4 + [lambda: party.slap(seat)] * 3 + [party.start])()


def work_keys(laptop, rng):
    if rng.random() < 0.2:
        laptop.send(Point(Target(rng.choice(["row", "hint"]), rng.randrange(4)), clicked=True))
    else:
        key = rng.choice(["down"] * 4 + ["return"] * 3 + ["escape", "right", "left", "f", "f", "space", "2"])
        laptop.send(Key(key, True), Key(key, False))


def without_words(table):
    """Where the box has got to, by all that is not text."""
    scene, frame = table.scene, table.loop.frame
    seats = [getattr(seat, "seat", seat) for seat in getattr(scene, "seats", ())]
    return (
        type(table.loop.mode),
        type(scene),
        getattr(table.menu, "cursor", None),
        len(getattr(table.menu, "rows", ())),
        len(frame.legend),
        getattr(scene, "pile", None),
        [(seat.kind, seat.cards, seat.on_turn, seat.tone) for seat in seats],
        [(cue.name, cue.seat) for cue in table.ear.heard],
        table.loop.mode and set(table.loop.mode.lamps()),
        table.box.settings.current,
    )


def wander(keyboard, start, folder, monkeypatch):
    """Press at random. Returns where each press led, and every frame."""
    monkeypatch.setenv("RATSCREW_HOME", str(folder))
    rng, trail = Random(start), []
    with (Laptop if keyboard else Party)(records=False, turn_ms=50) as table:
        table.loop.mode = STARTS[start](table)
        for _ in range(70):
            if not table.loop.mode or isinstance(table.loop.mode, Exit):
                table.loop.mode = STARTS[start](table)
            (work_keys if keyboard else work_buttons)(table.wait(450), rng)
            table.wait(100)
            trail.append(without_words(table))
            table.ear.heard.clear()
    return trail, table.desk.frames


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("keyboard", [False, True], ids=["box", "laptop"])
def test_the_same_presses_lead_to_the_same_places(keyboard, start, tmp_path, monkeypatch):
    english, _ = wander(keyboard, start, tmp_path / "english", monkeypatch)
    with in_made_up_language():
        made_up, frames = wander(keyboard, start, tmp_path / "made up", monkeypatch)
    assert made_up == english
    assert len({step[:4] for step in english}) > 1 or start == "lesson"
    assert any(MARK in hint.action for frame in frames for hint in frame.legend)


def test_the_pause_and_service_menus_are_translated_whole():
    with in_made_up_language(), Party() as party:
        menus = [party.deal(HANDS).start().wait(1500).menu, party.hold_start().menu]
        texts = [text for hint in party.loop.frame.legend for text in (hint.button, hint.action)]
    texts += [text for menu in menus for text in (menu.title, *(row.label for row in menu.rows))]
    assert len(texts) > 20 and [text for text in texts if MARK not in text] == []


def test_the_displays_own_labels_follow_a_change_of_language():
    with Party() as party:
        frame = party.join(1).loop.frame
    drawn = []
    for language in (nullcontext, in_made_up_language):
        with language():
            painter = Painter((800, 480))
            painter.paint(replace(frame, layout="tv"), 0)
            drawn.append(" ".join(box.words.text for box in painter.texts))
    assert "Seat 3" in drawn[0] and "Seat 3" not in drawn[1]


def test_the_transcript_stays_english():
    setup, facts = played(DOUBLE + "2300 slap 2; 2303 slap 1")
    english = list(map(Narrator(MatchState(setup)).line, facts))
    with in_made_up_language():
        assert list(map(Narrator(MatchState(setup)).line, facts)) == english
