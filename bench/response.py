"""Times how soon the table answers, at 390×844 with motion on and the CPU slowed four times.

A tap is timed from the finger lifting, and a bot's move from when it is played. Both end with the
paint of the frame that shows them. The run fails if there is no such frame, or if its cards are not
the engine's. The end of a hand and a new deal are judged by their longest frame.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, cycle, islice
from random import Random
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Browser, Locator, Page

from e2e import crowded
from e2e.harness import new_context, run_python, running_site
from e2e.playing import await_move, make, natural_form, open_record
from engine import Match, bots
from engine.game import GAMES
from engine.moves import Action

SLOWDOWN = 4
# The limits are in milliseconds. They are also held as ratios to an empty page that takes 18.
MEDIAN, SLOWEST_TWENTIETH, AT_EIGHT_SEATS, LONGEST_FRAME, EMPTY = 60, 100, 130, 200, 18.2

TABLES: dict[str, Callable[[], str]] = {
    **crowded.TABLES,
    **{f"{game}-2": partial(crowded.played_on, game, 2, 0) for game in GAMES},
    "loba-long": partial(crowded.played_on, "loba", 4, 1000),
}

WATCH = """() => {
    Object.assign(window, {samples: [], began: []});
    addEventListener("pointerup", event => window.lifted = event.timeStamp, true);
    const faces = where => [...document.querySelectorAll(where)].map(c => c.dataset.card).sort();
    const table = document.querySelector("[data-move]");
    new MutationObserver(() => {
        const starts = [...began.splice(0), ...window.lifted ? [["tap", lifted]] : []];
        window.lifted = undefined;
        if (!starts.length) return;
        // A new observer is told as the next frame is laid out, and the task that it posts runs
        // after the paint. After a tap, Chromium holds that task until the frame is on the screen.
        const frame = new ResizeObserver(() => {
            frame.disconnect();
            scheduler.postTask(() => {
                const now = performance.now(), shows = {
                    move: +table.dataset.move,
                    hand: faces("#hand [data-card]"),
                    pile: faces("#pile [data-card]"),
                    selected: faces('#hand [aria-pressed="true"]'),
                };
                for (const [by, since] of starts) samples.push({by, ms: now - since, ...shows});
            }, {priority: "user-blocking"});
        });
        frame.observe(document.documentElement);
    }).observe(table, {subtree: true, attributeFilter: ["data-move", "aria-pressed"]});
}"""
WATCH_BOTS = """
from pyscript import window
from pyscript.ffi import to_js
from engine import Match
def noted(match, seat, action, play=Match.play):
    if match.header.bots[seat - 1]:
        window.began.push(to_js(["bot", window.performance.now()]))
    play(match, seat, action)
