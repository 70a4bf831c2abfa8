"""A member is one person in a room, with all that a screen reads and all that it may ask for."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from engine.view import View
from ui.features.online.protocol import entries as e
from ui.features.online.protocol.door import Door
from ui.features.online.protocol.entries import Change, Move, Signed, compact, new_entry, read_entry
from ui.features.online.protocol.log import Log, apply_at_once
from ui.features.online.protocol.participant import Participant
from ui.features.online.protocol.platform import Platform
from ui.features.online.protocol.results import with_result
from ui.features.online.protocol.room import AN_EVENING, Person, Room, short_name
from ui.features.online.protocol.session import RoomSession, sight_of
from ui.features.online.protocol.state import State, state_of
from ui.features.online.protocol.ticket import SavedRoom, Ticket
from ui.features.online.protocol.waiting import THINKING, Wait, wait_in
from ui.features.online.protocol.wire import Wire

TICK = 0.25  # `tick` is to be called this often, in seconds.

# A page is "looking" while it has no log: it has only just come, or a match's players are asleep.
Standing = Literal["looking", "in", "knocking", "full", "removed", "closed", "outdated"]


class Member:
    def __init__(self, saved: SavedRoom, wire: Wire, platform: Platform) -> None:
        self.invitation, self.key = saved.invitation, saved.ticket.keys.public
        self.door = Door(saved.invitation, wire, platform)
        self.state: State | None = None  # It shows the player's own changes before they count.
        self.session: RoomSession | None = None  # It is None until a match's first deal.
        self.listeners: list[Callable[[], object]] = []
        self._participant = Participant(saved, wire, platform, self._follow)
        self.peers = self._participant.peers
        self._ticket, self._written = saved.ticket, Ticket(saved.ticket.keys, number=-1)
        self._wire, self._platform = wire, platform
        self._name = self._picture = ""
        self._moved = self._stirred = platform.clock()
        self._basis: object = None
        self._session_key: object = None
        self._progress: object = None
        self._at_the_door = False

    @classmethod
    async def open(cls, saved: SavedRoom, name: str, picture: str, platform: Platform) -> "Member":
        invitation, ticket = saved.invitation, saved.ticket
        cipher = await platform.crypto.cipher(invitation.secret, invitation.host_key, b"room")
        wire = Wire(invitation, ticket.keys, cipher, platform)
        member = cls(saved, wire, platform)
        member._name, member._picture = short_name(name), picture
        participant = member._participant
        participant.replica.spoiled, participant.stopped = ticket.spoiled, ticket.closed
        with suppress(ValueError, IndexError):  # With no log to read, another page will send one.
            participant.replica.log = await Log.read(saved.log, platform.crypto, platform.storage)
            participant.replica.pending = [read_entry(Signed(text, "")) for text in ticket.pending]
        member._follow()
        wire.listen("table", participant.hear)
        wire.listen(member.key, participant.hear)
        wire.listen("card", member._hear_card)
        return member

    # A screen reads these.

    @property
    def room(self) -> Room | None:
        """Returns the room by the log, or else by its card."""
        return self.state.room if self.state else self.door.card.room if self.door.card else None

    @property
    def held(self) -> State | None:
        """Returns the state by the entries that count."""
        return self._participant.replica.log.state if self._participant.replica.log else None

    @property
    def standing(self) -> Standing:
        room = self.room
        if self._ticket.closed:
            return "closed"
        if self._participant.outdated:
            return "outdated"
        if room and self.key in room.removed:
            return "removed"
        if not self.state:
            return "looking"
        person = self.state.room.person(self.key)
        return "full" if not person else "knocking" if person.knocking else "in"

    @property
    def connected(self) -> bool:
        return self._wire.connected

    @property
    def move_waits(self) -> bool:
        """Returns whether a move made here, or a card drawn, is still on its way."""
        lacks_card = self.state and self._participant.keyring.lacking(self.state)
        return self._participant.replica.has_pending_move or bool(lacks_card)

    def wait(self) -> Wait | None:
        # A page that has just woken, or is catching up, knows of no delay.
        lasted = min(self._platform.clock() - self._moved, self.peers.listened)
        return wait_in(self.state, self.peers, self.move_waits, lasted) if self.state else None

    def said(self, key: str) -> tuple[int, str]:
        """Returns someone's latest phrase, with a number that is new each time that they speak."""
        status = self.peers.status(key)
        return (
            self._participant.outbox.said if key == self.key else status.said if status else (0, "")
        )

    def wants_rematch(self, key: str) -> bool:
        status = self.peers.status(key)
        return self._participant.outbox.again if key == self.key else bool(status and status.again)

    # A screen asks for these.

    def propose(self, change: Change | Move) -> bool:
        """Shows the change at once, and has it logged. Returns False if it cannot be made."""
        if self._ticket.closed or not self._allows(change):
            return False
        self._participant.replica.pending.append(
            new_entry(self.key, self._participant.next_number(), change)
        )
        self._participant.wake()
        self._follow()
        return True

    def go_on(self) -> None:
        """Takes the way out of `wait`: a bot for whoever is away, a new deal, or both."""
        wait, state = self.wait(), self.state
        if wait and state:
            if wait.redeal and state.hand:
                self.propose(e.Misdeal(state.hand.pack.name))
            for key in wait.people:
                self.propose(e.Cover(state.room.seat_of(key)))

    def introduce(self, name: str, picture: str) -> None:
        self._name, self._picture = short_name(name), picture
        self._join()

    def say(self, phrase: str) -> None:
        self._participant.outbox.said = self._participant.next_number(), phrase
        self.stir()

    def ask_for_rematch(self) -> None:
        self._participant.outbox.again = True
        self.stir()

    def stir(self) -> None:
        """The player has touched the page, so they are there and take their seat back."""
        self._stirred = self._platform.clock()
        if self.peers.presence == "idle":
            self.peers.presence = "here"
        self._participant.wake()

    def show(self, visible: bool) -> None:
        """A page that is hidden says goodbye, but helps the others for as long as it runs."""
        self.peers.presence = "here" if visible else "hidden"
        self.stir()
        self._go_to_the_door()  # A hidden page may be frozen before its next tick.

    async def leave(self) -> None:
        """Returns once the goodbye is with the network."""
        self.peers.presence = "left"
        await self._mind_the_door()
        async with self._participant.lock:
            if not self._participant.stopped:
                await self._participant.step()
            self.stop()

    def stop(self) -> None:
        """Falls silent and writes nothing more, as when a newer tab has taken the room."""
        self._participant.stopped, self._at_the_door = True, True
        self.listeners.clear()

    def close_room(self) -> None:
        """Only the owner can. It is done once `door.delivered`."""
        if self.door.closes(self._ticket.farewell):
            self._close(self._ticket.farewell)

    def tick(self) -> None:
        now, peers = self._platform.clock(), self.peers
        peers.tick(self.connected)
        state = self.state
        awaited = state and state.turn == state.room.seat_of(self.key) and not self.move_waits
        if (
            awaited
            and peers.presence == "here"
            and now - max(self._moved, self._stirred) > THINKING
        ):
            peers.presence = "idle"
        self._participant.wake()
        self._go_to_the_door()

    def _go_to_the_door(self) -> None:
        if not self._at_the_door:
            self._at_the_door = True
            self._platform.spawn(self._mind_the_door())

    def _allows(self, change: Change | Move) -> bool:
        with suppress(ValueError):
            if self.state:
                apply_at_once(self.state, new_entry(self.key, self._participant.number + 1, change))
                return True
        return False

    def _join(self) -> None:
        room, pending = self.state and self.state.room, self._participant.replica.pending
        if not room:
            return
        person = room.person(self.key)
        name = room.free_name(self.key, self._name or (person.name if person else ""))
        stale = self._platform.now() - room.time > AN_EVENING + 1
        stale &= not any(isinstance(entry.body, e.Join) for entry in pending)
        if stale or not person or (person.name, person.picture) != (name, self._picture):
            self.propose(e.Join(self._name, self._picture))

    async def _hear_card(self, sender: str, data: bytes) -> None:
        with suppress(ValueError):
            self.door.hear(data, not self.room or self.room.trusts(sender))
        card = self.door.card
        if card and card.farewell and not self._participant.stopped:
            self._close(card.farewell)
        self._notify()

    async def _mind_the_door(self) -> None:
        """Starts from the card if nobody awake is as far on, and keeps the card up to date."""
        participant, peers, closed = self._participant, self.peers, self._ticket.closed
        async with participant.lock:
            if participant.stopped and not closed:
                return
            log = participant.replica.log
            others = peers.others(log.state.room if log else None).values()
            hears_nobody = not any(status.rank for status in others)
            by_itself = peers.sure and hears_nobody
            # Until a match's end counts, this page's own card outranks its log.
            is_idle = log and not (log.state.room.in_play or log.tip.room.in_play)
            between_matches = peers.sure and peers.leading and is_idle
            may_start = (by_itself or between_matches) and not (
                closed or participant.replica.ahead()
            )
            if may_start and (room := self.door.room_to_start_from(bool(log))):
                with suppress(ValueError):
                    participant.replica.adopt(Log(state_of(room), self._platform.storage))
            speaks = closed or by_itself or (peers.has_listened and peers.leading)
            # Neither a new room's first card nor a page that is going can wait to be sure.
            is_urgent = not peers.visible if self.door.card else self.key == self._owner
            if speaks or (is_urgent and hears_nobody and self.connected):
                me = Person(self.key, self._name, self._picture)
                room = self.state.room if self.state else None
                await self.door.publish(room, me, self._ticket.farewell if closed else "")
        self._at_the_door = False

    @property
    def _owner(self) -> str:
        return self.invitation.host_key.hex()

    def _close(self, farewell: str) -> None:
        self._ticket = self._ticket._replace(farewell=farewell, closed=True)
        self._participant.stopped = True
        self._platform.spawn(self._keep_matches())
        self._follow()

    async def _keep_matches(self) -> None:
        """Nobody will open the room again, so its matches go to the history as they stand."""
        card, state = self.door.card, self.state
        held = (
            *(with_result(state).results if state else ()),
            *(card.room.results if card else ()),
        )
        for result in held:
            if self.key in result.owed:
                await self._platform.storage.keep_match(
                    result.record, result.owed.index(self.key) + 1
                )

    def _follow(self) -> None:
        """Brings the state, the session and the stored ticket up to date with the log."""
        participant, replica = self._participant, self._participant.replica
        tip = replica.log and (replica.log.tip.room.rank, replica.log.held, replica.overheard)
        basis = tip, [entry.text for entry in replica.pending], len(participant.keyring.faces)
        changed, self._basis = basis != self._basis, basis
        if changed:
            self.state = replica.shown()
        if changed or self._written.number < 0 or self._ticket.closed:
            self._save()
        if changed and self.state:
            if person := self.state.room.person(self.key):
                # The device's clock may have been set back since the person's last change.
                participant.number = max(participant.number, person.number)
            self._follow_match(self.state)
            self._join()
        self._notify()

    def _follow_match(self, state: State) -> None:
        participant, match = self._participant, state.match
        progress = match and (state.next_move, state.turn, state.hand and state.hand.players)
        if progress != self._progress:
            self._progress, self._moved = progress, self._platform.clock()
        seat = [seat.key == self.key for seat in state.room.table]
        key = match and (match.header.seed, seat, state.room.misdeals)
        if key != self._session_key:
            self._session_key, self.session = key, None
            participant.outbox.again = participant.duties.hurry = False
        lost, participant.replica.lost = participant.replica.lost, None
        if not match:
            return
        sight = sight_of(state, self.key, participant.keyring.faces_in(state))
        if not self.session and (view := sight.view or self._earlier_view(state)):
            self.session = RoomSession(
                state, self.key, view, self._move, self._hurry, self._platform
            )
        if self.session:
            self.session.follow(
                state, sight._replace(live=sight.live and not participant.stopped), lost
            )

    def _earlier_view(self, state: State) -> View | None:
        """Returns the last view before a card that is still on its way, as after a reload."""
        log, faces_in = self._participant.replica.log, self._participant.keyring.faces_in
        for earlier in reversed(log.states if log else ()):
            if (
                earlier.room.record != state.room.record
                or earlier.room.misdeals != state.room.misdeals
            ):
                break
            if view := sight_of(earlier, self.key, faces_in(earlier)).view:
                return view
        return None

    def _move(self, move: Move) -> None:
        self.stir()
        self.propose(move)

    def _hurry(self) -> None:
        self._participant.duties.hurry = True

    def _save(self) -> None:
        participant = self._participant
        ticket = self._ticket._replace(
            number=participant.number,
            pending=tuple(entry.text for entry in participant.replica.pending),
            faces=dict(participant.keyring.faces),
            spoiled=participant.replica.spoiled,
        )
        if ticket != self._written and (ticket.closed or not participant.stopped):
            self._written = ticket
            self._platform.storage.write_ticket(compact(ticket))

    def _notify(self) -> None:
        for listener in self.listeners[:]:
            listener()
