"""How long a game will last, at once, for the lobby."""

from ratscrew.engine.rules import Rules


def expected_minutes(rules: Rules, players: int) -> float | None:
    """The median length of a game between evenly matched players; None where there is no clock to go by."""
    if rules.self_paced or players < 2:
        return None
    cards = 290 * (players / 2) ** 1.8 * rules.decks**2
    minutes = float(cards * (rules.show_ms + 450) / 60_000)
    return min(minutes, rules.minutes) if rules.minutes else minutes
