"""The service menu. It is reached, and its drastic items are confirmed, only by a long hold of start."""

from collections.abc import Iterable
from statistics import median

from ratscrew.box.controls import Controls
from ratscrew.box.language_choice import language_names, step_language
from ratscrew.box.menus import Item, MenuMode, Page, quit_items, value_item
from ratscrew.box.mode import START_OR_ESCAPE, Action, Mode, Next
from ratscrew.box.notices import Notices
from ratscrew.box.service.button_test import ButtonTest
from ratscrew.box.service.health_check import HealthCheck
from ratscrew.box.service.people_menu import PeopleMenu
from ratscrew.box.setting_items import screen_items, setting_item, sound_items
from ratscrew.language import language_in_use, languages, tr, translatable
from ratscrew.records.records import Records
from ratscrew.storage.settings import SettingsStore
from ratscrew.systemd import open_console, shut_down, under_service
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
        super().__init__(controls, tr("Service"), self._items, back)
        self._settings, self._records, self._notices, self._frame_times_ms = settings, records, notices, frame_times_ms
        self._advanced, self._other_row = False, 0  # the highlight keeps its place on the page that is not shown

    def _items(self) -> list[Item]:
        controls, settings = self.controls, self._settings
        shut = Item(tr("Shut down"), lambda: self._ask(tr("Shut down?"), tr(_SHUT_DOWN), self._shut_down), tone="bad")
        leave = quit_items(controls, self.again)
        if self._advanced:
            return [*self._advanced_items(), Item(tr("Back"), self._turn_page)]
        return [
            *([] if leave else [shut]),  # every evening ends with it
            *sound_items(settings),
            self._language_item(),
            *screen_items(settings, controls.layout),
            Item(
                tr("Button and lamp test"),
                lambda: ButtonTest(controls, self.again),
                note=tr("See that every button and lamp works"),
            ),
            *([Item(tr("People"), self._people, note=tr("Rename or forget someone"))] if self._records else []),
            Item(tr("Advanced"), self._turn_page, note=tr("Set up and calibrate the buttons, or reset the scores")),
            *(self._installed_box_items() if under_service() else []),
            *leave,
            Item(tr("Done"), self.back),
        ]

    def _language_item(self) -> Item:
        def adjust(step: int = 1) -> None:
            step_language(self._settings, step)
            self.title, self._back_words = tr("Service"), tr("Back")

        # Translators: keep the English word in brackets too, so that anyone can find the way back.
        label = tr("Language")
        return Item(label, adjust, languages()[language_in_use()], language_names(), adjust=adjust)

    def _advanced_items(self) -> list[Item]:
        """What is done once, by whoever builds or sets up the box."""
        controls, settings, wired = self.controls, self._settings, self.controls.devices.input_group.seats
        turns = {degrees: tr("Auto") if degrees is None else f"{degrees}°" for degrees in (None, 90, 180, 270, 0)}
        fitted = {seats: str(seats or wired) for seats in (*range(2, wired), None)}
        buttons = {False: tr("As wired"), True: tr("One")}
        learn = (
            self._learn
            if not controls.devices.wired
            else lambda: self._ask(tr("Set up the buttons?"), tr(_LEARN), self._learn)
        )
        return [
            Item(tr("Set up buttons"), learn, note=tr("Press each in turn: arcade buttons, keys, buzzers or pads")),
            Item(tr("Calibrate"), self._calibrate, note=tr("Measure the buttons, and see how far to trust the box")),
            value_item(
                tr("Buttons per seat"), buttons, settings.current.one_button, self._use_one_button, tr(_ONE_BUTTON)
            ),
            *(
                [setting_item(settings, tr("Seats fitted"), "seats", fitted, tr(_SEATS))]
                if controls.machine.has_fixed_seats
                else []
            ),
            setting_item(
                settings, tr("Turn the picture"), "rotation", turns, tr("For a portrait or upside-down screen")
            ),
            Item(tr("Frame times"), lambda: Page(controls, self._frame_times(), self.again)),
            Item(tr("Reset scores"), lambda: self._ask(tr("Reset the scores?"), tr(_RESET), self._reset), tone="bad"),
        ]

    def _turn_page(self) -> None:
        """Turn between the everyday rows and the advanced ones."""
        self._advanced = not self._advanced
        self.cursor.row, self._other_row = self._other_row, self.cursor.row
        self.title = tr("Advanced") if self._advanced else tr("Service")

    def back_actions(self) -> list[Action]:
        return [Action(tr("Back"), START_OR_ESCAPE, self._turn_page)] if self._advanced else super().back_actions()

    def _installed_box_items(self) -> list[Item]:
        """What the owner of a laptop would do in a terminal."""
        return [
            Item(
                tr("Health check"),
                lambda: HealthCheck(self.controls, self.again),
                note=tr("Look for trouble with the buttons, screen, sound and power"),
            ),
            Item(
                tr("Login console"),
                lambda: self._ask(tr("Leave the game to log in?"), tr(_CONSOLE), self._open_console),
                note=tr("To join another Wi-Fi network, or upgrade"),
            ),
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
            tr("Median"): median(times_ms),
            tr("99th percentile"): times_ms[len(times_ms) * 99 // 100],
            tr("Worst"): times_ms[-1],
        }
        rows = [(name, tr("{ms} ms", ms=f"{ms:.1f}")) for name, ms in figures.items()]
        rows.append((tr("Edges that came late"), str(self.controls.devices.input_group.stragglers)))
        note = tr("Drawing time of recent frames. A slow frame can delay a verdict, but not change it.")
        return Sheet(tr("Frame times"), ("", ""), tuple(rows), note, facing=self.facing)

    def _ask(self, title: str, words: str, do: Next) -> Mode:
        page = Notice(title, (words, tr("Hold start for three seconds to go ahead.")), "warn", self.facing)
        return Page(self.controls, page, self.again, tr("Cancel"), confirm=(tr("Yes"), do))

    def _reset(self) -> Mode:
        if self._records:
            self._records.reset_scores()
        self._notices.add(tr("The scores have been reset."))
        return self.again()

    def _open_console(self) -> Mode:
        if why_not := open_console():
            return Page(self.controls, Notice(tr("No console"), (why_not,), "warn"), self.again)
        return Page(self.controls, Notice(tr("Opening the console"), ()), self.again)

    def _shut_down(self) -> Mode:
        if self._records:
            self._records.flush()
        why_not = shut_down()
        page = (
            Notice(tr("Still on"), (why_not,), "warn")
            if why_not
            else Notice(tr("Good night"), (tr("Wait for the screen to go dark."),))
        )
        return Page(self.controls, page, self.again)


_SEATS = translatable("For a box with fewer seats than its wiring, so that each panel faces its player")
_ONE_BUTTON = translatable("With one, a tap moves and a hold chooses")
_LEARN = translatable("You press each button in turn. Saving replaces the wiring that the box knows.")
_RESET = translatable(
    "The leaderboard starts again. Everyone keeps their name, and past matches can still be replayed."
)
_CONSOLE = translatable(
    "You need a keyboard, and your password for the Pi. The game comes back when you log out, or if nobody logs in."
)
_SHUT_DOWN = translatable("An unfinished match can be resumed next time.")
