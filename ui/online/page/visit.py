"""What the host's page and a guest's have in common: the connection, the clock and the screen."""

import asyncio
import time
from abc import ABC, abstractmethod

from engine import Match
from ui import dialogs, screen
from ui.browser import crypto, local, sound, tasks
from ui.browser.attention import Attention
from ui.browser.sockets import Brokers, SiteDown
from ui.house.names import own_name, remember_name
from ui.i18n import t
from ui.markup import Child
from ui.online.guest import Guest
from ui.online.host import Host
from ui.online.messages import Table, short_name
from ui.online.page.chat import Chat
from ui.online.page.names import name_of
from ui.online.page.notices import notice, retry_button
from ui.online.saved import Saved
from ui.online.wire import Means
from ui.play.session import Session
from ui.saves import rooms
from ui.saves.merge import keep_finished
from ui.table import Extras, show_table

_TICK = 0.5
_GRACE = 5.0  # seconds that a connection may be down before anyone is told


async def connect() -> Means | None:
    """None once the player has been told why this page cannot play online."""
    if not crypto.available():
        screen.show(lambda: notice("insecure"))
        return None
    screen.show(lambda: notice("connecting", busy=True))
    try:
        brokers = await Brokers.open()
    except SiteDown:
        screen.show(lambda: notice("site_down", retry_button("online.retry")))
        return None
    except OSError:
        screen.show(lambda: notice("offline", retry_button("online.retry")))
        return None
    except ValueError:
        screen.show(lambda: notice("no_relays"))
        return None
    # A moment later, so that a last word gets out.
    screen.on_leave(lambda: tasks.later(0.5, brokers.close))
    return Means(crypto.WebCrypto(), brokers, time.monotonic, tasks.spawn)


def saved_rooms() -> Saved:
    return Saved(local, time.time, lambda trouble: dialogs.toast(t(f"online.{trouble}")))


def keep_match(record: str, seat: int) -> None:
    tasks.spawn(keep_finished(Match.from_text(record), seat))


class Visit(ABC):
    """Follows one end of the protocol, showing the room, the table or a notice as it changes."""

    def __init__(self, end: Host | Guest, means: Means, route: str) -> None:
        self.end = end
        self.chat = Chat(end.say)
        self.typed_name = short_name(own_name())
        self._means = means
        self._route = route
        self._connected_at = means.clock()
        self._attention = Attention()
        self._showing: object = None
        self._drawn: object = None
        self._people: list[str] = []
        self._listed: bool | None = None
        self._opening: asyncio.Task[None] | None = None
        self._timer = tasks.later(0, self._tick)
        end.listeners.append(self._refresh)
        screen.on_leave(self._leave)

    @abstractmethod
    def draw(self) -> Child:
        """The screen whenever no match is on it."""

    @abstractmethod
    def extras(self, session: Session) -> Extras: ...

    @abstractmethod
    def details(self) -> object:
        """Whatever is drawn besides the table's state. A change in it redraws the screen."""

    @abstractmethod
    def depart(self) -> object: ...

    @property
    def cut_off(self) -> bool:
        return self._means.clock() - self._connected_at > _GRACE

    def rename(self, name: str) -> None:
        self.typed_name = name
        remember_name(short_name(name))
        self.end.rename(name)

    def _tick(self) -> None:
        self._timer = tasks.later(_TICK, self._tick)
        if self._means.network.connected:
            self._connected_at = self._means.clock()
        self.end.tick()

    def _refresh(self) -> None:
        end, table = self.end, self.end.table
        session = end.session if end.status == "seated" else None
        view = session.view() if session else None
        self._attention.call(t("online.your_turn") if view and view.turn == view.seat else "")
        if end.status in ("ended", "elsewhere", "removed"):
            self._attention.close()
        seats = table and table._replace(move=0)  # The table follows moves by itself.
        drawn = seats, self.chat.follow(table), self.details(), self.cut_off
        before, self._drawn = self._drawn, drawn
        self._greet(table)
        self._list_in_lobby(bool(view and not view.winner))
        if (session or end.status) != self._showing:
            self._showing = session or end.status
            self._show(session)
        elif drawn != before:
            screen.redraw()
            dialogs.redraw()

    def _greet(self, table: Table | None) -> None:
        people = [player.name for player in table.players if not player.bot] if table else []
        if self._people and len(people) > len(self._people):
            arrived = [name for name in people if name not in self._people] or people[-1:]
            dialogs.announce(t("online.arrived", name=arrived[-1]))
            sound.play("card")
        self._people = people

    def _list_in_lobby(self, in_play: bool) -> None:
        table = self.end.table
        if in_play == self._listed or self.end.status in ("knock", "elsewhere", "older", "newer"):
            return
        self._listed = in_play
        if table and in_play:
            names = [name_of(table, seat) for seat in range(1, len(table.players) + 1)]
            rooms.remember(self._route, table.game, names)
        else:
            rooms.forget(self._route)

    def _show(self, session: Session | None) -> None:
        if self._opening:
            self._opening.cancel()
        dialogs.close_all()
        if session:
            self._opening = tasks.spawn(show_table(session, self.extras(session)))
        else:
            screen.show(self.draw)

    def _leave(self) -> None:
        self.end.listeners.remove(self._refresh)
        self._timer.cancel()
        if self._opening:
            self._opening.cancel()
        self._attention.close()
        tasks.call(self.depart)
