"""The ways in which a laptop and a box differ. Code asks for the one that it means."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Machine:
    # Someone sits at a keyboard and a mouse. On a box, a click may be a sleeve on the touch screen.
    has_keyboard: bool
    # The seats are places round a table, each with its own buttons. Otherwise a seat is drawn once it is taken.
    has_fixed_seats: bool
    # It is one person's computer, so whoever plays at the first seat is the same person every time.
    has_owner: bool


LAPTOP = Machine(has_keyboard=True, has_fixed_seats=False, has_owner=True)
BOX = Machine(has_keyboard=False, has_fixed_seats=True, has_owner=False)
