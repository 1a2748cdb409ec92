"""A pod: one seat's slap button, lamp and flip button. It is the same left and right, so it suits either hand.

The shell is a low box with the flip button in its top. The collar is a plinth in the seat's shape, which lifts the slap
button well above the flip button. Both buttons face straight up, so a press holds the pod to the table.

The origin is under the middle of the slap button, on the underside of the floor. The player sits towards -y.
"""

import math
from functools import cached_property

from manifold3d import CrossSection, Manifold

from hardware.generator import solids as s
from hardware.generator.dimensions import Dimensions
from hardware.generator.shapes import corners, turned
from hardware.generator.solids import Face, Piece, block, loft, rectangle, rod, slab, union
from hardware.generator.style import FLOOR, GOLD, IVORY, SEATS, SHELL

FLOOR_MM, DECK_MM = 1.1, 2  # a first layer of 0.2 mm, and then whole layers of 0.3 mm
FLARE_MM = 6  # the walls lean in by this much
FOOT_INSET_MM = 8
MARK_SCALE, MARK_REACH_MM = 0.92, 46
FINGER_MM = 9  # between the collar and the flip button's rim
JACK_WALL_MM, JACK_DEPTH_MM = 1.6, 33  # a keystone jack clips into a thin panel


class Pod:
    def __init__(self, d: Dimensions) -> None:
        self.d, half_mm = d, d.pod.width_mm / 2
        self.deck_mm = FLOOR_MM + max(d.flip.depth_mm + 1, d.pod.jack_hole_mm[1] + 17)  # the top of the shell
        self.collar_mm = max(FLOOR_MM + 1 + d.slap.depth_mm - self.deck_mm, d.pod.plate_mm + 8)
        self.slap = Face((0, 0, self.deck_mm + self.collar_mm))
        self.button_top_mm = self.slap.at[2] + d.slap.height_mm
        self.ring_mm = max(d.slap.bezel_mm / 2 + 2, d.slap.body_mm / 2 + 11)  # the radius of the collar's round wall
        self.collar_screws = [turned((self.ring_mm - 4.5, 0), 90 * n) for n in range(4)]
        flip_y = -max(MARK_REACH_MM, self.ring_mm) - FINGER_MM - d.flip.bezel_mm / 2
        self.flip = Face((0, flip_y, self.deck_mm))
        self.front_y = min(flip_y - d.pod.nose_mm, -half_mm)
        jack_mm, wall_deg = FLOOR_MM + 6 + d.pod.jack_hole_mm[1] / 2, math.degrees(math.atan2(self.deck_mm, FLARE_MM))
        self.jack = Face((0, half_mm - FLARE_MM * jack_mm / self.deck_mm, jack_mm), wall_deg, 180)
        nose_y = self.front_y + FOOT_INSET_MM
        self.feet = [*corners(*(2 * (half_mm - FOOT_INSET_MM),) * 2), (-18, nose_y), (18, nose_y)]
        self.screws = [*corners(*(2 * half_mm - 36,) * 2), (0, nose_y + 2)]
        pegs = [s.disc(d.slap.peg_hole_mm, (way * d.slap.peg_spacing_mm / 2, 0)) for way in (-1, 1)]
        self.slap_holes = [s.disc(d.slap.hole_mm, sides=48), *pegs]

    def outline(self, height_mm: float, in_mm: float) -> CrossSection:
        width_mm, in_mm = self.d.pod.width_mm, in_mm + FLARE_MM * height_mm / self.deck_mm
        nose = rectangle(max(60, self.d.flip.body_mm + 24), 40, (0, self.front_y + 20), 11)
        return s.grown((rectangle(width_mm, width_mm, radius_mm=11) + nose).hull(), -in_mm)

    @cached_property
    def word(self) -> Manifold:
        return self.flip.engraving(s.lettering("FLIP", 7, (0, -self.d.flip.bezel_mm / 2 - 6.5)))

    @cached_property
    def shell(self) -> Manifold:
        """A slap goes down the collar's round wall into four ribs, and on to a foot under each."""
        d, top_mm, wall_mm = self.d, self.deck_mm, self.d.printing.wall_mm
        outer = loft(*((self.outline(z, in_mm), z) for z, in_mm in ((FLOOR_MM, 0), (top_mm - 1, 0), (top_mm, 1))))
        inner = loft(*((self.outline(z, wall_mm), z) for z in (0, top_mm - DECK_MM)))
        across, foot_mm = (-wall_mm / 2, wall_mm / 2), math.hypot(*self.feet[0])
        under_collar = s.between((self.ring_mm - 4, 999), across, (top_mm - DECK_MM - 5, top_mm))
        rib = (under_collar + s.between((foot_mm - 16, 999), across, (0, top_mm))).hull()
        ribs = [rib.rotate((0, 0, 45 + 90 * n)) for n in range(4)]
        ribs.append(block(999, wall_mm, 0, top_mm, self.screws[-1]))  # over the two feet under the nose
        ribs += [rod(6.6, 0, top_mm, at, 16) for at in self.screws]
        wide_mm, high_mm = d.pod.jack_hole_mm
        cuts = [
            rod(2 * self.ring_mm - 18, top_mm - DECK_MM - 1, top_mm + 1, sides=48),
            self.flip.put(rod(d.flip.hole_mm, -DECK_MM - 1, 1, sides=48)),
            self.jack.put(block(wide_mm, high_mm, -9, 1) + block(wide_mm + 6, high_mm + 8, -9, -JACK_WALL_MM)),
            *(rod(s.M3_HOLE_MM, top_mm - DECK_MM - 1, top_mm + 1, at, 16) for at in self.collar_screws),
            *(rod(s.M3_PILOT_MM, 0, 11, at, 16) for at in self.screws),
            self.word,
        ]
        return outer - (inner - union(ribs)) - union(cuts)

    @cached_property
    def floor(self) -> Manifold:
        return slab(self.outline(FLOOR_MM, 0), 0, FLOOR_MM) - union(
            rod(s.M3_HOLE_MM, -1, 9, at, 16) for at in self.screws
        )

    def collar(self, seat: int) -> Manifold:
        """A hollow plinth in the shape of the seat's mark, standing on the shell."""
        wall_mm, ring = self.d.printing.wall_mm, s.disc(2 * self.ring_mm, sides=64)
        shape = s.seat_mark(seat).scale((MARK_SCALE, MARK_SCALE)) + ring
        hollow = s.grown(s.grown(s.grown(shape, -wall_mm) - ring, -1), 1) + s.grown(ring, -wall_mm)
        for at in self.collar_screws:
            hollow -= s.disc(7.4, at, 16)
        cuts = [slab(hollow, -1, self.collar_mm - self.d.pod.plate_mm)]
        cuts += [slab(hole, self.collar_mm - self.d.pod.plate_mm - 1, self.collar_mm + 1) for hole in self.slap_holes]
        cuts += [rod(s.M3_PILOT_MM, -1, 8, at, 16) for at in self.collar_screws]
        return (slab(shape, 0, self.collar_mm) - union(cuts)).translate((0, 0, self.deck_mm))

    @cached_property
    def bulk(self) -> Manifold:
        """A plain solid round the whole pod, for working out what it hides."""
        top = rod(2 * max(MARK_REACH_MM + 6, self.ring_mm), 0, self.button_top_mm)
        return (slab(self.outline(0, 0), 0, self.deck_mm) + top).hull()

    def printed(self) -> dict[str, Manifold]:
        face_down = {"pod-shell": self.shell} | {f"collar-{seat}": self.collar(seat) for seat in range(1, 7)}
        hood = Manifold.cylinder(14, 13, 5, 48) - rod(5.2, 0, 14)  # holds a 5 mm phototransistor
        parts = {name: s.on_bed(solid, face_down=True) for name, solid in face_down.items()}
        return parts | {"pod-floor": s.on_bed(self.floor), "sensor-hood": s.on_bed(hood)}

    def pieces(self, seat: int) -> list[Piece]:
        d, (wide_mm, high_mm), under_mm = self.d, self.d.pod.jack_hole_mm, self.deck_mm - DECK_MM
        jack = block(wide_mm - 0.2, high_mm - 0.2, -JACK_DEPTH_MM, 0) - block(11.8, 8, -12, 1)
        heads = union(rod(5.7, under_mm - 2.4, under_mm, at, 12) for at in self.collar_screws)
        return [
            Piece("pod's shell", self.shell, SHELL, "printed", True),
            Piece("pod's floor", self.floor, FLOOR, "printed"),
            Piece("collar", self.collar(seat), SEATS[seat - 1], "printed", True),
            Piece("collar's screws", heads, on_shell=True),
            *s.button("slap button", d.slap, self.slap, d.pod.plate_mm, IVORY),
            *s.button("flip button", d.flip, self.flip, DECK_MM, IVORY),
            Piece("word", self.word, GOLD, "paint", True),
            Piece("keystone jack", self.jack.put(jack), IVORY, on_shell=True),
            *s.underneath(self.feet, self.screws),
        ]
