"""Everything that the voice can say. After changing any words here, run `voice/make_clips.py`.

A phrase is a few clips played one after another. Each clip is a whole sentence or a name, so the joins are pauses.
"""

from enum import Enum

from ratscrew.engine.cards import JOKER, Card
from ratscrew.engine.patterns import Pattern
from ratscrew_display.sound.clip_list import clip_name, lengths_ms


class Clip(str):
    """The name of one recorded clip."""


class Say(Enum):
    """A sentence of the announcer's."""

    # Piles.
    GOT_IT = "Got it!"
    NICE_ONE = "Nice one!"
    WELL_SPOTTED = "Well spotted!"
    LIGHTNING = "Like lightning!"
    ON_A_ROLL = "On a roll!"
    BIG_PILE = "Big pile!"
    WHAT_A_HAUL = "What a haul!"
    NEW_LEADER = "New leader!"
    PHOTO_FINISH = "Photo finish!"
    BY_A_WHISKER = "By a whisker!"
    SO_CLOSE = "That was close!"
    DEAD_HEAT = "Dead heat!"
    SHARED = "Split pile!"
    BACK_IN = "Back in the game!"
    COMEBACK = "Look who's back!"
    NEW_PLAYER = "A new player!"
    HOUSE_RULE = "House rule!"
    FALSE_SLAP = "False slap!"
    YOUR_TURN = "Your turn."
    OUT_OF_TURN = "Not your turn!"
    NO_CARDS = "No cards left."
    TAKES_THE_PILE = "Takes the pile."

    # The clock and the end.
    TEN_SECONDS = "Ten seconds!"
    NEARLY_OVER = "Nearly finished!"
    LAST_PILE = "Last pile!"
    WINNER = "We have a winner!"
    GAME_OVER = "The game goes to"
    DRAW = "It's a draw!"

    # Snap.
    SNAP = "Snap!"
    OOPS = "Oops!"
    SILLY = "Silly sausage!"
    TICKLES = "Hey, that tickles!"
    CHEESE = "Who moved my cheese?"
    WELL_PLAYED = "Well played, everyone!"
    GOOD_TRY = "That was great slapping. Shall we play again?"

    # The briefing.
    USUAL_PATTERNS = "Slap doubles and sandwiches."
    SLAP_ON = "Slap on"
    MANY_PATTERNS = "And more."
    NO_SLAPPING = "No slapping this time."
    SNAP_RULES = "When two pictures are the same, slap!"
    EVERY_CARD = "Win every card."
    MOST_CARDS = "Most cards wins."
    RACE_FOR_PILES = "It's a race for piles."
    BURNS = "A false slap costs you."
    SIT_OUT = "Slap wrong, and you sit out."
    BIG_PILE_LONGER = "Longer on a big pile."
    CLOCK_STOPS = "Slow flips stop the clock."
    FLIP_FOR_BOTH = "You flip for both players."
    PLAYING = "At the table."

    # The lesson.
    LAY_A_CARD = "Take turns to lay a card."
    DOUBLE_NOW = "Two sevens make a double. Slap it!"
    FIRST_TAKES = "The first slap takes the pile."
    KEEP_FLIPPING = "Keep flipping, and watch."
    SANDWICH_NOW = "Five, two, five. A sandwich. Slap it!"
    ONLY_PATTERNS = "Only slap a pattern."
    HOLD_BACK = "Nothing here, so hold back."
    WRONG_SLAP = "A wrong slap costs a card."
    CHALLENGES = "A jack, queen, king or ace is a challenge."
    TWO_CHANCES = "A queen gives two chances to lay another."
    ONE_CHANCE = "One more chance."
    TURNED = "A jack turns the challenge around."
    CHALLENGER_TAKES = "No luck, so the challenger takes the pile."
    JACK_CHANCE = "A jack gives only one chance."
    READY = "You're ready. Good luck!"

    # Party night.
    NEXT_UP = "Next to the table!"
    FINAL = "It's the final!"
    TAKE_YOUR_SEATS = "Slap when you are ready."
    TWIST = "Here comes a twist!"
    NEW_PATTERN = "A new pattern!"
    FAST_ROUND = "It's a fast round!"
    SCRAMBLE = "Scramble! Close slaps share the pile."
    SLAP_OFF = "Sudden death! The quickest hand goes through."
    CHAMPION = "Give a big hand to tonight's champion!"
    THANKS = "Thank you all for playing!"
    CLOSEST_SLAP = "The closest slap of the night."

    # For someone who cannot see the screen.
    SLAP_TO_JOIN = "Slap to join."
    JOINED = "Welcome!"
    START_TO_PLAY = "Press start to play."
    ENTER_TO_PLAY = "Press enter to play."
    HOW_MENUS_WORK = "Flip to move. Slap to choose."
    ON_THE_PILE = "On the pile."
    ANOTHER_ROW = "Another option."

    @property
    def clip(self) -> Clip:
        return Clip(clip_name(self.value))


RANKS = ("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King")
SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
PICTURES = ("Baker", "Jester", "Guard", "Robber", "Queen", "Pharaoh")
COLOURS = ("Orange", "Blue", "Yellow", "Pink", "Green", "Purple", "White", "Brown")  # of the seats, from seat 1

# The titles, rows and values that are read aloud, as the English menus have them.
MENU_WORDS = (
    *("Quick game", "Your name", "Party night", "Kids", "Practice", "The ladder", "Leaderboard", "How to play"),
    *("Custom", "Play", "Back", "Done", "Quit", "Join", "Slap to join", "Leave", "Never mind", "Spell initials"),
    *("Paused", "Resume", "Resume it", "Resume the last match", "Start afresh", "End the match", "Yes, end it", "No"),
    *("Someone is leaving", "Replay the last slap", "Even match", "Snap", "Go again", "Rules", "CPU players"),
    *("Head starts", "Screen and sound", "Volume", "Sound", "Voice and sounds", "Read every card"),
    *("Advanced", "Drill", "Same for all", "Rematch", "Table drill", "Lobby", "Take a name"),
    *map(str, range(1, 11)),
)


def who(seat: int, name: str = "") -> Clip:
    """A player's name if it is one that the box offers, or a rat's. Anyone else is called by their seat's colour."""
    return recorded(name, "name") or colour(seat)


def colour(seat: int) -> Clip:
    return Clip(clip_name(COLOURS[seat - 1], "seat"))


def pattern_name(pattern: Pattern) -> Clip:
    return (pattern.built_in and recorded(pattern.title, "pattern")) or Say.HOUSE_RULE.clip


def card_name(card: Card, with_suit: bool = False, picture: bool = False) -> tuple[Clip, ...]:
    """A card's rank and perhaps its suit, or in a picture game its picture."""
    if picture:
        words = [PICTURES[card.rank // 2 - 1]]
    elif card == JOKER:
        words = ["Joker"]
    else:
        words = [RANKS[card.rank - 1]]
        if with_suit and card.suit:
            words.append(SUITS[card.suit])
    return tuple(Clip(clip_name(word, "card")) for word in words)


def recorded(words: str, group: str) -> Clip | None:
    """The clip of these words, if the group has one."""
    name = clip_name(words, group)
    return Clip(name) if name in lengths_ms() else None
