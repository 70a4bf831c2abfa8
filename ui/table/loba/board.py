"""Loba at the table: select cards, then tap where they go."""

from engine import IllegalMove
from engine.cards import JOKER, Cards
from engine.loba.actions import TAKE
from engine.loba.melds import Meld, added, make_meld
from engine.moves import DRAW, Action
from ui.i18n import t
from ui.layout.fit import Room, meld_card_width
from ui.layout.order import Held
from ui.markup import Child, Node, button, h, icon
from ui.table.board import Board
from ui.table.loba.melds import meld_cards, meld_name
from ui.table.reply import with_dip
from ui.words import card_name

_SMALL_BELOW = 50  # pixels: a narrower card shows its rank and suit and no picture


class LobaBoard(Board):
    clockwise = True
    usual_hand = 10

    def felt(self, piles: Node, room: Room) -> Child:
        melds = self.scene.table.melds
        width = meld_card_width([len(meld.cards) for meld in melds], room)
        return piles, h(
            "div.middle.melds",
            [self._meld(number, meld, width) for number, meld in enumerate(melds, 1)]
            or h("p.melds-empty", t("loba.no_melds")),
            role="group",
            aria_label=t("loba.melds"),
            classes="target" if self.marks("lay") == "target" else "",
            style=f"--card-w:{width}px",
            data_spot="melds",
            on_click=lambda: self.tap("melds"),
        )

    def _meld(self, number: int, meld: Meld, width: int) -> Node:
        spot, small = f"meld-{number}", width < _SMALL_BELOW

        def draw() -> Node:
            return h(
                "button.meld",
                meld_cards(meld, small),
                key=number,
                type="button",
                classes=self.marks(spot),
                aria_label=meld_name(meld),
                data_spot=spot,
                on_click=lambda: self.tap(spot),
            )

        return self.kept.node(spot, (meld, small, self.marks(spot)), draw)

    def buttons(self) -> Child:
        if not (self.scene.playing and self.scene.table.has_drawn):
            return None
        undo = button(
            icon("undo"),
            with_dip(self.controls.take_back),
            "round",
            key="undo",
            id="take-back",
            aria_label=t("loba.take_back"),
            title=t("loba.take_back"),
        )
        return (
            undo if self.controls.session.can_take_back() else None,
            self.spot_button(t("loba.lay"), "lay", "primary" if self._layable() else ""),
        )

    def prompt(self) -> str:
        table, faces = self.scene.table, self.controls.faces
        if not table.has_drawn:
            return t("loba.prompt.draw" if TAKE in self.scene.actions else "loba.prompt.draw_only")
        targets = self.targets(faces)
        if "lay" in targets:
            return t("loba.prompt.lay")
        if table.must_meld:
            return t("loba.prompt.must_meld", card=card_name(table.taken))
        if targets - {"pile"}:
            return t("loba.prompt.add")
        if "pile" in targets:
            return t("loba.prompt.discard")
        if faces:
            return t("loba.prompt.more")
        return t("loba.prompt.choose" if self.playable() else "loba.prompt.choose_discard")

    def flag(self, seat: int) -> str:
        return t("loba.opened") if seat in self.scene.table.opened else ""

    def playable(self) -> set[str]:
        """With cards selected, those that would make a meld with them."""
        faces = self.controls.faces
        lit = {face for meld in self._melds_holding(faces) for face in meld.cards}
        if not faces:
            lit |= {action.cards[0] for action in self.scene.actions if action.verb == "add"}
        return lit

    def targets(self, faces: Cards) -> set[str]:
        spots = super().targets(faces) - {"lay"}
        if len(faces) > 1:
            spots |= {self.spot_of(action) for action in self._additions(faces)}
        if len(faces) > 2 and self._melds_of(faces):
            spots = {"lay"}
        return spots

    def spot_of(self, action: Action) -> str:
        if action.verb == "add":
            return f"meld-{action.meld}"
        return {"draw": "stock", "meld": "lay"}.get(action.verb, "pile")

    def tap_card(self, held: Held) -> None:
        selected = self.controls.selected
        others = [other for other in selected if other != held]
        self.controls.select(others if held in selected else [*selected, held])

    def tap(self, spot: str) -> None:
        controls, faces = self.controls, self.controls.faces
        if spot == "stock":
            controls.play(DRAW)
        elif spot == "pile":
            self._tap_pile(faces)
        elif spot == "lay" or (spot == "melds" and len(faces) > 1):
            self._lay()
        elif spot.startswith("meld-"):
            self._tap_meld(int(spot.removeprefix("meld-")))

    def drop(self, held: Held, spot: str) -> None:
        controls = self.controls
        if spot == "pile" or spot.startswith("meld-"):
            if spot == "pile" or held not in controls.selected:
                controls.select([held])
            self.tap(spot)
        elif spot not in ("melds", "lay"):
            return
        elif held in controls.selected:
            self._lay()
        else:
            # Cards dragged over one by one go down as soon as no other could join them.
            controls.select([*controls.selected, held])
            if self._layable() and self._layable() == self._melds_holding(controls.faces):
                self._lay()

    def _tap_pile(self, faces: Cards) -> None:
        controls = self.controls
        has_drawn = self.scene.playing and self.scene.table.has_drawn
        if has_drawn and len(faces) != 1:
            controls.refuse(t("loba.discard_one"))
        elif not faces:
            controls.play(TAKE)
        else:
            # Someone who forgot to draw meant to discard, and must not take the pile by mistake.
            if not has_drawn:
                controls.select([])
            controls.play(Action("discard", faces[:1]))

    def _tap_meld(self, number: int) -> None:
        faces = self.controls.faces
        if not faces:
            self.controls.refuse(t("loba.select_to_add"))
        elif self._layable() and not self._additions(faces, number):
            self._lay()
        elif not self._add(number):
            self.controls.play(Action("add", faces[:1], number))  # to hear why not

    def _add(self, number: int) -> bool:
        """Adds the selected cards one after another, for as long as one fits."""
        additions = self._additions(self.controls.faces, number)
        if not additions:
            return False
        first = min(additions, key=lambda action: JOKER in action.cards)
        meld, rules = self.scene.table.melds[number - 1], self.scene.view.rules
        self.controls.choose(
            [action for action in additions if action.cards == first.cards],
            t("loba.which_end"),
            lambda action: _pictured(added(rules, meld, action.cards[0], action.choice)),
            lambda action: self.controls.play(action, then=lambda: self._add(number)),
        )
        return True

    def _lay(self) -> None:
        rules = self.scene.view.rules
        if options := self._layable():
            self.controls.choose(
                options,
                t("loba.which_end"),
                lambda action: _pictured(make_meld(rules, action.cards)),
                self.controls.play,
            )
        elif self.controls.faces:
            self.controls.play(self._best_attempt())  # to hear why not
        else:
            self.controls.refuse(t("loba.select_to_lay"))

    def _best_attempt(self) -> Action:
        """A selection has no order, so the refusal must never be about its order."""
        faces = self.controls.faces
        naturals = [face for face in faces if face != JOKER]
        for low in range(len(naturals)):
            run = (*naturals[low:], *naturals[:low])
            for at in range(len(run) + 1):
                attempt = Action("meld", (*run[:at], *faces[len(run) :], *run[at:]))
                try:
                    self.scene.view.check(attempt)
                except IllegalMove as error:
                    if error.code != "escalera_order":
                        return attempt
        return Action("meld", faces)

    def _layable(self) -> list[Action]:
        return self._melds_of(self.controls.faces)

    def _melds_of(self, faces: Cards) -> list[Action]:
        return [meld for meld in self._melds_holding(faces) if len(meld.cards) == len(faces)]

    def _melds_holding(self, faces: Cards) -> list[Action]:
        melds = [action for action in self.scene.actions if action.verb == "meld"]
        for face in set(faces):
            copies = faces.count(face)
            melds = [meld for meld in melds if meld.cards.count(face) >= copies]
        return melds

    def _additions(self, faces: Cards, number: int = 0) -> list[Action]:
        return [
            action
            for action in self.scene.actions
            if action.verb == "add" and action.cards[0] in faces and number in (0, action.meld)
        ]


def _pictured(meld: Meld) -> Child:
    return h("span.meld", meld_cards(meld, small=True), role="img", aria_label=meld_name(meld))
