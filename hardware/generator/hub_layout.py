"""Where everything stands in the hub. Its walls and top are placed to hold the parts, so larger parts make it larger.

The origin is under the middle of the picture, on the underside of the floor. The seats' sockets look out to the left,
the SD card to the front, and the power lead and button to the right. The speaker faces up, behind the screen.
"""

import math

from manifold3d import CrossSection, Manifold

from hardware.generator.board import plan as board
from hardware.generator.dimensions import Dimensions
from hardware.generator.shapes import Point, corners
from hardware.generator.solids import Face, block, rectangle

FLOOR_MM, TOP_MM, PCB_MM, AIR_MM = 2, 2, 1.6, 1
PI_MM = 6.4  # the height of the Pi's underside
FLARE_MM = 2  # the walls lean in by this much
EAR_MM = 9
RIM_MM = 1.5  # how far the top stands above the glass of the thinnest screen
GLASS_PLAY_MM = 0.5  # all round the glass, so that nothing bears on it
SOCKET_MM = 6  # how far the screen's sockets stand out from its back
TIE_MM = 1.5  # above the speaker, for its cable tie
HANK_MM = (44, 25, 28)  # the speaker's spare metre of lead, wound up
LEAD_MM = 4.5  # the thickness of a thin lead
# From Raspberry Pi's drawings, in the board's own plan. The middle pair of sockets is USB on a Pi 3, 4 and 5.
PI_HOLES = corners(58, 49, (32.5, 28))
SD_CARD, PI_5_BUTTON = (-2.5, 28), (-0.5, 18.4)
PI_END_X, PI_USB_YS = 87.5, (19, 37)


