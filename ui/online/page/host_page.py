"""The host's page: inviting, arranging the table and starting."""

from functools import partial

from engine.game import load_game
from engine.header import LEVELS
from engine.options import Rules, write_rules
from ui import dialogs, settings
from ui.house.controls import choices
from ui.house.editor import rules_field
from ui.house.names import own_name
from ui.i18n import t
from ui.markup import Child, Node, button, h, icon
from ui.online.host import Host
from ui.online.page.host_at_table import HostAtTable, confirm_end, confirm_removal
from ui.online.page.invite import invite_card, link_to
from ui.online.page.names import name_of
from ui.online.page.notices import notice, retry_button
from ui.online.page.room import name_field, room_page, round_table, shuffle_words
from ui.online.page.visit import Visit, connect, keep_match, saved_rooms
from ui.online.room import Seat
from ui.online.wire import Means
from ui.play.session import Session
from ui.sharing.qr import qr_node


async def open_room(game: str) -> None:
    if means := await connect():
        saved = saved_rooms()
        room = await saved.open_room(game, own_name(), means.crypto)
        code = await qr_node(link_to(room))
        host = Host(room, saved, means, keep_match, lambda: settings.get("pace"))
        HostPage(host, means, code)


class HostPage(Visit):
    def __init__(self, host: Host, means: Means, code: Node | None) -> None:
        super().__init__(host, means, f"host={host.room.game}")
        self._code = code
        self.host = host
        host.rename(self.typed_name)

    def details(self) -> object:
        return self.host.overdue, self.host.at_the_door(), self.host.farewell_unheard

    def depart(self) -> None:
        self.host.leave()

    def extras(self, session: Session) -> HostAtTable:
        return HostAtTable(self, self.host, session)

    def draw(self) -> Child:
        host, room, table = self.host, self.host.room, self.host.table
        if host.status == "elsewhere":
            return notice("elsewhere", retry_button("online.play_here"))
        if host.farewell_unheard:
            return notice("closing", busy=True)
        if host.status == "ended":
            return notice("closed", retry_button("online.open_another"))
        rules = load_game(room.game).read_rules(room.rules)
        arranging = room.phase == "room"
        return room_page(
            table,
            self.chat.button(),
            invite_card(room, self._code, self.cut_off),
            round_table(table, self.chat, *((self._pick, self._add_bot) if arranging else ())),
            (
                name_field(table, self.typed_name, self.rename),
                rules_field(room.game, rules, self._set_rules) if arranging else None,
                button(t("online.end"), lambda: confirm_end(host), "quiet", id="end-room"),
            ),
            self._start() if arranging else self._shuffling(),
        )

    def _start(self) -> Child:
        host = self.host
        if host.at_the_door():
            hint = t("online.at_the_door_full")
        else:
            hint = t("online.tap_a_seat" if host.room.guests else "online.nobody_yet")
        start = button(
            t("online.start"),
            self._deal,
            "primary online-start",
            id="start",
            disabled=not host.room.guests,
        )
        return h("p", hint, role="status"), start

    def _shuffling(self) -> Child:
        host, table = self.host, self.host.table
        words = h("p", shuffle_words(table), role="status")
        if not host.overdue and all(p.present for p in table.players if p.awaited):
            return words
        return words, h(
            "div.row",
            button(t("common.cancel"), host.reopen),
            button(
                t("online.deal_anyway"),
                lambda: host.shuffle(waiting=False),
                "primary",
                id="deal-anyway",
            ),
        )

    def _deal(self) -> None:
        if self.host.room.phase == "room" and self.host.room.guests:
            self.host.shuffle()

    def _set_rules(self, rules: Rules) -> None:
        if self.host.room.phase == "room":
            self.host.change(self.host.room._replace(rules=write_rules(rules)))

    def _add_bot(self) -> None:
        room = self.host.room
        if room.has_space:
            self.host.change(room._replace(seats=(*room.seats, Seat("", bot="normal"))))

    def _pick(self, number: int) -> None:
        SeatDialog(self.host, number)


class SeatDialog:
    """What the host can do with one seat. It closes if people come or go under it."""

    def __init__(self, host: Host, number: int) -> None:
        self._host = host
        self._number = number
        self._keys = self._sitting()
        host.listeners.append(self._follow)
        title = name_of(host.table, number)
        self._dialog = dialogs.Dialog(
            lambda: title, self._body, on_close=lambda: host.listeners.remove(self._follow)
        ).open()

    def _sitting(self) -> list[str]:
        return [seat.key for seat in self._host.room.seats]

    def _follow(self) -> None:
        if self._sitting()[: len(self._keys)] != self._keys:
            self._dialog.close()

    def _body(self) -> Child:
        host, number = self._host, self._number
        table = host.table
        if number > len(table.players):
            return None
        swaps = [
            button(name_of(table, other), partial(self._swap, other), data_swap=other)
            for other in range(1, len(table.players) + 1)
            if other != number
        ]
        return h(
            "div.stack",
            self._levels() if table.players[number - 1].bot else None,
            h("fieldset", h("legend", t("online.swap_with")), h("div.online-phrases", swaps))
            if swaps
            else h("p", t("online.your_seat")),
            button((icon("close"), t("online.remove")), self._remove, "danger", id="remove")
            if number != table.seat
            else None,
        )

    def _levels(self) -> Node:
        seat = self._host.room.seats[self._number - 1]

        def choose(level: str) -> None:
            self._host.change(self._host.room.with_seat(self._number, seat._replace(bot=level)))

        labels = {level: t(f"level.{level}") for level in LEVELS}
        buttons = choices("level", labels, seat.bot, choose)
        return h("fieldset", h("legend", t("online.level")), buttons)

    def _swap(self, other: int) -> None:
        self._dialog.close()
        self._host.change(self._host.room.with_swapped(self._number, other))

    async def _remove(self) -> None:
        self._dialog.close()
        await confirm_removal(self._host, self._number)
