"""Adding matches from elsewhere to those kept here, losing none and repeating none."""

from collections.abc import Iterable
from contextlib import suppress

from engine import BadRecord, Match
from ui import dialogs
from ui.browser import clock, database, tasks
from ui.browser.database import Unavailable
from ui.i18n import t
from ui.saves import store
from ui.saves.save import (
    Entry,
    Unreadable,
    entry_for,
    new_id,
    open_save,
    read_entry,
    record_of,
    stamp,
)
from ui.sharing.match_link import linked_match


class Merger:
    def __init__(self, entries: Iterable[Entry], ids: Iterable[str], complete: bool) -> None:
        """Unless `complete`, the database may hold other saves, under any id."""
        self._ids = set(ids)
        self._complete = complete
        self._by_deal: dict[str, dict[str, Entry]] = {}
        for entry in entries:
            self._by_deal.setdefault(entry.deal, {})[entry.id] = entry

    @classmethod
    async def of_this_device(cls) -> "Merger":
        entries = [*await store.entries(finished=False), *await store.entries(finished=True)]
        return cls(entries, *await store.ids())

    async def add(self, entry: Entry, match: Match) -> tuple[str, str]:
        """The id that the match has here, and "known", "added" or "no_room".

        A copy that only goes further takes the place of the one here. One that went another
        way is kept beside it.
        """
        record = match.to_text()
        same_deal = self._by_deal.setdefault(entry.deal, {})
        own = entry.kind != "received"
        kept = {}
        for id in same_deal:
            with suppress(Unreadable, Unavailable):  # That copy stays, and this goes beside it.
                if saved := await store.load(id):
                    kept[id] = saved.match.to_text()
        # A copy that was received has no seat, so it cannot stand for the player's own.
        received = [id for id in kept if own and same_deal[id].kind == "received"]
        others = [id for id in kept if id not in received]
        for id in others:
            if _holds(kept[id], record):
                return id, "known"
        # Someone else's play of the same deal must not finish the player's own for them.
        shorter = [id for id in others if own and _holds(record, kept[id])]
        # The deal of the day is found by its id, so it cannot take another's.
        claimed = [id for id in received if entry.kind != "daily" and _holds(record, kept[id])]
        if shorter:
            here = same_deal[entry.id if entry.id in shorter else shorter[0]]
            entry = entry_for(match, here.id, here.kind, here.seat, entry.played, here.stamp)
        elif claimed:
            entry = entry._replace(id=claimed[0], stamp=same_deal[claimed[0]].stamp)
        else:
            if entry.id in self._ids or not self._complete:
                # A day has room for one deal of the day.
                kind = "local" if entry.kind == "daily" else entry.kind
                entry = entry._replace(id=new_id(entry.game), kind=kind)
            entry = entry._replace(stamp=stamp(0))
        self._ids.add(entry.id)
        same_deal[entry.id] = entry
        return entry.id, "added" if await store.put(entry, record) else "no_room"

    async def add_save(self, id: str, save: str) -> str:
        """From a backup. The outcome is one of `add`'s, or "unreadable"."""
        with suppress(Unreadable, Unavailable):
            here = await store.text(id)
            if here and record_of(here) == record_of(save) and read_entry(here).kind != "received":
                return "known"  # which spares replaying a whole history that is already here
        try:
            return (await self.add(*open_save(id, save)))[1]
        except Unreadable:
            return "unreadable"


def _holds(record: str, start: str) -> bool:
    """Whether it is the same as `start`, or only goes further."""
    # A record with no moves yet is only a start if the blank line comes next.
    return record == start or record.startswith(start if "\n\n" in start else f"{start}\n")


def read_match(data: bytes) -> Match:
    """From a record, or a text with a link in it. Raises BadRecord or BadLink."""
    try:
        return Match.from_text(data)
    except BadRecord as error:
        if error.code == "not_a_record" and (match := linked_match(data.decode(errors="replace"))):
            return match
        raise


async def keep(match: Match, kind: str, seat: int) -> tuple[str, str]:
    entry = entry_for(match, new_id(match.header.game), kind, seat, clock.now(), stamp(0))
    tasks.spawn(database.is_persistent(ask=True))
    return await (await Merger.of_this_device()).add(entry, match)


async def keep_finished(match: Match, seat: int) -> str:
    """Puts an online match in the history, once however often it is asked, and gives its id."""
    id, outcome = await keep(match, "online", seat)
    if outcome == "no_room":
        dialogs.toast(t("saves.not_saving"))
    return id
