"""A guest's side: it knocks, joins in the shuffle, shows views and sends moves."""

from collections.abc import Callable

from engine.moves import Action
from engine.view import View
from ui.online.audit import Verdict, audit
from ui.online.invitation import Invitation, OtherVersion
from ui.online.line import RESEND, Line
from ui.online.messages import (
    Ending,
    Hello,
    Said,
    Stamp,
    Table,
    read_state,
    short_name,
    write_hello,
)
from ui.online.room import STAND_IN
from ui.online.saved import Saved, Ticket
from ui.online.seed import digest, pledge_of
from ui.online.wire import Means, Wire
from ui.play.session import Session

_FINAL = ("elsewhere", "ended", "left")


class GuestSession(Session):
    """A match that runs on the host's page, known here only by its views."""

    def __init__(self, guest: "Guest", table: Table, view: View) -> None:
        super().__init__(
            [player.name for player in table.players], [], [view.seat], table.seed_hash
        )
        self.shown = view
        self.action = ""  # sent, and not yet seen played
        self.full_record: str | None = None
        self._guest = guest

    def view(self) -> View:
        return self.shown

    def record(self) -> str | None:
        return self.full_record

    def accepts(self, view: View) -> bool:
        return super().accepts(view) and not self.action and self._guest.status == "seated"

    def send_ahead(self, action: Action, move: int) -> None:
        if move == self.shown.move and not self.action:
            self.action = str(self.shown.check(action))
            self._guest.moved(move, self.action)

    def submit(self, action: Action, move: int) -> None:
        self.send_ahead(action, move)
        if self.action:
            self.changed()


