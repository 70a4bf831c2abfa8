"""Random taps, drags, keys, Back presses, resizes and reloads, on real tables.

After each one, the cards on the screen must be the view that the saved record gives on CPython.
Now and then a legal move is made as well, which fails if the table has stuck.
"""

import argparse
from collections import Counter
from random import Random
from typing import Any

from playwright.sync_api import Page
from tqdm import tqdm

from e2e.harness import Watch, new_context, running_site, visit, wait_ready
from e2e.playing import drawn, make, natural_form, stored_record
from e2e.saved import plant, save_of
from engine import Match, bots

STEPS_AT_A_TABLE = 150
SIZES = [(360, 640), (390, 844), (844, 390), (1280, 800)]
KEYS = ["Tab", "Shift+Tab", "Enter", "Space", "Escape", "Home", "End", "Shift+ArrowLeft"]
KEYS += ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]
TABLES = [
    ("loba", ["", "easy", "normal"], "limit=40 stake=5 joker=moves"),
    ("descarte", ["", "normal", "easy", "expert"], "limit=50 after_joker=named"),
    ("loba", ["", "", "easy"], "limit=30 take=meld"),
    ("descarte", ["", ""], "hands=2 last_again=draws"),
]
WEIGHTS = {"tap": 36, "double_tap": 6, "tap_anywhere": 10, "drag": 14, "key": 16, "move": 12}
WEIGHTS |= {"resize": 3, "back": 2, "reload": 1}

SCREEN = """() => {
    const table = document.querySelector("#table");
    const faces = where => [...table.querySelectorAll(`${where} [data-card]`)]
        .map(card => card.dataset.card);
    return table && location.hash.startsWith("#match=") && {
        id: location.hash.slice(7), move: +table.dataset.move, hand: +table.dataset.hand,
        seat: +table.querySelector(".dock .seat").dataset.seat, turn: table.dataset.turn,
        covered: !!table.querySelector(".cover"),
        cards: faces("#hand"), pile: faces("#pile"), melds: faces(".melds"),
        all: table.querySelectorAll("[data-card]").length,
    }
}"""
# The middles of the controls that a finger could reach. Links that leave the game are left alone.
CONTROLS = """() => [...document.querySelectorAll("button, a[href^='#'], label, summary, .melds")]
    .map(control => [control, control.getBoundingClientRect()])
    .map(([control, box]) => [control, box.left + box.width / 2, box.top + box.height / 2])
    .filter(([control, x, y]) => control.contains(document.elementFromPoint(x, y)))
    .map(([, x, y]) => [x, y])"""
# Without leaving the game.
CAN_GO_BACK = """() => navigation.canGoBack
    && new URL(navigation.entries()[navigation.currentEntry.index - 1].url).pathname
        === location.pathname"""
LEAVES = "([x, y]) => !!document.elementFromPoint(x, y)?.closest(`a:not([href^='#'])`)"


