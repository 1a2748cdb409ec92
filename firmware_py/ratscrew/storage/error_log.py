"""ratscrew.log, where unexpected errors go with their tracebacks, and details that the screen cannot show."""

import contextlib
import logging
from pathlib import Path


def log_error(error: Exception, folder: Path) -> bool:
    """Log it to the console and, if that can be written, to the file. True if it can."""
    logging.getLogger("ratscrew").error("Unexpected error", exc_info=error)
    return _append(folder, msg="Unexpected error", exc_info=(type(error), error, error.__traceback__))


def log_fault(words: str, folder: Path) -> None:
    """Keep the exact English words for a fault, where a screen in another language gives only the gist."""
    _append(folder, msg=words)


def _append(folder: Path, **record: object) -> bool:
    from logging.handlers import RotatingFileHandler

    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(folder / "ratscrew.log", maxBytes=1 << 20, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.handle(logging.makeLogRecord(record))
        handler.close()
        return True
    return False
