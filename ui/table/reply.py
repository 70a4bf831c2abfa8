"""The first frame after a tap. Drawing the whole table takes a slow phone too long for that."""

from collections.abc import Callable
from typing import Any

from engine.moves import Action
from ui.browser import events, frames, motion
from ui.browser.dom import find
from ui.browser.motion import Box, box_of
from ui.table import flight


def with_dip(work: Callable[[], object]) -> Callable[[], None]:
    """For a button that moves no card: it dips, and then does its work."""

    def on_click() -> None:
        motion.dip(events.clicked())
        frames.after(work)

    return on_click


class Departure:
    """The cards of the player's move set off at once, and wait at its end if the table is late.

    Once the table has drawn the move, the cards in their new places take over the same flight.
    """

    def __init__(self) -> None:
        self.dropped_at: Box | None = None  # while a drop is being played, which needs no reply
        self._flights: list[Any] = []
        self._began = 0.0

    def begin(self, action: Action, make_move: Callable[[], object]) -> None:
        if self.dropped_at:
            make_move()
            return
        if self._flights or not self.set_off(action):
            motion.dip(events.clicked())
        frames.after(make_move)

    def set_off(self, action: Action) -> bool:
        """False if there is no card to send."""
        cards = [] if self.dropped_at or motion.is_reduced() else _cards_of(action)
        if not cards:
            return False
        starts, end, ms = [box_of(card) for card in cards], _end_of(action), flight.duration()
        self._began = motion.now()
        self._flights = [
            motion.leave(card, start, end, ms, place * flight.STAGGER, self._began)
            for place, (card, start) in enumerate(zip(cards, starts, strict=True))
        ]
        return True

    def end(self) -> float | None:
        """Puts the cards back, and tells when they set off, if any did."""
        flights, self._flights = self._flights, []
        for each in flights:
            each.cancel()
        return self._began if flights else None


def _cards_of(action: Action) -> list[Any]:
    if action.verb in ("draw", "take"):
        top = find(f"#{'stock' if action.verb == 'draw' else 'pile'} .card:nth-last-child(2)")
        return [top] if top else []
    lifted = (find(f'#hand [aria-pressed="true"][data-card="{face}"]') for face in action.cards)
    return [card for card in lifted if card]


def _end_of(action: Action) -> Box:
    """As near as can be known before the table is laid out again."""
    if action.verb in ("draw", "take"):
        return box_of(find("#hand"))._replace(width=box_of(find("#hand .card")).width)
    if action.verb == "add":
        return box_of(find(f'[data-spot="meld-{action.meld}"] .card:last-child'))
    if action.verb == "meld":
        return box_of(find(".middle"))._replace(width=flight.CARD_ON_FELT)
    return box_of(find("#pile"))
