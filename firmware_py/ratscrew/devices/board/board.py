"""The timing board as an input: samples into edges, and outages into gaps."""

from collections import deque
from collections.abc import Callable, Mapping, Set
from functools import partial

from ratscrew.clock import MS, SECOND, US, Clock
from ratscrew.devices.board.ports import FoundPorts, NoBoard, Port, in_background, open_ports
from ratscrew.devices.board.session import GREETING_NS, Sample, Session, SessionEnd
from ratscrew.devices.board.trouble import Trouble, lost, refused
from ratscrew.errors import RatscrewError
from ratscrew.inputs.signals import SENSOR, START, Button, Edge, Gap, Report, Role, Timing
from ratscrew.pico import layout

RESOLUTION_NS = 20 * US  # the samples are 1 µs apart, but the input filters differ by up to this
SEARCH_EVERY_NS = SECOND // 4
HICCUP_NS = SECOND // 4  # an outage that mends itself this soon is only a gap
NOISY_OVERRUNS = 3  # within NOISY_NS, these mean a faulty line
NOISY_NS = 5 * SECOND

WIRING: Mapping[Button, int] = {
    **{Button(Role.SLAP, seat): pin for seat, pin in enumerate(layout.SLAP, 1)},
    **{Button(Role.FLIP, seat): pin for seat, pin in enumerate(layout.FLIP, 1)},
    START: layout.START,
    SENSOR: layout.SENSOR,
}
_WIRED_BITS = sum(1 << pin for pin in WIRING.values())
_HICCUPS = (SessionEnd.OVERRUN, SessionEnd.INTERRUPTED)


def open_board(port: str | None, clock: Clock, wait: bool = False) -> "Board":
    """The board on this port, or on whichever Pico answers. Raises RatscrewError, within 5 s, if there is none.

    With `wait` it does not raise: the board reports the trouble until it is plugged in, as it would in mid-play.
    """
    board = Board(partial(open_ports, port), clock)
    board.connect(wait)
    return board