class Guest:
    """Call `tick` about twice a second. `keep` is given each finished record, and the seat."""

    def __init__(
        self,
        invitation: Invitation,
        ticket: Ticket,
        saved: Saved,
        means: Means,
        keep: Callable[[str, int], object],
    ) -> None:
        self.status = "knock"  # any of a state's; "older" or "newer" for the host's version; final
        self.session: GuestSession | None = None
        self.listeners: list[Callable[[], object]] = []
        self._table: Table | None = None
        self._invitation = invitation
        self._ticket = ticket
        self._saved = saved
        self._keep = keep
        self._kept = 0
        self._line = Line(ticket.epoch, means.clock)
        self._said = Said()
        self._back = True
        self._last: Hello | None = None
        self._news_at = 0  # the first message that carried the last hello's content
        self._host_heard = Stamp()
        self._unacknowledged = False
        self._wire = Wire(invitation, ticket.keys, means, self._receive)
        self._wire.on_farewell(lambda: self.stop("ended"))

    @property
    def host_present(self) -> bool:
        return self._line.present

    @property
    def table(self) -> Table | None:
        """As the host last told it, but for the one thing that the host cannot: being away."""
        if not self._table or self.host_present:
            return self._table
        players = (p._replace(present=False) if p.host else p for p in self._table.players)
        return self._table._replace(players=tuple(players))

    @property
    def verdict(self) -> Verdict:
        """On the last match whose record arrived."""
        return self._ticket.verdict

    def rename(self, name: str) -> None:
        self._note(self._ticket._replace(name=short_name(name)))
        self.tick()

    def say(self, phrase: str) -> None:
        self._said = Said(self._said.number + 1, phrase)
        self.tick()

    def come_back(self) -> None:
        self._back = True
        self.tick()

    def moved(self, move: int, action: str) -> None:
        self._note(self._ticket._replace(ledger=self._ticket.ledger.with_sent(move, action)))
        self._back = self._has_stand_in()
        self._speak()

    async def leave(self) -> None:
        """Before the deal this frees the seat. Afterwards the seat waits."""
        if self.status not in _FINAL:
            self.stop("left")
            hello = self._hello()._replace(stamp=self._line.next_stamp(), heard=self._line.heard)
            self._wire.send(self._ticket.keys.public, write_hello(hello._replace(leaving=True)))
            await self._wire.flush()

    def stop(self, status: str) -> None:
        if self.status not in _FINAL:
            self.status = status
            self._notify()

    def tick(self) -> None:
        if not self._superseded():
            self._speak(self._unacknowledged)
            self._notify()

    def _notify(self) -> None:
        for listener in self.listeners[:]:
            listener()

    def _superseded(self) -> bool:
        """The tab that opened the link last is the one that plays."""
        if self._saved.ticket_is_taken(self._invitation, self._ticket):
            self.stop("elsewhere")
        return self.status in _FINAL

    def _note(self, ticket: Ticket) -> None:
        if ticket != self._ticket and not self._superseded():
            self._ticket = ticket
            self._saved.write_ticket(self._invitation, ticket)

    def _word(self, number: int) -> str:
        return digest("word", self._ticket.keys.private, number)

    def _has_stand_in(self) -> bool:
        return bool(self.table and self.table.players[self.table.seat - 1].stand_in)

    def _hello(self) -> Hello:
        ticket, session = self._ticket, self.session
        word = (
            self._word(ticket.ledger.round) if self.table and self.table.phase == "shuffle" else ""
        )
        return Hello(
            Stamp(),
            Stamp(self._line.heard.epoch),
            ticket.name,
            ticket.ledger.round,
            pledge_of(word),
            word if ticket.ledger.shuffled else "",
            session.shown.move if session else -1,
            session.action if session else "",
            ticket.verdict.round if not session or session.full_record else 0,
            self._said,
            self._back,
        )

    def _speak(self, now: bool = False, answering: bool = False) -> None:
        hello, line = self._hello(), self._line
        # That a view has arrived can wait for the next tick. Anything else is said at once.
        if self._last is None or hello._replace(move=0) != self._last._replace(move=0):
            self._news_at, now = line.sent.number + 1, True
        heard = self._host_heard >= (line.sent.epoch, self._news_at)
        if now or line.is_due(heard and line.present and not hello.action, answering):
            self._last, self._unacknowledged = hello, False
            hello = hello._replace(stamp=line.next_stamp(), heard=line.heard)
            self._wire.send(self._ticket.keys.public, write_hello(hello))

    async def _receive(self, _: str, data: bytes) -> None:
        if self._superseded():
            return
        try:
            state, view = read_state(data)
        except OtherVersion as other:
            if not self.host_present:
                self.status = "newer" if other.newer else "older"
                self._notify()
            return
        except ValueError:
            return
        if state.heard.epoch != self._ticket.epoch:
            # The host has yet to hear from this page, or this is an old state played again.
            self._speak(now=self._line.quiet >= RESEND)
            return
        if (state.table and not self._follows_on(state.table)) or not self._line.take(state.stamp):
            return
        self._host_heard = state.heard
        if state.status == "knock":
            self._speak(now=True)
            return
        self._unacknowledged |= (state.status, state.table) != (self.status, self.table)
        # The record of one round can come with the table of the next, or with its own last view.
        if state.ending and state.table and state.ending.round < state.table.round:
            await self._check(state.ending)
        if self._superseded():
            return
        self.status = state.status
        self._show(state.table, view)
        if state.ending:
            await self._check(state.ending)
        if not self._superseded():
            self._speak(answering=True)
            self._notify()

    def _follows_on(self, table: Table) -> bool:
        """No round comes twice, as its word is known, and no match changes shape under way."""
        current = self._ticket.ledger.round
        if self.session and (table.round, table.phase) == (current, "match"):
            view = self.session.shown
            shape = view.game, view.seat, len(view.totals)
            return shape == (table.game, table.seat, len(table.players))
        return table.round >= current

    def _show(self, table: Table | None, view: View | None) -> None:
        self._table, ledger = table, self._ticket.ledger
        if not table or table.phase != "match" or table.round != ledger.round:
            self.session = None
        if not table or table.phase == "room":
            return
        self._back = self._back and self._has_stand_in()
        if table.round != ledger.round:
            ledger = ledger.following(table.round)
        ledger = ledger.with_terms(table, self._word(table.round))
        if view and self.verdict.round != table.round:
            ledger = ledger.with_view(view, table.seed_hash)
        self._note(self._ticket._replace(ledger=ledger))
        if view and not self.session:
            self.session = GuestSession(self, table, view)
        if session := self.session:
            session.bots[:] = [STAND_IN if p.stand_in else p.bot for p in table.players]
        if session and view and view != session.shown:
            session.shown, session.action = view, ""
            session.changed()

    async def _check(self, ending: Ending) -> None:
        ledger = self._ticket.ledger
        if ending.round != ledger.round:
            return
        if self.verdict.round != ending.round:
            verdict = await audit(ledger, ending) if ledger.terms else Verdict(ending.round)
            self._note(self._ticket._replace(verdict=verdict))
        if ledger.terms and self.verdict.fault != "record" and self._kept != ending.round:
            self._kept = ending.round
            self._keep(ending.record, ledger.seat)
        if self.session:
            self.session.full_record = ending.record
