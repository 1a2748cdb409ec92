"""What every screen shares: the legend, the passing notice, the name, rows of cards."""

from ratscrew.language import tr
from ratscrew_display.art import cards, rats_and_suits
from ratscrew_display.drawing import theme
from ratscrew_display.drawing.pen import Pen, Rect
from ratscrew_display.drawing.sprite import Sprite, drawing, lasting
from ratscrew_display.events import Target
from ratscrew_display.scene import Hint, Seat

_ARROWS = {"↑": "up", "↓": "down", "←": "left", "→": "right"}


def legend(pen: Pen, hints: tuple[Hint, ...], first: int = 0) -> None:
    """On one line, or two if the space is high enough for them."""
    size = max(16, pen.paper.least)
    if pen.box.h >= 60 and len(hints) > 2 and not first:
        above, below = pen.box.rows(2, 4)
        legend(pen.within(above), hints[:2])
        legend(pen.within(below), hints[2:], 2)
        return
    widths = [(key_width(pen, hint.button, size), pen.width(hint.action, size)) for hint in hints]
    words = sum(map(sum, widths))
    gap = 26 if words + 48 * len(hints) < pen.box.w else 10
    beside = size * 0.4  # between a button and what it does
    fixed = (14 + beside) * len(hints) + gap * (len(hints) - 1)
    share = min((pen.box.w - fixed) / max(words, 1), 1)
    rest = pen.box.middle(words * share + fixed, min(size + 11, pen.box.h))
    for index, (hint, (button_w, action_w)) in enumerate(zip(hints, widths, strict=True), first):
        button, rest = rest.cut_left(button_w * share + 14, beside)
        action, rest = rest.cut_left(action_w * share, gap)
        if hint.button:
            key_cap(pen, button, hint.button, size, theme.NIGHT, theme.GOLD, theme.OLD_GOLD)
        pen.text(hint.action, action.inset(0, 3)._replace(y=action.y + (1 if size > 20 else 3)), size)
        pen.target(button._replace(w=action.right - button.x), Target("hint", index))


def _arrows(key: str) -> tuple[list[str], str]:
    """Split a key's name into the marks for any arrows that it begins with, and the rest: "↑ ↓ / F"."""
    rest = key.lstrip("".join(_ARROWS) + " ")
    return [_ARROWS[each] for each in key[: len(key) - len(rest)].split()], rest


def key_width(pen: Pen, key: str, size: float) -> float:
    arrows, rest = _arrows(key)
    return len(arrows) * size + (pen.width(rest, size, "bold") if rest else 0)


def key_cap(pen: Pen, box: Rect, key: str, size: float, fill: str, colour: str, edge: str) -> None:
    arrows, rest = _arrows(key)
    pen.tag("" if arrows else key, box, size, fill, colour, edge)
    box = box.inset(4, 0)
    if arrows and rest:
        words, box = box.cut_right(box.w * (1 - len(arrows) * size / key_width(pen, key, size)) + 2)
        pen.text(rest, words.middle(words.w, size), size, colour, "bold", "centre")
    for arrow, cell in zip(arrows, box.columns(len(arrows)), strict=True):
        pen.mark(arrow, cell.centre, size - 2, colour)


def seat_facts(seat: Seat) -> str:
    """A seat's head start and score, where it has any."""
    if seat.auto_head_start:
        head_start = tr("head start")
    else:
        head_start = tr("+{ms} ms", ms=seat.head_start_ms) if seat.head_start_ms else ""
    return " · ".join(filter(None, (head_start, seat.score.upper())))


def seat_keys(pen: Pen, box: Rect, seat: Seat, size: float, ink: str) -> None:
    """Draw a seat's flip and slap keys, with those words where there is room."""
    keys = (tr("flip"), seat.flip_key, theme.IVORY), (tr("slap"), seat.slap_key, theme.GOLD)
    named = [(word, key, fill) for word, key, fill in keys if key]
    size = max(min(size, box.h - 8), pen.paper.least)
    caps = [pen.width(key, size, "bold") + 16 for _, key, _ in named]
    word_w = max(pen.width(word, size) for word, _, _ in keys)
    word_w *= sum(caps) + (word_w * 0.8 + 9) * len(named) <= box.w
    wanted = sum(caps) + word_w * len(named)
    share = min((box.w - 9 * len(named)) / wanted, 1)
    box = box.middle(wanted * share + 9 * len(named) - 5, box.h)
    for (word, key, fill), cap_w in zip(named, caps, strict=True):
        cap, box = box.cut_left(cap_w * share, 4)
        pen.tag(key, cap, size, fill, edge=theme.NIGHT)
        label, box = box.cut_left(word_w * share, 5)
        pen.text(word if word_w else "", label, size, ink)


