"""The end of a party night: the best three on a podium, and everyone else beside it."""

from ratscrew.language import tr
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Motion, Pen, Rect
from ratscrew_display.scene import Frame, GuestLine, Podium
from ratscrew_display.screens import confetti, widgets
from ratscrew_display.screens.pages import facing, heading
from ratscrew_display.screens.party_board import guest_list

# From left to right: the rank, its step's share of the height, and its metal.
_STEPS = ((2, 0.36, "#c9d3d8"), (1, 0.52, theme.GOLD), (3, 0.25, "#d08a4e"))


def draw(pen: Pen, frame: Frame, shown: Podium) -> list[Motion]:
    title = tr("{name} wins the night", name=shown.guests[0].name) if shown.guests else ""
    inside, box = facing(pen, frame, 1)
    box = heading(inside, box, title)
    if others := shown.guests[3:]:
        rest, box = box.cut_right(min(box.w * 0.5, 220 * -(-len(others) // 8)), 24)
        guest_list(inside, rest.middle(rest.w, min(rest.h, 54 * len(others))), others)
    box = box.middle(min(box.w, 720), box.h).cut_bottom(8)[1]
    widgets.rays(inside, (box.centre[0], box.y + box.h * 0.42), min(box.w, box.h * 0.84), theme.GOLD)
    for (rank, share, metal), column in zip(_STEPS, box.columns(3, 6), strict=True):
        if rank <= len(shown.guests):
            _step(inside, column, shown.guests[rank - 1], rank, share, metal)
    return confetti.confetti(0, frame, shown.seat, shown.at_ns)


def _step(pen: Pen, box: Rect, guest: GuestLine, rank: int, share: float, metal: str) -> None:
    block, above = box.cut_bottom(box.h * share, 14)
    pen.plate(block, metal, radius=10)
    frieze, figure = block.inset(8, 8).cut_top(3, 6)
    pen.bar(frieze, theme.NIGHT + "50")
    pen.text(str(rank), figure.inset(0, 6), 110 if rank == 1 else 64, theme.NIGHT, "shout", "centre")
    size = 52 if rank == 1 else 36
    name, above = above.cut_bottom(size + 4, 12)
    pen.text(guest.name, name.inset(4, 2), size, theme.IVORY, "bold", "centre")
    if rank == 1:
        pen.mark("crown", above.cut_bottom(84)[0].centre, 84, theme.GOLD)