class Monkey:
    def __init__(self, page: Page, seed: int) -> None:
        self.page, self.rng = page, Random(seed)
        game, levels, rules = TABLES[seed % len(TABLES)]
        match = Match.new(game, len(levels), rules=rules, bots=levels, seed=f"monkey{seed}")
        entry, save = save_of(match)
        plant(page, (entry, save))
        self.home = f"match={entry.id}"
        visit(page, self.home)
        self.done: Counter[str] = Counter()

    def run(self, steps: int) -> None:
        for kind in self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=steps):
            getattr(self, kind)()
            self.done[kind] += 1
            self.check()
        self.move()

    def check(self) -> tuple[dict[str, Any], Match] | None:
        page = self.page
        assert not page.locator("#failure[open]").count(), page.input_value("#failure-report")
        shown = page.evaluate(SCREEN)
        if not shown:
            return None
        saved = Match.from_text(stored_record(page, shown["id"]))
        assert len(saved.moves) >= shown["move"], "a move on the screen is not saved"
        match = Match(saved.header)  # Bots may have played on since the screen was read.
        for seat, action in saved.moves[: shown["move"]]:
            match.play(seat, action)
        view = match.view(shown["seat"])
        table = view.table if view.table and view.hand == shown["hand"] else view.previous
        cards = [] if shown["covered"] else sorted(table.cards)
        melds = [card for meld in getattr(table, "melds", ()) for card in meld.cards]
        expected = cards, list(table.pile[-1:]), melds
        assert (sorted(shown["cards"]), shown["pile"], shown["melds"]) == expected
        assert shown["all"] == sum(map(len, expected))
        assert shown["turn"] != "you" or view.turn == view.seat
        self.done["checked against the view"] += 1
        return shown, match

    def tap(self) -> None:
        self.page.mouse.click(*self._control())

    def double_tap(self) -> None:
        x, y = self._control()
        self.page.mouse.click(x, y)
        self._tap_at(x, y)

    def tap_anywhere(self) -> None:
        self._tap_at(*self._anywhere())

    def drag(self) -> None:
        mouse = self.page.mouse
        mouse.move(*self._control())
        mouse.down()
        mouse.move(*self.rng.choice([self._control, self._anywhere])(), steps=3)
        if self.rng.random() < 0.25:
            self.rng.choice([self.key, self.resize])()
        mouse.up()

    def key(self) -> None:
        key = self.rng.choice(KEYS)
        if not self.page.evaluate("document.activeElement.matches(`a:not([href^='#'])`)"):
            self.page.keyboard.press(key)

    def resize(self) -> None:
        width, height = self.rng.choice(SIZES)
        self.page.set_viewport_size({"width": width, "height": height})

    def back(self) -> None:
        if self.page.evaluate(CAN_GO_BACK):
            self.page.go_back()
            wait_ready(self.page)

    def reload(self) -> None:
        self.page.reload()
        wait_ready(self.page)

    def move(self) -> None:
        """Finds the way back to a table, however things were left, and makes a legal move."""
        page = self.page
        drawn(page)
        if not page.evaluate(SCREEN):
            visit(page, "help")
            visit(page, self.home)
        while True:
            page.wait_for_selector(
                "[data-turn='you'], #uncover, dialog[open], [data-turn='none'], [data-do='skip']"
            )
            while page.locator("dialog[open]").count():
                page.keyboard.press("Escape")
            for name in ("#uncover", "[data-do='skip']"):
                page.locator(name).evaluate_all("found => found[0]?.click()")
            drawn(page)
            state = self.check()
            if not state or state[1].winner:
                return
            if state[0]["turn"] == "you":
                break
        view = state[1].view(state[0]["seat"])
        if view.table:
            page.locator("#hand [aria-pressed='true']").evaluate_all(
                "all => all[0]?.dispatchEvent("
                "new KeyboardEvent('keydown', {key: 'Escape', bubbles: true}))"
            )
            make(page, natural_form(view, bots.choose("easy", view, self.rng)))
        else:
            page.locator(f"[data-action='{self.rng.choice(view.actions())}']").last.click()

    def _tap_at(self, x: float, y: float) -> None:
        if not self.page.evaluate(LEAVES, [x, y]):
            self.page.mouse.click(x, y)

    def _control(self) -> tuple[float, float]:
        x, y = self.rng.choice(self.page.evaluate(CONTROLS) or [(1, 1)])
        return x, y

    def _anywhere(self) -> tuple[float, float]:
        size = self.page.viewport_size
        assert size
        return self.rng.uniform(0, size["width"]), self.rng.uniform(0, size["height"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20, help=f"of {STEPS_AT_A_TABLE} steps each")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first table")
    args = parser.parse_args()
    done: Counter[str] = Counter()
    with running_site() as (browser, url):
        for seed in tqdm(range(args.first, args.first + args.tables), unit="table"):
            motion = "reduce" if seed // len(TABLES) % 2 else "no-preference"
            context = new_context(browser, url, settings={"pace": "instant"}, reduced_motion=motion)
            watch = Watch()
            watch.follow(context)
            monkey = Monkey(context.new_page(), seed)
            try:
                monkey.run(STEPS_AT_A_TABLE)
                assert not watch.problems(), watch.problems()
            except Exception as error:
                error.add_note(f"At table {seed}, on {monkey.page.url}")
                raise
            done += monkey.done
            context.close()
    print(", ".join(f"{kind}: {count}" for kind, count in done.most_common()))
    print("No exception, no stuck table, and the cards on the screen always equalled the view.")


if __name__ == "__main__":
    main()
