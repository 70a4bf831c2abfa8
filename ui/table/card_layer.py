"""Keeps one element for each face-up card, and moves it when its card moves.

The hand and the middle say how each card of a zone looks. Only what differs from the last drawing
is written. An element is in its new zone from a move's first frame, and flies there from the old.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from ui.browser import dom, sprites, tasks
from ui.browser.events import Handlers
from ui.browser.sprites import Sprite
from ui.kit import cards
from ui.kit.markup import Node, h
from ui.play.timing import penalty_gap
from ui.storage import settings
from ui.table.board import Board
from ui.table.hint_steps import step_mark
from ui.table.layout import flights
from ui.table.layout.flights import Flight, Slot
from ui.table.layout.geometry import Place
from ui.table.narration import MOST_EVENTS
from ui.table.spread import Spread

_SECONDS = {"slow": 0.52, "normal": 0.38, "instant": 0.22}  # A flight takes this long.
_STAGGER = 0.07  # Cards that travel together leave this many seconds apart.
_LONGEST_STAGGER = 0.7


class Look(NamedTuple):
    """Says how a card is drawn. All that it holds is in `inside`, which seldom changes."""

    place: Place
    classes: str = ""
    # This has a badge's text, a hint's step, and whether the card is new.
    inside: tuple[str, int, bool] = ("", 0, False)
    attributes: Mapping[str, str] = {}
    layer: int = 0  # This overrides the order of the elements.


class DrawnZone(NamedTuple):
    selector: str
    looks: Mapping[Slot, Look]  # They are in the order in which they lie.
    origin: Place | None = None  # A card lies here with no transform. In a meld, CSS places them.
    scroller: str = ""  # This selects the element that scrolls them, if one does.
    handlers: Callable[[Slot], Handlers] | None = None


class _Card:
    """Holds a face-up card's element, and how it was last drawn."""

    def __init__(self, board: Board, slot: Slot, zone: DrawnZone) -> None:
        self._board, self.slot, self.zone, self.look = board, slot, zone, zone.looks[slot]
        self.sprite = Sprite(self._node(), *self._box())

    def draw(self, slot: Slot, zone: DrawnZone) -> None:
        old, look, has_moved = self.look, zone.looks[slot], slot != self.slot
        is_elsewhere = (look.place, look.layer, zone.origin) != (
            old.place,
            old.layer,
            self.zone.origin,
        )
        self.slot, self.zone, self.look = slot, zone, look
        if has_moved or is_elsewhere:
            self.sprite.set_box(*self._box())
        if has_moved or look.inside != old.inside:
            self.sprite.redraw(self._node())
        elif look.classes != old.classes or look.attributes != old.attributes:
            dom.update(self.sprite.node, self._attributes())

    def _box(self) -> tuple[str, str]:
        zone, look = self.zone, self.look
        style = f"transform:{look.place.within(zone.origin).transform}" if zone.origin else ""
        layer = f";z-index:{look.layer}" if look.layer else ""
        return "held" if zone.handlers else "laid", style + layer

    def _node(self) -> Node:
        (text, step, is_new), face = self.look.inside, self.slot.face
        badge = cards.badge(text) if text else self._board.badge(face)
        mark = step_mark(step) or (h("span.fresh-mark") if is_new else None)
        node = cards.card(face, self._board.scene.game.pack.name, badge, mark=mark, decorative=True)
        self._bare = node.attributes
        node.attributes = self._attributes()
        node.handlers = self.zone.handlers(self.slot) if self.zone.handlers else {}
        return node

    def _attributes(self) -> dict[str, str]:
        classes = f"{self._bare['class']} {self.look.classes}"
        return {**self._bare, "class": classes, **self.look.attributes}


