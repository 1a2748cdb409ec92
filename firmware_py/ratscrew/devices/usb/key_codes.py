"""Linux's number for each key, by the name that the window gives it. The numbers are in linux/input-event-codes.h."""

# Each run of keys, by the number of its first.
_RUNS = {
    1: ["escape", *"1234567890-=", "backspace", "tab", *"qwertyuiop[]", "return", "left ctrl", *"asdfghjkl;'`"],
    42: ["left shift", *"\\zxcvbnm,./", "right shift", "[*]", "left alt", "space"],
    59: [f"f{number}" for number in range(1, 11)],
    71: [f"[{key}]" for key in "789-456+1230."],
    86: ["<", "f11", "f12"],
    96: ["enter", "right ctrl", "[/]", "sys req", "right alt"],
    102: ["home", "up", "page up", "left", "right", "end", "down", "page down", "insert", "delete"],
    117: ["equals"],
    119: ["break"],
    125: ["left meta", "right meta", "application"],
    183: [f"f{number}" for number in range(13, 25)],
}
KEY_CODES = {name: code for first, names in _RUNS.items() for code, name in enumerate(names, first)}
