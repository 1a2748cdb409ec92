"""Everything that the screen can show, as plain values. The display knows no rules.

Cards are written as people type them: "10H", "QS", "X" for a joker. "P1" to "P6" are Snap's picture cards.
Seats count from 1, clockwise. Times are nanoseconds on the caller's clock; animations run from them and are only
decoration.

Every sentence about the game arrives here already written and translated. The display adds only fixed labels, such as
"FLIP". A `tone` chooses a colour, and means nothing more.
"""

from dataclasses import dataclass
from typing import Literal

Tone = Literal["plain", "good", "bad", "warn"]
Mood = Literal["calm", "glad", "glum", "silly"]
LINE_S = 2  # a face-up screen shows each line of a briefing for this long


@dataclass(frozen=True)
class Hint:
    """One entry of the legend: a button as the player knows it ("FLIP", "HOLD START", "SPACE") and what it does."""

    button: str
    action: str


@dataclass(frozen=True)
class Seat:
    """One place at the table. Its colour and shape follow from its number."""

    number: int
    name: str = ""  # up to 12 characters
    kind: Literal["person", "cpu", "empty"] = "person"
    cards: int | None = 0  # None for a hand that never runs out
    on_turn: bool = False
    lamp: bool = False
    strikes: int = 0
    strike_limit: int = 0  # 0 is no limit
    head_start_ms: int = 0
    score: str = ""  # outside play: "+3 points"
    status: str = ""  # up to 24 characters: "Slap to join", "325 ms"
    tone: Tone = "plain"
    flip_key: str = ""  # in mock mode: "F", "SPACE", "LEFT"
    slap_key: str = ""
    auto_head_start: bool = False  # it changes between piles
    time: str = ""  # of its slap for the pile just taken: "312.4 ms"
    face: str = ""  # a CPU player's, from art/opponent_portraits.py
    mood: Mood = "calm"  # how it took the last pile or penalty
    slaps_in: bool = False  # it has no cards, and may slap for some
    out: bool = False  # of this game, for good
    sit_out: tuple[int, int] = (0, 0)  # cards that it may not slap: how many are left, and of how many
    piles: int = 0  # taken so far, where they count
    piles_to_win: int = 0
    wins: int = 0  # games, in a series


@dataclass(frozen=True)
class Challenge:
    card: str
    payer: int
    chances: int  # of how many the card gave
    left: int


@dataclass(frozen=True)
class Call:
    """The referee's latest word. It appears with the ruling, never before."""

    headline: str  # "DOUBLE!", "FALSE SLAP", "COVERED", "DEAD HEAT"
    tone: Tone
    seat: int = 0  # whom it concerns, if anyone
    cards: tuple[str, ...] = ()  # the top of a pile just taken, in the order laid
    marked: tuple[int, ...] = ()  # which of `cards` made the pattern
    at_ns: int = 0
    slapped: bool = False  # it rules on a slap by `seat`, whose paw is shown
    kind: Literal["pile", "penalty", "oops", "covered", "note"] = "note"  # "oops" is a penalty that is forgiven


@dataclass(frozen=True)
class Finisher:
    seat: int
    name: str
    reaction_ms: float  # where it goes on the time line
    label: str  # the same, with honest digits: "312.4 ms"
    won: bool = False
    head_start_ms: int = 0  # it was ranked this much earlier
    share: int = 0  # cards won from a split pile


@dataclass(frozen=True)
class PhotoFinish:
    margin: str  # "by 3.2 ms", "dead heat: fewest cards"
    finishers: tuple[Finisher, ...]  # 1 to 8, the winner first
    at_ms: float | None = None  # in slow motion, how far the race has run; None is the instant that it was won


@dataclass(frozen=True)
class Sweep:
    """A pile on its way to one seat, or split among several."""

    shares: tuple[tuple[int, int], ...]  # seat, cards
    at_ns: int
    celebrate: bool = False  # it brings a seat back into the game


@dataclass(frozen=True)
class Lay:
    """Whose hand the newest card came from."""

    seat: int
    at_ns: int


@dataclass(frozen=True)
class Clock:
    """How much of a short game is left, as a dial."""

    share: float  # from 1 down to 0
    label: str = ""  # beside it on a TV: "4:59", "LAST PILE"
    last_seconds: int | None = None  # once they are being counted down


@dataclass(frozen=True)
class Burn:
    """Penalty cards, shown as they go under the pile, or to another seat."""

    seat: int
    cards: tuple[str, ...]
    at_ns: int
    to_seat: int = 0


@dataclass(frozen=True)
class Veil:
    """Hides the pile: a countdown, a silent input, a moment to be run again."""

    headline: str  # "3", "BUTTONS LOST"
    detail: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True)
