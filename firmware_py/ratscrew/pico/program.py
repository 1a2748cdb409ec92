"""The PIO program that reads GP0 to GP15 in one cycle, once a microsecond.

It pushes a word (16 pin levels, then a 16-bit count that runs down) when a pin changes and when the count is 0.
Y holds the last levels and OSR the count. Every path round the loop takes 25 cycles.
"""

# asm_pio supplies the instructions' names when it runs the function.
# mypy: disable-error-code="name-defined, untyped-decorator, misc"
# ruff: noqa: F821

import rp2

FREQUENCY_HZ = 25_000_000  # divides a system clock of 125, 150 or 200 MHz evenly, so the samples do not jitter


@rp2.asm_pio(in_shiftdir=rp2.PIO.SHIFT_LEFT, out_shiftdir=rp2.PIO.SHIFT_RIGHT, fifo_join=rp2.PIO.JOIN_RX)
def sample_pins() -> None:
    mov(osr, null)  # the first pass then reports the levels, whatever Y holds

    wrap_target()
    label("sample")
    mov(isr, null)
    in_(pins, 16)
    mov(x, isr)
    jmp(x_not_y, "changed")
    mov(x, osr)
    jmp(not_x, "report")
    jmp("count").delay(1)

    label("changed")
    mov(y, x)
    mov(x, osr)
    label("report")
    in_(x, 16)
    push(noblock)  # to block would stop the clock

    label("count")
    jmp(x_dec, "keep")
    mov(osr, x)
    out(null, 16)  # 0 went down to 32 ones; leave 16
    jmp("sample").delay(13)

    label("keep")
    mov(osr, x).delay(15)
    wrap()
