"""Cards, patterns, rules and the game: no clock and no I/O. Private."""
