"""Scenes of every kind: as they usually are, and as full as scene.py allows."""

from dataclasses import replace

from ratscrew_display.scene import (
    AwardLine,
    Briefing,
    Burn,
    Call,
    Challenge,
    Clock,
    Example,
    Finisher,
    Frame,
    Guide,
    Hint,
    Intervals,
    Jumpers,
    Lay,
    Lobby,
    LobbySeat,
    Menu,
    Notice,
    Patch,
    PhotoFinish,
    Play,
    Ring,
    Row,
    Seat,
    Sheet,
    Sweep,
    Trace,
    Veil,
    Winner,
)

NAMES = ("ANA", "BO", "Cleo", "DEV", "Ramses", "FIZ", "Дима", "Σοφία")
LEGEND = (Hint("FLIP", "Lay a card"), Hint("SLAP", "Take the pile"), Hint("START", "Pause"))
FULL_LEGEND = (*LEGEND, Hint("HOLD START", "Service menu"))
LONG_NAME = "MAXIMILIANO Q"[:12]
_WORDS = "Whoever slaps a pair of jacks quickly enough may keep every card lying on the pile, burned ones too. "


def words(length):
    return (_WORDS * 9)[: length - 1] + "y"


def seats(count, turn=2):
    return tuple(
        Seat(
            n,
            NAMES[n - 1],
            "cpu" if n in (3, 5) else "person",
            (14, 9, 21, 0, 5, 3, 6, 11)[n - 1],
            n == turn,
            n == turn,
            strikes=int(n == 4),
            strike_limit=3,
            slaps_in=n == 4,
            face={3: "queen", 5: "pharaoh"}.get(n, ""),
        )
        for n in range(1, count + 1)
    )


def full_seats(count):
    return tuple(
        Seat(
            n,
            LONG_NAME,
            "cpu" if n == 3 else "person",
            208,
            n == 2,
            n % 2 == 0,
            (2, 9)[n % 2],
            (3, 10)[n % 2],
            500,
            "+10 points",
            words(24),
            ("plain", "bad", "good")[n % 3],
            *(() if n == 3 else ("RIGHT", "SPACE")),
            face="jester" * (n == 3),
            sit_out=(n, 30),
            piles=10,
            piles_to_win=12,
            wins=2,
        )
        for n in range(1, count + 1)
    )


def finish(count, first=1):
    order = [(first - 1 + n) % count + 1 for n in range(count)]
    times = (312.4, 315.6, 341.0, 388.2, 402.9, 460.3, 471.0, 512.8)
    return PhotoFinish(
        "by 3.2 ms",
        tuple(
            Finisher(seat, NAMES[seat - 1], ms, f"{ms} ms", seat == first)
            for seat, ms in zip(order, times, strict=False)
        ),
    )


def full_finish(count):
    return PhotoFinish(
        "dead heat: fewest cards",
        tuple(
            Finisher(n, LONG_NAME, 1212.4 + n, f"{1212.4 + n} ms", n == 2, 500 * (n % 2), 104 * (n < 4))
            for n in (*range(2, count + 1), 1)
        ),
    )


def usual(count):
    table = seats(count)
    play = Play(table, ("6H", "9S", "QD"), 3, 12, challenge=Challenge("QD", 2, 2, 2), reminder="Slap on: Doubles")
    won = Call("SANDWICH!", "good", 2, ("7H", "KS", "7C"), (0, 2), slapped=True, kind="pile")
    rows = (
        Row("Start the game"),
        Row("Rules", "Party"),
        Row("CPU players", "2"),
        Row("Pace", "Normal"),
        Row("Decks", "1"),
        Row("Length", "5 minutes"),
        Row("Head starts", "None"),
        Row("Leave", tone="bad"),
    )
    menu = Menu("House rules", rows, 1, "Sandwich: two of a rank with one card between them.", ("7H", "KS", "7C"))
    keyed = tuple(
        replace(seat, flip_key="QPZM"[n], slap_key="WOXN"[n]) if n < 4 and seat.kind != "cpu" else seat
        for n, seat in enumerate(table)
    )
    lobby = [LobbySeat(replace(seat, on_turn=False, status="", strikes=0), seat.number == 1) for seat in keyed]
    lobby[-1] = LobbySeat(Seat(count, kind="empty", status="Slap to join"))
    if count > 3:
        lobby[1] = replace(lobby[1], letters="BO")
        lobby[3 if count > 4 else 0] = replace(lobby[3 if count > 4 else 0], choice="Spell name")
    lines = ("Lay the batten across buttons 1 and 2.", "Strike it sharply, as you would slap. Five times.")
    bounce = ((0, True), (0.3, False), (0.5, True), (1.1, False), (1.3, True), (2.2, False), (2.3, True))
    awards = (
        AwardLine("Fastest slap", 1, "ANA", "212.4 ms"),
        AwardLine("Closest finish", 2, "BO", "by 0.4 ms"),
        AwardLine("Biggest comeback", 2, "BO", "from 2 cards"),
    )
    calm = seats(count, 0)
    keys = replace(play, seats=keyed, pile=("JC", "4D", "7S"), challenge=None, burned=1)
    return {
        "play": replace(play, photo_finish=finish(count), clock=Clock(0.7, "4:59"), lay=Lay(1, 0)),
        "empty": Play(keyed, reminder=play.reminder, hints=True),
        "keys": keys,
        "won": Play(calm, call=won, photo_finish=finish(min(count, 3), 2), sweep=Sweep(((2, 12),), 0, True)),
        "false": replace(
            play,
            pile=("10C", "AS"),
            call=Call("FALSE SLAP", "bad", 1, slapped=True, kind="penalty"),
            burn=Burn(1, ("8D",), 0),
            burned=1,
            first_card="10C",
            readable=4,
            pile_size=3,
        ),
        "attract": replace(play, attract=True, pile=("2C", "X", "KH"), owed_to=1),
        "snap": Play(
            tuple(replace(seat, cards=None, piles=seat.number * 2, strikes=0, slaps_in=False) for seat in table),
            ("P1", "P2"),
            2,
            7,
            clock=Clock(0.4),
            pictures=True,
        ),
        "lesson": replace(keys, caption="Two sevens make a double: slap it!", reader=2, hints=True),
        "veil": replace(play, veil=Veil("3", "Get ready")),
        "lobby": Lobby(tuple(lobby), menu),
        "menu": replace(menu, facing=2),
        "briefing": Briefing(
            "Party rules",
            calm,
            (Example("Double", ("5H", "5S"), (0, 1)), Example("Sandwich", ("7H", "KS", "7C"), (0, 2))),
            ("A false slap burns a card.", "Most cards after 5 minutes wins.", "Anyone may slap in."),
            3,
        ),
        "winner": Winner(
            "BO WINS",
            "All 52 cards in 4:12",
            2,
            calm,
            awards,
            own_bests=((1, "New best: 312 ms!", "good"), (2, "341 ms · best 312", "plain")),
        ),
        "sheet": Sheet(
            "Leaderboard",
            ("Player", "Wins", "Games", "Best", "Median", "False"),
            tuple((name, str(9 - n), "12", "212 ms", "340 ms", str(n)) for n, name in enumerate(NAMES[:6])),
            "CPU players are marked.",
            (0,),
        ),
        "notice": Notice("Something went wrong", ("The match is saved, and can be resumed from the lobby.",), "bad"),
        "ring": Guide("Seat against seat", lines, Ring(count, (1, 2), (3,), (4,), True, 1), 2, 4, 0.4),
        "trace": Guide("Button 1", lines, Trace((bounce, bounce[:3], bounce[:5]), 8, 5), 1, 4),
        "intervals": Guide(
            "Fair to within 0.5 ms",
            lines,
            Intervals(tuple((n, n * 0.7 - 1.3, n * 0.7 - 1, n * 0.7 - 0.6) for n in range(1, count + 1))),
            choices=("Save", "Discard"),
            tone="good",
        ),
        "patch": Guide("Screen lag", lines, Patch(True), 3, 4),
        "jumpers": Guide("Self-test", lines, Jumpers(12, (11, 13, 15, 16, 18, 22)), 4, 4),
    }


