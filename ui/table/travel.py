"""Every change on the table is a card that travels, worked out from the hand's new events."""

from collections.abc import Sequence
from typing import Any

from engine.moves import Event
from ui.browser import motion
from ui.browser.dom import find
from ui.browser.motion import Box, box_of
from ui.layout.order import Held
from ui.table.flight import CARD_ON_FELT, STAGGER, duration
from ui.table.hand import Hand
from ui.table.scene import Scene

_MOST_BACKS = 6


class Journey:
    """Made before the table is redrawn, to see where cards start, and run after."""

    def __init__(
        self,
        hand: Hand,
        leaving: Sequence[Held] = (),
        dropped_at: Box | None = None,
        since: float | None = None,
    ) -> None:
        """`since` is when the cards of the player's own move set off, if they already have."""
        self._hand = hand
        self._since = since
        self._dropped_at = dropped_at
        self._starts = {held.face: dropped_at or box_of(hand.element(held)) for held in leaving}
        top = find("#pile .card")
        self._old_top = top and motion.ghost_of(top)
        self._ms = duration()

    def deal(self, scene: Scene, cards: Sequence[Held]) -> None:
        stock, self._since = _stack("stock"), None
        self._into_hand(cards, stock)
        for seat, count in enumerate(scene.table.counts, 1):
            if seat != scene.view.seat or scene.covered:
                self._backs(min(count, 3), stock, _seat(seat), delay=seat * 25, stagger=170)

    def take_back(self, cards: Sequence[Held]) -> None:
        felt = box_of(find(".felt"))
        self._into_hand(cards, felt._replace(width=CARD_ON_FELT))

    def follow(self, scene: Scene, events: Sequence[Event], arrived: Sequence[Held]) -> None:
        for order, event in enumerate(events):
            own = event.seat == scene.view.seat and not scene.covered
            delay = self._ms // 2 if order else 0
            self._since = None if order else self._since
            if event.kind == "rebuild":
                self._backs(event.number, _stack("pile"), _stack("stock"))
            elif event.kind in ("play", "discard"):
                self._onto_pile(event)
            elif event.kind in ("meld", "add"):
                self._onto_meld(event)
            elif event.kind == "take" and own:
                self._into_hand(arrived, self._dropped_at or _stack("pile"))
            elif event.kind == "take" and self._old_top:
                motion.send(self._old_top, _stack("pile"), _seat(event.seat), self._ms)
            elif event.kind in ("draw", "pay", "forgot") and own:
                start = self._dropped_at if not order else None
                self._into_hand(arrived, start or _stack("stock"), delay)
            elif event.kind in ("draw", "pay", "forgot"):
                self._backs(event.number, _stack("stock"), _seat(event.seat), delay)

    def _into_hand(self, cards: Sequence[Held], start: Box, delay: int = 0) -> None:
        self._arrive([(self._hand.element(held), start) for held in cards], delay)

    def _onto_pile(self, event: Event) -> None:
        if top := find(f'#pile [data-card="{event.cards[0]}"]'):
            if self._old_top:
                motion.linger(self._old_top, _stack("pile"), self._ms)
            self._arrive([(top, self._start(event.seat, event.cards[0]))])

    def _onto_meld(self, event: Event) -> None:
        meld = f'[data-spot="meld-{event.number}"]'
        ends = {face: find(f'{meld} [data-card="{face}"]') for face in event.cards}
        self._arrive([(end, self._start(event.seat, face)) for face, end in ends.items() if end])

    def _start(self, seat: int, face: str) -> Box:
        return self._starts.get(face) or _seat(seat)

    def _arrive(self, flights: list[tuple[Any, Box]], delay: int = 0) -> None:
        # Measuring them all first lays the page out once.
        ends = [box_of(element) for element, _ in flights]
        for place, ((element, start), end) in enumerate(zip(flights, ends, strict=True)):
            motion.arrive(element, start, end, self._ms, delay + place * STAGGER, self._since)

    def _backs(
        self, count: int, start: Box, end: Box, delay: int = 0, stagger: int = STAGGER
    ) -> None:
        for place in range(min(count, _MOST_BACKS)):
            motion.send(motion.ghost_back(), start, end, self._ms, delay + place * stagger)


def _stack(spot: str) -> Box:
    return box_of(find(f"#{spot}"))


def _seat(seat: int) -> Box:
    return box_of(find(f'[data-seat="{seat}"] .avatar'))._replace(width=26)
