"""The bought parts in the hub, as solids in their places: screen, plugs, leads, speaker, Pi and circuit board."""

from manifold3d import CrossSection, Manifold

from hardware.generator import solids as s
from hardware.generator.board import plan as board
from hardware.generator.hub_layout import (
    EAR_MM,
    FLOOR_MM,
    HANK_MM,
    PCB_MM,
    PI_END_X,
    PI_MM,
    PI_USB_YS,
    SD_CARD,
    SOCKET_MM,
    HubLayout,
)
from hardware.generator.solids import Piece, between, block, rectangle, rod, slab, union
from hardware.generator.style import BLACK, BOARD, RED, SILVER

GREY = "#5a606b"


def ears(hub: HubLayout) -> Manifold:
    """The screen's four mounting tabs."""
    (_, middle_y), back_mm, long_mm = hub.screen_at, hub.screen_back_mm, hub.d.screen.holes_mm[1] + EAR_MM
    strips = [rectangle(7.8, long_mm, (x, middle_y), 3) for x, _ in hub.ears[:2]]
    beside_glass = rectangle(999, hub.d.screen.size_mm[1] - 2, hub.screen_at)
    holes = union(rod(s.M3_HOLE_MM, 0, 999, at) for at in hub.ears)
    return union(slab(strip - beside_glass, back_mm, back_mm + PCB_MM) for strip in strips) - holes


def sockets(hub: HubLayout) -> dict[str, tuple[float, tuple[float, float, float]]]:
    """For each of the screen's sockets, its place along the edge and the size of its plug."""
    screen, plugs, middle_y = hub.d.screen, hub.d.plugs, hub.screen_at[1]
    return {
        "HDMI": (middle_y + screen.hdmi_at_mm, plugs.screen_hdmi_mm),
        "USB": (middle_y + screen.usb_at_mm, plugs.screen_usb_mm),
    }


def screen(hub: HubLayout) -> list[Piece]:
    """The screen, with a right-angle plug in each socket and room under the plug for its lead to turn."""
    d, (width_mm, depth_mm), back_mm, edge_x = hub.d, hub.d.screen.size_mm, hub.screen_back_mm, hub.screen_edge_x
    body = slab(hub.glass(), back_mm, hub.glass_mm) + ears(hub)
    body += block(0.85 * width_mm, 0.85 * depth_mm, back_mm - d.screen.back_mm, back_mm, hub.screen_at)
    pieces = [
        Piece("screen", body, on_shell=True),
        Piece("screen", slab(hub.glass(), back_mm, back_mm + max(d.screen.thickness_mm)), kind="room"),
    ]
    for name, (y, (out_mm, wide_mm, drop_mm)) in sockets(hub).items():
        ys, low_mm = (y - wide_mm / 2, y + wide_mm / 2), back_mm - SOCKET_MM / 2 - drop_mm
        socket = block(10, 0.7 * wide_mm, back_mm - SOCKET_MM, back_mm, (edge_x - 5, y))
        plug = between((edge_x, edge_x + out_mm), ys, (back_mm - SOCKET_MM - 2, back_mm + 2))
        plug += between((edge_x + out_mm / 2, edge_x + out_mm), ys, (low_mm, back_mm))
        bend = between((edge_x, edge_x + out_mm), ys, (low_mm - d.plugs.bend_mm, back_mm))
        pieces += [
            Piece("screen", socket, SILVER, on_shell=True),
            Piece(f"screen's {name} plug", plug, GREY, on_shell=True),
            Piece(f"screen's {name} plug", bend, kind="room"),
        ]
    return pieces


def speaker(hub: HubLayout) -> list[Piece]:
    long_mm, wide_mm, deep_mm = hub.d.speaker.size_mm
    face_mm, (x, y) = hub.speaker_mm + deep_mm, hub.speaker_at
    body = slab(rectangle(long_mm, wide_mm, (x, y), wide_mm / 8), hub.speaker_mm, face_mm)
    cones = [rod(0.7 * wide_mm, face_mm, face_mm + 0.2, (x + way * long_mm / 4, y)) for way in (-1, 1)]
    hank = block(*HANK_MM[:2], FLOOR_MM, FLOOR_MM + HANK_MM[2], hub.hank_at)
    return [
        Piece("speaker", body, BLACK),
        Piece("speaker", union(cones), GREY, "paint"),
        Piece("speaker's spare lead", hank, kind="room"),
    ]