class HubLayout:
    def __init__(self, d: Dimensions) -> None:
        self.d, screen, plugs, button = d, d.screen, d.plugs, d.hub_button
        # Heights above the floor's underside.
        self.board_mm = PI_MM + PCB_MM + d.hub.board_gap_mm
        tallest_mm = max(self.board_mm + PCB_MM + d.hub.board_parts_mm, PI_MM + PCB_MM + d.hub.cooler_mm)
        plug_drop_mm = SOCKET_MM / 2 + max(plugs.screen_hdmi_mm[2], plugs.screen_usb_mm[2]) + plugs.bend_mm
        thinnest_mm = min(screen.thickness_mm)
        self.top_mm = max(
            max(tallest_mm + AIR_MM + screen.back_mm, FLOOR_MM + plug_drop_mm) + thinnest_mm + RIM_MM,
            FLOOR_MM + 2 * LEAD_MM + d.speaker.size_mm[2] + TIE_MM + TOP_MM,
            PI_MM + 12 + button.depth_mm,  # the start button hangs over the Pi's plugs
        )
        self.glass_mm = self.top_mm - RIM_MM  # of the thinnest screen, which is the hardest to see
        self.screen_back_mm = self.glass_mm - thinnest_mm
        self.speaker_mm = self.top_mm - TOP_MM - TIE_MM - d.speaker.size_mm[2]

        x, y = self.screen_at = -screen.picture_offset_mm[0], -screen.picture_offset_mm[1]
        self.ears = corners(*screen.holes_mm, self.screen_at)
        self.screen_edge_x = x + screen.size_mm[0] / 2
        left = x - max(screen.size_mm[0], screen.holes_mm[0] + 7.9) / 2 - 3
        front = y - (screen.holes_mm[1] + EAR_MM) / 2 - 4
        flare_mm = FLARE_MM * (1 - (self.board_mm + PCB_MM) / self.top_mm)
        self._pi_at = left - flare_mm + 0.8 + board.FRONT, front - flare_mm + 0.8
        beside_mm = max(plugs.screen_hdmi_mm[0] + 2, plugs.screen_usb_mm[0] + 2, button.body_mm + 8)
        right = max(self.screen_edge_x + beside_mm, self._pi_at[0] + 3 + plugs.pi_mm + plugs.bend_mm)

        long_mm, wide_mm, _ = d.speaker.size_mm
        usb_x, usb_y = self.on_pi((PI_END_X + plugs.pi_mm + plugs.bend_mm, PI_USB_YS[1]))
        speaker_x = max(left + 14, self.ears[0][0] + 6)
        speaker_y = max(y + screen.size_mm[1] / 2 + 1.5, self.on_pi((board.RIGHT, 0))[1] + 5)
        if speaker_x + long_mm + 3 > usb_x:  # a long speaker must stand behind the USB plugs, not beside them
            speaker_y = max(speaker_y, usb_y + 4)
        self.speaker_at = speaker_x + long_mm / 2, speaker_y + wide_mm / 2
        behind_plugs_y = max(self.ears[2][1] + EAR_MM / 2, y + screen.hdmi_at_mm + plugs.screen_hdmi_mm[1] / 2)
        self.hank_at = speaker_x + long_mm + 6 + HANK_MM[0] / 2, max(usb_y + 1, speaker_y + 5) + HANK_MM[1] / 2
        right = max(right, self.hank_at[0] + HANK_MM[0] / 2 + button.depth_mm)
        back = max(
            speaker_y + wide_mm + 5.3, self.hank_at[1] + HANK_MM[1] / 2 + 5, behind_plugs_y + button.body_mm + 12
        )
        self._walls = left, front, right, back

        # Where the floor and the shell are parted, if too long to print. Each bridges the other's seam.
        too_long = right - left + 2 * (FLARE_MM + d.printing.wall_mm) > d.printing.bed_mm
        self.seams_x = (left + 60, left + 145) if too_long else ()
        screws_x = [left + 24, right - 14]
        if too_long:
            screws_x += [x for x in (left + 51, left + 69, left + 154) if abs(x - self.ears[1][0]) > 7.5]
        self.screws = [(x, y) for x in screws_x for y in (front + 1.5, back - 1.5)]
        self.feet = [(x, y) for x in (left + 10, right - 22) for y in (front + 14, back - 14)]
        self.port_y = self.on_pi((25, 0))[1]
        self.start = Face((right - beside_mm / 2 - 0.5, front + 8 + button.body_mm / 2, self.top_mm))
        # Behind the screen, where no screen has its plugs.
        self.power = self.wall(2, back - 11 - button.body_mm / 2, FLOOR_MM + 5 + button.body_mm / 2)

    def inside(self, height_mm: float) -> tuple[float, float, float, float]:
        """The left, front, right and back walls' inner faces at a height."""
        (left, front, right, back), flare_mm = self._walls, FLARE_MM * (1 - height_mm / self.top_mm)
        return left - flare_mm, front - flare_mm, right + flare_mm, back + flare_mm

    def outline(self, height_mm: float, out_mm: float) -> CrossSection:
        left, front, right, back = self.inside(height_mm)
        size = right - left + 2 * out_mm, back - front + 2 * out_mm
        return rectangle(*size, ((left + right) / 2, (front + back) / 2), 8 + out_mm)

    def wall(self, side: int, along_mm: float, height_mm: float) -> Face:
        """A place on the outside of a wall. Sides count as `inside` lists them."""
        out_mm = self.inside(height_mm)[side] + self.d.printing.wall_mm * (1 if side > 1 else -1)
        x, y = (along_mm, out_mm) if side % 2 else (out_mm, along_mm)
        return Face((x, y, height_mm), math.degrees(math.atan2(self.top_mm, FLARE_MM)), 90 * (side - 1))

    def over_socket(self, seat: int, above_board_mm: float) -> Face:
        return self.wall(0, self.on_pi((board.socket_x(seat), 0))[1], self.board_mm + above_board_mm)

    def on_pi(self, at: Point) -> Point:
        """Where a place on the plan of the Pi and its board lies in the hub."""
        return self._pi_at[0] - at[1], self._pi_at[1] + at[0]

    def pi_block(self, xs: Point, ys: Point, from_mm: float, high_mm: float) -> Manifold:
        """A block given on the plan of the Pi and its board."""
        at = self.on_pi((sum(xs) / 2, sum(ys) / 2))
        return block(ys[1] - ys[0], xs[1] - xs[0], from_mm, from_mm + high_mm, at)

    def glass(self, more_mm: float = 0) -> CrossSection:
        width_mm, depth_mm = self.d.screen.size_mm
        return rectangle(width_mm + 2 * more_mm, depth_mm + 2 * more_mm, self.screen_at)
