"""paused_setup.py EVENT TEXT...: runs `ratscrew setup`, and freezes it just before chosen things that it does.

EVENT is one of Python's audit events, and TEXT is part of its arguments. It freezes at each pair in turn.
While it is frozen, /run/setup-paused holds its process id. SIGCONT lets it go on.
"""

import os
import signal
import sys
from pathlib import Path

from ratscrew.cli.main import main

pauses = list(zip(sys.argv[1::2], sys.argv[2::2], strict=True))


def pause(event, arguments):
    if pauses and event == pauses[0][0] and pauses[0][1] in str(arguments):
        pauses.pop(0)
        Path("/run/setup-paused").write_text(str(os.getpid()))
        os.kill(os.getpid(), signal.SIGSTOP)


sys.addaudithook(pause)
main(["setup"])
