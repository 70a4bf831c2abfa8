"""The player's side of the table: what is selected, and the one way an action leaves it."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine import IllegalMove
from engine.moves import Action
from ui import dialogs, screen, settings
from ui.browser import frames, loader, sound
from ui.i18n import language, t
from ui.layout.order import HandOrder, Held
from ui.markup import Child, button, h
from ui.play.loop import DOUBLE_TAP
from ui.play.session import Session
from ui.table import own_order
from ui.table.extras import Extras
from ui.table.reply import Departure
from ui.table.scene import Scene
from ui.words import explain


class Notice(NamedTuple):
    kind: str  # "refusal" or "hint"
    text: str
    language: str
    action: Action | None = None


class Controls:
    def __init__(self, session: Session, extras: Extras, scene: Scene) -> None:
        self.session = session
        self.extras = extras
        self.scene = scene
        self.departure = Departure()
        self.selected: list[Held] = []
        self.fresh: set[Held] = set()  # drawn, and not yet played past
        self.notice: Notice | None = None
        self._orders: dict[tuple[int, int], HandOrder] = {}
        self._then: Callable[[], object] | None = None
        self._question: dialogs.Dialog | None = None
        self._played_at = -DOUBLE_TAP

    @property
    def hand(self) -> list[Held]:
        return [] if self.scene.covered else self._order.cards

    @property
    def faces(self) -> tuple[str, ...]:
        """Of the selected cards."""
        return self.scene.game.pack.sort(held.face for held in self.selected)

    @property
    def just_played(self) -> bool:
        """Whether a tap now would be the second half of a double tap."""
        return time.monotonic() - self._played_at < DOUBLE_TAP

    @property
    def pointed(self) -> Action | None:
        if not self.scene.accepts:
            return None
        return (self.notice and self.notice.action) or self.extras.pointed()

    def follow(self, scene: Scene) -> list[Held]:
        """Takes on a new scene, and returns the cards that have come into the hand."""
        before, self.scene = self.scene, scene
        if before.view.move != scene.view.move:
            self.notice = None
            self.close_question()
        arrived = []
        if not scene.covered:
            arrived = self._order.follow(scene.cards, settings.get("sort"), self.selected)
        self.selected = [held for held in self.selected if held in self.hand]
        return arrived

    def carry_on(self) -> None:
        """Makes the next action of a gesture that needs several, once the last has landed."""
        scene = self.scene
        if scene.playing or scene.turn != scene.view.seat:
            then, self._then = self._then, None
            if then and scene.playing:
                then()

    def select(self, cards: Sequence[Held]) -> None:
        self.selected = list(cards)
        if self.notice and not self.notice.action:
            self.notice = None
        frames.after(screen.redraw)

    def allowed(self, action: Action) -> Action | None:
        """The action's clean form, if it can be made now. If it cannot, the player is told why."""
        scene = self.scene
        if scene.covered or (scene.finished and scene.view.table) or not self.session.local:
            return None
        try:
            clean = scene.view.check(action)
        except IllegalMove as error:
            self.refuse(explain(error, scene.names))
            return None
        if objection := self.extras.objection(clean):
            self.refuse(objection)
        return clean if scene.accepts and not objection else None

    def play(self, action: Action, then: Callable[[], object] | None = None) -> None:
        if clean := self.allowed(action):
            self._then = then
            self._played_at = time.monotonic()
            self.selected = [held for held in self.selected if then or held.face in action.cards]
            screen.mark("data-turn", "other")
            move = self.scene.view.move
            self.session.send_ahead(clean, move)
            self.departure.begin(clean, partial(self._submit, clean, move))
        elif self.scene.accepts:
            self.departure.end()  # a question may have sent the card ahead

    def _submit(self, action: Action, move: int) -> None:
        before = self.scene
        self.session.submit(action, move)
        if self.scene is before:  # the session dropped it
            self.departure.end()
            screen.redraw()

    def choose(
        self,
        options: Sequence[Action],
        title: str,
        label: Callable[[Action], Child],
        play: Callable[[Action], object],
    ) -> None:
        """Asks only if the choice can matter: it cannot when these are the last cards."""
        if len(options) == 1 or len(options[0].cards) == len(self.scene.cards):
            pointed = self.pointed
            play(pointed if pointed and pointed in options else options[0])
            return

        def answer(option: Action) -> None:
            self._question = None
            question.dismiss()
            play(option)

        def closed() -> None:
            if self._question is question:  # with no answer
                self.departure.end()

        def ask() -> None:
            if self._question is question:
                question.open()

        def choice(option: Action) -> Child:
            classes = "pointed" if option == self.pointed else ""
            return button(label(option), lambda: answer(option), classes, data_action=option)

        self.close_question()
        self._question = question = dialogs.Dialog(
            lambda: title,
            lambda: h("div.options", map(choice, options)),
            on_close=closed,
            classes="question",
        )
        self.departure.set_off(options[0])
        frames.after(ask)

    def close_question(self) -> None:
        question, self._question = self._question, None
        if question:
            question.close()

    def take_back(self) -> None:
        if self.session.can_take_back():
            self.selected = []
            self.session.take_back()

    def skip_to_end(self) -> None:
        self.session.skip_to_end()
        dialogs.announce(t("table.skipping"))
        screen.redraw()

    def refuse(self, text: str) -> None:
        # A double tap deserves no scolding. A new selection shows that this is not one.
        if not self.just_played or (self.scene.playing and self.selected):
            sound.play("refusal")
            self._say(Notice("refusal", text, language()))

    async def hint(self) -> None:
        scene = self.scene
        hints = await loader.load_module("ui.coach.hints")
        action, text = await hints.hint(scene.view, scene.names)
        if self.scene.view == scene.view:
            self._say(Notice("hint", text, language(), action))

    def sort(self) -> None:
        """By suit and by number in turn. From the player's own order, back to the last used."""
        if not self._order.is_own:
            settings.put("sort", self.next_sort)
        self._order.sort(settings.get("sort"))
        self._remember_order([])

    @property
    def next_sort(self) -> str:
        by: str = settings.get("sort")
        return by if self._order.is_own else "number" if by == "suit" else "suit"

    def move(self, held: Held, place: int) -> None:
        self._order.move(held, place)
        self._remember_order([held.face for held in self.hand] if self._order.is_own else [])

    def _say(self, notice: Notice) -> None:
        self.notice = notice
        dialogs.announce(notice.text)
        screen.redraw()

    def _remember_order(self, faces: list[str]) -> None:
        own_order.remember(self._hand_name, faces)
        screen.redraw()

    @property
    def _hand_name(self) -> str:
        return f"{self.session.seed_hash[:16]}/{self.scene.hand}/{self.scene.view.seat}"

    @property
    def _order(self) -> HandOrder:
        scene = self.scene
        key = scene.hand, scene.view.seat
        if key not in self._orders:
            self._orders = {old: order for old, order in self._orders.items() if old[0] == key[0]}
            own = own_order.recall(self._hand_name)
            ace_high = scene.view.rules.get("ace") == "high"
            self._orders[key] = HandOrder(scene.game.pack, ace_high, own)
        return self._orders[key]
