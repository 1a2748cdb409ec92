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
from ratscrew.language import capitalised, tr, tr_context, tr_plural
from ratscrew.match.option_titles import option_title
from ratscrew.match.player import AUTO, HEAD_STARTS_MS, HeadStart
from ratscrew.match.rules_wording import minutes_in_words
from ratscrew.match.series import Series
from ratscrew.match.wording import pattern_title
from ratscrew.simulation.estimate import expected_minutes
from ratscrew.storage.settings import SettingsStore

LENGTHS = ((0, 0), (3, 0), (5, 0), (10, 0), (0, 5), (0, 10))  # minutes, piles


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
        name, minutes = option_title(rules.name)[:20], expected_minutes(rules, max(2, len(self._planner.players())))
        if minutes is None:
            return tr("{rules} rules", rules=name)
        if rules.minutes:  # it ends sooner if someone takes every card
            return tr("{rules} rules, up to {minutes} min", rules=name, minutes=f"{rules.minutes:g}")
        return tr("{rules} rules, about {minutes} min", rules=name, minutes=max(1, round(minutes)))

    def items(self) -> list[Item]:
        rules, setting = self._planner.rules(), partial(setting_item, self._settings)
        pace = next((name for name, keys in PACES.items() if all(getattr(rules, k) == v for k, v in keys.items())), "")
        paces = setting(
            tr("Pace"),
            "pace",
            {name: option_title(name) for name in PACES},
            tr("How long you have to look at each card"),
            pace,
        )
        helped = sum(bool(player.head_start) for player in self._people.values())
        patterns = capitalised(", ".join(map(pattern_title, rules.in_play))[:110]) or tr("Nothing to slap")
        minutes = expected_minutes(rules, max(2, len(self._planner.players())))
        minutes = 0 if minutes is None else max(1, round(minutes))
        lasts = tr("As long as you like")
        if minutes:
            lasts = tr_plural(
                "Evenly matched players need about {count} minute",
                "Evenly matched players need about {count} minutes",
                minutes,
            )
        series = {
            1: tr("One game"),
            **{games: tr("First to {count}", count=Series(games).wins_needed) for games in (3, 5)},
        }
        return [
            *self._cpu_items(),
            self._rules_item(rules),
            self._submenu(tr("Patterns"), self._pattern_items, str(len(rules.in_play)), patterns),
            replace(paces, value=paces.value or tr("Own")),
            setting(tr("Decks"), "decks", {decks: str(decks) for decks in range(1, 5)}, lasts, rules.decks),
            self._length_item(rules, minutes, lasts),
            setting(tr("Match"), "best_of", series),
            self._submenu(
                tr("Head starts"),
                self._head_start_items,
                tr_plural("{count} player", "{count} players", helped) if helped else tr("None"),
                tr("Lets a child play an adult. Everyone can see who has one."),
            ),
            setting(
                tr("Dealing"),
                "automatic_dealing",
                {False: tr("Players flip"), True: tr("Automatic")},
                tr("With Automatic the cards are laid for you, and you only slap"),
            ),
            self._submenu(
                tr("Screen and sound"),
                lambda: screen_items(self._settings, self._controls.layout) + sound_items(self._settings),
            ),
        ]

    def _submenu(self, title: str, items: Callable[[], list[Item]], value: str = "", note: str = "") -> Item:
        def rows() -> list[Item]:
            return [*items(), Item(tr("Done"), self._back)]

        menu = partial(MenuMode, self._controls, title, rows, self._back, owner=lambda: self._people.host, repeat=True)
        return Item(title, menu, value, note)

    def _cpu_items(self) -> list[Item]:
        settings, count = self._settings, self._planner.cpu_count
        counts = {each: str(each) for each in self._planner.cpu_counts}
        items = [
            value_item(
                tr("CPU players"), counts, count, lambda new: settings.change(cpus=new), tr("They take the free seats")
            )
        ]
        if count:
            strength, style = settings.current.cpu.split(":")
            strengths = {f"{each}:{style}": option_title(each) for each in STRENGTHS}
            styles = {f"{strength}:{each}": option_title(each) for each in STYLES}
            items.append(setting_item(settings, tr("CPU strength"), "cpu", strengths, tr(STRENGTHS[strength].words)))
            items.append(setting_item(settings, tr("CPU style"), "cpu", styles, tr(STYLES[style].words)))
        return items

    def _rules_item(self, rules: RuleSet) -> Item:
        def take(name: str) -> None:
            self._settings.change(rules=name, **AS_WRITTEN)
            self._planner.reread_rules()

        chosen = self._settings.current.rules or QUICK_RULES
        item = value_item(tr("Rules"), dict.fromkeys(rule_sets(), ""), chosen, take)
        if why_not := self._planner.obstacle(rules, self._planner.players()):
            return replace(item, value=option_title(rules.name), note=why_not, tone="warn")
        if chosen in PRESETS:
            return replace(item, value=option_title(rules.name), note=tr(preset_summary(chosen)))
        return replace(item, value=Path(chosen).stem[:20], note=tr("This table's own rules file"))

    def _length_item(self, rules: RuleSet, minutes: int, note: str) -> Item:
        def take(length: tuple[int, int]) -> None:
            self._settings.change(minutes=length[0], piles=length[1])

        if rules.minutes:
            words = minutes_in_words(rules.minutes)
        else:
            words = (
                tr_plural("{count} pile", "{count} piles", rules.piles)
                if rules.piles
                else tr_context("a game's length", "Full")
            )
        item = value_item(tr("Length"), dict.fromkeys(LENGTHS, ""), (int(rules.minutes), rules.piles), take, note)
        return replace(
            item,
            value=words
            if rules.minutes or not minutes
            else tr("{length}, ~{minutes} min", length=words, minutes=minutes),
        )

    def _pattern_items(self) -> list[Item]:
        chosen = self._planner.rules().patterns

        def item(name: str) -> Item:
            def take(on: bool) -> None:
                self._settings.change(patterns=[each for each in BUILT_IN if (on if each == name else each in chosen)])

            pattern = BUILT_IN[name]
            if name == "joker":
                note = tr("A joker (only in rules with jokers)")
            else:
                note = tr("{pattern}: {cards}.", pattern=capitalised(pattern_title(pattern)), cards=tr(pattern.words))
            row = value_item(
                capitalised(pattern_title(pattern)), {False: tr("Off"), True: tr("On")}, name in chosen, take, note
            )
            return replace(row, cards=tuple(pattern.example.split()), tone="good" if name in chosen else "plain")

        return list(map(item, BUILT_IN))

    def _head_start_items(self) -> list[Item]:
        levels: dict[HeadStart, str] = {0: tr("None"), AUTO: tr("Auto")}
        levels |= {
            ms: tr("{title} {ms} ms", title=option_title(name), ms=ms) for name, ms in HEAD_STARTS_MS.items() if ms
        }
        note = tr("A slower hand can still win the pile. Auto finds how much help is needed.")
        return [
            replace(
                value_item(
                    player.name, levels, player.head_start, partial(self._known_names.give_head_start, seat), note
                ),
                value=levels.get(player.head_start, tr("{ms} ms", ms=player.head_start)),
            )
            for seat, player in sorted(self._people.items())
        ]
