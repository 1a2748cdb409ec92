"""The service menu. It is reached, and its drastic items are confirmed, only by a long hold of start."""

from collections.abc import Iterable
from statistics import median

from ratscrew.box.controls import Controls
from ratscrew.box.menus import Item, MenuMode, Page, quit_items, value_item
from ratscrew.box.mode import Mode, Next
from ratscrew.box.notices import Notices
from ratscrew.box.service.button_test import ButtonTest
from ratscrew.box.service.people_menu import PeopleMenu
from ratscrew.box.setting_items import screen_items, setting_item, sound_items
from ratscrew.language import tr
from ratscrew.records.records import Records
from ratscrew.storage.settings import SettingsStore
from ratscrew.systemd import shut_down
from ratscrew_display.scene import Notice, Sheet


class ServiceMode(MenuMode):
    def __init__(
        self,
        controls: Controls,
        settings: SettingsStore,
        records: Records | None,
        notices: Notices,
        frame_times_ms: Iterable[float],
        back: Next,
    ) -> None:
        super().__init__(controls, "Service", self._items, back)
        self._settings, self._records, self._notices, self._frame_times_ms = settings, records, notices, frame_times_ms

    def _items(self) -> list[Item]:
        controls, settings, wired = self.controls, self._settings, self.controls.devices.input_group.seats
        turns = {degrees: "Auto" if degrees is None else f"{degrees}°" for degrees in (None, 90, 180, 270, 0)}
        fitted = {seats: str(seats or wired) for seats in (*range(2, wired), None)}
        buttons = {False: "As wired", True: "One"}
        shut = Item("Shut down", lambda: self._ask("Shut down?", _SHUT_DOWN, self._shut_down), tone="bad")
        learn = (
            self._learn if not controls.devices.wired else lambda: self._ask("Set up the buttons?", _LEARN, self._learn)
        )
        leave = quit_items(controls, self.again)
        return [
            *([] if leave else [shut]),  # every evening ends with it
            Item(
                "Button and lamp test",
                lambda: ButtonTest(controls, self.again),
                note="Presses and chatter for each button",
            ),
            Item("Set up buttons", learn, note="Press each in turn: arcade buttons, keys, buzzers or pads"),
            Item("Calibrate", self._calibrate, note="Measure the buttons, and see how far to trust the box"),
            Item("Frame times", lambda: Page(controls, self._frame_times(), self.again)),
            *screen_items(settings, controls.layout),
            setting_item(settings, "Turn the picture", "rotation", turns, "For a portrait or upside-down screen"),
            *sound_items(settings),
            value_item("Buttons per seat", buttons, settings.current.one_button, self._use_one_button, _ONE_BUTTON),
            *(
                [setting_item(settings, "Seats fitted", "seats", fitted, _SEATS)]
                if controls.machine.has_fixed_seats
                else []
            ),
            *([Item(tr("People"), self._people, note=tr("Rename or forget someone"))] if self._records else []),
            Item("Reset scores", lambda: self._ask("Reset the scores?", _RESET, self._reset), tone="bad"),
            *leave,
            Item("Done", self.back),
        ]

    def _use_one_button(self, one_button: bool) -> None:
        self._settings.change(one_button=one_button)
        self.again()  # this menu is now worked the other way too

    def _learn(self) -> Mode:
        from ratscrew.box.service.learn_buttons import LearnMode

        return LearnMode(self.controls, self.again)

    def _people(self) -> Mode:
        assert self._records
        return PeopleMenu(self.controls, self._records, self._notices, self.again).open()

    def _calibrate(self) -> Mode:
        from ratscrew.box.service.calibration_menu import open_calibration

        return open_calibration(self.controls, self.again)

    def _frame_times(self) -> Sheet:
        times_ms = sorted(self._frame_times_ms) or [0.0]
        figures = {
            "Median": median(times_ms),
            "99th percentile": times_ms[len(times_ms) * 99 // 100],
            "Worst": times_ms[-1],
        }
        rows = [(name, f"{ms:.1f} ms") for name, ms in figures.items()]
        rows.append(("Edges that came late", str(self.controls.devices.input_group.stragglers)))
        note = "Drawing time of recent frames. A slow frame can delay a verdict, but not change it."
        return Sheet("Frame times", ("", ""), tuple(rows), note, facing=self.facing)

    def _ask(self, title: str, words: str, do: Next) -> Mode:
        page = Notice(title, (words, "Hold start for three seconds to go ahead."), "warn", self.facing)
        return Page(self.controls, page, self.again, "Cancel", confirm=("Yes", do))

    def _reset(self) -> Mode:
        if self._records:
            self._records.reset_scores()
        self._notices.add("The scores have been reset.")
        return self.again()

    def _shut_down(self) -> Mode:
        if self._records:
            self._records.flush()
        why_not = shut_down()
        page = (
            Notice("Still on", (why_not,), "warn")
            if why_not
            else Notice("Good night", ("Wait for the screen to go dark.",))
        )
        return Page(self.controls, page, self.again)


_SEATS = "For a box with fewer seats than its wiring, so that each panel faces its player"
_ONE_BUTTON = "With one, a tap moves and a hold chooses"
_LEARN = "You press each button in turn. Saving replaces the wiring that the box knows."
_RESET = "The leaderboard starts again. Everyone keeps their name, and past matches can still be replayed."
_SHUT_DOWN = "An unfinished match can be resumed next time."
