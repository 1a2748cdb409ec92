"""Frames into pixels, with no window needed. Only what differs from the last picture is drawn again."""

import math
import os
from pathlib import Path
from typing import NamedTuple

import pygame

from ratscrew_display.drawing import shapes
from ratscrew_display.drawing.pen import Motion, Paper, Pen, TargetArea
from ratscrew_display.drawing.sprite import Assembly, Piece, Words, round_a_hole, size_stores
from ratscrew_display.events import Target
from ratscrew_display.scene import Briefing, Frame, Lobby, PartyBoard, Play, Winner
from ratscrew_display.screens.compose import compose
from ratscrew_display.screens.play.screen import catching_up
from ratscrew_display.screens.seat_places import seat_places, with_room_for_all
from ratscrew_display.warm_cache import Cast, empty_caches, warm_cache

_WORTH_SKIPPING_PX = 50_000
OVERSCAN = 0.025  # of the picture, which a TV may hide at each edge


class TextBox(NamedTuple):
    words: Words
    rect: pygame.Rect  # of the ink


class Painter:
    def __init__(self, size: tuple[int, int], surface: pygame.Surface | None = None) -> None:
        """It draws on `surface`, which nothing else may change, or on one of its own."""
        self.size = w, h = max(size[0], 1), max(size[1], 1)
        self.surface = surface or pygame.Surface(self.size, 0, 32)
        self.dirty: list[pygame.Rect] = []  # what the last paint changed
        self.still: list[Piece] = []  # the picture without its animations, from the felt upwards
        self._paper = _paper(self.size, "tv")
        # SDL copies rows of a multiple of 16 bytes past the processor's cache, and we are about to draw on them.
        self._felt = pygame.Surface((w | 1, h), 0, 32)
        self._felt.blit(shapes.felt(w, h), (0, 0))
        self._frame: Frame | None = None
        self._motions: list[Motion] = []
        self._targets: list[TargetArea] = []
        self._composed: list[Piece] = []
        self._last_running: list[Motion] = []
        self._unrehearsed: list[Motion] = []  # still parts that come late
        self._around: Play | None = None  # round the pile, while they lag behind the frame
        self._moved = False
        self._painted_ns = 0
        self._pile_kind = 3, False, False  # of the last game: readable cards, the first card shown, pictures
        self._layout: str | None = None  # that was last warmed for
        self._cast: Cast = ()  # as at the last briefing, so that a latecomer starts no new warming
        self._drawn: dict[Piece, pygame.Rect] | None = None
        size_stores(_paper(self.size, "table").scale)

    def differs(self, frame: Frame) -> bool:
        """Whether the frame is unlike the one last painted."""
        if frame is not self._frame:
            if frame != self._frame:
                return True
            self._frame = frame
        return False

    def moving(self, now_ns: int) -> bool:
        """Whether an animation is running, or has yet to be cleared away."""
        return self._moved or bool(self._motions and self._running(now_ns) != self._last_running)

    def paint(self, frame: Frame, now_ns: int, pile_first: bool = False) -> bool:
        """Brings `surface` up to date. False if the frame is the last one again and nothing in it moves.

        With `pile_first`, a new card or a paw does not wait for what lies round it, which comes with the next paints.
        """
        if not (self.differs(frame) or self.moving(now_ns)):
            return False
        if self._around and isinstance(frame.scene, Play) and frame.scene.sweep == self._around.sweep:
            now_ns = self._painted_ns  # the paw holds still for them
        if frame is not self._frame or self._around:
            self._compose(frame, pile_first)
        self._painted_ns = now_ns
        pieces, self.still = list(self._composed), list(self._composed)
        running = self._last_running = self._running(now_ns)
        for motion in reversed(running):
            pen = Pen(self._paper)
            motion.draw(pen, (now_ns - motion.at_ns) / 1e6)
            pieces[motion.depth - motion.hides : motion.depth] = pen.pieces
            if motion.lasts_ms == math.inf:
                self.still[motion.depth : motion.depth] = pen.pieces
        self._moved = bool(self._around) or any(motion.lasts_ms < math.inf for motion in running)
        self._draw(pieces)
        return True

    def _compose(self, frame: Frame, pile_first: bool) -> None:
        if isinstance(frame.scene, Play) and not frame.scene.attract:
            # All at once, before the first card: a king that took longer to draw than a two would be a tell.
            self._unrehearsed = []
            while self.warm(frame):
                pass
        self._paper = _paper(self.size, with_room_for_all(frame).layout)
        pen = Pen(self._paper)
        self._around = (
            catching_up(self._around or self._frame.scene, frame.scene) if pile_first and self._frame else None
        )
        self._motions = compose(pen, frame, self._around)
        self._unrehearsed = [motion for motion in self._motions if motion.lasts_ms == math.inf]
        self._frame, self._composed, self._targets = frame, pen.pieces, pen.targets

    def redraw_on(self, surface: pygame.Surface) -> None:
        """The next paint draws everything again, on this surface of the same size."""
        self.surface, self._drawn, self._moved = surface, None, True

    def warm(self, frame: Frame) -> bool:
        """Makes one more of the pictures that play at this table will need. False when there are none left."""
        if self._unrehearsed:
            self._unrehearsed.pop().draw(Pen(self._paper), 0)
            return True
        if isinstance(scene := frame.scene, Play):
            self._pile_kind = scene.readable, scene.first_card is not None, scene.pictures
        elif isinstance(scene, Briefing):
            self._cast = tuple((seat.name, seat.face) for seat in scene.seats)
        layout = with_room_for_all(frame).layout
        if self._layout not in (None, layout):
            empty_caches()
        self._layout = layout
        steps = warm_cache(_paper(self.size, layout), layout, frame.places, self._cast, *self._pile_kind)
        if (pieces := next(steps, None)) is None:
            return False
        self._pack(pieces)
        return True

    def _pack(self, pieces: list[Piece]) -> None:
        """SDL packs a picture into runs when it is first drawn on a surface, so draw one pixel and put it back."""
        kept = self.surface.get_at((0, 0))
        for sprite, _, _ in pieces:
            if sprite.surface.get_flags() & pygame.RLEACCELOK:
                self.surface.blit(sprite.surface, (0, 0), (0, 0, 1, 1))
        self.surface.set_at((0, 0), kept)

    def _running(self, now_ns: int) -> list[Motion]:
        return [motion for motion in self._motions if 0 <= now_ns - motion.at_ns < motion.lasts_ms * 1e6]

    def _draw(self, pieces: list[Piece]) -> None:
        old = self._drawn or {}
        new = {each: old.get(each) or pygame.Rect(each[1], each[2], each[0].w, each[0].h) for each in pieces}
        screen = self.surface.get_rect()
        if self._drawn is None:
            self.dirty = [screen]
        else:
            changed = [old[each] if each in old else new[each] for each in old.keys() ^ new.keys()]
            stacks = zip(filter(new.__contains__, old), filter(old.__contains__, new), strict=True)
            changed += [new[now] for before, now in stacks if before != now]  # stacked in another order
            self.dirty = _merged(list(filter(None, map(screen.clip, changed))))
        self._drawn = new
        pieces, rects = list(new), list(new.values())
        for area in self.dirty:
            self._repaint(area, pieces, rects)
        self.surface.set_clip(None)

    def _repaint(self, area: pygame.Rect, pieces: list[Piece], rects: list[pygame.Rect]) -> None:
        """Whatever lies under a large plain part is drawn only round it."""
        surface, depths = self.surface, area.collidelistall(rects)
        for depth in reversed(depths):
            sprite, x, y = pieces[depth]
            if isinstance(sprite, Assembly):
                plain = sprite.plain.move(x, y).clip(area)
                if plain == area or plain.w * plain.h > _WORTH_SKIPPING_PX:
                    for strip in round_a_hole(plain, area):
                        self._repaint(strip, pieces, rects[:depth])
                    surface.set_clip(area)
                    del depths[: depths.index(depth)]
                    break
        else:
            surface.set_clip(area)
            surface.blit(self._felt, area, area)
        for depth in depths:
            sprite, x, y = pieces[depth]
            if isinstance(sprite, Assembly):
                sprite.draw(surface, x, y)
            else:
                surface.blit(sprite.surface, (x, y))

    @property
    def texts(self) -> list[TextBox]:
        """Every line of text in the picture."""
        return [TextBox(each.words, pygame.Rect(x, y, each.w, each.h)) for each, x, y in self.still if each.words]

    def target_at(self, position: tuple[int, int]) -> Target | None:
        """What a click on this pixel would work."""
        return next((each for each, area in reversed(self._targets) if pygame.Rect(area).collidepoint(position)), None)

    def seat_at(self, position: tuple[int, int]) -> int:
        """Whose panel is at this pixel; 0 for nobody's."""
        frame = self._frame
        if frame is None or not isinstance(frame.scene, Play | Lobby | PartyBoard | Briefing | Winner):
            return 0
        paper = self._paper
        x, y = (position[0] - paper.x) / paper.scale, (position[1] - paper.y) / paper.scale
        for seat, (box, _) in seat_places(Pen(self._paper).box, frame).seats.items():
            if box.x <= x < box.right and box.y <= y < box.bottom:
                return seat
        return 0

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a PNG file. Raises OSError if it cannot be written."""
        with Path(path).open("wb") as file:
            pygame.image.save(self.surface, file, "picture.png")

    def rgb(self) -> bytes:
        return pygame.image.tobytes(self.surface, "RGB")


def _paper(size: tuple[int, int], layout: str) -> Paper:
    """The part of the screen to lay things out on. In the TV layout, only the felt reaches the edges."""
    x, y = (round(length * OVERSCAN) if layout == "tv" else 0 for length in size)
    w, h = size[0] - 2 * x, size[1] - 2 * y
    return Paper(max(min(w / 1024, h / 600), 0.05), x, y, w, h)


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Joins areas wherever drawing them as one is less work than drawing both."""
    areas: list[pygame.Rect] = []
    for rect in sorted(rects, key=lambda each: -each.w * each.h):
        for index in rect.collidelistall(areas):
            area = areas[index]
            if area.contains(rect):
                break
            both = area.union(rect)
            if both.w * both.h <= area.w * area.h + rect.w * rect.h:
                areas[index] = both
                break
        else:
            areas.append(rect)
    return areas
