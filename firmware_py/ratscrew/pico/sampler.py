"""The PIO program's words, carried by DMA into a ring and read back as times and pin levels."""

import rp2
import uctypes
from machine import Pin

from ratscrew.pico.program import FREQUENCY_HZ, sample_pins
from ratscrew.pico.wire import TIME_MASK

RING_BITS = 12
RING_BYTES = 1 << RING_BITS
RING_WORDS = RING_BYTES // 4
TRANSFERS = 0xFFFFFFF  # the most that an RP2350 counts: over a week of heartbeats
PIO0_RX0 = 4  # the request line that paces the DMA


class Sampler:
    """Samples from its creation, which is time 0, until `close`. No pause of the interpreter moves a stamp."""

    def __init__(self, memory: bytearray) -> None:
        """`memory` is twice RING_BYTES long, because the ring must start at a multiple of its size."""
        address = uctypes.addressof(memory)
        self._memory = memory
        self._start = -address % RING_BYTES
        self._taken = 0
        self._count, self._at_us = 1, TIME_MASK  # as if a word had come one microsecond before the first
        self._machine = rp2.StateMachine(0, sample_pins, freq=FREQUENCY_HZ, in_base=Pin(0))
        self._dma = rp2.DMA()
        control = self._dma.pack_ctrl(size=2, inc_read=False, ring_size=RING_BITS, ring_sel=True, treq_sel=PIO0_RX0)
        self._dma.config(read=self._machine, write=address + self._start, count=TRANSFERS, ctrl=control, trigger=True)
        self._machine.active(1)

    def take(self, most: int) -> list[tuple[int, int]] | None:
        """The oldest unread samples, as (microseconds, levels), or None if some have been lost."""
        memory, first = self._memory, self._taken
        self._taken = min(TRANSFERS - self._dma.count, first + most)
        samples = []
        for word in range(first, self._taken):
            at = self._start + word % RING_WORDS * 4
            count = memory[at] | memory[at + 1] << 8
            self._at_us = (self._at_us + ((self._count - count) & 0xFFFF or 0x10000)) & TIME_MASK
            self._count = count
            samples.append((self._at_us, memory[at + 2] | memory[at + 3] << 8))
        # Checked after reading, because the DMA may have lapped us meanwhile.
        left = self._dma.count
        return None if left == 0 or TRANSFERS - left - first >= RING_WORDS else samples

    def close(self) -> None:
        self._machine.active(0)
        self._dma.active(0)
        self._dma.close()