def notice(pen: Pen, box: Rect, text: str) -> None:
    pen.plate(box, theme.TONES["warn"], radius=8)
    pen.text(text, box.inset(12, 3), max(18, pen.paper.least), theme.NIGHT, align="centre")


def wordmark(pen: Pen, box: Rect, size: float) -> None:
    """The emblem and the name, from the left of the box."""
    emblem, rest = box.cut_left(box.h, size * 0.35)
    pen.put(cards.emblem(pen.px(box.h)), emblem.centre)
    pen.text("RATSCREW", rest.middle(rest.w, size), size, theme.GOLD, "shout")


def rule(pen: Pen, box: Rect, colour: str = theme.OLD_GOLD) -> None:
    """A line across the middle of the box, with a gem at each end."""
    pen.bar(box.middle(box.w - 8, 1.5), colour)
    for x in (box.x + 4, box.right - 4):
        pen.mark("gem", (x, box.centre[1]), 9, colour)


def card_row(
    pen: Pen,
    box: Rect,
    names: tuple[str, ...],
    marked: tuple[int, ...] = (),
    widest: float = 200,
    deck: cards.Deck = cards.small,
    per_row: int = 0,
) -> None:
    """Cards side by side. If any are marked, those are framed in gold and the others dimmed."""
    if not names:
        return
    per_row = min(per_row or len(names), len(names))
    rows = -(-len(names) // per_row)
    tall = cards.TALL
    w = max(min(widest, box.w / (per_row * 1.14), box.h / rows / (tall + 0.14)) // 2 * 2, 4)
    block = box.middle(w * 1.14 * per_row, w * (tall + 0.14) * rows)
    cells = [cell for row in block.rows(rows) for cell in row.columns(per_row)]
    for index, (name, cell) in enumerate(zip(names, cells, strict=False)):
        if index in marked:
            pen.plate(cell.middle(w * 1.1, w * (tall + 0.1)), theme.GOLD, radius=w * 0.11)
        pen.put(deck(name, pen.px(w)), cell.centre)
        if marked and index not in marked:
            pen.plate(cell.middle(w, w * tall), theme.FELT + "80", radius=w * 0.065)


def paragraphs(pen: Pen, box: Rect, texts: tuple[str, ...], largest: float, centred: bool = False) -> None:
    """All in one size: the largest at which they fit together."""
    texts = tuple(text for text in texts if text.strip())
    for size in (each for each in (26, 22, 20, 18, 16, 14, 12, 10) if each <= largest):
        gap = size * 0.7
        heights = [pen.height(text, box.w, size, "prose") for text in texts]
        needed = sum(heights) + gap * (len(texts) - 1)
        if needed <= box.h:
            break
    share = min(box.h / max(needed, 1), 1)
    rest = box.middle(box.w, needed * share)
    for text, height in zip(texts, heights, strict=True):
        part, rest = rest.cut_top(height * share, gap * share)
        pen.text(text, part, size, theme.IVORY, "prose", "centre" if centred else "left")


def crest(pen: Pen, named: bool = True) -> None:
    """Fills a space that has nothing to say yet."""
    w = min(pen.box.w - 16, 300)
    wings, name = pen.box.middle(w, w * 0.32 + 56 * named).cut_top(w * 0.32, 12)
    pen.put(cards.emblem(pen.px(w), True), wings.centre)
    if named:
        pen.text("RATSCREW", name.inset(0, 4), 36, theme.GOLD, "shout", "centre")


@lasting
def _frieze(w: int, h: int) -> Sprite:
    return Sprite(drawing(w, h, f"0 0 {w / h * 20} 20", rats_and_suits.frieze(w / h * 20)))


def frieze(pen: Pen, box: Rect) -> None:
    pen.put(_frieze(pen.px(box.w), pen.px(box.h)), box.centre)


@lasting
def _rays(size: int, colour: str) -> Sprite:
    return Sprite(drawing(size, size, "-100 -100 200 200", rats_and_suits.rays(18, colour, 0.5)))


def rays(pen: Pen, centre: tuple[float, float], size: float, colour: str) -> None:
    pen.put(_rays(pen.px(size), colour), centre)