class CardLayer:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._cards: dict[Slot, _Card] = {}
        self._zones: Mapping[str, DrawnZone] = {}
        self._spread: Spread | None = None
        self._is_closed = False
        self.released: dict[Slot, Place] = {}  # A dragged card flies on from where it was let go.

    def draw(self, spread: Spread, zones: Mapping[str, DrawnZone], lit: Slot | None) -> None:
        """Draws the cards, and scrolls to the last that has moved, or else to the `lit` one."""
        old, last, self._zones, self._spread = self._zones, self._spread, zones, spread
        changed = {name: zone for name, zone in zones.items() if zone is not old.get(name)}
        left, came = _only_in(old, zones), _only_in(changed, old)
        found = _flights(last, spread, zones, left, came) if last is not spread else []
        found += self._passing(changed, old)
        starts = [self._start(flight.start, last or spread) for flight in found]
        self.released = {}
        with dom.batch():
            gone = {slot: self._cards.pop(slot) for slot in left}
            for start, end, *_ in found:
                if start in gone and end in came:
                    self._cards[end] = gone.pop(start)
            for name, zone in changed.items():
                self._fill(zone, old[name].looks if name in old else {})
            is_deal = not last or last.scene.hand != spread.scene.hand
            self._scroll_to([lit] if is_deal else [lit, *(flight.end for flight in found)])
            if found and not sprites.is_motion_reduced():
                self._fly(spread, found, starts, gone)
            for card in gone.values():
                card.sprite.remove()

    def close(self) -> None:
        self._is_closed = True
        for card in self._cards.values():
            card.sprite.remove()

    def place_of(self, slot: Slot) -> Place:
        """Returns where a card is seen, however far its zone is scrolled."""
        card = self._cards[slot]
        x, y = sprites.scrolled(card.zone.scroller) if card.zone.scroller else (0, 0)
        return card.look.place.shifted(-x, -y)

    def loose(self, face: str, classes: str = "") -> Sprite:
        """Returns a card of no zone above the table. With no face, it is a back."""
        pack, plain = self._board.scene.game.pack.name, self._spread and self._spread.window.large
        node = cards.back()
        if face:
            small = "small" if plain else ""
            node = cards.card(face, pack, self._board.badge(face), decorative=True, classes=small)
        return Sprite(node, classes).put("#air")

    def _passing(
        self, changed: Mapping[str, DrawnZone], old: Mapping[str, DrawnZone]
    ) -> list[Flight]:
        """Returns flights for the cards that pass others, which no transition can follow."""
        slots = list(self.released)
        for name in changed.keys() & old.keys():
            was, now = old[name].looks, changed[name].looks
            staying = [slot for slot in was if slot in now], [slot for slot in now if slot in was]
            slots += [slot for other, slot in zip(*staying, strict=True) if slot != other]
        zones = self._zones
        here = [slot for slot in slots if slot.zone in zones and slot in zones[slot.zone].looks]
        return [Flight(slot, slot) for slot in dict.fromkeys(here)]

    def _start(self, slot: Slot, spread: Spread) -> Place:
        if slot in self.released:
            return self.released[slot]
        return self.place_of(slot) if slot in self._cards else spread.place_of(slot.zone)

    def _fill(self, zone: DrawnZone, before: Mapping[Slot, Look]) -> None:
        for slot in zone.looks:
            if slot in self._cards:
                self._cards[slot].draw(slot, zone)
            else:
                self._cards[slot] = _Card(self._board, slot, zone)
        if list(zone.looks) != list(before):
            sprites.arrange(zone.selector, (self._cards[slot].sprite for slot in zone.looks))

    def _scroll_to(self, slots: list[Slot | None]) -> None:
        for card in (self._cards[slot] for slot in slots if slot in self._cards):
            if card.zone.scroller:
                sprites.scroll_to(card.zone.scroller, *card.look.place.box.inset(-8, -8, -8, -8))

    def _fly(
        self, spread: Spread, found: list[Flight], starts: list[Place], gone: dict[Slot, _Card]
    ) -> None:
        seconds, delay = _SECONDS[settings.get("pace")], 0.0
        stagger = min(_STAGGER, _LONGEST_STAGGER / len(found))
        last_into = {flight.end.zone: flight for flight in found}
        for flight, place in zip(found, starts, strict=True):
            start, end, nth, size = flight
            if nth:
                delay = (nth - 1) * penalty_gap(size)
                self._later(delay + 0.05, partial(_count, spread, flight))
            if card := self._cards.get(end):
                at = self.place_of(end)
                origin = (card.zone.origin or card.look.place).shifted(
                    at.x - card.look.place.x, at.y - card.look.place.y
                )
                # A card that was face down turns over on its way, and is unseen until it leaves.
                turned = "" if start.face else " scaleX(0)"
                raises = last_into[end.zone] is flight
                card.sprite.fly(place.within(origin).transform + turned, seconds, delay, raises)
            elif end.zone != spread.own_zone or not spread.hand:  # A hand online may be late.
                path = place.transform, spread.place_of(end.zone).transform, seconds
                if start in gone:
                    _lifted(gone.pop(start)).fly_away(*path)
                else:
                    self._later(delay, partial(self._pass_by, start.face, *path))
            delay += stagger if start.zone != end.zone else 0
        # The card that is being covered stays in sight until the new one has landed.
        for slot in [slot for slot in gone if slot.zone == "pile" and "pile" in last_into]:
            still = gone[slot].look.place.transform
            _lifted(gone.pop(slot), "covered").fly_away(still, still, delay + seconds)

    def _pass_by(self, face: str, start: str, end: str, seconds: float) -> None:
        self.loose(face).fly_away(start, end, seconds)

    def _later(self, delay: float, work: Callable[[], object]) -> None:
        if delay:
            tasks.later(delay, lambda: self._is_closed or work())
        else:
            work()


