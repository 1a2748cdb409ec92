"""The USB timing board, from the host's side (docs/board.md). Private."""

from ratscrew.devices.board.board import Board, open_board
from ratscrew.devices.board.ports import candidate_ports

__all__ = ["Board", "candidate_ports", "open_board"]
