"""The host's side: it seats guests, runs the shuffle and the match, and tells each their view."""

from collections.abc import Callable
from itertools import count

from engine import IllegalMove, Match
from ui.online.caller import Caller
from ui.online.farewells import Farewells
from ui.online.host_session import HostSession
from ui.online.invitation import OtherVersion
from ui.online.line import Line
from ui.online.messages import (
    Ending,
    Hello,
    Player,
    Said,
    Stamp,
    State,
    Table,
    read_hello,
    short_name,
    write_state,
)
from ui.online.room import STAND_IN, Room
from ui.online.saved import Saved
from ui.online.seed import seed_of
from ui.online.wire import Means, Wire

PATIENCE = 10.0  # seconds that the table waits for someone who is away
THINKING = 45.0  # and for someone who is connected
_MOST_STRANGERS = 16
_BETWEEN_PHRASES = 1.0


class Host:
    """Call `tick` about twice a second. Every change is saved before anyone hears of it."""

    def __init__(
        self,
        room: Room,
        saved: Saved,
        means: Means,
        keep: Callable[[str, int], object],
        pace: Callable[[], str] = lambda: "normal",
    ) -> None:
        self.room = room
        self.session: HostSession | None = None
        self.status = "seated"  # then "elsewhere", "ended" or "left"
        self.listeners: list[Callable[[], object]] = []
        self._saved = saved
        self._means = means
        self._keep = keep
        self._pace = pace
        self._callers: dict[str, Caller] = {}
        self._said: dict[str, tuple[Said, float]] = {}
        self._phrase_numbers = count(room.epoch)
        self._waiting_since = means.clock()
        self._wire = Wire(room.invitation, room.keys, means, self._receive)
        self._farewells = Farewells(saved, means)
        if room.phase == "match":
            self._open(Match.from_text(room.record))
            if not room.in_play:  # The page may have closed before the history had it.
                keep(room.record, room.number_of(room.keys.public))

    @property
    def table(self) -> Table:
        return self._table_for(self.room.keys.public)

    @property
    def overdue(self) -> bool:
        """Whether the table has waited long enough for the host to go on without someone."""
        turn = self.session.match.turn if self.session else None
        thinking = turn and self._is_present(self.room.seats[turn - 1].key)
        return self._means.clock() - self._waiting_since >= (THINKING if thinking else PATIENCE)

    @property
    def farewell_unheard(self) -> bool:
        """Whether the table is closed, but no broker has word of that for the guests."""
        return self.room.invitation.room in self._farewells.unheard

    def without_result(self) -> list[str]:
        """The names of the guests who are not known to have the last finished match."""
        room, ending = self.room, self.room.ending
        if not ending or room.in_play:
            return []

        def lacks_it(key: str) -> bool:
            hello = self._caller(key).hello
            if not hello:
                return True
            # Between matches, some may be new to the table.
            played = room.phase == "match" or hello.round == ending.round
            return played and hello.checked < ending.round

        return [seat.name for seat in room.seats if seat.key in room.guests and lacks_it(seat.key)]

    def at_the_door(self) -> dict[str, str]:
        """The keys and names of those who are knocking and have no seat."""
        return {
            key: hello.name
            for key, caller in self._callers.items()
            if (hello := caller.current_hello) and self._status_of(key) in ("full", "playing")
        }

    def change(self, room: Room) -> None:
        if self._superseded():
            return
        before, self.room = self.room, room
        if (before.phase, before.round) != (room.phase, room.round):
            self._waiting_since = self._means.clock()
            self._close_session()
        if room.phase == "shuffle" and not any(map(room.awaits, room.seats)):
            self._deal()
        self._saved.write_room(self.room)
        self._place_bots()
        self.tick()

    def shuffle(self, waiting: bool = True) -> None:
        """Starts a match. Unless `waiting`, a guest who holds up the shuffle is left out of it."""
        if waiting:
            room = self._reopened()
            guests = room.guests
        else:
            room = self.room
            guests = [seat.key for seat in room.seats if seat.shuffles and not room.awaits(seat)]
        if self.room.guests and not room.guests:
            self.change(room)  # They have all gone home.
        else:
            self.change(room.with_shuffle(self._means.crypto.random(32).hex(), guests))

    def reopen(self) -> None:
        self.change(self._reopened())

    def stand_in(self, number: int) -> None:
        seat = self.room.seats[number - 1]
        self.change(self.room.with_seat(number, seat._replace(stand_in=True)))

    def give_seat(self, number: int, key: str) -> None:
        """For someone who comes back on another phone or browser."""
        if not self.room.number_of(key):
            seat = self.room.seats[number - 1]._replace(key=key, bot="", stand_in=False)
            self.change(self.room.with_removed(number).with_seat(number, seat))

    def rename(self, name: str) -> None:
        room = self.room
        if room.phase == "room":
            self.change(room.with_name(room.number_of(room.keys.public), short_name(name)))

    def say(self, phrase: str) -> None:
        self._note_phrase(self.room.keys.public, phrase)
        self.tick()

    def end(self) -> None:
        if not self._superseded():
            self._farewells.add(self.room)
            self._saved.forget_room(self.room.game)
            self.stop("ended")
            self.tick()

    def leave(self) -> None:
        """Between matches the room is reopened, unless a guest is still reading the final score."""
        room = self.room
        being_read = room.phase == "match" and any(map(self._is_present, room.guests))
        if not (room.in_play or being_read):
            self.reopen()
        self.stop()

    def stop(self, status: str = "left") -> None:
        self.status = status
        self._close_session()
        self._notify()

    def tick(self) -> None:
        self._farewells.tick()
        if self.status == "ended":
            self._notify()
        if self._superseded():
            return
        for key in dict.fromkeys([*self.room.guests, *self._callers]):
            self._tell(key)
        self._notify()

    def _notify(self) -> None:
        for listener in self.listeners[:]:
            listener()

    def _superseded(self) -> bool:
        """The tab that opened the room last is the one that runs it."""
        if self.status == "seated" and self._saved.room_is_taken(self.room):
            self.stop("elsewhere")
        return self.status != "seated"

    def _reopened(self) -> Room:
        """Whoever went home during or after the last match gives up their seat."""
        room = self.room.reopened()
        gone = [key for key, caller in self._callers.items() if caller.left]
        return room._replace(seats=tuple(seat for seat in room.seats if seat.key not in gone))

    def _deal(self) -> None:
        seats = self.room.seats
        match = Match.new(
            self.room.game,
            len(seats),
            rules=self.room.rules,
            names=[seat.name for seat in seats],
            bots=[seat.bot for seat in seats],
            seed=seed_of(seat.word for seat in seats),
        )
        self.room = self.room._replace(phase="match", record=match.to_text())
        self._open(match)

    def _open(self, match: Match) -> None:
        seat = self.room.number_of(self.room.keys.public)
        spawn = self._means.spawn
        self.session = HostSession(match, seat, self._pace, spawn, self._moved, self._wire.flush)
        self._place_bots()
        self.session.resume()

    def _close_session(self) -> None:
        if self.session:
            self.session.close()
            self.session = None

    def _place_bots(self) -> None:
        if self.session:
            self.session.bots[:] = [STAND_IN if s.stand_in else s.bot for s in self.room.seats]
            self.session.wake_bots()

    def _moved(self, match: Match) -> None:
        self._waiting_since = self._means.clock()
        room = self.room._replace(record=match.to_text())
        if match.winner:
            words = tuple(seat.word for seat in room.seats)
            room = room._replace(ending=Ending(room.round, words, room.record))
        self.change(room)
        if match.winner and self.status == "seated":
            self._keep(room.record, room.number_of(room.keys.public))

    async def _receive(self, key: str, data: bytes) -> None:
        if self._superseded() or key == self.room.keys.public:
            return
        caller = self._caller(key)
        line = caller.line
        try:
            hello = read_hello(data)
        except OtherVersion:
            # Any state will do: all that they can read of it is our version.
            self._wire.send(key, write_state(State(line.next_stamp(), line.heard)))
            return
        except ValueError:
            return
        was_present = caller.present
        if not line.take(hello.stamp):
            return
        # Only a hello that answers this page is known not to be an old one played again.
        if hello.heard.epoch == self.room.epoch:
            before, caller.hello = caller.hello, hello
            if before and before.stamp.epoch == hello.stamp.epoch and before.said != hello.said:
                self._note_phrase(key, hello.said.phrase)
            named = bool(hello.name or (before and before.name))
            self._act_on(key, hello, returned=not was_present, named=named)
        self._tell(key, answering=True)
        self.tick()

    def _act_on(self, key: str, hello: Hello, returned: bool, named: bool) -> None:
        """`named` is for a guest who has a name, or has just rubbed it out."""
        room = self.room
        if room.phase == "room" and self._status_of(key) == "full" and not hello.leaving:
            room = room.with_guest(key, hello.name)
        number = room.number_of(key)
        if not number:
            return
        seat = room.seats[number - 1]
        if room.phase == "room" and hello.leaving:
            room = room.without_seat(number)
        elif room.phase == "room" and named:
            room = room.with_name(number, hello.name)
        elif seat.stand_in and (returned or hello.back):
            room = room.with_seat(number, seat._replace(stand_in=False))
            self._waiting_since = self._means.clock()
        elif hello.round == room.round:
            room = room.with_contribution(number, hello.pledge, hello.word)
        if room != self.room:
            self.change(room)
        if self.session and hello.action and hello.round == self.room.round:
            try:
                self.session.play(number, hello.action, hello.move)
            except IllegalMove:
                return  # An honest page checks its move against its view before sending it.

    def _note_phrase(self, key: str, phrase: str) -> None:
        now = self._means.clock()
        too_soon = key in self._said and now - self._said[key][1] < _BETWEEN_PHRASES
        if self.room.number_of(key) and not too_soon:
            self._said[key] = Said(next(self._phrase_numbers), phrase), now

    def _caller(self, key: str) -> Caller:
        if key not in self._callers:
            strangers = [other for other in self._callers if not self.room.number_of(other)]
            for other in strangers[:-_MOST_STRANGERS]:
                del self._callers[other]
                self._said.pop(other, None)
            self._callers[key] = Caller(Line(self.room.epoch, self._means.clock))
        return self._callers[key]

    def _is_present(self, key: str) -> bool:
        return key in self._callers and self._callers[key].present

    def _status_of(self, key: str) -> str:
        if self.room.number_of(key):
            return "seated"
        if key in self.room.removed:
            return "removed"
        return "full" if self.room.phase == "room" else "playing"

    def _table_for(self, key: str) -> Table:
        room, host = self.room, self.room.keys.public
        players = tuple(
            Player(
                seat.name,
                seat.bot,
                host=seat.key == host,
                present=seat.key in ("", host) or self._is_present(seat.key),
                stand_in=seat.stand_in,
                awaited=room.awaits(seat),
                pledge=seat.pledge,
                said=self._said.get(seat.key, (Said(),))[0],
            )
            for seat in room.seats
        )
        table = Table(room.game, room.rules, room.phase, room.round, players, room.number_of(key))
        table = table._replace(pledged=room.phase != "room" and room.pledged)
        if not self.session:
            return table
        return table._replace(seed_hash=self.session.seed_hash, move=len(self.session.match.moves))

    def _tell(self, key: str, answering: bool = False) -> None:
        caller, room = self._caller(key), self.room
        hello, seat = caller.current_hello, room.number_of(key)
        # What to send depends on what the guest has, so until they say, they are only hailed.
        state, view = State(Stamp(), Stamp(), self._status_of(key) if hello else "knock"), None
        if hello and seat:
            owed = room.ending and hello.checked < room.ending.round == hello.round
            state = state._replace(table=self._table_for(key), ending=room.ending if owed else None)
        if (hello or seat or answering) and (stamped := caller.stamped(state, answering)):
            match = self.session.match if self.session and seat else None
            if match and hello and (hello.round, hello.move) != (room.round, len(match.moves)):
                view = match.view(seat)
            self._wire.send(key, write_state(stamped, view))