class Board:
    """Wire each button between its pin (`ratscrew.pico.layout`) and ground.

    board = open_board(None, clock)
    report = board.poll()
    board.light({1, 3})
    """

    wiring = WIRING

    def __init__(
        self,
        find: Callable[[], FoundPorts],
        clock: Clock,
        background: Callable[[Callable[[], None]], None] = in_background,
    ) -> None:
        self.port = ""
        self.timing = Timing("board", RESOLUTION_NS)
        self._find, self._clock, self._background = find, clock, background
        self._session: Session | None = None  # the one whose samples count
        self._greetings: list[Session] = []  # those that may become it
        self._found: deque[FoundPorts] = deque()  # from the background
        self._closing: list[Port] = []  # in the background
        self._search_ns: int | None = 0  # when to look for ports again; None while looking
        self._closed = False
        self._lamps = 0
        self._closed_bits = 0
        self._edges: list[Edge] = []
        self._gaps: list[Gap] = []
        self._watermark_ns: int | None = None
        self._broken = True  # something is missing since the watermark
        self._trouble: Trouble | None = None
        self._tell_ns = 0  # the trouble is kept quiet until then
        self._overruns_ns: deque[int] = deque(maxlen=NOISY_OVERRUNS)

    def connect(self, wait: bool = False) -> None:
        """Begin the first session. If there is none, raise, or with `wait` leave `poll` to look for it."""
        found = self._find()
        self._greetings = [Session(port, self._clock) for port in found.ports]
        refusals = list(map(refused, found.refusals))
        retry_until_ns = self._clock.now_ns() + GREETING_NS
        try:
            while self._greetings and self._watermark_ns is None:
                for session in self._greet():
                    assert session.ending is not None
                    if session.ending in _HICCUPS and self._clock.now_ns() < retry_until_ns:
                        self._after(session)
                        continue
                    refusals.append(lost(session.ending, session.port.name))
                    session.port.close()
                self._clock.sleep(MS)
        except BaseException:
            self.close()
            raise
        if self._watermark_ns is None:
            *others, last = refusals or [refused(NoBoard())]
            error = RatscrewError(" ".join([*(str(each.error) for each in others), last.error.cause]), last.error.mend)
            if not wait:
                raise error
            self._trouble, self._watermark_ns = Trouble(error, last.plain), self._clock.now_ns()
        self._overruns_ns.clear()

    def poll(self) -> Report:
        if self._session is not None:
            self._follow(self._session, self._session.poll())
        elif not self._closed:
            self._reconnect()
        assert self._watermark_ns is not None, "connect first"
        trouble = (
            self._trouble.words if self._trouble and self._broken and self._clock.now_ns() >= self._tell_ns else ""
        )
        report = Report(self._edges, self._watermark_ns, self._gaps, trouble)
        self._edges, self._gaps = [], []
        return report

    def light(self, seats: Set[int]) -> None:
        self._lamps = sum(1 << index for index in range(len(layout.LAMP)) if index + 1 in seats)
        if self._session is not None:
            self._session.light(self._lamps)

    def close(self) -> None:
        self._closed = True
        for session in [*self._greetings, *([self._session] if self._session else [])]:
            session.leave()
            session.port.close()
        self._session, self._greetings = None, []
        self._discard_found()

    def _swamped(self) -> bool:
        """The board then counts as away, so that the game pauses instead of running one moment again and again."""
        overruns_ns = self._overruns_ns
        return len(overruns_ns) == NOISY_OVERRUNS and self._clock.now_ns() - overruns_ns[0] < NOISY_NS

    def _follow(self, session: Session, samples: list[Sample]) -> None:
        if self._watermark_ns is None or not self._swamped():
            for sample in samples:
                self._take(sample)
        if samples and session.timeline:
            error_ns = -(-session.timeline.error_ns // (10 * US)) * 10 * US
            if error_ns != self.timing.clock_error_ns:
                self.timing = self.timing._replace(clock_error_ns=error_ns)
        if session.ending:
            if not self._broken:
                self._tell_ns = self._clock.now_ns() + (HICCUP_NS if session.ending in _HICCUPS else 0)
            self._session, self._broken = None, True
            self._trouble = lost(session.ending, session.port.name)
            self._after(session)

    def _take(self, sample: Sample) -> None:
        at_ns, mark_ns = sample.at_ns, self._watermark_ns
        if mark_ns is not None and at_ns <= mark_ns:
            return  # a new session's clock may start a hair behind the old one's
        closed_bits = ~sample.levels & _WIRED_BITS
        changed_bits = closed_bits ^ self._closed_bits
        reread = self._broken or not sample.follows_on
        if reread:
            changed_bits |= closed_bits
            if mark_ns is not None:
                self._gaps.append(Gap(mark_ns, at_ns + US))  # over this sample too: its edges have no sure time
        if changed_bits:
            for button, pin in WIRING.items():
                if changed_bits >> pin & 1:
                    self._edges.append(Edge(button, bool(closed_bits >> pin & 1), at_ns, reread))
        self._closed_bits, self._watermark_ns, self._broken = closed_bits, at_ns, False

    def _greet(self) -> list[Session]:
        """Go on with every handshake, and adopt the first board that is ready. Returns those that failed."""
        failed = []
        for session in list(self._greetings):
            session.light(self._lamps)
            samples = session.poll()
            if samples:
                for other in self._greetings:
                    if other is not session:
                        other.leave()
                        self._let_go(other.port)
                self._session, self._greetings, self.port = session, [], session.port.name
                self._follow(session, samples)
                break
            if session.ending:
                self._greetings.remove(session)
                failed.append(session)
        return failed

    def _reconnect(self) -> None:
        for session in self._greet():
            if session.ending and (self.port in ("", session.port.name) or session.ending is SessionEnd.OTHER_VERSION):
                self._trouble = lost(session.ending, session.port.name)
            self._after(session)
        if self._session is not None:
            return
        if self._found:
            found = self._found.popleft()
            self._greetings += [Session(port, self._clock) for port in found.ports]
            if found.refusals and not found.ports and not isinstance(found.refusals[0], NoBoard):
                self._trouble = refused(found.refusals[0])
            self._search_ns = self._clock.now_ns() + SEARCH_EVERY_NS
        elif self._greetings or self._closing:
            return  # a search would find our own ports in use
        elif self._search_ns is not None and self._clock.now_ns() >= self._search_ns:
            self._search_ns = None
            self._background(self._search)

    def _after(self, ended: Session) -> None:
        """Greet the board again if its port still works, or else let the port go."""
        if ended.ending is SessionEnd.OVERRUN:
            self._overruns_ns.append(self._clock.now_ns())
        if self._session is None and ended.ending in (*_HICCUPS, SessionEnd.RESTARTED, SessionEnd.STOPPED):
            self._greetings.append(Session(ended.port, self._clock))
        else:
            self._let_go(ended.port)

    def _let_go(self, port: Port) -> None:
        def close() -> None:
            port.close()
            self._closing.remove(port)

        self._closing.append(port)
        self._background(close)

    def _search(self) -> None:
        self._found.append(self._find())
        if self._closed:
            self._discard_found()

    def _discard_found(self) -> None:
        try:
            while True:
                for port in self._found.popleft().ports:
                    port.close()
        except IndexError:
            return
