"""Dragging a card: from the hand to a spot or along the hand, or from a pile into the hand."""

from typing import Any

from ui import screen, settings
from ui.browser import motion, tasks
from ui.browser.pointer import Press
from ui.layout.fit import Fan
from ui.layout.order import Held, moved
from ui.table.board import Board

_SLIP = 24  # pixels: a drag that never goes further is an unsteady tap
_CLICK_LAG = 0.05  # seconds within which a browser follows the end of a press with its click


class Dragging:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._controls = board.controls
        self._press: Press | None = None
        self._ghost: Any = None
        self._over: Any = None
        self.just_ended = False  # whether a click is only the end of a drag
        self._source: Held | str = ""
        self._place: int | None = None
        self.fan = Fan(0, 0, [])

    @property
    def held(self) -> Held | None:
        return self._source if self._ghost and isinstance(self._source, Held) else None

    def arranged(self) -> list[Held]:
        """The hand as it would be if the card were dropped now."""
        hand, held = self._controls.hand, self.held
        if held and held in hand and self._place is not None:
            return moved(hand, held, self._place)
        return hand

    def press(self, event: Any, source: Held | str) -> None:
        card = event.target.closest("button")
        # An empty stock still gives a card, once the pile has been shuffled into it.
        card = card.querySelector(".card") if source == "pile" else card
        if card and event.isPrimary and event.button == 0:
            self.cancel()
            self.just_ended = False
            self._source, self._card = source, card
            self._press = Press(event, self._move, self._end)

    def cancel(self) -> None:
        if self._press:
            self._press.end()

    def cancel_if_gone(self) -> None:
        if self._press and not self._card.isConnected:
            self.cancel()

    def _move(self) -> None:
        assert self._press
        if not self._ghost:
            self._lift()
        self._ghost.style.translate = "{:.0f}px {:.0f}px".format(*self._press.moved)
        spot = self._press.over("[data-spot]")
        if spot != self._over:
            self._hover(spot)
        place = self._place_in_hand() if self._spot() == "hand" and self.held else None
        if place != self._place:
            self._place = place
            screen.redraw()

    def _lift(self) -> None:
        from_stock = self._source == "stock"
        self._ghost = motion.ghost_back() if from_stock else motion.ghost_of(self._card)
        self._ghost.classList.add("dragged")
        motion.put(self._ghost, motion.box_of(self._card))
        self._board.lifted = self.held
        screen.redraw()

    def _hover(self, spot: Any) -> None:
        if self._over:
            self._over.removeAttribute("data-over")
        self._over = spot
        if spot and settings.get("highlight"):
            spot.setAttribute("data-over", "")

    def _spot(self) -> str:
        return str(self._over.getAttribute("data-spot")) if self._over else ""

    def _place_in_hand(self) -> int:
        assert self._press
        hand = motion.box_of(self._over)
        x, y = self._press.x - hand.x + hand.width / 2, self._press.y - hand.y + hand.height / 2
        return self.fan.nearest(x, y)

    def _end(self, dropped: bool) -> None:
        slipped = bool(self._press and self._press.furthest < _SLIP)
        self._press = None
        if not self._ghost:
            return
        held, spot, place = self.held, self._spot(), self._place
        self._controls.departure.dropped_at = motion.box_of(self._ghost)
        self._ghost.remove()
        self._hover(None)
        self._ghost = self._place = self._board.lifted = None
        if dropped and slipped and (not held or place == self._controls.hand.index(held)):
            self._tap()
        elif dropped:
            self._drop(held, spot, place)
        self._controls.departure.dropped_at = None
        screen.redraw()
        # However slow the phone, a timer cannot get in between a release and its click.
        self.just_ended = True
        tasks.later(_CLICK_LAG, self._accept_clicks)

    def _accept_clicks(self) -> None:
        self.just_ended = False

    def _tap(self) -> None:
        if isinstance(self._source, Held):
            self._board.tap_card(self._source)
        else:
            self._board.tap(self._source)

    def _drop(self, held: Held | None, spot: str, place: int | None) -> None:
        """A card put back where it came from does nothing."""
        if held and place is not None:
            self._controls.move(held, place)
        elif held and spot:
            self._board.drop(held, spot)
        elif not held and spot in ("hand", "dock"):
            self._controls.select([])
            self._tap()
