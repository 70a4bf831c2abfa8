"""What the host can do during a match: go on without someone, reseat them, and end it."""

from functools import partial

from ui import dialogs
from ui.i18n import t
from ui.markup import Child, Node, button, icon
from ui.online.host import Host
from ui.online.page.at_table import AtTable, strip
from ui.online.page.invite import invite_button
from ui.online.page.names import name_of, presence
from ui.online.page.visit import Visit
from ui.play.session import Session
from ui.words import listed


async def confirm_end(host: Host) -> None:
    choices = {True: t("online.end"), False: t("common.cancel")}
    text = t("online.end.text")
    if names := host.without_result():
        text += " " + t("online.end.without_result", names=listed(names))
    if await dialogs.ask(t("online.end"), text, choices):
        host.end()


async def confirm_removal(host: Host, number: int) -> None:
    seat = host.room.seats[number - 1]
    if seat.key:
        text = t("online.remove.playing" if host.session else "online.remove.text", name=seat.name)
        choices = {True: t("online.remove"), False: t("common.cancel")}
        if not await dialogs.ask(seat.name, text, choices):
            return
        number = host.room.number_of(seat.key)  # People may have come and gone meanwhile.
    if number:
        host.change(host.room.with_removed(number))


class HostAtTable(AtTable):
    def __init__(self, visit: Visit, host: Host, session: Session) -> None:
        super().__init__(visit, session, host.table)
        self._host = host

    def trouble(self) -> Node | None:
        table, turn = self.table, self.session.view().turn
        if not turn:
            return None
        if self._host.at_the_door() and self._unattended():
            see = button(t("online.see"), self.open_players, "primary", id="at-the-door")
            return strip(t("online.at_the_door"), see, name="door")
        state = presence(table.players[turn - 1])
        if turn == table.seat or state not in ("here", "away") or not self._host.overdue:
            return super().trouble()
        key = "online.waiting_away" if state == "away" else "online.waiting_idle"
        return strip(t(key, name=name_of(table, turn)), self._stand_in(turn, "primary"), name=state)

    def menu(self) -> Child:
        return super().menu(), button(
            (icon("close"), t("online.end")), partial(confirm_end, self._host), id="end-room"
        )

    def ending(self) -> Child:
        return (
            button(t("online.rematch"), self._rematch, "primary", id="rematch"),
            button(t("online.rearrange"), self._host.reopen, id="rearrange"),
        )

    def players(self) -> Child:
        return self.roll(self._seat_buttons), invite_button(self._host.room)

    def _rematch(self) -> None:
        host = self._host
        if host.session is not self.session:
            return  # a double tap
        # Whoever came late has been waiting for a seat, and gets one in the room.
        if host.at_the_door() or not host.room.guests:
            host.reopen()
        else:
            host.shuffle()

    def _unattended(self) -> list[int]:
        """The seats that someone at the door could take."""
        players = enumerate(self.table.players, 1)
        return [seat for seat, player in players if not player.bot and not player.present]

    def _stand_in(self, seat: int, classes: str = "") -> Node:
        let = partial(self._host.stand_in, seat)
        return button(t("online.let_a_bot"), let, classes, data_stand_in=seat)

    def _seat_buttons(self, seat: int) -> Child:
        host, player = self._host, self.table.players[seat - 1]
        if player.bot or player.host or not host.room.in_play:
            return None
        waited_for = host.overdue and self.session.view().turn == seat
        knocking = host.at_the_door() if seat in self._unattended() else {}
        return (
            [
                button(
                    t("online.give_seat", name=name) if name else t("online.give_seat.unnamed"),
                    partial(self._give, seat, key),
                    "primary",
                    key=key,
                    data_give=seat,
                )
                for key, name in knocking.items()
            ],
            self._stand_in(seat)
            if not player.stand_in and (waited_for or not player.present)
            else None,
            button(t("online.remove"), partial(confirm_removal, host, seat), data_remove=seat),
        )

    def _give(self, seat: int, key: str) -> None:
        dialogs.close_all()
        self._host.give_seat(seat, key)
