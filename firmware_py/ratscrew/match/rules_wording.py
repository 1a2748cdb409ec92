"""A rule set in plain words. What only `explain` adds is for the terminal, and stays English."""

from ratscrew.engine.cards import JOKER, RANK_NAMES
from ratscrew.engine.rules import RuleSet
from ratscrew.language import capitalised, tr, tr_plural
from ratscrew.match.wording import pattern_title
from ratscrew.words import counted


def pattern_reminder(rules: RuleSet) -> str:
    titles = [capitalised(pattern_title(pattern)) for pattern in rules.in_play]
    if len(titles) > 4:
        return tr("{patterns} · {count} more", patterns=" · ".join(titles[:2]), count=len(titles) - 2)
    return " · ".join(titles) or tr("No slapping")


def brief(rules: RuleSet) -> list[str]:
    """What a player must know before the first card: ten short lines at most."""
    lines = [_goal(rules)]
    if any(chances for _, chances in rules.chances) or not rules.pictures:
        lines.append(_challenge(rules))
    if rules.self_paced:
        lines.append(tr("You flip for both. Flip on a pattern and the CPU takes the pile."))
    elif rules.minutes and rules.slow_flip_ms:
        lines.append(tr("A slow flip stops the clock."))
    if rules.in_play:
        lines.append(_penalty(rules))
    if rules.fewest_cards:
        lines.append(f"After each pile the largest hand tops others up to {counted(rules.fewest_cards)}.")
    elif rules.in_play and not rules.pictures:
        lines.append(_slapping_in(rules))
    if rules.scramble_ms:
        lines.append(tr("Slaps within {ms} ms of the winner share the pile.", ms=f"{rules.scramble_ms:g}"))
    if rules.false_start_ms:
        lines.append(tr("A slap in a card's first {ms} ms never wins.", ms=f"{rules.false_start_ms:g}"))
    if rules.out_of_turn == "burn":
        lines.append(tr("Flipping out of turn burns a card."))
    answers = [tr("A 10 ends a challenge.")] if rules.ten_cancels else []
    if rules.short_payer == "challenger":
        answers.append(tr("Run out in a challenge and it is lost."))
    if answers:
        lines.append(" ".join(answers))
    if rules.decks > 1 or rules.jokers or rules.pictures:
        lines.append(_cards(rules))
    return lines


def explain(rules: RuleSet) -> list[str]:
    """`brief`, with the defaults and the pace spelt out."""
    lines = brief(rules)
    if _cards(rules) not in lines:
        lines.insert(0, _cards(rules))
    if rules.sit_out_share and rules.in_play:
        each = "each rival" if rules.pictures else "each card in the pile and each rival"
        lines.append(f"You sit out {counted(rules.sit_out_cards)}, and {rules.sit_out_share:g} more for {each}.")
    if rules.minutes and rules.slow_flip_ms:
        lines.append(f"The clock stops once a card is {rules.slow_flip_ms:g} ms late.")
    if rules.short_payer == "next" and not rules.pictures:
        lines.append("If the payer of a challenge runs out, the next seat pays the rest.")
    if not rules.self_paced:
        lines += [
            f"A card stays on top for {rules.show_ms:g} ms, and an owed pile on the table for {rules.collect_ms:g} ms.",
            f"Play pauses for {rules.pause_ms:g} ms after a slap, and {rules.sweep_ms:g} ms after any other pile.",
        ]
        if rules.in_play:
            lines.append(f"A slap within {rules.grace_ms:g} ms of a pattern being covered costs nothing.")
    return lines


def minutes_in_words(minutes: float) -> str:
    """A game's length, such as "5 minutes" or "0.5 minutes"."""
    if minutes == int(minutes):
        return tr_plural("{count} minute", "{count} minutes", int(minutes))
    return tr("{minutes} minutes", minutes=f"{minutes:g}")


def _cards(rules: RuleSet) -> str:
    if rules.pictures:
        return tr_plural(
            "Played with {count} picture, which come at random.",
            "Played with {count} pictures, which come at random.",
            rules.pictures,
        )
    decks = tr_plural("{count} deck", "{count} decks", rules.decks)
    if not rules.jokers:
        return tr("Played with {decks}.", decks=decks)
    jokers = tr_plural("{count} joker", "{count} jokers", rules.jokers * rules.decks)
    return tr("Played with {decks} and {jokers}.", decks=decks, jokers=jokers)


def _goal(rules: RuleSet) -> str:
    time = minutes_in_words(rules.minutes)
    if rules.minutes and rules.pictures:
        return tr("Most piles after {time} wins.", time=time)
    if rules.minutes and rules.piles:
        return tr_plural(
            "Take {count} pile, or hold the most cards after {time}.",
            "Take {count} piles, or hold the most cards after {time}.",
            rules.piles,
            time=time,
        )
    if rules.minutes:
        return tr("Most cards after {time} wins.", time=time)
    if rules.piles:
        return tr_plural("First to take {count} pile wins.", "First to take {count} piles wins.", rules.piles)
    return tr("Win every card.")


def _challenge(rules: RuleSet) -> str:
    faces = [
        (tr("joker") if rank == JOKER.rank else RANK_NAMES[rank], str(chances))
        for rank, chances in rules.chances
        if chances
    ]
    if not faces:
        return tr("There are no challenges.")
    ranks, counts = map(", ".join, zip(*faces, strict=True))
    return tr("{ranks} give the next player {counts} chances to lay another.", ranks=ranks, counts=counts)


def _penalty(rules: RuleSet) -> str:
    """The price of a false slap: one clause for the cards, and one for any sitting out."""
    cards = rules.penalty_cards
    if rules.penalty == "forfeit":
        price = tr("A false slap forfeits the pile")
    elif rules.penalty == "burn" and cards:
        price = tr_plural("A false slap burns {count} card", "A false slap burns {count} cards", cards)
    elif rules.penalty == "give" and cards:
        price = tr_plural("A false slap gives away {count} card", "A false slap gives away {count} cards", cards)
    else:
        price = tr("A false slap costs no cards")
    if rules.sit_out_share and rules.pictures:
        return tr("{price}, and you sit out a few cards.", price=price)
    if rules.sit_out_share:
        return tr("{price}, and you sit out: longer on a big pile.", price=price)
    if rules.sit_out_cards:
        return tr_plural(
            "{price}, and you sit out {count} card.",
            "{price}, and you sit out {count} cards.",
            rules.sit_out_cards,
            price=price,
        )
    return f"{price}."


def _slapping_in(rules: RuleSet) -> str:
    if not rules.slap_in:
        return tr("With no cards left, you are out.")
    if not rules.strikes:
        return tr("No cards? Slap back in.")
    return tr_plural(
        "No cards? Slap back in ({count} strike and you are out).",
        "No cards? Slap back in ({count} strikes and you are out).",
        rules.strikes,
    )
