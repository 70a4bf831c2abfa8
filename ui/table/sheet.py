"""What comes up when a hand ends: its score, the question of rejoining, and the winner."""

import asyncio
from collections.abc import Callable
from functools import partial

from engine.moves import REJOIN, RETIRE, Action
from ui import settings
from ui.browser import loader, motion, sound, tasks
from ui.browser.dom import find, focus, focused
from ui.dialogs import Dialog
from ui.i18n import t
from ui.markup import Child, button, h
from ui.table import narration, pad
from ui.table.controls import Controls

# Seconds to see the last card land before the score covers it.
_WAITS = {"slow": 1.8, "normal": 1.2, "instant": 0.4}
_CONFETTI = 28


class Sheet:
    def __init__(self, controls: Controls, on_dismiss: Callable[[], object]) -> None:
        self._controls = controls
        self._on_dismiss = on_dismiss
        self._dialog = Dialog(self._title, self._body, self._footer, self._closed, "score-sheet")
        self._timer: asyncio.TimerHandle | None = None
        self._shown_for: tuple[int, bool] | None = None
        self._gone = False

    def follow(self, at_once: bool = False) -> None:
        """Comes up once for each finished hand, and again if that hand turns out to be the last."""
        scene = self._controls.scene
        moment = scene.hand, scene.view.winner is not None
        if not scene.finished:
            self._dialog.close()
        elif self._dialog.is_open:
            self._shown_for = moment
            if not focused():
                focus(find(".score-sheet .primary"))
        elif self._controls.extras.shows_scores and moment != self._shown_for:
            self._shown_for = moment
            self._timer = tasks.later(0 if at_once else _WAITS[settings.get("pace")], self.open)

    def open(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not (self._gone or self._dialog.is_open) and self._controls.scene.finished:
            self._dialog.open()
            sound.play("win" if self._celebrates() else "hand")

    def remove(self) -> None:
        self._gone = True
        self._dialog.close()

    def decision(self) -> Child:
        def answer(action: Action, classes: str) -> Child:
            play = partial(self._controls.play, action)
            # On a shared device the same buttons may come straight back for someone else.
            waits = self._controls.just_played
            return button(t(f"score.{action}"), play, classes, data_action=action, disabled=waits)

        return answer(REJOIN, "primary"), answer(RETIRE, "")

    def question(self) -> str:
        scene, view = self._controls.scene, self._controls.scene.view
        values = {"count": view.rules["stake"], "total": view.rejoin_total}
        return scene.about(view.seat, "score.ask_rejoin", **values)

    def _closed(self) -> None:
        if not self._gone:
            self._on_dismiss()

    def _celebrates(self) -> bool:
        return self._controls.scene.view.winner in self._controls.session.local

    def _title(self) -> str:
        scene = self._controls.scene
        if scene.view.winner:
            return scene.about(scene.view.winner, "score.won")
        return narration.hand_ending(scene).removesuffix(".")

    def _body(self) -> Child:
        scene, view = self._controls.scene, self._controls.scene.view
        score = pad.hand_score(scene, view.results[-1])
        if not view.winner:
            return score, h("p.note", t("table.hand", number=scene.hand), ". ", pad.terms(scene))
        lines = [t("score.after_hands", count=scene.hand)]
        if view.pot:
            lines.append(scene.about(view.winner, "score.takes_pot", count=view.pot))
        prize = h("span.avatar", data_avatar=view.winner - 1)
        if self._celebrates():
            prize = h("span.trophy")
        return (
            h("div.victory", prize, h("p", " ".join(lines))),
            self._confetti(),
            h("h3", t("score.last_hand")),
            score,
        )

    def _confetti(self) -> Child:
        if not self._celebrates() or motion.is_reduced():
            return None
        pieces = (h("i", style=f"--n:{n};--m:{n * 11 % _CONFETTI}") for n in range(_CONFETTI))
        return h("div.confetti", pieces, aria_hidden=True)

    def _footer(self) -> Child:
        controls, scene = self._controls, self._controls.scene
        if scene.view.winner:
            return controls.extras.ending()
        if scene.accepts and scene.finished:
            return h("p.rejoin-question", self.question(), role="alert"), self.decision()
        skips = controls.session.can_skip()
        reviews = controls.session.helps and scene.you in scene.view.results[-1].seats
        label = t("score.watch" if skips else "score.next")
        return (
            button(t("score.review"), self._review, key="review") if reviews else None,
            button(t("table.skip"), self._skip, key="skip", data_do="skip") if skips else None,
            button(
                label, self._dialog.dismiss, "primary", key="next", id="next-hand", autofocus=True
            ),
        )

    def _skip(self) -> None:
        self._dialog.close()
        self._controls.skip_to_end()

    async def _review(self) -> None:
        scene, record = self._controls.scene, self._controls.session.record()
        review = await loader.load_module("ui.coach.review")
        await review.open_review(record, scene.you, scene.hand)