Match.play = noted
"""
# Asks for every frame, and keeps the longest wait between two.
WATCH_FRAMES = """() => {
    window.longest = 0;
    let last = performance.now();
    requestAnimationFrame(function note() {
        [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
        requestAnimationFrame(note);
    });
}"""
EMPTY_PAGE = """<meta name="viewport" content="width=device-width">
<button style="font-size: 4em" data-move="0"
    onpointerup="this.dataset.move = ++this.textContent">0</button>"""
STILL = """Promise.allSettled(document.getAnimations()
    .filter(each => each.effect.getComputedTiming().endTime < 2000).map(each => each.finished))"""

Sample = tuple[str, float]  # What was timed, and its milliseconds.


class Thumb:
    """Slows the page down, and taps as quickly as a practised player does."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._tools = page.context.new_cdp_session(page)
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.evaluate(WATCH)

    def tap(self, target: Locator) -> None:
        target.wait_for()
        self.page.evaluate(STILL)
        box = target.bounding_box()
        assert box
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points, wait in (("touchStart", [point], 0.07), ("touchEnd", [], 0.2)):
            self._tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            time.sleep(wait)  # Playwright's own wait would take a core from the page.

    def sample(self, by: str, **shows: object) -> float:
        """Returns the time of the next sample that shows this, or ends the run if none comes."""
        take = """([by, shows]) => {
            const same = (sample, name) => String(sample[name]) === String(shows[name]);
            const found = samples.findIndex(sample =>
                sample.by === by && Object.keys(shows).every(name => same(sample, name)));
            return found >= 0 && samples.splice(0, found + 1).pop();
        }"""
        found = self.page.wait_for_function(take, arg=[by, shows], polling=100, timeout=20_000)
        return float(found.json_value()["ms"])


@contextmanager
def sitting(browser: Browser, url: str, record: str, pace: str = "instant") -> Iterator[Thumb]:
    """Opens the record's table on a device that has never run the game."""
    options: dict[str, Any] = {"settings": {"pace": pace}, "reduced_motion": "no-preference"}
    with new_context(browser, url, touch=True, **options) as context:
        page = context.new_page()
        open_record(page, record)
        page.wait_for_load_state("networkidle")
        yield Thumb(page)


def next_move(match: Match) -> tuple[int, Action, bool]:
    """Returns the seat to play, its action, and whether a person has to tap it."""
    view = match.view(match.turn or 1)
    level = match.header.bots[view.seat - 1]
    forced = None if level else view.forced()
    action = forced or bots.choose(level or "easy", view, Random(view.move))
    is_tapped = not (level or forced)
    return view.seat, natural_form(view, action) if is_tapped else action, is_tapped


def played(thumb: Thumb, match: Match, with_bots: bool = False) -> Iterator[Sample]:
    """Plays to the end of the match, and yields the time of every selection and move."""
    hand = match.view(1).hand
    while match.turn:
        before = match.view(1)
        if before.hand != hand:
            hand = before.hand
            thumb.tap(thumb.page.locator("#next-hand"))
        seat, action, is_tapped = next_move(match)
        if is_tapped:
            await_move(thumb.page, before.move)
            make(thumb.page, action, thumb.tap)
            for picked in range(1, len(action.cards) + 1):
                selected = sorted(action.cards[:picked])
                yield "selection", thumb.sample("tap", move=before.move, selected=selected)
        match.play(seat, action)
        after = match.view(1)
        is_over = not before.table or len(after.results) > len(before.results)
        table = (after.previous if is_over else None) or after.latest
        shows = {"move": after.move, "hand": sorted(table.cards), "pile": table.pile[-1:]}
        if is_tapped and before.table:
            yield "move", thumb.sample("tap", **shows)
        elif with_bots and match.header.bots[seat - 1] and before.table:
            yield "bot's move", thumb.sample("bot", **shows)


def taps(browser: Browser, url: str, record: str) -> Iterator[Sample]:
    while True:
        with sitting(browser, url, record) as thumb:
            yield from played(thumb, Match.from_text(record))


def bots_moves(browser: Browser, url: str, record: str) -> Iterator[Sample]:
    while True:
        with sitting(browser, url, record, "normal") as thumb:
            run_python(thumb.page, WATCH_BOTS)
            samples = played(thumb, Match.from_text(record), with_bots=True)
            yield from (sample for sample in samples if sample[0] == "bot's move")


def first_moves(browser: Browser, url: str, record: str) -> Iterator[Sample]:
    while True:
        with sitting(browser, url, record) as thumb:
            samples = played(thumb, Match.from_text(record))
            yield "first move", next(ms for kind, ms in samples if kind == "move")


def hand_ends(browser: Browser, url: str, record: str) -> Iterator[Sample]:
    """Each sample is on a new device, whose player makes the move that ends a hand."""
    for before, action in cycle(last_moves(Match.from_text(record))):
        with sitting(browser, url, before) as thumb:
            page = thumb.page
            page.evaluate(WATCH_FRAMES)
            make(page, action, thumb.tap)
            time.sleep(3)
            page.locator("#next-hand").wait_for()
            time.sleep(1.2)  # The score is still filling in.
            yield "hand's end, longest frame", page.evaluate("[longest, longest = 0][0]")
            thumb.tap(page.locator("#next-hand"))
            time.sleep(1.2)
            yield "new deal, longest frame", page.evaluate("longest")


def last_moves(match: Match) -> Iterator[tuple[str, Action]]:
    """Yields each move with which the player ends a hand, after the record that leads to it."""
    while match.turn:
        before, (seat, action, is_tapped) = match.to_text(), next_move(match)
        hand = match.view(1).hand
        match.play(seat, action)
        if is_tapped and action.cards and match.view(1).hand > hand:
            yield before, action


KINDS = {"taps": taps, "bots": bots_moves, "first": first_moves, "ends": hand_ends}


def empty_page(browser: Browser, url: str) -> Iterator[float]:
    """Times a tap that only changes a button's text, which shows what this machine can do."""
    with new_context(browser, url, touch=True) as context:
        page = context.new_page()
        page.set_content(EMPTY_PAGE)
        thumb = Thumb(page)
        for move in count(1):
            thumb.tap(page.locator("button"))
            yield thumb.sample("tap", move=move)


def gathered(samples: Iterator[Sample], wanted: int) -> dict[str, list[float]]:
    """Takes samples until every kind has that many."""
    rows: dict[str, list[float]] = {}
    for kind, ms in samples:
        rows.setdefault(kind, []).append(ms)
        if min(map(len, rows.values())) >= wanted:
            break
    return rows


def report(name: str, times: list[float], empty: float) -> tuple[float, float]:
    middle, slow = median(times), quantiles(times, n=20, method="inclusive")[-1]
    figures = f"{len(times):>8}{middle:>8.0f}{slow:>6.0f}{max(times):>7.0f}"
    print(f"{name:<42}{figures}{middle / empty:>9.1f}{slow / empty:>6.1f}", flush=True)
    return middle, slow


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"of {', '.join(TABLES)}")
    parser.add_argument("--only", choices=KINDS, action="append", help="all, unless one is given")
    parser.add_argument("--samples", type=int, default=40, help="for each row, at least")
    given = parser.parse_args()
    if unknown := set(given.tables) - set(TABLES):
        parser.error(f"no such table: {', '.join(sorted(unknown))}")

    print(f"{'Milliseconds, and times the empty page':<42} samples  median   95%   most", end="")
    print("   median   95%")
    too_slow = []
    with running_site() as (browser, url):
        times = list(islice(empty_page(browser, url), given.samples))
        empty = median(times)
        report("An empty page", times, empty)
        scale = min(1, empty / EMPTY)
        for table in given.tables or TABLES:
            for kind in given.only or KINDS:
                rows = gathered(KINDS[kind](browser, url, TABLES[table]()), given.samples)
                if not rows:
                    print(f"{table}: this table's match has no sample of {kind}")
                for row, times in rows.items():
                    middle, slow = report(f"{table}: {row}", times, empty)
                    within = middle <= MEDIAN * scale and slow <= SLOWEST_TWENTIETH * scale
                    if table.endswith("-8"):
                        within = slow <= AT_EIGHT_SEATS * scale
                    if max(times) > LONGEST_FRAME or not (within or kind == "ends"):
                        too_slow.append(f"{table}: {row}")
    print(f"Too slow: {'; '.join(too_slow)}" if too_slow else "Every row is within its limits.")
    return int(bool(too_slow))


if __name__ == "__main__":
    sys.exit(main())