class Play:
    """The table. The newest card appears whole in the first frame that has it."""

    seats: tuple[Seat, ...]  # every place at the table, 2 to 8
    pile: tuple[str, ...] = ()  # the top laid cards, in the order laid; all must be readable
    readable: int = 3  # the most that `pile` holds under these rules, 3 to 6
    pile_size: int = 0  # laid and burned
    burned: int = 0
    first_card: str | None = None  # None unless top-bottom is in play; "" until a card is laid
    challenge: Challenge | None = None
    owed_to: int = 0
    clock: Clock | None = None
    call: Call | None = None
    photo_finish: PhotoFinish | None = None
    lay: Lay | None = None
    sweep: Sweep | None = None
    burn: Burn | None = None
    veil: Veil | None = None
    caption: str = ""  # a lesson or a tip: up to 44 characters at full size, and 90 at most
    reader: int = 0  # the seat that a caption or a veil faces; 0 for the first person
    attract: bool = False  # nobody is playing: show the invitation
    join_key: str = ""  # the key that the invitation names, where there are no buttons to slap
    hints: bool = False  # someone may need the legend, the keys and the reminder
    reminder: str = ""  # "Slap on: Doubles · Sandwiches"
    pictures: bool = False  # the cards are Snap's


@dataclass(frozen=True)
class Row:
    label: str
    value: str = ""
    tone: Tone = "plain"
    arrows: bool = False  # Left and Right step its value
    picture: str = ""  # in a menu of pictures: an icon from art/menu_pictures.py, or a tile's scene
    tile: bool = False  # it is a way to play, and is drawn large


@dataclass(frozen=True)
class Menu:
    """A list that scrolls to keep the cursor in view."""

    title: str
    rows: tuple[Row, ...]
    cursor: int = 0
    note: str = ""  # about the row under the cursor, up to 110 characters
    cards: tuple[str, ...] = ()  # an example for the note, up to 6
    facing: int = 1  # the seat that works it
    anchor: int | None = None  # the row to scroll to, if not the cursor's


@dataclass(frozen=True)
class LobbySeat:
    seat: Seat
    host: bool = False
    choice: str = ""  # what this seat's flip button has turned up: a name, "Spell name", "Leave"
    letters: str | None = None  # initials being entered; the last is under the cursor


@dataclass(frozen=True)
class Lobby:
    seats: tuple[LobbySeat, ...]
    menu: Menu


@dataclass(frozen=True)
class GuestLine:
    """One guest in a party night's standings."""

    name: str
    rank: int = 0  # 0 for none yet
    points: int | None = None  # None before the first game
    seat: int = 0  # where they are called to sit, if they are
    gone: bool = False


@dataclass(frozen=True)
class PartyBoard:
    """Party night between games. With no `lines`, it calls the seats that are taken; those `on_turn` are awaited."""

    title: str
    seats: tuple[LobbySeat, ...]
    guests: tuple[GuestLine, ...]
    lines: tuple[str, ...] = ()  # how to sign up, step by step
    foot: str = ""  # who is next, or how long the night will take


@dataclass(frozen=True)
class Medal:
    """One of a party night's awards."""

    kind: str  # "fastest", "biggest", "comeback", "nearly", "wild" or "most"
    title: str
    name: str
    value: str


@dataclass(frozen=True)
class Podium:
    guests: tuple[GuestLine, ...]  # the champion first
    seat: int  # the champion's
    at_ns: int = 0
    medals: tuple[Medal, ...] = ()  # up to 4


@dataclass(frozen=True)
class Example:
    name: str
    cards: tuple[str, ...]  # 1 to 6, in the order laid
    marked: tuple[int, ...] = ()


@dataclass(frozen=True)
class Twist:
    """The rule that a party round changes."""

    picture: Literal["pattern", "fast", "scramble"]
    title: str
    example: Example | None = None  # of a new pattern


@dataclass(frozen=True)
class Briefing:
    """The rules in force, and the countdown to the first card."""

    title: str
    seats: tuple[Seat, ...]
    patterns: tuple[Example, ...]  # 0 to 23
    lines: tuple[str, ...]  # up to 10, of up to 70 characters; a face-up screen shows one at a time
    count: int
    shown_s: int = 0  # how long it has been up


@dataclass(frozen=True)
class AwardLine:
    title: str  # "Fastest slap"
    seat: int
    name: str
    value: str  # "212.4 ms"


@dataclass(frozen=True)
class Winner:
    headline: str  # "ANA WINS", "A DRAW"
    detail: str
    seat: int  # 0 for a draw
    seats: tuple[Seat, ...]
    awards: tuple[AwardLine, ...] = ()  # up to 3
    at_ns: int = 0
    own_bests: tuple[
        tuple[int, str, Tone], ...
    ] = ()  # seat, and up to 26 characters on how it did against its own best
    celebrate: bool = True  # not when a CPU has beaten the people


@dataclass(frozen=True)
class Sheet:
    """A table of figures: the leaderboard, button counts, frame times."""

    title: str
    columns: tuple[str, ...]  # up to 6
    rows: tuple[tuple[str, ...], ...]  # up to 8
    note: str = ""
    marked: tuple[int, ...] = ()  # rows to light up
    facing: int = 1
    page: str = ""  # of a long one: "2 of 3"


