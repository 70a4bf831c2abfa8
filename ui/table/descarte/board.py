"""Descarte at the table: lift a card, then tap it again or tap the pile."""

from engine.cards import SPANISH
from engine.descarte.actions import CALL, PASS
from engine.descarte.options import debt_of, effect
from engine.moves import DRAW, Action
from ui import cards, settings
from ui.i18n import capitalised, t
from ui.layout.fit import Room, pile_card_width
from ui.layout.order import Held
from ui.markup import Child, Node, h, icon
from ui.table.board import Board
from ui.words import card_name, suit_name

_SPOTS = {"draw": "stock", "play": "pile", "pass": "pass", "call": "call"}


class DescarteBoard(Board):
    clockwise = False
    usual_hand = 6
    dims_the_rest = True

    def felt(self, piles: Node, room: Room) -> Child:
        table = self.scene.table
        direction = "anticlockwise" if table.direction == 1 else "clockwise"
        suit = None if table.debt else h("p.chip", t("descarte.any_suit"))
        if table.suit:
            name = suit_name(table.suit)
            text = t("descarte.named", suit=name) if table.named else capitalised(name)
            suit = h("p.chip", cards.suit_sign(table.suit), text, classes=table.named and "named")
        debt = h("p.chip.debt", t("descarte.debt", count=table.debt), key=table.debt)
        return h(
            "div.middle",
            h("span.round-arrows", classes=direction, aria_hidden=True),
            h("p.chip.direction", icon("turn"), t(f"descarte.{direction}"), classes=direction),
            piles,
            h("div.chips", suit, debt if table.debt else None),
            style=f"--pile-w:{pile_card_width(room)}px",
        )

    def buttons(self) -> Child:
        # The call is always there: were it to appear at two cards, nobody could forget it.
        calling = self.scene.playing and self.scene.table.calling
        may_pass = PASS in self.scene.actions
        return (
            self.spot_button(t("descarte.pass"), "pass", "primary") if may_pass else None,
            self.spot_button(t("descarte.call"), "call", "danger call", aria_pressed=calling),
        )

    def needs_room(self) -> bool:
        return PASS in self.scene.actions

    def prompt(self) -> str:
        table, can_play = self.scene.table, bool(self.playable())
        if self.controls.selected and self.targets(self.controls.faces):
            return t("descarte.prompt.confirm")
        if table.debt:
            return t(f"descarte.prompt.{'answer' if can_play else 'pay'}", count=table.debt)
        if table.has_drawn:
            return t(f"descarte.prompt.{'drawn_fits' if can_play else 'pass'}")
        # Saying that nothing fits is the same help as lighting up what does.
        stuck = not can_play and settings.get("highlight")
        return t(f"descarte.prompt.{'draw' if stuck else 'play'}")

    def flag(self, seat: int) -> str:
        table = self.scene.table
        called = seat in table.called or (table.calling and seat == self.scene.turn)
        return t("descarte.called") if called and not self.scene.finished else ""

    def badge(self, face: str) -> Child:
        does = effect(self.scene.view.rules, face)
        if does == "owe":
            return cards.badge(f"+{debt_of(face)}")
        return cards.badge(effect=does) if does else None

    def card_label(self, face: str) -> str:
        does = effect(self.scene.view.rules, face)
        says = t(f"descarte.effect.{does}", count=debt_of(face)) if does else ""
        return ", ".join(filter(None, (card_name(face), says)))

    def playable(self) -> set[str]:
        return {action.cards[0] for action in self.scene.actions if action.cards}

    def targets(self, faces: tuple[str, ...]) -> set[str]:
        return set() if not faces and self.playable() else super().targets(faces)

    def spot_of(self, action: Action) -> str:
        return _SPOTS.get(action.verb, "")

    def tap_card(self, held: Held) -> None:
        controls = self.controls
        if held not in controls.selected:
            controls.select([held])
            if self.scene.playing and held.face not in self.playable():
                controls.allowed(Action("play", (held.face,)))  # to hear why not
        elif held.face in self.playable():
            self.tap("pile")
        else:
            controls.select([])

    def tap(self, spot: str) -> None:
        controls, faces = self.controls, self.controls.faces
        if spot == "call":
            controls.play(CALL, then=lambda: None)  # keeps a lifted card lifted
        elif spot != "pile":
            controls.play(PASS if spot == "pass" else DRAW)
        elif not faces:
            controls.refuse(t("descarte.select_to_play"))
        else:
            plays = [action for action in self.scene.actions if action.cards == faces]
            plays = plays or [Action("play", faces)]  # to hear why not
            controls.choose(plays, t("descarte.which_suit"), self._suit_choice, self._play)

    def drop(self, held: Held, spot: str) -> None:
        if spot in ("pile", "felt"):
            self.controls.select([held])
            self.tap("pile")

    def _play(self, action: Action) -> None:
        controls = self.controls
        calls = settings.get("auto_call") and controls.extras.auto_call
        if calls and CALL in self.scene.actions and controls.allowed(action):
            controls.play(CALL, then=lambda: controls.play(action))
        else:
            controls.play(action)

    def _suit_choice(self, action: Action) -> Child:
        suit = action.choice[0]
        held = [SPANISH.suit[face] for face in self.scene.cards if face not in action.cards]
        return h(
            "span.suit-choice",
            cards.suit_sign(suit),
            capitalised(suit_name(suit)),
            h("small", t("descarte.you_hold", count=held.count(suit))),
        )
