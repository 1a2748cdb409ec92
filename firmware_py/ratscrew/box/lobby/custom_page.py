"""The lobby's Custom page: the host's choices, as menu items."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ratscrew.box.controls import Controls
from ratscrew.box.match_planner import AS_WRITTEN, QUICK_RULES, MatchPlanner, rule_sets
from ratscrew.box.menus import Item, MenuMode, value_item
from ratscrew.box.mode import Next
from ratscrew.box.names.known_names import KnownNames
from ratscrew.box.setting_items import screen_items, setting_item, sound_items
from ratscrew.cpu_players.profiles import STRENGTHS, STYLES
from ratscrew.engine.patterns import BUILT_IN
from ratscrew.engine.rules import PACES, RuleSet
from ratscrew.formats.rules_file import PRESETS, preset_summary
from ratscrew.language import tr
from ratscrew.match.player import AUTO, HEAD_STARTS_MS, HeadStart
from ratscrew.match.series import Series
from ratscrew.simulation.estimate import expected_minutes
from ratscrew.storage.settings import SettingsStore
from ratscrew.words import counted

LENGTHS = ((0, 0), (3, 0), (5, 0), (10, 0), (0, 5), (0, 10))  # minutes, piles
SERIES = {1: "One game", **{best_of: Series(best_of).goal.capitalize() for best_of in (3, 5)}}


class GameOptions:
    """`back` is the menu that shows these items, for their submenus to return to."""

    def __init__(
        self, controls: Controls, settings: SettingsStore, planner: MatchPlanner, known_names: KnownNames, back: Next
    ) -> None:
        self._controls, self._people, self._settings, self._planner = controls, controls.people, settings, planner
        self._known_names, self._back = known_names, back

    def summary(self) -> str:
        """The game that these choices make, in a few words."""
        rules = self._planner.rules()
        name, minutes = rules.name.title()[:20], expected_minutes(rules, max(2, len(self._planner.players())))
        if minutes is None:
            return tr("{rules} rules", rules=name)
        if rules.minutes:  # it ends sooner if someone takes every card
            return tr("{rules} rules, up to {minutes} min", rules=name, minutes=f"{rules.minutes:g}")
        return tr("{rules} rules, about {minutes} min", rules=name, minutes=max(1, round(minutes)))

    def items(self) -> list[Item]:
        rules, setting = self._planner.rules(), partial(setting_item, self._settings)
        pace = next((name for name, keys in PACES.items() if all(getattr(rules, k) == v for k, v in keys.items())), "")
        paces = setting(
            "Pace", "pace", {name: name.title() for name in PACES}, f"A card stays up {rules.show_ms:g} ms", pace
        )
        helped = sum(bool(player.head_start) for player in self._people.values())
        patterns = ", ".join(pattern.title for pattern in rules.in_play)[:110].capitalize() or "Nothing to slap"
        minutes = expected_minutes(rules, max(2, len(self._planner.players())))
        minutes = 0 if minutes is None else max(1, round(minutes))
        lasts = f"Evenly matched players need about {counted(minutes, 'minute')}" if minutes else "As long as you like"
        return [
            *self._cpu_items(),
            self._rules_item(rules),
            self._submenu("Patterns", self._pattern_items, str(len(rules.in_play)), patterns),
            replace(paces, value=paces.value or "Own"),
            setting("Decks", "decks", {decks: str(decks) for decks in range(1, 5)}, lasts, rules.decks),
            self._length_item(rules, minutes, lasts),
            setting("Match", "best_of", SERIES),
            self._submenu(
                "Head starts",
                self._head_start_items,
                counted(helped, "player") if helped else "None",
                "Lets a child play an adult. Everyone can see who has one.",
            ),
            setting(
                "Dealing",
                "automatic_dealing",
                {False: "Players flip", True: "Automatic"},
                "Automatic needs only slap buttons",
            ),
            self._submenu(
                "Screen and sound",
                lambda: screen_items(self._settings, self._controls.layout) + sound_items(self._settings),
            ),
        ]

    def _submenu(self, title: str, items: Callable[[], list[Item]], value: str = "", note: str = "") -> Item:
        def rows() -> list[Item]:
            return [*items(), Item("Done", self._back)]

        menu = partial(MenuMode, self._controls, title, rows, self._back, owner=lambda: self._people.host, repeat=True)
        return Item(title, menu, value, note)

    def _cpu_items(self) -> list[Item]:
        settings, count = self._settings, self._planner.cpu_count
        counts = {each: str(each) for each in self._planner.cpu_counts}
        items = [
            value_item("CPU players", counts, count, lambda new: settings.change(cpus=new), "They take the free seats")
        ]
        if count:
            strength, style = settings.current.cpu.split(":")
            strengths = {f"{each}:{style}": each.title() for each in STRENGTHS}
            styles = {f"{strength}:{each}": each.title() for each in STYLES}
            items.append(setting_item(settings, "CPU strength", "cpu", strengths, STRENGTHS[strength].words))
            items.append(setting_item(settings, "CPU style", "cpu", styles, STYLES[style].words))
        return items

    def _rules_item(self, rules: RuleSet) -> Item:
        def take(name: str) -> None:
            self._settings.change(rules=name, **AS_WRITTEN)
            self._planner.reread_rules()

        chosen = self._settings.current.rules or QUICK_RULES
        item = value_item("Rules", dict.fromkeys(rule_sets(), ""), chosen, take)
        if why_not := self._planner.obstacle(rules, self._planner.players()):
            return replace(item, value=rules.name.title(), note=why_not, tone="warn")
        if chosen in PRESETS:
            return replace(item, value=rules.name.title(), note=preset_summary(chosen))
        return replace(item, value=Path(chosen).stem[:20], note="This table's own rules file")

    def _length_item(self, rules: RuleSet, minutes: int, note: str) -> Item:
        def take(length: tuple[int, int]) -> None:
            self._settings.change(minutes=length[0], piles=length[1])

        words = f"{rules.minutes:g} minutes" if rules.minutes else f"{rules.piles} piles" if rules.piles else "Full"
        item = value_item("Length", dict.fromkeys(LENGTHS, ""), (int(rules.minutes), rules.piles), take, note)
        return replace(item, value=words if rules.minutes or not minutes else f"{words}, ~{minutes} min")

    def _pattern_items(self) -> list[Item]:
        chosen = self._planner.rules().patterns

        def item(name: str) -> Item:
            def take(on: bool) -> None:
                self._settings.change(patterns=[each for each in BUILT_IN if (on if each == name else each in chosen)])

            pattern = BUILT_IN[name]
            note = pattern.words[0].upper() + pattern.words[1:] + " (only in rules with jokers)" * (name == "joker")
            row = value_item(pattern.title.capitalize(), {False: "Off", True: "On"}, name in chosen, take, note)
            return replace(row, cards=tuple(pattern.example.split()), tone="good" if name in chosen else "plain")

        return list(map(item, BUILT_IN))

    def _head_start_items(self) -> list[Item]:
        levels: dict[HeadStart, str] = {0: "None", AUTO: "Auto"}
        levels |= {ms: f"{name.title()} {ms} ms" for name, ms in HEAD_STARTS_MS.items() if ms}
        note = "Their slaps are ranked this much earlier. Auto gives a slow hand even odds."
        return [
            replace(
                value_item(
                    player.name, levels, player.head_start, partial(self._known_names.give_head_start, seat), note
                ),
                value=levels.get(player.head_start, f"{player.head_start} ms"),
            )
            for seat, player in sorted(self._people.items())
        ]
