"""Saved matches as rows to tap, for the lobby and the history."""

from collections.abc import Callable

from ui.browser import clock, tasks
from ui.i18n import t
from ui.markup import Child, Node, h, icon, link_button
from ui.saves import rooms, store
from ui.saves.save import Entry
from ui.words import listed, seat_names

_FEW = 3


async def lobby_list() -> Callable[[], Node | None]:
    """Reads the few matches that the lobby shows, and gives the way to draw them."""
    problems: list[store.Problem] = []
    unfinished = await store.entries(finished=False, most=_FEW, on_problem=problems.append)
    finished = await store.entries(finished=True, most=_FEW, on_problem=problems.append)
    open_rooms = rooms.listed()
    tasks.spawn(store.file_journal())

    def draw() -> Node | None:
        if not (unfinished or finished or open_rooms or problems):
            return None
        return h(
            "div.saved",
            section(t("saves.unfinished"), [*map(_room_row, open_rooms), *map(row, unfinished)]),
            section(t("saves.latest"), [*map(row, finished)]),
            h("p.note", t(problems[0].key)) if problems else None,
            link_button([icon("chart"), t("saves.see_history")], "history"),
        )

    return draw


def section(title: str, rows: list[Node]) -> Child:
    return [h("h2.saved-title", title), h("ul.saved-list", rows)] if rows else None


def title_of(entry: Entry) -> str:
    game = t(f"game.{entry.game}")
    return game if entry.kind == "local" else f"{game} · {t(f'saves.kind.{entry.kind}')}"


def outcome(entry: Entry) -> str:
    if not entry.winner:
        return t("saves.at_hand", number=entry.hand)
    if entry.winner == entry.seat:
        return t("saves.you_won")
    return t("saves.won", name=seat_names(entry.names, entry.bots, entry.seat)[entry.winner - 1])


def row(entry: Entry, details: bool = False) -> Node:
    """It opens an unfinished match at the table, unless `details` is asked for."""
    others = [
        name
        for seat, name in enumerate(seat_names(entry.names, entry.bots, entry.seat), 1)
        if seat != entry.seat
    ]
    resumes = not (entry.winner or details)
    return link_row(
        f"{'match' if resumes else 'history'}={entry.id}",
        title_of(entry),
        t("saves.against", names=listed(others)) if entry.seat else listed(others),
        outcome(entry),
        entry.played,
        "play" if resumes else "next",
        "won" if entry.winner and entry.winner == entry.seat else None,
    )


def _room_row(room: rooms.Room) -> Node:
    title = f"{t(f'game.{room.game}')} · {t('saves.kind.online')}"
    names = listed(filter(None, room.names))
    return link_row(room.fragment, title, names, t("saves.room"), room.played, "people")


def link_row(
    fragment: str,
    title: str,
    who: str,
    state: str = "",
    played: int = 0,
    sign: str = "next",
    mood: str | None = None,
) -> Node:
    link = h(
        "a.saved-row",
        h("strong", title),
        h("span.saved-state", state, classes=mood),
        h("span.note", who),
        h("span.note.saved-when", clock.moment_in_figures(played) if played else ""),
        icon(sign),
        href=f"#{fragment}",
    )
    return h("li", link, key=fragment)
