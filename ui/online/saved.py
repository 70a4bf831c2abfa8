"""What outlives a reload: a host's room, and a guest's ticket to each room they have joined."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from engine import Match
from engine.game import GAMES, load_game
from engine.options import write_rules
from engine.shallow import read_json
from engine.view_json import build, plain
from ui.online.audit import Ledger, Verdict
from ui.online.invitation import Invitation
from ui.online.messages import short_name
from ui.online.room import NICKNAMES, Room, Seat
from ui.online.wire import Crypto, Keys, new_keys

VERSION = 1
_TICKETS = "sobremesa.online.tickets"
_MOST_TICKETS = 12
_FAREWELLS = "sobremesa.online.farewells"
_AN_EVENING = 12 * 3600  # seconds


class Storage(Protocol):
    def read(self, key: str) -> str | None: ...

    def write(self, key: str, text: str) -> bool: ...

    def remove(self, key: str) -> None: ...


class Ticket(NamedTuple):
    keys: Keys
    name: str = ""
    epoch: int = 0
    ledger: Ledger = Ledger()
    verdict: Verdict = Verdict()


class Saved:
    """`trouble` is told "unsaved" or "unreadable", once each. Play goes on either way."""

    def __init__(
        self, storage: Storage, now: Callable[[], float], trouble: Callable[[str], object]
    ) -> None:
        self._storage = storage
        self._now = now
        self._trouble = trouble
        self._told: set[str] = set()

    def room(self, game: str) -> Room | None:
        room: Room | None = self._read(_room_key(game), Room, _check_room)
        return room

    async def open_room(self, game: str, name: str, crypto: Crypto) -> Room:
        """The saved room of that game, or a new one. Any other tab that runs it will stop."""
        room = self.room(game)
        if room is None:
            keys = await new_keys(crypto)
            rules = write_rules(load_game(game).read_rules(""))
            host = Seat(short_name(name) or NICKNAMES[0], keys.public)
            room = Room(keys, crypto.random(32).hex(), game, rules, (host,))
        elif not room.in_play and self._now() - room.epoch / 1000 > _AN_EVENING:
            # The link stays good, but last time's guests have to open it again.
            seats = (seat for seat in room.seats if seat.key not in room.guests)
            room = room._replace(seats=tuple(seats)).reopened()
        room = room._replace(epoch=self._claim(_room_key(game), room.epoch))
        self.write_room(room)
        return room

    def game_hosted_at(self, invitation: Invitation) -> str | None:
        rooms = filter(None, map(self.room, GAMES))
        return next((room.game for room in rooms if room.invitation == invitation), None)

    def write_room(self, room: Room) -> None:
        self._write(_room_key(room.game), room)

    def forget_room(self, game: str) -> None:
        self._storage.remove(_room_key(game))

    def farewells(self) -> dict[str, str]:
        """Of the closed rooms that no broker is known to have heard of, by room."""
        return dict(self._read(_FAREWELLS, tuple[tuple[str, ...], ...], _check_farewells) or ())

    def write_farewells(self, farewells: dict[str, str]) -> None:
        if farewells:
            self._write(_FAREWELLS, tuple(farewells.items()))
        else:
            self._storage.remove(_FAREWELLS)

    def room_is_taken(self, room: Room) -> bool:
        return self._epoch(_room_key(room.game)) > room.epoch

    async def open_ticket(self, invitation: Invitation, name: str, crypto: Crypto) -> Ticket:
        """The same key as last time, and so the same seat. Any other tab that has it will stop."""
        key = _ticket_key(invitation.room)
        fresh = Ticket(await new_keys(crypto), short_name(name))
        ticket: Ticket = self._read(key, Ticket) or fresh
        ticket = ticket._replace(
            name=fresh.name or ticket.name, epoch=self._claim(key, ticket.epoch)
        )
        self.write_ticket(invitation, ticket)
        rooms = [
            room for room in self._read(_TICKETS, tuple[str, ...]) or () if room != invitation.room
        ]
        rooms.append(invitation.room)
        for room in rooms[:-_MOST_TICKETS]:
            self._storage.remove(_ticket_key(room))
            self._storage.remove(f"{_ticket_key(room)}.tab")
        self._write(_TICKETS, tuple(rooms[-_MOST_TICKETS:]))
        return ticket

    def write_ticket(self, invitation: Invitation, ticket: Ticket) -> None:
        self._write(_ticket_key(invitation.room), ticket)

    def ticket_is_taken(self, invitation: Invitation, ticket: Ticket) -> bool:
        return self._epoch(_ticket_key(invitation.room)) > ticket.epoch

    def _epoch(self, key: str) -> int:
        return self._read(f"{key}.tab", int) or 0

    def _claim(self, key: str, last: int) -> int:
        """The time keeps epochs growing if storage is full, and storage if the time is set back."""
        epoch = max(last + 1, self._epoch(key) + 1, int(self._now() * 1000))
        self._write(f"{key}.tab", epoch)
        return epoch

    def _write(self, key: str, value: object) -> None:
        if not self._storage.write(key, json.dumps({"version": VERSION, "value": plain(value)})):
            self._report("unsaved")

    def _read(self, key: str, shape: Any, check: Callable[[Any], None] = lambda _: None) -> Any:
        text = self._storage.read(key)
        if text is None:
            return None
        try:
            stored = read_json(text)
            if not isinstance(stored, dict) or stored.get("version") != VERSION:
                raise ValueError("this is not a save of this version")
            value = build(shape, stored.get("value"))
            check(value)
        except ValueError:
            self._storage.write(f"{key}.unreadable", text)
            self._report("unreadable")
            return None
        return value

    def _report(self, trouble: str) -> None:
        if trouble not in self._told:
            self._told.add(trouble)
            self._trouble(trouble)


def _check_room(room: Room) -> None:
    load_game(room.game).read_rules(room.rules)
    if not room.invitation or not room.number_of(room.keys.public):
        raise ValueError("the host has no seat")
    if room.phase == "match":
        Match.from_text(room.record)


def _check_farewells(farewells: tuple[tuple[str, ...], ...]) -> None:
    for room, farewell in farewells:
        bytes.fromhex(room)
        bytes.fromhex(farewell)


def _room_key(game: str) -> str:
    return f"sobremesa.online.room.{game}"


def _ticket_key(room: str) -> str:
    return f"sobremesa.online.ticket.{room}"
