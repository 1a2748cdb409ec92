"""The hub's printed parts: a shell that holds the screen, over a floor that holds the Pi, the board and the speaker.

The screen hangs by its ears and rises through an opening, so nothing lies on its glass however thick it is. A thin
mask, stuck to the glass, hides its uneven border.
"""

import math
from functools import cached_property

from manifold3d import CrossSection, Manifold

from hardware.generator import hub_contents
from hardware.generator import solids as s
from hardware.generator.board import plan as board
from hardware.generator.hub_layout import (
    FLOOR_MM,
    GLASS_PLAY_MM,
    PCB_MM,
    PI_5_BUTTON,
    PI_HOLES,
    PI_MM,
    SD_CARD,
    TOP_MM,
    HubLayout,
)
from hardware.generator.shapes import Point, moved, turned
from hardware.generator.solids import Face, Piece, between, block, loft, rectangle, rod, slab, union
from hardware.generator.style import FLOOR, GOLD, RED, SHELL

MASK_MM, MASK_TAPE_MM = 0.5, 0.1
MASK_MARGIN_MM, MASK_STRIP_MM = 3, 1.6  # the margin round the picture, unless that leaves less than a strip of mask
PORT_MM = (30, 18)  # a full-size HDMI plug, 22 by 12 mm, passes beside the power lead
VENT_MM, GRILLE_MM = 3, 2.4  # the width of each slot


