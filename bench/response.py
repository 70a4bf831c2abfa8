"""From a tap to its painted response, on a phone-sized page with the CPU slowed four times.

Every time runs from the finger lifting. *Painted* ends when the page has painted the first frame
of its response, and the run fails if that frame changes nothing. *On screen* is the browser's own
figure for that frame (the Event Timing API, in steps of 8 ms), which adds rastering and
compositing. *Complete* ends with the paint of the next frame that changes the page, which has the
rest of the table.
"""

import time
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

from playwright.sync_api import Browser, Locator, Page

from e2e import crowded
from e2e.harness import new_context, running_site
from e2e.playing import make, my_turn, natural_form, open_record
from engine import Match, bots

TARGET_MS = 100
TAPS = 30  # for each table, or until its match ends
OTHER_TAPS = ('[data-do="sort"]', "#open-pad", ".dialog-header button")
SLOWDOWN = 4
THRESHOLD_MS = 16

WATCH = """threshold => {
    window.painted = [];
    window.complete = [];
    window.unanswered = 0;
    const afterPaint = then => {
        const {port1, port2} = new MessageChannel();  // whose message comes after the paint
        port1.onmessage = then;
        port2.postMessage(0);
    };
    let onChange = () => {};
    const changes = {subtree: true, childList: true, attributes: true, characterData: true};
    const visible = change => change.attributeName !== "data-turn";
    new MutationObserver(all => all.some(visible) && onChange()).observe(document.body, changes);
    addEventListener("pointerup", ({timeStamp}) => {
        const time = times => afterPaint(() => times.push(performance.now() - timeStamp));
        let changed = false;
        onChange = () => changed = true;
        requestAnimationFrame(() => {
            if (!changed && !document.getAnimations().length) unanswered++;
            time(painted);
            onChange = () => {
                onChange = () => {};
                requestAnimationFrame(() => time(complete));
            };
        });
    }, true);
    window.taps = new Map();
    new PerformanceObserver(list => {
        for (const {interactionId: id, duration} of list.getEntries()) {
            if (id) taps.set(id, Math.max(duration, taps.get(id) ?? 0));
        }
    }).observe({type: "event", durationThreshold: threshold});
}"""
EMPTY_PAGE = """<meta name="viewport" content="width=device-width">
<button style="font-size: 4em" onpointerup="this.textContent++">0</button>"""


class Times(NamedTuple):
    painted: list[float]
    shown: list[float]
    complete: list[float]


class Thumb:
    """Slows the page down, and taps as quickly as a practised player does."""

    def __init__(self, page: Page) -> None:
        self.taps = 0
        self._page = page
        self._tools = page.context.new_cdp_session(page)
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.evaluate(WATCH, THRESHOLD_MS)

    def tap(self, target: Locator) -> None:
        self.taps += 1
        target.wait_for()
        self._page.evaluate("Promise.allSettled(document.getAnimations().map(a => a.finished))")
        box = target.bounding_box()
        assert box
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points, wait in (("touchStart", [point], 0.07), ("touchEnd", [], 0.2)):
            self._tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            time.sleep(wait)  # Playwright's own wait would take a core from the page

    def finish(self) -> Times:
        self._page.wait_for_timeout(500)
        figures = "[painted, [...taps.values()], complete, unanswered]"
        painted, shown, complete, unanswered = self._page.evaluate(figures)
        self._page.context.close()
        assert len(painted) == self.taps, "some taps were not timed"
        assert not unanswered, f"{unanswered} taps had nothing to show in their first frame"
        # The browser does not report those quicker than its threshold.
        return Times(
            painted, shown + [THRESHOLD_MS] * (self.taps - len(shown)), complete or painted
        )


def long_match(game: str, players: int, moves: int) -> str:
    levels = ["", *["normal"] * (players - 1)]
    match = Match.new(game, players, rules="limit=1000", bots=levels, seed="response")
    while (seat := match.turn) and (len(match.moves) < moves or seat != 1):
        match.play(seat, bots.choose("easy", match.view(seat), Random(0)))
    return match.to_text()


def time_taps(browser: Browser, url: str, record: str) -> Times:
    context = new_context(
        browser, url, touch=True, settings={"pace": "instant"}, reduced_motion="no-preference"
    )
    page = context.new_page()
    open_record(page, record)
    page.wait_for_load_state("networkidle")
    thumb = Thumb(page)
    for selector in OTHER_TAPS:
        thumb.tap(page.locator(selector))
    match = Match.from_text(record)
    hand = match.view(1).hand
    while (seat := match.turn) and thumb.taps < len(OTHER_TAPS) + TAPS:
        view, level = match.view(seat), match.header.bots[seat - 1]
        if view.hand != hand:
            hand = view.hand
            thumb.tap(page.locator("#next-hand"))
        action = bots.choose(level or "easy", view, Random(view.move))
        if not level:
            my_turn(page)
            action = natural_form(view, action)
            make(page, action, thumb.tap)
        match.play(seat, action)
    return thumb.finish()


def time_an_empty_page(browser: Browser, url: str) -> Times:
    """What this machine takes over a tap that only changes a button's text."""
    page = new_context(browser, url, touch=True).new_page()
    page.set_content(EMPTY_PAGE)
    thumb = Thumb(page)
    for _ in range(20):
        thumb.tap(page.locator("button"))
    return thumb.finish()


def slowest_twentieth(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def report(name: str, times: Times) -> None:
    figures = (f"{median(each):>10.0f}{slowest_twentieth(each):>6.0f}" for each in times)
    print(f"{name:<34}{len(times.painted):>5}", *figures)


def main() -> None:
    tables = {
        "Loba, 5 players, 12 melds": crowded.LOBA,
        "Loba, 4 players, from move 1,000": long_match("loba", 4, 1000),
        "Descarte, 6 players, 25 cards": crowded.DESCARTE,
        "Descarte, 2 players, new match": long_match("descarte", 2, 0),
    }
    every = Times([], [], [])
    print(f"{'':<39}{'painted':>17}{'on screen':>17}{'complete':>17}")
    print(f"{'Milliseconds':<34}{'taps':>5}", *[f"{'median':>10}{'95%':>6}"] * 3)
    with running_site() as (browser, url):
        for name, record in tables.items():
            times = time_taps(browser, url, record)
            report(name, times)
            every = Times(*(old + new for old, new in zip(every, times, strict=True)))
        report("All", every)
        report("An empty page, for scale", time_an_empty_page(browser, url))
    for name, each in (("painted", every.painted), ("on screen", every.shown)):
        met = slowest_twentieth(each) <= TARGET_MS
        print(f"95% {name} within {TARGET_MS} ms: {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