@dataclass(frozen=True)
class Notice:
    title: str
    lines: tuple[str, ...]  # up to 4 short paragraphs
    tone: Tone = "plain"
    facing: int = 1


@dataclass(frozen=True)
class Ring:
    """The slap buttons from above."""

    seats: int
    active: tuple[int, ...] = ()  # to be pressed now
    done: tuple[int, ...] = ()
    faulty: tuple[int, ...] = ()
    batten: bool = False  # a batten lies across the two active buttons
    handle: int = 0  # the seat at whose end the batten is held


@dataclass(frozen=True)
class Trace:
    """A button's bounce, as on an oscilloscope. The line is open until the first edge, at 0."""

    sweeps: tuple[tuple[tuple[float, bool], ...], ...]  # for each press, its edges: ms, closed
    span_ms: float
    debounce_ms: float


@dataclass(frozen=True)
class Intervals:
    """Each seat's delay with its confidence interval."""

    rows: tuple[tuple[int, float, float, float], ...]  # seat; low, estimate and high in ms


@dataclass(frozen=True)
class Patch:
    """A square for the light sensor to look at."""

    bright: bool


@dataclass(frozen=True)
class Jumpers:
    """The Pi's header, with wires from one pin to others. Numbers are header positions, 1 to 40."""

    source: int
    targets: tuple[int, ...]


@dataclass(frozen=True)
class Wiring:
    """What each button was found to be, or "" where nothing was."""

    start: str
    seats: tuple[tuple[str, ...], ...]  # from seat 1: its slap and its flip
    asked: tuple[int, bool] | None = None  # the seat that is waited for, or 0 for start, and whether its flip


@dataclass(frozen=True)
class Guide:
    """One step of calibration."""

    title: str
    lines: tuple[str, ...]  # up to 4 short paragraphs
    picture: Ring | Trace | Intervals | Patch | Jumpers | Wiring | None = None
    step: int = 0  # of `steps`; 0 for none
    steps: int = 0
    progress: float | None = None  # 0 to 1
    choices: tuple[str, ...] = ()  # up to 5
    cursor: int = 0
    tone: Tone = "plain"


@dataclass(frozen=True)
class ChartWeek:
    label: str  # "2 Nov"
    typical_ms: int
    best_ms: int


@dataclass(frozen=True)
class PracticeMenu:
    """The ways to practise, beside a chart of one person's times."""

    menu: Menu
    name: str
    weeks: tuple[ChartWeek, ...]  # up to 8, oldest first
    caption: str  # "62 ms quicker since 2 Nov", or why there is no chart


@dataclass(frozen=True)
class Rung:
    name: str
    title: str  # "the baker"
    face: str  # one of art/opponent_portraits.py's
    words: str  # up to 70 characters: its habit, or what it has just said
    pace: str
    beaten: bool = False


@dataclass(frozen=True)
class Ladder:
    menu: Menu  # a row for each opponent met so far; the rest are shadows
    rungs: tuple[Rung, ...]
    news: str = ""  # of the game just played
    won: bool = False
    at_ns: int = 0


@dataclass(frozen=True)
class PatternResult:
    pattern: Example
    typical_ms: int | None
    misses: int
    false_slaps: int


@dataclass(frozen=True)
class DrillResult:
    """One player's figures, beside a menu."""

    menu: Menu
    seat: int
    name: str
    typical_ms: int | None
    verdict: str  # "New best, by 12 ms!"
    tone: Tone
    totals: str
    patterns: tuple[PatternResult, ...]  # 1 to 8
    cheered: int = 0  # a seat that set a record
    at_ns: int = 0


Scene = (
    Play
    | Menu
    | Lobby
    | PartyBoard
    | Podium
    | Twist
    | Briefing
    | Winner
    | Sheet
    | Notice
    | Guide
    | PracticeMenu
    | Ladder
    | DrillResult
)


@dataclass(frozen=True)
class Frame:
    """One whole screen.

    In the table layout the screen lies face up, and seats sit clockwise round it:

    2: bottom, top                      5: bottom right, bottom left, left, top, right
    3: bottom, left, right              6: bottom right, bottom left, left, top left, top right, right
    4: bottom, left, top, right

    More than six are always drawn in the TV layout.
    """

    scene: Scene
    legend: tuple[Hint, ...] = ()  # up to 4
    layout: Literal["table", "tv"] = "tv"
    places: int = 2  # seats round the table
    reduced_motion: bool = False
    notice: str = ""  # a passing line, up to 90 characters: "The disk is full: this match is not being saved"
    rotation: int | None = None  # of the whole picture, in degrees clockwise; None turns only a portrait screen
    typing: bool = False  # the keyboard is writing text


@dataclass(frozen=True)
class Cue:
    """A sound. Each seat has a voice of its own."""

    name: Literal[
        "lay", "win", "slap in", "false", "oops", "late", "challenge", "collect", "lose", "tick", "bell",
        "join", "move", "choose", "count", "go", "victory", "defeat",
    ]  # fmt: skip
    seat: int = 0
