"""What a game adds to the table. Each one is a package beside this file that exports `BOARD`.

A *spot* is a place that a card or a tap can go to: `stock`, `pile`, `felt`, `hand`, and
whatever else a game names with `data-spot`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from engine.moves import Action
from ui import cards, settings
from ui.i18n import t
from ui.layout.fit import Room
from ui.layout.order import Held
from ui.markup import Child, Kept, Node, button, h, icon
from ui.table.controls import Controls
from ui.table.scene import Scene
from ui.words import card_name


class Board(ABC):
    clockwise: bool
    usual_hand: int
    dims_the_rest = False  # whether a card that is not lit is of no use this turn

    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self.lifted: Held | None = None  # the card being dragged
        self.kept = Kept()
        self._marks: dict[str, str] = {}

    @property
    def scene(self) -> Scene:
        return self.controls.scene

    @abstractmethod
    def felt(self, piles: Node, room: Room) -> Child:
        """What lies on the felt. The room in its element of class `middle` is measured."""

    @abstractmethod
    def buttons(self) -> Child: ...

    @abstractmethod
    def prompt(self) -> str:
        """What to do now, on the player's turn."""

    @abstractmethod
    def flag(self, seat: int) -> str:
        """A word that stays on a player's emblem, or ""."""

    @abstractmethod
    def playable(self) -> set[str]:
        """The faces in hand to light up."""

    @abstractmethod
    def spot_of(self, action: Action) -> str: ...

    @abstractmethod
    def tap_card(self, held: Held) -> None: ...

    @abstractmethod
    def tap(self, spot: str) -> None: ...

    @abstractmethod
    def drop(self, held: Held, spot: str) -> None: ...

    def needs_room(self) -> bool:
        """Whether its buttons leave no room for the hand's own on a narrow phone."""
        return False

    def badge(self, face: str) -> Child:
        return None

    def card_label(self, face: str) -> str:
        return card_name(face)

    def targets(self, faces: tuple[str, ...]) -> set[str]:
        """The spots where these cards, or a tap with none, would make a move."""
        return {self.spot_of(action) for action in self.scene.actions if action.cards == faces}

    def light_up(self) -> None:
        """Works out, once for each drawing, which spots are lit."""
        controls = self.controls
        alone = self.lifted and self.lifted not in controls.selected
        faces = (self.lifted.face,) if self.lifted and alone else controls.faces
        lit = self.targets(faces) if settings.get("highlight") else ()
        self._marks = dict.fromkeys(lit, "target")
        if pointed := controls.pointed:
            self._marks[self.spot_of(pointed)] = "pointed"

    def marks(self, spot: str) -> str:
        """The class that lights a spot up."""
        return self._marks.get(spot, "")

    def spot_button(self, label: Child, spot: str, classes: str = "", **more: Any) -> Node:
        if self.marks(spot) == "pointed":
            classes += " pointed"
        return button(label, lambda: self.tap(spot), classes, key=spot, data_spot=spot, **more)

    def piles(self, press: Callable[[Any, str], object], tap: Callable[[str], object]) -> Node:
        table = self.scene.table
        shows = (
            table.stock,
            len(table.pile),
            table.pile[-1:],
            self.marks("stock"),
            self.marks("pile"),
        )
        return self.kept.node("piles", shows, lambda: self._piles(press, tap))

    def _piles(self, press: Callable[[Any, str], object], tap: Callable[[str], object]) -> Node:
        table, pack = self.scene.table, self.scene.game.pack.name

        def stack(spot: str, label: str, top: Child, size: int) -> Node:
            return h(
                "button.stack-of-cards",
                top,
                h("span.stack-name", t(f"table.{spot}"), f" · {size}" if spot == "stock" else ""),
                id=spot,
                type="button",
                classes=f"{self.marks(spot)} {'deep' if size > 1 else ''}",
                aria_label=label,
                data_spot=spot,
                on_click=lambda: tap(spot),
                on_pointerdown=lambda event: press(event, spot),
            )

        top, pile_label = None, t("table.pile_empty")
        if table.pile:
            face = table.pile[-1]
            top = cards.card(face, pack, self.badge(face), key=(len(table.pile), face))
            pile_label = t("table.pile_label", card=card_name(face))
        stock_label = t("table.stock_label", count=table.stock)
        backs = [cards.back() for _ in range(min(table.stock, 2))]  # one stays as the other leaves
        reshuffle = icon("turn") if len(table.pile) > 1 else None
        return h(
            "div.piles",
            stack("stock", stock_label, backs or reshuffle, table.stock),
            stack("pile", pile_label, top, len(table.pile)),
        )
