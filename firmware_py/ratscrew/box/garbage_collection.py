"""Keeps the garbage collector out of races, and the process from growing all evening."""

import gc
import sys


def quiet_collector() -> None:
    """What start-up made lives to the end, and play leaves few cycles. So the collector need seldom run."""
    gc.freeze()
    gc.set_threshold(50_000)


def give_back_memory() -> None:
    """Pictures of all sizes come and go, and glibc keeps the holes between them unless asked. Not for mid-race."""
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)
