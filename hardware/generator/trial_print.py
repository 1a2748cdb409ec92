"""The test print: thin gauges that try every bought part against the design before anything large is printed.

A frame has the hub's opening and the screen's four holes. Inside it, on stalks that snap off, lie a plate with each
button's hole, and two sticks as long as the room under the slap and flip buttons.
"""

from dataclasses import dataclass

from manifold3d import CrossSection, Manifold

from hardware.generator import hub_contents
from hardware.generator import solids as s
from hardware.generator.hub import Hub
from hardware.generator.hub_layout import GLASS_PLAY_MM
from hardware.generator.pod import JACK_WALL_MM, Pod
from hardware.generator.shapes import moved
from hardware.generator.solids import rectangle, slab, union

THIN_MM, FRAME_MM, STICK_MM, STALK_MM, WEB_MM = 0.8, 3, 9, 1.2, 3


def _frame(hub: Hub) -> Manifold:
    """A tongue beside the sockets reaches as far as the plugs may."""
    shape = hub.glass(GLASS_PLAY_MM + FRAME_MM)
    for x, y in hub.ears:
        shape += (s.disc(8, (x, y)) + s.disc(8, (x, hub.screen_at[1]))).hull()
    y, (out_mm, _, _) = hub_contents.sockets(hub)["HDMI"]
    shape += rectangle(out_mm, 6, (hub.screen_edge_x + out_mm / 2, y))
    for at in hub.ears:
        shape -= s.disc(s.M3_HOLE_MM, at)
    return slab(shape - hub.glass(GLASS_PLAY_MM), 0, THIN_MM)


def _hole_plate(pod: Pod) -> Manifold:
    """From x = 0 rightwards. Only the rim of the jack's hole has the full thickness, which the jack clips to."""
    d, x = pod.d, 0.0
    slap = sum(pod.slap_holes, CrossSection())
    jack = rectangle(*d.pod.jack_hole_mm)
    rims, holes = [], []
    for hole in (slap, s.disc(d.flip.hole_mm, sides=48), s.disc(d.hub_button.hole_mm), jack):
        left, _, right, _ = hole.bounds()
        placed = hole.translate((x + WEB_MM - left, 0))
        rims.append(slab(s.grown(placed.hull(), WEB_MM + 1), 0, JACK_WALL_MM if hole is jack else THIN_MM))
        holes.append(slab(placed, -1, 9))
        x += right - left + WEB_MM
    return union(rims) - union(holes)


@dataclass(frozen=True)
class Gauges:
    """The parts of the test print, in their places on the hub's plan."""

    frame: Manifold  # with the two sticks
    plate: Manifold
    words: Manifold  # engraved in the sticks

    @property
    def solid(self) -> Manifold:
        return self.frame + self.plate


def gauges(hub: Hub, pod: Pod) -> Gauges:
    (x, y), half_mm, d = hub.screen_at, hub.d.screen.size_mm[1] / 2, hub.d
    plate = _hole_plate(pod)
    left, _, _, right, back, _ = plate.bounding_box()
    slap_x = WEB_MM + max(d.slap.hole_mm, d.slap.peg_spacing_mm + d.slap.peg_hole_mm) / 2
    plate += s.between((slap_x - STALK_MM / 2, slap_x + STALK_MM / 2), (d.slap.hole_mm / 2 + 1, back + 6), (0, THIN_MM))
    sticks, words = [], []
    for word, long_mm, way in (("SLAP", d.slap.depth_mm, -1), ("FLIP", d.flip.depth_mm, 1)):
        at = x + way * (long_mm / 2 + 3), y - half_mm + 3 + STICK_MM / 2
        sticks.append(s.block(long_mm, STICK_MM, 0, THIN_MM, at))
        sticks.append(s.block(STALK_MM, 6, 0, THIN_MM, moved(at, (0, -STICK_MM / 2 - 2.5))))
        words.append(slab(s.lettering(word, 5.5, at), THIN_MM - 0.3, THIN_MM + 0.1))
    placed = plate.translate((x - (left + right) / 2, y + half_mm - 4 - back, 0))
    return Gauges(_frame(hub) + union(sticks) - union(words), placed, union(words))


def trial_print(hub: Hub, pod: Pod) -> dict[str, Manifold]:
    """One piece, unless it is too long for the bed. Then the frame's halves are taped together."""
    made = gauges(hub, pod)
    if s.size_mm(made.solid)[0] <= hub.d.printing.bed_mm:
        return {"test-print": s.on_bed(made.solid)}
    right, left = made.frame.split_by_plane((1, 0, 0), hub.screen_at[0])
    return {
        f"test-print-{name}": s.on_bed(part) for name, part in (("left", left), ("right", right), ("holes", made.plate))
    }
