"""The hub and pods set out for play, with hands over the buttons, and what each seat can see."""

from dataclasses import dataclass

import numpy as np
from manifold3d import CrossSection, Manifold
from numpy.typing import NDArray

from hardware.generator.dimensions import Dimensions
from hardware.generator.hub import Hub
from hardware.generator.pod import Pod
from hardware.generator.shapes import Point, Vector, turned
from hardware.generator.solids import FOOT_MM, Piece, block, grown, rectangle, slab, union

# The way from the screen to each seat, as the display's table layout has them: 0 is right and 90 is top.
SEATS_DEG = {
    2: (270, 90),
    3: (270, 180, 0),
    4: (270, 180, 90, 0),
    5: (300, 240, 180, 90, 0),
    6: (300, 240, 180, 120, 60, 0),
}
FOREARM_MM = 120  # behind the button
CARDS_SHARE = 0.4  # of the picture, at least
STRIP_SHARE, PANEL_SHARE = 0.15, 1 / 3  # a panel lies in a strip along an edge, and covers at least this much of it


@dataclass(frozen=True)
class Sight:
    """The least shares that are visible, wherever the cards are drawn and on whichever edge a panel lies."""

    cards: float
    panel: float


@dataclass(frozen=True)
class Table:
    d: Dimensions
    hub: Hub
    pod: Pod
    seats: int
    child_seat: int = 0  # a child's pod stands further out, so that they see over their own hand

    def facing_deg(self, seat: int) -> float:
        return SEATS_DEG[self.seats][seat - 1]

    def reach_mm(self, seat: int) -> float:
        """From the middle of the picture to the middle of the seat's slap button."""
        sizes = self.d.table
        return sizes.child_slap_from_centre_mm if seat == self.child_seat else sizes.slap_from_centre_mm

    def at_seat(self, piece: Piece, seat: int) -> Piece:
        """Moves what is drawn for a pod to its place."""
        facing_deg = self.facing_deg(seat)
        return piece.shifted((*turned((self.reach_mm(seat), 0), facing_deg), 0), facing_deg + 90)

    def hand(self, seat: int) -> Manifold:
        """The space that a hand takes, from resting on its button to hovering above it."""
        hand, low_mm = self.d.hand, self.pod.button_top_mm
        at = 0, (hand.fingertips_mm - FOREARM_MM) / 2
        shape = rectangle(hand.width_mm, hand.fingertips_mm + FOREARM_MM, at, min(hand.width_mm / 4, 25))
        return self.at_seat(Piece("hand", slab(shape, low_mm, low_mm + hand.hover_mm + hand.thickness_mm)), seat).solid

    def in_the_way(self) -> Manifold:
        """The hub's own rim and start button, and every pod and hand."""
        pod, solids = Piece("pod", self.pod.bulk), []
        for seat in range(1, self.seats + 1):
            solids += [self.hand(seat), self.at_seat(pod, seat).solid]
        return self.hub.above_glass + union(solids).trim_by_plane((0, 0, 1), self.hub.glass_mm + 0.01)

    def eye(self, seat: int, eye_mm: Point) -> Vector:
        return *turned((eye_mm[0], 0), self.facing_deg(seat)), eye_mm[1] - FOOT_MM[1]

    def sight(self, eye: Vector, in_the_way: Manifold) -> Sight:
        """Exact: each solid's shadow is cast on the glass by a light at the eye."""
        glass_mm, (width_mm, depth_mm) = self.hub.glass_mm, self.d.screen.picture_mm
        if eye[2] <= glass_mm + 2:
            return Sight(0, 0)

        def cast(points: NDArray[np.float64]) -> NDArray[np.float64]:
            stretch = (eye[2] - glass_mm) / (eye[2] - points[:, 2:])
            return np.hstack([eye[:2] + (points[:, :2] - eye[:2]) * stretch, stretch])

        shadow = in_the_way.trim_by_plane((0, 0, -1), 1 - eye[2]).warp_batch(cast).project()
        deep_mm = STRIP_SHARE * depth_mm
        strips = [rectangle(width_mm, deep_mm, (0, way * (depth_mm - deep_mm) / 2)) for way in (-1, 1)]
        strips += [rectangle(deep_mm, depth_mm, (way * (width_mm - deep_mm) / 2, 0)) for way in (-1, 1)]

        def visible(region: CrossSection, share: float) -> float:
            return max(0.0, 1 - float((shadow ^ region).area() / (share * region.area())))

        cards = visible(rectangle(width_mm, depth_mm), CARDS_SHARE)
        return Sight(cards, min(visible(strip, PANEL_SHARE) for strip in strips))

    def lead(self, seat: int) -> list[Vector]:
        """From the seat's socket, round the hub by the nearer side, to the back of the pod."""
        facing_deg, socket = self.facing_deg(seat), self.hub.over_socket(seat, -7.5).at
        way = 1 if facing_deg >= 180 else -1  # anticlockwise passes the front
        sweep_deg, out_mm = (facing_deg - 180) * way % 360, 14 + 9 * (seat if way > 0 else 7 - seat)
        ring = grown(self.hub.outline(0, 0), out_mm).to_polygons()[0]
        round_deg = (np.degrees(np.arctan2(ring[:, 1], ring[:, 0])) - 180) * way % 360
        past = sorted((deg, x, y) for deg, (x, y) in zip(round_deg, ring, strict=True) if 42 < deg < sweep_deg - 26)
        _, back_mm, jack_mm = self.pod.jack.at
        ends = [turned((self.reach_mm(seat) - back_mm - by, 0), facing_deg) for by in (62, 36, 0)]
        start = [(socket[0] - by, socket[1], socket[2]) for by in (0, 26)]
        turn = [(socket[0] - 26 - out_mm, socket[1] - 22 * way)] if sweep_deg else []
        on_table = [*turn, *((x, y) for _, x, y in past[::3]), ends[0]]
        return [*start, *((x, y, -0.8) for x, y in on_table), (*ends[1], jack_mm - 3), (*ends[2], jack_mm)]


def side_by_side(pod: Pod, margin_mm: float = 0) -> tuple[list[Piece], Manifold]:
    """Two pods pushed together, and the calibration batten holding both buttons fully down."""
    d = pod.d
    pieces = [piece.shifted(((seat - 1.5) * d.pod.width_mm, 0, 0)) for seat in (1, 2) for piece in pod.pieces(seat)]
    low_mm, wide_mm = pod.button_top_mm - d.slap.travel_mm - margin_mm, d.batten.section_mm + 2 * margin_mm
    return pieces, block(d.batten.length_mm + 2 * margin_mm, wide_mm, low_mm, low_mm + wide_mm)
