"""A match played on this device: saved at every move, and shown at the table."""

import asyncio
from collections.abc import Awaitable, Callable

from engine import Match
from engine.shuffle import new_seed
from ui import dialogs, screen, settings
from ui.browser import address, loader, tasks
from ui.browser.database import Unavailable
from ui.house.names import own_name
from ui.i18n import t
from ui.markup import Child, button, h, icon, link_button
from ui.play.loop import MatchSession
from ui.saves import keeper, store
from ui.saves.save import Entry, Unreadable, entry_for, new_id, only_person, stamp
from ui.table import Extras, show_table


async def play(match: Match, kind: str = "local", id: str = "") -> None:
    """Starts a new save."""
    id = id or new_id(match.header.game)
    await _sit(entry_for(match, id, kind, only_person(match), 0, stamp(0)), match)


async def resume(id: str) -> bool:
    """False when there is no such save. Raises Unreadable or Unavailable."""
    keeper.claim(id)
    saved = None
    try:
        saved = await store.load(id)
    finally:
        if not saved:
            keeper.release(id)
    if saved:
        await _sit(*saved)
    return bool(saved)


async def resume_or_start(game: str) -> None:
    """The latest unfinished match of one person, or else a new one against a bot."""
    tried = set()
    problems: list[store.Problem] = []
    for most in (4, None):  # It is nearly always among the latest few.
        for entry in await store.entries(False, most, problems.append):
            if entry.game == game and _is_solo(entry) and entry.id not in tried:
                tried.add(entry.id)
                try:
                    if await resume(entry.id):
                        return
                except (Unreadable, Unavailable) as error:
                    dialogs.toast(t(error.key))
    if problems:  # First, so that word that the new match cannot be saved would replace it.
        dialogs.toast(t(problems[0].key))
    await play(Match.new(game, 2, names=[own_name()], bots=["", "normal"]))


def _is_solo(entry: Entry) -> bool:
    return entry.kind == "local" and entry.bots.count("") == 1


async def _sit(entry: Entry, match: Match) -> None:
    def taken() -> None:
        screen.leave()
        screen.show(lambda: _taken_page(entry.id))

    def failing() -> None:
        dialogs.toast(t("saves.not_saving"))
        if _is_solo(entry) and address.fragment() == f"match={entry.id}":
            address.rename(entry.game)  # A reload may not find this match, but will find a table.

    screen.leave()
    address.rename(f"match={entry.id}")
    session = MatchSession(match, pace=lambda: settings.get("pace"), spawn=tasks.spawn)
    saver = keeper.Keeper(entry, match, taken, failing)
    session.listeners.append(saver.save)
    screen.on_leave(saver.close)
    if sitting_down := asyncio.current_task():
        screen.on_leave(sitting_down.cancel)  # in case the cards are still on their way
    await show_table(session, _SoloExtras(saver, match))


def _taken_page(id: str) -> Child:
    return screen.page(
        t("saves.taken_title"),
        h("p", t("saves.taken"), role="alert"),
        h(
            "div.row",
            button(t("saves.play_here"), _lazily("ui.screens.match", "show", id), "primary"),
            link_button(t("common.home"), ""),
        ),
    )


def _lazily(module: str, function: str, *arguments: object) -> Callable[[], Awaitable[None]]:
    """A handler whose code a first table can do without."""

    async def run() -> None:
        tasks.call(getattr(await loader.load_module(module), function), *arguments)

    return run


class _SoloExtras(Extras):
    def __init__(self, saver: keeper.Keeper, match: Match) -> None:
        self._saver, self._match = saver, match

    @property
    def keep(self) -> str | None:  # type: ignore[override]
        entry = self._saver.entry
        if entry.winner or entry.bots.count("") != 1:
            return None
        return f"match={entry.id} {entry.game}" if _is_solo(entry) else f"match={entry.id}"

    def menu(self) -> Child:
        return [
            h("p.problem", t("saves.not_saving")) if self._saver.failing else None,
            button([icon("share"), t("sharing.share_or_export")], self._share()),
        ]

    def ending(self) -> Child:
        entry = self._saver.entry
        if entry.kind == "daily":
            main = link_button(t("daily.see_result"), f"daily={entry.id[-8:]}", "primary")
        else:
            main = button(t("saves.play_again"), self._play_again, "primary")
        return [
            main,
            button(t("saves.review"), self._review) if entry.seat else None,
            button(t("sharing.share"), self._share()),
            link_button(t("replay.watch"), f"replay={entry.id}"),
            link_button(t("common.home"), ""),
        ]

    def _share(self) -> Callable[[], Awaitable[None]]:
        return _lazily("ui.sharing.match_dialog", "offer", self._match, self._saver.entry.seat)

    async def _review(self) -> None:
        record, seat = self._match.to_text(), self._saver.entry.seat
        await _lazily("ui.coach.review", "open_review", record, seat)()

    async def _play_again(self) -> None:
        same_table = self._match.header._replace(
            seed=new_seed(), dealer=None, scores=None, set_up=None
        )
        await play(Match(same_table))
