"""A room as its host saves it, and every change that can be made to one."""

from typing import NamedTuple

from engine.game import load_game
from ui.online.invitation import Invitation, secret_of
from ui.online.messages import Ending
from ui.online.seed import pledge_of
from ui.online.wire import Keys

STAND_IN = "normal"
# People go by an animal of the country until they type a name.
NICKNAMES = ("Hornero", "Carpincho", "Puma", "Tero", "Guanaco", "Ñandú", "Yaguareté")
_MOST_REMOVED = 100


class Seat(NamedTuple):
    name: str
    key: str = ""  # a person's public key
    bot: str = ""
    stand_in: bool = False
    shuffles: bool = False  # gives a word in this round
    pledge: str = ""
    word: str = ""


class Room(NamedTuple):
    keys: Keys
    farewell: str
    game: str
    rules: str
    seats: tuple[Seat, ...]
    epoch: int = 0
    phase: str = "room"  # then "shuffle", then "match"
    round: int = 0
    record: str = ""  # of the match of this round
    ending: Ending | None = None  # of the last match won, for a guest who slept through it
    removed: tuple[str, ...] = ()

    @property
    def invitation(self) -> Invitation:
        return Invitation(secret_of(bytes.fromhex(self.farewell)), bytes.fromhex(self.keys.public))

    @property
    def guests(self) -> list[str]:
        return [seat.key for seat in self.seats if seat.key not in ("", self.keys.public)]

    @property
    def has_space(self) -> bool:
        return len(self.seats) < load_game(self.game).players[-1]

    @property
    def in_play(self) -> bool:
        return self.phase == "match" and not (self.ending and self.ending.round == self.round)

    @property
    def pledged(self) -> bool:
        return all(seat.pledge for seat in self.seats if seat.shuffles)

    def awaits(self, seat: Seat) -> bool:
        """Whether the shuffle is held up by this seat."""
        given = seat.word if self.pledged else seat.pledge
        return self.phase == "shuffle" and seat.shuffles and not given

    def number_of(self, key: str) -> int:
        """Someone's seat, or 0."""
        return next((n for n, seat in enumerate(self.seats, 1) if seat.key == key), 0)

    def with_seat(self, number: int, seat: Seat) -> "Room":
        return self._replace(seats=(*self.seats[: number - 1], seat, *self.seats[number:]))

    def without_seat(self, number: int) -> "Room":
        return self._replace(seats=(*self.seats[: number - 1], *self.seats[number:]))

    def with_name(self, number: int, name: str) -> "Room":
        """With no name, the seat goes by a nickname."""
        seat = self.seats[number - 1]
        name = name or (seat.name if seat.name in NICKNAMES else self.free_nickname())
        return self.with_seat(number, seat._replace(name=name))

    def with_swapped(self, first: int, second: int) -> "Room":
        one, other = self.seats[first - 1], self.seats[second - 1]
        return self.with_seat(first, other).with_seat(second, one)

    def with_guest(self, key: str, name: str) -> "Room":
        """Unchanged if people fill the table. A bot gives up its seat to a person."""
        seat = Seat(name or self.free_nickname(), key)
        if self.has_space:
            return self._replace(seats=(*self.seats, seat))
        bots = [number for number, taken in enumerate(self.seats, 1) if taken.bot]
        return self.with_seat(bots[-1], seat) if bots else self

    def with_removed(self, number: int) -> "Room":
        """Once the cards are dealt a seat cannot go, so a bot keeps it."""
        seat = self.seats[number - 1]
        removed = (*self.removed, seat.key)[-_MOST_REMOVED:] if seat.key else self.removed
        room = self._replace(removed=removed)
        if self.phase == "match":
            return room.with_seat(number, seat._replace(key="", bot=STAND_IN, stand_in=False))
        return room.without_seat(number).reopened()

    def reopened(self) -> "Room":
        """Between matches, with the same people and bots."""
        seats = tuple(Seat(s.name if s.key else "", s.key, s.bot) for s in self.seats)
        return self._replace(seats=seats, phase="room", record="")

    def with_shuffle(self, word: str, guests: list[str]) -> "Room":
        """A new round, whose seed will come from the host's word and those guests'."""
        seats = tuple(
            Seat(seat.name, seat.key, shuffles=True, pledge=pledge_of(word), word=word)
            if seat.key == self.keys.public
            else seat._replace(shuffles=seat.key in guests)
            for seat in self.reopened().seats
        )
        return self._replace(seats=seats, phase="shuffle", round=self.round + 1, record="")

    def with_contribution(self, number: int, pledge: str, word: str) -> "Room":
        """A seat's first pledge stands, and only the word that was pledged is taken."""
        seat = self.seats[number - 1]
        if not self.awaits(seat):
            return self
        if not seat.pledge:
            return self.with_seat(number, seat._replace(pledge=pledge))
        if pledge_of(word) == seat.pledge:
            return self.with_seat(number, seat._replace(word=word))
        return self

    def free_nickname(self) -> str:
        return next(name for name in NICKNAMES if all(seat.name != name for seat in self.seats))
