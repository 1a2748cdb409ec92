"""Before and after a game: the lobby, the rules in force, the winner."""

from dataclasses import replace

from ratscrew_display import cards, chrome, finish, motion, pages, theme
from ratscrew_display.panels import Extra, panels
from ratscrew_display.pen import Box, Motion, Pen
from ratscrew_display.places import TV_LEGEND, Places, seat_places, side_of
from ratscrew_display.scene import Award, Briefing, Example, Frame, Lobby, Winner


def _middle(pen: Pen, frame: Frame, places: Places, seat: int = 1) -> tuple[Pen, Box]:
    """The room between the panels, facing a seat, less the legend and any notice."""
    if frame.layout == "table":
        pen = pen.within(places.middle.inset(2, 2), side_of(frame, seat))
        return pen, pages.footed(pen, frame)
    pen.within(pen.box.inset(12, 0).cut_bottom(TV_LEGEND)[0]).group(chrome.legend, frame.legend)
    box = places.middle.cut_top(10)[1]
    if frame.notice:
        notice, box = box.cut_bottom(32, 6)
        chrome.notice(pen, notice, frame.notice)
    return pen, box


def lobby(pen: Pen, frame: Frame, shown: Lobby) -> None:
    places = seat_places(pen.box, frame)
    inside, box = _middle(pen, frame, places, shown.menu.facing)
    if box.w > box.h:
        poster, box = box.cut_left(box.w * (0.38 if box.w > 900 else 0.27), 16)
    else:
        poster, box = box.cut_top(140, 4)
    inside.within(poster).group(_poster)
    title, box = box.cut_top(38, 4)
    inside.text(shown.menu.title, title.cut_bottom(4)[1].inset(4, 2), 26, theme.GOLD, "shout")
    pages.menu_body(inside, box, shown.menu, 42 if box.h > 330 else 38)
    extras = {
        each.seat.number: Extra(
            False,
            "" if each.seat.kind == "empty" else "Ready" if each.letters is None else "Spelling",
            crown=each.host,
            choice=each.choice,
            letters=each.letters,
        )
        for each in shown.seats
    }
    panels(pen, frame, places, tuple(each.seat for each in shown.seats), extras)


def _poster(pen: Pen) -> None:
    box = pen.box
    if box.h < 200:
        chrome.crest(pen.within(box.middle(250, box.h)))
        return
    size = 64 if box.w > 330 else 36
    w = min(box.w * 0.36, 136, (box.h - size - 56) / 1.9) // 2 * 2
    hand, rest = box.middle(box.w, w * 1.9 + size + 56).cut_top(w * 1.9, 8)
    x, y = hand.centre
    chrome.rays(pen, (x, y), min(box.w, 2 * y), theme.GOLD)
    for name, across, degrees in (("JC", -0.66, 16), ("QH", 0.66, -16), ("KS", 0, 0)):
        pen.put(cards.tilted(name, pen.px(w), degrees), (x + across * w, y + abs(across) * w * 0.2))
    name_box, motto = rest.cut_top(size + 8, 8)
    pen.text("RATSCREW", name_box, size, theme.GOLD, "shout", "centre")
    pen.text("EGYPTIAN RAT SCREW", motto.cut_top(18)[0], 16, theme.MIST, "bold", "centre")


def briefing(pen: Pen, frame: Frame, shown: Briefing) -> None:
    places = seat_places(pen.box, frame)
    inside, box = _middle(pen, frame, places)
    crowded = len(shown.patterns) > 4 or len(shown.lines) > 5
    head, box = box.cut_top(44 if crowded else 68, 6)
    count = str(shown.count) if shown.count > 0 else ""
    if count:
        disc, head = head.cut_right(head.h, 12)
        inside.mark("disc", disc.centre, disc.h, theme.GOLD)
        inside.text(count, disc.middle(disc.w * 0.7, disc.h * 0.66), 44, theme.NIGHT, "bold", "centre")
    emblem, head = head.cut_left(head.h, 10)
    inside.put(cards.emblem(inside.px(emblem.h)), emblem.centre)
    inside.text(shown.title, head.inset(0, 5), 44, theme.GOLD, "shout")
    inside.within(box).group(_rules, shown.patterns, shown.lines)
    counting = Extra(message=f"Starting in {count}" if count else "", tone="warn")
    extras = {seat.number: counting for seat in shown.seats if seat.kind != "empty"}
    panels(pen, frame, places, shown.seats, extras if frame.layout == "table" else {})