def _only_in(these: Mapping[str, DrawnZone], those: Mapping[str, DrawnZone]) -> list[Slot]:
    slots: list[Slot] = []
    for name, zone in these.items():
        if name not in those:
            slots += zone.looks
        elif zone is not those[name]:
            slots += [slot for slot in zone.looks if slot not in those[name].looks]
    return slots


def _flights(
    last: Spread | None,
    spread: Spread,
    zones: Mapping[str, DrawnZone],
    left: list[Slot],
    came: list[Slot],
) -> list[Flight]:
    scene = spread.scene
    if scene.skipping:
        return []
    if not last or last.scene.hand != scene.hand:
        is_new = not scene.finished if last else scene.view.move == 0
        hidden = {f"seat-{seat}": count for seat, count in enumerate(spread.counts, 1)}
        shown = {name: list(zone.looks) for name, zone in zones.items()}
        return flights.dealt({**hidden, **shown}) if is_new else []
    history, told = scene.table.history, len(last.scene.table.history)
    if abs(len(history) - told) > MOST_EVENTS:
        return []
    givers = {row.spot: f"seat-{row.owner}" for row, _ in spread.rows} if scene.finished else {}
    if (last.scene.view.move, last.own_zone) == (scene.view.move, spread.own_zone):
        givers |= {} if last.scene.covered else {spread.own_zone: "stock"}
    transfers = filter(None, map(scene.game.transfer, history[told:]))
    return flights.between(left, came, transfers, givers)


def _lifted(card: _Card, classes: str = "") -> Sprite:
    card.sprite.set_box(classes, "")
    return card.sprite.put("#air")


def _count(spread: Spread, flight: Flight) -> None:
    """Counts a penalty's card over the stock. Each is larger, and shakes its seat harder."""
    _, end, nth, size = flight
    stock, force = spread.layout.frame.stock, min(nth, 10)
    width = stock.width * (0.8 + 0.13 * force)
    grown = Place(stock.x - (width - stock.width) / 2, stock.y - (width - stock.width), width, -6)
    tally = Sprite(h("b.tally", f"+{nth}", style=f"--force:{force}")).put("#air")
    tally.fly_away(stock.transform, grown.transform, 1.0 if nth == size else penalty_gap(size))
    sprites.shake(f'[data-seat="{end.zone.removeprefix("seat-")}"]', 1.5 * force, 0.3)
