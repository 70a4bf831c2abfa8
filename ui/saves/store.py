"""Where saves are kept.

They live in the database, which is large but answers late. So each is first written to a journal
in localStorage, which is small but immediate, and is struck from it once the database has it.
Reading looks at both.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from engine import Match
from ui.browser import clock, database, local
from ui.browser.database import Unavailable
from ui.saves.save import (
    ID,
    Entry,
    Unreadable,
    claim_after,
    open_save,
    read_entry,
    stamp,
)

_JOURNAL = "sobremesa.save."

Problem = Unreadable | Unavailable

_held: dict[str, str] = {}  # the journal for this visit, of what localStorage would not take


class Saved(NamedTuple):
    entry: Entry
    match: Match


def note(id: str, save: str) -> bool:
    """Writes to the journal. False when that will not outlast the tab."""
    if local.write(_JOURNAL + id, save):
        _held.pop(id, None)
        return True
    _held[id] = save
    return False


async def file(entry: Entry, save: str) -> bool:
    """Writes to the database, or raises Unavailable. False when a later copy is there."""
    written = await database.write(entry.id, save, entry.line(), entry.order(), entry.stamp)
    if _held.get(entry.id) == save:
        del _held[entry.id]
    noted = _entry_or_none(local.read(_JOURNAL + entry.id))
    if noted and noted.stamp <= entry.stamp:
        local.remove(_JOURNAL + entry.id)
    return written


async def put(entry: Entry, record: str) -> bool:
    """Keeps a match that is not in play here, as its latest copy. False if it will not last."""
    entry = entry._replace(stamp=stamp(claim_after(entry.stamp, clock.now())))
    save = f"{entry.line()}\n{record}"
    noted = note(entry.id, save)
    try:
        await file(entry, save)
    except Unavailable:
        return noted
    return True


async def file_journal() -> None:
    """Finishes what closed tabs left half done."""
    for id, save in _journal().items():
        with suppress(Unreadable, Unavailable):
            if read_entry(save).id == id and await text(id) == save:
                await file(open_save(id, save)[0], save)  # Replayed, lest it displace a whole one.


async def text(id: str) -> str | None:
    """The latest copy of a save, as it is stored. Raises Unavailable if it cannot be told."""
    copies = [_held.get(id), local.read(_JOURNAL + id)]
    try:
        copies.append(await database.read(id))
    except Unavailable:
        if copies == [None, None]:
            raise
    return max((copy for copy in copies if copy is not None), key=_lateness, default=None)


async def load(id: str) -> Saved | None:
    """Replays a save, or raises Unreadable or Unavailable."""
    save = await text(id) if ID.fullmatch(id) else None
    if save is None:
        return None
    return Saved(*open_save(id, save))


async def entries(
    finished: bool,
    most: int | None = None,
    on_problem: Callable[[Problem], object] = lambda _: None,
) -> list[Entry]:
    """The latest first. Only as many as are asked for are read."""
    noted = _journal()
    lines: list[str] = []
    try:
        lines = await database.summaries("over" if finished else "open", most and most + len(noted))
    except Unavailable as error:
        on_problem(error)
    for id, save in noted.items():
        try:
            lines.append(await text(id) or "")
        except Unavailable:  # It was filed a moment ago.
            lines.append(save)
    found = {}
    for line in lines:
        try:
            entry = read_entry(line)
            found[entry.id] = entry
        except Unreadable as error:
            on_problem(error)
    wanted = [entry for entry in found.values() if bool(entry.winner) == finished]
    return sorted(wanted, key=Entry.order)[:most]


async def ids() -> tuple[list[str], bool]:
    """Of every save, readable or not; and False if the database's are missing from them."""
    noted = set(_journal())
    try:
        return sorted(noted.union(await database.keys())), True
    except Unavailable:
        return sorted(noted), False


async def delete(id: str) -> bool:
    """False when a copy is still there, or may be."""
    _held.pop(id, None)
    local.remove(_JOURNAL + id)
    try:
        await database.delete(id)
        return await text(id) is None
    except Unavailable:
        return False


def _journal() -> dict[str, str]:
    noted = {key.removeprefix(_JOURNAL): local.read(key) or "" for key in local.keys(_JOURNAL)}
    return noted | _held


def _entry_or_none(save: str | None) -> Entry | None:
    try:
        return read_entry(save) if save else None
    except Unreadable:
        return None


def _lateness(save: str) -> str:
    """A newer release's copy comes after any of ours, and a damaged one before."""
    try:
        return read_entry(save).stamp
    except Unreadable as error:
        return "newer" if error.newer else ""
