"""The player's own cards, under the thumb."""

from functools import partial
from typing import Any

from ui import cards, dialogs, screen, settings
from ui.browser.dom import find, focus, set_now
from ui.i18n import t
from ui.layout.fit import Room, fan
from ui.layout.order import Held
from ui.markup import Kept, Node, h
from ui.table.board import Board
from ui.table.dragging import Dragging

_STEPS = {"ArrowLeft": -1, "ArrowRight": 1, "Home": -99, "End": 99}


class Hand:
    def __init__(self, board: Board, dragging: Dragging) -> None:
        self._board = board
        self._controls = board.controls
        self._dragging = dragging
        self._cursor = 0  # the place of the one card that Tab stops on
        self._nodes: dict[Held, Node] = {}
        self._kept = Kept()

    def element(self, held: Held) -> Any:
        return self._nodes[held].element

    def draw(self, room: Room, *over: Node | None) -> Node:
        controls, board = self._controls, self._board
        hand, arranged = controls.hand, self._dragging.arranged()
        layout = self._dragging.fan = fan(len(hand), board.usual_hand, room)
        self._cursor = max(0, min(self._cursor, len(hand) - 1))
        pointed = list(controls.pointed.cards) if controls.pointed else []
        playable = board.playable() if settings.get("highlight") and not pointed else set()
        lit = set(pointed) or (playable if board.dims_the_rest else set())
        self._nodes = {}
        for held in hand:
            marks = {
                "pointed": held.face in pointed,
                "playable": held.face in playable,
                "fresh": held in controls.fresh,
                "dimmed": bool(lit) and held.face not in lit,
                "lifted": held == self._dragging.held,
            }
            if marks["pointed"]:
                pointed.remove(held.face)  # one copy is enough
            place = arranged.index(held)
            x, y = layout.places[place]
            style = f"--card-x:{x}px;--card-y:{y}px;z-index:{10 + place}"
            state = (
                [mark for mark in marks if marks[mark]],
                style,
                held == hand[self._cursor],
                held in controls.selected,
            )
            self._nodes[held] = self._kept.node(held, state, partial(self._card, held, *state))
        self._kept.keep_only(hand)
        return h(
            "div.hand",
            self._nodes.values(),
            over,
            id="hand",
            key="hand",
            role="group",
            aria_label=t("table.your_cards"),
            style=f"--card-w:{layout.card_width}px;height:{layout.height}px",
            data_spot="hand",
        )

    def aim_at(self, held: Held) -> None:
        """From the next drawing on, this is the card that takes the focus."""
        self._cursor = self._controls.hand.index(held)

    def focus(self) -> None:
        hand = self._controls.hand
        focus(self.element(hand[self._cursor]) if hand else find("#stock"))

    def shift(self, held: Held, step: int) -> None:
        hand = self._controls.hand
        self._cursor = max(0, min(hand.index(held) + step, len(hand) - 1))
        self._controls.move(held, self._cursor)
        dialogs.announce(t("table.moved_to", place=self._cursor + 1, total=len(hand)))

    def _card(self, held: Held, marks: list[str], style: str, aimed: bool, selected: bool) -> Node:
        controls, board = self._controls, self._board
        said = [t(f"table.mark.{mark}") for mark in marks if mark not in ("dimmed", "lifted")]
        return cards.card(
            held.face,
            controls.scene.game.pack.name,
            (board.badge(held.face), h("span.fresh-mark") if "fresh" in marks else None),
            tag="button",
            key=held,
            type="button",
            classes=" ".join(marks),
            style=style,
            tabindex=0 if aimed else -1,
            aria_label=", ".join([board.card_label(held.face), *said]),
            aria_pressed=selected,
            on_click=lambda: self._tap(held),
            on_keydown=lambda event: self._key(event, held),
            on_pointerdown=lambda event: self._dragging.press(event, held),
        )

    def _tap(self, held: Held) -> None:
        if self._dragging.just_ended:
            return
        self.aim_at(held)
        self._board.tap_card(held)
        # The card lifts in this frame. What it lights up follows in the next.
        for each, node in self._nodes.items():
            set_now(node, "aria-pressed", "true" if each in self._controls.selected else "false")

    def _key(self, event: Any, held: Held) -> None:
        key, hand = event.key, self._controls.hand
        if key in _STEPS and event.shiftKey:
            self.shift(held, _STEPS[key])
        elif key in _STEPS:
            self.aim_at(hand[max(0, min(hand.index(held) + _STEPS[key], len(hand) - 1))])
            screen.redraw()
            self.focus()
        elif key == "ArrowUp":
            best = (".dock .primary", ".meld.target", ".piles .target", "#pile")
            focus(next(filter(None, map(find, best))))
        elif key == "Escape":
            self._controls.select([])
        else:
            return
        event.preventDefault()
