"""Keeping and importing matches on CPython, with dictionaries for the browser's storage."""

import sys
from contextlib import contextmanager
from importlib import import_module
from itertools import count
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from e2e.saved import A_MONDAY, played_out, save_of
from engine import Match
from tests.online_party import story
from ui.saves.save import record_of
from ui.sharing.match_link import pack_deal, pack_match

BRIDGES = ("js", "pyodide", "archives")


@contextmanager
def page_modules():
    """`ui` is imported afresh and then forgotten, so that no other test meets the false `js`."""

    def take_out():
        names = [name for name in sys.modules if name.split(".")[0] in ("ui", *BRIDGES)]
        return {name: sys.modules.pop(name) for name in names}

    real = take_out()
    sys.modules.update({name: MagicMock() for name in (*BRIDGES, "pyodide.ffi", "pyodide.code")})
    try:
        yield
    finally:
        take_out()
        sys.modules.update(real)


class Database:
    class Unavailable(Exception):
        pass

    def __init__(self):
        self.up = True
        self._rows = {}

    @property
    def rows(self):
        if not self.up:
            raise self.Unavailable
        return self._rows

    async def read(self, key):
        return self.rows[key].text if key in self.rows else None

    async def keys(self):
        return list(self.rows)

    async def summaries(self, prefix, most):
        return [row.summary for row in self.rows.values() if row.order.startswith(prefix)]

    async def write(self, key, text, summary, order, stamp):
        if key in self.rows and self.rows[key].stamp > stamp:
            return False
        self.rows[key] = SimpleNamespace(text=text, summary=summary, order=order, stamp=stamp)
        return True

    async def delete(self, key):
        self.rows.pop(key, None)

    async def is_persistent(self, ask=False):
        return True


@pytest.fixture
def device():
    journal, database = {}, Database()
    with page_modules():
        vars(import_module("ui.browser.local")).update(
            read=journal.get,
            write=lambda key, text: journal.update({key: text}) or True,
            remove=lambda key: journal.pop(key, None),
            keys=lambda prefix: [key for key in journal if key.startswith(prefix)],
        )
        import_module("ui.browser.clock").now = count(2 * A_MONDAY).__next__
        real = import_module("ui.browser.database")
        database.Unavailable = real.Unavailable
        for name in ("read", "keys", "summaries", "write", "delete", "is_persistent"):
            setattr(real, name, getattr(database, name))
        store, merge = import_module("ui.saves.store"), import_module("ui.saves.merge")
        yield SimpleNamespace(database=database, store=store, merge=merge)


def short_match(moves=None):
    return played_out(Match.new("descarte", 2, rules="hands=1", bots=["", "easy"], seed="a"), moves)


async def plant(device, match, kind="local"):
    entry, save = save_of(match, kind=kind)
    await device.store.put(entry, record_of(save))
    return entry.id


async def from_backup(device, match, kind="local"):
    merger = await device.merge.Merger.of_this_device()
    return (await merger.add(save_of(match, kind=kind)[0], match))[1]


async def listed(device):
    entries = [*await device.store.entries(False), *await device.store.entries(True)]
    return sorted((entry.kind, entry.seat, bool(entry.winner)) for entry in entries)


@story
async def test_a_database_that_fails_is_not_taken_for_an_empty_one(device):
    id = await plant(device, short_match())
    device.database.up = False
    with pytest.raises(device.database.Unavailable):
        await device.store.load(id)
    problems = []
    assert await device.store.entries(True, None, problems.append) == []
    assert [problem.key for problem in problems] == ["saves.unavailable"]


@story
async def test_nothing_counts_as_deleted_while_the_database_fails(device):
    id = await plant(device, short_match())
    device.database.up = False
    assert not await device.store.delete(id)
    device.database.up = True
    assert await device.store.delete(id) and await listed(device) == []


@story
async def test_an_old_backup_imported_while_the_database_fails_replaces_nothing(device):
    id = await plant(device, short_match())
    device.database.up = False
    assert [await from_backup(device, short_match(2)) for _ in range(2)] == ["added", "known"]
    device.database.up = True
    await device.store.file_journal()
    assert (await device.store.load(id)).match.winner


@pytest.mark.parametrize(
    ("received", "own", "kind", "after"),
    [
        (None, None, "local", [("local", 1, True)]),
        (None, None, "online", [("online", 1, True)]),
        (2, None, "local", [("local", 1, True)]),
        (None, 2, "local", [("local", 1, False), ("received", 0, True)]),
        (None, None, "daily", [("daily", 1, True), ("received", 0, True)]),
    ],
)
@story
async def test_a_received_copy_does_not_keep_out_my_own(device, received, own, kind, after):
    await device.merge.keep(short_match(received), "received", 0)
    outcomes = [await from_backup(device, short_match(own), kind) for _ in range(2)]
    assert outcomes == ["added", "known"]
    assert (await device.merge.keep(short_match(own), "received", 0))[1] == "known"
    assert await listed(device) == after


@story
async def test_a_pasted_deal_is_mine_to_play_though_i_kept_a_friends_replay_of_it(device):
    theirs = short_match()
    await device.merge.keep(theirs, "received", 0)
    link = f"https://example.org/#deal={pack_deal(theirs.header, 1)}"
    id, _ = await device.merge.keep(device.merge.read_match(link.encode()), "local", 1)
    assert (await device.store.load(id)).match.moves == []


@pytest.mark.parametrize("width", [7, 25, 60, 1000])
@pytest.mark.parametrize("line_break", ["\n", "\r\n", " \n> "])
def test_a_pasted_link_may_be_wrapped_and_have_words_around_it(device, width, line_break):
    match = short_match()
    link = f"https://example.org/#replay={pack_match(match, 1)}"
    lines = [link[start : start + width] for start in range(0, len(link), width)]
    for ending in ("", ".", " see you", "\nAna\n"):
        text = f"Look: {line_break.join(lines)}{ending}"
        assert device.merge.read_match(text.encode()).to_text() == match.to_text()
    with pytest.raises(ValueError, match="damaged"):
        device.merge.read_match(f"{link[:-5]}{' word' * 50_000}".encode())
