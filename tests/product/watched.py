"""The real `ratscrew` command, which also writes what is on its screen to the file named first."""

import json
import sys
from pathlib import Path

from ratscrew.cli.main import main
from ratscrew_display.window.window import Window


def describe(window, frame):
    scene = frame.scene
    menu = getattr(scene, "menu", scene)
    rows = [row.label for row in menu.rows] if hasattr(menu, "rows") and hasattr(menu, "cursor") else []
    panels = [getattr(seat, "seat", seat) for seat in getattr(scene, "seats", ())]
    return {
        "scene": type(scene).__name__,
        "title": getattr(menu, "title", ""),
        "row": rows[menu.cursor] if rows else "",
        "values": {row.label: row.value for row in menu.rows} if rows else {},
        "people": [seat.name for seat in panels if seat.kind == "person"],
        "veil": getattr(getattr(scene, "veil", None), "headline", ""),
        "pile": getattr(scene, "pile", ()),
        "typing": frame.typing,
        "size": window.painter.size,
        "edges": {text.words.text: (text.rect.left, text.rect.right) for text in window.painter.texts},
        "words": {text.words.text: text.rect.center for text in window.painter.texts},
    }


def watch(path):
    show, last = Window.show, None

    def show_and_tell(window, frame):
        nonlocal last
        shown_ns = show(window, frame)
        if shown_ns is not None and last != (frame, window.painter.size):
            last = frame, window.painter.size
            with path.open("a", encoding="utf-8") as file:
                print(json.dumps(describe(window, frame)), file=file)
        return shown_ns

    Window.show = show_and_tell


if __name__ == "__main__":
    watch(Path(sys.argv.pop(1)))
    main()