class Hub(HubLayout):
    @cached_property
    def vents(self) -> list[tuple[Face, CrossSection]]:
        left, _, right, _ = self.inside(self.top_mm)
        back, front = self.wall(3, (left + right) / 2 + 5, 24), self.wall(1, left + 58, 24)
        under_pi = Face((*self.on_pi((48, 28)), FLOOR_MM))
        rows = (back, int(right - left - 65) // 7, 26), (front, 7, 26), (under_pi, 6, 72)
        slots = [(face, long_mm, 7 * n - 3.5 * (count - 1)) for face, count, long_mm in rows for n in range(count)]
        return [
            (face, rectangle(VENT_MM, long_mm, (x, 0), 0.45 * VENT_MM))
            for face, long_mm, x in slots
            if face is under_pi
            or all(abs(face.at[0] + turned((x, 0), face.turn_deg)[0] - post_x) > 6 for post_x, _ in self.screws)
        ]

    @cached_property
    def grille(self) -> Manifold:
        """The slots in the top, over the speaker's face."""
        long_mm, wide_mm, _ = self.d.speaker.size_mm
        count = int((long_mm - 4) / (2 * GRILLE_MM))
        places = [moved(self.speaker_at, (GRILLE_MM * (2 * n - count + 1), 1)) for n in range(count)]
        slots = [rectangle(GRILLE_MM, wide_mm - 9, at, 0.45 * GRILLE_MM) for at in places]
        return union(slab(slot, self.top_mm - TOP_MM - 1, self.top_mm + 1) for slot in slots)

    @cached_property
    def _openings(self) -> Manifold:
        """Cut from both the shell and the floor."""
        card = self.wall(1, self.on_pi((0, 23.5))[0], 0).put(slab(rectangle(30, 38, radius_mm=5), -8, 5))
        deep_mm = max(self.d.printing.wall_mm, FLOOR_MM) + 0.3
        return card + union(face.put(slab(slot, -deep_mm, 1)) for face, slot in self.vents)

    @cached_property
    def marks(self) -> list[tuple[int, Manifold]]:
        """What is engraved, with its seat or 0."""
        name_x = (self.speaker_at[0] + self.d.speaker.size_mm[0] / 2 + self.inside(self.top_mm)[2]) / 2
        above = 0, self.d.hub_button.bezel_mm / 2 + 6
        words = [
            Face((name_x, self.speaker_at[1] + 1, self.top_mm)).engraving(s.lettering("RATSCREW", 14)),
            self.start.engraving(s.lettering("START", 5, above)),
            self.power.engraving(s.lettering("POWER", 5, above)),
        ]
        marks = [(0, union(words))]
        for seat in range(1, 7):
            shape = s.seat_mark(seat).scale((0.085, 0.085)).translate((0, 9)) + s.lettering(str(seat), 5.5)
            marks.append((seat, self.over_socket(seat, 11).engraving(shape)))
        return marks

    @cached_property
    def shell(self) -> Manifold:
        d, top_mm, wall_mm = self.d, self.top_mm, self.d.printing.wall_mm
        ceiling_mm, layers = top_mm - TOP_MM, ((0, wall_mm), (top_mm - 1.5, wall_mm), (top_mm, wall_mm - 1.5))
        outer = loft(*((self.outline(z, out_mm), z) for z, out_mm in layers))
        inner = loft(*((self.outline(z, 0), z) for z in (-1, ceiling_mm)))
        posts = [rod(6, FLOOR_MM, ceiling_mm + 0.1, at) for at in self.screws]
        posts += [block(6, 5, FLOOR_MM, ceiling_mm, (x, y + math.copysign(2.5, y))) for x, y in self.screws]
        posts += [rod(6.6, self.screen_back_mm + PCB_MM, ceiling_mm + 0.1, at) for at in self.ears]
        sockets = self.wall(0, self.on_pi(((board.LEFT + board.RIGHT) / 2, 0))[1], 0)
        cuts = [
            slab(self.glass(GLASS_PLAY_MM), self.screen_back_mm, top_mm + 1),
            self.grille,
            sockets.put(slab(rectangle(100, 2 * self.board_mm + 12, radius_mm=3), -wall_mm - 0.3, 1)),
            self.wall(2, self.port_y, 0).put(block(PORT_MM[0], 2 * (PORT_MM[1] + FLOOR_MM), -wall_mm - 0.3, 1)),
            self.start.put(rod(d.hub_button.hole_mm, -TOP_MM - 0.3, 1)),
            self.power.put(rod(d.hub_button.hole_mm, -wall_mm - 0.3, 1)),
            *(rod(s.M3_PILOT_MM, 0, 14, at, 16) for at in self.screws),
            *(rod(s.M3_PILOT_MM, self.screen_back_mm, top_mm - 1.1, at, 16) for at in self.ears),
            *(mark for _, mark in self.marks),
        ]
        return outer - inner + (union(posts) ^ outer) - union(cuts) - self._openings

    def _cradle(self) -> Manifold:
        """Two ribs that lift the speaker to the grille, with a stop on each of its four sides."""
        (long_mm, wide_mm, _), (x, y), stop_mm = self.d.speaker.size_mm, self.speaker_at, self.speaker_mm + 6
        ribs = []
        for way in (-1, 1):
            rib_x = x + way * long_mm / 4
            ribs.append(block(2, wide_mm + 6, 0, stop_mm, (rib_x, y)))
            ribs.append(between((rib_x, x + way * (long_mm / 2 + 3)), (y + 5, y + 7), (0, stop_mm)))
        return union(ribs) - block(long_mm + 1.4, wide_mm + 1.4, self.speaker_mm, 999, (x, y))

    @cached_property
    def tie_slots(self) -> dict[str, list[Point]]:
        """The pairs of slots in the floor that cable ties pass through."""
        (x, y), half_mm = self.speaker_at, self.d.speaker.size_mm[1] / 2
        return {
            "leads": [(self.inside(0)[2] - 7, self.on_pi((11, 0))[1] + way) for way in (-3, 9)],
            "speaker": [(x, y - half_mm + 1), (x, y + half_mm - 1)],
        }

    @cached_property
    def floor(self) -> Manifold:
        ledge_mm, tall = self.board_mm - board.SOCKET_MM[2] - 0.2, self.on_pi(board.HOLES[1])
        bosses = [rod(6, 0, PI_MM, self.on_pi(at)) for at in PI_HOLES] + [rod(7, 0, self.board_mm, tall)]
        bosses.append(self.pi_block((board.LEFT, board.RIGHT), (board.FRONT - 16, board.FRONT), 0, ledge_mm))
        holes = [rod(s.M2_5_PILOT_MM, 0.6, 99, self.on_pi(at), 16) for at in (*PI_HOLES, board.HOLES[1])]
        holes += [rod(s.M3_HOLE_MM, -1, 9, at, 16) for at in self.screws]
        holes += [block(4, 2.5, -1, 9, at) for pair in self.tie_slots.values() for at in pair]
        plate = slab(self.outline(FLOOR_MM, -s.PLAY_MM), 0, FLOOR_MM)
        return plate + union(bosses) + self._cradle() - union(holes) - self._openings

    @cached_property
    def mask(self) -> Manifold:
        outside, low_mm = self.glass(GLASS_PLAY_MM - s.PLAY_MM), self.glass_mm + MASK_TAPE_MM
        window = s.grown(rectangle(*self.d.screen.picture_mm), MASK_MARGIN_MM) ^ s.grown(outside, -MASK_STRIP_MM)
        return slab(outside - window, low_mm, low_mm + MASK_MM)

    @cached_property
    def blank(self) -> Manifold:
        """Takes the screen's place in a hub that serves a TV."""
        plug = slab(self.glass(GLASS_PLAY_MM - s.PLAY_MM), self.screen_back_mm, self.top_mm) + hub_contents.ears(self)
        marks = [s.seat_mark(seat).scale((0.17, 0.17)).translate((22 * seat - 77, 0)) for seat in range(1, 7)]
        return plug - union(map(Face((*self.screen_at, self.top_mm)).engraving, marks))

    def printed(self) -> dict[str, Manifold]:
        parts: dict[str, Manifold] = {}
        floor_x, shell_x = self.seams_x or (0, 0)
        wholes = {"floor": (self.floor, floor_x), "shell": (self.shell, shell_x)}
        wholes |= {"mask": (self.mask, 0), "blank": (self.blank, 0)}
        for name, (solid, seam_x) in wholes.items():
            halves = {"": solid}
            if self.seams_x and s.size_mm(solid)[0] > self.d.printing.bed_mm:
                right, left = solid.split_by_plane((1, 0, 0), seam_x)
                halves = {"-left": left, "-right": right}
            parts |= {f"hub-{name}{side}": s.on_bed(half, name == "shell") for side, half in halves.items()}
        return parts

    @cached_property
    def pieces(self) -> list[Piece]:
        d = self.d
        return [
            Piece("hub's shell", self.shell, SHELL, "printed", True),
            Piece("hub's floor", self.floor, FLOOR, "printed"),
            Piece("screen", self.mask, SHELL, "printed", True),  # it is stuck to the screen, and rises with it
            *s.button("start button", d.hub_button, self.start, TOP_MM, GOLD),
            *s.button("power button", d.hub_button, self.power, d.printing.wall_mm, RED),
            *hub_contents.contents(self),
            *s.underneath(self.feet, self.screws),
        ]

    @cached_property
    def above_glass(self) -> Manifold:
        """Whatever of the hub could hide the picture. Engravings and slots are filled in."""
        rim = slab(self.outline(self.top_mm, self.d.printing.wall_mm) - self.glass(GLASS_PLAY_MM), 0, self.top_mm)
        start = [piece.solid for piece in s.button("", self.d.hub_button, self.start, TOP_MM, GOLD)]
        return union([rim, self.mask, *start]).trim_by_plane((0, 0, 1), self.glass_mm + 0.01)

    def fingers(self) -> dict[str, Manifold]:
        """A fingertip on each thing that must be reached from outside."""
        tip = rod(14, 0, 40)
        return {
            "the SD card": Face((*self.on_pi(SD_CARD), PI_MM - 1), 90).put(tip),
            "a Pi 5's own button": Face((*self.on_pi(PI_5_BUTTON), PI_MM + PCB_MM + 1.7), 90).put(tip),
            "the power button": self.power.put(tip.translate((0, 0, self.d.hub_button.bezel_height_mm))),
        }