def pi(hub: HubLayout) -> list[Piece]:
    """A Pi 4, with room for what a Pi 3 or 5 has in other places."""
    at, top_mm, plugs = hub.pi_block, PI_MM + PCB_MM, hub.d.plugs
    metal = [at((67, PI_END_X), (y - 7.7, y + 7.7), top_mm, 16) for y in (9.5, 28, 46.5)]
    metal += [at((x - 4, x + 4), (-1, 6), top_mm, 3.3) for x in (11.2, 26, 39.5)]
    metal.append(at((22, 36), (25, 39), top_mm, 6))  # a heat sink
    plugged = [at((x - 5.2, x + 5.2), (-1 - plugs.pi_mm, -1), top_mm - 1.5, 6.5) for x in (11.2, 26)]
    plugged += [at((PI_END_X, PI_END_X + plugs.pi_mm), (20.5, 35.5), top_mm + up_mm, 7.5) for up_mm in (0, 8.5)]
    reach_mm = plugs.pi_mm + plugs.bend_mm
    room = at((5.8, 46), (-1 - reach_mm, -1), top_mm - 4, 13)
    room += at((PI_END_X, PI_END_X + reach_mm), PI_USB_YS, top_mm, 16)
    cooler = at((2, 66), (6, 47), top_mm, hub.d.hub.cooler_mm) + at((0, 66), (0, 56), top_mm, 8.5)
    return [
        Piece("Pi", at((0, 85), (0, 56), PI_MM, PCB_MM), BOARD),
        Piece("Pi", union(metal), SILVER),
        Piece("Pi", at((7.1, 57.9), (50, 55), top_mm, 2.5)),
        Piece("Pi", cooler, kind="room"),
        Piece("SD card", at((SD_CARD[0], 12), (22.5, 33.5), PI_MM - 1.4, 1), RED),
        Piece("Pi's plugs", union(plugged), GREY),
        Piece("Pi's plugs", room, kind="room"),
    ]


def circuit_board(hub: HubLayout) -> list[Piece]:
    """Each seat's socket hangs under the board, with the slot for the plug's latch next to the board."""
    at, shape, low_mm = hub.pi_block, CrossSection([[hub.on_pi(at) for at in board.OUTLINE]]), hub.board_mm
    wide_mm, deep_mm, high_mm = board.SOCKET_MM
    seats = []
    for x in map(board.socket_x, range(1, 7)):
        ys = board.SOCKET_Y - 3.8, board.SOCKET_Y - 3.8 + deep_mm
        mouth = at((x - 5.9, x + 5.9), (ys[0] + 5, ys[1] + 1), low_mm - 11, 7)
        mouth += at((x - 3, x + 3), (ys[0] + 5, ys[1] + 1), low_mm - 5, 4)
        seats.append(at((x - wide_mm / 2, x + wide_mm / 2), ys, low_mm - high_mm, high_mm) - mouth)
    plugs = at((board.socket_x(1) - 6, board.socket_x(6) + 6), (board.FRONT, board.FRONT + 30), low_mm - 11, 15)
    legs = slab(s.grown(shape, -0.3) - s.disc(7.5, hub.on_pi(board.HOLES[1])), low_mm - 2, low_mm)
    parts = slab(s.grown(shape, -1), low_mm, low_mm + PCB_MM + hub.d.hub.board_parts_mm)
    return [
        Piece("circuit board", slab(shape, low_mm, low_mm + PCB_MM), BOARD),
        Piece("circuit board", at((7.1, 57.9), (50, 55), low_mm - 8.5, 8.5), GREY, "paint"),
        Piece("circuit board", union(seats), GREY),
        Piece("circuit board", legs + parts, kind="room"),
        Piece("pods' plugs", plugs, kind="room"),
    ]


def contents(hub: HubLayout) -> list[Piece]:
    return [*screen(hub), *speaker(hub), *pi(hub), *circuit_board(hub)]