def fullest(count):
    table = full_seats(count)
    six = ("10H", "6S", "9D", "X", "QC", "10S")
    call = Call("TENS ACROSS FACE!", "good", 2, six, (3, 5), slapped=True, kind="pile")
    rules = "Doubles · Sandwiches · Top-bottom · Tens · Tens across a face · Marriage · Run of four · Joker"
    challenge = Challenge("AS", 2, 4, 3)
    play = Play(table, six, 6, 208, 104, "10D", challenge, 0, Clock(0, "LAST PILE", 10), None, full_finish(count))
    play = replace(play, reminder=f"Slap on: {rules}", hints=True)
    menu = Menu(words(30), tuple(Row(words(28), words(24)) for _ in range(30)), 17, words(110), six, 2)
    paragraphs = (words(130),) * 4
    guide = Guide(words(40), paragraphs, None, 10, 12, 1.0, (words(36),) * 5, 4)
    edges = tuple((n * 0.11, n % 2 == 0) for n in range(41))
    pictures = {
        "ring": Ring(count, (1, count), (1, 2), (2,), True, count),
        "trace": Trace((edges,) * 10, 160, 12.5),
        "intervals": Intervals(tuple((n, -12.25 * n, -10.5, 0.01) for n in range(1, count + 1))),
        "patch": Patch(False),
        "jumpers": Jumpers(1, (2, 7, 11, 13, 15, 16, 18, 22, 24, 26, 29, 31, 39, 40)),
    }
    return {
        "play": play,
        "banner": replace(play, call=replace(call, cards=(), marked=()), caption=words(90), owed_to=1),
        "attract": replace(play, attract=True, caption=words(90)),
        "won": replace(play, pile=(), call=call, challenge=None),
        "won by 1": replace(play, pile=(), call=replace(call, seat=1), challenge=None),
        "veil": replace(play, veil=Veil("BUTTONS LOST", words(90), "bad")),
        "lobby": Lobby(
            tuple(LobbySeat(seat, True, words(12), "WMW" if seat.number % 2 else None) for seat in table), menu
        ),
        "menu": menu,
        "briefing": Briefing(
            words(40), table, (Example("Tens across a face", six, (0, 5)),) * 23, (words(70),) * 10, 10
        ),
        "winner": Winner(
            f"{LONG_NAME} WINS",
            words(60),
            2,
            table,
            (AwardLine("Biggest comeback", 1, LONG_NAME, "from 104 cards behind"),) * 3,
            own_bests=tuple((seat.number, words(26), "good") for seat in table),
        ),
        "sheet": Sheet(
            words(40), ("False slaps",) * 6, ((LONG_NAME + " (CPU)", *["1212.4 ms"] * 5),) * 8, words(110), (0, 7), 2
        ),
        "notice": Notice(words(40), paragraphs, "warn", 2),
        "guide": guide,
        **{name: replace(guide, picture=picture) for name, picture in pictures.items()},
    }


def frames(layout, count):
    """Every scene above by name, in a frame."""
    for name, scene in usual(count).items():
        yield name, Frame(scene, LEGEND, layout, count)
    for name, scene in fullest(count).items():
        yield f"full {name}", Frame(scene, FULL_LEGEND, layout, count)
        yield f"full {name} with a notice", Frame(scene, FULL_LEGEND, layout, count, notice=words(90))