def _rules(pen: Pen, patterns: tuple[Example, ...], lines: tuple[str, ...]) -> None:
    box = pen.box
    if lines:
        columns = 2 if len(lines) > 5 and patterns else 1
        per_column = -(-len(lines) // columns)
        line_h = min(32, box.h * (0.38 if len(patterns) > 8 else 0.44 if patterns else 1) / per_column)
        words, box = (
            box.cut_bottom(line_h * per_column, 8) if patterns else (box.middle(box.w, line_h * per_column), box)
        )
        cells = [cell for column in words.columns(columns, 12) for cell in column.rows(per_column)]
        size = min(pen.fitted(line, Box(0, 0, cells[0].w - 22, line_h * 0.66), 20)[0] for line in lines)
        indent = max(cells[0].w - 22 - max(pen.width(line, size) for line in lines), 0) / 2
        for line, cell in zip(lines, cells, strict=False):
            gem, cell = cell.cut_left(indent)[1].cut_left(16, 6)
            pen.mark("gem", gem.centre, 9, theme.GOLD)
            pen.text(line, cell.middle(cell.w, line_h * 0.66), size)
    if not patterns:
        return
    longest = max(len(pattern.cards) for pattern in patterns)

    def card_w(columns: int) -> float:
        rows = -(-len(patterns) // columns)
        return min((box.w / columns - 16) / max(longest, 3) / 1.14, (box.h / rows * 0.72 - 8) / 1.54)

    columns = max(range(1, min(len(patterns), 8) + 1), key=card_w)
    w = min(card_w(columns), 110)
    grid = box.rows(-(-len(patterns) // columns), 4)
    cell_w = min((box.w + 4) / columns, 420)
    for index, row in enumerate(grid):
        some = patterns[index * columns : (index + 1) * columns]
        row = row.middle(cell_w * len(some) - 4, min(row.h, 240))
        for pattern, cell in zip(some, row.columns(len(some), 4), strict=True):
            pen.plate(cell, theme.SHADE, theme.INLAY, radius=8)
            name, example = cell.inset(5, 2).cut_bottom(max(cell.h * 0.26, 15))
            pen.text(pattern.name.upper(), name.middle(name.w, name.h * 0.64), 26, theme.IVORY, "bold", "centre")
            chrome.card_row(pen, example, pattern.cards, pattern.marked, w, cards.upright if w >= 80 else cards.small)


def winner(pen: Pen, frame: Frame, shown: Winner) -> list[Motion]:
    places = seat_places(pen.box, frame)
    behind = Pen(pen.paper)
    inside, box = _middle(pen, frame, places)
    wing_w = min(box.w * 0.27, 264)
    if shown.awards:
        awards, box = box.cut_left(wing_w, 10)
        awards = awards.middle(wing_w, min(awards.h, 116 * len(shown.awards)))
        for award, cell in zip(shown.awards, awards.rows(len(shown.awards), 8), strict=True):
            _award(inside, cell, award)
    if shown.photo_finish:
        photo, box = box.cut_right(wing_w, 10)
        finish.photo_finish(inside, photo.middle(wing_w, min(photo.h, 340)), frame, shown.photo_finish)
    hero = inside.within(box, side_of(frame, shown.seat))
    w = min(hero.box.w - 8, 460, hero.box.h * 1.15)
    wings, rest = hero.box.middle(hero.box.w, min(hero.box.h, w * 0.32 + 250)).cut_top(w * 0.32, 2)
    chrome.rays(Pen(hero.paper, behind.pieces), hero.box.centre, 620, theme.TURQUOISE)
    hero.put(cards.emblem(hero.px(w), True), wings.centre)
    detail, rest = rest.cut_bottom(66)
    badge, headline = rest.cut_bottom(34, 2)
    hero.text(shown.headline, headline.inset(4, 10), 80, theme.GOLD, "shout", "centre")
    for half in badge.middle(w * 0.8, badge.h).columns(2, 52):
        chrome.rule(hero, half)
    hero.badge(shown.seat, badge.centre, 32)
    if shown.detail:
        wide = hero.width(shown.detail, 22) + 44
        pill = detail.middle(min(wide, detail.w), 42 if wide < detail.w else detail.h)
        hero.plate(pill, theme.NIGHT, radius=20)
        hero.text(shown.detail, pill.inset(14, 6), 22, align="centre")
    seats = tuple(replace(seat, on_turn=seat.number == shown.seat) for seat in shown.seats)
    panels(pen, frame, places, seats, {shown.seat: Extra(crown=True, message="WINNER", tone="warn")})
    pen.pieces[:0] = behind.pieces
    return motion.confetti(len(behind.pieces), frame, shown.seat, shown.at_ns)


def _award(pen: Pen, box: Box, award: Award) -> None:
    pen.plate(box, theme.NIGHT, theme.OLD_GOLD)
    title, rest = box.inset(12, 6).cut_top(box.h * 0.24)
    who, value = rest.cut_bottom(box.h * 0.24, 4)
    pen.text(award.title.upper(), title.middle(title.w, 16), 16, theme.MIST, "bold", "centre")
    pen.text(award.value, value.inset(0, 4), 26, theme.GOLD, "shout", "centre")
    badge, name = who.middle(min(pen.width(award.name, 18, "bold") + 28, who.w), 18).cut_left(20, 6)
    pen.badge(award.seat, badge.centre, 20)
    pen.text(award.name, name, 18, theme.IVORY, "bold")
